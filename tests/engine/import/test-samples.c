/* The numbers of right answers were counted with pandas. */
#include "joined.h"

#include "support/support.h"

static void
test_samples(void)
{
    static const struct {
        const char *data, *outputs, *target;
        guint n_classes, n_members, n_known, n_right;
        gboolean has_probabilities;
    } cases[] = {
        {NULL, "caret_style_hpc_cv.csv", "obs", 4, 1, 3467, 2457, TRUE},
        {NULL, "h2o_titanic_id.csv", "target", 2, 1, 0, 0, TRUE},
        {NULL, "kaggle_ghouls/rf.csv", "type", 3, 1, 0, 0, FALSE},
        {NULL, "mljar_iris/5_Default_Xgboost.csv", "target", 3, 1, 27, 25, TRUE},
        {NULL, "orange_cv_iris.csv", "iris", 3, 3, 150, 144, TRUE},
        {NULL, "pycaret_label_score.csv", "Class", 5, 1, 284, 273, FALSE},
        {NULL, "pycaret_raw_scores.csv", "Class", 5, 1, 284, 273, TRUE},
        {NULL, "weka_csv_distribution.csv", "actual", 2, 1, 270, 202, TRUE},
        {"knime_iris/truth.csv", "knime_iris/NeuralNetwork.csv", "Species", 3, 1, 150, 149, TRUE},
        {"lightgbm_cli/truth.tsv", "lightgbm_cli/predictions.txt", "Column 1", 5, 1, 500, 193,
         TRUE},
    };
    g_autofree char *folder = support_sample("outputs");

    for (guint i = 0; folder != NULL && i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *data =
            cases[i].data != NULL ? g_build_filename(folder, cases[i].data, NULL) : NULL;
        g_autofree char *outputs = g_build_filename(folder, cases[i].outputs, NULL);
        g_autoptr(TuttiTable) table = joined_read(outputs);
        g_autoptr(TuttiJoin) join = joined_new(&(Files){data, {outputs}});
        const TuttiPredictions *first = &((TuttiMember *)join->members->pdata[0])->predictions;
        guint n_right = 0;

        for (gsize row = 0; row < first->n_rows; row++)
            n_right += first->labels[row] >= 0 && first->labels[row] == join->target->classes[row];
        g_assert_true(tutti_table_looks_like_outputs(table));
        g_assert_cmpstr(join->target->name, ==, cases[i].target);
        g_assert_cmpuint(join->target->n_classes, ==, cases[i].n_classes);
        g_assert_cmpuint(join->members->len, ==, cases[i].n_members);
        g_assert_cmpuint(join->target->n_known, ==, cases[i].n_known);
        g_assert_cmpuint(n_right, ==, cases[i].n_right);
        g_assert_cmpint(first->probabilities != NULL, ==, cases[i].has_probabilities);
    }
}

static void
test_datasets(void)
{
    static const char *const cases[][2] = {
        {"adult-train.csv", "Column 15"},
        {"ames.csv", "SalePrice"},
        {"breast_cancer_wdbc.csv", "diagnosis"},
        {"california_housing.csv", "median_house_value"},
        {"concrete.csv", "strength"},
        {"letter.csv", "letter"},
        {"penguins.csv", "species"},
        {"seattle-weather.csv", "weather"},
        {"telco_churn.csv", "Churn"},
        {"winequality-red.csv", "quality"},
    };
    g_autofree char *folder = support_sample("datasets");

    for (guint i = 0; folder != NULL && i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_build_filename(folder, cases[i][0], NULL);
        g_autoptr(TuttiJoin) join = joined_new(&(Files){path});

        g_assert_false(tutti_table_looks_like_outputs(join->table));
        g_assert_cmpstr(join->target->name, ==, cases[i][1]);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/samples/outputs", test_samples);
    g_test_add_func("/samples/datasets", test_datasets);
    return g_test_run();
}
