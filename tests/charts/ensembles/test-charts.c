#include "charts/kinds/ensembles/kinds.h"
#include "engine/inspect/study-support.h"
#include "engine/table/read.h"
#include "support/support.h"

static TuttiTable *
read_table(const char *csv)
{
    g_autoptr(GBytes) bytes = g_bytes_new(csv, strlen(csv));

    return tutti_table_read_bytes("data.csv", bytes, NULL, NULL, NULL);
}

/* `recipes` are joined by commas. */
static TuttiAnalysis *
analyse(const char *csv, const char *test_csv, const char *recipes)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_auto(GStrv) words = g_strsplit(recipes, ",", -1);
    g_autoptr(GError) error = NULL;
    TuttiAnalysis *analysis;

    settings->data = read_table(csv);
    settings->test = test_csv != NULL ? read_table(test_csv) : NULL;
    settings->target = g_strdup("y");
    settings->with_bias_variance = g_str_has_prefix(recipes, "forest");
    for (guint i = 0; words[i] != NULL; i++)
        g_ptr_array_add(settings->recipes, support_recipe(words[i]));
    analysis = tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    return analysis;
}

static char *
describe(TuttiAnalysis *analysis, const TuttiChartKind *kind, const TuttiView *view)
{
    g_autoptr(TuttiChart) chart = tutti_chart_new(kind, analysis, view, NULL, NULL);

    return tutti_chart_describe(chart);
}

/* Exports every chart that has something to draw, and lists their ids. */
static char *
export_all(TuttiAnalysis *analysis, const TuttiView *view, const char *fold)
{
    g_autofree char *path = support_scratch_path("chart.svg");
    GString *ids = g_string_new(NULL);

    for (const TuttiChartKind *const *kind = tutti_chart_kinds(); *kind != NULL; kind++) {
        g_autoptr(TuttiChart) chart = NULL;
        g_autofree char *description = NULL, *table = NULL;

        g_assert_true(tutti_chart_kind_measure(*kind, analysis, view, NULL, NULL));
        if (!g_strv_contains((const char *[]){"bagging", "boosting", NULL}, (*kind)->panel) ||
            (*kind)->why_not(analysis, view) != NULL)
            continue;
        chart = tutti_chart_new(*kind, analysis, view, NULL, NULL);
        description = tutti_chart_describe(chart);
        support_assert_contains(description, fold);
        table = tutti_chart_tabulate(chart);
        g_assert_true(g_regex_match_simple("\\n.*\\t-?[0-9]", table, 0, 0));
        g_assert_true(tutti_chart_save(chart, &TUTTI_PICTURE_INIT, path, NULL, NULL));
        g_string_append_printf(ids, "%s ", (*kind)->id);
    }
    return g_string_free(ids, FALSE);
}

static void
test_classes(void)
{
    g_autofree char *csv = support_wave_csv(120, 3, 1);
    g_autoptr(TuttiAnalysis) analysis = analyse(csv, NULL, "forest trees=5,adaboost trees=5");
    g_autofree char *ids = export_all(analysis, &TUTTI_VIEW_INIT, "Fold 1 of 5.");

    g_assert_cmpstr(ids, ==,
                    "bagging bagging-draws bagging-row bias-variance boosting "
                    "boosting-map boosting-tree boosting-alpha boosting-shares boosting-votes ");
}

static void
test_numbers_and_test_file(void)
{
    g_autofree char *csv = support_wave_csv(120, 0, 1), *test = support_wave_csv(10, 0, 2);
    g_autoptr(TuttiAnalysis) analysis = analyse(csv, test, "xgb trees=5,adaboost trees=5");
    TuttiView view = {.row = 9, .boosted = "xgb", .round = 999};
    g_autofree char *natural = export_all(analysis, &TUTTI_VIEW_INIT, "The test file is held out.");
    g_autofree char *chosen = export_all(analysis, &view, "XGBoost-style");

    g_assert_cmpstr(natural, ==,
                    "boosting boosting-map boosting-tree boosting-alpha boosting-votes ");
    g_assert_cmpstr(chosen, ==, "boosting boosting-map boosting-tree boosting-residuals ");
}

static void
test_round_and_features(void)
{
    g_autofree char *csv = support_wave_csv(120, 2, 1);
    g_autoptr(TuttiAnalysis) analysis = analyse(csv, NULL, "adaboost trees=5");
    TuttiView view = {.row = -1, .round = 2, .feature_x = "c", .feature_y = "a"};
    g_autoptr(TuttiChart) chart =
        tutti_chart_new(&tutti_boosting_map_chart, analysis, &view, NULL, NULL);
    g_autofree char *description = tutti_chart_describe(chart);
    g_autofree char *table = tutti_chart_tabulate(chart);

    support_assert_contains(description, "Decision regions after round 2");
    support_assert_contains(description, "Refitted on c and a alone, with 96 rows");
    support_assert_contains(table, "c\ta\t");
}

/* Every row can be shown: a held-out one by all members, a training one by those it is new to. */
static void
test_chosen_row(void)
{
    g_autofree char *csv = support_wave_csv(30, 0, 1);
    g_autoptr(TuttiAnalysis) analysis = analyse(csv, NULL, "bagging bags=40");

    for (gssize row = 0; row < 30; row++) {
        g_autofree char *text =
            describe(analysis, &tutti_bagging_row_chart, &(TuttiView){.row = row});
        g_autofree char *title = g_strdup_printf("on Row %d ", (int)row + 1);

        support_assert_contains(text, title);
        g_assert_cmpint(strstr(text, "It is a training row") != NULL, ==,
                        analysis->plan->folds->of_row[row] != 0);
    }
}

/* Two learners take five bags in turn: the first has three of them, and the second two. */
static void
test_mixed_bag(void)
{
    g_autofree char *csv = support_wave_csv(60, 2, 1);
    g_autoptr(TuttiAnalysis) analysis = analyse(csv, NULL, "bagging base=tree+bayes bags=5");
    g_autoptr(TuttiChart) draws =
        tutti_chart_new(&tutti_bagging_draws_chart, analysis, &TUTTI_VIEW_INIT, NULL, NULL);
    g_autoptr(TuttiChart) row =
        tutti_chart_new(&tutti_bagging_row_chart, analysis, &TUTTI_VIEW_INIT, NULL, NULL);
    g_autofree char *errors = describe(analysis, &tutti_bagging_chart, &TUTTI_VIEW_INIT);
    g_autofree char *drawn = tutti_chart_tabulate(draws), *voted = tutti_chart_tabulate(row);
    g_auto(GStrv) lines = g_strsplit(voted, "\n", -1);
    double of_trees = 0, of_bayes = 0;

    support_assert_contains(errors, "The members take turns: Decision tree, Naive Bayes.");
    support_assert_contains(drawn, "\tNaive Bayes · 4\t");
    support_assert_contains(drawn, "\tDecision tree · 5\t");
    for (char **line = lines; *line != NULL; line++) {
        if (g_str_has_prefix(*line, "Decision tree\t"))
            of_trees += g_ascii_strtod(strrchr(*line, '\t'), NULL);
        if (g_str_has_prefix(*line, "Naive Bayes\t"))
            of_bayes += g_ascii_strtod(strrchr(*line, '\t'), NULL);
    }
    g_assert_cmpfloat(of_trees, ==, 3);
    g_assert_cmpfloat(of_bayes, ==, 2);
}

static void
test_awkward_tables(void)
{
    static const char *const tables[] = {
        "kind,y\nu,a\nv,b\nu,a\nv,b\nu,b\nv,b\nu,a\nw,a\n,b\nw,a\n",
        ("day,size,y\n2024-01-05,1,2.5\n2024-03-01,,1.5\n2024-02-11,3,7.25\n,2,0.5\n"
         "2023-12-01,1,3.5\n2024-05-05,9,8.5\n2024-01-09,3,4.75\n2024-04-02,2,6.5\n"),
        "size,y\n1,0.5\n1,0.5\n2,0.5\n2,0.5\n7,0.5\n7,1.5\n",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(TuttiAnalysis) analysis =
            analyse(tables[i], NULL, "bagging bags=1,adaboost,gradient-boost trees=3");
        TuttiView gradient = {.row = 0, .boosted = "gradient-boost", .feature_x = "day"};
        g_autofree char *ids = export_all(analysis, &TUTTI_VIEW_INIT, "Fold 1 of");
        g_autofree char *more = export_all(analysis, &gradient, "Fold 1 of");

        support_assert_contains(ids, "bagging bagging-draws bagging-row ");
        support_assert_contains(more, "bagging bagging-draws bagging-row ");
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/studies/classes", test_classes);
    g_test_add_func("/studies/numbers-and-test-file", test_numbers_and_test_file);
    g_test_add_func("/studies/chosen-row", test_chosen_row);
    g_test_add_func("/studies/mixed-bag", test_mixed_bag);
    g_test_add_func("/studies/awkward-tables", test_awkward_tables);
    g_test_add_func("/studies/round-and-features", test_round_and_features);
    return g_test_run();
}
