#include "reading.h"

TuttiTable *
reading_try(const char *text, const TuttiReadOptions *options, int n_threads, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    TuttiRun run = {.n_threads = n_threads};

    return tutti_table_read_bytes("test.csv", bytes, options, &run, error);
}

TuttiTable *
reading_of(const char *text)
{
    g_autoptr(GError) error = NULL;
    TuttiTable *table = reading_try(text, NULL, 2, &error);

    g_assert_no_error(error);
    return table;
}

char *
reading_cells(const TuttiColumn *column)
{
    GString *cells = g_string_new(NULL);

    for (gsize row = 0; row < column->n_rows; row++) {
        g_string_append(cells, row > 0 ? "|" : "");
        tutti_column_append_text(column, row, cells);
    }
    return g_string_free(cells, FALSE);
}
