#include "engine/analysis/changes/change.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"
#include "engine/project/project.h"
#include "present/changes.h"
#include "support/support.h"

#define HOUSES                                                                                     \
    "id,floor area,age>30,town,sold,rate,price\n"                                                  \
    "h1,50,yes,Ulm,2024-01-31 18:00,5%,100\n"                                                      \
    "h2,60,no,Bad Ems,2024-02-01 09:00,10%,120\n"                                                  \
    "h3,,no,,2024-02-15 09:00,20%,140\n"                                                           \
    "h4,8000,yes,Ulm,,40%,160\n"                                                                   \
    "h5,90,no,Jena,2025-03-01 09:00,50%,180\n"                                                     \
    "h6,100,yes,Jena,2025-04-01 09:00,60%,200\n"

static TuttiSettings *
open_text(const char *text, const char *target)
{
    g_autoptr(TuttiTable) table = support_read_text("houses.csv", text);
    TuttiSettings *settings = tutti_settings_new();

    tutti_edit_data(settings, table);
    tutti_edit_target(settings, target, TUTTI_TASK_GUESS, NULL);
    if (g_str_equal(target, "price"))
        tutti_edit_task(settings, TUTTI_TASK_REGRESSION, NULL);
    return settings;
}

static void
add_condition(TuttiSettings *settings, const char *text)
{
    g_auto(TuttiFilter) condition = {NULL};

    g_assert_true(tutti_filter_parse(&condition, text, tutti_settings_get_rows(settings, FALSE),
                                     settings->test, NULL));
    tutti_edit_condition(settings, &condition);
}

/* `expected` has the numbers of the scored rows, from 1. */
static void
assert_scored(const TuttiAnalysis *analysis, const char *expected)
{
    g_autoptr(GString) rows = g_string_new(NULL);

    for (gsize i = 0; i < analysis->comparison->n_rows; i++)
        g_string_append_printf(rows, "%u", analysis->comparison->rows[i] + 1);
    g_assert_cmpstr(rows->str, ==, expected);
}

static void
assert_refused(const TuttiSettings *settings, const char *part)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error));
    support_assert_contains(error->message, part);
}

static void
assert_said(const TuttiAnalysis *analysis, guint index, const char *part)
{
    g_autofree char *text = tutti_change_describe(analysis, index);

    support_assert_contains(text, part);
}

static void
test_conditions(void)
{
    static const char *const cases[][2] = {
        {"floor area < 1,000", "1256"},
        {"\"Floor Area\">=90", "456"},
        {"floor area != 50", "23456"},
        {"floor area != NA", "12456"},
        {"floor area =", "3"},
        {"age>30 = yes", "146"},
        {"age>30==False", "235"},
        {"town = 'bad ems'", "2"},
        {"town != Ulm", "2356"},
        {"town != missing", "12456"},
        {"sold <= 2024-01-31", "1"},
        {"sold > 2024-01-31", "2356"},
        {"sold = 2024-02", "23"},
        {"sold >= 2025", "56"},
        {"sold < 2024-02-01 10:00", "12"},
        {"rate > 20%", "456"},
        {"rate <= 0.2", "123"},
        {"rate < 40", "123"},
        {"id != h4", "12356"},
        {"price ≥ 180", "56"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TuttiSettings) settings = open_text(HOUSES, "price");
        g_autoptr(TuttiAnalysis) analysis = NULL;

        g_test_message("%s", cases[i][0]);
        add_condition(settings, cases[i][0]);
        analysis = support_analyse(settings, NULL);
        assert_scored(analysis, cases[i][1]);
    }
}

static void
test_refusals(void)
{
    static const char *const cases[][2] = {
        {"rooms > 2", "no column “rooms” to choose rows by. Its columns are: id, floor area"},
        {"price > cheap", "“price” holds numbers"},
        {"price > 1.5k", "“price” holds numbers"},
        {"price < NA", "needs a number or a date"},
        {"sold > 01/02/2024", "“sold” holds dates"},
        {"town != Ulmm", "Its values are: Bad Ems, Jena, Ulm."},
        {"town < Ulm", "“town” holds words"},
        {"price > 200", "keeps no row of houses.csv"},
    };
    g_autoptr(TuttiSettings) both = open_text(HOUSES, "price");

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TuttiSettings) settings = open_text(HOUSES, "price");

        add_condition(settings, cases[i][0]);
        assert_refused(settings, cases[i][1]);
    }
    add_condition(both, "price < 130");
    add_condition(both, "town = Jena");
    assert_refused(both, "every row of houses.csv");
}

static void
test_corrections(void)
{
    g_autoptr(TuttiSettings) settings = open_text(HOUSES, "price");
    g_autoptr(TuttiAnalysis) analysis = NULL;
    const TuttiColumn *columns;

    tutti_edit_cell(settings, FALSE, 3, "floor area", "8");
    tutti_edit_cell(settings, FALSE, 3, "floor area", " 80 ");
    tutti_edit_cell(settings, FALSE, 1, "town", "Aue");
    tutti_edit_cell(settings, FALSE, 2, "town", "JENA");
    tutti_edit_cell(settings, FALSE, 0, "price", "1,300");
    tutti_edit_cell(settings, FALSE, 0, "rate", "7%");
    tutti_edit_cell(settings, FALSE, 5, "price", "200.0");
    add_condition(settings, "floor area < 95");
    analysis = support_analyse(settings, NULL);
    columns = analysis->join->table->columns;

    g_assert_cmpuint(settings->changes->len, ==, 6);
    assert_scored(analysis, "1245");
    g_assert_cmpfloat(analysis->comparison->mean, ==, (1300 + 120 + 160 + 180) / 4.0);
    g_assert_cmpfloat(columns[5].numbers[0], ==, 0.07);
    g_assert_cmpstrv(columns[3].levels, ((const char *[]){"Aue", "Jena", "Ulm", NULL}));
    g_assert_cmpmem(columns[3].codes, 6 * sizeof(gint32), ((gint32[]){2, 0, 1, 2, 1, 1}),
                    6 * sizeof(gint32));
    g_assert_cmpuint(columns[3].n_missing, ==, 0);
    g_assert_cmpfloat(settings->data->columns[1].numbers[3], ==, 8000);
    assert_said(analysis, 0, "“floor area” of id h4 in houses.csv is corrected from 8000 to 80.");

    tutti_edit_cell(settings, FALSE, 0, "floor area", "big");
    assert_refused(settings, "“floor area” holds numbers");
}

static void
test_classes_follow_the_kept_rows(void)
{
    g_autoptr(TuttiSettings) settings = open_text(HOUSES, "town");
    g_autoptr(TuttiAnalysis) analysis = NULL;

    add_condition(settings, "town != Jena");
    tutti_edit_cell(settings, FALSE, 2, "town", "Aue");
    analysis = support_analyse(settings, NULL);
    g_assert_cmpstrv(analysis->comparison->target->class_names,
                     ((const char *[]){"Aue", "Bad Ems", "Ulm", NULL}));
    g_assert_cmpmem(analysis->comparison->target->classes, 4 * sizeof(gint32),
                    ((gint32[]){2, 1, 0, 2}), 4 * sizeof(gint32));
}

/* The first file is matched by id and the second by position. Each misses row N by N, or 2N. */
static void
test_imported_outputs(void)
{
    g_autoptr(TuttiSettings) settings = open_text(HOUSES, "price");
    g_autoptr(TuttiTable) by_id = support_read_text(
        "a.csv", "id,price,prediction\nh6,200,206\nh5,180,185\nh4,160,164\nh3,140,143\n"
                 "h2,120,122\nh1,100,101\n");
    g_autoptr(TuttiTable) by_place =
        support_read_text("b.csv", "prediction\n102\n124\n146\n168\n190\n212\n");
    g_autoptr(TuttiAnalysis) analysis = NULL;

    tutti_edit_add_outputs(settings, by_id, NULL);
    tutti_edit_add_outputs(settings, by_place, NULL);
    add_condition(settings, "town != Ulm");
    tutti_edit_rows(settings, FALSE, (guint32[]){2, 4}, 2, TRUE);
    tutti_edit_rows(settings, FALSE, (guint32[]){4}, 1, FALSE);
    tutti_edit_cell(settings, FALSE, 5, "price", "204");
    analysis = support_analyse(settings, NULL);
    assert_scored(analysis, "256");
    g_assert_cmpfloat(tutti_comparison_find(analysis->comparison, "a")->scores.of[TUTTI_METRIC_MAE],
                      ==, (2 + 5 + 2) / 3.0);
    g_assert_cmpfloat(tutti_comparison_find(analysis->comparison, "b")->scores.of[TUTTI_METRIC_MAE],
                      ==, (4 + 10 + 8) / 3.0);

    tutti_edit_cell(settings, FALSE, 0, "id", "h7");
    assert_refused(settings, "matched by it");
}

static void
test_a_test_file(void)
{
    g_autoptr(TuttiSettings) settings = open_text(HOUSES, "price");
    g_autoptr(TuttiTable) test = support_read_text(
        "test.csv", "floor area,age>30,town,sold,rate,price\n"
                    "55,no,Ulm,2025-05-01,8,110\n65,no,Jena,2025-05-02,45,130\n"
                    "75,no,Jena,2025-05-03,55,150\n85,no,Ulm,2025-05-04,30,170\n");
    g_autoptr(TuttiAnalysis) analysis = NULL;

    tutti_edit_rows(settings, FALSE, (guint32[]){1}, 1, TRUE);
    tutti_edit_test(settings, test);
    tutti_edit_rows(settings, TRUE, (guint32[]){3}, 1, TRUE);
    add_condition(settings, "rate <= 50%");
    add_condition(settings, "id != h4");
    analysis = support_analyse(settings, NULL);
    assert_scored(analysis, "12");
    g_assert_cmpuint(analysis->plan->train->target->n_known, ==, 3);
    assert_said(analysis, 2, "1 row of houses.csv. That leaves out 1 row of test.csv.");
    assert_said(analysis, 3, "test.csv lacks that column");
}

static TuttiAnalysis *
reload(const TuttiAnalysis *analysis, const char *text)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_copy(analysis->settings);
    g_autoptr(TuttiTable) table = support_read_text("houses.csv", text);

    tutti_edit_data(settings, table);
    return support_analyse(settings, analysis);
}

static void
test_changes_follow_ids(void)
{
    g_autoptr(TuttiSettings) settings = open_text(HOUSES, "price");
    g_autoptr(TuttiAnalysis) first = NULL, again = NULL;

    tutti_edit_rows(settings, FALSE, (guint32[]){0, 1}, 2, TRUE);
    tutti_edit_cell(settings, FALSE, 3, "floor area", "80");
    tutti_edit_cell(settings, FALSE, 4, "price", "185");
    add_condition(settings, "rate < 0.9");
    first = support_analyse(settings, NULL);
    again = reload(first, "id,floor area,price\nh5,91,180\nh4,85,160\nh9,70,150\nh2,60,120\n");
    assert_scored(again, "123");
    g_assert_cmpfloat(again->join->target->values[0], ==, 185);
    g_assert_cmpfloat(again->join->table->columns[1].numbers[1], ==, 85);
    assert_said(again, 0, "(id h2)");
    assert_said(again, 1, "No longer applied: 1 row was left out");
    assert_said(again, 2, "No longer applied: “floor area” was corrected to “80”");
    assert_said(again, 4, "No longer applied: the condition “rate < 0.9”");
}

static void
test_changes_never_follow_positions(void)
{
    g_autoptr(TuttiSettings) plain = open_text("x,price\n5,1\n7,2\n7,2\n9,4\n3,8\n", "price");
    g_autoptr(TuttiSettings) counted =
        open_text("id,x,price\n1,5,1\n2,5,2\n3,5,3\n4,9,4\n", "price");
    g_autoptr(TuttiAnalysis) first = NULL, again = NULL, numbered = NULL, renumbered = NULL;

    tutti_edit_rows(plain, FALSE, (guint32[]){2}, 1, TRUE);
    tutti_edit_cell(plain, FALSE, 3, "x", "90");
    first = support_analyse(plain, NULL);
    again = reload(first, "x,price\n9,4\n5,1\n7,2\n9,5\n3,8\n");
    assert_scored(again, "12345");
    g_assert_cmpmem(again->join->table->columns[0].numbers, 5 * sizeof(double),
                    ((double[]){90, 5, 7, 9, 3}), 5 * sizeof(double));

    tutti_edit_cell(counted, FALSE, 1, "x", "50");
    numbered = support_analyse(counted, NULL);
    renumbered = reload(numbered, "id,x,price\n1,5,2\n2,5,3\n3,9,4\n");
    g_assert_cmpfloat(renumbered->join->table->columns[1].numbers[1], ==, 5);
    assert_said(renumbered, 0, "No longer applied");
}

static void
test_going_back_and_reopening(void)
{
    g_autoptr(TuttiSettings) settings =
        tutti_example_load(tutti_example_find("penguins", NULL), NULL, NULL);
    g_autoptr(TuttiAnalysis) first = NULL, other = NULL, again = NULL, opened = NULL;
    g_autofree char *path = support_scratch_path("changed.tutti");
    TuttiView view = TUTTI_VIEW_INIT;

    g_ptr_array_set_size(settings->recipes, 1);
    add_condition(settings, "island != Dream");
    tutti_edit_cell(settings, FALSE, 0, "body_mass_g", "9000");
    tutti_edit_rows(settings, FALSE, (guint32[]){1, 2}, 2, TRUE);
    first = support_analyse(settings, NULL);
    tutti_edit_take_back(settings, settings->changes->pdata[1]);
    other = support_analyse(settings, first);
    tutti_edit_cell(settings, FALSE, 0, "body_mass_g", "9,000");
    again = support_analyse(settings, other);
    g_assert_true(other->trained->pdata[0] != first->trained->pdata[0]);
    g_assert_true(again->trained->pdata[0] == first->trained->pdata[0]);

    g_assert_true(support_save_project(first, &view, path, NULL, NULL));
    opened = tutti_project_open(path, &view, NULL, NULL);
    g_assert_cmpmem(opened->comparison->rows, opened->comparison->n_rows * sizeof(guint32),
                    first->comparison->rows, first->comparison->n_rows * sizeof(guint32));
    for (guint i = 0; i < 3; i++) {
        g_autofree char *text = tutti_change_describe(first, i);

        assert_said(opened, i, text);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/changes/conditions", test_conditions);
    g_test_add_func("/changes/refusals", test_refusals);
    g_test_add_func("/changes/corrections", test_corrections);
    g_test_add_func("/changes/classes", test_classes_follow_the_kept_rows);
    g_test_add_func("/changes/outputs", test_imported_outputs);
    g_test_add_func("/changes/test-file", test_a_test_file);
    g_test_add_func("/changes/follow-ids", test_changes_follow_ids);
    g_test_add_func("/changes/follow-cells", test_changes_never_follow_positions);
    g_test_add_func("/changes/cache-and-project", test_going_back_and_reopening);
    return g_test_run();
}
