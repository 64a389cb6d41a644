/* Results as CSV files, each replaced atomically. */
#pragma once

#include "engine/analysis/analysis.h"

gboolean tutti_export_scores(const TuttiAnalysis *analysis, const char *path, GError **error);
gboolean tutti_export_predictions(const TuttiAnalysis *analysis, const char *path,
                                  const TuttiRun *run, GError **error);

typedef struct {
    const char *model;  /* A member or a combiner. */
    TuttiTable *data;   /* New rows for the trained members. May be NULL. */
    GPtrArray *outputs; /* TuttiOutputs: the imported members' predictions for the new rows. */
} TuttiApplyRequest;

/* Predicts new rows and writes them in input order, with their ids as written. */
gboolean tutti_apply(const TuttiAnalysis *analysis, const TuttiApplyRequest *request,
                     const char *path, GPtrArray *notes, const TuttiRun *run, GError **error);
