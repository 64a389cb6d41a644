#include "run.h"

#define APPLY "apply --project p.tutti --predictions out.csv "

static void
save_blend(void)
{
    scratch_write("oof_rf.csv", "id,won,prob\n1,no,0.25\n2,yes,0.75\n");
    scratch_write("oof_nb.csv", "id,won,prob\n1,no,0.5\n2,yes,0.625\n");
    scratch_write("test_rf.csv", "id,won\n0090,1\n0007,0.25\n");
    scratch_write("test_nb.csv", "id,won\n0007,0.5\n0090,0.5\n");
    run_free(run_cli(0, "compare --outputs oof_rf.csv oof_nb.csv --weights 3,1 --save p.tutti"));
}

static void
test_imported(void)
{
    save_blend();
    run_free(run_cli(0, APPLY "--model manual --outputs test_rf.csv test_nb.csv"));
    scratch_assert("out.csv",
                   "id,manual,manual:no,manual:yes\n0090,yes,0.125,0.875\n0007,no,0.6875,0.3125\n");
    run_free(run_cli(0, APPLY
                     "--model manual --outputs test_nb.csv test_rf.csv --layout probabilities"));
    scratch_assert("out.csv", "id,won\n0007,0.3125\n0090,0.875\n");
    run_free(run_cli(0, APPLY "--model oof_rf --outputs test_rf.csv --layout answer"));
    scratch_assert("out.csv", "id,won\n0090,yes\n0007,no\n");
}

static void
test_unrelated_names_go_in_order(void)
{
    g_autoptr(Run) run = NULL;

    save_blend();
    scratch_write("first.csv", "id,prob\n5,1\n");
    scratch_write("second.csv", "id,prob\n5,0.5\n");
    run = run_cli(0, APPLY "--model manual --outputs first.csv second.csv --layout probabilities");
    scratch_assert("out.csv", "id,won\n5,0.875\n");
    support_assert_contains(run->err, "“first” was taken as the new predictions of “oof_rf”");
}

static void
test_refusals(void)
{
    save_blend();
    run_fails(1, APPLY "--model manual --outputs test_rf.csv", "oof_nb");
    run_fails(1, APPLY "--model oof_nb --outputs test_rf.csv", "oof_nb");
    run_fails(2, APPLY "--model oracle --outputs test_rf.csv", "soft-vote");
    run_fails(2, APPLY "--model manual", "--data");
    run_fails(
        2, "apply --project p.tutti --model oof_rf --outputs test_rf.csv --predictions test_rf.csv",
        "input");
    run_fails(
        2, "apply --project p.tutti --model oof_rf --outputs test_rf.csv --predictions oof_rf.csv",
        "input");
}

static void
test_trained(void)
{
    scratch_write_line_data("d.csv");
    run_free(run_cli(0, "compare --data d.csv --train tree --save p.tutti"));
    scratch_write("new.csv", "shade,X,id\ngreen,22,90071992547409931\nred,3,1.0\n");
    run_free(run_cli(0, APPLY "--model tree --data new.csv"));
    scratch_assert("out.csv", "id,tree\n90071992547409931,45\n1.0,7\n");
    scratch_write("lacking.csv", "id,shade\n1,red\n");
    run_fails(1, APPLY "--model tree --data lacking.csv", "“x”");
}

static void
test_trained_with_imported_that_adds_a_class(void)
{
    scratch_write("d.csv", "id,x,y\n1,1.5,b\n2,1.5,b\n3,1.5,b\n4,9.5,c\n5,9.5,c\n6,9.5,c\n");
    scratch_write("m.csv", "id,pred\n1,b\n2,b\n3,b\n4,c\n5,c\n6,b\n");
    run_free(run_cli(0, "compare --data d.csv --outputs m.csv --train tree --folds 3 --weights 1,3 "
                        "--save p.tutti"));
    scratch_write("new.csv", "id,x\n7,9.5\n8,1.5\n");
    scratch_write("m2.csv", "id,pred\n8,b\n7,a\n");
    run_free(run_cli(0, APPLY "--model manual --data new.csv --outputs m2.csv"));
    scratch_assert("out.csv", "id,manual,manual:a,manual:b,manual:c\n7,c,0.25,0,0.75\n8,b,0,1,0\n");
}

static void
test_without_truth(void)
{
    scratch_write("a.csv", "id,kind\n3,elk\n1,owl\n");
    scratch_write("b.csv", "id,kind\n1,owl\n3,owl\n");
    scratch_write("c.csv", "id,kind\n1,elk\n3,elk\n");
    run_free(run_cli(0, "compare --outputs a.csv b.csv c.csv --save p.tutti"));
    run_free(run_cli(0, APPLY "--model hard-vote --outputs a.csv b.csv c.csv --layout answer"));
    scratch_assert("out.csv", "id,kind\n3,elk\n1,owl\n");
}

/* Nine residuals, of which the largest in size is 4. */
static void
test_interval_of_an_import(void)
{
    scratch_write("oof.csv", "id,y_true,pred\n1,11,10\n2,18,20\n3,34,30\n4,39,40\n5,52,50\n"
                             "6,57,60\n7,71,70\n8,80,80\n9,91,90\n");
    scratch_write("new.csv", "id,y_true,pred\n21,28,25\n22,4,1\n23,6,-2\n");
    run_free(run_cli(0, "compare --outputs oof.csv --task regression --save p.tutti"));

    g_autoptr(Run) run = run_cli(0, APPLY "--outputs new.csv --interval 0.9 --warnings");
    g_autoptr(Run) refused = NULL;

    scratch_assert("out.csv", "id,oof,oof:low,oof:high,warning\n21,25,21,29,\n22,1,0,5,\n"
                              "23,-2,-6,2,\"negative answer, though y_true never was\"\n");
    /* (9 + 9 + 64) / 3, and the variance of 28, 4 and 6. */
    support_assert_contains(run->err, "3 rows with a true value: 27.333, against 118.222 for");
    support_assert_contains(run->err, "hold 66.7%");
    support_assert_contains(run->err, "Line 4 of “new.csv”: negative answer");
    refused = run_cli(0, APPLY "--outputs new.csv --interval 0.95");
    scratch_assert("out.csv", "id,oof,oof:low,oof:high\n21,25,,\n22,1,,\n23,-2,,\n");
    support_assert_contains(refused->err, "at least 19 held-out predictions");
    run_fails(2, APPLY "--outputs new.csv --interval 90", "between 0 and 1");
}

static void
test_ranked_with_inputs(void)
{
    scratch_write_line_data("d.csv");
    run_free(run_cli(0, "compare --data d.csv --train tree --save p.tutti"));
    scratch_write("new.csv", "id,x,shade,y,memo\n7,3,red,8,=1+1\n8,22,\"te,al\",45,\n");
    run_free(run_cli(0, APPLY "--data new.csv --layout auto --ranked --inputs --warnings"));
    scratch_assert("out.csv", "id,rank,x,shade,y,memo,tree,warning\n"
                              "8,1,22,\"te,al\",45,,45,\"shade “te,al” is a new category\"\n"
                              "7,2,3,red,8,'=1+1,7,\n");
}

static void
test_layout_follows_the_metric(void)
{
    g_autoptr(Run) run = NULL;

    save_blend();
    run = run_cli(0, APPLY "--model oof_rf --outputs test_rf.csv --layout auto");
    scratch_assert("out.csv", "id,won\n0090,yes\n0007,no\n");
    /* A submission's column is named like the truth, but is none. */
    g_assert_null(strstr(run->err, "true value"));
    run_free(run_cli(0, "compare --project p.tutti --metric auc --save p.tutti"));
    run_free(run_cli(0, APPLY "--model oof_rf --outputs test_rf.csv --layout auto"));
    scratch_assert("out.csv", "id,won\n0090,1\n0007,0.25\n");
    run_fails(2, APPLY "--model oof_rf --outputs test_rf.csv --interval 0.9", "holds classes");
}

static void
test_empty_rows_keep_their_places(void)
{
    scratch_write_line_data("d.csv");
    run_free(run_cli(0, "compare --data d.csv --train tree --save p.tutti"));
    scratch_write("new.csv", "x,shade\n,\n3,red\n\n,\n22,red\n3,red\n\n");
    run_free(run_cli(0, APPLY "--data new.csv"));
    scratch_assert("out.csv", "row,tree\n1,\n2,7\n3,\n4,\n5,45\n6,7\n");
    run_free(run_cli(0, APPLY "--data new.csv --ranked"));
    scratch_assert("out.csv", "row,rank,tree\n5,1,45\n2,2,7\n6,3,7\n");
    scratch_write("new.csv", "id,x,shade\n8,3,red\n,,\n9,22,red\n");
    run_free(run_cli(0, APPLY "--data new.csv"));
    scratch_assert("out.csv", "id,tree\n8,7\n,\n9,45\n");
    scratch_write("spaced.csv", "x,shade\r\r\n3,red\r\r\n22,red\r\r\n3,red\r\r\n");
    run_free(run_cli(0, APPLY "--data spaced.csv"));
    scratch_assert("out.csv", "row,tree\n1,7\n2,45\n3,7\n");
}

static void
test_held_out_with_extras(void)
{
    scratch_write("d.csv", "id,shade,y\n1,red,1.5\n2,blue,\n3,red,4.5\n");
    scratch_write("m.csv", "id,pred\n1,2\n2,3\n3,3.5\n");
    run_free(run_cli(0, "compare --data d.csv --target y --task regression --outputs m.csv "
                        "--predictions out.csv --include inputs,truth,error"));
    scratch_assert("out.csv", "id,shade,y,m,m:error,baseline\n1,red,1.5,2,0.5,3\n2,blue,,3,,\n"
                              "3,red,4.5,3.5,-1,3\n");
    run_fails(2, "compare --data d.csv --predictions out.csv --include all", "truth");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/apply/imported", test_imported);
    g_test_add_func("/apply/unrelated-names-go-in-order", test_unrelated_names_go_in_order);
    g_test_add_func("/apply/refusals", test_refusals);
    g_test_add_func("/apply/trained", test_trained);
    g_test_add_func("/apply/trained-with-imported-that-adds-a-class",
                    test_trained_with_imported_that_adds_a_class);
    g_test_add_func("/apply/without-truth", test_without_truth);
    g_test_add_func("/apply/interval-of-an-import", test_interval_of_an_import);
    g_test_add_func("/apply/ranked-with-inputs", test_ranked_with_inputs);
    g_test_add_func("/apply/layout-follows-the-metric", test_layout_follows_the_metric);
    g_test_add_func("/apply/empty-rows-keep-their-places", test_empty_rows_keep_their_places);
    g_test_add_func("/apply/held-out-with-extras", test_held_out_with_extras);
    return g_test_run();
}
