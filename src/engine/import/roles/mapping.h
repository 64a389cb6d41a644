/* The role of each column in a file of outputs: what the user said, then what the names say, then
 * what the values look like. Guessing never fails; a file that makes no sense has no models. */
#pragma once

#include "engine/import/roles/guess.h"
#include "engine/import/roles/outputs.h"
#include "engine/import/roles/target-column.h"

/* What is known from outside the file. Any field may be zero. */
typedef struct {
    const TuttiTable *data;
    const char *target; /* The name of the column that is predicted. */
    const TuttiColumn *truth;
    const char *const *classes;
    TuttiTask task;
    gboolean without_truth; /* New rows, where a column that is like the models is one of them. */
} TuttiMappingContext;

/* The columns of one model; -1 where it has none. */
typedef struct {
    char *name; /* NULL for a file's only model, unless the user named it. */
    int prediction, confidence;
    GArray *probabilities;  /* guint, in the sorted order of their classes. */
    GPtrArray *class_names; /* NULL-terminated. Empty for one probability of no stated class. */
} TuttiModelColumns;

typedef struct {
    const TuttiTable *table;
    TuttiName *names; /* For each column, as are the next three. */
    TuttiColumnRole *roles;
    gboolean *chosen;                   /* By the user. */
    gboolean *taken;                    /* No longer open to guesses. */
    int id, truth, fold, repeat, split; /* -1 for none. */
    gboolean truth_guessed;             /* From its values, where its name gave no sign. */
    gboolean from_weka;
    GPtrArray *models; /* TuttiModelColumns. */
} TuttiMapping;

TuttiMapping *tutti_mapping_new(const TuttiOutputs *outputs, const TuttiMappingContext *context);
void tutti_mapping_free(TuttiMapping *self);

/* For every column: tutti_roles_new(). */
GHashTable *tutti_mapping_dup_roles(const TuttiMapping *self);

/* The rest is shared by the files that do the guessing. */
void tutti_mapping_assign(TuttiMapping *self, guint column, TuttiRole role, const char *model,
                          const char *class_name);

/* A role with no model or class. Does nothing where `column` is -1. */
void tutti_mapping_give(TuttiMapping *self, int column, TuttiRole role);

/* The first open column with such a name, or -1. */
int tutti_mapping_find_kind(const TuttiMapping *self, TuttiNameKind kind);

/* The only open column that could hold a prediction; -1 where there are none or several. */
int tutti_mapping_find_only_open(const TuttiMapping *self);

/* The file's own truth, else the context's. May be NULL. */
const TuttiColumn *tutti_mapping_truth(const TuttiMapping *self,
                                       const TuttiMappingContext *context);

void tutti_mapping_claim_predictions(TuttiMapping *self, const TuttiMappingContext *context);
void tutti_mapping_claim_further_models(TuttiMapping *self, const TuttiColumn *truth_values);
void tutti_mapping_guess_truth_by_values(TuttiMapping *self, const TuttiSketch *prediction);

/* For a file in which nothing is named as a prediction. */
void tutti_mapping_claim_unnamed(TuttiMapping *self, const TuttiMappingContext *context);

/* Finds the sets of columns that hold one probability for each class. `known` may be empty. */
void tutti_mapping_claim_class_columns(TuttiMapping *self, const TuttiClasses *known);

/* Fills `models` afresh from `roles`. */
void tutti_mapping_gather_models(TuttiMapping *self);

/* Leaves a name only on the models that need one, and makes `roles` agree. */
void tutti_mapping_name_models(TuttiMapping *self);

/* What the model predicts: its value or label, else its most probable class. */
TuttiSketch tutti_mapping_sketch(const TuttiMapping *self, const TuttiModelColumns *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiMapping, tutti_mapping_free)
