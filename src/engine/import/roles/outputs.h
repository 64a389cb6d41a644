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

/* What turns a file's raw scores into probabilities. */
typedef enum {
    TUTTI_CONVERT_NONE,
    TUTTI_CONVERT_SIGMOID, /* Of each column; several classes are then scaled to add up to 1. */
    TUTTI_CONVERT_SOFTMAX, /* Of a single column, it is the sigmoid. */
} TuttiConversion;

/* Why a column is taken for the truth. */
typedef enum {
    TUTTI_SIGN_NONE,
    TUTTI_SIGN_VALUES, /* The predictions come close to it. */
    TUTTI_SIGN_ERROR,  /* Another column holds their errors from it. */
    TUTTI_SIGN_NAME,
    TUTTI_SIGN_CHOSEN,
} TuttiTruthSign;

typedef enum {
    TUTTI_MATCH_UNKNOWN,
    TUTTI_MATCH_FIRST, /* The file gives the rows that the others are matched to. */
    TUTTI_MATCH_ID,
    TUTTI_MATCH_ROW_NUMBER,
    TUTTI_MATCH_COLUMNS, /* By the columns that both files have. */
    TUTTI_MATCH_POSITION,
} TuttiMatch;

/* The user asks for a conversion. The rest is what a join decided, and why. */
typedef struct {
    TuttiConversion conversion;
    char **codes; /* What its numbers for classes mean: a number and its class, in turn; or NULL. */
    TuttiTruthSign sign;
    char *runner_up; /* The column that was the next most likely truth, or NULL. */
    TuttiMatch match;
} TuttiFileReading;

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

/* Roles also hold what is true of the whole file, under the empty name that no column has. */
const TuttiFileReading *tutti_roles_get_reading(GHashTable *roles);
TuttiFileReading *tutti_roles_edit_reading(GHashTable *roles);

/* As project files and JSON spell them, by the value of the enum. Each list ends with NULL. */
extern const char *const tutti_conversion_ids[], *const tutti_sign_ids[], *const tutti_match_ids[];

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
