/* The best combiner and the best member are both picked on the rows that then judge them, and a
 * winner is often just lucky. So the interval is one that holds for every pair that could have been
 * picked. Entries far behind the best could not have been, and do not widen it. */
#include "engine/comparison/internal.h"
#include "engine/metrics/quantile.h"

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

void
tutti_core_interval(const TuttiLayer *self, const TuttiEntry *a, const TuttiNoise *a_noise,
                    const TuttiEntry *b, const TuttiNoise *b_noise, double normal,
                    double interval[2])
{
    TuttiMetric metric = self->public.metric;
    double difference = a->scores.of[metric] - b->scores.of[metric];
    double margin = tutti_sampling_margin(self->sampling, a_noise, b_noise, normal) +
                    ROUNDING_OF_SCORE * fabs(a->scores.of[metric]) +
                    ROUNDING_OF_BASELINE * fabs(self->public.baseline->scores.of[metric]);
    double limit = lies_between_0_and_1(metric) ? 1 : INFINITY;

    interval[0] = CLAMP(difference - margin, -limit, limit);
    interval[1] = CLAMP(difference + margin, -limit, limit);
}

void
tutti_core_measure_against_baseline(const TuttiLayer *self, TuttiEntry *entry,
                                    const TuttiNoise *noise)
{
    tutti_core_interval(self, entry, noise, self->public.baseline, self->baseline_noise, NORMAL_95,
                        entry->against_baseline);
}

static TuttiNoise *
noise_of(const TuttiLayer *self, TuttiNoise *const *noises, const TuttiEntry *entry)
{
    guint index = 0;

    g_ptr_array_find(self->public.entries, entry, &index);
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

        tutti_core_interval(self, entry, noise, best, best_noise, OUT_OF_REACH, interval);
        if (entry != best && interval[0] <= 0 && interval[1] >= 0)
            g_ptr_array_add(candidates, noise);
    }
    g_ptr_array_add(candidates, best_noise);
}

static double
standard_errors_needed(const TuttiLayer *self, TuttiNoise *const *noises,
                       const TuttiVerdict *verdict, const TuttiRun *run)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autofree double *covariance = NULL;
    guint n_combined;

    add_candidates(self, noises, self->public.combined, verdict->combined, candidates);
    n_combined = candidates->len;
    add_candidates(self, noises, self->public.singles, verdict->single, candidates);
    if (candidates->len == 2)
        return NORMAL_AT_LEVEL;
    covariance = tutti_sampling_covariance(
        self->sampling, (const TuttiNoise *const *)candidates->pdata, candidates->len, run);
    return fmax(tutti_simultaneous_quantile(covariance, candidates->len, n_combined, LEVEL),
                NORMAL_AT_LEVEL);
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
    const TuttiComparison *public = &self->public;
    TuttiVerdict verdict = {.single = tutti_comparison_best(public, public->singles),
                            .combined = tutti_comparison_best(public, public->combined)};

    if (verdict.single == NULL || verdict.combined == NULL)
        return (TuttiVerdict){.difference = NAN, .interval = {NAN, NAN}};
    verdict.difference =
        verdict.combined->scores.of[public->metric] - verdict.single->scores.of[public->metric];
    tutti_core_interval(self, verdict.combined, noise_of(self, noises, verdict.combined),
                        verdict.single, noise_of(self, noises, verdict.single),
                        standard_errors_needed(self, noises, &verdict, run), verdict.interval);
    verdict.outcome = tutti_interval_outcome(public->metric, verdict.interval);
    return verdict;
}
