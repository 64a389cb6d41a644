#include "run.h"

static JsonObject *
column(const Run *run, guint index)
{
    return json_array_get_object_element(json_object_get_array_member(run->json, "columns"), index);
}

static void
test_json(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("t.csv", "mass,kind\n1.5,a\nNA,b\n2.5,a\n");
    run = run_cli(0, "inspect t.csv --json");
    g_assert_cmpint(json_object_get_int_member(run->json, "rows"), ==, 3);
    g_assert_true(
        json_object_has_member(json_object_get_object_member(run->json, "seconds"), "load"));
    g_assert_cmpstr(json_object_get_string_member(column(run, 0), "type"), ==, "number");
    g_assert_cmpint(json_object_get_int_member(column(run, 0), "missing"), ==, 1);
    g_assert_cmpfloat(json_object_get_double_member(column(run, 0), "mean"), ==, 2);
    g_assert_true(json_object_get_null_member(column(run, 1), "mean"));
}

static void
test_overrides(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("t.csv", "a;b\nmass;zip\n1,500;10\n2,500;20\n");
    run = run_cli(0, "inspect t.csv --json --separator semicolon --decimal-mark comma "
                     "--header-line 2 --type zip=category");
    g_assert_cmpfloat(json_object_get_double_member(column(run, 0), "mean"), ==, 2);
    g_assert_cmpstr(json_object_get_string_member(column(run, 1), "type"), ==, "category");
}

static void
test_encoding(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("k.csv", "\xb0\xa1\xb0\xdd,b\n1,2\n");
    run_fails(1, "inspect k.csv", "--encoding");
    run = run_cli(0, "inspect k.csv --encoding CP949");
    support_assert_contains(run->out, "가격");
}

static void
test_control_characters(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("c.csv", "\"two\nlines\",b\n1,2\n");
    run = run_cli(0, "inspect c.csv");
    support_assert_contains(run->out, "two lines");
}

static void
test_usage(void)
{
    g_autoptr(Run) help = run_cli(0, "compare --help");

    support_assert_contains(help->out, "--weights");
    support_assert_contains(help->out, "leaves=31");
    support_assert_contains(help->out, "fitted-blend");
    support_assert_contains(help->out, "balanced_accuracy");
    support_assert_contains(help->out, "boosting-map");
    run_fails(2, "", "command");
    run_fails(2, "frobnicate", "frobnicate");
    run_fails(2, "inspect", "one file");
    run_fails(2, "inspect t.csv --what", "--what");
    run_fails(2, "inspect t.csv --separator ab", "--separator");
    run_fails(1, "inspect absent.csv", "absent.csv");
}

static void
test_date_order(void)
{
    g_autoptr(Run) day = NULL, month = NULL;

    scratch_write("w.csv", "when,n\n01/02/2020,1\n03/04/2020,2\n");
    day = run_cli(0, "inspect w.csv --json --date-order day-first");
    month = run_cli(0, "inspect w.csv --json --date-order month-first");
    g_assert_cmpstr(json_object_get_string_member(column(day, 0), "max"), ==, "2020-04-03");
    g_assert_cmpstr(json_object_get_string_member(column(month, 0), "max"), ==, "2020-03-04");
}

static void
test_roles(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("o.csv", "id,truth,.pred_cat,.pred_dog\na,cat,0.75,0.25\nb,dog,0.5,0.5\n");
    run = run_cli(0, "inspect o.csv --roles --json");
    g_assert_cmpstr(json_object_get_string_member(column(run, 0), "role"), ==, "id");
    g_assert_cmpstr(json_object_get_string_member(column(run, 1), "role"), ==, "truth");
    g_assert_cmpstr(json_object_get_string_member(column(run, 3), "role"), ==, "probability");
    g_assert_cmpstr(json_object_get_string_member(column(run, 3), "class"), ==, "dog");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/inspect/json", test_json);
    g_test_add_func("/inspect/overrides", test_overrides);
    g_test_add_func("/inspect/encoding", test_encoding);
    g_test_add_func("/inspect/control-characters", test_control_characters);
    g_test_add_func("/inspect/usage", test_usage);
    g_test_add_func("/inspect/date-order", test_date_order);
    g_test_add_func("/inspect/roles", test_roles);
    return g_test_run();
}
