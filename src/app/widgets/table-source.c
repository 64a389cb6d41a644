#include "app/widgets/table-source.h"

#include "engine/table/label.h"
#include "engine/table/write.h"

#include <math.h>

typedef struct {
    union {
        double number;
        const char *text;
    };
    guint32 row;
} SortKey;

static void
heading_clear(gpointer data)
{
    TuttiHeading *heading = data;

    g_free(heading->title);
    g_free(heading->help);
}

TuttiTableSource *
tutti_table_source_new(const TuttiTableCells *cells, gpointer data, gsize n_rows)
{
    TuttiTableSource *self = g_atomic_rc_box_new(TuttiTableSource);

    *self =
        (TuttiTableSource){cells, data, n_rows, g_array_new(FALSE, FALSE, sizeof(TuttiHeading))};
    g_array_set_clear_func(self->headings, heading_clear);
    return self;
}

void
tutti_table_source_add_column(TuttiTableSource *self, const char *title, const char *help,
                              gboolean numeric)
{
    TuttiHeading heading = {g_strdup(title), g_strdup(help), numeric};

    g_array_append_val(self->headings, heading);
}

static int
compare_numbers(gconstpointer a, gconstpointer b, gpointer sign)
{
    double x = ((const SortKey *)a)->number;
    double y = ((const SortKey *)b)->number;

    if (isnan(x) || isnan(y))
        return (isnan(x) != 0) - (isnan(y) != 0);
    return *(int *)sign * ((x > y) - (x < y));
}

static int
compare_texts(gconstpointer a, gconstpointer b, gpointer sign)
{
    const char *x = ((const SortKey *)a)->text;
    const char *y = ((const SortKey *)b)->text;

    if (x == y)
        return 0;
    if (*x == '\0' || *y == '\0')
        return (*x == '\0') - (*y == '\0');
    return *(int *)sign * tutti_label_compare(x, y);
}

guint32 *
tutti_table_source_sort(const TuttiTableSource *self, guint column, gboolean descending,
                        const TuttiRun *run)
{
    gboolean numeric = g_array_index(self->headings, TuttiHeading, column).numeric;
    g_autofree SortKey *keys = g_new(SortKey, self->n_rows);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1 << 16);
    g_autoptr(GString) text = g_string_new(NULL);
    int sign = descending ? -1 : 1;

    for (gsize row = 0; row < self->n_rows; row++) {
        if (row % 65536 == 0 && tutti_run_is_cancelled(run))
            return NULL;
        keys[row].row = row;
        if (numeric) {
            keys[row].number = self->cells->number(self->data, row, column);
        } else {
            self->cells->cell(self->data, row, column, g_string_truncate(text, 0));
            keys[row].text = g_string_chunk_insert_const(texts, text->str);
        }
    }
    g_qsort_with_data(keys, (int)self->n_rows, sizeof *keys,
                      numeric ? compare_numbers : compare_texts, &sign);

    guint32 *order = g_new(guint32, self->n_rows);

    for (gsize i = 0; i < self->n_rows; i++)
        order[i] = keys[i].row;
    return order;
}

static void
append_field(GString *out, const char *text, gboolean numeric, gboolean last)
{
    if (numeric)
        g_string_append(out, text);
    else
        tutti_csv_append_text(out, text, '\t');
    g_string_append_c(out, last ? '\n' : '\t');
}

char *
tutti_table_source_tabulate(const TuttiTableSource *self, const guint32 *rows, gsize n_rows)
{
    const TuttiHeading *headings = (TuttiHeading *)self->headings->data;
    guint n_columns = self->headings->len;
    g_autoptr(GString) text = g_string_new(NULL);
    GString *out = g_string_new(NULL);

    for (guint c = 0; c < n_columns; c++)
        append_field(out, headings[c].title, FALSE, c + 1 == n_columns);
    for (gsize i = 0; i < n_rows; i++) {
        for (guint c = 0; c < n_columns; c++) {
            self->cells->cell(self->data, rows != NULL ? rows[i] : i, c,
                              g_string_truncate(text, 0));
            append_field(out, text->str, headings[c].numeric, c + 1 == n_columns);
        }
    }
    return g_string_free(out, FALSE);
}

TuttiTableSource *
tutti_table_source_ref(TuttiTableSource *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
source_clear(gpointer data)
{
    TuttiTableSource *self = data;

    if (self->cells->free_data != NULL)
        self->cells->free_data(self->data);
    g_array_unref(self->headings);
}

void
tutti_table_source_unref(TuttiTableSource *self)
{
    g_atomic_rc_box_release_full(self, source_clear);
}
