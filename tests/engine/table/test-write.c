#include "engine/base/random.h"
#include "engine/table/write.h"
#include "reading.h"

#include <math.h>

static void
test_numbers(void)
{
    const double values[] = {0, -3, 0.1, 100000, 1.0 / 3, 2.5e-7, 1e22, NAN, INFINITY};
    g_autoptr(GString) out = g_string_new(NULL);

    for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
        tutti_csv_append_number(out, values[i]);
        g_string_append_c(out, '|');
    }
    g_assert_cmpstr(out->str, ==, "0|-3|0.1|100000|0.3333333333333333|2.5e-07|1e+22|||");
}

static void
test_numbers_read_back(void)
{
    g_autoptr(GString) out = g_string_new(NULL);
    TuttiRandom random = {1};

    for (int i = 0; i < 20000; i++) {
        double value = ldexp(tutti_random_normal(&random), i % 200 - 100);

        tutti_csv_append_number(g_string_truncate(out, 0), value);
        g_assert_cmpfloat(g_ascii_strtod(out->str, NULL), ==, value);
    }
}

static void
test_short_decimals(void)
{
    const char *const texts[] = {"-0",
                                 "0.0001",
                                 "-0.05",
                                 "10.00000001",
                                 "9999999.99999999",
                                 "10000000.5",
                                 "0.123456789",
                                 "0.30000000000000004",
                                 "1200"};
    g_autoptr(GString) out = g_string_new(NULL);

    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        tutti_csv_append_number(g_string_truncate(out, 0), g_ascii_strtod(texts[i], NULL));
        g_assert_cmpstr(out->str, ==, texts[i]);
    }
}

static void
test_text(void)
{
    static const struct {
        const char *text, *guarded, *verbatim;
    } cases[] = {
        {"plain", "plain", "plain"},
        {"a,\"b\"", "\"a,\"\"b\"\"\"", "\"a,\"\"b\"\"\""},
        {"-1.5", "-1.5", "-1.5"},
        {"=A1", "'=A1", "'=A1"},
        {"-2+3", "'-2+3", "'-2+3"},
        {"@SUM(A1)", "'@SUM(A1)", "'@SUM(A1)"},
        {"\t=A1", "\"'\t=A1\"", "\"'\t=A1\""},
        {"a;=A1", "\"a;=A1\"", "\"a;=A1\""},
        {"-a1b2_c", "'-a1b2_c", "-a1b2_c"},
        {"@name", "'@name", "@name"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = g_string_new(NULL);

        tutti_csv_append_text(out, cases[i].text, ',');
        g_assert_cmpstr(out->str, ==, cases[i].guarded);
        tutti_csv_append_verbatim(g_string_truncate(out, 0), cases[i].text, ',');
        g_assert_cmpstr(out->str, ==, cases[i].verbatim);
    }
}

static void
test_cells_as_written(void)
{
    const char *rows = "007,1.0,\"a,b\",31.01.2024,\n8,2.0,c,01.02.2024,-0.5\n";
    g_autofree char *text = g_strconcat("a,b,c,d,e\n", rows, NULL);
    g_autoptr(TuttiTable) table = reading_of(text);
    g_autoptr(GString) out = g_string_new(NULL);

    for (gsize row = 0; row < table->n_rows; row++) {
        for (guint i = 0; i < table->n_columns; i++) {
            tutti_csv_append_cell(out, &table->columns[i], row, ',');
            g_string_append_c(out, i + 1 < table->n_columns ? ',' : '\n');
        }
    }
    g_assert_cmpstr(out->str, ==, rows);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/write/numbers", test_numbers);
    g_test_add_func("/table/write/numbers-read-back", test_numbers_read_back);
    g_test_add_func("/table/write/text", test_text);
    g_test_add_func("/table/write/cells-as-written", test_cells_as_written);
    g_test_add_func("/table/write/short-decimals", test_short_decimals);
    return g_test_run();
}
