#include "engine/learners/generated.h"
#include "engine/learners/held-out.h"

#define N_ROWS 100
#define N_PARTS 5

/* Returns how often each row was set aside, over all the parts. */
static guint *
count_holdings(const TuttiFit *fit)
{
    guint *counts = g_new0(guint, N_ROWS);

    for (guint part = 0; part < N_PARTS; part++) {
        g_autofree gboolean *held = tutti_fit_hold_out(fit, part, N_PARTS);

        for (gsize row = 0; row < N_ROWS; row++) {
            counts[row] += held[row];
            if (fit->folds != NULL && fit->folds->groups != NULL)
                g_assert_cmpint(held[row], ==, held[fit->folds->groups[row]]);
        }
    }
    return counts;
}

static void
test_groups_stay_whole(void)
{
    g_autoptr(TuttiDataset) dataset = generated_dataset(N_ROWS, 2, 1);
    g_autoptr(TuttiFolds) folds = tutti_folds_new(N_ROWS, 5);
    g_autofree guint *counts = NULL;

    folds->groups = g_new(gint32, N_ROWS);
    for (gint32 row = 0; row < N_ROWS; row++)
        folds->groups[row] = row % 13;
    counts = count_holdings(&(TuttiFit){dataset, {NULL, N_ROWS}, .folds = folds});
    for (gsize row = 0; row < N_ROWS; row++)
        g_assert_cmpuint(counts[row], ==, 1);
}

/* The rows run backwards in time, three to a time: 0 and then 1 to 3 are the latest. The last fifth
 * would begin within the time of rows 19 to 21, which stays whole. */
static void
test_the_latest_rows_go(void)
{
    g_autoptr(TuttiDataset) dataset = generated_dataset(N_ROWS, 0, 1);
    g_autoptr(TuttiFolds) folds = tutti_folds_new(N_ROWS, 5);
    g_autofree guint *counts = NULL;

    folds->ordered = TRUE;
    folds->times = g_new(guint32, N_ROWS);
    for (guint32 row = 0; row < N_ROWS; row++)
        folds->times[row] = (N_ROWS - 1 - row) / 3;
    counts = count_holdings(&(TuttiFit){dataset, {NULL, N_ROWS}, .folds = folds});
    for (gsize row = 0; row < N_ROWS; row++)
        g_assert_cmpuint(counts[row], ==, row < 19 ? N_PARTS : 0);
}

static void
test_a_rare_class_is_kept(void)
{
    g_autoptr(TuttiDataset) dataset = generated_dataset(N_ROWS, 2, 1);
    g_autofree guint *counts = NULL;
    guint n_held = 0;

    for (gsize row = 0; row < N_ROWS; row++)
        generated_set_truth(dataset->target, row, row < 2);
    counts = count_holdings(&(TuttiFit){dataset, {NULL, N_ROWS}});
    for (gsize row = 0; row < N_ROWS; row++)
        n_held += counts[row];
    g_assert_cmpuint(counts[0] + counts[1], ==, 0);
    g_assert_cmpuint(n_held, ==, 98 - (N_PARTS - 1));
    g_assert_null(tutti_fit_hold_out(&(TuttiFit){dataset, {NULL, 3}}, 0, N_PARTS));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/held-out/groups", test_groups_stay_whole);
    g_test_add_func("/held-out/time", test_the_latest_rows_go);
    g_test_add_func("/held-out/rare-class", test_a_rare_class_is_kept);
    return g_test_run();
}
