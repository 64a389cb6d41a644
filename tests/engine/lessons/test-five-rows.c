#include "engine/lessons/five-rows.h"

#include <math.h>

#define N_SEEDS 200

static TuttiFiveRowsFit
fit_rows(TuttiFiveRows rows)
{
    g_autoptr(GError) error = NULL;
    TuttiFiveRowsFit fit;

    tutti_five_rows_fit(&rows, &fit, NULL, &error);
    g_assert_no_error(error);
    return fit;
}

static double
at_row(const TuttiTrace *curve, guint row)
{
    return curve->at[25 + 50 * row];
}

/* 1, 3, 8, 9, 4 have the mean 5. The stumps split after rows 2, 4 and 1. */
static void
test_boosting_by_hand(void)
{
    static const double residuals[][TUTTI_FIVE_ROWS] = {{-4, -2, 3, 4, -1},
                                                        {-1, 1, 1, 2, -3},
                                                        {-1.75, 0.25, 0.25, 1.25, 0},
                                                        {0, -0.1875, -0.1875, 0.8125, -0.4375}};
    static const double mse[] = {9.2, 3.2, 0.95, 0.184375};
    TuttiFiveRowsFit fit = fit_rows(TUTTI_FIVE_ROWS_INIT);

    for (guint round = 0; round <= TUTTI_FIVE_ROWS_MEMBERS; round++) {
        g_assert_cmpfloat_with_epsilon(fit.rounds[round].mse, mse[round], 1e-5);
        for (guint row = 0; row < TUTTI_FIVE_ROWS; row++)
            g_assert_cmpfloat_with_epsilon(fit.rounds[round].residuals[row], residuals[round][row],
                                           1e-5);
    }
    g_assert_cmpfloat_with_epsilon(at_row(&fit.rounds[1].stump, 1), -3, 1e-5);
    g_assert_cmpfloat_with_epsilon(at_row(&fit.rounds[1].stump, 2), 2, 1e-5);
}

/* The values all differ, so a tree gives a row its own value just if it drew that row. A row
 * escapes five draws with a chance of 0.8⁵. */
static void
test_trees_learn_the_draws_shown(void)
{
    TuttiFiveRows rows = TUTTI_FIVE_ROWS_INIT;
    double left_out = 0;

    for (rows.seed = 0; rows.seed < N_SEEDS; rows.seed++) {
        TuttiFiveRowsFit fit = fit_rows(rows);

        for (guint row = 0; row < TUTTI_FIVE_ROWS; row++) {
            double sum = 0;

            for (const TuttiBagStep *bag = fit.bags; bag < fit.bags + TUTTI_FIVE_ROWS_MEMBERS;
                 bag++) {
                gboolean is_drawn = FALSE;

                for (guint i = 0; i < TUTTI_FIVE_ROWS; i++)
                    is_drawn |= bag->draws[i] == row;
                g_assert_cmpint(fabs(at_row(&bag->tree, row) - rows.values[row]) < 1e-5, ==,
                                is_drawn);
                left_out += !is_drawn;
                sum += at_row(&bag->tree, row);
            }
            g_assert_cmpfloat_with_epsilon(at_row(&fit.average, row), sum / 3, 1e-5);
        }
    }
    g_assert_cmpfloat_with_epsilon(left_out / (N_SEEDS * 15), pow(0.8, 5), 0.02);
}

static void
test_equal_rows_leave_nothing_to_boost(void)
{
    TuttiFiveRowsFit fit = fit_rows((TuttiFiveRows){{4, 4, 4, 4, 4}});

    g_assert_cmpfloat(fit.rounds[TUTTI_FIVE_ROWS_MEMBERS].mse, ==, 0);
    g_assert_cmpfloat(at_row(&fit.rounds[TUTTI_FIVE_ROWS_MEMBERS].sum, 0), ==, 4);
}

static const TuttiDecomposition *
part_of(const TuttiBiasVariance *measured, TuttiSubject subject)
{
    return &g_array_index(measured->parts, TuttiDecomposition, subject);
}

/* A full-grown tree repeats one row's noise, whose variance is 1, and a flat line leaves no bias.
 */
static void
test_noise_is_variance_not_bias(void)
{
    g_autoptr(TuttiBiasVariance) measured =
        tutti_five_rows_measure(&(TuttiFiveRows){{4, 4, 4, 4, 4}}, NULL, NULL);

    g_assert_cmpfloat_with_epsilon(part_of(measured, TUTTI_SUBJECT_DEEP_TREE)->variance, 1, 0.2);
    g_assert_cmpfloat(part_of(measured, TUTTI_SUBJECT_DEEP_TREE)->bias, <, 0.05);
}

static void
test_conclusion_holds_on_any_samples(void)
{
    TuttiFiveRows rows = TUTTI_FIVE_ROWS_INIT;

    for (rows.seed = 0; rows.seed < 10; rows.seed++) {
        g_autoptr(TuttiBiasVariance) measured = tutti_five_rows_measure(&rows, NULL, NULL);

        g_assert_cmpfloat(part_of(measured, TUTTI_SUBJECT_BAGGED_TREES)->variance, <,
                          0.7 * part_of(measured, TUTTI_SUBJECT_DEEP_TREE)->variance);
        g_assert_cmpfloat(part_of(measured, TUTTI_SUBJECT_BOOSTED_STUMPS)->bias, <,
                          0.1 * part_of(measured, TUTTI_SUBJECT_STUMP)->bias);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/five-rows/boosting-by-hand", test_boosting_by_hand);
    g_test_add_func("/five-rows/trees-learn-the-draws-shown", test_trees_learn_the_draws_shown);
    g_test_add_func("/five-rows/equal-rows", test_equal_rows_leave_nothing_to_boost);
    g_test_add_func("/five-rows/noise-is-variance", test_noise_is_variance_not_bias);
    g_test_add_func("/five-rows/conclusion-holds", test_conclusion_holds_on_any_samples);
    return g_test_run();
}
