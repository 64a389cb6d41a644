#include "references/samples.h"
#include "run.h"

static double
weight(const Run *run, const char *combiner, const char *member)
{
    return json_object_get_double_member(
        json_object_get_object_member(run_model(run, combiner), "weights"), member);
}

static void
write_reversed(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    g_autoptr(GString) reversed = NULL;
    g_auto(GStrv) lines = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    lines = g_strsplit(g_strchomp(text), "\n", -1);
    reversed = g_string_new(lines[0]);
    for (guint i = g_strv_length(lines); --i > 0;)
        g_string_append_printf(reversed, "\n%s", lines[i]);
    scratch_write(name, reversed->str);
}

static void
test_kaggle_oof(void)
{
    g_autofree char *folder = support_sample("outputs/kaggle_oof");
    g_autoptr(Run) text = NULL;

    if (folder == NULL)
        return;
    write_reversed(folder, "oof_lgbm.csv");
    for (guint reordered = 0; reordered < 2; reordered++) {
        g_autoptr(Run) run = run_cli(
            0, "compare --json --outputs '%s/oof_xgb.csv' '%s/oof_lgbm.csv' '%s/oof_catboost.csv'",
            folder, reordered ? "." : folder, folder);

        g_assert_cmpfloat_with_epsilon(run_metric(run, "oof_lgbm", "accuracy"),
                                       REFERENCE_OOF_LGBM_ACCURACY, 1e-6);
        g_assert_cmpfloat_with_epsilon(run_metric(run, "oof_lgbm", "log_loss"),
                                       REFERENCE_OOF_LGBM_LOG_LOSS, 1e-6);
        g_assert_cmpfloat_with_epsilon(run_metric(run, "hard-vote", "accuracy"),
                                       REFERENCE_OOF_HARD_VOTE_ACCURACY, 1e-6);
        g_assert_cmpfloat_with_epsilon(run_metric(run, "soft-vote", "accuracy"),
                                       REFERENCE_OOF_SOFT_VOTE_ACCURACY, 1e-6);
        g_assert_cmpfloat_with_epsilon(run_metric(run, "baseline", "accuracy"),
                                       REFERENCE_OOF_BASELINE_ACCURACY, 1e-6);
        g_assert_cmpint(json_object_get_int_member(run->json, "hard_soft_differences"), ==, 125);
    }
    text = run_cli(0, "compare '%s/oof_xgb.csv' oof_lgbm.csv", folder);
    support_assert_contains(text->out, "majority");
}

static void
test_mljar_house(void)
{
    g_autofree char *folder = support_sample("outputs/mljar_house");
    g_autoptr(Run) run = NULL, differing = NULL;

    if (folder == NULL)
        return;
    run = run_cli(0, "compare --json --outputs '%s/5_Default_Xgboost.csv'", folder);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(run->json, "variance"),
                                   REFERENCE_HOUSE_VARIANCE, 1e-4);
    g_assert_cmpfloat_with_epsilon(run_metric(run, "5_Default_Xgboost", "mse"), REFERENCE_HOUSE_MSE,
                                   1e-4);
    g_assert_cmpfloat_with_epsilon(run_metric(run, "5_Default_Xgboost", "r2"), REFERENCE_HOUSE_R2,
                                   1e-6);
    g_assert_true(json_object_get_null_member(run->json, "verdict"));
    differing =
        run_cli(1, "compare --outputs '%s/5_Default_Xgboost.csv' --outputs '%s/1_Baseline.csv'",
                folder, folder);
    support_assert_contains(differing->err, "lines 15 and 26");
}

static void
test_ballot(void)
{
    g_autoptr(Run) text = run_cli(0, "compare --example weighted-vote --ballot 1");
    g_autoptr(Run) run = run_cli(0, "compare --example soft-vote --ballot 1 --json");
    JsonArray *rules =
        json_object_get_array_member(json_object_get_object_member(run->json, "ballot"), "rules");
    JsonObject *soft = json_array_get_object_element(rules, 1);

    support_assert_contains(text->out, "manual: female");
    support_assert_contains(text->out, "1.075");
    g_assert_cmpstr(
        json_object_get_string_member(json_array_get_object_element(rules, 0), "answer"), ==, "1");
    g_assert_cmpstr(json_object_get_string_member(soft, "answer"), ==, "2");
    g_assert_cmpfloat_with_epsilon(
        json_array_get_double_element(json_object_get_array_member(soft, "sums"), 1), 1.4, 1e-12);
}

static void
test_weights_and_leaving_out(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("m.csv", "y,A,B,C\n1,2,0,9\n5,6,4,9\n");
    run = run_cli(0, "compare --outputs m.csv --weights 3,1,4 --leave-out C --json");
    g_assert_cmpfloat(weight(run, "manual", "A"), ==, 0.75);
    g_assert_cmpfloat(run_metric(run, "manual", "mse"), ==, 0.25);
    g_assert_cmpfloat(run_metric(run, "average", "mse"), ==, 0);
    g_assert_cmpfloat(run_metric(run, "C", "mse"), ==, 40);
    run_fails(2, "compare --outputs m.csv --weights 1,2", "A, B, C");
    run_fails(2, "compare --outputs m.csv --weights 1,-2,3", "negative");
    run_fails(2, "compare --outputs m.csv --leave-out D", "“D”");
}

static void
test_roles_for_one_file(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("a.csv", "u,v\nno,0.25\nyes,0.75\n");
    scratch_write("b.csv", "u,v\nno,0.25\nyes,0.75\n");
    run = run_cli(0, "compare --json --outputs a.csv b.csv --role u=truth --for b.csv --role "
                     "2=other/probability:no");
    g_assert_cmpfloat(run_metric(run, "a", "accuracy"), ==, 1);
    g_assert_cmpfloat(run_metric(run, "other", "accuracy"), ==, 0);
    run_fails(2, "compare --outputs a.csv --role w=truth", "w=truth");
    run_fails(2, "compare --outputs a.csv --role u=boss", "--role");
}

static void
test_training(void)
{
    g_autoptr(Run) run = NULL, blind = NULL;

    scratch_write_line_data("d.csv");
    run = run_cli(0, "compare --data d.csv --train linear,few=adaboost --set few.trees=3 --set "
                     "linear.l2=0 --folds 4 --seed 3 --threads 2 --json");
    g_assert_cmpfloat_with_epsilon(run_metric(run, "linear", "r2"), 1, 1e-6);
    g_assert_cmpfloat(run_metric(run, "train-mean", "r2"), <, 0);
    g_assert_cmpuint(
        json_array_get_length(json_object_get_array_member(run_model(run, "few"), "rounds")), ==,
        3);
    g_assert_cmpstr(json_object_get_string_member(
                        json_object_get_object_member(run->json, "verdict"), "single"),
                    ==, "linear");
    g_assert_cmpstr(json_object_get_string_member(run->json, "recommended"), ==, "linear");
    blind =
        run_cli(0, "compare --data d.csv --train linear --drop-feature X --order-by row --json");
    g_assert_cmpfloat(run_metric(blind, "linear", "r2"), <, 0.2);
    g_assert_cmpint(json_object_get_int_member(blind->json, "rows"), <, 40);
}

static void
test_held_out_rows(void)
{
    g_autoptr(Run) tested = NULL, grouped = NULL;

    /* The line gives 3 and 5, which are off by 1 and 3. */
    scratch_write_line_data("d.csv");
    scratch_write("t.csv", "y,x\n4,1\n8,2\n");
    tested = run_cli(0, "compare --data d.csv --test t.csv --train linear --set linear.l2=0 "
                        "--drop-feature shade --json");
    g_assert_cmpfloat_with_epsilon(run_metric(tested, "linear", "mse"), 5, 1e-4);

    /* Each shop is predicted by the other's mean. */
    scratch_write("g.csv", "shop,x,y\nn,1,1.5\nn,2,1.5\ns,1,4.5\ns,2,4.5\n");
    grouped = run_cli(0, "compare --data g.csv --group-by shop --train linear --json");
    g_assert_cmpfloat_with_epsilon(run_metric(grouped, "linear", "mse"), 9, 1e-6);
}

/* Only with no penalty does each bag find the line exactly. */
static void
test_base_parameters(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write_line_data("d.csv");
    run = run_cli(0, "compare --data d.csv --train v1.2=bagging --set v1.2.linear.l2=0 --set "
                     "v1.2.base=linear --json");
    g_assert_cmpfloat(run_metric(run, "v1.2", "mse"), <, 1e-6);
    run_fails(2, "compare --data d.csv --train bagging --set bagging.svm.cost=2", "bagging.base");
}

static void
test_bad_usage(void)
{
    scratch_write_line_data("d.csv");
    run_fails(2, "compare", "--data");
    run_fails(2, "compare --data d.csv --train oracle", "oracle");
    run_fails(2, "compare --data d.csv --train tree,tree", "taken");
    run_fails(2, "compare --data d.csv --train average=tree", "taken");
    run_fails(2, "compare --data d.csv --train tree --set forest.trees=3", "forest");
    run_fails(2, "compare --data d.csv --folds 1", "--folds");
    run_fails(2, "compare --data d.csv --folds 3 --test d.csv", "together");
    run_fails(2, "compare --data d.csv --metric auc", "auc");
    run_fails(1, "compare --data d.csv --target z", "“z”");
    run_fails(1, "compare --data d.csv --group-by z", "“z”");
}

/* Naive Bayes cannot learn a number, so a run that got as far as training would say that instead.
 */
static void
test_slips_cost_no_training(void)
{
    static const char *const slips[][2] = {
        {"--weights 1,2,3", "guess, bayes"},
        {"--leave-out nobody", "“nobody”"},
        {"--metric auc", "“auc”"},
        {"--member nobody", "“nobody”"},
        {"--ballot 7", "--ballot"},
        {"--row 7", "--row"},
        {"--ensemble bayes", "boosted or bagged"},
    };

    scratch_write("d.csv", "x,y\n3,1.5\n1,2.5\n4,0.5\n1,3.5\n5,2.25\n9,4\n");
    scratch_write("guess.csv", "prediction\n1\n2\n1\n3\n2\n4.5\n");
    for (guint i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(Run) run =
            run_cli(2, "compare --data d.csv --train bayes %s --outputs guess.csv", slips[i][0]);

        support_assert_contains(run->err, slips[i][1]);
    }
}

static void
test_task_and_positive_class(void)
{
    g_autoptr(Run) second = NULL, first = NULL, numbers = NULL;

    scratch_write("p.csv", "target,probability\n0,0.25\n1,0.75\n1,1\n0,0\n");
    second = run_cli(0, "compare --outputs p.csv --json");
    first = run_cli(0, "compare --outputs p.csv --positive-class 0 --json");
    g_assert_cmpfloat(run_metric(second, "p", "accuracy"), ==, 1);
    g_assert_cmpfloat(run_metric(first, "p", "accuracy"), ==, 0);
    g_assert_cmpstr(json_object_get_string_member(first->json, "positive_class"), ==, "0");

    scratch_write("q.csv", "target,prediction\n0,0\n1,1\n1,0\n0,0\n");
    numbers = run_cli(0, "compare --outputs q.csv --task regression --json");
    g_assert_cmpfloat(run_metric(numbers, "q", "mse"), ==, 0.25);
    run_fails(2, "compare --outputs q.csv --task sorting", "regression|classification");
}

/* The target follows from a column that looks like an id. */
static void
test_use_feature(void)
{
    g_autoptr(GString) text = g_string_new("id,noise,y\n");
    g_autoptr(Run) without = NULL, with = NULL;

    for (int i = 1; i <= 60; i++)
        g_string_append_printf(text, "%d,%d,%d.5\n", i, i * 7 % 3, 2 * i);
    scratch_write("i.csv", text->str);
    without = run_cli(0, "compare --data i.csv --train linear --json");
    with = run_cli(0, "compare --data i.csv --train linear --use-feature ID --json");
    g_assert_cmpfloat(run_metric(without, "linear", "r2"), <, 0.1);
    g_assert_cmpfloat(run_metric(with, "linear", "r2"), >, 0.99);
}

/* A line fits these rows exactly, whichever of them it is given. */
static void
test_bias_variance(void)
{
    g_autoptr(Run) run = NULL;
    JsonObject *line;

    scratch_write_line_data("d.csv");
    run = run_cli(0, "compare --data d.csv --bias-variance line=linear --set line.l2=0 --json");
    line =
        json_array_get_object_element(json_object_get_array_member(run->json, "bias_variance"), 4);
    g_assert_cmpstr(json_object_get_string_member(line, "name"), ==, "line");
    g_assert_cmpfloat(json_object_get_double_member(line, "error"), <, 1e-6);
}

static void
test_long_table(void)
{
    g_autoptr(Run) run = NULL, opened = NULL;

    scratch_write(
        "long.csv",
        "id,model,truth,prediction\na,near,1.5,2\nb,near,4.5,4\nb,far,4.5,6.5\na,far,1.5,3.5\n");
    run = run_cli(0, "compare --outputs long.csv --weights 1,0 --save long.tutti --json");
    g_assert_cmpfloat(run_metric(run, "near", "mse"), ==, 0.25);
    g_assert_cmpfloat(run_metric(run, "far", "mse"), ==, 4);
    g_assert_cmpfloat(run_metric(run, "manual", "mse"), ==, 0.25);
    opened = run_cli(0, "compare --project long.tutti --json");
    g_assert_cmpstr(opened->out, ==, run->out);
    run_fails(2, "compare --project long.tutti --scores long.csv", "input");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/compare/kaggle-oof", test_kaggle_oof);
    g_test_add_func("/compare/mljar-house", test_mljar_house);
    g_test_add_func("/compare/ballot", test_ballot);
    g_test_add_func("/compare/weights-and-leaving-out", test_weights_and_leaving_out);
    g_test_add_func("/compare/roles-for-one-file", test_roles_for_one_file);
    g_test_add_func("/compare/training", test_training);
    g_test_add_func("/compare/held-out-rows", test_held_out_rows);
    g_test_add_func("/compare/base-parameters", test_base_parameters);
    g_test_add_func("/compare/bad-usage", test_bad_usage);
    g_test_add_func("/compare/slips-cost-no-training", test_slips_cost_no_training);
    g_test_add_func("/compare/task-and-positive-class", test_task_and_positive_class);
    g_test_add_func("/compare/use-feature", test_use_feature);
    g_test_add_func("/compare/bias-variance", test_bias_variance);
    g_test_add_func("/compare/long-table", test_long_table);
    return g_test_run();
}
