/* Numbers that stand for “missing”, wild values, and words among numbers. */
#include "reading.h"
#include "support/support.h"

/* Forty values from `low` to `high`, evenly spread or with a long tail, and then `more`. */
static char *
column_text(const char *name, int low, int high, gboolean tailed, const char *more)
{
    GString *text = g_string_new(name);

    for (int i = 0; i < 40; i++)
        g_string_append_printf(text, "\n%d",
                               low + (int)((high - low) * pow(i / 39.0, tailed ? 12 : 1)));
    g_string_append_printf(text, "\n%s\n", more);
    return g_strdelimit(g_string_free(text, FALSE), " ", '\n');
}

static void
test_judged(void)
{
    static const struct {
        const char *name;
        int low, high;
        gboolean tailed;
        const char *more;
        gsize n_missing;
    } cases[] = {
        {"x", 20, 80, FALSE, "-999 -999", 2},
        {"x", -20, 40, FALSE, "999.9 999.9", 2},
        {"x", 0, 50000, TRUE, "-99 -99", 2},
        {"x", 1, 5, FALSE, "98 99 99", 3},
        {"x", 18, 50, FALSE, "99 99", 2},
        {"x", 1990, 2020, FALSE, "-1 -1", 2},
        {"x", -2, 44, FALSE, "-200 -200", 2},
        {"x", 20, 80, FALSE, "-999", 0},
        {"x", 18, 90, FALSE, "99 99", 0},
        {"x", 0, 41310, TRUE, "99999 99999", 0},
        {"x", 0, 5, FALSE, "-1 -1", 0},
        {"x", -30, 30, FALSE, "-9 -9", 0},
        {"x", 20, 80, FALSE, "1000 1000", 0},
        {"x", 19, 409, FALSE, "9999 9999", 0},
        {"shop_id", 1, 50, FALSE, "9999 9999", 0},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            column_text(cases[i].name, cases[i].low, cases[i].high, cases[i].tailed, cases[i].more);
        g_autoptr(TuttiTable) table = reading_of(text);

        g_test_message("%d to %d, and %s", cases[i].low, cases[i].high, cases[i].more);
        g_assert_cmpuint(table->columns[0].n_missing, ==, cases[i].n_missing);
    }
}

static void
test_shared(void)
{
    g_autoptr(TuttiTable) table =
        reading_of("a,b,c\n1,500,-250\n2,-200,-200\n-200,900,5\n-200,2000,7\n");

    g_assert_cmpuint(table->columns[0].n_missing, ==, 2);
    g_assert_cmpuint(table->columns[1].n_missing, ==, 1);
    g_assert_cmpuint(table->columns[2].n_missing, ==, 0);
    support_assert_note(table->notes, 0, "2 cells hold the code -200");
}

static void
test_chosen(void)
{
    const char *const choices[][2] = {{"none", "1|2|-999|-999|0"}, {"0, 2", "1||-999|-999|"}};

    for (guint i = 0; i < G_N_ELEMENTS(choices); i++) {
        g_auto(TuttiReadOptions) options = {0};
        g_autoptr(TuttiTable) table = NULL;
        g_autofree char *cells = NULL;

        tutti_read_options_set_codes(&options, "x", choices[i][0]);
        table = reading_try("x\n1\n2\n-999\n-999\n0\n", &options, 1, NULL);
        cells = reading_cells(&table->columns[0]);
        g_assert_cmpstr(cells, ==, choices[i][1]);
    }
}

static void
test_wild(void)
{
    g_autofree char *text = column_text("cc", 1300, 2000, FALSE, "16000");
    g_autoptr(TuttiTable) table = reading_of(text);

    g_assert_cmpuint(table->columns[0].n_missing, ==, 0);
    support_assert_note(table->notes, 0, "16,000 on line 42");
    support_assert_note(table->notes, 0, "from 1,300 to 2,000");
}

static void
test_mostly_numbers(void)
{
    g_autofree char *prices =
        column_text("price", 900, 5000, FALSE, "call POA tbd sold ask 3k 4k 5k 100-200");
    g_autofree char *tickets = column_text("ticket", 900, 5000, FALSE, "A/5 PC17 C123 W9 X1 Y2");
    g_autoptr(TuttiTable) numbers = reading_of(prices);
    g_autoptr(TuttiTable) ids = reading_of(tickets);

    g_assert_cmpint(numbers->columns[0].type, ==, TUTTI_COLUMN_NUMBER);
    g_assert_cmpuint(numbers->columns[0].n_missing, ==, 9);
    g_assert_cmpint(ids->columns[0].type, ==, TUTTI_COLUMN_TEXT);
}

static void
test_predictions_are_kept(void)
{
    g_autoptr(TuttiTable) table = support_read_text(
        "model.csv", "actual,prediction\n1.5,1.5\n2.5,-999\n3.5,-999\n4.5,4\n-999,5\n-999,6\n");
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiAnalysis) analysis = NULL;

    g_ptr_array_add(settings->outputs, tutti_outputs_new(table, NULL));
    analysis = support_analyse(settings, NULL);
    g_assert_cmpuint(analysis->join->target->n_known, ==, 4);
    g_assert_cmpfloat(((TuttiMember *)analysis->join->members->pdata[0])->predictions.values[1], ==,
                      -999);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/codes/judged", test_judged);
    g_test_add_func("/table/codes/shared", test_shared);
    g_test_add_func("/table/codes/chosen", test_chosen);
    g_test_add_func("/table/codes/wild", test_wild);
    g_test_add_func("/table/codes/mostly-numbers", test_mostly_numbers);
    g_test_add_func("/table/codes/predictions-are-kept", test_predictions_are_kept);
    return g_test_run();
}
