/* Milliseconds for a comparison and what follows from it, on two threads.
 *
 * Usage: verdict-speed ROWS MEMBERS CLASSES [METRIC], with 0 classes for numbers. */
#include "engine/inference/scenario.h"
#include "engine/inspect/ballot.h"
#include "engine/inspect/diversity.h"

#include <stdio.h>

static const TuttiRun run = {.n_threads = 2};
static gint64 lap_start;

static void
lap(const char *name)
{
    gint64 now = g_get_monotonic_time();

    printf("  %s %.0f", name, (now - lap_start) / 1e3);
    lap_start = now;
}

static TuttiComparison *
timed(const char *name, const Scenario *scenario, TuttiComparison *previous)
{
    g_autoptr(GError) error = NULL;
    TuttiComparison *comparison = tutti_comparison_new(&scenario->request, previous, &run, &error);

    g_assert_no_error(error);
    lap(name);
    return comparison;
}

static void
time_metric(Scenario *scenario, TuttiMetric metric)
{
    g_autoptr(TuttiComparison) first = NULL, slid = NULL, ticked = NULL;
    double weights[G_N_ELEMENTS(scenario->voting)];

    for (guint i = 0; i < G_N_ELEMENTS(weights); i++)
        weights[i] = i + 1;
    printf("%-18s", tutti_metric_info(metric)->id);
    scenario->request.metric = metric;
    lap_start = g_get_monotonic_time();
    first = timed("new", scenario, NULL);
    scenario->request.manual_weights = weights;
    slid = timed("slider", scenario, first);
    scenario->request.manual_weights = NULL;
    scenario->voting[0] = FALSE;
    ticked = timed("tick", scenario, slid);
    scenario->voting[0] = TRUE;
    g_array_unref(tutti_disagreements_new(slid));
    lap("disagreements");
    g_free(tutti_error_correlation_new(first, &run, NULL));
    lap("correlation");
    g_free(tutti_leave_one_out_new(first, &run, NULL));
    lap("leave-one-out");
    printf("\n");
}

int
main(int argc, char **argv)
{
    g_autoptr(Scenario) scenario = NULL;

    if (argc < 4) {
        g_printerr("Usage: verdict-speed ROWS MEMBERS CLASSES [METRIC]\n");
        return 2;
    }
    scenario = scenario_generate(
        (Recipe){g_ascii_strtoull(argv[1], NULL, 10), g_ascii_strtoull(argv[2], NULL, 10),
                 g_ascii_strtoull(argv[3], NULL, 10), .skill = 2, .first_bonus = 0.3, .shared = 1});
    for (TuttiMetric metric = 0; metric < TUTTI_FIRST_BINARY_METRIC; metric++) {
        const TuttiMetricInfo *info = tutti_metric_info(metric);

        if (info->task == scenario->request.target->task &&
            (argc < 5 || strcmp(argv[4], info->id) == 0))
            time_metric(scenario, metric);
    }
    return 0;
}
