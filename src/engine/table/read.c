#include "engine/table/read.h"

#include "engine/base/error.h"
#include "engine/table/double.h"
#include "engine/table/label.h"

#include <csv.h>
#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct {
    GPtrArray *cells;
    guint width;
} Grid;

static void
on_cell(void *text, size_t length, void *data)
{
    g_ptr_array_add(((Grid *)data)->cells, g_strndup(length > 0 ? text : "", length));
}

static void
on_row(int terminator, void *data)
{
    Grid *grid = data;

    if (grid->width == 0)
        grid->width = grid->cells->len;
}

static gboolean
is_missing(const char *cell)
{
    return g_strv_contains((const char *[]){"", "NA", "?", "NaN", "nan", NULL}, cell);
}

static gboolean
as_number(const char *cell, double *value)
{
    return tutti_double_parse(cell, cell + strlen(cell), '.', value) == cell + strlen(cell);
}

static int
compare_labels(const void *a, const void *b)
{
    return tutti_label_compare(*(char *const *)a, *(char *const *)b);
}

static void
fill_column(TuttiColumn *self, char **cells, guint stride)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    gboolean numeric = TRUE;

    self->numbers = g_new(double, self->n_rows);
    for (gsize row = 0; row < self->n_rows; row++) {
        self->numbers[row] = NAN;
        if (is_missing(cells[row * stride]))
            self->n_missing++;
        else
            numeric &= as_number(cells[row * stride], &self->numbers[row]);
    }
    if (numeric)
        return;
    g_clear_pointer(&self->numbers, g_free);
    self->strings = g_string_chunk_new(256);
    self->codes = g_new(gint32, self->n_rows);
    for (gsize row = 0; row < self->n_rows; row++)
        if (!is_missing(cells[row * stride]))
            g_hash_table_add(seen, g_string_chunk_insert_const(self->strings, cells[row * stride]));
    self->levels = (char **)g_hash_table_get_keys_as_array(seen, &self->n_levels);
    qsort(self->levels, self->n_levels, sizeof(char *), compare_labels);
    for (gsize row = 0; row < self->n_rows; row++) {
        char **found = bsearch(&cells[row * stride], self->levels, self->n_levels, sizeof(char *),
                               compare_labels);

        self->codes[row] = found != NULL ? found - self->levels : -1;
    }
    self->type = self->n_levels > 20 && self->n_levels > self->n_rows / 2 ? TUTTI_COLUMN_TEXT
                                                                          : TUTTI_COLUMN_CATEGORY;
}

TuttiTable *
tutti_table_read_bytes(const char *path, GBytes *bytes, const TuttiReadOptions *options,
                       const TuttiRun *run, GError **error)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    Grid grid = {cells, 0};
    struct csv_parser parser;
    TuttiTable *self;
    gsize size;
    const char *text = g_bytes_get_data(bytes, &size);
    gboolean header = FALSE;
    double value;

    csv_init(&parser, 0);
    if (size > 0 && memchr(text, '\t', MIN(size, 200)) != NULL)
        csv_set_delim(&parser, '\t');
    else if (size > 0 && memchr(text, ';', MIN(size, 200)) != NULL)
        csv_set_delim(&parser, ';');
    csv_parse(&parser, text, size, on_cell, on_row, &grid);
    csv_fini(&parser, on_cell, on_row, &grid);
    csv_free(&parser);
    if (grid.width == 0 || cells->len % grid.width != 0 || cells->len == grid.width) {
        tutti_fail(error, TUTTI_ERROR_DIALECT, _("“%s” holds no table."), path);
        return NULL;
    }
    for (guint i = 0; i < grid.width; i++)
        header |= !as_number(cells->pdata[i], &value);
    self = tutti_table_new(path, grid.width);
    self->n_rows = cells->len / grid.width - header;
    g_array_append_vals(self->line_marks, &(TuttiLineMark){0, 1 + header}, 1);
    for (guint i = 0; i < grid.width; i++) {
        TuttiColumn *column = &self->columns[i];

        column->named = header && *(char *)cells->pdata[i] != '\0';
        column->name =
            column->named ? g_strdup(cells->pdata[i]) : g_strdup_printf("Column %u", i + 1);
        column->n_rows = self->n_rows;
        fill_column(column, (char **)cells->pdata + header * grid.width + i, grid.width);
    }
    return self;
}

TuttiTable *
tutti_table_read(const char *path, const TuttiReadOptions *options, const TuttiRun *run,
                 GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, error);

    return bytes != NULL ? tutti_table_read_bytes(path, bytes, options, run, error) : NULL;
}
