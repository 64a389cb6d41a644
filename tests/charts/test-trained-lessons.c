#include "charts/lessons/five-rows.h"
#include "charts/lessons/playground.h"

static void
assert_says(const TuttiChartKind *kind, gconstpointer state, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiChart) chart = kind->build_from(state, NULL, &error);
    g_autofree char *description = NULL, *numbers = NULL, *all = NULL;

    g_assert_no_error(error);
    cairo_surface_destroy(tutti_chart_render(chart, &(TuttiPicture){360, 260}, &error));
    g_assert_no_error(error);
    description = tutti_chart_describe(chart);
    numbers = tutti_chart_tabulate(chart);
    all = g_strconcat(description, numbers, NULL);
    if (strstr(all, words) == NULL)
        g_error("%s does not say “%s”: %s", kind->id, words, description);
}

static void
assert_sketch_says(const TuttiChartKind *kind, const TuttiSketch *sketch, const char *words)
{
    g_autoptr(GBytes) state = tutti_playground_state_new(sketch);

    assert_says(kind, g_bytes_get_data(state, NULL), words);
}

static void
test_outcomes(void)
{
    TuttiSketch sketch;

    tutti_sketch_init(&sketch, TUTTI_SKETCH_VOTE_WINS, 0);
    assert_sketch_says(&tutti_playground_maps_chart, &sketch, "beats every single model");
    assert_sketch_says(&tutti_playground_errors_chart, &sketch, "Naive Bayes");
    tutti_sketch_init(&sketch, TUTTI_SKETCH_CURVE, 0);
    assert_sketch_says(&tutti_playground_errors_chart, &sketch, "Linear model");
    assert_sketch_says(&tutti_playground_depths_chart, &sketch, "Held-out rows");

    /* Two far clumps, which every model tells apart. */
    sketch = (TuttiSketch){.depth = 1};
    for (int i = 0; i < 40; i++)
        tutti_sketch_add(&sketch, 1 + i % 2 * 7 + i / 40.0, 1 + i % 2 * 7 + i % 7 / 7.0, i % 2);
    assert_sketch_says(&tutti_playground_maps_chart, &sketch, "does not help here");
}

static void
test_asks_for_points(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) state = NULL;
    TuttiSketch sketch = {TRUE};

    assert_sketch_says(&tutti_playground_maps_chart, &sketch, "at least 5 points.");
    sketch.is_curve = FALSE;
    for (int i = 1; i < 10; i++)
        tutti_sketch_add(&sketch, i, i, 1);
    assert_sketch_says(&tutti_playground_maps_chart, &sketch, "each of two classes");
    state = tutti_playground_state_new(&sketch);
    g_assert_null(
        tutti_playground_errors_chart.build_from(g_bytes_get_data(state, NULL), NULL, &error));
    g_assert_nonnull(strstr(error->message, "enough points"));
}

static void
test_steps(void)
{
    static const char *const told[TUTTI_LAST_STEP + 1] = {
        "five rows",  "Draw 1 of 5", "Draw 2 of 5",       "Draw 3 of 5",       "Draw 4 of 5",
        "five draws", "at once",     "from 9.20 to 3.20", "from 3.20 to 0.95", "cuts bias"};
    TuttiFiveRowsStep state = {TUTTI_FIVE_ROWS_INIT};

    for (state.step = 0; state.step <= TUTTI_LAST_STEP; state.step++) {
        assert_says(state.step > TUTTI_STEP_OF_TREES ? &tutti_five_rows_boosting_chart
                                                     : &tutti_five_rows_bagging_chart,
                    &state, told[state.step]);
        assert_says(&tutti_five_rows_boosting_chart, &state, "Residual");
    }
    assert_says(&tutti_five_rows_conclusion_chart, &state.rows, "Boosted stumps");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trained-lessons/outcomes", test_outcomes);
    g_test_add_func("/trained-lessons/asks-for-points", test_asks_for_points);
    g_test_add_func("/trained-lessons/steps", test_steps);
    return g_test_run();
}
