/* Files of outputs that are easy to misread. The scores were worked out apart from Tutti. */
#include "run.h"

#include <math.h>

/* Files that are named in `arguments` are copied from the fixtures first. */
static Run *
compare(int status, const char *arguments)
{
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);

    for (char **word = words; *word != NULL; word++) {
        g_autofree char *name = g_build_filename("outputs", *word, NULL);
        g_autofree char *path = support_fixture(name), *contents = NULL;

        if (g_file_get_contents(path, &contents, NULL, NULL))
            scratch_write(*word, contents);
    }
    return run_cli(status, "compare %s", arguments);
}

static JsonObject *
reading_of(const Run *run, guint file)
{
    return json_array_get_object_element(json_object_get_array_member(run->json, "readings"), file);
}

static guint
count_models(const Run *run)
{
    guint count = 0;

    for (guint i = 0;
         i < json_array_get_length(json_object_get_array_member(run->json, "readings")); i++)
        count += json_object_get_size(json_object_get_object_member(reading_of(run, i), "models"));
    return count;
}

static void
test_scores(void)
{
    static const struct {
        const char *arguments, *target;
        guint n_models;
        const char *model, *metric;
        double score;
    } cases[] = {
        /* A model's own answer is not the truth, but it is the model's vote. */
        {"--outputs label_is_prediction.csv", "churn", 1, "label_is_prediction", "accuracy", 0.85},
        {"--outputs pycaret2_raw.csv", "churn", 1, "pycaret2_raw", "log_loss", 0.4041},
        {"--data churn.csv --outputs mljar_all.csv", "churn", 1, "mljar_all", "auc", 0.8958},
        {"--outputs label_vote_dropped.csv", "groundtruth", 1, "label_vote_dropped", "accuracy",
         0.75},
        {"--outputs mlr3_threshold.csv", "truth", 1, "mlr3_threshold", "accuracy", 0.75},
        /* A feature is neither model nor truth. */
        {"--data churn.csv --outputs spss.csv", "churn", 1, "spss", "accuracy", 0.8333},
        {"--data grades.csv --outputs knime_123.csv", "grade", 1, "knime_123", "log_loss", 0.6827},
        {"--outputs pycaret3_123.csv", "grade", 1, "pycaret3_123", "accuracy", 0.6667},
        /* Nor are errors, confidences, bounds and keys. */
        {"--outputs orange_reg.csv", "price", 2, "average", "mse", 185.199},
        {"--outputs knime_rf.csv", "churn", 1, "knime_rf", "log_loss", 0.4041},
        {"--outputs forecast_bounds.csv", "y", 1, "forecast_bounds", "mse", 4.2042},
        {"--outputs mlr3_regression.csv", "truth", 1, "mlr3_regression", "mse", 0.7577},
        {"--outputs long_model_type.csv", "actual", 2, "net", "r2", -1.4594},
        /* A truth is found though the model is weak, or its name says something else. */
        {"--outputs weak_truth_class.csv", "target_quit", 1, "weak_truth_class", "accuracy", 0.55},
        {"--outputs openml_correct.csv", "correct", 1, "openml_correct", "accuracy", 0.85},
        {"--data quality.csv --outputs sklearn_proba.csv", "quality", 1, "sklearn_proba",
         "log_loss", 0.6827},
        /* The order and the names of classes. */
        {"--data spark_data.csv --outputs spark.csv", "churn", 1, "spark", "accuracy", 0.8636},
        {"--outputs spark.csv", "churn", 1, "spark", "accuracy", 0.8636},
        {"--data ko.csv --outputs ko_proba.csv", "target", 1, "ko_proba", "auc", 0.8958},
        {"--outputs weka_space.csv", "actual", 1, "weka_space", "accuracy", 0.8333},
        {"--data pm1.csv --target target --outputs h2o_pm1.csv", "target", 1, "h2o_pm1", "log_loss",
         0.4041},
        {"--data pm1.csv --target target --outputs mljar_pm1.csv", "target", 1, "mljar_pm1",
         "log_loss", 0.4041},
        {"--data pm1.csv --target target --outputs autogluon_pm1.csv", "target", 1, "autogluon_pm1",
         "log_loss", 0.4041},
        {"--outputs r_factor_codes.csv", "truth", 1, "r_factor_codes", "accuracy", 0.6333},
        /* Rows by their numbers, and probabilities that are packed. */
        {"--outputs mlr3_a.csv mlr3_b.csv", "truth", 2, "mlr3_b", "mse", 4.8365},
        {"--data homes.csv --outputs mlr3.csv", "price", 1, "mlr3", "mse", 151.977},
        {"--data quality.csv --target quality --outputs xgb_softprob.txt", "quality", 1,
         "xgb_softprob", "log_loss", 0.6827},
        {"--outputs spark_01.csv", "label", 1, "spark_01", "log_loss", 0.4041},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *arguments = g_strconcat("--json ", cases[i].arguments, NULL);
        g_autoptr(Run) run = compare(0, arguments);

        g_test_message("%s", cases[i].arguments);
        g_assert_cmpstr(json_object_get_string_member(run->json, "target"), ==, cases[i].target);
        g_assert_cmpuint(count_models(run), ==, cases[i].n_models);
        g_assert_cmpfloat_with_epsilon(run_metric(run, cases[i].model, cases[i].metric),
                                       cases[i].score, 5e-4);
    }
}

static void
test_without_a_truth(void)
{
    static const struct {
        const char *arguments, *task;
        guint n_models;
    } cases[] = {
        {"--json --outputs mljar_all.csv", "classification", 1},
        {"--json --outputs keyed_submission.csv", "regression", 1},
        {"--json --outputs numeric_header.csv", "regression", 3},
        {"--json --outputs few_labels_a.csv few_labels_b.csv few_labels_c.csv", "classification",
         3},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = compare(0, cases[i].arguments);

        g_assert_true(json_object_get_null_member(reading_of(run, 0), "truth"));
        g_assert_cmpstr(json_object_get_string_member(run->json, "task"), ==, cases[i].task);
        g_assert_cmpuint(count_models(run), ==, cases[i].n_models);
    }
}

static void
test_reading_is_shown(void)
{
    g_autoptr(Run) text = compare(0, "--data homes.csv --outputs mlr3.csv --save p.tutti");
    g_autoptr(Run) json = run_cli(0, "compare --project p.tutti --json");
    JsonObject *reading = reading_of(json, 0);

    support_assert_contains(text->out,
                            "mlr3.csv: The truth is “truth”, going by its name. One model, "
                            "in: response. “row_ids” numbers the dataset’s rows.");
    g_assert_cmpstr(json_object_get_string_member(reading, "truth_by"), ==, "name");
    g_assert_cmpstr(json_object_get_string_member(reading, "id"), ==, "row_ids");
    g_assert_cmpstr(json_object_get_string_member(reading, "matched_by"), ==, "row-number");
}

/* Runs the command again with each line of options that its question printed. */
static GPtrArray *
answer_each_way(const char *arguments)
{
    g_autoptr(Run) question = compare(1, arguments);
    g_auto(GStrv) lines = g_strsplit(question->err, "\n", -1);
    GPtrArray *runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);

    g_assert_cmpstr(question->out, ==, "");
    for (char **line = lines; *line != NULL; line++)
        if (g_str_has_prefix(g_strchug(*line), "--"))
            g_ptr_array_add(runs, run_cli(0, "compare %s %s", arguments, *line));
    return runs;
}

static void
test_question_of_class(void)
{
    g_autoptr(GPtrArray) runs = answer_each_way("--json --outputs single_probability.csv");

    g_assert_cmpuint(runs->len, ==, 2);
    g_assert_cmpfloat_with_epsilon(run_metric(runs->pdata[0], "single_probability", "auc"), 0.93,
                                   0.01);
    g_assert_cmpfloat_with_epsilon(run_metric(runs->pdata[1], "single_probability", "auc"), 0.07,
                                   0.01);
}

/* The prediction is 1 away from one column and 2 away from the other. */
static void
write_two_truths(const char *name, const char *header, gboolean with_prediction)
{
    g_autoptr(GString) text = g_string_new(header);

    for (guint row = 0; row < 30; row++) {
        int sign = row % 2 == 0 ? 1 : -1;

        g_string_append_printf(text, "\nr%u,%u.5,%u.5", row, 10 + 3 * row + sign,
                               10 + 3 * row - 2 * sign);
        g_string_append_printf(text, with_prediction ? ",%u.5" : ",%u",
                               with_prediction ? 10 + 3 * row : row % 3);
    }
    scratch_write(name, text->str);
}

static void
test_question_of_truth(void)
{
    g_autoptr(GPtrArray) runs = NULL;

    write_two_truths("m.csv", "id,bob's count,listed,prediction", TRUE);
    runs = answer_each_way("--json --outputs m.csv");
    g_assert_cmpuint(runs->len, ==, 3);
    g_assert_cmpfloat(run_metric(runs->pdata[0], "m", "mse"), ==, 4);
    g_assert_cmpfloat(run_metric(runs->pdata[1], "m", "mse"), ==, 1);
    g_assert_true(json_object_get_null_member(reading_of(runs->pdata[2], 0), "truth"));
}

static void
test_question_of_target(void)
{
    g_autoptr(GString) text = g_string_new("id,pred");
    g_autoptr(GPtrArray) runs = NULL;

    write_two_truths("d.csv", "id,counted,listed,floor", FALSE);
    for (guint row = 0; row < 30; row++)
        g_string_append_printf(text, "\nr%u,%u.5", row, 10 + 3 * row);
    scratch_write("m.csv", text->str);
    runs = answer_each_way("--json --data d.csv --outputs m.csv");
    g_assert_cmpuint(runs->len, ==, 2);
    g_assert_cmpfloat(run_metric(runs->pdata[0], "m", "mse"), ==, 1);
    g_assert_cmpfloat(run_metric(runs->pdata[1], "m", "mse"), ==, 4);
}

/* The sigmoid of ln 3 is 3/4, and the softmax of 0, ln 2 and ln 5 is 1/8, 2/8 and 5/8. */
static void
test_raw_scores(void)
{
    g_autoptr(Run) sigmoid = NULL, softmax = NULL, each = NULL;

    scratch_write("two.csv", "y,margin\n1,1.0986123\n0,-1.0986123\n0,1.0986123\n");
    scratch_write("three.csv", "y,a,b,c\nc,0,0.6931472,1.6094379\na,801.6094379,800,800.6931472\n"
                               "b,-3,-2.3068528,-1.3905621\n");
    scratch_write("each.csv", "y,a,b,c\na,1.0986123,0,-1.0986123\nb,-1.0986123,1.0986123,0\n"
                              "c,0,-1.0986123,1.0986123\n");
    run_fails(1, "compare --outputs two.csv", "--convert sigmoid|softmax");
    sigmoid = run_cli(0, "compare --json --outputs two.csv --convert sigmoid");
    softmax = run_cli(0, "compare --json --outputs three.csv --convert softmax");
    each = run_cli(0, "compare --json --outputs each.csv --convert sigmoid");
    g_assert_cmpfloat_with_epsilon(run_metric(sigmoid, "two", "log_loss"),
                                   -(2 * log(0.75) + log(0.25)) / 3, 1e-6);
    g_assert_cmpfloat_with_epsilon(run_metric(softmax, "three", "log_loss"),
                                   -(2 * log(0.625) + log(0.25)) / 3, 1e-6);
    g_assert_cmpfloat_with_epsilon(run_metric(each, "each", "log_loss"), -log(0.5), 1e-6);
}

/* Each new file is read as its own model's was, in whatever order they are given. */
static void
test_apply_inherits(void)
{
    scratch_write("oof_svm.csv", "id,y,pred\n1,1,2.5\n2,0,-1.5\n3,0,0.5\n");
    scratch_write("oof_rf.csv", "id,y,pred\n1,1,0.75\n2,0,0.25\n3,0,0.25\n");
    scratch_write("new_svm.csv", "id,pred\n7,0.0000001\n");
    scratch_write("new_rf.csv", "id,pred\n7,0.125\n");
    scratch_write("new_spark.csv", "id,probability,prediction\n7,\"[0.75,0.25]\",0.0\n");
    run_free(run_cli(0, "compare --outputs oof_svm.csv oof_rf.csv --for oof_svm.csv --convert "
                        "sigmoid --save p.tutti"));
    run_free(run_cli(0, "apply --project p.tutti --model soft-vote --outputs new_rf.csv "
                        "new_svm.csv --predictions out.csv"));
    g_autofree char *blend = scratch_read("out.csv");

    support_assert_contains(blend, ",0.3125");
    run_free(compare(0, "--outputs spark.csv --save s.tutti"));
    run_free(run_cli(
        0, "apply --project s.tutti --model spark --outputs new_spark.csv --predictions out.csv"));
    g_autofree char *labels = scratch_read("out.csv");

    support_assert_contains(labels, "7,yes");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outputs/scores", test_scores);
    g_test_add_func("/outputs/without-a-truth", test_without_a_truth);
    g_test_add_func("/outputs/shown", test_reading_is_shown);
    g_test_add_func("/outputs/question-of-class", test_question_of_class);
    g_test_add_func("/outputs/question-of-truth", test_question_of_truth);
    g_test_add_func("/outputs/question-of-target", test_question_of_target);
    g_test_add_func("/outputs/raw-scores", test_raw_scores);
    g_test_add_func("/outputs/apply-inherits", test_apply_inherits);
    return g_test_run();
}
