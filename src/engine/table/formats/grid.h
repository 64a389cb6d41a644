/* The cells of a binary file, written out as the text of its CSV twin, so that one reader finds the
 * header, the totals and the types of every format. A line is a row of the sheet, with tabs between
 * its cells. Text is always in quotes and numbers never are, which is how the reader knows that a
 * typed 1.234 needs no decimal mark settled. */
#pragma once

#include "engine/table/reader/source.h"

/* Rows and columns count from 0. */
typedef struct {
    guint32 row, column;
} TuttiPlace;

typedef struct {
    TuttiPlace first, last;
} TuttiMerge;

typedef struct {
    const TuttiReadSource *source;
    gsize most_bytes;
    gboolean only_looks; /* It takes no more cells once it holds data. */
    gboolean is_done;    /* So, or it has failed. */
    GError *error;

    GString *text;
    gsize row_start; /* Where the last row's line begins. */
    TuttiPlace next; /* Just after the last cell. */
    guint n_in_row;
    guint narrowest;    /* Of the finished rows that have cells. */
    GArray *columns;    /* Of TuttiTwinColumn. */
    GArray *merges;     /* Of TuttiMerge. */
    GArray *uncomputed; /* Of TuttiPlace: formulas that were saved without their results. */
    gsize n_rows, n_wide_rows, n_typed; /* Rows with a cell and with several; typed cells. */
} TuttiGrid;

TuttiGrid *tutti_grid_new(const TuttiReadSource *source, gsize most_bytes, gboolean only_looks);
void tutti_grid_free(TuttiGrid *self);

/* Cells come row by row, from left to right. Blank text is no cell. */
void tutti_grid_add_text(TuttiGrid *self, TuttiPlace place, const char *text, gsize length);
void tutti_grid_add_missing(TuttiGrid *self, TuttiPlace place);
void tutti_grid_add_typed(TuttiGrid *self, TuttiPlace place, const char *text, gsize length);

/* The number just added at `place` is shown as a percentage. */
void tutti_grid_count_percent(TuttiGrid *self, TuttiPlace place);

/* Copies the last cells, if they are in `row`, into the rows below. */
void tutti_grid_repeat_row(TuttiGrid *self, guint32 row, guint32 n_more);

void tutti_grid_add_merge(TuttiGrid *self, TuttiMerge merge);
void tutti_grid_add_uncomputed(TuttiGrid *self, TuttiPlace place);

/* Whether it looks like a table, and not like a title page or a few lines of notes. */
gboolean tutti_grid_holds_data(const TuttiGrid *self);

/* Room for `size` more bytes of text, or NULL with the grid's error set. */
char *tutti_grid_reserve(TuttiGrid *self, guint64 size);

/* These set `error` and return FALSE. */
gboolean tutti_fail_damaged(const char *name, GError **error);
gboolean tutti_fail_expansion(const char *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiGrid, tutti_grid_free)
