/* The best combiner and the best member are both picked on the rows that then judge them, and a
 * winner is often just lucky. So the interval is one that holds whichever pair is picked.
 *
 * Luck only ever flatters a winner: its error is at least that of the entry that is truly best.
 * So the difference can overrate combining by no more than the luckiest combiner does against one
 * fixed member, and underrate it by no more than the luckiest member does against one fixed
 * combiner. Each end is therefore a one-sided simultaneous bound over one side's candidates, as in
 * Dunnett's and Hsu's methods. Entries far behind the best are no candidates. */
#include "engine/base/limits.h"
#include "engine/inference/internal.h"
#include "engine/metrics/quantile.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define NORMAL_95 1.959963984540054

/* An entry this many standard errors behind the best is out of the running. */
#define OUT_OF_REACH 3.5

/* Half a point in all is kept back for the chance that one of those was wrongly ruled out. */
#define LEVEL_OF_ONE_END 0.9775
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
    double perfect = tutti_difference_of_perfect(self->metric, b->scores.of[self->metric]);

    interval[0] = CLAMP(difference - margins.below, -limit, limit);
    interval[1] = CLAMP(difference + margins.above, -limit, limit);
    if (tutti_metric_info(self->metric)->higher_is_better)
        interval[1] = interval[1] > perfect ? perfect : interval[1];
    else
        interval[0] = interval[0] < perfect ? perfect : interval[0];
    if (fabs(difference) <= rounding && interval[0] > 0)
        interval[0] = 0;
    if (fabs(difference) <= rounding && interval[1] < 0)
        interval[1] = 0;
}

/* A loss varies in proportion to its size, so a sample that lacks the worst rows or groups looks
 * both better and steadier than it is. Towards a larger loss of `entry`, its part of the margin
 * therefore grows as the loss does, as in Wilson's interval. */
static double
grow_with_loss(const TuttiComparison *self, const TuttiEntry *entry,
               const TuttiInfluence *influence, const TuttiInfluence *other, double margin)
{
    TuttiMetric metric = self->metric;
    double loss =
        metric == TUTTI_METRIC_R2 ? 1 - entry->scores.of[metric] : entry->scores.of[metric];
    double variance = tutti_sampling_variance(self->sampling, influence, other);
    double own_variance = tutti_sampling_variance(self->sampling, influence, NULL), share;

    if (!(loss > 0 && variance > 0))
        return margin;
    share = sqrt(own_variance / variance);
    return margin + MIN(share, 1) * margin * (share * margin / loss);
}

void
tutti_comparison_measure_against_baseline(const TuttiComparison *self, TuttiEntry *entry)
{
    const TuttiInfluence *influence = entry->influence;
    TuttiMargins margins =
        tutti_sampling_margins(self->sampling, influence, self->baseline->influence, NORMAL_95);
    double *worse = self->metric == TUTTI_METRIC_R2 ? &margins.below : &margins.above;

    if (!lies_between_0_and_1(self->metric))
        *worse = grow_with_loss(self, entry, influence, self->baseline->influence, *worse);
    set_interval(self, entry, self->baseline, margins, entry->against_baseline);
}

/* The influence of each of `entries` that could have been the best, and last that of `best`. */
static GPtrArray *
find_candidates(const TuttiComparison *self, const GPtrArray *entries, const TuttiEntry *best)
{
    GPtrArray *candidates = g_ptr_array_new();
    TuttiInfluence *best_influence = best->influence;

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        TuttiInfluence *influence = entry->influence;
        double interval[2];

        set_interval(
            self, entry, best,
            tutti_sampling_margins(self->sampling, influence, best_influence, OUT_OF_REACH),
            interval);
        if (entry != best && interval[0] <= 0 && interval[1] >= 0)
            g_ptr_array_add(candidates, influence);
    }
    g_ptr_array_add(candidates, best_influence);
    return candidates;
}

/* The standard errors by which the luckiest of `candidates` may be flattered beside `other`. */
static double
critical_value(const TuttiComparison *self, const GPtrArray *candidates,
               const TuttiInfluence *other, const TuttiRun *run)
{
    g_autofree double *covariance = NULL;

    if (candidates->len == 1)
        return NORMAL_AT_LEVEL;
    covariance =
        tutti_sampling_covariance(self->sampling, (const TuttiInfluence *const *)candidates->pdata,
                                  candidates->len, other, run);
    return fmax(tutti_simultaneous_quantile(covariance, candidates->len, LEVEL_OF_ONE_END),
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
 * of the variance that this adds. It counts three times, since an error that is the product of two
 * others has longer tails than a normal one. Scores that change in steps do not follow that law,
 * and have margin to spare. */
static double
refit_variance(const TuttiComparison *self, const TuttiEntry *entry,
               const TuttiInfluence *influence, const TuttiRun *run)
{
    g_autoptr(TuttiMember) member = NULL;
    g_autoptr(TuttiInfluence) steady = NULL;

    if (!entry->combiner->needs_truth || entry->combiner->tally != TUTTI_TALLY_MEAN ||
        self->folds->ordered || lies_between_0_and_1(self->metric))
        return 0;
    member = tutti_combination_predict(entry->combination, &self->votes, NULL, NULL, run);
    steady = tutti_influence_new(self->sampling, &member->predictions, NULL, run);
    return 3 * (self->folds->n_folds - 1) *
           tutti_sampling_variance(self->sampling, influence, steady);
}

/* Among a few groups or stretches, the winning member is often the one whose worst ones the sample
 * happens to lack, which also makes it look steadier than it is. So there it gets at least the
 * margins of a typical rival. */
static TuttiMargins
find_margins(const TuttiComparison *self, const TuttiVerdict *verdict, const TuttiRun *run)
{
    g_autoptr(GPtrArray) combiners = find_candidates(self, self->combined, verdict->combined);
    g_autoptr(GPtrArray) singles = find_candidates(self, self->singles, verdict->single);
    TuttiInfluence combined = *verdict->combined->influence;
    double of_combined = critical_value(self, combiners, verdict->single->influence, run);
    double of_single = critical_value(self, singles, &combined, run);
    gboolean higher_is_better = tutti_metric_info(self->metric)->higher_is_better;
    double below[TUTTI_MAX_MEMBERS], above[TUTTI_MAX_MEMBERS];
    guint first_rival = self->sampling->unit_of_row != NULL ? 0 : singles->len - 1, count = 0;

    combined.refit_variance = refit_variance(self, verdict->combined, &combined, run);
    for (guint i = first_rival; i < singles->len; i++) {
        below[count] = tutti_sampling_margins(self->sampling, &combined, singles->pdata[i],
                                              higher_is_better ? of_combined : of_single)
                           .below;
        above[count++] = tutti_sampling_margins(self->sampling, &combined, singles->pdata[i],
                                                higher_is_better ? of_single : of_combined)
                             .above;
    }
    return (TuttiMargins){at_least_typical(below, count), at_least_typical(above, count)};
}

static TuttiVerdict
judge_best_of(const TuttiComparison *self, const GPtrArray *combiners, const TuttiRun *run)
{
    TuttiVerdict verdict = {.single = tutti_comparison_best(self, self->singles),
                            .combined = tutti_comparison_best(self, combiners)};

    if (verdict.single == NULL || verdict.combined == NULL)
        return (TuttiVerdict){.difference = NAN, .interval = {NAN, NAN}};
    verdict.difference =
        verdict.combined->scores.of[self->metric] - verdict.single->scores.of[self->metric];
    set_interval(self, verdict.combined, verdict.single, find_margins(self, &verdict, run),
                 verdict.interval);
    verdict.outcome = tutti_interval_outcome(self->metric, verdict.interval);
    return verdict;
}

/* One row that all voters get wrong costs a count of votes 36 in log loss. Where such a count is
 * ahead only for want of that row, it must not hide that another combiner is clearly better. */
TuttiVerdict
tutti_comparison_judge(const TuttiComparison *self, const TuttiRun *run)
{
    const GPtrArray *combiners = self->combined;
    TuttiVerdict verdict = judge_best_of(self, combiners, run), second;
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    if (self->metric != TUTTI_METRIC_LOG_LOSS || verdict.outcome != TUTTI_OUTCOME_UNCLEAR ||
        verdict.combined->combiner->tally != TUTTI_TALLY_VOTES)
        return verdict;
    for (guint i = 0; i < combiners->len; i++) {
        if (((TuttiEntry *)combiners->pdata[i])->combiner->tally != TUTTI_TALLY_VOTES)
            g_ptr_array_add(others, combiners->pdata[i]);
    }
    second = judge_best_of(self, others, run);
    return second.outcome == TUTTI_OUTCOME_BETTER ? second : verdict;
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
    return best != NULL ? best : tutti_comparison_leader(self);
}
