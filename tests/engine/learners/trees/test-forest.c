#include "trial.h"

#include "engine/metrics/scores.h"

#define N_ROWS 300
#define N_TREES 5

static void
check_vote(guint n_classes, const char *settings, gboolean is_hard)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, n_classes, TRUE);
    g_autoptr(TuttiModel) model = trial_fit(dataset, settings);
    g_autofree double *predictions = trial_predict(model, dataset);
    double expected[3 * N_ROWS] = {0}, own[3 * N_ROWS];
    gsize width = model->n_outputs;

    g_assert_cmpuint(model->n_bags, ==, N_TREES);
    for (guint bag = 0; bag < N_TREES; bag++) {
        model->klass->predict_bag(model, bag, dataset, (TuttiRows){NULL, N_ROWS}, own, NULL);
        for (gsize i = 0; i < N_ROWS * width; i++) {
            gboolean is_top = i % width == tutti_most_probable(own + i / width * width, width);

            expected[i] += (is_hard ? is_top : own[i]) / N_TREES;
        }
    }
    trial_assert_close(predictions, expected, N_ROWS * width, 1e-11);
}

static void
test_votes_of_the_bags(void)
{
    check_vote(0, "forest trees=5", FALSE);
    check_vote(3, "forest trees=5 depth=3", TRUE);
    check_vote(2, "forest trees=5 depth=3 vote=soft", FALSE);
}

static void
test_ties_go_to_the_larger_probability(void)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, 2, TRUE);
    g_autoptr(TuttiModel) hard = trial_fit(dataset, "forest trees=2 depth=2");
    g_autoptr(TuttiModel) soft = trial_fit(dataset, "forest trees=2 depth=2 vote=soft");
    g_autofree double *votes = trial_predict(hard, dataset), *means = trial_predict(soft, dataset);
    guint n_won_by_second = 0;

    for (gsize i = 0; i < 2 * N_ROWS; i += 2) {
        if (votes[i] > 0.4 && votes[i] < 0.6) {
            g_assert_cmpuint(tutti_most_probable(votes + i, 2), ==,
                             tutti_most_probable(means + i, 2));
            n_won_by_second += tutti_most_probable(votes + i, 2);
        }
    }
    g_assert_cmpuint(n_won_by_second, >, 0);
}

/* A full tree gives back the target of just those rows that it was grown on. */
static void
test_draws_are_what_a_bag_saw(void)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, 0, TRUE);
    g_autoptr(TuttiModel) model = NULL;
    double weights[N_ROWS], own[N_ROWS];
    guint32 draws[N_ROWS];
    guint n_draws = 0;

    for (gsize row = 0; row < N_ROWS; row++) {
        dataset->target->values[row] += (double)row / 1e6;
        weights[row] = row % 10 != 0;
    }
    model = trial_try(dataset, "forest trees=5", (TuttiFit){.weights = weights}, NULL);
    model->klass->count_draws(model, 3, draws);
    model->klass->predict_bag(model, 3, dataset, (TuttiRows){NULL, N_ROWS}, own, NULL);
    for (gsize row = 0; row < N_ROWS; row++) {
        g_assert_cmpint(own[row] == dataset->target->values[row], ==, draws[row] > 0);
        g_assert_true(weights[row] > 0 || draws[row] == 0);
        n_draws += draws[row];
    }
    g_assert_cmpuint(n_draws, ==, 270);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/forest/votes-of-the-bags", test_votes_of_the_bags);
    g_test_add_func("/forest/draws-are-what-a-bag-saw", test_draws_are_what_a_bag_saw);
    g_test_add_func("/forest/ties-go-to-the-larger-probability",
                    test_ties_go_to_the_larger_probability);
    return g_test_run();
}
