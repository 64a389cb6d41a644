#include "engine/combine/weighted.h"
#include "engine/inference/scenario.h"
#include "references/scores.h"

#include <math.h>

static void
assert_weights(const Scenario *scenario, const char *combiner, const double *expected,
               double tolerance)
{
    g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);
    const TuttiEntry *entry = tutti_comparison_find(comparison, combiner);

    for (guint voter = 0; voter < comparison->voters->len; voter++)
        g_assert_cmpfloat_with_epsilon(entry->weights[voter], expected[voter], tolerance);
}

static void
test_folds_are_even_and_stratified(void)
{
    g_autoptr(Scenario) scenario =
        scenario_of(2, 16, (double[]){0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, NAN});
    g_autoptr(TuttiFolds) folds = tutti_folds_new_shuffled(scenario->request.target, 5, 1);
    g_autoptr(TuttiFolds) other = tutti_folds_new_shuffled(scenario->request.target, 5, 2);
    g_autoptr(TuttiFolds) many = tutti_folds_new_shuffled(scenario->request.target, 99, 1);
    int counts[5][2] = {0};

    for (int row = 0; row < 15; row++)
        counts[folds->of_row[row]][row >= 10]++;
    for (int fold = 0; fold < 5; fold++)
        g_assert_true(counts[fold][0] == 2 && counts[fold][1] == 1);
    g_assert_cmpint(folds->of_row[15], ==, -1);
    g_assert_cmpint(memcmp(folds->of_row, other->of_row, 16 * sizeof(gint32)), !=, 0);
    g_assert_cmpuint(many->n_folds, ==, 15);
}

static void
test_error_weighted(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 2, (double[]){1, 2});

    scenario_add(scenario, (double[]){2, 1});
    scenario_add(scenario, (double[]){3, 0});
    assert_weights(scenario, "error-weighted", (double[]){0.8, 0.2}, 1e-12);
    scenario_add(scenario, (double[]){1, 2});
    assert_weights(scenario, "error-weighted", (double[]){0, 0, 1}, 1e-12);
}

/* The second member errs on 2 of 10 rows: α = ln 4, and those rows then weigh 4/16 each. The third
 * errs on three others, 3/16: α = ln(13/3). The first is then wrong on more than half. */
static void
test_boost_and_accuracy_weighted(void)
{
    g_autoptr(Scenario) scenario = scenario_of(2, 10, (double[10]){0});
    double total = log(4) + log(13 / 3.);

    scenario_add_labels(scenario, (gint32[10]){1, 1, 1, 1});
    scenario_add_labels(scenario, (gint32[10]){1, 1});
    scenario_add_labels(scenario, (gint32[10]){0, 0, 1, 1, 1});
    assert_weights(scenario, "boost-weighted", (double[]){0, log(4) / total, log(13 / 3.) / total},
                   1e-12);
    assert_weights(scenario, "accuracy-weighted", (double[]){6 / 21., 8 / 21., 7 / 21.}, 1e-12);
    scenario_add_labels(scenario, (gint32[10]){0});
    assert_weights(scenario, "boost-weighted", (double[]){0, 0, 0, 1}, 1e-12);
}

/* Four members with errors of different shapes, made without random numbers. */
static Scenario *
waves(guint n_classes, TuttiMetric metric)
{
    double truth[60], cells[4][120];
    Scenario *scenario;

    for (int i = 0; i < 60; i++) {
        double errors[] = {sin(1.7 * i + 1) + 0.3 * cos(5 * i), 1.5 * pow(cos(2.3 * i), 3) + 0.2,
                           2 * sin(1.7 * i + 1), 0.8 * sin(0.37 * i * i)};

        truth[i] = n_classes == 0 ? 3 * sin(i) : sin(i) > 0;
        for (int m = 0; m < 4 && n_classes == 0; m++)
            cells[m][i] = truth[i] + errors[m];
        for (int m = 0; m < 4 && n_classes == 2; m++) {
            cells[m][2 * i + 1] = 1 / (1 + exp(3 - 6 * errors[m] - 6 * truth[i]));
            cells[m][2 * i] = 1 - cells[m][2 * i + 1];
        }
    }
    scenario = scenario_of(n_classes, 60, truth);
    scenario->request.metric = metric;
    for (int m = 0; m < 4; m++)
        scenario_add(scenario, cells[m]);
    return scenario;
}

/* The expected weights are from SciPy's SLSQP, and for the MAE from its linear programming. */
static void
test_blend_reaches_the_optimum(void)
{
    g_autoptr(Scenario) mse = waves(0, TUTTI_METRIC_MSE), mae = waves(0, TUTTI_METRIC_MAE);
    g_autoptr(Scenario) brier = waves(2, TUTTI_METRIC_BRIER),
                        log_loss = waves(2, TUTTI_METRIC_LOG_LOSS);

    assert_weights(mse, "fitted-blend", (double[]){REFERENCE_BLEND_MSE}, 1e-6);
    assert_weights(mae, "fitted-blend", (double[]){REFERENCE_BLEND_MAE}, 0.01);
    assert_weights(brier, "fitted-blend", (double[]){REFERENCE_BLEND_BRIER}, 1e-6);
    assert_weights(log_loss, "fitted-blend", (double[]){REFERENCE_BLEND_LOG_LOSS}, 1e-3);
}

/* A timid member that is always right has a poor Brier score, but is the best on these metrics. */
static void
test_blend_follows_metrics_without_slope(void)
{
    const TuttiMetric metrics[] = {TUTTI_METRIC_ACCURACY, TUTTI_METRIC_BALANCED_ACCURACY,
                                   TUTTI_METRIC_F1_MACRO, TUTTI_METRIC_AUC};
    const gsize sizes[] = {300, 110000};

    for (guint i = 0; i < G_N_ELEMENTS(metrics) + 1; i++) {
        gsize n_rows = sizes[i / G_N_ELEMENTS(metrics)];
        g_autoptr(Scenario) scenario = scenario_generate((Recipe){n_rows, 4, 2, 1, .shared = 1});
        g_autofree double *cells = g_new(double, 2 * n_rows);
        g_autoptr(TuttiComparison) comparison = NULL;

        for (gsize cell = 0; cell < 2 * n_rows; cell++)
            cells[cell] =
                scenario->request.target->classes[cell / 2] == (gint32)cell % 2 ? 0.501 : 0.499;
        scenario_add(scenario, cells);
        scenario->request.metric = metrics[i % G_N_ELEMENTS(metrics)];
        comparison = scenario_compare(scenario, NULL);
        g_assert_cmpfloat(
            tutti_comparison_find(comparison, "fitted-blend")->scores.of[comparison->metric], >,
            0.999);
    }
}

static const double *
weights_by_fold(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    return tutti_weighted_count(entry->combination, &comparison->votes, comparison->folds->of_row)
        .weights;
}

/* Changes the truth of the middle one of three folds, and checks whose weights follow. */
static void
check_cross_fitting(TuttiMetric metric, gboolean ordered)
{
    guint n_classes = tutti_metric_info(metric)->task == TUTTI_TASK_REGRESSION ? 0 : 3;
    g_autoptr(Scenario) scenario =
        scenario_generate((Recipe){300, 3, n_classes, 1.5, .shared = 0.5});
    TuttiTarget *target = scenario->request.target;
    const TuttiPredictions *first =
        &((TuttiMember *)scenario->request.members->pdata[0])->predictions;
    g_autoptr(TuttiComparison) before = NULL, after = NULL;

    scenario->request.metric = metric;
    scenario_cut_folds(scenario, 3)->ordered = ordered;
    before = scenario_compare(scenario, NULL);
    if (n_classes == 0)
        memcpy(target->values + 100, first->values + 100, 100 * sizeof(double));
    else
        memcpy(target->classes + 100, first->labels + 100, 100 * sizeof(gint32));
    after = scenario_compare(scenario, NULL);
    for (guint i = 0; i < after->combined->len; i++) {
        const TuttiEntry *entry = after->combined->pdata[i];
        const double *a, *b;

        if (!entry->combiner->needs_truth || entry->weights == NULL)
            continue;
        a = weights_by_fold(before, before->combined->pdata[i]);
        b = weights_by_fold(after, entry);
        for (int set = 0; set < 4; set++) {
            gboolean same = TRUE;

            for (int voter = 0; voter < 3; voter++)
                same &= a[3 * set + voter] == b[3 * set + voter];
            g_assert_cmpint(same, ==, set == 1 || (ordered && set == 0));
        }
        if (ordered)
            g_assert_true(a[0] == a[1] && a[1] == a[2]);
    }
}

static void
test_weights_never_see_their_own_fold(void)
{
    for (TuttiMetric metric = 0; metric < TUTTI_FIRST_BINARY_METRIC; metric++) {
        check_cross_fitting(metric, FALSE);
        check_cross_fitting(metric, TRUE);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/weights/folds-are-even-and-stratified", test_folds_are_even_and_stratified);
    g_test_add_func("/weights/error-weighted", test_error_weighted);
    g_test_add_func("/weights/boost-and-accuracy-weighted", test_boost_and_accuracy_weighted);
    g_test_add_func("/weights/blend-reaches-the-optimum", test_blend_reaches_the_optimum);
    g_test_add_func("/weights/blend-follows-metrics-without-slope",
                    test_blend_follows_metrics_without_slope);
    g_test_add_func("/weights/weights-never-see-their-own-fold",
                    test_weights_never_see_their_own_fold);
    return g_test_run();
}
