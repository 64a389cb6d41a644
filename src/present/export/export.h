/* Results as CSV files, each replaced atomically. */
#pragma once

#include "engine/analysis/apply.h"

gboolean tutti_export_scores(const TuttiAnalysis *analysis, const char *path, const TuttiRun *run,
                             GError **error);
gboolean tutti_export_predictions(const TuttiAnalysis *analysis, const char *path,
                                  const TuttiRun *run, GError **error);

/* The rows on which the combiners disagree: the truth, and each member's and rule's answer. */
gboolean tutti_export_disagreements(const TuttiAnalysis *analysis, const char *path,
                                    const TuttiRun *run, GError **error);

/* What follows the id in each line of applied predictions. */
typedef enum {
    TUTTI_APPLY_LAYOUT_FULL, /* The answer under the model's name, then each class's probability. */
    TUTTI_APPLY_LAYOUT_ANSWER, /* Only the answer, under the target's name. */
    /* Of two classes, the positive one's probability under the target's name; of more, each one's
     * under its own name. */
    TUTTI_APPLY_LAYOUT_PROBABILITIES,
} TuttiApplyLayout;

/* Predicts new rows and writes them in input order, with their ids as written. */
gboolean tutti_export_applied(const TuttiAnalysis *analysis, const TuttiApplyRequest *request,
                              TuttiApplyLayout layout, const char *path, GPtrArray *notes,
                              const TuttiRun *run, GError **error);
