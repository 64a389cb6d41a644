/* Each entry against the baseline, the best combiner against the best member, and what to use. */
#include "engine/inference/internal.h"
#include "engine/inference/selection.h"
#include "engine/metrics/sort.h"

#include <math.h>

/* Differences this small beside the scores, or beside the baseline's, are rounding. */
#define ROUNDING_OF_SCORE 1e-9
#define ROUNDING_OF_BASELINE 1e-14

/* The logarithm of the most that a margin grows by with its loss. */
#define MOST_GROWTH 2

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
    double perfect = tutti_difference_of_perfect(self->metric, b->scores.of[self->metric]);
    double worst = lies_between_0_and_1(self->metric) ? -1 : -INFINITY;

    /* Unlike fmin() and fmax(), CLAMP() keeps a NaN. */
    if (tutti_metric_info(self->metric)->higher_is_better) {
        interval[0] = CLAMP(difference - margins.worse, worst, perfect);
        interval[1] = CLAMP(difference + margins.better, worst, perfect);
    } else {
        interval[0] = CLAMP(difference - margins.better, perfect, INFINITY);
        interval[1] = difference + margins.worse;
    }
    if (fabs(difference) <= rounding && interval[0] > 0)
        interval[0] = 0;
    if (fabs(difference) <= rounding && interval[1] < 0)
        interval[1] = 0;
}

/* By what share the standard error of a difference grows, for each unit that the difference moves
 * towards a larger loss of `entry`, which takes `part` of any such move. */
static double
growth_rate(const TuttiComparison *self, const TuttiEntry *entry, double part)
{
    double loss = fabs(tutti_difference_of_perfect(self->metric, entry->scores.of[self->metric]));

    return loss > 0 ? part * part / loss : 0;
}

/* A loss without a bound varies in proportion to its size, so a sample that lacks the worst rows or
 * groups looks both better and steadier than it is. Towards a larger loss the margin therefore
 * grows as the standard error would there, as in Wilson's interval. */
static TuttiMargins
grow_with_loss(const TuttiComparison *self, const TuttiEntry *a, const TuttiEntry *b,
               TuttiMargins margins)
{
    double excess, part, rate, *margin;

    if (self->target->task != TUTTI_TASK_REGRESSION && self->metric != TUTTI_METRIC_LOG_LOSS)
        return margins;
    excess = tutti_sampling_variance(self->sampling, a->influence, NULL) -
             tutti_sampling_variance(self->sampling, b->influence, NULL);
    part = (1 + excess / tutti_sampling_variance(self->sampling, a->influence, b->influence)) / 2;
    rate = growth_rate(self, a, part) - growth_rate(self, b, 1 - part);
    margin = rate > 0 ? &margins.worse : &margins.better;
    if (isfinite(rate))
        *margin *= exp(fmin(fabs(rate) * *margin, MOST_GROWTH));
    return margins;
}

void
tutti_comparison_measure_against_baseline(const TuttiComparison *self, TuttiEntry *entry)
{
    TuttiMargins margins =
        tutti_interval_margins(self->sampling, entry->influence, self->baseline->influence, 0,
                               (TuttiMargins){TUTTI_NORMAL_OF_ONE_END, TUTTI_NORMAL_OF_ONE_END});

    margins = grow_with_loss(self, entry, self->baseline, margins);
    set_interval(self, entry, self->baseline, margins, entry->against_baseline);
}

/* Those of `entries` that have a score, with `best` first. */
static GArray *
list_candidates(const TuttiComparison *self, const GPtrArray *entries, const TuttiEntry *best)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(TuttiCandidate));

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        TuttiCandidate candidate = {
            entry->influence, tutti_metric_gain(self->metric, entry->scores.of[self->metric], 0)};

        if (!isnan(candidate.gain))
            g_array_insert_val(candidates, entry == best ? 0 : candidates->len, candidate);
    }
    return candidates;
}

/* A row helps to fit the models that score the other folds, so the folds' errors move together,
 * which no row's own influence shows. A fold's model strays from the final one by 1 / (folds − 1)
 * of the variance that this adds. It counts twice, since an error that is the product of two others
 * has longer tails than a normal one. Scores that change in steps do not follow that law. */
static double
cross_fitting_variance(const TuttiComparison *self, const TuttiEntry *entry, const TuttiRun *run)
{
    g_autoptr(TuttiMember) member = NULL;
    g_autoptr(TuttiInfluence) final = NULL;

    if (!entry->combiner->needs_truth || entry->combiner->tally == TUTTI_TALLY_VOTES ||
        self->folds->ordered || lies_between_0_and_1(self->metric) ||
        self->metric == TUTTI_METRIC_COST)
        return 0;
    member = tutti_combination_predict(entry->combination, &self->votes, NULL, NULL, run);
    final = tutti_influence_new(self->sampling, &member->predictions, NULL, run);
    return 2 * (self->folds->n_folds - 1) *
           tutti_sampling_variance(self->sampling, entry->influence, final);
}

/* Among a few groups or stretches, the winning member is often the one whose worst ones the sample
 * happens to lack, which also makes it look steadier than it is. This factor takes its standard
 * error up to that of the median member; for classes, whose errors are bounded, half of the way. */
static double
median_rival_factor(const TuttiComparison *self, const TuttiEntry *combined, const GArray *singles)
{
    g_autofree double *variances = g_new(double, singles->len);
    double own, median;

    for (guint i = 0; i < singles->len; i++)
        variances[i] = tutti_sampling_variance(self->sampling, combined->influence,
                                               g_array_index(singles, TuttiCandidate, i).influence);
    own = variances[0];
    qsort(variances, singles->len, sizeof *variances, tutti_compare_doubles);
    median = variances[(singles->len - 1) / 2];
    return own > 0 && median > own ? pow(median / own, self->target->n_classes > 0 ? 0.25 : 0.5)
                                   : 1;
}

TuttiVerdict
tutti_comparison_judge(const TuttiComparison *self, const TuttiRun *run)
{
    TuttiVerdict verdict = {.single = tutti_comparison_best(self, self->singles),
                            .combined = tutti_comparison_best(self, self->combined)};
    g_autoptr(GArray) combiners = NULL, singles = NULL;
    TuttiMargins margins;
    double least_better;

    if (verdict.single == NULL || verdict.combined == NULL)
        return (TuttiVerdict){.difference = NAN, .interval = {NAN, NAN}};
    combiners = list_candidates(self, self->combined, verdict.combined);
    singles = list_candidates(self, self->singles, verdict.single);
    margins = tutti_interval_margins(
        self->sampling, verdict.combined->influence, verdict.single->influence,
        cross_fitting_variance(self, verdict.combined, run),
        tutti_selection_critical_values(self->sampling, combiners, singles, run));

    /* Both of these allow for the same missing losses, so the larger one serves. */
    least_better = margins.better;
    if (self->sampling->unit_of_row != NULL)
        least_better *= median_rival_factor(self, verdict.combined, singles);
    margins = grow_with_loss(self, verdict.combined, verdict.single, margins);
    margins.better = MAX(margins.better, least_better);
    verdict.difference =
        verdict.combined->scores.of[self->metric] - verdict.single->scores.of[self->metric];
    set_interval(self, verdict.combined, verdict.single, margins, verdict.interval);
    verdict.outcome = tutti_interval_outcome(self->metric, verdict.interval);
    return verdict;
}

const TuttiEntry *
tutti_comparison_recommend(const TuttiComparison *self)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    const TuttiEntry *best;

    /* The members come first, so that a tie goes to the simpler choice. */
    if (self->verdict.outcome != TUTTI_OUTCOME_NONE) {
        g_ptr_array_add(candidates, (gpointer)self->verdict.single);
        g_ptr_array_add(candidates, (gpointer)self->verdict.combined);
    } else {
        g_ptr_array_extend(candidates, self->singles, NULL, NULL);
        g_ptr_array_extend(candidates, self->combined, NULL, NULL);
    }
    best = tutti_comparison_best(self, candidates);
    if (best == NULL)
        best = tutti_plain_combination(self);
    for (guint i = 0; best == NULL && i < self->singles->len; i++)
        if (!((TuttiEntry *)self->singles->pdata[i])->member->is_in_sample)
            best = self->singles->pdata[i];
    return best;
}
