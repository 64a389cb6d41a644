#include "app/widgets/table-source.h"

#include "engine/table/write.h"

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
