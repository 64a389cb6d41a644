/* What the user has changed about the rows. The files and their tables stay as they were read: an
 * analysis applies the changes after its files have been matched. */
#pragma once

#include "engine/analysis/settings.h"
#include "engine/data/filter.h"

typedef enum {
    TUTTI_CHANGE_CONDITION,  /* Keeps the rows that meet it, in the data and in a test file. */
    TUTTI_CHANGE_LEAVE_OUT,  /* Leaves out `rows`. */
    TUTTI_CHANGE_CORRECTION, /* Gives the one row the value of `condition` in its column. */
} TuttiChangeKind;

/* As project files and JSON spell them, by the value of the enum. The list ends with NULL. */
extern const char *const tutti_change_ids[];

/* Immutable. */
typedef struct {
    TuttiChangeKind kind;
    TuttiFilter condition;
    gboolean in_test;
    TuttiTable *table; /* The one that `rows` were chosen in; NULL for a condition, or if lapsed. */
    GArray *rows;      /* guint32, ascending. */
    gboolean lapsed;   /* It no longer fits its file, and does nothing. */
} TuttiChange;

/* A copy of `model`, whose `rows` it replaces. */
TuttiChange *tutti_change_new(const TuttiChange *model, const guint32 *rows, gsize n_rows);
TuttiChange *tutti_change_ref(TuttiChange *self);
void tutti_change_unref(TuttiChange *self);

/* The test file's table, or else the one that gives the data its rows. May be NULL. */
TuttiTable *tutti_settings_get_rows(const TuttiSettings *self, gboolean of_test);

gboolean tutti_changes_are_same(const TuttiSettings *a, const TuttiSettings *b);

/* The edits. Whether a value suits its column is for the analysis to say. */
void tutti_edit_condition(TuttiSettings *settings, const TuttiFilter *condition);

/* `rows` ascend, and are of the file's table. They come back where `left_out` is FALSE, unless a
 * condition keeps them out. */
void tutti_edit_rows(TuttiSettings *settings, gboolean in_test, const guint32 *rows, gsize n_rows,
                     gboolean left_out);

/* What the file has there already takes the correction back. */
void tutti_edit_cell(TuttiSettings *settings, gboolean in_test, guint32 row, const char *column,
                     const char *text);
void tutti_edit_take_back(TuttiSettings *settings, const TuttiChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiChange, tutti_change_unref)
