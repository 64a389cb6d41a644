#include "run.h"

/* “Model” has over 300 categories in 1,436 rows. */
static void
test_many_categories_do_not_hurt(void)
{
    g_autofree char *path = support_sample("more/toyota.csv");
    g_autoptr(Run) run = NULL;

    if (path == NULL)
        return;
    run = run_cli(0, "compare --json --data '%s' --target Price --train forest,adaboost", path);
    g_assert_cmpfloat(run_metric(run, "forest", "mse"), <=, 1.2e6);
    g_assert_cmpfloat(run_metric(run, "adaboost", "r2"), >, 0.85);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/categories/many-do-not-hurt", test_many_categories_do_not_hurt);
    return g_test_run();
}
