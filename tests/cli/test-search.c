#include "run.h"

#include <math.h>

/* y is a wave in x where `related`, and else has nothing to do with x. */
static void
write_table(gboolean related)
{
    g_autoptr(GString) text = g_string_new("x,z,y\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int row = 0; row < 150; row++) {
        int x = g_rand_int_range(random, 0, 600), z = g_rand_int_range(random, 0, 600);

        g_string_append_printf(text, "%d,%d,%d\n", x, z,
                               (int)(related * 1000 * sin(x / 100.0)) +
                                   g_rand_int_range(random, 0, 200));
    }
    scratch_write("wave.csv", text->str);
}

static double
recommended_r2(const Run *run)
{
    return run_metric(run, json_object_get_string_member(run->json, "recommended"), "r2");
}

/* The noise has a variance of 3,333 and the wave one of about 520,000. */
static void
test_search_finds_the_wave(void)
{
    g_autoptr(Run) one = NULL, two = NULL;

    write_table(TRUE);
    one = run_cli(0, "compare --data wave.csv --target y --folds 3 --search quick --set "
                     "neural-net.networks=1 --threads 1 --json");
    two = run_cli(0, "compare --data wave.csv --target y --folds 3 --search quick --set "
                     "neural-net.networks=1 --threads 2 --json");
    g_assert_cmpfloat(recommended_r2(one), >, 0.98);
    g_assert_cmpfloat(recommended_r2(one), ==, recommended_r2(two));
}

static void
test_noise_is_not_learned(void)
{
    g_autoptr(Run) run = NULL;

    write_table(FALSE);
    run = run_cli(0, "compare --data wave.csv --target y --folds 3 --search quick --train tree "
                     "--tune tree --json");
    g_assert_cmpfloat(recommended_r2(run), <, 0.03);
    g_assert_cmpfloat(run_metric(run, "tree-tuned", "r2"), <, 0.03);
    g_assert_cmpfloat(run_metric(run, "tree-tuned", "r2"), >, run_metric(run, "tree", "r2") + 0.3);
}

static void
test_suggested_and_tuned_are_saved(void)
{
    g_autoptr(Run) first = NULL, again = NULL;
    g_autofree char *chart = NULL;

    write_table(TRUE);
    first =
        run_cli(0, "compare --data wave.csv --target y --train suggested,tree --set forest.trees=5 "
                   "--tune tree --save wave.tutti --json");
    again = run_cli(
        0, "compare --project wave.tutti --seed 1 --member tree-tuned --chart tuning=trials.svg "
           "--report report.html --sections fit --json");
    g_assert_nonnull(run_model(first, "smooth-boost"));
    g_assert_cmpfloat(run_metric(again, "tree-tuned", "mse"), ==,
                      run_metric(first, "tree-tuned", "mse"));
    chart = scratch_read("trials.svg");
    support_assert_contains(chart, "</svg>");
}

static void
test_slips(void)
{
    write_table(TRUE);
    run_fails(2, "compare --data absent.csv --search fast", "quick");
    run_fails(2, "compare --data wave.csv --train linear --tune forest", "“forest”");
    run_fails(2, "compare --data absent.csv --report r.pdf --sections score", "“score”");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/search/wave", test_search_finds_the_wave);
    g_test_add_func("/search/noise", test_noise_is_not_learned);
    g_test_add_func("/search/saved", test_suggested_and_tuned_are_saved);
    g_test_add_func("/search/slips", test_slips);
    return g_test_run();
}
