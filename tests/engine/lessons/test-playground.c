#include "engine/lessons/playground.h"

#include <math.h>

#define N_SEEDS 30

static TuttiPlayground *
play(const TuttiSketch *sketch)
{
    g_autoptr(GError) error = NULL;
    TuttiPlayground *playground = tutti_playground_new(sketch, NULL, &error);

    g_assert_no_error(error);
    return playground;
}

static void
test_vote_wins_on_any_sample(void)
{
    double sums[TUTTI_N_PLAYERS] = {0};
    guint n_clear = 0;

    for (guint seed = 0; seed < N_SEEDS; seed++) {
        g_autoptr(TuttiPlayground) playground = NULL;
        TuttiSketch sketch;

        tutti_sketch_init(&sketch, TUTTI_SKETCH_VOTE_WINS, seed);
        playground = play(&sketch);
        for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++)
            sums[i] += playground->players[i].held_out_error;
        for (TuttiPlayer i = 0; i < TUTTI_PLAYGROUND_MEMBERS; i++)
            g_assert_cmpfloat(playground->players[playground->best_vote].held_out_error, <,
                              playground->players[i].held_out_error);
        g_assert_true(seed > 0 || playground->vote_is_clearly_better);
        n_clear += playground->vote_is_clearly_better;
    }
    g_assert_cmpuint(n_clear, >=, N_SEEDS * 4 / 5);
    for (TuttiPlayer vote = TUTTI_PLAYGROUND_MEMBERS; vote < TUTTI_N_PLAYERS; vote++)
        for (TuttiPlayer member = 0; member < TUTTI_PLAYGROUND_MEMBERS; member++)
            g_assert_cmpfloat(sums[vote], <, sums[member] / 2);
}

/* Where one learner suits the shape, two weaker ones cannot improve on it. */
static void
test_vote_does_not_always_win(void)
{
    g_autoptr(TuttiPlayground) playground = NULL;
    TuttiSketch sketch;

    tutti_sketch_init(&sketch, TUTTI_SKETCH_MOONS, 0);
    playground = play(&sketch);
    g_assert_cmpint(playground->best_member, ==, TUTTI_PLAYER_SVM);
    g_assert_false(playground->vote_is_clearly_better);
}

/* A lead of k points has a standard error of at least √k, so up to four are within two of them. */
static void
test_small_lead_is_not_clear(void)
{
    guint n_small = 0;

    for (guint seed = 0; seed < N_SEEDS; seed++) {
        g_autoptr(TuttiPlayground) playground = NULL;
        TuttiSketch sketch;
        double lead;

        tutti_sketch_init(&sketch, TUTTI_SKETCH_CIRCLES, seed);
        playground = play(&sketch);
        lead = sketch.n * (playground->players[playground->best_member].held_out_error -
                           playground->players[playground->best_vote].held_out_error);
        if (lead > 0.5 && lead < 4.5) {
            g_assert_false(playground->vote_is_clearly_better);
            n_small++;
        }
    }
    g_assert_cmpuint(n_small, >, 0);
}

/* Five of A at x = 1, five of B at x = 9, and one more B among the As. A stump misses only that
 * one, whether it has seen it or not. */
static void
test_errors_by_hand(void)
{
    g_autoptr(TuttiPlayground) playground = NULL;
    TuttiSketch sketch = {.depth = 1};
    const TuttiPlayed *tree;

    for (guint i = 0; i < 10; i++)
        tutti_sketch_add(&sketch, i < 5 ? 1 : 9, 5, i >= 5);
    tutti_sketch_add(&sketch, 1, 5, 1);
    playground = play(&sketch);
    tree = &playground->players[TUTTI_PLAYER_TREE];
    g_assert_cmpfloat_with_epsilon(tree->training_error, 1.0 / 11, 1e-12);
    g_assert_cmpfloat_with_epsilon(tree->held_out_error, 1.0 / 11, 1e-12);
    g_assert_cmpint(tree->answers->predictions.labels[0], ==, 0);
    g_assert_cmpint(tree->answers->predictions.labels[playground->slice.n_cells - 1], ==, 1);
}

/* Each of five points is a fold. A deep tree fits them all, and gives one that is held out the
 * value of its nearest neighbour: the misses are 1, 1, 2, 3 and 1. */
static void
test_depths_by_hand(void)
{
    static const double x[] = {1, 1.5, 2.5, 4.5, 9}, y[] = {1, 2, 4, 7, 8};
    g_autoptr(TuttiPlayground) playground = NULL;
    TuttiSketch sketch = {TRUE, 1};

    for (guint i = 0; i < G_N_ELEMENTS(x); i++)
        tutti_sketch_add(&sketch, x[i], y[i], 0);
    playground = play(&sketch);
    /* The stump parts 1, 2, 4 from 7, 8: squares of 14/3 and 1/2. */
    g_assert_cmpfloat_with_epsilon(playground->training[0], (14.0 / 3 + 0.5) / 5, 1e-6);
    g_assert_cmpfloat_with_epsilon(playground->training[TUTTI_PLAYGROUND_DEEPEST - 1], 0, 1e-9);
    g_assert_cmpfloat_with_epsilon(playground->held_out[TUTTI_PLAYGROUND_DEEPEST - 1], 16.0 / 5,
                                   1e-6);
}

static void
test_curve_is_averaged(void)
{
    g_autoptr(TuttiPlayground) playground = NULL;
    TuttiSketch sketch;

    tutti_sketch_init(&sketch, TUTTI_SKETCH_CURVE, 0);
    playground = play(&sketch);
    for (gsize cell = 0; cell < playground->slice.n_cells; cell++) {
        double at[TUTTI_N_PLAYERS], sum;

        for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++)
            at[i] = playground->players[i].answers->predictions.values[cell];
        sum = at[0] + at[1] + at[2];
        g_assert_cmpfloat_with_epsilon(at[TUTTI_PLAYER_SOFT_VOTE], sum / 3, 1e-9);
        g_assert_cmpfloat_with_epsilon(
            at[TUTTI_PLAYER_HARD_VOTE],
            sum - fmin(at[0], fmin(at[1], at[2])) - fmax(at[0], fmax(at[1], at[2])), 1e-9);
    }
}

/* Even points that all lie on one spot can be fitted, and so can classes A and C without B. */
static void
test_needs_five_of_two_classes(void)
{
    for (int is_curve = 0; is_curve < 2; is_curve++) {
        TuttiSketch sketch = {is_curve, 3};

        for (guint n = 0; n <= 12; n++) {
            g_autoptr(TuttiPlayground) playground = play(&sketch);

            g_assert_cmpint(playground->is_fitted, ==, n >= (is_curve ? 5 : 11));
            for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++)
                g_assert_true(isfinite(playground->players[i].held_out_error));
            tutti_sketch_add(&sketch, 5, 5, n < 6 ? 0 : 2);
        }
    }
}

static void
test_drawing_and_erasing(void)
{
    TuttiSketch sketch = {0};

    g_assert_false(tutti_sketch_add(&sketch, -1, 5, 0));
    g_assert_false(tutti_sketch_add(&sketch, 5, NAN, 0));
    while (tutti_sketch_add(&sketch, sketch.n % 2 == 0 ? 2 : 8, 5, (gint32)(sketch.n % 2)))
        continue;
    g_assert_cmpuint(sketch.n, ==, TUTTI_SKETCH_MOST_POINTS);
    g_assert_cmpuint(tutti_sketch_erase(&sketch, 2.3, 5.4, 0.49), ==, 0);
    g_assert_cmpuint(tutti_sketch_erase(&sketch, 2.3, 5.4, 0.51), ==, TUTTI_SKETCH_MOST_POINTS / 2);
    for (guint i = 0; i < sketch.n; i++)
        g_assert_true(sketch.x[i] == 8 && sketch.classes[i] == 1);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/playground/errors-by-hand", test_errors_by_hand);
    g_test_add_func("/playground/depths-by-hand", test_depths_by_hand);
    g_test_add_func("/playground/curve-is-averaged", test_curve_is_averaged);
    g_test_add_func("/playground/needs-five-of-two-classes", test_needs_five_of_two_classes);
    g_test_add_func("/playground/drawing-and-erasing", test_drawing_and_erasing);
    g_test_add_func("/playground/vote-does-not-always-win", test_vote_does_not_always_win);
    g_test_add_func("/playground/small-lead-is-not-clear", test_small_lead_is_not_clear);
    g_test_add_func("/playground/vote-wins-on-any-sample", test_vote_wins_on_any_sample);
    return g_test_run();
}
