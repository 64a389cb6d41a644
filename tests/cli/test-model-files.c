#include "cli/run.h"

static void
copy_fixture(const char *name, const char *copy)
{
    g_autofree char *own = g_build_filename("boosters", name, NULL), *path = support_fixture(own);
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    scratch_write(copy, text);
}

static void
test_members(void)
{
    g_autoptr(Run) seen = run_cli(
        0,
        "compare train.csv xgb.json --model-file light.txt --target price --json --save p.tutti");
    g_autoptr(Run) unseen =
        run_cli(0, "compare --project p.tutti --test test.csv --train xgb --json");
    g_autoptr(Run) applied =
        run_cli(0, "apply --project p.tutti --model xgb --data test.csv --predictions -");

    g_assert_true(json_object_get_boolean_member(run_model(seen, "xgb"), "in_sample"));
    g_assert_true(json_object_get_null_member(seen->json, "recommended"));
    support_assert_contains(seen->err, "xgb: Its trees show that it was trained on rows of");
    g_assert_true(json_object_get_boolean_member(run_model(unseen, "light"), "voting"));
    g_assert_cmpstr(json_object_get_string_member(run_model(unseen, "xgb"), "learner"), ==,
                    "xgboost");
    g_assert_cmpfloat(run_metric(unseen, "xgb-trained", "r2"), >, 0);
    support_assert_contains(applied->out, "150,4554.566");
    run_fails(1, "apply --project p.tutti --data test.csv --predictions -",
              "Name one with --model");
}

/* None of these may take a model without a score for one with. */
static void
test_in_sample_outputs(void)
{
    g_autoptr(Run) numbers =
        run_cli(0, "compare train.csv xgb.json light.txt --target price --report r.pdf");
    g_autoptr(Run) classes = run_cli(0, "compare train.csv sold.txt --target sold --cost-miss 5 "
                                        "--cost-false-alarm 1 --report r.pdf");

    support_assert_contains(numbers->out, "was trained on these rows, so it has no score");
    support_assert_contains(classes->out, "was trained on these rows, so it has no score");
}

static void
test_training_error_is_not_held_out(void)
{
    g_autoptr(Run) run = NULL;

    run_free(run_cli(0, "compare train.csv xgb.json --target price --save seen.tutti"));
    run = run_cli(0, "explain --project seen.tutti --model xgb --json");
    g_assert_false(json_object_has_member(run->json, "importance"));
    run_fails(1, "explain --project seen.tutti --model xgb --chart segments=s.png",
              "trained on these rows");
}

static void
test_beside_other_choices(void)
{
    g_autoptr(Run) timed = NULL, filtered = NULL;

    run_free(run_cli(0, "compare test.csv xgb.json --target price --train linear --order-by row "
                        "--horizon 1 --save timed.tutti"));
    timed = run_cli(0, "explain --project timed.tutti --model average --json");
    g_assert_true(json_object_has_member(json_object_get_object_member(timed->json, "importance"),
                                         "floor area"));
    filtered = run_cli(0, "compare test.csv sold.txt --target sold --where sold=kept "
                          "--model-classes sold,kept --json");
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(filtered->json, "classes")),
                     ==, 2);
}

static void
test_choices(void)
{
    g_autoptr(Run) found = run_cli(0, "compare test.csv sold.txt --target sold --json");
    g_autoptr(Run) told =
        run_cli(0, "compare test.csv sold.txt --target sold --model-classes sold=kept,sold --json");

    support_assert_contains(found->err, "in order: sold, kept.");
    g_assert_cmpfloat_with_epsilon(
        run_metric(found, "sold", "auc") + run_metric(told, "sold", "auc"), 1, 1e-9);
    run_fails(2, "compare test.csv sold.txt --target sold --model-classes a,b", "kept, sold");
    run_fails(1, "compare test.csv unnamed.txt --target price",
              "--model-features 'unnamed=floor area,");
    run_fails(1, "compare --model-file xgb.json", "Open it together with a dataset");
}

static void
test_said_to_be_held_out(void)
{
    g_autoptr(Run) told = run_cli(
        0, "compare train.csv xgb.json --target price --model-held-out xgb --save told.tutti");
    g_autoptr(Run) again = run_cli(0, "compare --project told.tutti --where 'rooms > 1' --json");

    support_assert_contains(told->err, "scored on your word");
    g_assert_cmpfloat(run_metric(again, "xgb", "r2"), >, 0);
    run_fails(2, "compare train.csv xgb.json --model-held-out other", "No model file is called");
}

static void
test_folder(void)
{
    g_autofree char *folder = support_scratch_path("work");
    g_autoptr(Run) run = NULL;

    g_mkdir_with_parents(folder, 0700);
    copy_fixture("test.csv", "work/homes.csv");
    copy_fixture("xgboost-3/price-plain.json", "work/fits.json");
    copy_fixture("lightgbm-4/kind-plain.txt", "work/other.txt");
    run = run_cli(0, "compare work --target price --json");
    g_assert_cmpfloat(run_metric(run, "fits", "r2"), >, 0);
    support_assert_contains(run->err, "left out. The model “other” does not fit");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    copy_fixture("train.csv", "train.csv");
    copy_fixture("test.csv", "test.csv");
    copy_fixture("xgboost-3/price-plain.json", "xgb.json");
    copy_fixture("lightgbm-4/price-categories.txt", "light.txt");
    copy_fixture("lightgbm-4/sold-flipped.txt", "sold.txt");
    copy_fixture("lightgbm-4/price-unnamed.txt", "unnamed.txt");
    g_test_add_func("/model-files/members", test_members);
    g_test_add_func("/model-files/training-error", test_training_error_is_not_held_out);
    g_test_add_func("/model-files/other-choices", test_beside_other_choices);
    g_test_add_func("/model-files/in-sample-outputs", test_in_sample_outputs);
    g_test_add_func("/model-files/choices", test_choices);
    g_test_add_func("/model-files/held-out", test_said_to_be_held_out);
    g_test_add_func("/model-files/folder", test_folder);
    return g_test_run();
}
