/* One small file for each kind of untidiness; readings.ini has the right values. */
#include "engine/table/summary.h"
#include "reading.h"
#include "support/support.h"

static GKeyFile *readings;

static char
get_mark(const char *group, const char *key)
{
    g_autofree char *mark = g_key_file_get_string(readings, group, key, NULL);

    return mark != NULL ? *mark : '\0';
}

static void
get_options(const char *group, TuttiReadOptions *options)
{
    g_autofree char *text_column = g_key_file_get_string(readings, group, "text-column", NULL);

    options->encoding = g_key_file_get_string(readings, group, "encoding", NULL);
    options->kept_lines = g_key_file_get_string(readings, group, "keep-lines", NULL);
    options->separator = get_mark(group, "separator");
    options->decimal_mark = get_mark(group, "decimal-mark");
    options->header_line = g_key_file_get_integer(readings, group, "header-line", NULL);
    options->date_order = g_key_file_get_integer(readings, group, "date-order", NULL);
    if (text_column != NULL)
        tutti_read_options_set_type(options, text_column, TUTTI_COLUMN_TEXT);
}

static char *
describe(const TuttiColumn *column, gboolean as_written)
{
    GString *out = g_string_new(NULL);
    gsize n_missing = 0;

    g_string_printf(out, "%s:%s=", column->name,
                    as_written ? "written" : tutti_column_type_id(column->type));
    for (gsize row = 0; row < column->n_rows; row++) {
        g_string_append(out, row > 0 ? "|" : "");
        if (tutti_column_is_missing(column, row))
            n_missing++;
        else if (as_written || column->numbers == NULL)
            tutti_column_append_text(column, row, out);
        else if (column->type == TUTTI_COLUMN_DATE)
            g_string_append(out, tutti_format_date(column->numbers[row]).text);
        else
            g_string_append(out, tutti_format_exact(column->numbers[row]).text);
    }
    g_assert_cmpuint(column->n_missing, ==, n_missing);
    return g_string_free(out, FALSE);
}

static void
check_columns(const TuttiTable *table, const char *group)
{
    for (guint i = 0; i <= table->n_columns; i++) {
        g_autofree char *key = g_strdup_printf("column%u", i + 1);
        g_autofree char *expected = g_key_file_get_string(readings, group, key, NULL);
        gboolean as_written = expected != NULL && strstr(expected, ":written=") != NULL;
        g_autofree char *found =
            i < table->n_columns ? describe(&table->columns[i], as_written) : NULL;

        g_assert_cmpstr(found, ==, expected);
    }
}

static void
test_fixture(gconstpointer group)
{
    g_autofree char *name =
        g_strdup_printf("table/%.*s", (int)strcspn(group, " "), (const char *)group);
    g_autofree char *path = support_fixture(name);
    g_autofree char *message = g_key_file_get_string(readings, group, "error", NULL);
    g_autofree char *note = g_key_file_get_string(readings, group, "note", NULL);
    g_autofree char *notes = NULL;
    g_auto(TuttiReadOptions) options = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiTable) table = NULL;

    get_options(group, &options);
    table = tutti_table_read(path, &options, NULL, &error);
    if (message != NULL) {
        g_assert_null(table);
        support_assert_contains(error->message, message);
        return;
    }
    g_assert_no_error(error);
    check_columns(table, group);
    notes = tutti_notes_join(table->notes, "");
    if (note != NULL)
        support_assert_contains(notes, note);
}

int
main(int argc, char **argv)
{
    g_autofree char *path = NULL;
    g_auto(GStrv) groups = NULL;

    g_test_init(&argc, &argv, NULL);
    path = support_fixture("table/readings.ini");
    readings = g_key_file_new();
    g_assert_true(g_key_file_load_from_file(readings, path, G_KEY_FILE_NONE, NULL));
    groups = g_key_file_get_groups(readings, NULL);
    for (char **group = groups; *group != NULL; group++) {
        g_autofree char *name = g_strconcat("/table/fixtures/", *group, NULL);

        g_test_add_data_func(g_strdelimit(name, " ", '-'), *group, test_fixture);
    }
    return g_test_run();
}
