/* Against scikit-learn, XGBoost and LightGBM. tests/references/learners.py has their settings. */
#include "trial.h"

#include "engine/learners/trees/boosted.h"
#include "references/learners.h"

static void
check_rounds(guint n_classes, const char *settings, const double *alphas, const double *errors)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(300, n_classes, FALSE);
    g_autoptr(TuttiModel) model = trial_fit(dataset, settings);
    const TuttiBoosted *boosted = tutti_boosted_from_model(model);

    g_assert_cmpuint(boosted->n_rounds, ==, 8);
    for (guint round = 0; round < 8; round++) {
        g_assert_cmpfloat_with_epsilon(boosted->rounds[round].alpha, alphas[round], 1e-10);
        g_assert_cmpfloat_with_epsilon(boosted->rounds[round].error, errors[round], 1e-10);
    }
}

static void
test_adaboost(void)
{
    check_rounds(2, "adaboost trees=8", (double[]){REFERENCE_ADABOOST_TWO_ALPHAS},
                 (double[]){REFERENCE_ADABOOST_TWO_ERRORS});
    check_rounds(3, "adaboost trees=8 rate=0.5", (double[]){REFERENCE_ADABOOST_THREE_ALPHAS},
                 (double[]){REFERENCE_ADABOOST_THREE_ERRORS});
}

/* Of the first four rows' values, or the first two rows' probabilities. */
static void
check_predictions(guint n_classes, const char *settings, const double *expected)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(300, n_classes, FALSE);
    g_autoptr(TuttiModel) model = trial_fit(dataset, settings);
    g_autofree double *predictions = trial_predict(model, dataset);

    trial_assert_close(predictions, expected, MAX(4, 2 * n_classes), 1e-5);
}

static void
test_tree(void)
{
    check_predictions(0, "tree depth=4 min-leaf=5", (double[]){REFERENCE_TREE_VALUES});
    check_predictions(3, "tree depth=2", (double[]){REFERENCE_TREE_PROBABILITIES});
}

static void
test_gradient_boost(void)
{
    check_predictions(0, "gradient-boost trees=5 depth=2",
                      (double[]){REFERENCE_GRADIENT_BOOST_VALUES});
    check_predictions(3, "gradient-boost trees=5 depth=1",
                      (double[]){REFERENCE_GRADIENT_BOOST_PROBABILITIES});
}

static void
test_xgb(void)
{
    check_predictions(0, "xgb trees=5 depth=3 l1=2 min-gain=5", (double[]){REFERENCE_XGB_VALUES});
    check_predictions(2, "xgb trees=5 depth=3", (double[]){REFERENCE_XGB_PROBABILITIES});
}

static void
test_lgbm(void)
{
    check_predictions(0, "lgbm trees=5 leaves=6", (double[]){REFERENCE_LGBM_VALUES});
    check_predictions(3, "lgbm trees=5 leaves=3", (double[]){REFERENCE_LGBM_PROBABILITIES});
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/references/adaboost", test_adaboost);
    g_test_add_func("/references/tree", test_tree);
    g_test_add_func("/references/gradient-boost", test_gradient_boost);
    g_test_add_func("/references/xgb", test_xgb);
    g_test_add_func("/references/lgbm", test_lgbm);
    return g_test_run();
}
