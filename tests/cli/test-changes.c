#include "run.h"

#include "engine/base/random.h"

/* With `all`, also the rows that the tests leave out, and a typo. */
static void
write_plants(const char *name, gboolean all)
{
    static const char *const sites[] = {"north", "south", "east coast"};
    static const char *const kinds[] = {"fern", "moss", "reed"};
    g_autoptr(GString) text = g_string_new("id,leaf size,site,year,kind,height\n");
    TuttiRandom random = {5};

    for (guint row = 0; row < 180; row++) {
        guint site = tutti_random_below(&random, 3), kind = tutti_random_below(&random, 3);
        guint year = 2020 + (tutti_random_below(&random, 4) == 0);
        double size = kind + tutti_random_normal(&random);
        double height = 2 * size + site + tutti_random_normal(&random);

        if (all || (site != 2 && kind != 1 && year == 2020 && row % 60 != 7))
            g_string_append_printf(text, "p%u,%.2f,%s,%u,%s,%.2f\n", row + 1,
                                   row == 9 ? (all ? 9000 : 0.9) : size, sites[site], year,
                                   kinds[kind], height);
    }
    scratch_write(name, text->str);
}

static void
test_as_if_the_file_were_edited(void)
{
    static const char *const cases[][3] = {{"height", "mse", "tree"},
                                           {"kind", "log_loss", "bayes"}};

    write_plants("all.csv", TRUE);
    write_plants("some.csv", FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *const models[] = {"linear", "forest", "lgbm", "fitted-blend", cases[i][2]};
        g_autofree char *options = g_strdup_printf(
            "--target %s --train linear,forest,lgbm,%s --json", cases[i][0], cases[i][2]);
        g_autoptr(Run) edited = run_cli(0, "compare --data some.csv %s", options);
        g_autoptr(Run) changed = run_cli(
            0,
            "compare --data all.csv %s --where 'site != east coast' --where kind!=moss "
            "--where 'year<2021' --drop-row 8,68 --drop-row 128 --correct '10:leaf size=0.9'",
            options);

        for (gsize m = 0; m < G_N_ELEMENTS(models); m++)
            g_assert_cmpfloat_with_epsilon(run_metric(changed, models[m], cases[i][1]),
                                           run_metric(edited, models[m], cases[i][1]), 1e-9);
    }
}

static void
test_stated_saved_and_applied(void)
{
    g_autoptr(Run) text = NULL, reopened = NULL, applied = NULL;
    g_autofree char *predicted = NULL;
    JsonObject *change;

    scratch_write_line_data("line.csv");
    text = run_cli(0, "compare --data line.csv --target y --train linear --where 'x >= 10' "
                      "--save line.tutti");
    support_assert_contains(text->out, "Only rows with “x >= 10” are kept.");
    support_assert_contains(text->err, "of the 40 rows of line.csv are left out");
    g_assert_null(strstr(text->err, "no target"));

    reopened = run_cli(0, "compare --project line.tutti --drop-row 40 --json");
    change =
        json_array_get_object_element(json_object_get_array_member(reopened->json, "changes"), 0);
    g_assert_cmpstr(json_object_get_string_member(change, "operator"), ==, ">=");
    g_assert_cmpint(json_object_get_int_member(reopened->json, "rows"), ==,
                    39 - json_object_get_int_member(change, "left_out"));

    scratch_write("new.csv", "id,x,shade\nlow,2,red\nhigh,20,red\n");
    applied = run_cli(0, "apply --project line.tutti --data new.csv --predictions new-out.csv");
    predicted = scratch_read("new-out.csv");
    support_assert_contains(predicted, "low,");
    support_assert_contains(applied->err, "1 new row does not meet “x >= 10”");
}

static void
test_without_a_truth(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("votes.csv", "id,pred_a,pred_b\nr1,1.5,2.5\nr2,3.5,4.5\nr3,5.5,6.5\n");
    run = run_cli(0, "compare --outputs votes.csv --where 'id != r2' --json");
    g_assert_cmpint(json_object_get_int_member(run->json, "rows"), ==, 2);
}

static void
test_refusals(void)
{
    scratch_write_line_data("line.csv");
    run_fails(2, "compare --data line.csv --where x", "is no condition");
    run_fails(1, "compare --data line.csv --where 'z > 1'", "no column “z”");
    run_fails(1, "compare --data line.csv --where 'x > 1000'", "keeps no row");
    run_fails(2, "compare --data line.csv --drop-row 41", "--drop-row");
    run_fails(2, "compare --data line.csv --correct x=3", "N:COLUMN=VALUE");
    run_fails(1, "compare --data line.csv --correct 3:x=many", "holds numbers");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/changes/as-if-edited", test_as_if_the_file_were_edited);
    g_test_add_func("/changes/stated", test_stated_saved_and_applied);
    g_test_add_func("/changes/no-truth", test_without_a_truth);
    g_test_add_func("/changes/refusals", test_refusals);
    return g_test_run();
}
