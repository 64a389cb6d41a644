/* A file of model outputs: a table, and what the user has said about its columns. */
#pragma once

#include "engine/table/table.h"

typedef enum {
    TUTTI_ROLE_IGNORED,
    TUTTI_ROLE_ID,
    TUTTI_ROLE_TRUTH,
    TUTTI_ROLE_FOLD,
    TUTTI_ROLE_REPEAT,      /* Which repeat of a cross-validation the row is from. */
    TUTTI_ROLE_SPLIT,       /* Whether the model learned from the row. */
    TUTTI_ROLE_PREDICTION,  /* A value or a label. */
    TUTTI_ROLE_PROBABILITY, /* Of `class_name`; where that is NULL, of the positive class. */
    TUTTI_ROLE_CONFIDENCE,  /* The probability of whichever label was predicted. */
} TuttiRole;

/* Whether only one column of a file may have it. */
static inline gboolean
tutti_role_is_single(TuttiRole role)
{
    return role >= TUTTI_ROLE_ID && role < TUTTI_ROLE_PREDICTION;
}

typedef struct {
    TuttiRole role;
    char *model; /* Which of the file's models the column belongs to; NULL for its only one. */
    char *class_name;
} TuttiColumnRole;

/* Immutable. */
typedef struct {
    TuttiTable *table;
    GHashTable *roles; /* Column name to TuttiColumnRole. The other columns' roles are guessed. */
} TuttiOutputs;

/* `roles` may be NULL. Takes a reference to both. */
TuttiOutputs *tutti_outputs_new(TuttiTable *table, GHashTable *roles);
GHashTable *tutti_roles_new(void);
void tutti_roles_set(GHashTable *roles, const char *column, TuttiRole role, const char *model,
                     const char *class_name);

/* For the command line and project files: "ignore", "id", "truth", "fold", "repeat", "split",
 * "prediction", "probability" or "confidence". */
const char *tutti_role_id(TuttiRole role);
gboolean tutti_role_from_id(const char *id, TuttiRole *role);

GVariant *tutti_roles_to_variant(GHashTable *roles);
GHashTable *tutti_roles_from_variant(GVariant *variant, GError **error);

/* The role of every column, judged from this file alone. */
GHashTable *tutti_outputs_guess_roles(const TuttiOutputs *self);

/* Whether a file that was opened with no word on what it is holds predictions, not a dataset. */
gboolean tutti_table_looks_like_outputs(const TuttiTable *table);

TuttiOutputs *tutti_outputs_ref(TuttiOutputs *self);
void tutti_outputs_unref(TuttiOutputs *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiOutputs, tutti_outputs_unref)
