#include "joined.h"

static void
test_target_of_a_dataset(void)
{
    static const char *const cases[][2] = {
        {"d.csv=a,b,c|1.5,2,3.5|2.5,1,4.5", "c"},
        {"d.csv=target,a,b|0,2,3.5|1,1,4.5", "target"},
        {"d.csv=PassengerId,Survived,class,Fare|1,0,3,7.5|2,1,1,70.5", "Survived"},
        {"d.csv=a,b,customer_id|1.5,2.5,17|2.5,1.5,12", "b"},
        {"d.csv=a,b,when|1.5,2.5,2024-01-01|2.5,1.5,2024-01-02", "b"},
        {"d.csv=a,b,same|1.5,2.5,1|2.5,1.5,1", "b"},
        {"d.csv=1,0.5,0.25,2.5|0,1.5,0.75,3.5|1,2.5,0.5,1.5", "Column 1"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TuttiJoin) join = joined_new(&(Files){cases[i][0]});

        g_assert_cmpstr(join->target->name, ==, cases[i][1]);
    }
}

static void
test_target_by_name_or_number(void)
{
    joined_assert(&(Files){"d.csv=a,b|1.5,2|2.5,1", .target = "A"}, "a: 1.5 2.5");
    joined_assert(&(Files){"d.csv=a,b|1.5,2|2.5,1", .target = "1"}, "a: 1.5 2.5");
    joined_assert(&(Files){NULL, {"m.txt=1.5,2|2.5,1"}, "1"}, "Column 1: 1.5 2.5; m: 2 1");
}

static void
test_outputs_point_to_the_target(void)
{
    const char *data = "d.csv=rent,age|500,31|700,25|900,40";

    joined_assert(&(Files){data, {"m.csv=rent_pred|1|2|3"}}, "rent: 500 700 900; m: 1 2 3");
    joined_assert(&(Files){data, {"m.csv=pred|510|690|905"}}, "rent: 500 700 900; m: 510 690 905");
    joined_assert(&(Files){data, {"m.csv=actual,pred|500,1|700,2|900,3"}},
                  "rent: 500 700 900; m: 1 2 3");
}

static void
test_outputs_or_dataset(void)
{
    const char *outputs[] = {"kaggle-oof.csv",
                             "kaggle-submission.csv",
                             "caret.csv",
                             "knime.csv",
                             "orange.csv",
                             "weka.csv",
                             "lightgbm.txt",
                             "xgboost.txt",
                             "mljar.csv",
                             "many-models.csv",
                             "m.csv=y,rf,xgb|1,1.5,2|4,3.5,5"};
    const char *datasets[] = {"pets.csv",
                              "d.csv=x,y|1,2.5|2,3.5",
                              "d.csv=year,sales|2001,2.5|2002,3.5",
                              "d.csv=id,a,b,target|1,0.5,2,0|2,0.25,3,1",
                              "solution.csv=id,target|1,0|2,1",
                              "d.csv=sand,clay,yield|0.25,0.75,10|0.5,0.5,12",
                              "d.csv=brand,price_ash,price_elm|ash,1.5,2.5|elm,2.5,1.5",
                              "d.csv=area,area_wet,area_dry,age|310,0.25,0.75,3|120,0.5,0.5,9",
                              "d.csv=make,model,price|Kia,Rio,9|Kia,Soul,12",
                              "d.csv=wind,heat,rain_prob,sold|3,20,0.5,10|5,25,0.25,14"};

    for (guint i = 0; i < G_N_ELEMENTS(outputs) + G_N_ELEMENTS(datasets); i++) {
        gboolean is_outputs = i < G_N_ELEMENTS(outputs);
        const char *file = is_outputs ? outputs[i] : datasets[i - G_N_ELEMENTS(outputs)];
        g_autoptr(TuttiTable) table = joined_read(file);

        if (tutti_table_looks_like_outputs(table) != is_outputs) {
            g_test_message("%s was taken for the other kind of file", file);
            g_test_fail();
        }
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/guess/target-of-a-dataset", test_target_of_a_dataset);
    g_test_add_func("/guess/target-by-name-or-number", test_target_by_name_or_number);
    g_test_add_func("/guess/outputs-point-to-the-target", test_outputs_point_to_the_target);
    g_test_add_func("/guess/outputs-or-dataset", test_outputs_or_dataset);
    return g_test_run();
}
