#include "engine/inspect/ballot.h"
#include "engine/inspect/diversity.h"
#include "engine/metrics/curves.h"
#include "present/findings.h"
#include "scenario.h"
#include "support/support.h"

#include <math.h>

#define assert_close(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-12)

/* Takes `text`, and reads its no-break spaces as plain ones. */
static void
assert_says(char *text, const char *part)
{
    g_autoptr(GString) plain = g_string_new(text);

    g_string_replace(plain, "\u00a0", " ", 0);
    support_assert_contains(plain->str, part);
    g_free(text);
}

static const TuttiPredictions *
answers(const TuttiComparison *comparison, const char *name)
{
    return &tutti_comparison_find(comparison, name)->member->predictions;
}

static char *
arithmetic(TuttiComparison *comparison, const char *name, gsize position, guint class_index)
{
    g_autoptr(TuttiBallot) ballot = tutti_ballot_new(comparison, position);
    guint rule;

    g_assert_true(
        g_ptr_array_find(comparison->combined, tutti_comparison_find(comparison, name), &rule));
    return tutti_ballot_dup_arithmetic(ballot, rule, class_index);
}

static void
test_r2(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 4, (double[]){1, 3, 7, 9});
    g_autoptr(TuttiComparison) comparison = NULL;
    const TuttiEntry *good, *bad;

    scenario_add(scenario, (double[]){3, 3, 7, 7});
    scenario_add(scenario, (double[]){9, 7, 3, 1});
    comparison = scenario_compare(scenario, NULL);
    good = comparison->singles->pdata[0];
    bad = comparison->singles->pdata[1];
    assert_close(comparison->variance, 10);
    assert_close(comparison->baseline->scores.of[TUTTI_METRIC_MSE], 10);
    assert_close(tutti_constant_mse(comparison->mean, comparison->variance, 7), 14);
    assert_close(good->scores.of[TUTTI_METRIC_R2], 0.8);
    assert_close(bad->scores.of[TUTTI_METRIC_R2], -3);
    assert_says(tutti_finding_baseline(comparison, NULL), "m0 leaves 20");
    assert_says(tutti_finding_baseline(comparison, bad), "worse than guessing the mean");
    assert_says(tutti_finding_worked_r2(comparison, NULL), "= 1 − 2.000 / 10.000 = 0.8000");
    assert_says(tutti_finding_data(comparison), "a mean of 5");
    assert_says(tutti_finding_verdict(comparison), "too few independent rows");
}

static void
test_constant_target(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 3, (double[]){0.1, 0.1, 0.1});
    g_autoptr(TuttiComparison) comparison = NULL;

    scenario_add(scenario, (double[]){0.2, 0, 0.2});
    comparison = scenario_compare(scenario, NULL);
    g_assert_true(isnan(tutti_comparison_find(comparison, "m0")->scores.of[TUTTI_METRIC_R2]));
    assert_says(tutti_finding_baseline(comparison, NULL), "no R²; m0 has an MSE of 0.01");
    assert_says(tutti_finding_voting(comparison), "at least two models");
}

/* Each vote is checked with a truth, of a single class, and without one. */
static const double *const truths[] = {(const double[]){1}, NULL};

static void
test_ten_hard_votes(void)
{
    const gint32 votes[] = {0, 0, 1, 1, 1, 1, 1, 2, 2, 2};

    for (guint i = 0; i < G_N_ELEMENTS(truths); i++) {
        g_autoptr(Scenario) scenario = scenario_of(3, 1, truths[i]);
        g_autoptr(TuttiComparison) comparison = NULL;

        for (int voter = 0; voter < 10; voter++)
            scenario_add_labels(scenario, &votes[voter]);
        comparison = scenario_compare(scenario, NULL);
        g_assert_cmpint(answers(comparison, "hard-vote")->labels[0], ==, 1);
        for (int k = 0; k < 3; k++)
            assert_close(answers(comparison, "hard-vote")->probabilities[k],
                         ((double[]){0.2, 0.5, 0.3})[k]);
        assert_says(arithmetic(comparison, "hard-vote", 0, 2), "1 + 1 + 1 = 3");
    }
}

static void
test_hard_against_soft(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(truths); i++) {
        g_autoptr(Scenario) scenario = scenario_of(3, 1, truths[i]);
        g_autoptr(TuttiComparison) comparison = NULL;
        g_autoptr(GArray) disputed = NULL;

        scenario_add(scenario, (double[]){0.7, 0.2, 0.1});
        scenario_add(scenario, (double[]){0.4, 0.3, 0.3});
        scenario_add(scenario, (double[]){0.0, 0.9, 0.1});
        comparison = scenario_compare(scenario, NULL);
        disputed = tutti_disagreements_new(comparison);
        g_assert_cmpint(answers(comparison, "hard-vote")->labels[0], ==, 0);
        g_assert_cmpint(answers(comparison, "soft-vote")->labels[0], ==, 1);
        assert_close(answers(comparison, "soft-vote")->probabilities[1], 1.4 / 3);
        assert_says(arithmetic(comparison, "soft-vote", 0, 0), "0.7 + 0.4 + 0 = 1.1");
        assert_says(arithmetic(comparison, "soft-vote", 0, 1), "= 1.4");
        assert_says(arithmetic(comparison, "soft-vote", 0, 2), "= 0.5");
        assert_says(tutti_finding_disagreements(comparison, disputed->len),
                    "1 of 1 row. The hard and the soft vote differ on 1 row.");
    }
}

static void
test_weighted_vote(void)
{
    for (guint i = 0; i < G_N_ELEMENTS(truths); i++) {
        g_autoptr(Scenario) scenario = scenario_of(2, 1, truths[i]);
        g_autoptr(TuttiComparison) comparison = NULL;

        scenario_add(scenario, (double[]){0.7, 0.3});
        scenario_add(scenario, (double[]){0.8, 0.2});
        scenario_add(scenario, (double[]){0.1, 0.9});
        scenario->request.manual_weights = (double[]){0.4, 0.5, 0.95};
        comparison = scenario_compare(scenario, NULL);
        g_assert_cmpint(answers(comparison, "soft-vote")->labels[0], ==, 0);
        g_assert_cmpint(answers(comparison, "manual")->labels[0], ==, 1);
        assert_close(answers(comparison, "manual")->probabilities[1], 1.075 / 1.85);
        assert_says(arithmetic(comparison, "manual", 0, 0),
                    "0.4 × 0.7 + 0.5 × 0.8 + 0.95 × 0.1 = 0.775");
        assert_says(arithmetic(comparison, "manual", 0, 1), "= 1.075");
    }
}

static void
test_average_and_median(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 3, NULL);
    g_autoptr(TuttiComparison) three = NULL, four = NULL;
    g_autoptr(GArray) disputed = NULL;
    const guint32 widest_first[] = {2, 1};

    scenario_add(scenario, (double[]){5.5, 5.5, 0});
    scenario_add(scenario, (double[]){5, 7, 9});
    scenario_add(scenario, (double[]){4.5, 4.5, 0});
    three = scenario_compare(scenario, NULL);
    disputed = tutti_disagreements_new(three);
    assert_close(answers(three, "average")->values[0], 5);
    assert_says(arithmetic(three, "average", 1, 0), "(5.5 + 7 + 4.5) / 3 = 5.667");
    assert_says(arithmetic(three, "median", 1, 0), "4.5 ≤ 5.5 ≤ 7 is 5.5");
    g_assert_cmpmem(disputed->data, disputed->len * sizeof(guint32), widest_first,
                    sizeof widest_first);
    assert_close(tutti_rules_spread(three, 2), 3);

    scenario_add(scenario, (double[]){0, 6, 1});
    four = scenario_compare(scenario, NULL);
    assert_close(answers(four, "median")->values[1], 5.75);
}

static void
test_ties(void)
{
    g_autoptr(Scenario) scenario = scenario_of(2, 3, NULL);
    g_autoptr(TuttiComparison) comparison = NULL;
    const TuttiEntry *hard;
    const gint32 winners[] = {1, 0, 1};

    scenario_add(scenario, (double[]){0.6, 0.4, 0.3, 0.7, 0.2, 0.8});
    scenario_add(scenario, (double[]){0.1, 0.9, 0.7, 0.3, 0.4, 0.6});
    comparison = scenario_compare(scenario, NULL);
    hard = tutti_comparison_find(comparison, "hard-vote");
    g_assert_cmpmem(hard->member->predictions.labels, sizeof winners, winners, sizeof winners);
    g_assert_cmpuint(hard->n_ties, ==, 2);
    g_assert_cmpuint(tutti_comparison_find(comparison, "soft-vote")->n_ties, ==, 1);
    g_assert_true(tutti_rule_is_tied(comparison, hard, 1) &&
                  !tutti_rule_is_tied(comparison, hard, 2));
    assert_close(tutti_unanimous_share(comparison), 1 / 3.);
}

static void
test_label_is_the_vote(void)
{
    g_autoptr(Scenario) scenario = scenario_of(2, 1, NULL);
    g_autoptr(TuttiComparison) comparison = NULL;

    for (int voter = 0; voter < 2; voter++)
        scenario_add(scenario, (double[]){0.7, 0.3})->predictions.labels[0] = 1;
    comparison = scenario_compare(scenario, NULL);
    g_assert_cmpint(answers(comparison, "hard-vote")->labels[0], ==, 1);
    g_assert_cmpint(answers(comparison, "soft-vote")->labels[0], ==, 0);
}

static void
test_class_baseline(void)
{
    g_autoptr(Scenario) scenario = scenario_of(2, 4, (double[]){0, 0, 0, 1});
    g_autoptr(TuttiComparison) tied = NULL, beaten = NULL;

    scenario_add_labels(scenario, (gint32[]){0, 0, 1, 1});
    tied = scenario_compare(scenario, NULL);
    assert_close(tied->baseline->scores.of[TUTTI_METRIC_BRIER], 0.1875);
    assert_close(tied->baseline->scores.of[TUTTI_METRIC_LOG_LOSS],
                 -0.75 * log(0.75) - 0.25 * log(0.25));
    assert_close(tied->baseline->scores.of[TUTTI_METRIC_AUC], 0.5);
    g_assert_null(tied->baseline->member->predictions.probabilities);
    assert_says(tutti_finding_majority(tied), "No model beats the majority share");

    scenario_add_labels(scenario, (gint32[]){0, 0, 0, 1});
    beaten = scenario_compare(scenario, NULL);
    g_assert_null(tutti_finding_majority(beaten));
    support_assert_note(beaten->notes, 0, "m1 alone outvotes");
}

static void
test_wild_prediction(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 4, (double[]){1, 3, 7, 9});
    g_autoptr(TuttiComparison) two = NULL, three = NULL;
    const double *weights;

    scenario_add(scenario, (double[]){1, 3, 1e300, 9});
    scenario_add(scenario, (double[]){2, 4, 8, 10});
    two = scenario_compare(scenario, NULL);
    support_assert_note(two->notes, 0, "On row 3, m0 predicts 1e300 where the true value is 7.");
    assert_says(tutti_finding_voting(two), "too large to be squared");
    assert_says(tutti_finding_baseline(two, two->singles->pdata[0]), "too large to be squared");
    g_assert_null(tutti_finding_worked_r2(two, two->singles->pdata[0]));

    /* Errors of 1 and −3 cancel at 3 to 1. */
    scenario_add(scenario, (double[]){-2, 0, 4, 6});
    three = scenario_compare(scenario, NULL);
    weights = tutti_comparison_find(three, "fitted-blend")->weights;
    g_assert_cmpfloat_with_epsilon(weights[1] / weights[2], 3, 1e-6);
}

/* The scores are above 1e12, where numbers get an exponent, and their difference is below it. */
static void
test_one_notation(void)
{
    g_autoptr(Scenario) scenario =
        scenario_of(0, 8, (double[]){-2e6, 2e6, -2e6, 2e6, 2e6, -2e6, 2e6, -2e6});
    g_autoptr(TuttiComparison) comparison = NULL;
    g_autofree char *evidence = NULL;

    scenario_add(scenario, (double[]){0, 0, 0, 0, 0, 0, 0, 0});
    scenario_add(scenario, (double[]){-1e6, 1e6, -1e6, 1e6, -1e6, 1e6, 1e6, -1e6});
    comparison = scenario_compare(scenario, NULL);
    evidence = tutti_finding_evidence(comparison);
    g_assert_cmpfloat(fabs(comparison->verdict.difference), <, 1e12);
    g_assert_cmpfloat(fabs(comparison->verdict.difference), >, 1e3);
    support_assert_contains(evidence, "against 3e12, a difference of ");
    g_assert_false(g_regex_match_simple("[0-9],[0-9]", evidence, 0, 0));
}

/* An MAE can be had of wild predictions, but the variance behind its interval cannot. */
static void
test_endless_interval(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 7, (double[]){1, 5, 3, 4, 8, 2, 9});
    g_autoptr(TuttiComparison) comparison = NULL;

    scenario_add(scenario, (double[]){2, 1e300, 3, 5, 7, 2, 8});
    scenario_add(scenario, (double[]){0, 4, 2, -1e200, 7, 3, 8});
    scenario->request.metric = TUTTI_METRIC_MAE;
    comparison = scenario_compare(scenario, NULL);
    assert_says(tutti_finding_evidence(comparison), "against 1.429e199.");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/worked-examples/r2", test_r2);
    g_test_add_func("/worked-examples/constant-target", test_constant_target);
    g_test_add_func("/worked-examples/ten-hard-votes", test_ten_hard_votes);
    g_test_add_func("/worked-examples/hard-against-soft", test_hard_against_soft);
    g_test_add_func("/worked-examples/weighted-vote", test_weighted_vote);
    g_test_add_func("/worked-examples/average-and-median", test_average_and_median);
    g_test_add_func("/worked-examples/ties", test_ties);
    g_test_add_func("/worked-examples/label-is-the-vote", test_label_is_the_vote);
    g_test_add_func("/worked-examples/class-baseline", test_class_baseline);
    g_test_add_func("/worked-examples/wild-prediction", test_wild_prediction);
    g_test_add_func("/worked-examples/one-notation", test_one_notation);
    g_test_add_func("/worked-examples/endless-interval", test_endless_interval);
    return g_test_run();
}
