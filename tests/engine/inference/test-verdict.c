/* Verdicts whose outcome is known. test-coverage.c checks their intervals. */
#include "present/findings.h"
#include "scenario.h"
#include "support/support.h"

#include <math.h>

static double
width(const double interval[2])
{
    return interval[1] - interval[0];
}

static void
test_noise_stays_noise(void)
{
    double accuracy = 0;
    int n_clear = 0;

    for (guint64 seed = 0; seed < 200; seed++) {
        g_autoptr(Scenario) scenario = scenario_generate((Recipe){200, 20, 2, .seed = seed});
        g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);

        accuracy +=
            tutti_comparison_find(comparison, "fitted-blend")->scores.of[TUTTI_METRIC_ACCURACY] /
            200;
        n_clear += comparison->verdict.outcome != TUTTI_OUTCOME_UNCLEAR;
    }
    g_test_message("Accuracy %g; %d clear verdicts", accuracy, n_clear);
    g_assert_cmpfloat_with_epsilon(accuracy, 0.5, 0.01);
    g_assert_cmpint(n_clear, <=, 10);
}

static TuttiComparison *
compare_on(TuttiMetric metric, Recipe recipe)
{
    g_autoptr(Scenario) scenario = NULL;

    recipe.n_classes = tutti_metric_info(metric)->task == TUTTI_TASK_REGRESSION ? 0 : 2;
    scenario = scenario_generate(recipe);
    scenario->request.metric = metric;
    return scenario_compare(scenario, NULL);
}

static void
test_independent_errors_cancel(void)
{
    for (TuttiMetric metric = 0; metric < TUTTI_FIRST_BINARY_METRIC; metric++) {
        g_autoptr(TuttiComparison) comparison = compare_on(metric, (Recipe){600, 3, .skill = 1});
        g_autofree char *sentence = tutti_finding_verdict(comparison);
        const TuttiVerdict *verdict = &comparison->verdict;

        g_assert_cmpint(verdict->outcome, ==, TUTTI_OUTCOME_BETTER);
        g_assert_cmpfloat(verdict->difference, ==,
                          verdict->combined->scores.of[metric] -
                              verdict->single->scores.of[metric]);
        g_assert_cmpint(tutti_interval_outcome(metric, verdict->single->against_baseline), ==,
                        TUTTI_OUTCOME_BETTER);
        support_assert_contains(sentence, "is better than");
    }
}

static void
test_blend_finds_the_strong_member(void)
{
    for (TuttiMetric metric = 0; metric < TUTTI_FIRST_BINARY_METRIC; metric++) {
        g_autoptr(TuttiComparison) comparison =
            compare_on(metric, (Recipe){500, 8, .skill = 0.2, .first_bonus = 3});

        g_assert_cmpfloat(tutti_comparison_find(comparison, "fitted-blend")->weights[0], >, 0.7);
        g_assert_cmpint(comparison->verdict.outcome, !=, TUTTI_OUTCOME_WORSE);
    }
}

static void
test_manual_is_no_candidate(void)
{
    g_autoptr(Scenario) scenario = scenario_generate((Recipe){300, 3, .first_bonus = 2});
    g_autoptr(TuttiComparison) comparison = NULL;

    /* Across time the first fold's weights are equal, which lets a person's weights score best. */
    scenario_cut_folds(scenario, 2)->ordered = TRUE;
    scenario->request.manual_weights = (double[]){1, 0, 0};
    comparison = scenario_compare(scenario, NULL);
    g_assert_true(tutti_comparison_best(comparison, comparison->combined)->combiner->is_manual);
    g_assert_false(comparison->verdict.combined->combiner->is_manual);
}

static void
test_worse_than_a_member_left_out(void)
{
    g_autoptr(Scenario) scenario = scenario_generate((Recipe){300, 3, .first_bonus = 2});
    g_autoptr(TuttiComparison) comparison = NULL;

    scenario->voting[0] = FALSE;
    comparison = scenario_compare(scenario, NULL);
    g_assert_cmpint(comparison->verdict.outcome, ==, TUTTI_OUTCOME_WORSE);
}

static void
test_copies_do_not_differ(void)
{
    for (guint64 seed = 0; seed < 40; seed++) {
        g_autoptr(Scenario) scenario =
            scenario_generate((Recipe){50, 1, .skill = seed % 2 * 50, .seed = seed});
        const TuttiMember *original = scenario->request.members->pdata[0];
        g_autoptr(TuttiComparison) comparison = NULL;

        scenario_add(scenario, original->predictions.values);
        scenario_add(scenario, original->predictions.values);
        comparison = scenario_compare(scenario, NULL);
        g_assert_cmpint(comparison->verdict.outcome, ==, TUTTI_OUTCOME_UNCLEAR);
    }
}

/* The losses differ by −1 and −3 in turn: a mean of −2 and a standard error of 1 / √99. Student's
 * t for 98% and 99 degrees is 2.081162. The upper margin grows by its own share of the model's
 * loss, which is 2. */
static void
test_interval_against_the_baseline(void)
{
    double truth[100], values[100];
    g_autoptr(Scenario) scenario = NULL;
    g_autoptr(TuttiComparison) comparison = NULL;
    const double *interval;

    for (int i = 0; i < 100; i++) {
        truth[i] = i % 2 == 0 ? 4 : -4;
        values[i] = i % 2 == 0 ? 1 : -3;
    }
    scenario = scenario_of(0, 100, truth);
    scenario->request.metric = TUTTI_METRIC_MAE;
    scenario_add(scenario, values);
    comparison = scenario_compare(scenario, NULL);
    interval = tutti_comparison_find(comparison, "m0")->against_baseline;
    g_assert_cmpfloat_with_epsilon(interval[0], -2 - 2.081162 / sqrt(99), 1e-6);
    g_assert_cmpfloat_with_epsilon(interval[1], -2 + 0.209165 * exp(0.209165 / 2), 1e-5);
}

/* Twenty rows, each repeated 25 times, hold no more evidence than twenty. */
static void
test_dependent_rows_widen_the_interval(void)
{
    g_autoptr(Scenario) few = scenario_generate((Recipe){20, 3, .shared = 1});
    g_autoptr(Scenario) repeated = NULL;
    g_autoptr(TuttiComparison) naive = NULL;
    guint32 rows[500];

    for (guint32 i = 0; i < 500; i++)
        rows[i] = i / 25;
    repeated = scenario_select(few, rows, 500);
    naive = scenario_compare(repeated, NULL);
    for (int kind = 0; kind < 3; kind++) {
        TuttiFolds *folds = scenario_cut_folds(repeated, 5);
        g_autoptr(TuttiComparison) comparison = NULL;

        folds->ordered = kind == 1;
        if (kind == 2) {
            folds->groups = g_memdup2(rows, sizeof rows);
            folds->n_groups = 20;
        }
        comparison = scenario_compare(repeated, NULL);
        g_assert_cmpmem(comparison->folds->of_row, sizeof rows, folds->of_row, sizeof rows);
        g_assert_cmpfloat(width(comparison->verdict.interval), >,
                          3 * width(naive->verdict.interval));
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdict/noise-stays-noise", test_noise_stays_noise);
    g_test_add_func("/verdict/independent-errors-cancel", test_independent_errors_cancel);
    g_test_add_func("/verdict/blend-finds-the-strong-member", test_blend_finds_the_strong_member);
    g_test_add_func("/verdict/manual-is-no-candidate", test_manual_is_no_candidate);
    g_test_add_func("/verdict/worse-than-a-member-left-out", test_worse_than_a_member_left_out);
    g_test_add_func("/verdict/copies-do-not-differ", test_copies_do_not_differ);
    g_test_add_func("/verdict/interval-against-the-baseline", test_interval_against_the_baseline);
    g_test_add_func("/verdict/dependent-rows-widen-the-interval",
                    test_dependent_rows_widen_the_interval);
    return g_test_run();
}
