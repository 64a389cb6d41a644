/* Costs, thresholds and calibration, from the options to the files that Apply writes. */
#include "engine/base/random.h"
#include "run.h"

#include <math.h>

#define COSTS "--cost-miss 10 --cost-false-alarm 1 "
#define N_ROWS 600

/* About one row in six is fraud. `flipped` turns the truth round. */
static void
write_payments(const char *name, guint64 seed, gboolean flipped)
{
    g_autoptr(GString) text = g_string_new("id,x,z,kind\n");
    TuttiRandom random = {seed};

    for (guint row = 0; row < N_ROWS; row++) {
        double x = tutti_random_normal(&random), z = tutti_random_normal(&random);
        gboolean is_fraud = tutti_random_uniform(&random) < 1 / (1 + exp(2.5 - 2 * x - z));

        g_string_append_printf(text, "%u,%.4f,%.4f,%s\n", row + 1, x, z,
                               is_fraud != flipped ? "fraud" : "sound");
    }
    scratch_write(name, text->str);
}

static double
threshold_of(const Run *run, const char *model)
{
    return json_object_get_double_member(run_model(run, model), "threshold");
}

/* How many rows of a file that starts id,ANSWER,P(fraud) answer fraud. Unless it is NaN, those
 * must be the ones that reach `threshold`. */
static guint
count_acted(const char *name, double threshold)
{
    g_autofree char *text = scratch_read(name);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    guint n_acted = 0;

    for (char **line = lines + 1; *line != NULL; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);
        gboolean acts = g_str_equal(cells[1], "fraud");

        if (!isnan(threshold))
            g_assert_cmpint(acts, ==, g_ascii_strtod(cells[2], NULL) >= threshold);
        n_acted += acts;
    }
    return n_acted;
}

static void
test_trained(void)
{
    static const char *const models[] = {"adaboost", "linear", "soft-vote", "hard-vote"};
    g_autoptr(Run) run = NULL, reopened = NULL;

    write_payments("train.csv", 1, FALSE);
    write_payments("new.csv", 2, FALSE);
    run = run_cli(0, "compare --data train.csv --target kind --train adaboost,linear " COSTS
                     "--json --save p.tutti --predictions held.csv");
    reopened = run_cli(0, "compare --project p.tutti --json");
    g_assert_cmpstr(json_object_get_string_member(run->json, "positive_class"), ==, "fraud");
    g_assert_cmpstr(json_object_get_string_member(
                        json_object_get_object_member(run->json, "verdict"), "metric"),
                    ==, "cost");
    g_assert_cmpfloat(run_metric(run, "adaboost", "cost"), <,
                      0.9 * run_metric(run, "baseline", "cost"));
    g_assert_cmpfloat(run_metric(run, "baseline", "recall"), ==, 1);

    /* The exported answers are the ones that were scored. */
    g_assert_cmpfloat_with_epsilon(
        count_acted("held.csv", NAN) * run_metric(run, "adaboost", "precision"),
        N_ROWS * run_metric(run, "baseline", "precision") * run_metric(run, "adaboost", "recall"),
        1e-6);
    for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
        g_assert_cmpfloat(threshold_of(reopened, models[i]), ==, threshold_of(run, models[i]));
        run_free(run_cli(
            0,
            "apply --project p.tutti --model %s --data new.csv --layout full --predictions out.csv",
            models[i]));
        g_assert_cmpuint(count_acted("out.csv", threshold_of(run, models[i])), >, N_ROWS / 4);
    }
}

static void
test_test_labels_teach_nothing(void)
{
    const char *command =
        "compare --data train.csv --test test.csv --target kind --train adaboost,bayes " COSTS
        "--calibrate bayes --json --predictions";
    g_autoptr(Run) run = NULL, flipped = NULL;

    write_payments("train.csv", 1, FALSE);
    write_payments("test.csv", 2, FALSE);
    run = run_cli(0, "%s a.csv", command);
    write_payments("test.csv", 2, TRUE);
    flipped = run_cli(0, "%s b.csv", command);
    g_assert_cmpfloat(threshold_of(run, "adaboost"), >, 0.15);
    g_assert_cmpfloat(threshold_of(run, "adaboost"), ==, threshold_of(flipped, "adaboost"));
    g_assert_cmpfloat(threshold_of(run, "soft-vote"), ==, threshold_of(flipped, "soft-vote"));
    g_assert_cmpfloat(threshold_of(run, "stack"), ==, threshold_of(flipped, "stack"));
    /* The same probabilities, against the opposite truth. */
    g_assert_cmpfloat_with_epsilon(
        run_metric(run, "stack", "auc") + run_metric(flipped, "stack", "auc"), 1, 1e-12);
    g_assert_cmpuint(count_acted("a.csv", threshold_of(run, "adaboost")), ==,
                     count_acted("b.csv", threshold_of(run, "adaboost")));
}

static void
test_calibrated_adaboost(void)
{
    g_autoptr(Run) plain = NULL, calibrated = NULL;

    write_payments("train.csv", 1, FALSE);
    plain =
        run_cli(0, "compare --data train.csv --target kind --train adaboost --json --save p.tutti");
    calibrated = run_cli(0, "compare --project p.tutti --calibrate adaboost --json");
    g_assert_cmpfloat(run_metric(plain, "adaboost", "log_loss"), >,
                      run_metric(plain, "baseline", "log_loss"));
    g_assert_cmpfloat(run_metric(calibrated, "adaboost", "log_loss"), <,
                      0.8 * run_metric(plain, "baseline", "log_loss"));
}

static void
test_imported(void)
{
    scratch_write("oof.csv", "id,won,prob\n1,no,0.25\n2,yes,0.75\n3,no,0.0625\n4,yes,0.5\n");
    scratch_write("new.csv", "id,prob\n7,0.125\n8,0.0625\n9,0.875\n10,0.75\n11,0.625\n");
    run_free(run_cli(0, "compare --outputs oof.csv " COSTS "--save p.tutti"));
    run_free(run_cli(
        0, "apply --project p.tutti --outputs new.csv --layout answer --predictions out.csv"));
    scratch_assert("out.csv", "id,won\n7,yes\n8,no\n9,yes\n10,yes\n11,yes\n");
    run_free(run_cli(0, "compare --project p.tutti --act-on 2 --save p.tutti"));
    run_free(run_cli(
        0, "apply --project p.tutti --outputs new.csv --layout answer --predictions out.csv"));
    scratch_assert("out.csv", "id,won\n7,no\n8,no\n9,yes\n10,yes\n11,no\n");
    run_free(run_cli(0, "compare --project p.tutti --threshold 0.8 --save p.tutti"));
    run_free(run_cli(
        0, "apply --project p.tutti --outputs new.csv --layout answer --predictions out.csv"));
    scratch_assert("out.csv", "id,won\n7,no\n8,no\n9,yes\n10,no\n11,no\n");
}

/* Explaining asks about thousands of made-up rows at once, of which any number may be positive. */
static void
test_capacity_is_for_whole_tables(void)
{
    g_autoptr(Run) explained = NULL, applied = NULL;
    g_auto(GStrv) around_positives = NULL;

    write_payments("train.csv", 1, FALSE);
    run_free(run_cli(
        0,
        "compare --data train.csv --target kind --train linear,tree --act-on 30 --save few.tutti"));
    explained = run_cli(0, "explain --project few.tutti --model hard-vote --json");
    g_assert_cmpfloat(fabs(json_object_get_double_member(
                          json_object_get_object_member(explained->json, "importance"), "x")),
                      >, 0.001);
    applied = run_cli(0, "apply --project few.tutti --model linear --data train.csv --layout "
                         "answer --predictions -");
    around_positives = g_strsplit(applied->out, "fraud", -1);
    g_assert_cmpuint(g_strv_length(around_positives) - 1, <=, 30);
    g_assert_cmpuint(g_strv_length(around_positives) - 1, >, 15);
}

static void
test_refusals(void)
{
    write_payments("train.csv", 1, FALSE);
    run_fails(2, "compare --data train.csv --cost-miss 0", "above 0");
    run_fails(2, "compare --data train.csv --cost-false-alarm -1", "above 0");
    run_fails(2, "compare --data train.csv --threshold 50", "from 0 to 1");
    run_fails(2, "compare --data train.csv --threshold 0.5 --act-on 3", "--act-on");
    run_fails(2, "compare --data train.csv --target kind --metric cost",
              "a miss and a false alarm");
    run_fails(2, "compare --data train.csv --target kind --train tree --calibrate oak", "tree");
    run_fails(1, "compare --data train.csv --target x --cost-miss 5", "two classes");
    run_fails(1, "compare --data train.csv --target x --train tree --calibrate tree", "classes");
    run_fails(1, "compare --data train.csv --target kind --cost-miss 5 --positive-class theft",
              "sound");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/deciding/trained", test_trained);
    g_test_add_func("/deciding/test-labels-teach-nothing", test_test_labels_teach_nothing);
    g_test_add_func("/deciding/calibrated-adaboost", test_calibrated_adaboost);
    g_test_add_func("/deciding/imported", test_imported);
    g_test_add_func("/deciding/capacity", test_capacity_is_for_whole_tables);
    g_test_add_func("/deciding/refusals", test_refusals);
    return g_test_run();
}
