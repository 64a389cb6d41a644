#include "engine/base/error.h"
#include "engine/table/label.h"
#include "engine/table/levels.h"
#include "engine/table/summary.h"
#include "reading.h"

#include <math.h>

static void
test_labels(void)
{
    const char *labels[] = {"a", "A", "1", "New York", "Caf\303\251", "12", "9007199254740993"};
    const struct {
        const char *label;
        int index;
    } cases[] = {{"A", 1},
                 {" A ", 1},
                 {"1.0", 2},
                 {"new  york", 3},
                 {"CAFE\314\201", 4},
                 {"1 2", -1},
                 {"b", -1},
                 {"9007199254740992", -1}};

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        g_assert_cmpint(tutti_label_find(labels, G_N_ELEMENTS(labels), cases[i].label), ==,
                        cases[i].index);
    g_assert_cmpint(tutti_label_compare("9", "10"), <, 0);
    g_assert_cmpint(tutti_label_compare("10", "#"), <, 0);
    g_assert_cmpint(tutti_label_compare("b", "a"), >, 0);
}

static void
test_id_names(void)
{
    const char *ids[] = {"id", "ID", "object_id", "PassengerId", "customerID", "고객번호"};
    const char *others[] = {"paid", "VALID", "idle", "acid level", "width"};

    for (guint i = 0; i < G_N_ELEMENTS(ids); i++)
        g_assert_true(tutti_name_suggests_id(ids[i]));
    for (guint i = 0; i < G_N_ELEMENTS(others); i++)
        g_assert_false(tutti_name_suggests_id(others[i]));
}

static void
test_levels(void)
{
    g_autoptr(TuttiTable) table = reading_of("x\n10\n9\nNA\n10.0\n-1\n");
    g_autoptr(TuttiLevels) levels = tutti_column_levels(&table->columns[0], 3);
    const gint32 codes[] = {2, 1, -1, 2, 0};

    g_assert_cmpstrv(levels->labels, ((const char *[]){"-1", "9", "10", NULL}));
    g_assert_cmpmem(levels->codes, sizeof codes, codes, sizeof codes);
    g_assert_cmpuint(levels->counts[2], ==, 2);
    g_assert_null(tutti_column_levels(&table->columns[0], 2));
}

static void
test_summary(void)
{
    g_autoptr(TuttiTable) table = reading_of("x,kind\n-2,a\n7,b\n,b\n1,c\n7,b\n2,c\n-3,\n");
    TuttiSummary x = tutti_column_summarize(&table->columns[0]);
    TuttiSummary kind = tutti_column_summarize(&table->columns[1]);

    g_assert_cmpuint(x.count, ==, 6);
    g_assert_cmpuint(x.n_distinct, ==, 5);
    g_assert_cmpfloat(x.mean, ==, 2);
    g_assert_cmpfloat(x.median, ==, 1.5);
    g_assert_cmpfloat(x.min, ==, -3);
    g_assert_cmpfloat(x.max, ==, 7);
    g_assert_cmpuint(kind.n_missing, ==, 1);
    g_assert_cmpuint(kind.n_top, ==, 3);
    g_assert_cmpstr(kind.top[0].label, ==, "b");
    g_assert_cmpuint(kind.top[1].count, ==, 2);
}

static void
test_distribution(void)
{
    TuttiDistribution whole = tutti_distribution((double[]){3, 5, 5, NAN}, 4);
    TuttiDistribution shares = tutti_distribution((double[]){0.05, 0.3, 0.35, 0.5}, 4);

    g_assert_cmpfloat(whole.start, ==, 2.5);
    g_assert_cmpmem(whole.counts, whole.n_bins * sizeof(gsize), ((gsize[]){1, 0, 2}),
                    3 * sizeof(gsize));
    g_assert_cmpfloat_with_epsilon(shares.width, 0.1, 1e-15);
    g_assert_cmpmem(shares.counts, shares.n_bins * sizeof(gsize), ((gsize[]){1, 0, 0, 2, 0, 1}),
                    6 * sizeof(gsize));
    g_assert_cmpuint(tutti_distribution((double[]){NAN}, 1).n_bins, ==, 0);
}

/* Either end could be the year, until one of them has taken a month of values. */
static void
test_short_years(void)
{
    g_autoptr(GString) daily = g_string_new("day\n");
    g_autoptr(GString) monthly = g_string_new("day\n");
    g_autoptr(TuttiTable) settled = NULL;
    g_autoptr(TuttiTable) open = NULL;

    for (int i = 1; i <= 30; i++) {
        g_string_append_printf(daily, "%02d/03/20\n", i);
        g_string_append_printf(monthly, "15/%02d/%d\n", i % 12 + 1, 20 + i / 12);
    }
    settled = reading_of(daily->str);
    open = reading_of(monthly->str);
    g_assert_cmpstr(tutti_format_date(settled->columns[0].numbers[21]).text, ==, "2020-03-22");
    g_assert_cmpint(open->columns[0].type, ==, TUTTI_COLUMN_TEXT);
}

static void
test_stored(void)
{
    g_autoptr(TuttiTable) table = reading_of("Title\na;b;c\n007;x;0,5\n\n8;NA;2\n");
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_table_to_variant(table, "t.csv"));
    g_autoptr(TuttiTable) copy = tutti_table_from_variant(stored, "/", NULL);
    const char *expected[] = {"007|8", "x|", "0.5|2"};

    g_assert_cmpuint(copy->n_columns, ==, 3);
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autofree char *cells = reading_cells(&copy->columns[i]);

        g_assert_cmpstr(cells, ==, expected[i]);
    }
    g_assert_cmpuint(copy->columns[1].n_missing, ==, 1);
    g_assert_cmpuint(tutti_table_line(copy, 1), ==, 5);
    g_assert_cmpint(copy->dialect.header_line, ==, 2);
    g_assert_true(copy->dialect.separator == ';');
    g_assert_cmpuint(copy->notes->len, ==, 3);
}

static void
test_damaged(void)
{
    const char *columns[] = {
        "'type': <'category'>, 'codes': <[0, 1]>, 'levels': <['x']>",
        "'type': <'category'>, 'codes': <[0]>, 'levels': <['x']>",
        "'type': <'number'>, 'numbers': <[1.0, inf]>",
        "'type': <'number'>, 'numbers': <[1.0, 2.0]>, 'spelling-codes': <[0, -1]>",
        "'type': <'colour'>, 'numbers': <[1.0, 2.0]>",
    };

    for (guint i = 0; i < G_N_ELEMENTS(columns); i++) {
        g_autofree char *text = g_strdup_printf(
            "{'path': <b'a.csv'>, 'rows': <uint64 2>, 'columns': <[{'name': <'a'>, %s}]>}",
            columns[i]);
        g_autoptr(GVariant) stored = g_variant_parse(NULL, text, NULL, NULL, NULL);
        g_autoptr(GError) error = NULL;

        g_assert_nonnull(stored);
        g_assert_null(tutti_table_from_variant(stored, "/", &error));
        g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
    }
}

static void
test_options(void)
{
    g_auto(TuttiReadOptions) options = {g_strdup("CP949"), ';', ',', 3,
                                        .date_order = TUTTI_DATES_MONTH_FIRST};
    g_auto(TuttiReadOptions) copy = {0};

    tutti_read_options_set_type(&options, "zip", TUTTI_COLUMN_TEXT);
    tutti_read_options_set_codes(&options, "age", "99");
    tutti_read_options_copy(&options, &copy);
    tutti_read_options_clear(&options);
    g_assert_cmpstr(g_hash_table_lookup(copy.missing_codes, "age"), ==, "99");
    g_assert_cmpstr(copy.encoding, ==, "CP949");
    g_assert_true(copy.separator == ';');
    g_assert_true(copy.decimal_mark == ',');
    g_assert_cmpint(copy.header_line, ==, 3);
    g_assert_cmpint(copy.date_order, ==, TUTTI_DATES_MONTH_FIRST);
    g_assert_cmpint(GPOINTER_TO_INT(g_hash_table_lookup(copy.column_types, "zip")), ==,
                    TUTTI_COLUMN_TEXT);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/labels", test_labels);
    g_test_add_func("/table/id-names", test_id_names);
    g_test_add_func("/table/levels", test_levels);
    g_test_add_func("/table/summary", test_summary);
    g_test_add_func("/table/distribution", test_distribution);
    g_test_add_func("/table/short-years", test_short_years);
    g_test_add_func("/table/stored", test_stored);
    g_test_add_func("/table/damaged", test_damaged);
    g_test_add_func("/table/options", test_options);
    return g_test_run();
}
