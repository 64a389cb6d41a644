/* The options of `compare` about XGBoost and LightGBM files, as they were typed. */
#pragma once

#include "engine/analysis/settings.h"

typedef struct {
    char **paths, **classes, **features, **held_out;
} TuttiModelOptions;

static inline gboolean
tutti_model_options_any(const TuttiModelOptions *self)
{
    return self->paths != NULL || self->classes != NULL || self->features != NULL ||
           self->held_out != NULL;
}

/* Reads their files, and `more`: the model files and folders among the bare arguments. */
gboolean tutti_model_options_apply(const TuttiModelOptions *self, const GPtrArray *more,
                                   TuttiSettings *settings, const TuttiRun *run, GError **error);

/* Where `error` is a question about a model file, tells the option that answers it. */
void tutti_model_options_tell_answer(const GError *error);
