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

static double
first_error(const TuttiJoin *join)
{
    const TuttiPredictions *own = &((TuttiMember *)join->members->pdata[0])->predictions;
    double sum = 0, count = 0;

    for (gsize row = 0; row < own->n_rows; row++) {
        if (!tutti_member_predicts(join->members->pdata[0], row))
            continue;
        sum += own->n_classes == 0 ? pow(own->values[row] - join->target->values[row], 2)
                                   : own->labels[row] != join->target->classes[row];
        count++;
    }
    return sum / count;
}

/* The mean squared error, or the share of wrong labels, alone and beside the dataset. */
static void
test_tool_outputs(void)
{
    static const struct {
        const char *name;
        double error;
    } cases[] = {
        {"caret_churn", 0.233333},
        {"caret_kind", 0.233333},
        {"caret_price", 3.29263},
        {"caretloo_churn", 0.533333},
        {"caretloo_kind", 0.683333},
        {"caretloo_price", 7.92938},
        {"h2o_churn", 0.2},
        {"h2o_flag", 0.2},
        {"h2o_k12", 0.1},
        {"h2o_k123", 0.316667},
        {"h2o_kind", 0.316667},
        {"h2o_neg", 0.1},
        {"h2o_neg3", 0.316667},
        {"h2o_price", 3.07094},
        {"h2o_tf", 0.1},
        {"h2ob_churn", 0.2},
        {"h2ob_flag", 0.2},
        {"h2ob_k12", 0.1},
        {"h2ob_k123", 0.316667},
        {"h2ob_kind", 0.316667},
        {"h2ob_neg", 0.1},
        {"h2ob_neg3", 0.316667},
        {"h2ob_price", 3.07094},
        {"h2ob_tf", 0.1},
        {"mlr3_churn", 0.283333},
        {"mlr3_flag", 0.3},
        {"mlr3_kind", 0.233333},
        {"mlr3_price", 3.47728},
        {"mlr3_se", 7.78609},
        {"sp_churn", 0.183333},
        {"spl_churn", 0.183333},
        {"tidy_churn", 0.25},
        {"tidy_flag", 0.266667},
        {"tidy_kind", 0.233333},
        {"tidy_price", 3.85409},
        {"tidyaug_churn", 0.183333},
        {"tidyaug_flag", 0.183333},
        {"tidyaug_kind", 0.15},
        {"tidyaug_price", 1.3832},
        {"tidylast_churn", 0.0666667},
        {"tidylast_flag", 0.4},
        {"tidylast_kind", 0.466667},
        {"tidylast_price", 3.52312},
        {"tidyset_churn", 0.3},
        {"tidyset_flag", 0.25},
        {"tidyset_kind", 0.233333},
        {"tidyset_price", 3.4256},
        {"tidysum_churn", 0.25},
        {"tidysum_flag", 0.266667},
        {"tidysum_kind", 0.233333},
        {"tidysum_price", 3.85409},
    };
    g_autofree char *folder = support_sample("tool-outputs");

    for (guint i = 0; folder != NULL && i < G_N_ELEMENTS(cases); i++) {
        const char *name = cases[i].name, *target = strchr(name, '_') + 1;
        gboolean by_spark = g_str_has_prefix(name, "sp");
        g_autofree char *file = g_strconcat(folder, "/", name, by_spark ? "" : ".csv", NULL);
        g_autofree char *data = by_spark
                                    ? g_build_filename(folder, "spd_churn", NULL)
                                    : g_strdup_printf("%s/d_%s.csv", folder,
                                                      g_str_equal(target, "se") ? "price" : target);
        g_autoptr(TuttiJoin) alone = joined_new(&(Files){NULL, {file}});
        g_autoptr(TuttiJoin) beside = joined_new(&(Files){data, {file}});

        g_test_message("%s", name);
        g_assert_cmpuint(alone->members->len, ==, 1 + g_str_has_prefix(name, "tidyset"));
        g_assert_cmpuint(beside->members->len, ==, alone->members->len);
        g_assert_cmpfloat_with_epsilon(first_error(beside), cases[i].error, 1e-4);
        if (g_str_has_prefix(name, "h2o_"))
            g_assert_cmpuint(alone->target->n_known, ==, 0);
        else
            g_assert_cmpfloat_with_epsilon(first_error(alone), cases[i].error, 1e-4);
    }
}

static void
test_datasets(void)
{
    static const char *const cases[][2] = {
        {"adult-train.csv", "Column 15"},
        {"ames.csv", "SalePrice"},
        {"breast_cancer_wdbc.csv", "diagnosis"},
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
    g_test_add_func("/samples/tool-outputs", test_tool_outputs);
    g_test_add_func("/samples/datasets", test_datasets);
    return g_test_run();
}
