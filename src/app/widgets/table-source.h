/* What a table view shows. Cells are asked for one at a time, and from other threads too (to sort
 * and to copy), so `data` must not change. */
#pragma once

#include "engine/base/run.h"
#include "engine/data/row-set.h"

typedef struct {
    char *title;
    char *help;       /* A tooltip; may be NULL. */
    gboolean numeric; /* Aligned to the right. */
} TuttiHeading;

typedef struct {
    /* Appends plain text. */
    void (*cell)(gpointer data, gsize row, guint column, GString *out);

    /* Optional: what a numeric column sorts by, NaN last. Other columns sort by their text.
     * Without it, the table keeps its order. */
    double (*number)(gpointer data, gsize row, guint column);

    /* Optional: whether a cell is bold. */
    gboolean (*is_strong)(gpointer data, gsize row, guint column);

    GDestroyNotify free_data; /* May run on any thread. */

    /* Optional: whether a row is struck through. */
    gboolean (*is_struck)(gpointer data, gsize row);
} TuttiTableCells;

typedef struct {
    const TuttiTableCells *cells;
    gpointer data;
    gsize n_rows;
    GArray *headings; /* TuttiHeading. */
} TuttiTableSource;

/* `cells` must be static. Takes `data`. */
TuttiTableSource *tutti_table_source_new(const TuttiTableCells *cells, gpointer data, gsize n_rows);
void tutti_table_source_add_column(TuttiTableSource *self, const char *title, const char *help,
                                   gboolean numeric);

typedef struct {
    TuttiRowSet *among; /* NULL for all rows. */
    char *search;       /* What some cell of a row must contain, in any case. May be NULL. */
    int sort_column;    /* -1 for none. */
    gboolean descending;
} TuttiTableQuery;

/* The rows that answer `query`, as guint32, or NULL once cancelled. Equal rows keep their order. */
GArray *tutti_table_source_list(const TuttiTableSource *self, const TuttiTableQuery *query,
                                const TuttiRun *run);

/* The headings and `n_rows` rows as tab-separated text that is safe in a spreadsheet. A NULL
 * `rows` means the first ones. */
char *tutti_table_source_tabulate(const TuttiTableSource *self, const guint32 *rows, gsize n_rows);

TuttiTableSource *tutti_table_source_ref(TuttiTableSource *self);
void tutti_table_source_unref(TuttiTableSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiTableSource, tutti_table_source_unref)
