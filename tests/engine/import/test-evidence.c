/* Each rule of evidence, on twenty rows that are made up to need it. */
#include "joined.h"

#include "engine/import/roles/question.h"

#include <math.h>

#define N_ROWS 20

/* Each letter stands for one column. */
static void
append_cell(GString *text, char column, guint row)
{
    double chance = (row * 7 % N_ROWS + 0.5) / N_ROWS, value = 10 + row * 13 % N_ROWS;
    int label = chance > 0.5, truth = row % 5 == 0 ? !label : label;
    double guess = value + sin(row), other = 50 + row * 3 % N_ROWS;
    const struct {
        char column;
        double number;
        const char *words[2];
    } cells[] = {
        {'t', truth},
        {'T', truth, {"benign", "malignant"}},
        {'i', truth, {"B", "M"}},
        {'r', !truth},
        {'l', label},
        {'L', label, {"benign", "malignant"}},
        {'s', !label},
        {'p', chance},
        {'q', 1 - chance},
        {'c', chance > 0.2},
        {'k', label == truth},
        {'y', value + 0.5},
        {'g', guess},
        {'e', guess - value - 0.5},
        {'a', guess - 2 - cos(row)},
        {'b', guess + 2 + cos(row)},
        {'z', other + 0.5},
        {'h', other + cos(row)},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
        if (cells[i].column == column && cells[i].words[0] != NULL)
            g_string_append_printf(text, ",%s", cells[i].words[(int)cells[i].number]);
        else if (cells[i].column == column)
            g_string_append_printf(text, ",%g", cells[i].number);
    }
}

static char *
dup_file(const char *name, const char *header, const char *columns)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s=id,%s", name, header);
    for (guint row = 0; row < N_ROWS; row++) {
        g_string_append_printf(text, "|r%u", row);
        for (const char *column = columns; *column != '\0'; column++)
            append_cell(text, *column, row);
    }
    return g_string_free(text, FALSE);
}

/* The truth and the predictions, without the name of the target. */
static char *
describe(const char *data, const char *header, const char *columns)
{
    g_autofree char *file = dup_file("m.csv", header, columns);
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiJoin) join = joined_try(&(Files){data, {file}}, &error);
    g_autofree char *whole = join != NULL ? joined_describe(join) : NULL;

    return g_strdup(join != NULL ? strchr(whole, ':') : error->message);
}

static void
test_reads_as_its_plain_twin(void)
{
    static const char *const cases[][4] = {
        /* A model's answer, at any cut, and under any name. */
        {"label,prob,relapse", "lpt", "y_true,pred,prob", "tlp"},
        {"y_true,prob,flagged", "tpc", "y_true,pred,prob", "tcp"},
        {"y_true,rule_pred,rule_score", "tcp", "y_true,pred,prob", "tcp"},
        {"y_true,pred,risk", "tlp", "y_true,pred,prob", "tlp"},
        /* The truth or the labels twice, in numbers and in words. */
        {"true_label,true_name,pred_label,pred_name,prob", "tTlLp", "y_true,pred,prob", "TLp"},
        {"label,finding,pred,prob", "rTsq", "y_true,pred,prob", "TLp"},
        /* Whose a probability is. */
        {"y_true,pred,prob", "TLq", "y_true,pred,prob", "TLp"},
        {"result,elo_benign,elo_malignant", "iqp", "y_true,prob_B,prob_M", "iqp"},
        /* Errors and bounds, and what they show. */
        {"y_true,rf,heron", "tlk", "y_true,pred", "tl"},
        {"stock,paid,pred,gap,rate", "hygez", "y_true,pred", "yg"},
        {"y_true,quartz,heron,mango", "yagb", "y_true,pred", "yg"},
        {"y_true,pred_low,pred_mid,pred_high", "yagb", "y_true,pred", "yg"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *own = describe(NULL, cases[i][0], cases[i][1]);
        g_autofree char *plain = describe(NULL, cases[i][2], cases[i][3]);

        g_test_message("%s", cases[i][0]);
        g_assert_true(g_str_has_prefix(plain, ":"));
        g_assert_cmpstr(own, ==, plain);
    }
}

static void
test_numbers_paired_with_the_dataset(void)
{
    g_autofree char *data = dup_file("d.csv", "finding", "T");
    g_autofree char *own = describe(data, "label,prediction,prob_0,prob_1", "rspq");
    g_autofree char *plain = describe(NULL, "y_true,pred,prob", "TLp");

    g_assert_cmpstr(own, ==, plain);
}

static void
test_models_that_keep_their_order(void)
{
    static const char *const headers[] = {"y,xgb_pred,lgbm_pred,rf_pred", "y,m1,m2,m3"};

    for (guint i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autofree char *file = dup_file("m.csv", headers[i], "yagb");
        g_autoptr(TuttiJoin) join = joined_new(&(Files){NULL, {file}});

        g_assert_cmpuint(join->members->len, ==, 3);
    }
}

static void
test_models_that_count_up(void)
{
    g_autoptr(GString) text = g_string_new("m.csv=y,over,under,exact");
    g_autoptr(TuttiJoin) join = NULL;

    for (guint row = 1; row <= 2 * N_ROWS; row++)
        g_string_append_printf(text, "|%u,%u.5,%u.5,%u", row, row, row - 1, row);
    join = joined_new(&(Files){NULL, {text->str}});
    g_assert_cmpuint(join->members->len, ==, 3);
}

static void
test_two_targets(void)
{
    g_autofree char *file = dup_file("m.csv", "actual_size,actual_mass,pred_one,pred_two", "yzgh");
    g_autoptr(GError) error = NULL;
    GPtrArray *choices;

    g_assert_null(joined_try(&(Files){NULL, {file}}, &error));
    choices = tutti_error_get_choices(error);
    g_assert_cmpuint(choices->len, ==, 2);
    for (guint i = 0; i < 2; i++) {
        GHashTable *roles = ((TuttiReadingChoice *)choices->pdata[i])->roles;
        const TuttiColumnRole *size = g_hash_table_lookup(roles, "actual_size");
        const TuttiColumnRole *one = g_hash_table_lookup(roles, "pred_one");
        const TuttiColumnRole *two = g_hash_table_lookup(roles, "pred_two");

        g_assert_cmpint(one->role == TUTTI_ROLE_PREDICTION, ==, size->role == TUTTI_ROLE_TRUTH);
        g_assert_cmpint(one->role, !=, two->role);
    }
}

static void
test_long_table_under_any_name(void)
{
    g_autoptr(GString) text = g_string_new("m.csv=id,flavour,y,pred");
    g_autoptr(TuttiJoin) join = NULL;

    for (guint line = 0; line < 2 * N_ROWS; line++) {
        g_string_append_printf(text, "|r%u,%s", line / 2, line % 2 == 0 ? "mild" : "hot");
        append_cell(text, 'y', line / 2);
        append_cell(text, "ga"[line % 2], line / 2);
    }
    join = joined_new(&(Files){NULL, {text->str}});
    g_assert_cmpuint(join->table->n_rows, ==, N_ROWS);
    g_assert_cmpstr(((TuttiMember *)join->members->pdata[1])->name, ==, "hot");
}

static void
test_packed_cells(void)
{
    joined_assert(&(Files){NULL, {"a.csv=y,pred|1.5,[1.25]|2.5,[2.75]"}},
                  "y: 1.5 2.5; a: 1.25 2.75");
    joined_assert(&(Files){NULL, {"a.csv=y,probs|b,[0.25 0.75]|a,[1. 0.]|a,"}},
                  "y: b a a; a: b(0.25 0.75) a(1 0) -");
}

static void
test_labels_without_a_truth(void)
{
    const char *first = "a.csv=id,pred|1,7|2,0|3,4|4,8|5,1|6,5|7,3|8,9|9,2|10,6";
    g_autoptr(TuttiJoin) digits = joined_new(
        &(Files){NULL, {first, "b.csv=id,pred|10,6|9,2|8,4|7,3|6,6|5,1|4,8|3,9|2,0|1,7"}});
    g_autoptr(TuttiJoin) counts = joined_new(
        &(Files){NULL, {first, "b.csv=id,pred|1,8|2,1|3,4|4,7|5,2|6,6|7,3|8,10|9,0|10,5"}});

    g_assert_cmpint(digits->target->task, ==, TUTTI_TASK_CLASSIFICATION);
    g_assert_cmpint(counts->target->task, ==, TUTTI_TASK_REGRESSION);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/evidence/plain-twin", test_reads_as_its_plain_twin);
    g_test_add_func("/evidence/numbers-paired-with-the-dataset",
                    test_numbers_paired_with_the_dataset);
    g_test_add_func("/evidence/models-that-keep-their-order", test_models_that_keep_their_order);
    g_test_add_func("/evidence/models-that-count-up", test_models_that_count_up);
    g_test_add_func("/evidence/two-targets", test_two_targets);
    g_test_add_func("/evidence/long-table-under-any-name", test_long_table_under_any_name);
    g_test_add_func("/evidence/packed-cells", test_packed_cells);
    g_test_add_func("/evidence/labels-without-a-truth", test_labels_without_a_truth);
    return g_test_run();
}
