/* What a table view shows. Cells are asked for one at a time, and from other threads too (to sort
 * and to copy), so `data` must not change. */
#pragma once

#include "engine/base/run.h"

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

/* The rows in sorted order, or NULL once cancelled. Equal rows keep their order. */
guint32 *tutti_table_source_sort(const TuttiTableSource *self, guint column, gboolean descending,
                                 const TuttiRun *run);

/* The headings and `n_rows` rows as tab-separated text that is safe in a spreadsheet. A NULL
 * `rows` means the first ones. */
char *tutti_table_source_tabulate(const TuttiTableSource *self, const guint32 *rows, gsize n_rows);

TuttiTableSource *tutti_table_source_ref(TuttiTableSource *self);
void tutti_table_source_unref(TuttiTableSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiTableSource, tutti_table_source_unref)
