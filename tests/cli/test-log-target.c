#include "engine/analysis/log-target.h"
#include "engine/base/random.h"
#include "run.h"

#define N_ROWS 1500
#define SPREAD 0.8

/* The price's median is exp(3 + x), and its mean exp(SPREAD² / 2) times that. */
static void
write_prices(void)
{
    g_autoptr(GString) text = g_string_new("x,z,price\n");
    TuttiRandom random = {5};

    for (guint row = 0; row < N_ROWS; row++) {
        double x = 2 * tutti_random_uniform(&random), z = tutti_random_uniform(&random);

        g_string_append_printf(text, "%.4f,%.4f,%.3f\n", x, z,
                               exp(3 + x + SPREAD * tutti_random_normal(&random)));
    }
    scratch_write("prices.csv", text->str);
    scratch_write("new.csv", "x,z\n1,0.5\n");
}

static double
mean_of_column(const char *name, guint column)
{
    g_autofree char *text = scratch_read(name);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    double sum = 0;

    for (char **line = lines + 1; *line != NULL; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", -1);

        sum += g_ascii_strtod(cells[column], NULL);
    }
    return sum / (g_strv_length(lines) - 1);
}

static double
predict_at_one(const char *metric)
{
    run_free(run_cli(0,
                     "compare --data prices.csv --target price --train linear --log-target "
                     "--metric %s --save p.tutti",
                     metric));
    run_free(run_cli(0, "apply --project p.tutti --data new.csv --predictions out.csv"));
    return mean_of_column("out.csv", 1);
}

static void
test_mean_or_median_by_the_metric(void)
{
    write_prices();
    g_assert_cmpfloat_with_epsilon(predict_at_one("mse") / exp(4 + SPREAD * SPREAD / 2), 1, 0.06);
    g_assert_cmpfloat_with_epsilon(predict_at_one("mae") / exp(4), 1, 0.06);
}

/* A forest's residuals on its own rows would correct hardly anything. */
static void
test_flexible_models_keep_the_mean(void)
{
    g_autoptr(Run) run = NULL;

    write_prices();
    run = run_cli(0, "compare --data prices.csv --target price --train forest,plain=forest --set "
                     "forest.trees=20 --set plain.trees=20 "
                     "--set forest.log-target=on --predictions out.csv --json");
    g_assert_cmpfloat_with_epsilon(mean_of_column("out.csv", 1) / mean_of_column("prices.csv", 2),
                                   1, 0.06);
    g_assert_cmpfloat(run_metric(run, "forest", "mse"), <, run_metric(run, "plain", "mse"));
    g_assert_false(json_object_has_member(run_model(run, "plain"), "log_target"));
}

static void
test_rounds_in_logarithms_are_not_shown(void)
{
    g_autoptr(Run) run = NULL;

    write_prices();
    run = run_cli(0, "compare --data prices.csv --target price --train lgbm --set lgbm.trees=5 "
                     "--log-target --json");
    g_assert_false(json_object_has_member(run_model(run, "lgbm"), "rounds"));
    run_fails(1,
              "compare --data prices.csv --target price --train lgbm --set lgbm.trees=5 "
              "--log-target --chart boosting=b.png",
              "logarithm");
}

static void
test_refusals(void)
{
    scratch_write("zero.csv", "x,y,kind\n1,2.5,a\n2,0,b\n3,-1.5,a\n4,7.25,b\n");
    run_fails(1, "compare --data zero.csv --target y --train linear --log-target",
              "is 0 on row 2 (rows at or below 0: 2)");
    run_fails(1, "compare --data zero.csv --target kind --train linear --log-target", "classes");
    run_fails(2, "compare --data zero.csv --target y --log-target", "--train");
}

static void
test_offer(void)
{
    g_autoptr(TuttiTarget) target = tutti_target_new("y", 100, NULL);
    TuttiSkew skew;

    for (gsize row = 0; row < 100; row++)
        target->values[row] = row + 1;
    g_assert_false(tutti_target_wants_log(target, &skew));
    for (gsize row = 0; row < 100; row++)
        target->values[row] = exp(row / 10.0);
    g_assert_true(tutti_target_wants_log(target, &skew));
    g_assert_cmpfloat_with_epsilon(skew.log_skewness, 0, 1e-9);
    target->values[0] = 0;
    g_assert_false(tutti_target_wants_log(target, &skew));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/log-target/mean-or-median-by-the-metric", test_mean_or_median_by_the_metric);
    g_test_add_func("/log-target/flexible-models-keep-the-mean",
                    test_flexible_models_keep_the_mean);
    g_test_add_func("/log-target/rounds-in-logarithms-are-not-shown",
                    test_rounds_in_logarithms_are_not_shown);
    g_test_add_func("/log-target/refusals", test_refusals);
    g_test_add_func("/log-target/offer", test_offer);
    return g_test_run();
}
