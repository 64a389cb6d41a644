/* Real files, against the readings that pandas gives with options chosen for each. */
#include "engine/table/summary.h"
#include "reading.h"
#include "support/support.h"

#include <math.h>

enum {
    FILE_NAME,
    TARGET,
    TASK,
    ROWS,
    COLUMNS,
    QUIRK,
    READING,
    N_FIELDS
};

/* NaN where the reading does not give it. */
static double
figure(const char *reading, const char *key)
{
    const char *found = strstr(reading, key);

    return found != NULL ? g_ascii_strtod(found + strlen(key), NULL) : NAN;
}

/* pandas leaves codes such as −200 as they are. */
static gsize
count_codes(const TuttiColumn *column)
{
    gsize count = 0;

    for (guint i = 0; column->hidden_cells != NULL && i < column->hidden_cells->len; i++)
        count += !isnan(tutti_column_hidden_number(column, i));
    return count;
}

static void
check_target(const TuttiTable *table, const char *target, const char *reading)
{
    int index = g_str_has_prefix(target, "col ") ? (int)figure(target, "col ") - 1
                                                 : tutti_table_find(table, target);
    double mean = figure(reading, "target mean=");
    TuttiSummary summary;

    g_assert_cmpint(index, >=, 0);
    if (count_codes(&table->columns[index]) > 0)
        return;
    summary = tutti_column_summarize(&table->columns[index]);
    if (isnan(mean))
        g_assert_cmpfloat(summary.n_distinct, ==, figure(reading, "classes="));
    else
        g_assert_cmpfloat_with_epsilon(summary.mean, mean, 1e-5 * fabs(mean));
}

static void
check_sample(char **fields)
{
    g_autofree char *path = support_sample(fields[FILE_NAME]);
    g_autoptr(GError) error = NULL;
    TuttiReadOptions options = {
        .encoding = strstr(fields[READING], "cp949") != NULL    ? "CP949"
                    : strstr(fields[READING], "utf-16") != NULL ? "UTF-16"
                                                                : NULL,
    };
    g_autoptr(TuttiTable) table = tutti_table_read(path, &options, NULL, &error);
    /* Tutti keeps row names as a column, and reads Weka's two starred columns as numbers. */
    guint n_row_names = strstr(fields[QUIRK], "is a row name") != NULL;
    guint n_starred = strstr(fields[QUIRK], "Weka") != NULL ? 2 : 0, n_numeric = 0;
    gsize n_missing = 0;

    g_test_message("%s", fields[FILE_NAME]);
    g_assert_no_error(error);
    g_assert_cmpfloat(table->n_rows, ==, figure(fields[ROWS], ""));
    g_assert_cmpfloat(table->n_columns - n_row_names, ==, figure(fields[COLUMNS], ""));
    for (guint i = n_row_names; i < table->n_columns; i++) {
        n_numeric += table->columns[i].type == TUTTI_COLUMN_NUMBER;
        n_missing += table->columns[i].n_missing - count_codes(&table->columns[i]);
    }
    g_assert_cmpfloat(n_numeric - n_starred, ==, figure(fields[READING], " numeric="));
    g_assert_cmpfloat(n_missing, ==, figure(fields[READING], "missing cells="));
    if (*fields[TARGET] != '\0')
        check_target(table, fields[TARGET], fields[READING]);
}

static void
test_index(void)
{
    g_autofree char *path = support_sample("INDEX.tsv");
    g_autofree char *text = NULL;
    g_auto(GStrv) lines = NULL;

    if (path == NULL)
        return;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    lines = g_strsplit(g_strchomp(text), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 1);
    for (char **line = lines + 1; *line != NULL; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", -1);

        g_assert_cmpuint(g_strv_length(fields), >=, N_FIELDS);
        check_sample(fields);
    }
}

/* JSON made of strings alone is also GVariant's text format. */
static GVariant *
load_json(const char *path)
{
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return g_variant_parse(G_VARIANT_TYPE("aa{ss}"), text, NULL, NULL, NULL);
}

static void
check_spectrum_row(const TuttiTable *table, gsize row, GVariant *expected)
{
    g_assert_cmpuint(table->n_columns, ==, g_variant_n_children(expected));
    for (guint i = 0; i < table->n_columns; i++) {
        g_autofree char *cell = tutti_column_dup_text(&table->columns[i], row);
        const char *name, *value;

        g_variant_get_child(expected, i, "{&s&s}", &name, &value);
        g_assert_cmpstr(table->columns[i].name, ==, name);
        g_assert_cmpstr(cell, ==, value);
    }
}

/* Git may have turned the line ends of the CRLF files into LF. */
static TuttiTable *
read_spectrum_file(const char *path)
{
    g_autofree char *contents = NULL;
    g_autoptr(GString) text = NULL;

    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    text = g_string_new(contents);
    if (g_str_has_suffix(path, "_crlf.csv") && strchr(contents, '\r') == NULL)
        g_string_replace(text, "\n", "\r\n", 0);
    return reading_of(text->str);
}

static void
check_spectrum_file(const char *folder, const char *name)
{
    g_autofree char *csv = g_strdup_printf("%s/csvs/%s", folder, name);
    g_autofree char *json =
        g_strdup_printf("%s/json/%.*s.json", folder, (int)strcspn(name, "."), name);
    g_autoptr(TuttiTable) table = read_spectrum_file(csv);
    g_autoptr(GVariant) rows = load_json(json);

    g_test_message("%s", name);
    g_assert_nonnull(table);
    g_assert_cmpuint(table->n_rows, ==, g_variant_n_children(rows));
    for (gsize row = 0; row < table->n_rows; row++) {
        g_autoptr(GVariant) expected = g_variant_get_child_value(rows, row);

        check_spectrum_row(table, row, expected);
    }
}

static void
test_spectrum(void)
{
    g_autofree char *folder = support_sample("csv-spectrum");
    g_autofree char *csvs = support_sample("csv-spectrum/csvs");
    g_autoptr(GDir) listing = csvs != NULL ? g_dir_open(csvs, 0, NULL) : NULL;
    const char *name;

    while (listing != NULL && (name = g_dir_read_name(listing)) != NULL)
        check_spectrum_file(folder, name);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/samples/index", test_index);
    g_test_add_func("/table/samples/csv-spectrum", test_spectrum);
    return g_test_run();
}
