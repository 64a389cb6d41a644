/* Tables on which shuffled folds would flatter a model. Their targets owe nothing to the features
 * that an honest score may use, so the right answer is that of guessing. */
#include "run.h"

#include "engine/base/random.h"

static void
assert_validation(const Run *run, const char *kind, const char *column)
{
    JsonObject *validation = json_object_get_object_member(run->json, "validation");

    g_assert_cmpstr(json_object_get_string_member(validation, "kind"), ==, kind);
    g_assert_cmpstr(json_object_get_string_member_with_default(validation, "column", NULL), ==,
                    column);
}

/* Rows `first` to `end` of a table in which each of the `n_each` rows of a case has its features,
 * give or take `blur`, and its target. */
static void
write_cases(const char *name, const char *id, guint first, guint end, guint n_each, double blur)
{
    g_autoptr(GString) text = g_string_new(NULL);
    TuttiRandom noise = {1};

    g_string_printf(text, "%s,a,b,c,y\n", id);
    for (guint row = first; row < end; row++) {
        TuttiRandom own = {tutti_seed_derive(1, row / n_each)};

        g_string_append_printf(text, "p%u", blur > 0 ? row / n_each : row);
        for (guint i = 0; i < 4; i++)
            g_string_append_printf(text, ",%.3f",
                                   tutti_random_normal(&own) + blur * tutti_random_normal(&noise));
        g_string_append_c(text, '\n');
    }
    scratch_write(name, text->str);
}

static void
test_groups(void)
{
    g_autoptr(Run) honest = NULL, flattered = NULL, reopened = NULL, text = NULL;
    g_autofree char *scores = NULL;

    write_cases("visits.csv", "patient_id", 0, 240, 6, 0.05);
    honest = run_cli(0, "compare --data visits.csv --train forest --json --scores s.csv "
                        "--save visits.tutti");
    assert_validation(honest, "grouped", "patient_id");
    g_assert_cmpfloat(run_metric(honest, "forest", "r2"), <, 0.2);
    scores = scratch_read("s.csv");
    support_assert_contains(scores, ",grouped,patient_id,");

    reopened = run_cli(0, "compare --project visits.tutti");
    support_assert_contains(reopened->out, "“patient_id” that the models have not seen");

    flattered = run_cli(0, "compare --project visits.tutti --validation shuffled --json");
    assert_validation(flattered, "shuffled", NULL);
    g_assert_cmpfloat(run_metric(flattered, "forest", "r2"), >, 0.8);

    text =
        run_cli(0, "compare --data visits.csv --validation shuffled --order-by row --train tree");
    support_assert_contains(text->out, "rows that come after");
    run_fails(2, "compare --data visits.csv --validation time", "auto");
}

/* Going up by 1 each day, the last value is always off by 1. The file is out of order. */
static void
test_time(void)
{
    g_autoptr(GString) text = g_string_new("date,y\n");
    g_autoptr(Run) run = NULL, reopened = NULL;

    for (int i = 0; i < 50; i++)
        g_string_append_printf(text, "2024-%02d-%02d,%d.5\n", 1 + i * 7 % 50 / 25,
                               1 + i * 7 % 50 % 25, i * 7 % 50);
    scratch_write("days.csv", text->str);
    run = run_cli(0, "compare --data days.csv --train tree --json --save days.tutti");
    reopened = run_cli(0, "compare --project days.tutti --json");
    assert_validation(run, "time", "date");
    g_assert_null(strstr(run->out, "gives away"));
    g_assert_cmpstr(json_object_get_string_member(run_model(run, "last-value"), "source"), ==,
                    "baseline");
    g_assert_cmpfloat(run_metric(reopened, "last-value", "mse"), ==, 1);
    /* The past's mean is 10, 15, 20 and 25 below the next ten days', whose variance is 8.25. */
    g_assert_cmpfloat_with_epsilon(run_metric(run, "train-mean", "mse"), 345.75, 1e-9);
}

static void
test_copies(void)
{
    g_autoptr(Run) folded = NULL, partly = NULL, fresh = NULL;

    write_cases("copies.csv", "id", 0, 200, 2, 0);
    folded = run_cli(0, "compare --data copies.csv --train forest --json");
    g_assert_cmpfloat(run_metric(folded, "forest", "r2"), <, 0.1);

    write_cases("train.csv", "id", 0, 100, 1, 0);
    write_cases("same.csv", "id", 60, 100, 1, 0);
    write_cases("partly.csv", "id", 70, 130, 1, 0);
    write_cases("fresh.csv", "id", 100, 130, 1, 0);
    run_fails(1, "compare --data train.csv --test same.csv --train tree", "also a training row");
    partly = run_cli(0, "compare --data train.csv --test partly.csv --train tree --json");
    fresh = run_cli(0, "compare --data train.csv --test fresh.csv --train tree --json");
    assert_validation(partly, "test", NULL);
    support_assert_contains(partly->out, "30 test rows are copies");
    g_assert_cmpfloat(run_metric(partly, "tree", "mse"), ==, run_metric(fresh, "tree", "mse"));
}

static void
test_training_rows(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("m.csv", "split,y_true,y_pred\ntrain,1.5,1.5\ntest,2.5,4.5\ntest,3.5,3.5\n");
    run = run_cli(0, "compare --outputs m.csv --json");
    assert_validation(run, "imported", NULL);
    g_assert_cmpfloat(run_metric(run, "m", "mse"), ==, 2);
}

static double
width_of_verdict(guint n_repeats)
{
    g_autoptr(GString) text = g_string_new("id,fold,y_true,a_pred,b_pred\n");
    g_autoptr(Run) run = NULL;
    JsonArray *interval;

    for (guint row = 0; row < 60 * n_repeats; row++) {
        TuttiRandom own = {tutti_seed_derive(1, row % 60)};
        double y = 3 * tutti_random_normal(&own), a = y + tutti_random_normal(&own);

        g_string_append_printf(text, "r%u,%u,%.3f,%.3f,%.3f\n", row % 60, row / 60 * 5 + row % 5, y,
                               a, y + tutti_random_normal(&own));
    }
    scratch_write("repeats.csv", text->str);
    run = run_cli(0, "compare --outputs repeats.csv --json");
    interval = json_object_get_array_member(json_object_get_object_member(run->json, "verdict"),
                                            "interval");
    return json_array_get_double_element(interval, 1) - json_array_get_double_element(interval, 0);
}

/* Counted as new rows, sixteen repeats would leave a quarter of the width. */
static void
test_repeats(void)
{
    g_assert_cmpfloat(width_of_verdict(16), >, 0.7 * width_of_verdict(1));
}

static void
test_repeats_beside_dataset(void)
{
    g_autoptr(GString) text = g_string_new("id,rep,pred\n");
    g_autoptr(Run) once = NULL, repeated = NULL;

    write_cases("train.csv", "id", 0, 50, 1, 0);
    for (guint row = 0; row < 150; row++)
        g_string_append_printf(text, "p%u,%u,%u.25\n", row % 50, row / 50, row % 7);
    scratch_write("m.csv", text->str);
    once = run_cli(0, "compare --data train.csv --train tree --json");
    run_free(run_cli(0, "compare --data train.csv --outputs m.csv --train tree --save r.tutti"));
    repeated = run_cli(0, "compare --project r.tutti --json");
    support_assert_contains(repeated->out, "All 150 predictions are scored");
    g_assert_cmpfloat_with_epsilon(run_metric(repeated, "tree", "mse"),
                                   run_metric(once, "tree", "mse"), 1e-12);
}

static void
test_leak_is_in_the_finding(void)
{
    g_autoptr(GString) text = g_string_new("marks,age,y\n");
    g_autoptr(Run) run = NULL;
    g_autofree char *scores = NULL;

    for (int row = 0; row < 100; row++)
        g_string_append_printf(text, "%d.5,%d,%s\n", row * 37 % 100, row % 7,
                               row * 37 % 100 >= 60 ? "pass" : "fail");
    scratch_write("exam.csv", text->str);
    run = run_cli(0, "compare --data exam.csv --train tree --scores s.csv");
    scores = scratch_read("s.csv");
    support_assert_contains(run->out, "nearly given away by “marks”");
    support_assert_contains(scores, ",shuffled,,“marks”\n");
}

static void
test_samples(void)
{
    static const struct {
        const char *option, *file, *model, *metric;
        double least, most;
    } cases[] = {
        {"--data", "cases/group_patient_id.csv", "forest", "accuracy", 0.3, 0.7},
        {"--data", "cases/time_random_walk.csv", "forest", "r2", -9, 0.1},
        {"--data", "cases/same_features.csv", "forest", "r2", -9, 0.1},
        {"--data", "more/titanic.csv", "forest", "accuracy", 0.78, 0.84},
        {"--data", "cases/leak_sum.csv", "linear", "r2", -0.2, 0.1},
        {"--data", "cases/leak_compare.csv", "forest", "accuracy", 0.3, 0.7},
        {"--outputs", "cases/train_and_test_rows.csv", "train_and_test_rows", "r2", -9, 0},
        {"--outputs", "cases/repeated_cv.csv"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = support_sample(cases[i].file);
        g_autoptr(Run) run = NULL;

        if (path == NULL)
            return;
        run = run_cli(0, "compare %s '%s' --json %s", cases[i].option, path,
                      g_str_equal(cases[i].option, "--data") ? "--train linear,forest" : "");
        if (cases[i].model == NULL) {
            support_assert_contains(run->out, "\"unclear\"");
            continue;
        }
        g_assert_cmpfloat(run_metric(run, cases[i].model, cases[i].metric), >, cases[i].least);
        g_assert_cmpfloat(run_metric(run, cases[i].model, cases[i].metric), <, cases[i].most);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/validation/groups", test_groups);
    g_test_add_func("/validation/time", test_time);
    g_test_add_func("/validation/copies", test_copies);
    g_test_add_func("/validation/training-rows", test_training_rows);
    g_test_add_func("/validation/repeats", test_repeats);
    g_test_add_func("/validation/repeats-beside-dataset", test_repeats_beside_dataset);
    g_test_add_func("/validation/leak", test_leak_is_in_the_finding);
    g_test_add_func("/validation/samples", test_samples);
    return g_test_run();
}
