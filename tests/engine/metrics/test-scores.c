#include "engine/base/random.h"
#include "engine/inference/scenario.h"
#include "engine/metrics/curves.h"
#include "engine/metrics/quantile.h"
#include "engine/metrics/sort.h"
#include "references/scores.h"

#include <math.h>

#define assert_close(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-12)

static const double two_truths[] = {REFERENCE_TWO_TRUTHS};
static const double two_cells[] = {REFERENCE_TWO_CELLS};
static const double three_truths[] = {REFERENCE_THREE_TRUTHS};
static const double three_cells[] = {REFERENCE_THREE_CELLS};

static TuttiScores
measure(const TuttiTarget *target, const TuttiPredictions *predictions)
{
    return tutti_scores_measure(target, predictions, TUTTI_METRIC_MSE, NULL, NULL);
}

static TuttiScores
scores_of(guint n_classes, gsize n_rows, const double *truth, const double *cells)
{
    g_autoptr(Scenario) scenario = scenario_of(n_classes, n_rows, truth);

    return measure(scenario->request.target, &scenario_add(scenario, cells)->predictions);
}

static void
assert_class_scores(TuttiScores scores, const double expected[6])
{
    for (int i = 0; i < 6; i++)
        assert_close(scores.of[TUTTI_METRIC_ACCURACY + i], expected[i]);
    g_assert_true(isnan(scores.of[TUTTI_METRIC_MSE]));
}

static void
test_numbers(void)
{
    TuttiScores scores =
        scores_of(0, 5, (double[]){REFERENCE_TRUTHS}, (double[]){REFERENCE_PREDICTIONS});

    assert_close(scores.of[TUTTI_METRIC_MSE], REFERENCE_MSE);
    assert_close(scores.of[TUTTI_METRIC_RMSE], REFERENCE_RMSE);
    assert_close(scores.of[TUTTI_METRIC_MAE], REFERENCE_MAE);
    assert_close(scores.of[TUTTI_METRIC_R2], REFERENCE_R2);
    g_assert_true(isnan(scores.of[TUTTI_METRIC_AUC]));
}

static void
test_classes(void)
{
    assert_class_scores(scores_of(2, 10, two_truths, two_cells), (double[]){REFERENCE_TWO_SCORES});
    assert_class_scores(scores_of(3, 10, three_truths, three_cells),
                        (double[]){REFERENCE_THREE_SCORES});
}

static void
test_labels_only_with_an_absent_class(void)
{
    g_autoptr(Scenario) scenario = scenario_of(4, 4, (double[]){REFERENCE_ABSENT_TRUTHS});
    TuttiScores scores =
        measure(scenario->request.target,
                &scenario_add_labels(scenario, (gint32[]){REFERENCE_ABSENT_LABELS})->predictions);

    assert_close(scores.of[TUTTI_METRIC_BALANCED_ACCURACY], REFERENCE_ABSENT_BALANCED_ACCURACY);
    assert_close(scores.of[TUTTI_METRIC_F1_MACRO], REFERENCE_ABSENT_F1_MACRO);
    assert_close(scores.of[TUTTI_METRIC_BRIER], REFERENCE_ABSENT_BRIER);
    g_assert_true(isnan(scores.of[TUTTI_METRIC_LOG_LOSS]) && isnan(scores.of[TUTTI_METRIC_AUC]));
}

static void
test_auc_counts_pairs(void)
{
    g_autoptr(Scenario) scenario = scenario_generate((Recipe){1500, 1, 2, .skill = 1});
    const TuttiTarget *target = scenario->request.target;
    TuttiPredictions *given = &((TuttiMember *)scenario->request.members->pdata[0])->predictions;
    double *cells = given->probabilities, right = 0, pairs = 0;

    /* Ties, and crowds at both ends. */
    for (gsize row = 0; row < target->n_rows; row++) {
        double p = cells[2 * row + 1];

        cells[2 * row + 1] =
            (double[]){p, round(p * 8) / 8, pow(p, 60), 1 - pow(1 - p, 30)}[row % 4];
    }
    for (gsize a = 0; a < target->n_rows; a++) {
        for (gsize b = 0; b < target->n_rows; b++) {
            if (target->classes[a] == 1 && target->classes[b] == 0) {
                right += (1 + tutti_compare_doubles(&cells[2 * a + 1], &cells[2 * b + 1])) / 2.0;
                pairs++;
            }
        }
    }
    assert_close(measure(target, given).of[TUTTI_METRIC_AUC], right / pairs);
}

/* Leaving a row out must move each score by about that row's influence. */
static void
check_influence(guint n_classes, TuttiMetric metric)
{
    enum {
        N_ROWS = 900
    };
    g_autoptr(Scenario) whole = scenario_generate((Recipe){N_ROWS, 1, n_classes, .skill = 1});
    const TuttiMember *member = whole->request.members->pdata[0];
    double influence[N_ROWS], total = 0;
    guint32 rows[N_ROWS];
    double score;

    whole->request.target->costs = (TuttiCosts){7, 2};
    score =
        tutti_score_measure(whole->request.target, &member->predictions, metric, influence, NULL);
    for (guint32 row = 0; row < N_ROWS; row++)
        total += influence[row];
    assert_close(total, 0);
    for (guint32 left_out = 0; left_out < 25; left_out++) {
        g_autoptr(Scenario) part = NULL;

        for (guint32 i = 0; i < N_ROWS - 1; i++)
            rows[i] = i + (i >= left_out);
        part = scenario_select(whole, rows, N_ROWS - 1);
        member = part->request.members->pdata[0];
        g_assert_cmpfloat_with_epsilon(
            score -
                tutti_score_measure(part->request.target, &member->predictions, metric, NULL, NULL),
            influence[left_out], 0.02 * fabs(influence[left_out]) + 2e-6);
    }
}

static void
test_influence(void)
{
    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++) {
        gboolean numbers = tutti_metric_info(metric)->task == TUTTI_TASK_REGRESSION;

        check_influence(numbers ? 0 : 2, metric);
        if (!numbers && metric < TUTTI_FIRST_BINARY_METRIC)
            check_influence(3, metric);
    }
}

static void
assert_curve(GArray *curve, guint n_points, const double *x, const double *y)
{
    g_assert_cmpuint(curve->len, ==, n_points);
    for (guint i = 0; i < n_points; i++) {
        assert_close(g_array_index(curve, TuttiCurvePoint, i).x, x[i]);
        assert_close(g_array_index(curve, TuttiCurvePoint, i).y, y[i]);
    }
    g_array_unref(curve);
}

static void
test_curves_of_two_classes(void)
{
    g_autoptr(Scenario) scenario = scenario_of(2, 10, two_truths);
    const TuttiPredictions *given = &scenario_add(scenario, two_cells)->predictions;

    assert_curve(tutti_roc_curve(scenario->request.target, given), 8,
                 (double[]){REFERENCE_TWO_ROC_X}, (double[]){REFERENCE_TWO_ROC_Y});
    assert_curve(tutti_calibration_curve(scenario->request.target, given, 4), 4,
                 (double[]){REFERENCE_TWO_CALIBRATION_X}, (double[]){REFERENCE_TWO_CALIBRATION_Y});
}

static void
test_curves_of_three_classes(void)
{
    g_autoptr(Scenario) scenario = scenario_of(3, 10, three_truths);
    const TuttiPredictions *given = &scenario_add(scenario, three_cells)->predictions;
    g_auto(TuttiConfusion) confusion = tutti_confusion(scenario->request.target, given);
    const double expected[] = {REFERENCE_THREE_CONFUSION};
    double area = 0;
    g_autoptr(GArray) mean = tutti_roc_curve(scenario->request.target, given);
    const TuttiCurvePoint *points = (TuttiCurvePoint *)mean->data;

    g_assert_cmpmem(confusion.counts, sizeof expected, expected, sizeof expected);
    assert_close(confusion.shares[4], 2 / 3.);
    for (guint i = 1; i < mean->len; i++)
        area += (points[i].x - points[i - 1].x) * (points[i].y + points[i - 1].y) / 2;
    g_assert_cmpfloat_with_epsilon(area, REFERENCE_THREE_AUC, 1e-3);
}

static void
test_sort(void)
{
    enum {
        COUNT = 30000
    };
    g_autofree double *values = g_new(double, COUNT);
    g_autofree guint64 *keys = g_new(guint64, COUNT);
    TuttiRandom random = {1};

    for (int i = 0; i < COUNT; i++) {
        double normal = tutti_random_normal(&random);

        values[i] = (double[]){pow(normal, 41), round(normal), 1 + normal * 1e-14}[i % 3];
        keys[i] = tutti_sort_key(values[i]);
    }
    qsort(values, COUNT, sizeof *values, tutti_compare_doubles);
    tutti_sort_keys(keys, COUNT);
    for (int i = 0; i < COUNT; i++)
        g_assert_cmpuint(keys[i], ==, tutti_sort_key(values[i]));
}

static void
test_quantiles(void)
{
    const double degrees[] = {REFERENCE_STUDENT_DEGREES};
    const double expected[] = {REFERENCE_STUDENT_QUANTILES};

    for (guint i = 0; i < G_N_ELEMENTS(degrees); i++)
        g_assert_cmpfloat_with_epsilon(tutti_student_quantile(1.959963984540054, degrees[i]),
                                       expected[i], 1e-6);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scores/numbers", test_numbers);
    g_test_add_func("/scores/classes", test_classes);
    g_test_add_func("/scores/labels-only-with-an-absent-class",
                    test_labels_only_with_an_absent_class);
    g_test_add_func("/scores/auc-counts-pairs", test_auc_counts_pairs);
    g_test_add_func("/scores/influence", test_influence);
    g_test_add_func("/scores/curves-of-two-classes", test_curves_of_two_classes);
    g_test_add_func("/scores/curves-of-three-classes", test_curves_of_three_classes);
    g_test_add_func("/scores/sort", test_sort);
    g_test_add_func("/scores/quantiles", test_quantiles);
    return g_test_run();
}
