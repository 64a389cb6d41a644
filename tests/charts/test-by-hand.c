/* The lessons on the mean and on votes, against figures worked out by hand. */
#include "charts/lessons/by-hand.h"
#include "support/support.h"

#define assert_near(value, expected) g_assert_cmpfloat_with_epsilon(value, expected, 1e-12)

static const TuttiPoll hard_against_soft = {
    FALSE,          3, 3, {"1", "2", "3"}, {{0.7, 0.2, 0.1}, {0.4, 0.3, 0.3}, {0, 0.9, 0.1}},
    {0.8, 0.8, 0.8}};
static const TuttiPoll weighted = {
    FALSE, 3, 2, {"male", "female"}, {{0.7, 0.3}, {0.8, 0.2}, {0.1, 0.9}}, {0.4, 0.5, 0.95}};

/* Its words and then its numbers. It is drawn too, which must not warn. */
static char *
read_chart(const TuttiChartKind *kind, gconstpointer state)
{
    g_autoptr(TuttiChart) chart = kind->build_from(state, NULL, NULL);
    g_autofree char *words = tutti_chart_describe(chart), *numbers = tutti_chart_tabulate(chart);
    cairo_surface_t *image = tutti_chart_render(chart, &(TuttiPicture){640, 400}, NULL);

    g_assert_cmpint(cairo_surface_status(image), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(image);
    return g_strjoin("\n", words, numbers, NULL);
}

static void
assert_chart_says(const TuttiChartKind *kind, gconstpointer state, const char *part)
{
    g_autofree char *text = read_chart(kind, state);

    support_assert_contains(text, part);
}

static void
test_scores(void)
{
    TuttiSquaresState state = {1, {{3, {1, 2, 6}, {2, 2, 4}}}, .high = 7};
    TuttiHandScores scores = tutti_hand_sample_score(&state.samples[0]);

    assert_near(scores.error[0], -1);
    assert_near(scores.squared_error[2], 4);
    assert_near(scores.squared_deviation[2], 9);
    assert_near(scores.mean, 3);
    assert_near(scores.variance, 14.0 / 3);
    assert_near(scores.mse, 5.0 / 3);
    assert_near(scores.r2, 9.0 / 14);
    assert_chart_says(&tutti_squares_chart, &state, "R² = 1 − 1.667 / 4.667 = 0.6429");
    assert_chart_says(&tutti_squares_chart, &state, "Error²\t3\t4\t4\n");
    state.as_table = TRUE;
    assert_chart_says(&tutti_squares_chart, &state, "(Actual − mean)²\t3\t\t9\n");
    state.as_table = FALSE;
    state.samples[0].predicted[2] = 0;
    assert_chart_says(&tutti_squares_chart, &state, "worse than guessing the mean");
    state.samples[0] = tutti_hand_sample_of_example("constant");
    assert_chart_says(&tutti_squares_chart, &state, "there is no R². The MSE is still 0.01667");
}

static void
test_same_mse(void)
{
    TuttiSquaresState state = {
        2,
        {tutti_hand_sample_of_example("apartments"), tutti_hand_sample_of_example("bread")},
        .high = 1200};

    assert_chart_says(&tutti_squares_chart, &state, "Both models have an MSE of 2,500");
    state.samples[1].predicted[0] = state.samples[1].actual[0];
    /* An error of 40 is gone from twelve rows. */
    assert_chart_says(&tutti_squares_chart, &state, "For bread the MSE is 2,367");
}

static void
test_descent_ends_at_the_mean(void)
{
    TuttiSquaresState state = {1, {tutti_hand_sample_of_example("mean-baseline")}, TRUE, 0, 20};
    TuttiHandSample *sample = &state.samples[0];
    guint n_steps = 0;

    tutti_hand_sample_predict_always(sample, 15);
    assert_chart_says(&tutti_squares_chart, &state, "10 + (15 − 10)² = 35");
    for (double mse = 35; tutti_hand_sample_descend(sample); n_steps++) {
        g_assert_cmpfloat(tutti_hand_sample_score(sample).mse, <, mse);
        mse = tutti_hand_sample_score(sample).mse;
    }
    g_assert_cmpuint(n_steps, >, 10);
    assert_near(sample->predicted[9], 10);
    assert_chart_says(&tutti_squares_chart, &state, "ends at the mean, 10");
    *sample = (TuttiHandSample){2, {-1, -3}, {1, 1}};
    assert_chart_says(&tutti_squares_chart, &state, "1 + (1 − (−2))² = 10");
}

static void
test_places_in_data(void)
{
    TuttiSquaresState state = {1, {{2, {2, 8}, {3, 6}}}, .high = 10};
    g_autoptr(TuttiChart) chart = tutti_squares_chart.build_from(&state, NULL, NULL);
    g_auto(TuttiProbe) probe = {NULL};
    TuttiSpot spot;

    cairo_surface_destroy(tutti_chart_render(chart, &TUTTI_PICTURE_INIT, NULL));
    g_assert_false(tutti_chart_locate(chart, 1, 1, &spot));
    /* The last datum is the second row's actual value, in the model's plot. */
    g_assert_true(tutti_chart_step(chart, 100, &probe));
    g_assert_true(tutti_chart_locate(chart, probe.area.x, probe.area.y, &spot));
    g_assert_cmpuint(spot.plot, ==, 1);
    assert_near(spot.x, 2);
    assert_near(spot.y, 8);
    g_assert_cmpfloat(tutti_spot_moved(&spot, 0, 20).y, <, 8);
    g_assert_cmpfloat(tutti_spot_moved(&spot, 0, -1e6).y, <, 11);
}

static void
test_hard_against_soft(void)
{
    TuttiPollCount hard = tutti_poll_count(&hard_against_soft, TUTTI_POLL_HARD);
    TuttiPollCount soft = tutti_poll_count(&hard_against_soft, TUTTI_POLL_SOFT);

    g_assert_cmpint(hard.winner, ==, 0);
    assert_near(hard.sums[0], 2);
    assert_near(hard.shares[1], 1.0 / 3);
    g_assert_cmpint(soft.winner, ==, 1);
    assert_near(soft.sums[0], 1.1);
    assert_near(soft.sums[1], 1.4);
    assert_near(soft.sums[2], 0.5);
    assert_chart_says(&tutti_poll_chart, &hard_against_soft, "The hard vote picks “1”");
}

static void
test_weighted(void)
{
    TuttiPollCount count = tutti_poll_count(&weighted, TUTTI_POLL_WEIGHTED);

    g_assert_cmpint(tutti_poll_count(&weighted, TUTTI_POLL_SOFT).winner, ==, 0);
    g_assert_cmpint(count.winner, ==, 1);
    assert_near(count.terms[2][1], 0.855);
    assert_near(count.sums[0], 0.775);
    assert_near(count.sums[1], 1.075);
    assert_near(count.shares[1], 1.075 / 1.85);
    assert_chart_says(&tutti_poll_chart, &weighted, "Accuracy-weighted → female");
}

static void
test_ties(void)
{
    TuttiPoll poll = {FALSE, 2, 2, {"b", "a"}, {{0.9, 0.1}, {0.4, 0.6}}, {1, 1}};
    TuttiPollCount count = tutti_poll_count(&poll, TUTTI_POLL_HARD);

    g_assert_true(count.tie);
    g_assert_cmpint(count.winner, ==, 0);
    assert_chart_says(&tutti_poll_chart, &poll, "A tie goes to");

    /* With equal probability too, “a” comes first wherever it is listed. */
    memcpy(poll.given[0], (double[]){0.6, 0.4}, 2 * sizeof(double));
    g_assert_cmpint(tutti_poll_count(&poll, TUTTI_POLL_HARD).winner, ==, 1);
}

static void
test_unsound_polls(void)
{
    TuttiPoll poll = {FALSE, 2, 2, {"a", "b"}, {{0, 0}, {0.3, 0.9}}, {0.9, 0}};
    TuttiPollCount count = tutti_poll_count(&poll, TUTTI_POLL_WEIGHTED);

    assert_near(tutti_poll_count(&poll, TUTTI_POLL_HARD).sums[0], 0);
    g_assert_true(count.weightless);
    assert_near(count.sums[1], 0.75);
    assert_chart_says(&tutti_poll_chart, &poll, "Model A gives no probabilities");
    assert_chart_says(&tutti_poll_chart, &poll, "Model B’s probabilities add up to 1.2");
    poll.given[1][0] = poll.given[1][1] = 0;
    assert_chart_says(&tutti_poll_chart, &poll, "no model votes");
}

static void
test_numbers(void)
{
    TuttiPoll poll = {TRUE, 3, 2, {"P", "Q"}, {{5.5, 5.5}, {5, 7}, {4.5, 4.5}}};

    assert_chart_says(
        &tutti_poll_chart, &poll,
        "P: the average is 5 and the median is 5. Q: the average is 5.667 and the median is 5.5.");
}

static void
test_independent_voters(void)
{
    /* 0.7³ + 3 × 0.7² × 0.3, and likewise for five. */
    assert_near(tutti_jury_accuracy((TuttiJury){1, 0.7}), 0.7);
    assert_near(tutti_jury_accuracy((TuttiJury){3, 0.7}), 0.784);
    assert_near(tutti_jury_accuracy((TuttiJury){5, 0.7}), 0.83692);
    assert_near(tutti_jury_accuracy((TuttiJury){3, 0.4}), 0.352);
    assert_near(tutti_jury_accuracy((TuttiJury){101, 0.5}), 0.5);
    g_assert_cmpuint(tutti_jury_size_to_beat((TuttiJury){.accuracy = 0.7}, 0.7), ==, 3);
    g_assert_cmpuint(tutti_jury_size_to_beat((TuttiJury){.accuracy = 0.7}, 0.8), ==, 5);
    g_assert_cmpuint(tutti_jury_size_to_beat((TuttiJury){.accuracy = 0.5}, 0.5), ==, 0);
}

static void
test_correlated_voters(void)
{
    TuttiJuryState state = {{3, 0.7, 0.5}, 0.75};

    /* (0.7 × 1.7 × 2.7 + 3 × 0.7 × 1.7 × 0.3) / (1 × 2 × 3) */
    assert_near(tutti_jury_accuracy(state.jury), 0.714);
    assert_near(tutti_jury_accuracy((TuttiJury){101, 0.7, 1}), 0.7);
    /* It is the correlation that it claims to be: P(both) = p² + ρ p (1 − p). */
    assert_near(tutti_jury_chance((TuttiJury){2, 0.7, 0.2}, 2), 0.49 + 0.2 * 0.21);
    /* Under a uniform difficulty, every count is as likely. */
    assert_near(tutti_jury_chance((TuttiJury){9, 0.5, 1.0 / 3}, 2), 0.1);
    assert_chart_says(&tutti_jury_chart, &state, "It takes 3 independent voters");
    assert_chart_says(&tutti_jury_chart, &state, "With a correlation of 0.5, not even 101 do.");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/by-hand/scores", test_scores);
    g_test_add_func("/by-hand/same-mse", test_same_mse);
    g_test_add_func("/by-hand/descent-ends-at-the-mean", test_descent_ends_at_the_mean);
    g_test_add_func("/by-hand/places-in-data", test_places_in_data);
    g_test_add_func("/by-hand/hard-against-soft", test_hard_against_soft);
    g_test_add_func("/by-hand/weighted", test_weighted);
    g_test_add_func("/by-hand/ties", test_ties);
    g_test_add_func("/by-hand/unsound-polls", test_unsound_polls);
    g_test_add_func("/by-hand/numbers", test_numbers);
    g_test_add_func("/by-hand/independent-voters", test_independent_voters);
    g_test_add_func("/by-hand/correlated-voters", test_correlated_voters);
    return g_test_run();
}
