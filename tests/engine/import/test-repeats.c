#include "engine/import/joined.h"

#include "engine/base/random.h"
#include "support/support.h"

#define N_CASES 60
#define N_REPEATS 6

static void
assert_originals(const Files *files, const char *expected)
{
    g_autoptr(TuttiJoin) join = joined_new(files);
    g_autoptr(GString) found = g_string_new(NULL);

    for (gsize row = 0; join->originals != NULL && row < join->table->n_rows; row++)
        g_string_append_printf(found, "%d", join->originals[row]);
    g_assert_cmpstr(found->str, ==, expected);
}

static void
assert_refused(const Files *files, const char *part)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(joined_try(files, &error));
    support_assert_contains(error->message, part);
}

static void
test_with_ids(void)
{
    const char *twice = "a.csv=id,fold,y_true,pred|p,1,1.5,1|q,2,2.5,2|q,3,2.5,3|p,4,1.5,4";
    const char *once = "b.csv=id,pred|q,8|p,9";
    Files alone = {NULL, {twice, once}}, second = {NULL, {once, twice}};
    Files with_data = {"d.csv=id,x,y|q,1,2.5|p,2,1.5", {twice}, "y"};

    assert_originals(&(Files){NULL, {"a.csv=id,y_true,pred|p,1.5,1|q,2.5,2|q,2.5,3|p,1.5,4"}},
                     "0110");
    assert_originals(
        &(Files){NULL, {"a.csv=id,seed,y_true,pred|p,7,1.5,1|q,7,2.5,2|q,42,2.5,3|p,42,1.5,4"}},
        "0110");
    assert_originals(&alone, "0110");
    joined_assert(&alone, "y_true: 1.5 2.5 2.5 1.5; a: 1 2 3 4; b: 9 8 8 9");
    assert_originals(&second, "0101");
    joined_assert(&second, "y_true: 2.5 1.5 2.5 1.5; b: 8 9 8 9; a: 2 1 3 4");
    assert_originals(&with_data, "0101");
    joined_assert(&with_data, "y: 2.5 1.5 2.5 1.5; a: 2 1 3 4");
}

static void
test_what_is_no_repeat(void)
{
    assert_refused(&(Files){NULL, {"a.csv=id,y_true,pred|p,1.5,1|q,2.5,2|r,3.5,3|p,1.5,4"}}, "“p”");
    assert_refused(&(Files){NULL,
                            {"a.csv=id,fold,mtry,y_true,pred|p,1,2,1.5,1|q,2,2,2.5,2|"
                             "p,1,4,1.5,3|q,2,4,2.5,4"}},
                   "going by the column “mtry”");
    assert_refused(
        &(Files){NULL, {"a.csv=id,fold,y_true,pred|p,1,1.5,1|q,2,2.5,2|q,3,3.5,3|p,4,1.5,4"}},
        "the id “q”");
}

/* Five folds in each repeat, numbered on or afresh. Without `repeated`, all rows are new. */
static TuttiJoin *
join_without_ids(gboolean classes, gboolean repeated, gboolean afresh, guint32 *cases)
{
    g_autoptr(GString) text = g_string_new("a.csv=fold,y_true,a_pred,b_pred");
    TuttiRandom random = {1};

    if (classes)
        g_string_assign(text, "a.csv=fold,y_true,a_prob,b_prob");
    for (guint row = 0; row < N_CASES * N_REPEATS; row++)
        cases[row] = repeated ? row % N_CASES : row;
    for (guint row = 0; row < N_CASES * N_REPEATS; row++) {
        TuttiRandom own;

        if (row % N_CASES == 0)
            tutti_random_shuffle(&random, cases + row, N_CASES);
        own.state = tutti_seed_derive(1, cases[row]);
        g_string_append_printf(text, "|%u,", (afresh ? row % N_CASES : row) / (N_CASES / 5));
        if (classes)
            g_string_append_printf(text, "%u", cases[row] % 2);
        else
            g_string_append_printf(text, "%u.5", cases[row] / 2);
        for (guint model = 0; model < 2; model++)
            g_string_append_printf(text, ",%.4f",
                                   0.99 * tutti_random_uniform(&own) +
                                       0.002 * tutti_random_uniform(&random));
    }
    return joined_new(&(Files){NULL, {text->str}});
}

static void
test_without_ids(void)
{
    guint32 cases[N_CASES * N_REPEATS];

    for (guint way = 0; way < 4; way++) {
        g_autoptr(TuttiJoin) join = join_without_ids(way % 2, TRUE, way / 2, cases);

        g_assert_nonnull(join->originals);
        for (guint row = 0; row < G_N_ELEMENTS(cases); row++) {
            g_assert_cmpint(join->originals[row], <, N_CASES);
            g_assert_cmpuint(cases[join->originals[row]], ==, cases[row]);
        }
    }
}

static void
test_stratified_folds_are_no_repeats(void)
{
    guint32 cases[N_CASES * N_REPEATS];
    g_autoptr(TuttiJoin) join = join_without_ids(TRUE, FALSE, FALSE, cases);

    g_assert_null(join->originals);
    g_assert_cmpuint(join->n_folds, ==, 5 * N_REPEATS);
}

static void
test_training_rows(void)
{
    static const struct {
        Files files;
        const char *learned;
    } cases[] = {
        {{NULL, {"a.csv=split,y_true,pred|Train,1.5,1|valid,2.5,2|test,3.5,3"}}, "100"},
        {{NULL, {"a.csv=is_test,y_true,pred|1,1.5,1|0,2.5,2|0,3.5,3"}}, "011"},
        {{NULL, {"a.csv=is_train,y_true,pred|True,1.5,1|False,2.5,2|True,3.5,3"}}, "101"},
        {{NULL, {"a.csv=is_valid,y_true,pred|False,1.5,1|True,2.5,2|True,3.5,3"}}, "100"},
        {{NULL, {"a.csv=part,y_true,pred|in-sample,1.5,1|out-of-sample,2.5,2|in-sample,3.5,3"}},
         "101"},
        {{NULL, {"a.csv=split,y_true,pred|valid,1.5,1|test,2.5,2"}}, ""},
        {{NULL, {"a.csv=split,fold,y_true,pred|train,1,1.5,1|train,2,2.5,2|test,,,3"}}, ""},
        {{"d.csv=id,split,y|p,train,1.5|q,test,2.5", {"a.csv=id,pred|q,1|p,2"}, "y"}, "10"},
        {{"d.csv=id,split,y|p,train,1.5|q,test,", {"a.csv=id,pred|q,1|p,2"}, "y"}, ""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TuttiJoin) join = joined_new(&cases[i].files);
        g_autoptr(GString) found = g_string_new(NULL);

        for (gsize row = 0; join->learned != NULL && row < join->table->n_rows; row++)
            g_string_append_printf(found, "%d", join->learned[row]);
        g_assert_cmpstr(found->str, ==, cases[i].learned);
    }
    assert_refused(&(Files){NULL, {"a.csv=split,y_true,pred|train,1.5,1|train,2.5,2|test,,3"}},
                   "“split” marks every row");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/repeats/with-ids", test_with_ids);
    g_test_add_func("/repeats/no-repeat", test_what_is_no_repeat);
    g_test_add_func("/repeats/without-ids", test_without_ids);
    g_test_add_func("/repeats/stratified", test_stratified_folds_are_no_repeats);
    g_test_add_func("/repeats/training-rows", test_training_rows);
    return g_test_run();
}
