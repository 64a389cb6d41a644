/* Questions that a comparison answers from what it holds. */
#include "engine/inference/comparison.h"

#include <math.h>

/* Scores this close are equal, so that rounding never decides which entry is best. */
#define SAME_SCORE 1e-12

const TuttiEntry *
tutti_comparison_find(const TuttiComparison *self, const char *name)
{
    for (guint i = 0; i < self->entries->len; i++) {
        const TuttiEntry *entry = self->entries->pdata[i];

        if (g_strcmp0(entry->member->name, name) == 0)
            return entry;
    }
    return NULL;
}

const TuttiEntry *
tutti_comparison_best(const TuttiComparison *self, const GPtrArray *entries)
{
    const TuttiEntry *best = NULL;

    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        double score = entry->scores.of[self->metric];

        if (!isnan(score) &&
            (best == NULL || tutti_metric_gain(self->metric, score, best->scores.of[self->metric]) >
                                 SAME_SCORE * fabs(score)))
            best = entry;
    }
    return best;
}

const TuttiEntry *
tutti_comparison_leader(const TuttiComparison *self)
{
    const TuttiEntry *best = tutti_comparison_best(self, self->singles);

    return best == NULL && self->singles->len > 0 ? self->singles->pdata[0] : best;
}

const TuttiEntry *
tutti_comparison_last_value(const TuttiComparison *self)
{
    if (self->baseline == NULL || self->request.last_value == NULL)
        return NULL;
    return self->entries->pdata[self->request.train_mean != NULL ? 2 : 1];
}

static int
compare_rows(const void *a, const void *b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

gssize
tutti_comparison_position(const TuttiComparison *self, gsize row)
{
    guint32 key = MIN(row, G_MAXUINT32);
    const guint32 *found = bsearch(&key, self->rows, self->n_rows, sizeof key, compare_rows);

    return found != NULL ? found - self->rows : -1;
}

double
tutti_difference_of_perfect(TuttiMetric metric, double score)
{
    return (tutti_metric_info(metric)->higher_is_better ? 1 : 0) - score;
}

double
tutti_comparison_error_left(const TuttiComparison *self, const TuttiEntry *entry,
                            TuttiMetric metric)
{
    double whole = self->baseline != NULL
                       ? tutti_difference_of_perfect(metric, self->baseline->scores.of[metric])
                       : 0;

    return whole != 0 ? tutti_difference_of_perfect(metric, entry->scores.of[metric]) / whole : NAN;
}

gint32
tutti_comparison_rare_class(const TuttiComparison *self)
{
    const double *shares = self->class_shares;
    gint32 rarest = -1;
    guint n_present = 0;

    for (guint k = 0; shares != NULL && k < self->target->n_classes; k++) {
        n_present += shares[k] > 0;
        if (shares[k] > 0 && (rarest < 0 || shares[k] < shares[rarest]))
            rarest = (gint32)k;
    }
    return rarest >= 0 && shares[rarest] * n_present < 0.5 ? rarest : -1;
}

TuttiOutcome
tutti_interval_outcome(TuttiMetric metric, const double interval[2])
{
    if (!(interval[0] > 0 || interval[1] < 0))
        return TUTTI_OUTCOME_UNCLEAR;
    return tutti_metric_gain(metric, interval[0], 0) > 0 ? TUTTI_OUTCOME_BETTER
                                                         : TUTTI_OUTCOME_WORSE;
}

const TuttiEntry *
tutti_plain_combination(const TuttiComparison *comparison)
{
    for (guint i = 0; i < comparison->combined->len; i++) {
        const TuttiEntry *entry = comparison->combined->pdata[i];

        if (entry->combiner->tally == TUTTI_TALLY_MEAN && entry->combiner->weigh == NULL)
            return entry;
    }
    return NULL;
}
