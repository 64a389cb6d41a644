#include "joined.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"

#define FIRST "a.csv=id,y,pred|1,1.5,1|2,2.5,2|3,3.5,3"

static void
test_reported_with_file_and_line(void)
{
    static const struct {
        Files files;
        const char *message; /* With * for what does not matter. */
    } cases[] = {
        {{NULL, {"a.csv=id,y,pred|1,1.5,1|2,2.5,2|1,3.5,3"}},
         "a.csv: *“1” on line 4 *duplicate*line 2*"},
        {{NULL, {FIRST, "b.csv=id,pred|3,1|2,2|2,3"}}, "b.csv: *“2” on line 4 *duplicate*line 3*"},
        {{NULL, {FIRST, "b.csv=id,pred|1,1|,2|3,3"}}, "b.csv: Line 3 has no id*"},
        {{NULL, {FIRST, "b.csv=id,pred|1,1|2,2|9,3"}},
         "b.csv: *“9” on line 4 is missing from “a.csv”*"},
        {{NULL, {FIRST, "b.csv=id,pred|1,1|3,3"}}, "b.csv: *missing the id “2”*line 3 of “a.csv”*"},
        {{"d.csv=id,y|1,1.5|1,2.5", {"b.csv=id,pred|1,1"}},
         "b.csv: *“d.csv” has the duplicate id “1” on lines 2 and 3."},
        {{NULL, {FIRST, "b.csv=pred|1|2"}}, "b.csv: *is 2, *“a.csv” is 3*"},
        {{NULL, {FIRST, "b.csv=id,pred|3,3|2,2|1,1", "c.csv=pred|1|2|3"}},
         "c.csv: *different orders*"},
        {{"d.csv=x,y|5,1.5|6,2.5|7,3.5|8,4.5", {"b.csv=,pred,error|3,3,0.5|1,1,0.5"}},
         "b.csv: *from 0 or from 1*"},
        {{NULL, {FIRST, "b.csv=id,y,pred|3,3.5,3|2,2.6,2|1,1.5,1"}},
         "b.csv: *“a.csv” on line 3. *“2.6”*“2.5”*"},
        {{NULL, {"a.csv=y,pred|x,x|z,x|x,z", "b.csv=y,pred|z,x|z,x|z,x"}},
         "b.csv: *on lines 2 and 4.*"},
        {{"d.csv=x,y|5,0|6,1|7,1", {"b.csv=y_true,prob|0,0.5|0,0.5|1,0.5"}},
         "b.csv: *“d.csv” on line 3.*"},
        {{NULL, {"a.csv=y,rf_pred,nn_pred|1.5,1,|2.5,2,"}}, "a.csv: *“nn_pred” has no values*"},
        {{NULL, {"a.csv=y,prob|0,0.5|1,1.25"}}, "a.csv: Line 3 has “1.25”*not a probability*"},
        {{NULL, {"a.csv=y,prediction|0,-2.5|1,0.5"}},
         "a.csv: Line 2 has “-2.5”*not a probability*"},
        {{NULL, {"a.csv=y,prob|0,0.5|1,high|1,0.25"}}, "a.csv: Line 3 *“high”*"},
        {{NULL, {"a.csv=y,cat,dog|cat,2.5,-1.5|dog,0.5,3.5"}}, "a.csv: Line 2 *not a probability*"},
        {{NULL, {"a.csv=y,p_a,p_b|a,0.5,0.5|b,0.25,0.25|b,0,1"}}, "a.csv: *line 3 add up to 0.5*"},
        {{NULL, {"a.csv=y,p_a,p_b|a,0.5,0.25|b,0.25,0.25|c,0,0.5"}},
         "a.csv: *line 2 add up to 0.75*"},
        {{NULL, {"a.csv=y,prob|a,0.5|b,0.25|c,0.5"}}, "a.csv: *“prob”*two classes*"},
        {{NULL, {"a.csv=y,pred|bad,0|good,1"}}, "a.csv: Line 2 predicts “0”*"},
        {{NULL, {"a.csv=y,p_cat,p_dog|no,0.5,0.5|yes,0.25,0.75"}}, "a.csv: *“cat”*“no”*"},
        {{NULL, {"a.txt=-1.5,0.5,2.5|0.5,0.25,-3.5"}}, "a.txt: Line 1 *raw scores*"},
        {{NULL, {"a.csv=id,y_true|1,2|2,3"}}, "a.csv: No column*"},
        {{"d.csv=id,y|01,1.5|001,2.5", {"a.csv=id,pred|1,1"}}, "a.csv: *“1” on line 2 is missing*"},
        {{"d.csv=id,y|123456789012345678,1.5", {"a.csv=id,pred|1.23457E+17,1"}},
         "a.csv: *“1.23457E+17” on line 2 has lost digits*"},
        {{NULL, {"a.csv=pred,obs,rowIndex,mtry|1,1.5,1,2|2,2.5,2,2|1,1.5,1,3|2,2.5,2,3"}},
         "a.csv: *tuning*“mtry”*"},
        {{NULL, {"a.csv=id,model,y,prob|1,rf,0,0.5|1,nb,0,0.5|2,rf,1,0.5|2,nb,1,1.5"}},
         "a.csv: Line 5 has “1.5”*"},
        {{"d.csv=x,y|5,0|6,1|7,1", {"a.csv=0|0|1|1"}}, "a.csv: *one row more*header*"},
        {{"d.csv=y|low|mid|high", {"a.csv=y_true,pred|0,0|1,1|2,1"}},
         "a.csv: Its true values differ*"},
        {{NULL, {"a.csv=y,pred|1.5,(1.25 m)|2.5,(2.75 km)"}}, "a.csv: Line 2 *a number is needed*"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(TuttiJoin) join = joined_try(&cases[i].files, &error);
        g_autofree char *outcome = join != NULL ? joined_describe(join) : g_strdup(error->message);

        if (!g_error_matches(error, TUTTI_ERROR, TUTTI_ERROR_MAPPING) ||
            !g_pattern_match_simple(cases[i].message, outcome)) {
            g_test_message("“%s” is not like “%s”", outcome, cases[i].message);
            g_test_fail();
        }
    }
}

static void
test_first_fault_of_many_rows(void)
{
    g_autoptr(GString) text = g_string_new("m.csv=y,prob");
    g_autoptr(GError) error = NULL;

    for (guint line = 2; line < 70000; line++)
        g_string_append_printf(text, "|%u,%s", line % 2, line % 20000 == 0 ? "1.5" : "0.5");
    g_assert_null(joined_try(&(Files){NULL, {text->str}}, &error));
    g_assert_true(g_str_has_prefix(error->message, "m.csv: Line 20000 "));
}

static void
test_find_fault(void)
{
    const char *files[] = {"one/oof.csv=y,prob|0,0.5|1,0.5", "two/oof.csv=y,prob|0,0.5|1,7.5"};
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(TuttiTable) table = joined_read(files[i]);

        g_ptr_array_add(outputs, tutti_outputs_new(table, NULL));
    }
    g_assert_null(tutti_join_new(&(TuttiJoinRequest){.outputs = outputs}, NULL, &error));
    g_assert_cmpint(tutti_join_find_fault(outputs, error), ==, 1);
}

static void
test_unknown_target(void)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(joined_try(&(Files){"pets.csv", .target = "colour"}, &error));
    g_assert_true(g_pattern_match_simple("*“colour”*size, pet*", error->message));
}

static void
test_too_many_models(void)
{
    g_autoptr(GString) text = g_string_new("m.csv=y");
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i <= TUTTI_MAX_MEMBERS; i++)
        g_string_append_printf(text, ",pred_m%u", i);
    g_string_append(text, "|1.5");
    for (guint i = 0; i <= TUTTI_MAX_MEMBERS; i++)
        g_string_append(text, ",2");
    g_assert_null(joined_try(&(Files){NULL, {text->str}}, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_LIMIT);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/faults/reported-with-file-and-line", test_reported_with_file_and_line);
    g_test_add_func("/faults/first-of-many-rows", test_first_fault_of_many_rows);
    g_test_add_func("/faults/find-fault", test_find_fault);
    g_test_add_func("/faults/unknown-target", test_unknown_target);
    g_test_add_func("/faults/too-many-models", test_too_many_models);
    return g_test_run();
}
