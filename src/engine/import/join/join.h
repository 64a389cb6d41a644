/* Brings a dataset and any number of output files onto the same rows and the same classes. */
#pragma once

#include "engine/base/run.h"
#include "engine/import/roles/outputs.h"
#include "engine/model/member.h"

typedef struct {
    TuttiTable *data;           /* May be NULL. */
    GPtrArray *outputs;         /* TuttiOutputs; may be empty. */
    const char *target;         /* A name or a number from 1; NULL to guess, empty for none. */
    TuttiTask task;             /* May be TUTTI_TASK_GUESS. */
    const char *positive_class; /* Whose a single probability is; NULL for the second class. */

    /* More classes to list even if no row has them, such as the training file's. May be NULL. */
    const char *const *known_classes;
    gboolean truth_optional; /* New data may lack the column that `target` names. */
    gboolean skip_truth;     /* Reads only the predictions, whatever truth the files hold. */
} TuttiJoinRequest;

/* Immutable. */
typedef struct TuttiJoin {
    TuttiTable *table;   /* Gives the rows and their order: the data, else the first outputs. */
    int id_column;       /* In `table`, or -1. */
    int target_column;   /* In `table`, or -1 where the truth lies elsewhere or nowhere. */
    TuttiTarget *target; /* Never NULL. */
    GPtrArray *members;  /* TuttiMember, in the order given. */
    GArray *origins;     /* guint: for each member, the index of its file in `outputs`. */
    GPtrArray *roles;    /* For each file, the roles in force for all columns: tutti_roles_new(). */
    gint32 *folds;       /* From an imported fold column, numbered from 0; else NULL. */
    guint n_folds;
    gint32 *originals; /* For each row, the first of its repeats; NULL where there are none. */
    gsize n_appended;  /* The last rows of `table` are repeats, which its file does not have. */
    guint8 *learned;   /* Flags unscored rows: marked as training rows, or left out. May be NULL. */
    int positive_class; /* Whose the single probabilities are; -1 where no file has one. */
    gboolean is_unsure; /* The target or task was guessed on weak evidence. Not stored. */
    GPtrArray *notes;

    /* Only where the user has left out rows or corrected cells. None of it is stored. */
    struct TuttiJoin *whole; /* As the files have it. */
    guint8 *left_out;        /* Flags those rows. They have no truth in `target`. */
    gsize n_left_out;
    gssize *n_changed;      /* For each change that is a condition: as TuttiSifting's count. */
    TuttiTable *kept_table; /* `table`, without the categories that only left-out rows have. */
} TuttiJoin;

static inline gsize
tutti_join_original(const TuttiJoin *self, gsize row)
{
    return self->originals != NULL ? (gsize)self->originals[row] : row;
}

static inline gboolean
tutti_join_leaves_out(const TuttiJoin *self, gsize row)
{
    return self->left_out != NULL && self->left_out[row];
}

TuttiJoin *tutti_join_new(const TuttiJoinRequest *request, const TuttiRun *run, GError **error);

/* The rows that are not left out, as guint32; NULL where none is. */
GArray *tutti_join_list_kept(const TuttiJoin *self);

/* With no target and no members, for whoever builds it to fill in. */
TuttiJoin *tutti_join_new_empty(TuttiTable *table);

TuttiJoin *tutti_join_ref(TuttiJoin *self);
void tutti_join_unref(TuttiJoin *self);

/* The index in `outputs` of the file that a failed join's `error` is about, or -1. Every
 * TUTTI_ERROR_MAPPING is about one. */
int tutti_join_find_fault(const GPtrArray *outputs, const GError *error);

/* For project files: all but `table`, which is stored on its own, and the user's changes. */
GVariant *tutti_join_to_variant(const TuttiJoin *self);
TuttiJoin *tutti_join_from_variant(GVariant *variant, TuttiTable *table, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiJoin, tutti_join_unref)
