#include "app/widgets/table-source.h"

#include "engine/base/format.h"

#include <math.h>

static const struct {
    const char *name;
    double value;
} rows[] = {{"pear", 2}, {"", -1}, {"=SUM(A1)", NAN}, {"fig", 2}, {"apple", 10}};

static double
number(gpointer data, gsize row, guint column)
{
    return rows[row].value;
}

static void
cell(gpointer data, gsize row, guint column, GString *out)
{
    g_string_append(out, column == 0 ? rows[row].name : tutti_format_exact(rows[row].value).text);
}

static TuttiTableSource *
source_new(void)
{
    static const TuttiTableCells cells = {cell, number};
    TuttiTableSource *source = tutti_table_source_new(&cells, NULL, G_N_ELEMENTS(rows));

    tutti_table_source_add_column(source, "name", NULL, FALSE);
    tutti_table_source_add_column(source, "value", NULL, TRUE);
    return source;
}

static void
assert_order(guint column, gboolean descending, const guint32 expected[G_N_ELEMENTS(rows)])
{
    g_autoptr(TuttiTableSource) source = source_new();
    g_autofree guint32 *order = tutti_table_source_sort(source, column, descending, NULL);

    for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
        g_assert_cmpuint(order[i], ==, expected[i]);
}

static void
test_sort_is_stable_with_missing_last(void)
{
    assert_order(1, FALSE, (guint32[]){1, 0, 3, 4, 2});
    assert_order(1, TRUE, (guint32[]){4, 0, 3, 1, 2});
    assert_order(0, FALSE, (guint32[]){2, 4, 3, 0, 1});
    assert_order(0, TRUE, (guint32[]){0, 3, 4, 2, 1});
}

static void
test_copied_text_stays_text(void)
{
    g_autoptr(TuttiTableSource) source = source_new();
    g_autofree char *text = tutti_table_source_tabulate(source, (guint32[]){2, 1}, 2);

    g_assert_cmpstr(text, ==, "name\tvalue\n'=SUM(A1)\t\n\t-1\n");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table-source/sort", test_sort_is_stable_with_missing_last);
    g_test_add_func("/table-source/copy", test_copied_text_stays_text);
    return g_test_run();
}
