/* Predicts new rows with a member or a combiner. */
#pragma once

#include "engine/analysis/analysis.h"

typedef struct {
    const char *model;  /* A member or a combiner. */
    TuttiTable *data;   /* New rows for the trained members. May be NULL. */
    GPtrArray *outputs; /* TuttiOutputs: the imported members' predictions for the new rows. */
} TuttiApplyRequest;

typedef struct {
    TuttiJoin *join;     /* Of the new rows, in input order. */
    TuttiMember *member; /* On those rows. Its name may be that of a new file. */
    const char *name;    /* The model's. */
} TuttiApplied;

gboolean tutti_apply(const TuttiAnalysis *analysis, const TuttiApplyRequest *request,
                     TuttiApplied *result, GPtrArray *notes, const TuttiRun *run, GError **error);
void tutti_applied_clear(TuttiApplied *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiApplied, tutti_applied_clear)
