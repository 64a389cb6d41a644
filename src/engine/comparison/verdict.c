/* The best combiner and the best member are both picked on the rows that then judge them, and a
 * winner is often just lucky. So the interval is one that holds for every pair that could have been
 * picked. Entries far behind the best could not have been, and do not widen it. */
#include "engine/base/limits.h"
#include "engine/comparison/internal.h"
#include "engine/metrics/quantile.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define NORMAL_95 1.959963984540054

/* An entry this many standard errors behind the best is out of the running. */
#define OUT_OF_REACH 3.5

/* Half a point is kept back for the chance that one of those was wrongly ruled out. */
#define LEVEL 0.955
#define NORMAL_AT_LEVEL 2.004654461765096

/* Differences this small beside the scores, or beside the baseline's, are rounding. */
#define ROUNDING_OF_SCORE 1e-9
#define ROUNDING_OF_BASELINE 1e-14

static gboolean
lies_between_0_and_1(TuttiMetric metric)
{
    return tutti_metric_info(metric)->higher_is_better && metric != TUTTI_METRIC_R2;
}

static void
set_interval(const TuttiComparison *self, const TuttiEntry *a, const TuttiEntry *b,
             TuttiMargins margins, double interval[2])
{
    double score = a->scores.of[self->metric], difference = score - b->scores.of[self->metric];
    double rounding = ROUNDING_OF_SCORE * fabs(score) +
                      ROUNDING_OF_BASELINE * fabs(self->baseline->scores.of[self->metric]);
    double limit = lies_between_0_and_1(self->metric) ? 1 : INFINITY;

    interval[0] = CLAMP(difference - margins.below, -limit, limit);
    interval[1] = CLAMP(difference + margins.above, -limit, limit);
    if (fabs(difference) <= rounding && interval[0] > 0)
        interval[0] = 0;
    if (fabs(difference) <= rounding && interval[1] < 0)
        interval[1] = 0;
}

void
tutti_core_measure_against_baseline(const TuttiLayer *self, TuttiEntry *entry,
                                    const TuttiNoise *noise)
{
    set_interval(&self->parent, entry, self->parent.baseline,
                 tutti_sampling_margins(self->sampling, noise, self->baseline_noise, NORMAL_95),
                 entry->against_baseline);
}

static TuttiNoise *
noise_of(const TuttiLayer *self, TuttiNoise *const *noises, const TuttiEntry *entry)
{
    guint index = 0;

    g_ptr_array_find(self->parent.entries, entry, &index);
    return noises[index];
}

/* Adds the noise of each of `entries` that could have been the best, and last that of `best`. */
static void
add_candidates(const TuttiLayer *self, TuttiNoise *const *noises, const GPtrArray *entries,
               const TuttiEntry *best, GPtrArray *candidates)
{
    TuttiNoise *best_noise = noise_of(self, noises, best);

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        TuttiNoise *noise = noise_of(self, noises, entry);
        double interval[2];

        set_interval(&self->parent, entry, best,
                     tutti_sampling_margins(self->sampling, noise, best_noise, OUT_OF_REACH),
                     interval);
        if (entry != best && interval[0] <= 0 && interval[1] >= 0)
            g_ptr_array_add(candidates, noise);
    }
    g_ptr_array_add(candidates, best_noise);
}

/* The first `n_combined` candidates are combiners. */
static double
standard_errors_needed(const TuttiLayer *self, const GPtrArray *candidates, guint n_combined,
                       const TuttiRun *run)
{
    g_autofree double *covariance = NULL;

    if (candidates->len == 2)
        return NORMAL_AT_LEVEL;
    covariance = tutti_sampling_covariance(
        self->sampling, (const TuttiNoise *const *)candidates->pdata, candidates->len, run);
    return fmax(tutti_simultaneous_quantile(covariance, candidates->len, n_combined, LEVEL),
                NORMAL_AT_LEVEL);
}

/* The last of `values`, or their median if that is more. */
static double
at_least_typical(double *values, guint count)
{
    double last = values[count - 1];

    if (isnan(last))
        return NAN;
    qsort(values, count, sizeof *values, tutti_compare_doubles);
    return MAX(last, values[(count - 1) / 2]);
}

/* A row helps to fit the weights that score the other folds, so the folds' errors move together,
 * which no row's own part shows. A fold's weights stray from those of all rows by 1 / (folds − 1)
 * of the variance that this adds. Scores that change in steps do not follow that law, and have
 * margin to spare. */
static double
refit_variance(const TuttiLayer *self, const TuttiEntry *entry, const TuttiNoise *noise,
               const TuttiRun *run)
{
    const TuttiComparison *comparison = &self->parent;
    TuttiCount count = {entry->combiner, self->voters, entry->weights};
    TuttiEntry on_all_rows = {0};
    g_autoptr(TuttiMember) member = NULL;
    g_autoptr(TuttiNoise) steady = NULL;

    if (!entry->combiner->needs_truth || entry->combiner->tally != TUTTI_TALLY_MEAN ||
        comparison->folds->ordered || lies_between_0_and_1(comparison->metric))
        return 0;
    on_all_rows.member = member = tutti_count_all(&count, NULL, run);
    steady = tutti_core_score(self, &on_all_rows, TRUE, run);
    return (comparison->folds->n_folds - 1) *
           tutti_sampling_variance(self->sampling, noise, steady);
}

/* Among a few groups or stretches, the winning member is often the one whose worst ones the sample
 * happens to lack, which also makes it look steadier than it is. So there it gets at least the
 * margins of a typical rival. */
static TuttiMargins
find_margins(const TuttiLayer *self, TuttiNoise *const *noises, const TuttiVerdict *verdict,
             const TuttiRun *run)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    TuttiNoise *combined = noise_of(self, noises, verdict->combined);
    double below[TUTTI_MAX_MEMBERS], above[TUTTI_MAX_MEMBERS], normal;
    guint n_combined, n_singles;

    add_candidates(self, noises, self->parent.combined, verdict->combined, candidates);
    n_combined = candidates->len;
    add_candidates(self, noises, self->parent.singles, verdict->single, candidates);
    n_singles = candidates->len - n_combined;
    normal = standard_errors_needed(self, candidates, n_combined, run);
    combined->refit_variance = refit_variance(self, verdict->combined, combined, run);
    if (self->sampling->unit_of_row == NULL)
        return tutti_sampling_margins(self->sampling, combined,
                                      noise_of(self, noises, verdict->single), normal);
    for (guint i = 0; i < n_singles; i++) {
        TuttiMargins margins = tutti_sampling_margins(self->sampling, combined,
                                                      candidates->pdata[n_combined + i], normal);

        below[i] = margins.below;
        above[i] = margins.above;
    }
    return (TuttiMargins){at_least_typical(below, n_singles), at_least_typical(above, n_singles)};
}

TuttiOutcome
tutti_interval_outcome(TuttiMetric metric, const double interval[2])
{
    if (!(interval[0] > 0 || interval[1] < 0))
        return TUTTI_OUTCOME_UNCLEAR;
    return tutti_metric_gain(metric, interval[0], 0) > 0 ? TUTTI_OUTCOME_BETTER
                                                         : TUTTI_OUTCOME_WORSE;
}

TuttiVerdict
tutti_core_judge(const TuttiLayer *self, TuttiNoise *const *noises, const TuttiRun *run)
{
    const TuttiComparison *comparison = &self->parent;
    TuttiVerdict verdict = {.single = tutti_comparison_best(comparison, comparison->singles),
                            .combined = tutti_comparison_best(comparison, comparison->combined)};

    if (verdict.single == NULL || verdict.combined == NULL)
        return (TuttiVerdict){.difference = NAN, .interval = {NAN, NAN}};
    verdict.difference = verdict.combined->scores.of[comparison->metric] -
                         verdict.single->scores.of[comparison->metric];
    set_interval(comparison, verdict.combined, verdict.single,
                 find_margins(self, noises, &verdict, run), verdict.interval);
    verdict.outcome = tutti_interval_outcome(comparison->metric, verdict.interval);
    return verdict;
}
