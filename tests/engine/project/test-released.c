/* Projects that released versions saved. The files are never regenerated. The scores are
 * scikit-learn's, on the predictions that were exported when each was saved. */
#include "engine/analysis/apply.h"
#include "engine/analysis/predictors.h"
#include "engine/inspect/boosting.h"
#include "engine/project/project.h"
#include "references/scores.h"
#include "support/support.h"

static TuttiAnalysis *
open_fixture(const char *name, TuttiView *view)
{
    g_autofree char *path = support_fixture(name);
    g_autoptr(GError) error = NULL;
    TuttiAnalysis *analysis = tutti_project_open(path, view, NULL, &error);

    g_assert_no_error(error);
    return analysis;
}

static void
assert_score(const TuttiAnalysis *analysis, const char *name, TuttiMetric metric, double expected)
{
    g_assert_cmpfloat_with_epsilon(
        tutti_comparison_find(analysis->comparison, name)->scores.of[metric], expected, 1e-9);
}

static guint
count_steps(const TuttiAnalysis *analysis, const char *name)
{
    return tutti_trained_peek_study(tutti_analysis_find_trained(analysis, name))->n_steps;
}

/* The migrated trees must give what the release that grew them predicted for their fold. */
static void
check_trees(const TuttiAnalysis *analysis, const char *name)
{
    const TuttiTrained *trained = tutti_analysis_find_trained(analysis, name);
    const TuttiModel *model = &trained->study->boosting->boosted->model;
    TuttiRows rows = trained->study->split.held_out;
    gsize n = model->n_outputs;
    const TuttiPredictions *member = &trained->member->predictions;
    const double *saved = n > 1 ? member->probabilities : member->values;
    g_autofree double *out = g_new(double, rows.n *n);

    g_assert_cmpuint(rows.n, >, 10);
    tutti_model_predict(model, trained->study->plan->scored, rows, out, NULL, NULL);
    for (gsize i = 0; i < rows.n * n; i++)
        g_assert_cmpfloat_with_epsilon(out[i], saved[tutti_rows_at(rows, i / n) * n + i % n],
                                       1e-12);
}

static void
test_version_1_numbers(void)
{
    TuttiView view;
    g_autoptr(TuttiAnalysis) analysis = open_fixture("project/version-1-numbers.tutti", &view);
    const TuttiSettings *settings = analysis->settings;
    g_autofree char *first_car = tutti_column_dup_text(&settings->data->columns[0], 0);

    g_assert_cmpuint(settings->data->n_rows, ==, 120);
    g_assert_cmpstr(first_car, ==, "chevrolet chevelle malibu");
    g_assert_cmpuint(analysis->comparison->n_rows, ==, 113);
    assert_score(analysis, "linear", TUTTI_METRIC_MAE, REFERENCE_V1_LINEAR_MAE);
    assert_score(analysis, "adaboost", TUTTI_METRIC_MAE, REFERENCE_V1_ADABOOST_MAE);
    assert_score(analysis, "bagging", TUTTI_METRIC_MAE, REFERENCE_V1_BAGGING_MAE);
    assert_score(analysis, "lgbm", TUTTI_METRIC_MAE, REFERENCE_V1_LGBM_MAE);
    assert_score(analysis, "fitted-blend", TUTTI_METRIC_MAE, REFERENCE_V1_FITTED_BLEND_MAE);
    assert_score(analysis, "manual", TUTTI_METRIC_MAE, REFERENCE_V1_MANUAL_MAE);

    g_assert_cmpint(analysis->comparison->metric, ==, TUTTI_METRIC_MAE);
    g_assert_cmpint(settings->validation, ==, TUTTI_VALIDATION_GROUPED);
    g_assert_cmpstr(settings->fold_column, ==, "year");
    g_assert_cmpint(analysis->plan->uses[7], ==, TUTTI_USE_SWITCHED_OFF);
    g_assert_false(tutti_comparison_find(analysis->comparison, "linear")->voting);
    g_assert_cmpfloat(tutti_settings_get_weight(settings, "lgbm"), ==, 4);
    g_assert_cmpuint(count_steps(analysis, "bagging"), ==, 3);
    g_assert_cmpuint(count_steps(analysis, "lgbm"), ==, 5);
    check_trees(analysis, "lgbm");
    check_trees(analysis, "adaboost");
    g_assert_nonnull(analysis->bias_variance);
    g_assert_cmpuint(view.round, ==, 2);
    g_assert_cmpint(view.row, ==, 7);
}

static void
test_version_1_classes(void)
{
    g_autoptr(TuttiAnalysis) analysis = open_fixture("project/version-1-classes.tutti", NULL);

    g_assert_cmpuint(analysis->settings->test->n_rows, ==, 67);
    g_assert_cmpuint(analysis->settings->outputs->len, ==, 1);
    g_assert_cmpstr(analysis->join->target->class_names[1], ==, "male");
    assert_score(analysis, "logistic", TUTTI_METRIC_BRIER, REFERENCE_V1_LOGISTIC_BRIER);
    assert_score(analysis, "neighbours", TUTTI_METRIC_BRIER, REFERENCE_V1_NEIGHBOURS_BRIER);
    assert_score(analysis, "forest", TUTTI_METRIC_BRIER, REFERENCE_V1_FOREST_BRIER);
    assert_score(analysis, "adaboost", TUTTI_METRIC_BRIER, REFERENCE_V1_ADABOOST_BRIER);
    assert_score(analysis, "xgb", TUTTI_METRIC_BRIER, REFERENCE_V1_XGB_BRIER);
    assert_score(analysis, "boost-weighted", TUTTI_METRIC_BRIER, REFERENCE_V1_BOOST_WEIGHTED_BRIER);
    g_assert_cmpuint(count_steps(analysis, "forest"), ==, 5);
    g_assert_cmpuint(count_steps(analysis, "adaboost"), ==, 4);
    check_trees(analysis, "xgb");
    check_trees(analysis, "adaboost");
}

/* Every learner has a part in these answers, which release 0.2.0 gave by fitting them afresh. */
static void
assert_stored_models_answer(const char *name, const char *model, double first, double second)
{
    g_autoptr(TuttiAnalysis) analysis = open_fixture(name, NULL);
    g_auto(TuttiApplied) applied = {0};
    const TuttiPredictions *answers;

    g_assert_false(tutti_analysis_lacks_predictors(analysis));
    g_assert_true(tutti_apply(analysis, &(TuttiApplyRequest){model, analysis->settings->new_rows},
                              &applied, NULL, NULL, NULL));
    answers = &applied.member->predictions;
    for (gsize row = 0; row < 2; row++)
        g_assert_cmpfloat_with_epsilon(answers->n_classes > 0
                                           ? tutti_predictions_probability(answers, row, 0)
                                           : answers->values[row],
                                       row == 0 ? first : second, 1e-10);
}

static void
test_version_2(void)
{
    assert_stored_models_answer("project/version-2-numbers.tutti", "average", 106.9438590568654,
                                96.86972692735122);
    assert_stored_models_answer("project/version-2-classes.tutti", "soft-vote", 0.09864282669578528,
                                0.06196378941219879);
}

/* It has a network, a tuned tree, a log target, a model file and row changes. The answer is the one
 * that the stack of them all gave when it was saved. */
static void
test_version_3(void)
{
    g_autoptr(TuttiAnalysis) analysis = open_fixture("project/version-3-numbers.tutti", NULL);
    g_auto(TuttiApplied) applied = {0};

    g_assert_cmpuint(analysis->comparison->n_rows, ==, 149);
    g_assert_cmpuint(analysis->settings->changes->len, ==, 3);
    g_assert_cmpuint(analysis->members->len, ==, 5);
    g_assert_true(tutti_apply(analysis, &(TuttiApplyRequest){"stack", analysis->settings->data},
                              &applied, NULL, NULL, NULL));
    g_assert_cmpfloat_with_epsilon(applied.member->predictions.values[1], 1235.8778305339167, 1e-8);
}

/* Its model has two formulas and a statistic. The answer is the one that release 0.5.0 gave. */
static void
test_generated_features(void)
{
    g_autoptr(TuttiAnalysis) analysis = open_fixture("project/version-3-features.tutti", NULL);
    g_auto(TuttiApplied) applied = {0};

    g_assert_false(tutti_analysis_lacks_predictors(analysis));
    g_assert_true(tutti_apply(analysis,
                              &(TuttiApplyRequest){"feature-boost", analysis->settings->data},
                              &applied, NULL, NULL, NULL));
    g_assert_cmpfloat_with_epsilon(applied.member->predictions.values[0], 1.2679050760930202,
                                   1e-12);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/released/version-1-numbers", test_version_1_numbers);
    g_test_add_func("/released/version-1-classes", test_version_1_classes);
    g_test_add_func("/released/version-2", test_version_2);
    g_test_add_func("/released/version-3", test_version_3);
    g_test_add_func("/released/generated-features", test_generated_features);
    return g_test_run();
}
