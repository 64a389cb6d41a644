/* Files as people and their tools really write them read as their tidy twins do. */
#include "joined.h"

#include "support/support.h"

static gboolean
is_noted(const Files *files, const char *pattern)
{
    g_autoptr(TuttiJoin) join = joined_new(files);

    for (guint i = 0; i < join->notes->len; i++) {
        g_autofree char *note = tutti_note_dup_text(join->notes->pdata[i]);

        if (g_pattern_match_simple(pattern, note))
            return TRUE;
    }
    return FALSE;
}

static void
test_yes_and_no(void)
{
    const char *data = "d.csv=id,x,left|1,0.1,no|2,0.9,yes|3,0.2,no";

    joined_assert(
        &(Files){data, {"a.csv=id,pred|1,False|2,True|3,False", "b.csv=id,pred|1,N|2,Y|3,Y"}},
        "left: no yes no; a: no yes no; b: no yes yes");
    joined_assert(&(Files){"d.csv=id,left|1,0|2,1", {"a.csv=id,False,True|1,0.75,0.25|2,0,1"}},
                  "left: 0 1; a: 0(0.75 0.25) 1(0 1)");
    joined_assert(
        &(Files){NULL, {"a.csv=y_true,pred|0,FALSE|1,FALSE", "b.csv=y_true,pred|No,1|Yes,1"}},
        "y_true: 0 1; a: 0 0; b: 1 1");
    joined_assert(&(Files){NULL, {"a.csv=id,pred|1,True|2,False", "b.csv=id,pred|1,1|2,1"}},
                  "target: ? ?; a: True False; b: True True");
    joined_assert(&(Files){data, {"a.csv=id,prob_0|1,0.75|2,0.25|3,1"}, "left"},
                  "left: no yes no; a: no(0.75 0.25) yes(0.25 0.75) no(1 0)");
    joined_assert(&(Files){NULL, {"a.csv=y,prob_no|0,0.75|1,0.25"}},
                  "y: 0 1; a: 0(0.75 0.25) 1(0.25 0.75)");
    /* Among more classes, these are letters. */
    joined_assert(&(Files){NULL, {"a.csv=y_true,pred|n,t|y,f|t,t|f,f"}},
                  "y_true: n y t f; a: t f t f");
}

static void
test_classes_of_a_test_file(void)
{
    g_autoptr(TuttiTable) answers = joined_read("t.csv=x,y|5,True|6,False");
    g_autoptr(TuttiTable) others = joined_read("t.csv=x,y|5,gone|6,kept");
    TuttiJoinRequest request = {answers, .target = "y",
                                .known_classes = (const char *[]){"no", "yes", NULL}};
    g_autoptr(TuttiJoin) join = tutti_join_new(&request, NULL, NULL);
    g_autofree char *described = joined_describe(join);
    g_autoptr(GError) error = NULL;

    g_assert_cmpstr(described, ==, "y: yes no");
    request.data = others;
    g_assert_null(tutti_join_new(&request, NULL, &error));
    support_assert_contains(error->message, "“gone”, but the training data");
}

static void
test_through_a_spreadsheet(void)
{
    const Files unpadded = {"d.csv=id,y|0001,1.5|0020,2.5", {"a.csv=id,pred|20,2|1,1"}};

    joined_assert(&unpadded, "y: 1.5 2.5; a: 1 2");
    g_assert_true(is_noted(&unpadded, "*“a.csv”*leading zeros*"));
    joined_assert(&(Files){NULL, {"a.csv=id,y,pred|1,1.5,1|x,2.5,2", "b.csv=id,pred|x,4|001,3"}},
                  "y: 1.5 2.5; a: 1 2; b: 3 4");
    joined_assert(&(Files){"d.csv=id,y|=A1,=a|'b,c", {"a.csv=id,pred|'b,c|'=A1,'=a"}},
                  "y: =a c; a: =a c");
}

static void
test_rewritten_names(void)
{
    joined_assert(&(Files){"d.csv=shop no,2nd week,net sales|n,1,1.5|n,2,2.5|s,1,3.5",
                           {"a.csv=shop.no,X2nd.week,net.sales,pred|s,1,3.5,3|n,2,2.5,2"}},
                  "net sales: 1.5 2.5 3.5; a: - 2 3");
    joined_assert(&(Files){"d.csv=id,x1,y|1,5,0|2,6,1", {"a.csv=id,0,1|1,0.75,0.25|2,0,1"}, "y"},
                  "y: 0 1; a: 0(0.75 0.25) 1(0 1)");
}

static void
test_id_and_date(void)
{
    const char *first =
        "a.csv=id,day,y,pred|7,2024-01-01,1.5,1|7,2024-01-02,2.5,2|8,2024-01-01,3.5,3";

    joined_assert(
        &(Files){NULL, {first, "b.csv=id,day,pred|8,2024-01-01,6|7,2024-01-02,5|7,2024-01-01,4"}},
        "y: 1.5 2.5 3.5; a: 1 2 3; b: 4 5 6");
    joined_assert(&(Files){"d.csv=id,week,y|7,1,1.5|7,2,2.5|8,2,3.5",
                           {"a.csv=id,week,pred|8,2,3|7,2,2"},
                           "y"},
                  "y: 1.5 2.5 3.5; a: - 2 3");
}

static void
test_folds(void)
{
    const char *first = "a.csv=y,pred,fold|1.5,1,0|2.5,2,0|3.5,3,1";
    const Files other = {NULL, {first, "b.csv=y,pred,fold|1.5,1,0|2.5,2,1|3.5,3,1"}};

    joined_assert(&other, "y: 1.5 2.5 3.5; a: 1 2 3; b: 1 2 3; folds: 0 0 1");
    g_assert_true(is_noted(&other, "“b.csv” has other folds than “a.csv”*"));
    g_assert_false(
        is_noted(&(Files){NULL, {first, "b.csv=y,pred,fold|1.5,1,2|2.5,2,2|3.5,3,1"}}, "*folds*"));
    joined_assert(
        &(Files){NULL, {"a.csv=id,id2,.pred,.row,y|Repeat1,Fold2,1,1,1.5|Repeat1,Fold1,2,2,2.5"}},
        "y: 1.5 2.5; a: 1 2; folds: 1 0");
}

static void
test_long_tables(void)
{
    const char *expected = "y: 1.5 2.5; rf: 1 2; knn: 3 4";

    joined_assert(
        &(Files){NULL, {"a.csv=id,model,y,pred|07,rf,1.5,1|08,knn,2.5,4|08,rf,2.5,2|07,knn,1.5,3"}},
        expected);
    joined_assert(
        &(Files){NULL, {"a.csv=,model,y,pred|0,rf,1.5,1|1,rf,2.5,2|2,knn,1.5,3|3,knn,2.5,4"}},
        expected);
    joined_assert(
        &(Files){NULL, {"a.csv=id,y,variable,value|p,1.5,rf,1|q,2.5,rf,2|p,1.5,knn,3|q,2.5,knn,4"}},
        expected);
    joined_assert(&(Files){"d.csv=y|1.5|2.5",
                           {"a.csv=wflow_id,.config,.row,.pred|rf,Model1,2,2|rf,Model1,1,1|knn,"
                            "Model1,1,3|knn,Model1,2,4"},
                           "y"},
                  expected);
    /* These are models of cars. */
    joined_assert(&(Files){NULL, {"a.csv=model,y,pred|Ka,1.5,1|Ka,2.5,2|Up,3.5,3|Up,4.5,4"}},
                  "y: 1.5 2.5 3.5 4.5; a: 1 2 3 4");
    joined_assert(
        &(Files){NULL, {"a.csv=id,model,y,pred|1,Ka,1.5,1|2,Ka,2.5,2|3,Up,1.5,3|4,Up,2.5,4"}},
        "y: 1.5 2.5 1.5 2.5; a: 1 2 3 4");
}

static void
test_truth_after_probabilities(void)
{
    joined_assert(
        &(Files){NULL, {"a.csv=id,mine,rf,left|1,0.25,0.25,no|2,0.75,1,yes|3,0.75,0.75,no"}},
        "left: no yes no; mine: no(0.75 0.25) yes(0.25 0.75) yes(0.25 0.75); rf: no(0.75 0.25) "
        "yes(0 1) yes(0.25 0.75)");
}

static void
test_probability_predicts_no_price(void)
{
    g_autoptr(GString) data = g_string_new("d.csv=fee,left"), outputs = g_string_new("m.csv=pred");
    g_autoptr(TuttiJoin) join = NULL;

    for (guint i = 0; i < 40; i++) {
        g_string_append_printf(data, "|%u.5,%s", 2 * i, i + 9 * (i % 3) > 28 ? "yes" : "no");
        g_string_append_printf(outputs, "|0.%02u", 2 * i + 10);
    }
    join = joined_new(&(Files){data->str, {outputs->str}});
    g_assert_cmpstr(join->target->name, ==, "left");
}

static void
test_target_under_another_name(void)
{
    g_autoptr(TuttiJoin) join = joined_new(&(Files){
        "d.csv=id,paid,x|1,1.5,7|2,2.5,9", {"a.csv=id,y_true,pred|2,2.5,2|1,1.5,1"}, "y_true"});

    /* Training leaves out this column and no other. */
    g_assert_cmpint(join->target_column, ==, 1);
}

static void
test_time_is_no_target(void)
{
    const char *cases[][3] = {{"kind", "a", "kind"}, {"at", "18:00", "k"}, {"Month", "a", "k"}};

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(TuttiJoin) join = NULL;

        g_string_printf(text, "d.csv=%s,a,b,c,d,e,f,g,h,i,j,k", cases[i][0]);
        for (guint row = 0; row < 8; row++)
            g_string_append_printf(text, "|%s,1,2,3,4,5,6,7,8,9,10,%u.5",
                                   row % 2 == 0 ? cases[i][1] : "z", row);
        join = joined_new(&(Files){text->str});
        g_assert_cmpstr(join->target->name, ==, cases[i][2]);
    }
}

static void
test_flattering_outputs(void)
{
    g_assert_true(
        is_noted(&(Files){NULL, {"a.csv=y,pred|100.5,4.6|1000.5,6.9"}}, "“a”*logarithm*"));
    g_assert_false(is_noted(&(Files){NULL, {"a.csv=y,pred|100.5,46|1000.5,690"}}, "*logarithm*"));
    g_assert_true(
        is_noted(&(Files){NULL, {"a.csv=y,pred,split|1.5,1,train|2.5,2,train|3.5,2,test"}},
                 "2 rows*“split”*not scored*"));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/habits/yes-and-no", test_yes_and_no);
    g_test_add_func("/habits/classes-of-a-test-file", test_classes_of_a_test_file);
    g_test_add_func("/habits/through-a-spreadsheet", test_through_a_spreadsheet);
    g_test_add_func("/habits/rewritten-names", test_rewritten_names);
    g_test_add_func("/habits/id-and-date", test_id_and_date);
    g_test_add_func("/habits/folds", test_folds);
    g_test_add_func("/habits/long-tables", test_long_tables);
    g_test_add_func("/habits/truth-after-probabilities", test_truth_after_probabilities);
    g_test_add_func("/habits/probability-predicts-no-price", test_probability_predicts_no_price);
    g_test_add_func("/habits/target-under-another-name", test_target_under_another_name);
    g_test_add_func("/habits/time-is-no-target", test_time_is_no_target);
    g_test_add_func("/habits/flattering-outputs", test_flattering_outputs);
    return g_test_run();
}
