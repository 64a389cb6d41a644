/* How often the verdict's interval covers the true difference of the pair that it reports, and how
 * wide it is beside the narrowest that would cover 95%. Samples are drawn from a large population,
 * on which the truth is then measured.
 *
 * Usage: verdict-coverage [SAMPLES [SEED [METRIC…]]] */
#include "engine/base/random.h"
#include "engine/inference/scenario.h"
#include "engine/metrics/sort.h"

#include <math.h>
#include <stdio.h>

#define POPULATION 20000

typedef struct {
    const char *name;
    Recipe recipe;
} Case;

static const Case cases[] = {
    {"equal", {500, 5, 0, .shared = 2}},
    {"strong", {500, 10, 0, .first_bonus = 1, .shared = 0.5}},
    {"many", {500, 40, 0, .first_bonus = 1, .shared = 0.5}},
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

/* Whole groups until there are enough rows, or one stretch of time. */
static Scenario *
draw_sample(const Scenario *population, const Recipe *recipe, TuttiRandom *random)
{
    g_autofree guint32 *rows = g_new(guint32, recipe->n_rows);
    g_autofree gint32 *groups = g_new(gint32, recipe->n_rows);
    gint32 n_groups = 0;
    Scenario *sample;
    TuttiFolds *folds;

    for (gsize i = 0; i < recipe->n_rows; n_groups++) {
        guint32 row = tutti_random_below(random, POPULATION);

        if (row > 0 && population->groups[row] == population->groups[row - 1])
            continue;
        do {
            groups[i] = n_groups;
            rows[i++] = row;
            row = (row + 1) % POPULATION;
        } while (i < recipe->n_rows && (recipe->memory > 0 || population->groups[row] ==
                                                                  population->groups[rows[i - 1]]));
    }
    sample = scenario_select(population, rows, recipe->n_rows);
    sample->request.seed = tutti_random_next(random);
    if (recipe->memory > 0)
        scenario_cut_folds(sample, 5)->ordered = TRUE;
    if (recipe->group_size > 0) {
        folds = scenario_cut_folds(sample, 5);
        for (gsize i = 1; i < recipe->n_rows; i++)
            folds->of_row[i] = groups[i] == groups[i - 1] ? folds->of_row[i - 1] : folds->of_row[i];
        folds->n_groups = n_groups;
        folds->groups = g_steal_pointer(&groups);
    }
    return sample;
}

/* The population's rows take the sample's folds in turn, and so its weights. */
static double
true_score(const Scenario *population, const TuttiComparison *sample, const TuttiEntry *entry)
{
    const GPtrArray *members = population->request.members;
    g_autofree const TuttiPredictions **given = g_new(const TuttiPredictions *, members->len);
    g_autofree gint32 *folds = g_new(gint32, POPULATION);
    TuttiVoters voters = {members->len, given};
    TuttiRun alone = {.n_threads = 1};
    g_autoptr(TuttiMember) member = NULL;

    for (guint i = 0; i < members->len; i++)
        given[i] = &((TuttiMember *)members->pdata[i])->predictions;
    for (gsize row = 0; row < POPULATION; row++)
        folds[row] = sample->folds->of_row[row % sample->n_rows];
    member = entry->combiner != NULL
                 ? tutti_combination_predict(entry->combination, &voters, folds, NULL, &alone)
                 : tutti_member_ref(members->pdata[entry->index]);
    return tutti_score_measure(population->request.target, &member->predictions, sample->metric,
                               NULL, NULL);
}

/* How far `truth` lies from the estimate, where the ends of `interval` are at 1. */
static double
reach(double estimate, const double interval[2], double truth)
{
    double error = truth - estimate;

    return fabs(error) < 1e-12 ? 0 : fabs(error / (interval[error > 0] - estimate));
}

static double
gain_of_first(const TuttiComparison *comparison)
{
    return tutti_comparison_find(comparison, "m0")->scores.of[comparison->metric] -
           comparison->baseline->scores.of[comparison->metric];
}

/* Prints the coverage, and the width beside the narrowest that would have covered 95%. */
static void
print_reaches(double *reaches, int n_samples)
{
    int n_covered = 0;

    qsort(reaches, n_samples, sizeof *reaches, tutti_compare_doubles);
    while (n_covered < n_samples && reaches[n_covered] <= 1)
        n_covered++;
    printf(" %7.1f%% %6.2f", 100.0 * n_covered / n_samples, 1 / reaches[n_samples * 95 / 100]);
}

static void
simulate(const Case *one, const Scenario *population, int n_samples, guint64 seed)
{
    g_autofree double *reaches = g_new(double, n_samples);
    g_autofree double *baseline_reaches = g_new(double, n_samples);
    g_autoptr(TuttiComparison) whole = scenario_compare(population, NULL);
    TuttiMetric metric = whole->metric;
    TuttiRandom random = {tutti_seed_derive(seed, metric)};

    for (int i = 0; i < n_samples;) {
        g_autoptr(Scenario) sample = draw_sample(population, &one->recipe, &random);
        g_autoptr(TuttiComparison) comparison = scenario_compare(sample, NULL);
        const TuttiVerdict *verdict = &comparison->verdict;

        if (verdict->outcome == TUTTI_OUTCOME_NONE)
            continue;
        reaches[i] = reach(verdict->difference, verdict->interval,
                           true_score(population, comparison, verdict->combined) -
                               true_score(population, comparison, verdict->single));
        baseline_reaches[i++] =
            reach(gain_of_first(comparison),
                  tutti_comparison_find(comparison, "m0")->against_baseline, gain_of_first(whole));
    }
    printf("%-10s %-18s", one->name, tutti_metric_info(metric)->id);
    print_reaches(reaches, n_samples);
    print_reaches(baseline_reaches, n_samples);
    printf("\n");
}

int
main(int argc, char **argv)
{
    int n_samples = argc > 1 ? (int)g_ascii_strtoll(argv[1], NULL, 10) : 1000;
    guint64 seed = argc > 2 ? g_ascii_strtoull(argv[2], NULL, 10) : 0;

    printf("%-10s %-18s %8s %6s %8s %6s\n", "case", "metric", "verdict", "width", "baseline",
           "width");
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        Recipe recipe = cases[i].recipe;
        g_autoptr(Scenario) population = NULL;

        recipe.n_rows = POPULATION;
        recipe.seed = tutti_seed_derive(seed, i);
        population = scenario_generate(recipe);
        for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++) {
            const TuttiMetricInfo *info = tutti_metric_info(metric);

            population->request.metric = metric;
            if (info->task == population->request.target->task &&
                (argc < 4 || g_strv_contains((const char *const *)argv + 3, info->id)))
                simulate(&cases[i], population, MAX(n_samples, 1), recipe.seed);
        }
    }
    return 0;
}
