#include "cli/run.h"

static void
save_project(const char *name, const char *arguments)
{
    run_free(run_cli(0, "compare %s --save %s", arguments, name));
}

/* Checks that each line's figures add up to its last. */
static TuttiTable *
read_contributions(const char *name, const char *header)
{
    g_autofree char *text = scratch_read(name);
    TuttiTable *table = support_read_text("read.csv", text);

    g_assert_true(g_str_has_prefix(text, header));
    for (gsize row = 0; row < table->n_rows; row++) {
        double sum = 0;

        for (guint i = 1; i + 1 < table->n_columns; i++)
            sum += table->columns[i].numbers[row];
        g_assert_cmpfloat_with_epsilon(sum, table->columns[table->n_columns - 1].numbers[row],
                                       1e-9);
    }
    return table;
}

/* y = 2x + 1, so a row's x gives twice its distance from the mean x, and `shade` nothing. */
static void
test_numbers(void)
{
    g_autoptr(Run) scored = NULL;
    g_autoptr(Run) fresh = NULL;
    g_autoptr(Run) text = NULL;
    g_autoptr(TuttiTable) all = NULL;
    g_autoptr(TuttiTable) two = NULL;
    JsonObject *importance;

    scratch_write_line_data("line.csv");
    scratch_write("new.csv", "shade,x,id\nred,10,a1\nred,30,b2\n");
    save_project(
        "line.tutti",
        "--data line.csv --target y --use-feature x --train linear,tree --set linear.l2=0");
    scored =
        run_cli(0, "explain --project line.tutti --model linear --contributions all.csv --json");
    g_assert_cmpstr(json_object_get_string_member(scored->json, "model"), ==, "linear");
    g_assert_cmpstr(json_object_get_string_member(scored->json, "scale"), ==, "value");
    importance = json_object_get_object_member(scored->json, "importance");
    g_assert_cmpfloat(json_object_get_double_member(importance, "x"), >, 10);
    g_assert_cmpfloat_with_epsilon(json_object_get_double_member(importance, "shade"), 0, 1e-3);
    g_assert_true(json_object_has_member(json_object_get_object_member(scored->json, "seconds"),
                                         "contributions"));
    all = read_contributions("all.csv", "id,base,x,shade,prediction\n");
    g_assert_cmpuint(all->n_rows, ==, 40);

    fresh = run_cli(
        0, "explain --project line.tutti --model linear --data new.csv --contributions two.csv "
           "--json --row 2 --chart waterfall=row.svg --chart beeswarm=all.svg");
    g_assert_false(json_object_has_member(fresh->json, "importance"));
    two = read_contributions("two.csv", "id,base,x,shade,prediction\na1,");
    g_assert_cmpfloat_with_epsilon(two->columns[2].numbers[1] - two->columns[2].numbers[0], 40,
                                   1e-3);
    g_assert_cmpfloat_with_epsilon(two->columns[4].numbers[1], 61, 1e-3);

    text = run_cli(0, "explain --project line.tutti --model linear --data new.csv --row 2");
    support_assert_contains(text->out, "Linear model predicts 61");
    support_assert_contains(text->out, "mostly because x is 30");
}

static void
test_classes(void)
{
    static const char *const scales[][2] = {{"lgbm", "log-odds"},
                                            {"linear", "log-odds"},
                                            {"tree", "probability"},
                                            {"hard-vote", "probability"}};
    g_autoptr(GString) csv = g_string_new("x,z,y\n");

    for (int i = 0; i < 90; i++)
        g_string_append_printf(csv, "%d,%d,%s\n", i % 30, i % 7,
                               i % 30 + i % 4 > 16 ? "yes" : "no");
    scratch_write("classes.csv", csv->str);
    save_project("classes.tutti",
                 "--data classes.csv --target y --train lgbm,linear,tree --set lgbm.trees=5");
    for (guint i = 0; i < G_N_ELEMENTS(scales); i++) {
        g_autoptr(Run) run = run_cli(
            0,
            "explain --project classes.tutti --model %s --class no --json --contributions no.csv",
            scales[i][0]);
        g_autoptr(TuttiTable) table = read_contributions("no.csv", "row,base,x,z,prediction\n");

        g_assert_cmpstr(json_object_get_string_member(run->json, "scale"), ==, scales[i][1]);
        g_assert_cmpstr(json_object_get_string_member(run->json, "class"), ==, "no");
        g_assert_cmpfloat(table->columns[2].numbers[0], >, 0);
        g_assert_cmpfloat(table->columns[2].numbers[29], <, 0);
    }
    run_fails(2, "explain --project classes.tutti --class maybe", "The classes are: no, yes");
}

static void
test_charts_and_slips(void)
{
    g_autoptr(Run) run = NULL;
    g_autofree char *picture = NULL;

    scratch_write_line_data("line.csv");
    save_project("tree.tutti", "--data line.csv --target y --use-feature x --train tree");
    run = run_cli(0, "explain --project tree.tutti --row 3 --column shade --set x=5 --tree 1 "
                     "--chart what-if=a.svg "
                     "--chart effect=b.svg --chart importance=c.svg --chart tree=d.svg");
    picture = scratch_read("d.svg");
    support_assert_contains(picture, "<svg");
    run_fails(2, "explain", "--project");
    run_fails(2, "explain --project tree.tutti --model forest", "The models are: tree");
    run_fails(2, "explain --project tree.tutti --class a", "holds numbers");
    run_fails(2, "explain --project tree.tutti --row 41", "--row");
    run_fails(1, "explain --project tree.tutti --set x=five --chart what-if=a.svg",
              "takes a number");
    run_fails(2, "explain --project tree.tutti --contributions tree.tutti", "would replace");
}

static void
test_imported(void)
{
    g_autoptr(GString) csv = g_string_new("id,prediction\n");
    g_autoptr(Run) run = NULL;

    scratch_write_line_data("line.csv");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(csv, "r%d,%d\n", i, i);
    scratch_write("own.csv", csv->str);
    save_project("own.tutti", "--data line.csv --target y --outputs own.csv");
    run_fails(1, "explain --project own.tutti --contributions own-all.csv", "no model to ask");
    run = run_cli(0, "explain --project own.tutti --chart error-by-column=errors.svg");
}

/* Imported predictions miss by 1, but by 4 in the quarter of the rows where `site` is c. */
static void
test_segments(void)
{
    g_autoptr(GString) data = g_string_new("id,site,size,y\n"),
                       own = g_string_new("id,prediction\n");
    g_autoptr(Run) run = NULL;
    g_autoptr(Run) text = NULL;
    JsonArray *segments;
    JsonObject *segment, *condition;

    for (int i = 0; i < 400; i++) {
        int y = i * 37 % 101;

        g_string_append_printf(data, "r%d,%c,%d,%d.5\n", i, 'a' + i % 4, i * 53 % 397, y);
        g_string_append_printf(own, "r%d,%d.5\n", i, y + (i % 4 == 2 ? 4 : 1));
    }
    scratch_write("sites.csv", data->str);
    scratch_write("theirs.csv", own->str);
    save_project("sites.tutti", "--data sites.csv --target y --outputs theirs.csv");
    run = run_cli(0, "explain --project sites.tutti --json --chart segments=segments.svg");
    segments = json_object_get_array_member(run->json, "segments");
    g_assert_cmpuint(json_array_get_length(segments), ==, 1);
    segment = json_array_get_object_element(segments, 0);
    condition =
        json_array_get_object_element(json_object_get_array_member(segment, "conditions"), 0);
    g_assert_cmpstr(json_object_get_string_member(condition, "column"), ==, "site");
    g_assert_cmpstr(
        json_array_get_string_element(json_object_get_array_member(condition, "among"), 0), ==,
        "c");
    g_assert_cmpint(json_object_get_int_member(segment, "rows"), ==, 100);
    g_assert_cmpfloat(json_object_get_double_member(segment, "error"), ==, 16);
    g_assert_cmpfloat(json_object_get_double_member(segment, "error_elsewhere"), ==, 1);
    text = run_cli(0, "explain --project sites.tutti");
    support_assert_contains(text->out, "theirs is weak where site is c.");
}

static void
test_tree_and_setting(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write_line_data("line.csv");
    save_project("wood.tutti", "--data line.csv --target y --train forest --set forest.trees=3 "
                               "--tree 2 --levels 1 --setting trees --chart tree=second.svg");
    run =
        run_cli(0, "explain --project wood.tutti --tree 3 --levels 2 --row 5 --setting min-leaf "
                   "--chart tree=tree.svg --chart overfitting=leaves.svg --chart regions=fit.svg");
    run_fails(2, "explain --project wood.tutti --tree 4 --chart tree=tree.svg", "--tree");
    run_fails(2, "explain --project wood.tutti --setting rate --chart overfitting=a.svg",
              "has no setting “rate”");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/explain/numbers", test_numbers);
    g_test_add_func("/explain/classes", test_classes);
    g_test_add_func("/explain/charts-and-slips", test_charts_and_slips);
    g_test_add_func("/explain/imported", test_imported);
    g_test_add_func("/explain/segments", test_segments);
    g_test_add_func("/explain/tree-and-setting", test_tree_and_setting);
    return g_test_run();
}
