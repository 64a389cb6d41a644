/* The score table and the findings, against figures worked out by hand. */
#include "engine/inference/scenario.h"
#include "present/findings.h"
#include "present/score-table.h"
#include "present/score-text.h"
#include "support/support.h"

/* Takes `text`. */
static void
assert_says(char *text, const char *part)
{
    support_assert_contains(text, part);
    g_free(text);
}

/* A line for the headings and for each row, with “|” between the cells. */
static char *
tabulate(TuttiComparison *comparison, TuttiScoreLayout layout)
{
    g_autoptr(TuttiScoreTable) table = tutti_score_table_new(comparison, layout);
    GString *text = g_string_new(table->name_title);

    for (guint column = 0; column < table->n_columns; column++)
        g_string_append_printf(text, "|%s", table->columns[column].title);
    for (guint row = 0; row < table->n_rows; row++) {
        const TuttiEntry *entry = table->rows[row];

        g_string_append_printf(text, "\n%s%s", entry->member->name,
                               tutti_score_table_mark(table, row));
        for (guint column = 0; column < table->n_columns; column++) {
            g_autofree char *cell = tutti_score_table_dup_text(table, row, column);

            g_string_append_printf(text, "|%s", cell);
        }
    }
    return g_string_free(text, FALSE);
}

static TuttiComparison *
compare_by(Scenario *scenario, TuttiMetric metric)
{
    scenario->request.metric = metric;
    return scenario_compare(scenario, NULL);
}

/* The baseline errs by 4, 2, 2 and 4, and the model by 2, 0, 0 and 2. */
static void
test_numbers_follow_the_metric(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 4, (double[]){1, 3, 7, 9});
    g_autoptr(TuttiComparison) mse = NULL, mae = NULL, r2 = NULL;

    scenario_add(scenario, (double[]){3, 3, 7, 7});
    mse = compare_by(scenario, TUTTI_METRIC_MSE);
    mae = compare_by(scenario, TUTTI_METRIC_MAE);
    r2 = compare_by(scenario, TUTTI_METRIC_R2);
    assert_says(tabulate(mse, TUTTI_SCORES_PRINTED), "Model|MSE|MSE left|RMSE|MAE|R²\n"
                                                     "baseline|10.000|100%|3.162|3.000|0.0000\n"
                                                     "m0|2.000|20%|1.414|1.000|0.8000");
    assert_says(tabulate(mae, TUTTI_SCORES_BASELINE),
                "Model|MAE|Minus the Baseline (95% Interval)|MAE "
                "left\nbaseline|3.000|–|100%\nm0|1.000|–|33.3%");
    assert_says(tabulate(mae, TUTTI_SCORES_FILED), "Model|MSE|RMSE|MAE|R²\n");
    assert_says(tutti_finding_headline(mse, NULL), "m0 leaves 20% of the MSE of guessing");
    assert_says(tutti_finding_headline(mae, NULL), "m0 leaves 33.3% of the MAE of guessing");
    assert_says(tutti_finding_headline(r2, NULL), "an R² of 0.8000: it leaves 20% of the MSE");
    assert_says(tutti_finding_headline(mae, mae->baseline), "gives an MAE of 3.000:");
}

/* One model errs by 1 on every row. The other errs by 8.9 and 10.9 in turn, and the mean by 10. */
static void
test_a_doubtful_lead_is_called_so(void)
{
    double truths[40], clear[40], doubtful[40];
    g_autoptr(Scenario) scenario = NULL;
    g_autoptr(TuttiComparison) comparison = NULL;
    g_autofree char *sure = NULL;

    for (int row = 0; row < 40; row++) {
        truths[row] = row < 20 ? -10 : 10;
        clear[row] = truths[row] + 1;
        doubtful[row] = truths[row] + (row % 2 == 0 ? 8.9 : 10.9);
    }
    scenario = scenario_of(0, 40, truths);
    scenario_add(scenario, clear);
    scenario_add(scenario, doubtful);
    comparison = compare_by(scenario, TUTTI_METRIC_MSE);
    sure = tutti_finding_headline(comparison, tutti_comparison_find(comparison, "m0"));
    g_assert_cmpstr(sure, ==, "m0 leaves 1% of the MSE of guessing the mean.");
    assert_says(tutti_finding_headline(comparison, tutti_comparison_find(comparison, "m1")),
                "leaves 99% of the MSE of guessing the mean. That lead may be chance.");
}

static void
test_rounding_is_not_shown(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 2, (double[]){1, 3});
    g_autoptr(TuttiComparison) comparison = compare_by(scenario, TUTTI_METRIC_R2);

    ((TuttiEntry *)comparison->baseline)->scores.of[TUTTI_METRIC_R2] = -2.22e-16;
    assert_says(tabulate(comparison, TUTTI_SCORES_PRINTED), "\nbaseline|0.0000|100%|");
}

/* Of 20 rows, 4 are of class 1. The model finds 3 of them and raises 2 false alarms: it is wrong 3
 * times to the baseline's 4, and its Brier score is 0.15 to the baseline's 0.16. */
static void
test_classes_follow_the_metric(void)
{
    g_autoptr(Scenario) scenario = scenario_of(2, 20, (double[20]){1, 1, 1, 1});
    g_autoptr(Scenario) even = scenario_of(2, 4, (double[4]){1});
    g_autoptr(TuttiComparison) accuracy = NULL, brier = NULL, log_loss = NULL, common = NULL;

    scenario_add_labels(scenario, (gint32[20]){0, 1, 1, 1, 1, 1});
    scenario_add_labels(even, (gint32[4]){1});
    accuracy = compare_by(scenario, TUTTI_METRIC_ACCURACY);
    brier = compare_by(scenario, TUTTI_METRIC_BRIER);
    log_loss = compare_by(scenario, TUTTI_METRIC_LOG_LOSS);
    common = scenario_compare(even, NULL);
    assert_says(tabulate(accuracy, TUTTI_SCORES_PRINTED), "|Accuracy|Error rate left|");
    assert_says(tabulate(accuracy, TUTTI_SCORES_PRINTED), "\nm0|85.0%|75%|");
    assert_says(tabulate(brier, TUTTI_SCORES_PRINTED), "\nm0|0.1500|93.");
    assert_says(
        tutti_finding_baseline(accuracy, NULL),
        "Accuracy is 85.0% for m0, which beats the 80.0% of always guessing “0”. That lead may be "
        "chance. It finds 3 of the 4 rows of the rare class “1”. It raises 2 false alarms.");
    assert_says(
        tutti_finding_headline(brier, NULL),
        "Brier score is 0.1500 for m0, which beats the 0.1600 of always guessing the class");
    assert_says(tutti_finding_headline(log_loss, NULL), "no score on the chosen metric, Log loss");
    g_assert_null(tutti_finding_details(common, NULL));
}

static void
test_one_format_for_a_metric(void)
{
    g_autoptr(Scenario) numbers = scenario_of(0, 2, (double[]){0, 200});
    g_autoptr(Scenario) classes = scenario_of(2, 4, (double[4]){1});
    g_autoptr(Scenario) many = scenario_of(2, 2000, (double[2000]){1});
    g_autoptr(TuttiComparison) mse = NULL, accuracy = NULL, fine = NULL;

    scenario_add(numbers, (double[]){5, 195});
    mse = scenario_compare(numbers, NULL);
    accuracy = scenario_compare(classes, NULL);
    fine = scenario_compare(many, NULL);
    g_assert_cmpstr(tutti_format_metric(mse, TUTTI_METRIC_MSE, 3626).text, ==, "3,626.00");
    assert_says(tutti_finding_worked_r2(mse, NULL), "1 − 25.00 / 10,000.00 = 0.9975");
    g_assert_cmpstr(tutti_format_difference(mse, -0.5).text, ==, "−0.50");
    g_assert_cmpstr(tutti_format_difference(mse, 0.003).text, ==, "+0.003");
    g_assert_cmpstr(tutti_format_difference(mse, 1e-12).text, ==, "0.00");
    g_assert_cmpstr(tutti_format_metric(accuracy, TUTTI_METRIC_ACCURACY, 0.9189).text, ==, "91.9%");
    g_assert_cmpstr(tutti_format_difference(accuracy, 0.00901).text, ==, "+0.9\u00a0pp");
    assert_says(tutti_interval_dup_text(accuracy, (double[]){0.03, 0.163}, accuracy->baseline),
                "+3.0 to +16.3\u00a0pp");
    assert_says(tutti_interval_dup_text(accuracy, (double[]){0.0002, 0.1}, accuracy->baseline),
                "+0.02 to +10.00\u00a0pp");
    g_assert_cmpstr(tutti_format_score(fine, fine->baseline, TUTTI_METRIC_ACCURACY).text, ==,
                    "99.95%");
    g_assert_cmpstr(tutti_format_metric(NULL, TUTTI_METRIC_RECALL, 0.99997).text, ==, "99.997%");
    g_assert_cmpstr(tutti_format_metric(NULL, TUTTI_METRIC_MSE, 60.936).text, ==, "60.94");
    g_assert_cmpstr(tutti_format_metric(NULL, TUTTI_METRIC_COST, 234.0 / 5000).text, ==, "0.0468");
}

static void
test_people_see_one_mean_baseline(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 2, (double[]){1, 3});
    g_autoptr(TuttiMember) mean =
        tutti_member_new("train-mean", TUTTI_SOURCE_BASELINE, 2, 0, FALSE);
    g_autoptr(TuttiMember) last =
        tutti_member_new("last-value", TUTTI_SOURCE_BASELINE, 2, 0, FALSE);
    g_autoptr(TuttiComparison) comparison = NULL;

    for (guint row = 0; row < 2; row++)
        mean->predictions.values[row] = last->predictions.values[row] = 1;
    scenario->request.train_mean = mean;
    scenario->request.last_value = last;
    comparison = scenario_compare(scenario, NULL);
    for (TuttiScoreLayout layout = 0; layout <= TUTTI_SCORES_FILED; layout++) {
        g_autofree char *text = tabulate(comparison, layout);

        support_assert_contains(text, "\nlast-value|");
        g_assert_cmpint(strstr(text, "\ntrain-mean|") != NULL, ==,
                        layout == TUTTI_SCORES_PRINTED || layout == TUTTI_SCORES_FILED);
    }
}

static void
test_no_interval_passes_a_perfect_score(void)
{
    for (TuttiMetric metric = 0; metric < TUTTI_FIRST_BINARY_METRIC; metric++) {
        const TuttiMetricInfo *info = tutti_metric_info(metric);
        guint n_classes = info->task == TUTTI_TASK_REGRESSION ? 0 : 2;
        g_autoptr(Scenario) scenario = scenario_generate((Recipe){16, 3, n_classes, .skill = 6});
        g_autoptr(TuttiComparison) comparison = compare_by(scenario, metric);
        const TuttiVerdict *verdict = &comparison->verdict;
        guint end = info->higher_is_better;
        double implied[] = {comparison->baseline->scores.of[metric] +
                                verdict->single->against_baseline[end],
                            verdict->single->scores.of[metric] + verdict->interval[end]};

        for (guint i = 0; i < 2; i++)
            g_assert_true(info->higher_is_better ? implied[i] <= 1 + 1e-15 : implied[i] >= 0);
        if (metric == TUTTI_METRIC_MSE)
            assert_says(tabulate(comparison, TUTTI_SCORES_BASELINE), " or better|");
    }
}

static void
assert_advice(const Scenario *scenario, const char *name, const char *advice)
{
    g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);
    g_autofree char *finding = tutti_finding_voting(comparison);
    g_autofree char *marked = g_strdup_printf("\n%s ★", name);

    g_assert_cmpstr(comparison->recommended->member->name, ==, name);
    support_assert_contains(finding, advice);
    g_assert_true(g_str_has_suffix(finding, advice));
    assert_says(tabulate(comparison, TUTTI_SCORES_VOTING), marked);
}

/* The truth is −10 and 10 in turn, and each model errs by its pattern, over and over. */
static Scenario *
with_errors(const double first[4], const double second[4])
{
    double truth[40], values[2][40];
    Scenario *scenario;

    for (int row = 0; row < 40; row++) {
        truth[row] = row % 2 * 20 - 10;
        values[0][row] = truth[row] + first[row % 4];
        values[1][row] = truth[row] + second[row % 4];
    }
    scenario = scenario_of(0, 40, truth);
    scenario_add(scenario, values[0]);
    scenario_add(scenario, values[1]);
    scenario_cut_folds(scenario, 5);
    return scenario;
}

static void
test_advice(void)
{
    g_autoptr(Scenario) cancel = with_errors((double[]){1, 1, 1, 1}, (double[]){-1, -1, -1, -1});
    g_autoptr(Scenario) copies = with_errors((double[]){1, 2, 1, 1}, (double[]){1, 2, 1, 1});
    g_autoptr(Scenario) close = with_errors((double[]){3, 4, -3, -4}, (double[]){4, 3, -4, -3});
    g_autoptr(Scenario) useless =
        with_errors((double[]){30, 10, 30, 10}, (double[]){40, 20, 40, 20});
    g_autoptr(Scenario) unscored = scenario_of(0, 1, NULL);
    g_autoptr(TuttiMember) last =
        tutti_member_new("last-value", TUTTI_SOURCE_BASELINE, 40, 0, FALSE);

    assert_advice(cancel, "average",
                  "Use Average of models: its lead is more than chance explains.");
    assert_advice(copies, "m0", "Use m0: it scores at least as well, and one model is simpler.");
    assert_advice(close, "stack", "the better bet, though m0 alone may do as well.");
    assert_advice(useless, "stack", "but it is not clearly better than guessing.");
    close->voting[1] = FALSE;
    assert_advice(close, "m0", "Use m0: it scores best.");
    memcpy(last->predictions.values, copies->request.target->values, 40 * sizeof(double));
    copies->request.last_value = last;
    assert_advice(copies, "m0", "but repeating the last value does at least as well.");
    scenario_add(unscored, (double[]){1});
    scenario_add(unscored, (double[]){2});
    assert_advice(unscored, "average", "it counts every model alike.");
}

/* The second model errs by 1 on every row, and the first by 2. */
static void
test_people_see_the_best_first(void)
{
    g_autoptr(Scenario) scenario = with_errors((double[]){2, 2, 2, 2}, (double[]){1, 1, 1, 1});
    g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);
    g_autofree char *shown = tabulate(comparison, TUTTI_SCORES_BASELINE);
    g_autofree char *filed = tabulate(comparison, TUTTI_SCORES_FILED);

    g_assert_true(g_regex_match_simple("\nbaseline.*\nm1.*\nm0", shown, 0, 0));
    g_assert_true(g_regex_match_simple("\nm0.*\nm1", filed, 0, 0));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scores/numbers-follow-the-metric", test_numbers_follow_the_metric);
    g_test_add_func("/scores/rounding-is-not-shown", test_rounding_is_not_shown);
    g_test_add_func("/scores/classes-follow-the-metric", test_classes_follow_the_metric);
    g_test_add_func("/scores/no-interval-passes-a-perfect-score",
                    test_no_interval_passes_a_perfect_score);
    g_test_add_func("/scores/one-format", test_one_format_for_a_metric);
    g_test_add_func("/scores/one-mean-baseline", test_people_see_one_mean_baseline);
    g_test_add_func("/scores/best-first", test_people_see_the_best_first);
    g_test_add_func("/scores/advice", test_advice);
    g_test_add_func("/scores/doubtful-lead", test_a_doubtful_lead_is_called_so);
    return g_test_run();
}
