/* A competition's files, opened together. */
#include "cli/run.h"

static void
write_in(const char *folder, const char *name, const char *contents)
{
    g_autofree char *relative = g_build_filename(folder, name, NULL);

    scratch_write(relative, contents);
}

/* The target is not the last column, and `a` is off by 1 and `b` by 2 on every row. */
#define TRAIN "id,fare,km,stops\n1,10.5,3.5,2\n2,20.5,7.25,1\n3,30.5,6.5,2\n4,40.5,12.75,5\n"
#define TEST "id,km,stops\n5,4.5,1\n6,9.5,3\n"
#define OOF_A "id,prediction\n1,11.5\n2,21.5\n3,31.5\n4,41.5\n"
#define OOF_B "id,prediction\n4,38.5\n3,28.5\n2,18.5\n1,8.5\n"
#define NEW_A "id,fare\n5,12.5\n6,30.5\n"
#define NEW_B "id,fare\n6,32.5\n5,16.5\n"
#define WEIGHTED "id,fare\n5,13.5\n6,31\n"

static void
assert_blend(const char *files, const char *a, const char *b)
{
    g_autoptr(Run) run = run_cli(0, "compare %s --weights 3,1 --save p.tutti --json", files);

    g_assert_cmpstr(json_object_get_string_member(run->json, "target"), ==, "fare");
    g_assert_cmpfloat_with_epsilon(run_metric(run, a, "mse"), 1, 1e-12);
    g_assert_cmpfloat_with_epsilon(run_metric(run, b, "mse"), 4, 1e-12);
    run_free(
        run_cli(0, "apply --project p.tutti --model manual --layout answer --predictions out.csv"));
    scratch_assert("out.csv", WEIGHTED);
}

static void
test_flat_folder(void)
{
    write_in("flat", "train.csv", TRAIN);
    write_in("flat", "test.csv", TEST);
    write_in("flat", "oof_a.csv", OOF_A);
    write_in("flat", "oof_b.csv", OOF_B);
    write_in("flat", "pred_b.csv", NEW_B);
    write_in("flat", "submission_a.csv", NEW_A);
    write_in("flat", "sample_submission.csv", "id,fare\n5,0\n6,0\n");
    write_in("flat", "cities.csv", "city,country,people\nLyon,FR,5\nBern,CH,1\nGent,BE,2\n");
    write_in("flat", "README.md", "# Fares\n");
    assert_blend("flat", "oof_a", "oof_b");
    assert_blend("flat/test.csv flat/submission_a.csv flat/oof_a.csv flat/pred_b.csv "
                 "flat/oof_b.csv flat/train.csv",
                 "oof_a", "oof_b");
    run_fails(2, "compare flat --scores flat/test.csv", "input");
}

static void
test_subfolders(void)
{
    write_in("deep", "train.csv", TRAIN);
    write_in("deep", "oof/a.csv", OOF_A);
    write_in("deep", "oof/b.csv", OOF_B);
    write_in("deep", "test/a.csv", NEW_A);
    write_in("deep", "test/b.csv", NEW_B);
    assert_blend("deep --target fare", "a", "b");
}

static void
test_working_folder(void)
{
    const char *rounds = "iter\tRMSE\n0\t9.5\n1\t8.5\n2\t7.5\n3\t7.25\n4\t7.1\n5\t7.05\n";

    write_in("work", "data/train.csv", TRAIN);
    write_in("work", "data/train_copy.csv", TRAIN);
    write_in("work", "data/test.csv", TEST);
    write_in("work", "models/oof/a.csv", OOF_A);
    write_in("work", "models/oof/b.csv", OOF_B);
    write_in("work", "models/test/a.csv", NEW_A);
    write_in("work", "models/test/b.csv", NEW_B);
    write_in("work", "catboost_info/learn_error.tsv", rounds);
    write_in("work", "catboost_info/test_error.tsv", rounds);
    write_in("work", "cv_scores.csv", "model,fold,rmse\na,0,1.5\nb,0,2.5\nc,0,3.5\n");
    assert_blend("work", "a", "b");
}

static void
test_names_decide_between_as_many_rows(void)
{
    g_autoptr(Run) run = NULL;

    write_in("even", "oof_a.csv", "actual,prediction\n1.5,2.5\n3.5,4.5\n");
    write_in("even", "test_a.csv", "prediction\n7.5\n8.5\n");
    run = run_cli(0, "compare even --save p.tutti --json");
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(run->json, "models")), ==,
                     2);
    run_free(run_cli(0, "apply --project p.tutti --predictions out.csv"));
    scratch_assert("out.csv", "row,oof_a\n1,7.5\n2,8.5\n");
}

static void
test_test_file_with_truth(void)
{
    g_autoptr(Run) run = NULL;

    write_in("known", "train.csv", TRAIN);
    write_in("known", "test.csv", "id,fare,km,stops\n5,14.5,4.5,1\n6,28.5,9.5,3\n");
    write_in("known", "test_a.csv", "id,prediction\n5,12.5\n6,30.5\n");
    run = run_cli(0, "compare known --target fare --json");
    g_assert_cmpfloat_with_epsilon(run_metric(run, "test_a", "mse"), 4, 1e-12);
}

static void
test_columns_that_new_rows_lack(void)
{
    write_in("late", "train.csv",
             "km,stops,hour,tip,fare\n3.5,2,7,1.25,10.5\n7.25,1,9,2.5,20.5\n6.5,2,7,3.5,30.5\n12."
             "75,5,20,1.5,40.5\n");
    write_in("late", "test.csv", "km,stops,hour\n4.5,1,8\n");
    run_free(run_cli(0, "compare late --target fare --train linear --save p.tutti"));
    run_free(run_cli(0, "apply --project p.tutti --predictions out.csv"));
}

static void
test_a_missing_test_file_is_not_replaced(void)
{
    write_in("short", "train.csv", TRAIN);
    write_in("short", "test.csv", TEST);
    write_in("short", "oof_pred_a.csv", OOF_A);
    write_in("short", "oof_pred_b.csv", OOF_B);
    write_in("short", "test_pred_a.csv", NEW_A);
    write_in("short", "test_pred_blend.csv", NEW_B);
    run_free(run_cli(0, "compare short --save p.tutti"));
    run_fails(1, "apply --project p.tutti --model average --predictions out.csv", "oof_pred_b");
}

static void
test_a_stray_file_is_still_refused(void)
{
    scratch_write("train.csv", TRAIN);
    scratch_write("oof_a.csv", OOF_A);
    scratch_write("other.csv", "id,prediction\n8,1.5\n9,2.5\n");
    run_fails(1, "compare --data train.csv --target fare --outputs oof_a.csv other.csv",
              "other.csv");
}

static void
test_a_file_given_twice_votes_once(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("train.csv", TRAIN);
    scratch_write("oof_a.csv", OOF_A);
    scratch_write("oof_b.csv", OOF_B);
    run = run_cli(
        0,
        "compare --data train.csv --target fare --outputs oof_a.csv oof_b.csv ./oof_a.csv --json");
    g_assert_cmpfloat_with_epsilon(run_metric(run, "average", "mse"), 0.25, 1e-12);
}

static void
test_retargeting_a_project(void)
{
    g_autoptr(Run) run = NULL;

    run_free(run_cli(0, "compare --example penguins --metric auc --save p.tutti"));
    run = run_cli(0, "compare --project p.tutti --target body_mass_g --json");
    g_assert_cmpstr(json_object_get_string_member(run->json, "task"), ==, "regression");
    support_assert_contains(run->err, "“auc” does not suit");
    support_assert_contains(run->err, "“Naive Bayes” cannot predict");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/folder/flat", test_flat_folder);
    g_test_add_func("/folder/subfolders", test_subfolders);
    g_test_add_func("/folder/working-folder", test_working_folder);
    g_test_add_func("/folder/as-many-rows", test_names_decide_between_as_many_rows);
    g_test_add_func("/folder/test-file-with-truth", test_test_file_with_truth);
    g_test_add_func("/folder/absent-columns", test_columns_that_new_rows_lack);
    g_test_add_func("/folder/missing-test-file", test_a_missing_test_file_is_not_replaced);
    g_test_add_func("/folder/stray-file", test_a_stray_file_is_still_refused);
    g_test_add_func("/folder/given-twice", test_a_file_given_twice_votes_once);
    g_test_add_func("/folder/retargeting", test_retargeting_a_project);
    return g_test_run();
}
