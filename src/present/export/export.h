/* Results as CSV files, each replaced atomically. */
#pragma once

#include "engine/analysis/analysis.h"

gboolean tutti_export_scores(const TuttiAnalysis *analysis, const char *path, const TuttiRun *run,
                             GError **error);

/* What held-out predictions can carry. */
typedef enum {
    TUTTI_WITH_INPUTS = 1 << 0,
    TUTTI_WITH_TRUTH = 1 << 1,
    /* NAME:error, the prediction minus the truth; for classes, 1 where the answer is wrong. */
    TUTTI_WITH_ERROR = 1 << 2,
} TuttiExtras;

gboolean tutti_export_predictions(const TuttiAnalysis *analysis, TuttiExtras extras,
                                  const char *path, const TuttiRun *run, GError **error);

/* The rows on which the combiners disagree: the truth, and each member's and rule's answer. */
gboolean tutti_export_disagreements(const TuttiAnalysis *analysis, const char *path,
                                    const TuttiRun *run, GError **error);
