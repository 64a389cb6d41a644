/* The coverage and width of the verdict's interval and of one against the baseline, case by case.
 *
 * Usage: verdict-coverage [SAMPLES [SEED [METRIC…]]] */
#include "engine/base/random.h"
#include "engine/inference/coverage.h"

#include <stdio.h>

typedef struct {
    const char *name;
    Recipe recipe;
} Case;

static const Case cases[] = {
    {"equal", {500, 5, 0, .shared = 2}},
    {"strong", {500, 10, 0, .first_bonus = 1, .shared = 0.5}},
    {"many", {500, 40, 0, .first_bonus = 1, .shared = 0.5}},
    {"good", {300, 3, 0, .skill = 1, .shared = 1}},
    {"tails", {500, 5, 0, .shared = 2, .tail = 0.7}},
    {"small", {40, 5, 0, .shared = 2}},
    {"groups", {600, 5, 0, .shared = 1, .group_size = 20}},
    {"time", {1000, 5, 0, .shared = 1, .memory = 0.9}},
    {"noise", {200, 20, 2}},
    {"equal", {500, 5, 2, .skill = 2, .shared = 2}},
    {"strong", {500, 10, 2, .skill = 0.5, .first_bonus = 2, .shared = 0.5}},
    {"rare", {400, 5, 2, .skill = 2, .shared = 1.5, .imbalance = 12}},
    {"small", {40, 5, 2, .skill = 2, .shared = 1}},
    {"8 classes", {300, 5, 8, .skill = 3, .shared = 1.5, .imbalance = 1.5}},
    {"groups", {600, 5, 2, .skill = 1.5, .shared = 1, .group_size = 20}},
    {"time", {1000, 5, 2, .skill = 1.5, .shared = 1, .memory = 0.9}},
    {"close", {1000, 3, 2, .skill = 2, .first_bonus = 0.8, .shared = 1}},
    {"pair", {300, 2, 3, .skill = 2, .shared = 1}},
};

int
main(int argc, char **argv)
{
    int n_samples = argc > 1 ? (int)g_ascii_strtoll(argv[1], NULL, 10) : 1000;
    guint64 seed = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 0;

    printf("%-10s %-18s %8s %6s %7s %8s %6s %7s\n", "case", "metric", "verdict", "width", "misled",
           "baseline", "width", "misled");
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        Design design = {cases[i].recipe};

        design.recipe.seed = tutti_seed_derive(seed, i);
        for (TuttiMetric metric = 0; metric < TUTTI_FIRST_BINARY_METRIC; metric++) {
            const TuttiMetricInfo *info = tutti_metric_info(metric);
            Coverage found[2];

            if ((info->task == TUTTI_TASK_REGRESSION) != (design.recipe.n_classes == 0) ||
                (argc > 3 && !g_strv_contains((const char *const *)argv + 3, info->id)))
                continue;
            coverage_measure(design, metric, MAX(n_samples, 1), &found[0], &found[1]);
            printf("%-10s %-18s", cases[i].name, info->id);
            for (guint j = 0; j < 2; j++)
                printf(" %7.1f%% %6.2f %6.1f%%", 100 * found[j].covered, found[j].width,
                       100 * found[j].misled);
            printf("\n");
        }
    }
    return 0;
}
