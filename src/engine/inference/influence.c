#include "engine/inference/influence.h"

#include "engine/base/memory.h"
#include "engine/inference/units.h"
#include "engine/metrics/counts.h"

#include <math.h>

/* Few and long stretches of time are nearly independent even where errors drift slowly. */
#define MOST_STRETCHES 16

/* How far one more right row moves the score of its class. */
static double
step_of_class(const TuttiClassCounts *one, TuttiMetric metric)
{
    double rows = (one->actual + MAX(one->predicted, one->actual)) / 2;

    if (metric == TUTTI_METRIC_F1_MACRO)
        return (1 - one->right / (2 * rows)) / rows;

    /* A row moves an AUC by its change of rank, which is seldom more than half the way. */
    return (metric == TUTTI_METRIC_AUC ? 0.5 : 1) / one->actual;
}

/* Two models that agree on every row seen may still differ on rarer ones. So each gets the variance
 * of one more row in its favour (Bonett and Price); where classes count alike, a share of such a
 * row in every class. */
static double
pseudo_variance(const TuttiTarget *target, const gint32 *labels, TuttiMetric metric)
{
    g_autofree TuttiClassCounts *counts = NULL;
    double squares = 0, n_present = 0;

    if (metric == TUTTI_METRIC_ACCURACY)
        return 1 / pow(target->n_rows, 2);
    if (metric == TUTTI_METRIC_COST)
        return (pow(target->costs.miss, 2) + pow(target->costs.false_alarm, 2)) / 2 /
               pow(target->n_rows, 2);
    if (!tutti_metric_counts_labels(metric) && metric < TUTTI_METRIC_AUC)
        return 0;
    counts = tutti_counts_new(target, labels);
    if (metric >= TUTTI_FIRST_BINARY_METRIC) {
        const TuttiClassCounts *positive = &counts[tutti_target_positive(target)];

        return pow(
            MAX(metric == TUTTI_METRIC_PRECISION ? positive->predicted : positive->actual, 1), -2);
    }
    for (guint k = 0; k < target->n_classes; k++) {
        n_present += counts[k].actual > 0;
        squares += counts[k].actual > 0 ? pow(step_of_class(&counts[k], metric), 2) : 0;
    }
    return squares / pow(n_present, 3);
}

/* A model that stakes everything looks steady until the first row that proves it wrong. Scoring it
 * on wrong classes shows what it has at stake. */
static TuttiTarget *
new_wrong_target(const TuttiTarget *target)
{
    TuttiTarget *wrong =
        tutti_target_new(target->name, target->n_rows, (const char *const *)target->class_names);

    for (gsize row = 0; row < target->n_rows; row++)
        wrong->classes[row] = (target->classes[row] + 1) % (gint32)target->n_classes;
    wrong->n_known = target->n_rows;
    return wrong;
}

TuttiSampling *
tutti_sampling_new(const TuttiTarget *target, const TuttiFolds *folds, gboolean folds_given,
                   TuttiMetric metric)
{
    TuttiSampling *self = g_new0(TuttiSampling, 1);

    self->folds = folds;
    self->folds_may_differ = folds_given && !folds->ordered && folds->n_folds > 1;
    self->target = target;
    self->metric = metric;
    if (metric == TUTTI_METRIC_LOG_LOSS || metric == TUTTI_METRIC_BRIER)
        self->wrong_target = new_wrong_target(target);
    for (gsize row = 0; row < folds->n_rows; row++)
        self->fold_sizes[folds->of_row[row]]++;
    if (folds->groups == NULL && !folds->ordered) {
        self->n_units = folds->n_rows;
        return self;
    }
    self->unit_of_row = tutti_folds_dup_units(
        folds, MIN((gsize)sqrt(folds->n_rows), MOST_STRETCHES), &self->n_units);
    self->unit_sizes = g_new0(gsize, self->n_units);
    for (gsize row = 0; row < folds->n_rows; row++)
        self->unit_sizes[self->unit_of_row[row]]++;
    return self;
}

void
tutti_sampling_free(TuttiSampling *self)
{
    g_free(self->unit_of_row);
    g_free(self->unit_sizes);
    g_clear_pointer(&self->wrong_target, tutti_target_unref);
    g_free(self);
}

/* A large unit pulls the score towards itself and so looks tamer than it is. This factor restores
 * what leaving the unit out would change, as the jackknife does. */
static double
leverage_factor(gsize size, gsize n_rows, gsize n_units)
{
    return n_units > 1 ? sqrt(1 - 1.0 / n_units) / (1 - (double)size / n_rows) : 0;
}

TuttiInfluence *
tutti_influence_new(const TuttiSampling *sampling, const TuttiPredictions *predictions,
                    TuttiScores *scores, const TuttiRun *run)
{
    const TuttiFolds *folds = sampling->folds;
    TuttiInfluence *self = g_atomic_rc_box_new0(TuttiInfluence);
    double row_factor = leverage_factor(1, folds->n_rows, folds->n_rows);
    double *influence = tutti_memory_prefer_large_pages(g_new0(double, folds->n_rows),
                                                        folds->n_rows * sizeof(double));

    if (scores == NULL)
        tutti_score_measure(sampling->target, predictions, sampling->metric, influence, run);
    else
        *scores =
            tutti_scores_measure(sampling->target, predictions, sampling->metric, influence, run);
    self->pseudo_variance =
        pseudo_variance(sampling->target, predictions->labels, sampling->metric);
    if (sampling->wrong_target != NULL)
        self->pseudo_loss =
            tutti_score_measure(sampling->wrong_target, predictions, sampling->metric, NULL, NULL) /
            folds->n_rows;
    for (gsize row = 0; sampling->folds_may_differ && row < folds->n_rows; row++)
        self->of_fold[folds->of_row[row]] += influence[row];
    for (guint fold = 0; fold < folds->n_folds; fold++)
        self->of_fold[fold] *=
            leverage_factor(sampling->fold_sizes[fold], folds->n_rows, folds->n_folds);
    if (sampling->unit_of_row == NULL) {
        for (gsize row = 0; row < folds->n_rows; row++)
            influence[row] *= row_factor;
        self->of_unit = influence;
        return self;
    }
    self->of_unit = g_new0(double, sampling->n_units);
    for (gsize row = 0; row < folds->n_rows; row++)
        self->of_unit[sampling->unit_of_row[row]] += influence[row];
    for (gsize unit = 0; unit < sampling->n_units; unit++)
        self->of_unit[unit] *=
            leverage_factor(sampling->unit_sizes[unit], folds->n_rows, sampling->n_units);
    g_free(influence);
    return self;
}

TuttiInfluence *
tutti_influence_ref(TuttiInfluence *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
clear_influence(gpointer data)
{
    g_free(((TuttiInfluence *)data)->of_unit);
}

void
tutti_influence_unref(TuttiInfluence *self)
{
    g_atomic_rc_box_release_full(self, clear_influence);
}

double
tutti_sampling_variance(const TuttiSampling *self, const TuttiInfluence *a, const TuttiInfluence *b)
{
    double variance = 0;

    for (gsize unit = 0; unit < self->n_units; unit++)
        variance += pow(a->of_unit[unit] - (b != NULL ? b->of_unit[unit] : 0), 2);
    return variance;
}
