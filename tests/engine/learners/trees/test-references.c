/* The expected values are those of scikit-learn 1.9, XGBoost 3.4 and LightGBM 4.7 (with
 * min_data_in_bin=1) on the same 300 rows and settings. */
#include "trial.h"

#include "engine/learners/trees/boosted.h"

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
    check_rounds(2, "adaboost trees=8",
                 (double[]){2.09074109693, 1.3450947555, 1.16532294968, 1.12790281114,
                            1.08896078505, 0.914223393007, 0.731425130158, 0.72666923878},
                 (double[]){0.11, 0.206673476336, 0.237701423309, 0.244548337306, 0.251814019851,
                            0.286136378443, 0.324882070356, 0.325926065175});
    check_rounds(3, "adaboost trees=8 rate=0.5",
                 (double[]){0.648783122756, 0.555352673527, 0.529925440186, 0.464614404177,
                            0.418214096181, 0.37045973354, 0.300079555266, 0.473801116337},
                 (double[]){0.353333333333, 0.397101206842, 0.409337763382, 0.44125219672,
                            0.46424090234, 0.488059199216, 0.523230280989, 0.436727264418});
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
    check_predictions(0, "tree depth=4 min-leaf=5",
                      (double[]){13.9430357, 9.8925278, 14.7427857, 7.3665});
    check_predictions(3, "tree depth=2",
                      (double[]){0, 0.0769231, 0.9230769, 0.3939394, 0.5353535, 0.0707071});
}

static void
test_gradient_boost(void)
{
    check_predictions(0, "gradient-boost trees=5 depth=2",
                      (double[]){11.7521921, 9.6142035, 11.4468830, 9.6142035});
    check_predictions(3, "gradient-boost trees=5 depth=1",
                      (double[]){0.1910461, 0.2866692, 0.5222848, 0.2642402, 0.4299651, 0.3057947});
}

static void
test_xgb(void)
{
    check_predictions(0, "xgb trees=5 depth=3 l1=2 min-gain=5",
                      (double[]){13.4678078, 10.2084312, 13.5056524, 8.0101709});
    check_predictions(2, "xgb trees=5 depth=3",
                      (double[]){0.0984145, 0.9015855, 0.2234476, 0.7765524});
}

static void
test_lgbm(void)
{
    check_predictions(0, "lgbm trees=5 leaves=6",
                      (double[]){11.6770263, 9.5589034, 11.6295048, 8.8745233});
    check_predictions(3, "lgbm trees=5 leaves=3",
                      (double[]){0.1730781, 0.2580587, 0.5688632, 0.2521270, 0.4608872, 0.2869857});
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
