/* Fits a model file to a dataset: finds its features among the columns, and its classes among the
 * target's. */
#pragma once

#include "engine/import/boosters/model-file.h"
#include "engine/model/ensemble.h"

typedef struct {
    TuttiSchema *schema;
    TuttiEnsemble ensemble; /* The booster's trees, in its order. */
    guint *classes;         /* The target's class for each of the model's. */
    /* The file, with the classes and the columns that were chosen for it, by whomever. */
    TuttiModelFile *decided;
} TuttiBinding;

/* `target` is of `table`, where it is the `target_column`, or -1. What is decided goes in `notes`.
 * Weak evidence gives an error of question.h. */
gboolean tutti_model_file_bind(const TuttiModelFile *file, TuttiTable *table, TuttiTarget *target,
                               int target_column, TuttiBinding *binding, GPtrArray *notes,
                               GError **error);
void tutti_binding_clear(TuttiBinding *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiBinding, tutti_binding_clear)
