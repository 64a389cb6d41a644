/* Everything the user has chosen. A front end changes a copy through edits.h, and asks for its
 * analysis. */
#pragma once

#include "engine/import/boosters/model-file.h"
#include "engine/import/roles/outputs.h"
#include "engine/learners/recipe.h"
#include "engine/model/answer-rule.h"
#include "engine/validation/plan.h"

#define TUTTI_DEFAULT_FOLDS 5
#define TUTTI_DEFAULT_SEED 1

typedef struct {
    TuttiTable *data;       /* May be NULL. */
    TuttiTable *test;       /* May be NULL. Where there is one, its rows are the ones scored. */
    GPtrArray *outputs;     /* TuttiOutputs. */
    GPtrArray *changes;     /* TuttiChange: rows left out and cells corrected. */
    GPtrArray *model_files; /* TuttiModelFile. */
    char *target;           /* A name or a number from 1; NULL to guess. */
    TuttiTask task;
    char *positive_class;

    TuttiValidation validation;
    guint n_folds;
    char *fold_column;
    guint64 seed;
    guint horizon;               /* In steps of time; 0 where earlier targets are no features. */
    GHashTable *feature_choices; /* Column name to GINT_TO_POINTER(on or off). */
    GPtrArray *recipes;          /* TuttiRecipe. */

    gboolean with_bias_variance;
    GPtrArray *bias_variance_recipes; /* TuttiRecipe: measured beside the standard four. */

    char *metric;               /* An id; NULL for the task's default. */
    GHashTable *left_out;       /* The set of names of the members that do not vote. */
    gboolean with_manual;       /* Whether there is a `manual` combiner. */
    GHashTable *manual_weights; /* Member name to double. The others weigh 1. */

    TuttiActionPolicy policy; /* For two classes; its edits are in deciding.h. */
    GHashTable *calibrated;   /* The set of names of the members that are calibrated. */

    /* What another target or task could not use, for when it can be used again. */
    GPtrArray *recipes_aside; /* TuttiRecipe: the whole list as it was, or none. */
    char *metric_aside, *positive_class_aside;

    TuttiTable *new_rows;   /* What Apply starts from: rows to predict, or NULL, */
    GPtrArray *new_outputs; /* and the imported members' TuttiOutputs for them. */
    GPtrArray *notes;       /* On how files that were opened together were placed. */
} TuttiSettings;

TuttiSettings *tutti_settings_new(void);
TuttiSettings *tutti_settings_copy(const TuttiSettings *self);
void tutti_settings_free(TuttiSettings *self);

/* Of a list of TuttiRecipe. */
GPtrArray *tutti_recipes_copy(const GPtrArray *recipes);

double tutti_settings_get_weight(const TuttiSettings *self, const char *member);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiSettings, tutti_settings_free)
