/* A model that a tool spreads over many columns reads as its tidy twin does. */
#include "joined.h"

#include "support/support.h"

/* Eighty rows, with a wrong answer on every fourth. Each letter of `row` stands for a cell. */
static char *
write_rows(const char *header, const char *row)
{
    GString *text = g_string_new(header);

    for (int i = 0; i < 80; i++) {
        int truth = i % 3 == 0, answer = truth != (i % 4 == 0), amount = 100 + i * 37 % 83;
        int sureness = 55 + i * 7 % 40, chance = answer ? sureness : 100 - sureness;

        for (const char *cell = row; *cell != '\0'; cell++) {
            g_string_append_c(text, cell == row ? '|' : ',');
            if (*cell == 't' || *cell == 'a') /* The truth and the answer, in words. */
                g_string_append(text, (*cell == 't' ? truth : answer) ? "dog" : "cat");
            else if (*cell == 'T' || *cell == 'A') /* And in numbers. */
                g_string_append_printf(text, "%d", *cell == 'T' ? truth : answer);
            else if (strchr("01c", *cell) != NULL) /* The chance of each class, and the answer's. */
                g_string_append_printf(text, "0.%02d",
                                       *cell == 'c'   ? sureness
                                       : *cell == '1' ? chance
                                                      : 100 - chance);
            else if (strchr("y-p+", *cell) != NULL) /* An amount, a forecast and its bounds. */
                g_string_append_printf(
                    text, "%d.5",
                    *cell == 'y' ? amount : amount + i % 5 + 9 * ((*cell == '+') - (*cell == '-')));
            else if (*cell == 'n') /* A small count. */
                g_string_append_printf(text, "%d", 1 + i % 7);
            else
                g_string_append(text, "cat or dog");
        }
    }
    return g_string_free(text, FALSE);
}

static void
test_one_model_in_many_columns(void)
{
    static const struct {
        const char *header, *row, *tidy_header, *tidy_row;
    } cases[] = {
        {"pet,Lin[dog],Prob[dog],Prob[cat],Most Likely pet", "tn10a", "p_cat,p_dog", "t01"},
        {"pet,Probability( pet=cat ),Probability( pet=dog )", "t01", "p_cat,p_dog", "t01"},
        {"pet,Scored Probabilities_cat,Scored Probabilities_dog,Scored Labels", "t01a",
         "p_cat,p_dog", "t01"},
        {"pet,$R-pet,$RC-pet,$RI-pet", "tacn", "p_cat,p_dog", "t01"},
        {"pet,_FROM_,_INTO_,IP_cat,IP_dog", "tta01", "p_cat,p_dog", "t01"},
        {"y,Dis_1,Dis0_2,Dis1_2", "TA01", "p0,p1", "T01"},
        {"y,y_1_PREDICTION,y_0_PREDICTION,y_PREDICTION", "T10A", "p0,p1", "T01"},
        {"y_true,top1,top1_prob,top2_prob", "tac0", "p_cat,p_dog", "t01"},
        {"y_true,pred_label,pred_idx,confidence", "taAc", "p_cat,p_dog", "t01"},
        {"y_true,first,second", "tac", "p_cat,p_dog", "t01"},
        {"y_true,prob,prob_rank,pred_decile", "T11n", "p0,p1", "T01"},
        {"actual,0.1,0.5,0.9", "y-p+", "pred", "yp"},
        {"actual,forecast,forecast_horizon", "ypn", "pred", "yp"},
        {"pet,predicted_label,labels", "ta.", "pred", "ta"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *header = g_strconcat("m.csv=", cases[i].header, NULL);
        g_autofree char *tidy_header = g_strconcat("m.csv=y_true,", cases[i].tidy_header, NULL);
        g_autofree char *file = write_rows(header, cases[i].row);
        g_autofree char *tidy = write_rows(tidy_header, cases[i].tidy_row);
        g_autoptr(TuttiJoin) join = joined_new(&(Files){NULL, {file}});
        g_autoptr(TuttiJoin) tidy_join = joined_new(&(Files){NULL, {tidy}});
        g_autofree char *read = joined_describe(join), *expected = joined_describe(tidy_join);

        g_test_message("%s", cases[i].header);
        g_assert_cmpstr(strchr(read, ':'), ==, strchr(expected, ':'));
    }
}

static void
test_truth_again_is_no_silent_model(void)
{
    g_autofree char *file = write_rows("m.csv=y_true,flag,ours", "TT1");
    g_autoptr(GError) error = NULL;

    g_assert_null(joined_try(&(Files){NULL, {file}}, &error));
    support_assert_contains(error->message, "more than one way");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/twins/one-model-in-many-columns", test_one_model_in_many_columns);
    g_test_add_func("/twins/truth-again", test_truth_again_is_no_silent_model);
    return g_test_run();
}
