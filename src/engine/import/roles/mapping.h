/* One reading of a file of outputs: a role for each column, and the models that they make up.
 * readings.h finds the best one. */
#pragma once

#include "engine/data/target.h"
#include "engine/import/roles/conventions.h"
#include "engine/import/roles/evidence.h"
#include "engine/import/roles/outputs.h"

/* What is known from outside the file. Any field may be zero. */
typedef struct {
    const TuttiTable *data;
    const char *target; /* The name of the column that is predicted. */
    const TuttiColumn *truth;
    const guint32 *rows; /* For each row of the file, its row of `truth`, once that is known. */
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
    TuttiName *names; /* For each column, as are the next four. */
    TuttiSketch *sketches;
    TuttiColumnRole *roles;
    gboolean *chosen;                   /* By the user. */
    gboolean *taken;                    /* No longer open to guesses. */
    int id, truth, fold, repeat, split; /* -1 for none. */
    int codes;                          /* The truth again, in the model's numbers for classes. */
    int runner_up;                      /* The next most likely truth. */
    TuttiTruthSign sign;
    TuttiConversion conversion;
    GPtrArray *models; /* TuttiModelColumns. */
    GPtrArray
        *choices; /* TuttiReadingChoice, this reading first, where others are as good; or NULL. */
    gboolean wants_rows; /* It may read otherwise once its rows are matched to the truth's. */
} TuttiMapping;

/* With only the roles that the user chose. */
TuttiMapping *tutti_mapping_new_blank(const TuttiOutputs *outputs);
TuttiMapping *tutti_mapping_copy(const TuttiMapping *self);
void tutti_mapping_free(TuttiMapping *self);

/* For every column: tutti_roles_new(). */
GHashTable *tutti_mapping_dup_roles(const TuttiMapping *self);

void tutti_mapping_assign(TuttiMapping *self, guint column, TuttiRole role, const char *model,
                          const char *class_name);

/* A role with no model or class. Does nothing where `column` is -1. */
void tutti_mapping_give(TuttiMapping *self, int column, TuttiRole role);

/* The first open column with such a name, or -1. */
int tutti_mapping_find_kind(const TuttiMapping *self, TuttiNameKind kind);

/* The column that has the name of the context's target, or -1. */
int tutti_mapping_find_target(const TuttiMapping *self, const TuttiMappingContext *context);

/* Whether the column is still open, and neither its name nor its type rules out a model. */
gboolean tutti_mapping_is_open(const TuttiMapping *self, guint column);

/* How surely the column is named as a model's own prediction, from 0. */
int tutti_mapping_standing(const TuttiMapping *self, guint column);

/* As `ETS-lo` does the name `ETS`. */
gboolean tutti_mapping_extends_name(const TuttiMapping *self, guint column, guint other);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiMapping, tutti_mapping_free)
