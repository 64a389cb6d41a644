#include "coverage.h"

#include "engine/base/random.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define POPULATION 20000

/* Samples of one population overlap, stretches of time above all, so it is soon replaced. */
#define SAMPLES_OF_A_POPULATION 25

/* Whole groups until there are enough rows, or one stretch of time. */
static Scenario *
draw_sample(const Scenario *population, const Design *design, TuttiRandom *random)
{
    const Recipe *recipe = &design->recipe;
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
        folds->n_groups = design->undeclared ? 0 : n_groups;
        folds->groups = design->undeclared ? NULL : g_steal_pointer(&groups);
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

/* The first member's score minus the baseline's. */
static double
true_gain(const Scenario *population)
{
    g_autoptr(Scenario) bare = scenario_new(tutti_target_ref(population->request.target));
    const TuttiMember *first = population->request.members->pdata[0];
    g_autoptr(TuttiComparison) comparison = scenario_compare(bare, NULL);
    TuttiMetric metric = population->request.metric;

    return tutti_score_measure(comparison->target, &first->predictions, metric, NULL, NULL) -
           comparison->baseline->scores.of[metric];
}

/* How far `truth` lies from the difference of the two scores, where the ends of `interval` are at 1
 * and the worse one is negative. An open end covers all that lies beyond it. */
static double
reach(TuttiMetric metric, const TuttiEntry *entry, const TuttiEntry *reference,
      const double interval[2], double truth)
{
    double estimate = entry->scores.of[metric] - reference->scores.of[metric];
    double end = interval[truth > estimate];
    double size = fabs(truth - estimate) < 1e-12 ? 0 : fabs((truth - estimate) / (end - estimate));

    if (end == tutti_difference_of_perfect(metric, reference->scores.of[metric]))
        size = fmin(size, 1);
    return copysign(size, tutti_metric_gain(metric, truth, estimate));
}

static Coverage
summarize(double *reaches, int n_samples)
{
    double n_covered = 0, n_misled = 0;

    for (int i = 0; i < n_samples; i++) {
        n_misled += reaches[i] < -1;
        reaches[i] = fabs(reaches[i]);
        n_covered += reaches[i] <= 1;
    }
    qsort(reaches, n_samples, sizeof *reaches, tutti_compare_doubles);
    return (Coverage){n_covered / n_samples, 1 / reaches[n_samples * 95 / 100],
                      n_misled / n_samples};
}

/* Fills `count` of each. A sample without a verdict, such as one of a single class, is redrawn. */
static void
sample_population(const Design *design, TuttiMetric metric, TuttiRandom *random, int count,
                  double *of_verdict, double *of_baseline)
{
    Recipe recipe = design->recipe;
    g_autoptr(Scenario) population = NULL;
    double gain;

    recipe.n_rows = POPULATION;
    recipe.seed = tutti_random_next(random);
    population = scenario_generate(recipe);
    population->request.metric = metric;
    gain = true_gain(population);
    for (int i = 0; i < count;) {
        g_autoptr(Scenario) sample = draw_sample(population, design, random);
        g_autoptr(TuttiComparison) comparison = scenario_compare(sample, NULL);
        const TuttiVerdict *verdict = &comparison->verdict;
        const TuttiEntry *first = comparison->singles->pdata[0];

        if (verdict->outcome == TUTTI_OUTCOME_NONE || isnan(verdict->interval[0]))
            continue;
        of_verdict[i] = reach(metric, verdict->combined, verdict->single, verdict->interval,
                              true_score(population, comparison, verdict->combined) -
                                  true_score(population, comparison, verdict->single));
        of_baseline[i++] =
            reach(metric, first, comparison->baseline, first->against_baseline, gain);
    }
}

void
coverage_measure(Design design, TuttiMetric metric, int n_samples, Coverage *verdict,
                 Coverage *baseline)
{
    g_autofree double *of_verdict = g_new(double, n_samples);
    g_autofree double *of_baseline = g_new(double, n_samples);
    TuttiRandom random = {tutti_seed_derive(design.recipe.seed, metric)};

    for (int i = 0; i < n_samples; i += SAMPLES_OF_A_POPULATION)
        sample_population(&design, metric, &random, MIN(SAMPLES_OF_A_POPULATION, n_samples - i),
                          of_verdict + i, of_baseline + i);
    *verdict = summarize(of_verdict, n_samples);
    *baseline = summarize(of_baseline, n_samples);
}
