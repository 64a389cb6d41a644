/* Costs, thresholds and calibration, on members whose true probabilities are known. */
#include "engine/base/random.h"
#include "engine/metrics/curves.h"
#include "engine/metrics/ranking.h"
#include "present/findings-deciding.h"
#include "scenario.h"
#include "support/support.h"

#define assert_close(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-12)

static const TuttiCosts ten_to_one = {10, 1};

/* The members of generate(), in order. */
enum {
    CALIBRATED,
    TIMID, /* Its log-odds are a tenth of the true ones, as AdaBoost's are. */
    BENT,  /* No straight line in log-odds mends it. */
    NOISE,
    N_KINDS,
};

static double
sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

static Scenario *
generate(gsize n_rows, guint64 seed)
{
    TuttiRandom random = {seed};
    g_autofree double *truth = g_new(double, n_rows), *cells = g_new(double, 2 * n_rows * N_KINDS);
    Scenario *scenario;

    for (gsize row = 0; row < n_rows; row++) {
        double x = 1.5 * tutti_random_normal(&random) - 2.5;
        double given[] = {sigmoid(x), sigmoid(x / 10), sigmoid(exp(x / 2) * 4 - 3),
                          tutti_random_uniform(&random)};

        truth[row] = tutti_random_uniform(&random) < sigmoid(x);
        for (gsize kind = 0; kind < N_KINDS; kind++) {
            cells[2 * (kind * n_rows + row)] = 1 - given[kind];
            cells[2 * (kind * n_rows + row) + 1] = given[kind];
        }
    }
    scenario = scenario_of(2, n_rows, truth);
    for (gsize kind = 0; kind < N_KINDS; kind++) {
        scenario_add(scenario, cells + 2 * kind * n_rows);
        scenario->voting[kind] = FALSE;
    }
    scenario->request.policy.costs = ten_to_one;
    scenario->request.metric = TUTTI_METRIC_COST;
    return scenario;
}

static const TuttiEntry *
single(const TuttiComparison *comparison, guint index)
{
    return comparison->singles->pdata[index];
}

/* What the entry's answers cost a row in the long run, or the best answers where it is NULL. */
static double
expected_cost(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    const TuttiMember *real = comparison->request.members->pdata[CALIBRATED];
    double total = 0;

    for (gsize row = 0; row < comparison->n_rows; row++) {
        double chance = real->predictions.probabilities[2 * row + 1];
        gboolean acts = entry != NULL ? entry->member->predictions.labels[row] : chance > 1 / 11.0;

        total += acts ? 1 - chance : 10 * chance;
    }
    return total / comparison->n_rows;
}

static Scenario *
six_rows(void)
{
    static const double chances[] = {0.9, 0.6, 0.6, 0.3, 0.2, 0.1};
    Scenario *scenario = scenario_of(2, 6, (double[]){1, 0, 1, 0, 1, 0});
    double cells[12];

    for (gsize row = 0; row < 6; row++) {
        cells[2 * row] = 1 - chances[row];
        cells[2 * row + 1] = chances[row];
    }
    scenario_add(scenario, cells);
    return scenario;
}

static void
test_worked_example(void)
{
    g_autoptr(Scenario) scenario = six_rows();
    g_autoptr(TuttiComparison) comparison = NULL;
    g_autofree char *finding = NULL;
    const double *scores;

    scenario->request.policy = (TuttiActionPolicy){ten_to_one, TUTTI_CUT_THRESHOLD, 0.3};
    comparison = scenario_compare(scenario, NULL);
    scores = single(comparison, 0)->scores.of;
    assert_close(scores[TUTTI_METRIC_PRECISION], 2 / 4.0);
    assert_close(scores[TUTTI_METRIC_RECALL], 2 / 3.0);
    assert_close(scores[TUTTI_METRIC_COST], (10 + 2) / 6.0);
    assert_close(scores[TUTTI_METRIC_AVERAGE_PRECISION], (1 + 2 / 3.0 + 3 / 5.0) / 3);
    assert_close(comparison->baseline->scores.of[TUTTI_METRIC_COST], 3 / 6.0);
    assert_close(comparison->baseline->scores.of[TUTTI_METRIC_AVERAGE_PRECISION], 0.5);
    finding = tutti_finding_decision(comparison);
    support_assert_contains(finding, "picks 4 of 6 rows to act on, and finds 2 of the 3");
    support_assert_contains(finding, "costs 12, against 3 for acting on all and 30 for");
}

static void
test_first_class_as_positive(void)
{
    g_autoptr(Scenario) scenario = six_rows();
    g_autoptr(TuttiComparison) comparison = NULL;
    const double *scores;

    scenario->request.first_is_positive = TRUE;
    scenario->request.policy = (TuttiActionPolicy){{1, 4}, TUTTI_CUT_THRESHOLD, 0.75};
    comparison = scenario_compare(scenario, NULL);
    scores = single(comparison, 0)->scores.of;
    assert_close(scores[TUTTI_METRIC_RECALL], 1 / 3.0);
    assert_close(scores[TUTTI_METRIC_COST], (2 + 4) / 6.0);
    assert_close(scores[TUTTI_METRIC_AVERAGE_PRECISION], (1 + 2 / 3.0 + 3 / 5.0) / 3);
    assert_close(comparison->baseline->scores.of[TUTTI_METRIC_COST], 3 / 6.0);
    g_assert_cmpint(comparison->baseline->member->predictions.labels[0], ==, 1);
}

static void
test_capacity_never_parts_ties(void)
{
    static const double n_acted[] = {1, 1, 3, 4, 5, 6, 6};
    g_autoptr(Scenario) scenario = six_rows();
    const TuttiMember *member = scenario->request.members->pdata[0];
    g_autoptr(TuttiRanking) ranking =
        tutti_ranking_new(scenario->request.target, &member->predictions, 1);

    for (guint64 capacity = 1; capacity <= G_N_ELEMENTS(n_acted); capacity++) {
        g_autoptr(TuttiComparison) comparison = NULL;
        TuttiActions actions;

        scenario->request.policy =
            (TuttiActionPolicy){.cut = TUTTI_CUT_CAPACITY, .capacity = capacity};
        comparison = scenario_compare(scenario, NULL);
        actions = tutti_actions_count(comparison->target,
                                      single(comparison, 0)->member->predictions.labels);
        assert_close(tutti_actions_n_acted(actions), n_acted[capacity - 1]);
        assert_close(tutti_ranking_act_on_top(ranking, capacity).found, actions.found);
    }
}

static void
test_curves(void)
{
    g_autoptr(Scenario) scenario = six_rows();
    const TuttiMember *member = scenario->request.members->pdata[0];
    const TuttiCurvePoint at_six_tenths[] = {[TUTTI_CURVE_ROC] = {1 / 3.0, 2 / 3.0},
                                             [TUTTI_CURVE_PRECISION_RECALL] = {2 / 3.0, 2 / 3.0},
                                             [TUTTI_CURVE_GAINS] = {3 / 6.0, 2 / 3.0}};

    for (TuttiCurveKind kind = 0; kind <= TUTTI_CURVE_GAINS; kind++) {
        g_autoptr(GArray) curve =
            tutti_threshold_curve(scenario->request.target, &member->predictions, 1, kind);
        const TuttiCurvePoint *point = &g_array_index(curve, TuttiCurvePoint, curve->len - 4);

        assert_close(point->threshold, 0.6);
        assert_close(point->x, at_six_tenths[kind].x);
        assert_close(point->y, at_six_tenths[kind].y);
    }
}

static void
test_cost_is_near_the_least(void)
{
    const guint n_runs = 12;
    double excess[N_KINDS] = {0}, gain_of_noise = 0;

    for (guint seed = 1; seed <= n_runs; seed++) {
        g_autoptr(Scenario) scenario = generate(2000, seed);
        g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);
        double least = expected_cost(comparison, NULL);

        g_assert_cmpfloat(expected_cost(comparison, single(comparison, CALIBRATED)), <,
                          1.03 * least);
        for (guint kind = 0; kind < N_KINDS; kind++)
            excess[kind] +=
                (expected_cost(comparison, single(comparison, kind)) / least - 1) / n_runs;
        gain_of_noise += comparison->baseline->scores.of[TUTTI_METRIC_COST] -
                         single(comparison, NOISE)->scores.of[TUTTI_METRIC_COST];
        g_assert_cmpfloat(single(comparison, NOISE)->against_baseline[1], >=, 0);
        g_assert_cmpfloat(single(comparison, TIMID)->against_baseline[1], <, 0);
    }
    g_test_message("Excess cost: %g, %g, %g", excess[CALIBRATED], excess[TIMID], excess[BENT]);
    g_assert_cmpfloat(excess[CALIBRATED], <, 0.003);
    g_assert_cmpfloat(excess[TIMID], <, 0.01);
    g_assert_cmpfloat(excess[BENT], <, 0.02);
    g_assert_cmpfloat(gain_of_noise / n_runs, <, 0.003);
}

static void
test_calibration_mends_log_loss(void)
{
    g_autoptr(Scenario) scenario = generate(3000, 1);
    g_autoptr(TuttiComparison) before = scenario_compare(scenario, NULL), after = NULL;
    double best = single(before, CALIBRATED)->scores.of[TUTTI_METRIC_LOG_LOSS];
    double baseline = before->baseline->scores.of[TUTTI_METRIC_LOG_LOSS];

    scenario->request.calibrated = (gboolean[]){TRUE, TRUE, TRUE, TRUE};
    after = scenario_compare(scenario, before);
    g_assert_cmpfloat(single(before, TIMID)->scores.of[TUTTI_METRIC_LOG_LOSS], >, baseline);
    assert_close(single(after, CALIBRATED)->scores.of[TUTTI_METRIC_LOG_LOSS], best);
    for (guint kind = TIMID; kind <= BENT; kind++) {
        g_assert_cmpfloat(single(after, kind)->scores.of[TUTTI_METRIC_LOG_LOSS], <, 1.02 * best);
        assert_close(tutti_answer_rule_threshold(single(after, kind)->rule), 1 / 11.0);
    }
    g_assert_cmpfloat_with_epsilon(single(after, NOISE)->scores.of[TUTTI_METRIC_LOG_LOSS], baseline,
                                   0.01 * baseline);
}

/* The truth of the third of five folds is turned round. */
static void
check_cross_fitting(gboolean ordered, gboolean calibrated)
{
    g_autoptr(Scenario) scenario = generate(1000, 2);
    g_autoptr(TuttiComparison) before = NULL, after = NULL;
    const TuttiPredictions *a, *b;

    scenario_cut_folds(scenario, 5)->ordered = ordered;
    scenario->request.calibrated = (gboolean[]){FALSE, calibrated, FALSE, FALSE};
    before = scenario_compare(scenario, NULL);
    for (gsize row = 400; row < 600; row++)
        scenario->request.target->classes[row] ^= 1;
    after = scenario_compare(scenario, NULL);
    a = &single(before, TIMID)->member->predictions;
    b = &single(after, TIMID)->member->predictions;
    for (gsize fold = 0; fold < 5; fold++) {
        gboolean is_same =
            memcmp(a->labels + 200 * fold, b->labels + 200 * fold, 200 * sizeof(gint32)) == 0 &&
            memcmp((const void *)(a->probabilities + 400 * fold),
                   (const void *)(b->probabilities + 400 * fold), 400 * sizeof(double)) == 0;

        g_assert_cmpint(is_same, ==, ordered ? fold <= 2 : fold == 2);
    }
}

static void
test_no_fold_learns_from_itself(void)
{
    for (guint i = 0; i < 4; i++)
        check_cross_fitting(i & 1, i >> 1);
}

static void
test_combiners_and_storage(void)
{
    g_autoptr(Scenario) scenario = generate(1500, 3);
    g_autoptr(TuttiComparison) comparison = NULL, restored = NULL;
    g_autoptr(GVariant) stored = NULL;

    scenario->voting[TIMID] = scenario->voting[BENT] = TRUE;
    scenario->request.calibrated = (gboolean[]){FALSE, FALSE, TRUE, FALSE};
    scenario->request.manual_weights = (double[]){1, 3, 1, 1};
    comparison = scenario_compare(scenario, NULL);
    g_assert_cmpfloat(expected_cost(comparison, tutti_comparison_find(comparison, "manual")), <,
                      1.03 * expected_cost(comparison, NULL));
    g_assert_cmpint(comparison->verdict.outcome, ==, TUTTI_OUTCOME_UNCLEAR);
    stored = g_variant_ref_sink(tutti_comparison_to_variant(comparison));

    /* With another truth, only what was stored can give the same answers. */
    for (gsize row = 0; row < 500; row++)
        scenario->request.target->classes[row] = 1;
    restored = tutti_comparison_from_variant(stored, &scenario->request, NULL, NULL);
    for (guint i = 1; i < comparison->entries->len; i++)
        g_assert_cmpmem(((TuttiEntry *)comparison->entries->pdata[i])->member->predictions.labels,
                        1500 * sizeof(gint32),
                        ((TuttiEntry *)restored->entries->pdata[i])->member->predictions.labels,
                        1500 * sizeof(gint32));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/deciding/worked-example", test_worked_example);
    g_test_add_func("/deciding/first-class-as-positive", test_first_class_as_positive);
    g_test_add_func("/deciding/capacity-never-parts-ties", test_capacity_never_parts_ties);
    g_test_add_func("/deciding/curves", test_curves);
    g_test_add_func("/deciding/cost-is-near-the-least", test_cost_is_near_the_least);
    g_test_add_func("/deciding/calibration-mends-log-loss", test_calibration_mends_log_loss);
    g_test_add_func("/deciding/no-fold-learns-from-itself", test_no_fold_learns_from_itself);
    g_test_add_func("/deciding/combiners-and-storage", test_combiners_and_storage);
    return g_test_run();
}
