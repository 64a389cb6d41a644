#include "app/widgets/table-source.h"

#include "engine/base/format.h"
#include "engine/table/label.h"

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
    g_autoptr(GArray) order =
        tutti_table_source_list(source, &(TuttiTableQuery){NULL, NULL, column, descending}, NULL);

    g_assert_cmpmem(order->data, order->len * sizeof(guint32), expected,
                    G_N_ELEMENTS(rows) * sizeof(guint32));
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
assert_found(TuttiTableQuery query, const guint32 *expected, guint n_expected)
{
    g_autoptr(TuttiTableSource) source = source_new();
    g_autoptr(GArray) found = tutti_table_source_list(source, &query, NULL);

    g_assert_cmpmem(found->data, found->len * sizeof(guint32), expected,
                    n_expected * sizeof(guint32));
}

static void
test_search(void)
{
    g_autoptr(TuttiRowSet) among = tutti_row_set_new("some");

    tutti_row_set_add(among, 0);
    tutti_row_set_add(among, 1);
    tutti_row_set_add(among, 4);
    assert_found((TuttiTableQuery){NULL, "P", -1}, (guint32[]){0, 4}, 2);
    assert_found((TuttiTableQuery){NULL, "1", -1}, (guint32[]){1, 2, 4}, 3);
    assert_found((TuttiTableQuery){among, "1", 1, TRUE}, (guint32[]){4, 1}, 2);
    assert_found((TuttiTableQuery){among, "fig", 0}, NULL, 0);
}

static void
word(gpointer data, gsize row, guint column, GString *out)
{
    g_string_append(out, ((GPtrArray *)data)->pdata[row]);
}

static void
test_text_sorts_as_classes_do(void)
{
    static const TuttiTableCells cells = {word, .free_data = (GDestroyNotify)g_ptr_array_unref};
    static const char *const starts[] = {"", "-", "abc", "abcd", "a long common start ", "가나"};
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(TuttiTableSource) source = tutti_table_source_new(&cells, words, 3000);

    for (guint i = 0; i < source->n_rows; i++)
        g_ptr_array_add(words, g_strdup_printf("%s%u", starts[i % 6], i * 7919 % 211 + 1));
    tutti_table_source_add_column(source, "word", NULL, FALSE);
    for (int sign = -1; sign <= 1; sign += 2) {
        g_autoptr(GArray) order =
            tutti_table_source_list(source, &(TuttiTableQuery){.descending = sign < 0}, NULL);
        const guint32 *at = (guint32 *)order->data;

        for (guint i = 1; i < source->n_rows; i++) {
            int step = sign * tutti_label_compare(words->pdata[at[i - 1]], words->pdata[at[i]]);

            g_assert_true(step < 0 || (step == 0 && at[i - 1] < at[i]));
        }
    }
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
    g_test_add_func("/table-source/sort-text", test_text_sorts_as_classes_do);
    g_test_add_func("/table-source/search", test_search);
    g_test_add_func("/table-source/copy", test_copied_text_stays_text);
    return g_test_run();
}
