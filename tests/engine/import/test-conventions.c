#include "joined.h"

typedef struct {
    Files files;
    const char *expected;
} Case;

static void
check(const Case *cases, guint n_cases)
{
    for (guint i = 0; i < n_cases; i++)
        joined_assert(&cases[i].files, cases[i].expected);
}

static void
test_tools(void)
{
    static const Case cases[] = {
        {{NULL, {"kaggle-oof.csv"}},
         "target: 0 1 1 0; kaggle-oof: 0(0.75 0.25) 1(0.25 0.75) 0(0.5 0.5) 0(0.875 0.125); folds: "
         "0 1 0 1"},
        {{NULL, {"kaggle-submission.csv"}}, "Survived: ? ? ?; kaggle-submission: 0 1 1"},
        {{NULL, {"pandas-index.csv"}}, "y_true: 1.5 2.5 4; pandas-index: 1.25 3 3.5"},
        {{NULL, {"sklearn-proba.csv"}},
         "y_test: 10 2 9; sklearn-proba: 10(0.25 0.25 0.5) 2(0.75 0.125 0.125) 9(0 1 0)"},
        {{NULL, {"sklearn-columns.csv"}},
         "actual: no yes yes; sklearn-columns: no(0.75 0.25) yes(0.25 0.75) no(0.875 0.125)"},
        {{NULL, {"mljar.csv"}},
         "target: oak ash elm; mljar: oak(0.25 0.25 0.5) ash(0.5 0.25 0.25) elm(0 1 0)"},
        {{NULL, {"h2o.csv"}}, "target: ? ? ?; h2o: 1(0.75 0.25) 0(0.875 0.125) -"},
        {{NULL, {"pycaret.csv"}},
         "risk: high low high; pycaret: high(0.75 0.25) low(0.125 0.875) low(0.375 0.625)"},
        {{NULL, {"pycaret-raw.csv"}},
         "risk: high low; pycaret-raw: high(0.75 0.25) low(0.125 0.875)"},
        {{"pets.csv", {"caret.csv"}},
         "pet: cat dog cat; caret: dog(0.25 0.75) dog(0 1) cat(0.75 0.25); folds: 1 0 0"},
        {{NULL, {"tidymodels-numbers.csv"}},
         "rent: 500 700 900; tidymodels-numbers: 510.5 690 905; folds: 0 1 0"},
        {{"pets.csv", {"tidymodels.csv"}},
         "pet: cat dog cat; tidymodels: dog(0.25 0.75) dog(0 1) cat(0.75 0.25); folds: 1 0 0"},
        {{NULL, {"knime.csv"}}, "pet: ? ? ?; knime: cat(0.75 0.25) dog(0 1) dog(0.25 0.75)"},
        {{NULL, {"knime.csv"}, "pet"}, "pet: ? ? ?; knime: cat(0.75 0.25) dog(0 1) dog(0.25 0.75)"},
        {{"pets.csv", {"knime.csv"}},
         "pet: cat dog cat; knime: cat(0.75 0.25) dog(0 1) dog(0.25 0.75)"},
        {{NULL, {"knime-with-truth.csv"}},
         "pet: cat cat dog; knime-with-truth: cat(0.75 0.25) dog(0.25 0.75) dog(0 1)"},
        {{NULL, {"weka.csv"}},
         "actual: yes no no ?; weka: yes(0.25 0.75) yes(0.375 0.625) no(1 0) no(0.75 0.25)"},
        {{NULL, {"weka-confidence.csv"}},
         "actual: yes no no; weka-confidence: yes(0.25 0.75) yes(0.375 0.625) no(1 0)"},
        {{NULL, {"orange.csv"}},
         "pet: cat dog cat; kNN: cat(0.75 0.25) dog(0.25 0.75) cat(1 0); Tree: dog(0 1) dog(0 1) "
         "cat(1 0); folds: 0 1 0"},
        {{"d.csv=x,kind|7,b|8,c|9,a", {"lightgbm.txt"}},
         "kind: b c a; lightgbm: a(0.5 0.25 0.25) c(0.125 0.125 0.75) b(0.25 0.625 0.125)"},
        {{"pets.csv", {"xgboost.txt"}},
         "pet: cat dog cat; xgboost: cat(0.75 0.25) dog(0.125 0.875) dog(0.375 0.625)"},
        {{NULL, {"many-models.csv"}}, "y_true: 1.5 2.5 4; rf: 1.25 3 3.5; mine: 2 2.25 4.5"},
    };

    check(cases, G_N_ELEMENTS(cases));
}

static void
test_several_models_in_a_file(void)
{
    static const Case cases[] = {
        {{NULL, {"m.csv=y,A,B|1,1.5,2|4,3.5,5"}}, "y: 1 4; A: 1.5 3.5; B: 2 5"},
        {{NULL, {"m.csv=y,good,awful|1,1.5,200|4,3.5,500"}},
         "y: 1 4; good: 1.5 3.5; awful: 200 500"},
        {{NULL, {"m.csv=y,mine,age,income|1,1.5,30,2000|4,3.5,50,5000"}}, "y: 1 4; m: 1.5 3.5"},
        {{NULL, {"m.csv=y,pred_0,pred_1|0,0.25,0.5|1,0.75,0.875"}},
         "y: 0 1; pred_0: 0(0.75 0.25) 1(0.25 0.75); pred_1: 0(0.5 0.5) 1(0.125 0.875)"},
        {{NULL, {"m.csv=y,pred_0,pred_1|0,0.75,0.25|1,0.125,0.875"}},
         "y: 0 1; m: 0(0.75 0.25) 1(0.125 0.875)"},
        {{NULL, {"m.csv=y,model_1,model_2|1,1,2|2,2,2|1,1,1|2,1,2|1,1,1|2,2,1"}},
         "y: 1 2 1 2 1 2; model_1: 1 2 1 1 1 2; model_2: 2 2 1 2 1 1"},
        {{NULL, {"m.csv=y,rf_a,rf_b,svm_b,svm_a|a,0.75,0.25,0.125,0.875|b,0,1,0.75,0.25"}},
         "y: a b; rf: a(0.75 0.25) b(0 1); svm: a(0.875 0.125) b(0.25 0.75)"},
        {{NULL, {"m.csv=y,rf_pred,rf_prob,nb_pred|0,1,0.25,0|1,1,0.75,0"}},
         "y: 0 1; rf: 1(0.75 0.25) 1(0.25 0.75); nb_pred: 0 0"},
        {{NULL, {"m.csv=y,A,A:a,A:b,B|a,b,0.75,0.25,a|b,b,0,1,a"}},
         "y: a b; A: b(0.75 0.25) b(0 1); B: a a"},
        {{NULL, {"m.csv=y,pred_rf,mine|a,a,b|b,a,b"}}, "y: a b; pred_rf: a a; mine: b b"},
        {{NULL, {"m.csv=id,A,B|1,1.5,2|2,3.5,5"}}, "target: ? ?; A: 1.5 3.5; B: 2 5"},
        {{NULL, {"m.csv=price,A,B|10,11.5,12|20,18.5,21"}, "price"},
         "price: 10 20; A: 11.5 18.5; B: 12 21"},
    };

    check(cases, G_N_ELEMENTS(cases));
}

static void
test_traps(void)
{
    static const Case cases[] = {
        /* Features beside the predictions. */
        {{NULL, {"m.csv=flag,share,y_true,y_pred|1,0.5,0,0|0,0.25,1,0"}}, "y_true: 0 1; m: 0 0"},
        {{NULL, {"m.csv=rain_prob,y,prediction|0.5,1.5,2|0.25,3.5,3"}}, "y: 1.5 3.5; m: 2 3"},
        {{NULL, {"m.csv=y,y_a,y_b,pred|a,1,0,b|b,0,1,b"}}, "y: a b; m: b b"},
        {{NULL, {"m.csv=y,prediction,error,yhat_lower|1,1.5,0.5,1|3,2.5,0.5,2"}},
         "y: 1 3; m: 1.5 2.5"},
        {{"d.csv=id,x,y|1,2,1.5|2,3,3.5", {"m.csv=id,x,mine|1,2,2|2,3,3"}}, "y: 1.5 3.5; m: 2 3"},
        /* One probability: of the second class, of a named class, or of the predicted one. */
        {{NULL, {"m.csv=y,p|no,0.25|yes,0.75"}}, "y: no yes; m: no(0.75 0.25) yes(0.25 0.75)"},
        {{NULL, {"m.csv=y,p|no,0.25|yes,0.75"}, .positive_class = "NO"},
         "y: no yes; m: yes(0.25 0.75) no(0.75 0.25)"},
        {{NULL, {"m.csv=y,prob_no|no,0.75|yes,0.25"}},
         "y: no yes; m: no(0.75 0.25) yes(0.25 0.75)"},
        {{NULL, {"m.csv=y,p0|0,0.75|1,0.25"}}, "y: 0 1; m: 0(0.75 0.25) 1(0.25 0.75)"},
        {{NULL, {"m.csv=y,pred,prob|0,0,0.75|1,1,0.875"}},
         "y: 0 1; m: 0(0.75 0.25) 1(0.125 0.875)"},
        {{NULL, {"m.csv=y,pred,prob|a,a,0.5|b,b,0.75|c,c,0.4"}}, "y: a b c; m: a b c"},
        {{NULL, {"m.csv=y,prediction|0,0.25|1,0.75"}, .task = TUTTI_TASK_REGRESSION},
         "y: 0 1; m: 0.25 0.75"},
        {{NULL, {"m.csv=label,score|0,0.25|1,0.75"}}, "label: 0 1; m: 0(0.75 0.25) 1(0.25 0.75)"},
        {{NULL, {"m.csv=age,won,Label,Score|30,0,0,0.75|41,1,1,0.875"}},
         "won: 0 1; m: 0(0.75 0.25) 1(0.125 0.875)"},
        /* A column with the target's name. */
        {{"d.csv=id,won|1,0|2,1", {"m.csv=id,won|2,0|1,0"}}, "won: 0 1; m: 0 0"},
        {{"d.csv=id,won|1,0|2,1", {"m.csv=id,won,prob|1,1,0.75|2,0,0.25"}},
         "won: 0 1; m: 1(0.25 0.75) 0(0.75 0.25)"},
        {{NULL, {"m.csv=id,target|1,0.25|2,0.75"}}, "target: ? ?; m: 0.25 0.75"},
        {{NULL, {"m.csv=id,target|1,0.25|2,0.75", "solution.csv=id,target|2,1|1,0"}},
         "target: 0 1; m: 0(0.75 0.25) 1(0.25 0.75)"},
        {{"test.csv=id,legs,colour|1,4,red|2,2,blue", {"m.csv=id,kind|1,cat|2,hen"}},
         "kind: ? ?; m: cat hen"},
        {{"test.csv=id,sex,fare|1,f,9.5|2,m,7.5|3,f,80|4,m,8|5,m,30",
          {"m.csv=id,prob|1,0.25|2,0.5|3,0.25|4,0.75|5,1"}},
         "target: ? ? ? ? ?; m: 0(0.75 0.25) 0(0.5 0.5) 0(0.75 0.25) 1(0.25 0.75) 1(0 1)"},
        /* Spellings of one class, and a class that no row has. */
        {{"d.csv=y|Yes|No", {"m.csv=pred|yes|NO"}}, "y: Yes No; m: Yes No"},
        {{NULL, {"m.csv=y,prob_1.0,prob_0.0|0,0.25,0.75|1,1,0"}}, "y: 0 1; m: 0(0.75 0.25) 1(0 1)"},
        {{NULL, {"m.csv=y,p_a,p_b,p_c|a,0.5,0.25,0.25|b,0,0.25,0.75"}},
         "y: a b; m: a(0.5 0.25 0.25) c(0 0.25 0.75)"},
        {{NULL, {"m.csv=y,False,True|True,0.25,0.75|False,0.875,0.125"}},
         "y: True False; m: True(0.25 0.75) False(0.875 0.125)"},
        {{NULL, {"m.csv=y,p0,p1|0,0.49,0.49|1,0,1"}}, "y: 0 1; m: 0(0.5 0.5) 1(0 1)"},
        {{NULL, {"m.csv=실제값,예측값|1.5,2|3.5,3"}}, "실제값: 1.5 3.5; m: 2 3"},
    };

    check(cases, G_N_ELEMENTS(cases));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/conventions/tools", test_tools);
    g_test_add_func("/conventions/several-models-in-a-file", test_several_models_in_a_file);
    g_test_add_func("/conventions/traps", test_traps);
    return g_test_run();
}
