#include "engine/uncertainty/conformal.h"

#include "engine/base/sum.h"
#include "engine/metrics/sort.h"

#define SAMPLED_ROWS 20000
#define MOST_STRETCHES 10
/* A stretch has this many rows outside its interval, which fixes its coverage to a quarter of what
 * it leaves out. */
#define MISSES_PER_STRETCH 20
#define FEWEST_ROWS_PER_SIZE 25
/* Of the mean root size. Where errors happen to be 0, the next one must not count as endless. */
#define LEAST_ROOT_SHARE 0.1
/* 1 − 0.9 is a little under 0.1. */
#define ROUNDING 1e-9

static int
compare_residuals(gconstpointer a, gconstpointer b)
{
    return tutti_compare_doubles(&((const TuttiResidual *)a)->predicted,
                                 &((const TuttiResidual *)b)->predicted);
}

GArray *
tutti_conformal_list_residuals(const TuttiComparison *comparison, const TuttiEntry *entry,
                               double level)
{
    double ample = fmax(SAMPLED_ROWS, MOST_STRETCHES * MISSES_PER_STRETCH / (1 - level));
    gsize n_rows = comparison->target->n_known > 0 ? comparison->n_rows : 0;
    g_auto(TuttiSample) sample = tutti_sample_rows(
        (TuttiRows){.n = n_rows}, (gsize)fmin(ample, (double)n_rows), comparison->request.seed);
    GArray *residuals = g_array_sized_new(FALSE, FALSE, sizeof(TuttiResidual), sample.rows.n);

    for (gsize i = 0; i < sample.rows.n; i++) {
        guint32 row = sample.rows.index[i];
        double predicted = entry->member->predictions.values[row];
        TuttiResidual each = {predicted, comparison->target->values[row] - predicted, 1, row};

        if (isfinite(each.residual))
            g_array_append_val(residuals, each);
    }
    g_array_sort(residuals, compare_residuals);
    return residuals;
}

/* Cuts the residuals into at most `wanted` runs of about equal length, never between equal
 * predictions, and puts a knot in the middle of each. `starts` gets one entry more than there are
 * knots. */
static TuttiKnots
place_knots(const GArray *residuals, double wanted, gsize *starts)
{
    const TuttiResidual *all = (const TuttiResidual *)residuals->data;
    gsize n = residuals->len, length = (gsize)ceil((double)n / fmax(floor(wanted), 1));
    TuttiKnots knots = {0};

    for (starts[0] = 0; starts[knots.n] < n; knots.n++) {
        gsize start = starts[knots.n], end = MIN(start + length, n);

        while (end < n && all[end].predicted == all[end - 1].predicted)
            end++;
        if (n - end < length / 2)
            end = n;
        knots.x[knots.n] = all[(start + end) / 2].predicted;
        starts[knots.n + 1] = end;
    }
    return knots;
}

/* Where `x` lies, counted in knots. */
static double
locate(const TuttiKnots *self, double x)
{
    guint next = 0;

    while (next < self->n && self->x[next] <= x)
        next++;
    if (next == 0 || next == self->n)
        return next == 0 ? 0 : self->n - 1;
    return next - 1 + (x / 2 - self->x[next - 1] / 2) / (self->x[next] / 2 - self->x[next - 1] / 2);
}

static double
value_at(const TuttiKnots *self, double place)
{
    guint before = (guint)place;

    return self->y[before] +
           (place - before) * (self->y[MIN(before + 1, self->n - 1)] - self->y[before]);
}

/* Skewed predictions reach far past their last knot, so a size that grows from the middle knot to
 * that one goes on growing. */
static double
size_beyond(const TuttiKnots *self, double x)
{
    guint end = x < self->x[0] ? 0 : self->n - 1, middle = (self->n - (end > 0)) / 2;
    double rise = pow(self->y[end], 2) - pow(self->y[middle], 2);

    if (end == middle || rise <= 0)
        return 0;
    return rise * fmax((x - self->x[end]) / (self->x[end] - self->x[middle]), 0);
}

/* The knots hold mean square roots, which one wild error hardly moves. */
TuttiKnots
tutti_conformal_fit_sizes(GArray *residuals)
{
    TuttiResidual *all = (TuttiResidual *)residuals->data;
    double n = residuals->len, least = 0;
    gsize starts[TUTTI_MOST_KNOTS + 1];
    TuttiKnots knots = place_knots(
        residuals, fmin(fmin(sqrt(n) / 3, n / FEWEST_ROWS_PER_SIZE), TUTTI_MOST_KNOTS), starts);

    for (guint k = 0; k < knots.n; k++) {
        for (gsize i = starts[k]; i < starts[k + 1]; i++)
            knots.y[k] += sqrt(fabs(all[i].residual));
        least += LEAST_ROOT_SHARE * knots.y[k] / n;
        knots.y[k] /= (double)(starts[k + 1] - starts[k]);
    }
    least = least > 0 ? least : 1;
    for (guint k = 0; k < knots.n; k++)
        knots.y[k] = fmax(knots.y[k], least);

    /* A row that helped to set its own size would score better than a new one. */
    for (guint k = 0; k < knots.n; k++) {
        for (gsize i = starts[k]; i < starts[k + 1]; i++) {
            double place = locate(&knots, all[i].predicted), root = value_at(&knots, place);
            double own = (1 - fabs(place - k)) / (double)MAX(starts[k + 1] - starts[k] - 1, 1);

            if (knots.n > 1)
                root = fmax(root - own * (sqrt(fabs(all[i].residual)) - knots.y[k]), least);
            all[i].size = root * root + size_beyond(&knots, all[i].predicted);
        }
    }
    return knots;
}

gsize
tutti_conformal_rows_needed(double level)
{
    return (gsize)fmax(ceil(1 / (1 - level) - ROUNDING) - 1, 1);
}

/* `n` sorted scores leave n + 1 gaps, in each of which a new score is as likely to fall. */
static void
choose_ends(const double *scores, gsize n, double level, double *low, double *high)
{
    gsize n_outside = MIN((gsize)((double)(n + 1) * (1 - level) + ROUNDING), n);
    gsize n_negative = 0, n_positive = 0, n_below;

    if (n_outside < 2) {
        *high = fmax(-scores[0], scores[n - 1]);
        *low = -*high;
        return;
    }
    for (gsize i = 0; i < n; i++) {
        n_negative += scores[i] < 0;
        n_positive += scores[i] > 0;
    }
    /* The interval holds the prediction, so what one tail cannot leave out is the other's. */
    n_below = MAX(n_outside / 2, n_outside - MIN(n_positive + 1, n_outside - 1));
    n_below = MIN(n_below, n_negative + 1);
    *low = fmin(scores[n_below - 1], 0);
    *high = fmax(scores[n - (n_outside - n_below)], 0);
}

TuttiConformal
tutti_conformal_fit(const GArray *residuals, const TuttiKnots *sizes, double level,
                    gboolean in_time_order)
{
    const TuttiResidual *all = (const TuttiResidual *)residuals->data;
    double n_stretches = residuals->len * fmin(1 - level, 0.1) / MISSES_PER_STRETCH;
    g_autofree double *scores = g_new(double, residuals->len);
    gsize starts[TUTTI_MOST_KNOTS + 1];
    TuttiKnots knots =
        place_knots(residuals, in_time_order ? 1 : fmin(n_stretches, MOST_STRETCHES), starts);
    TuttiConformal self = {*sizes, {knots, knots}};

    for (gsize i = 0; i < residuals->len; i++)
        scores[i] = all[i].residual / all[i].size;
    for (guint k = 0; k < knots.n; k++) {
        gsize n = starts[k + 1] - starts[k];

        qsort(scores + starts[k], n, sizeof *scores, tutti_compare_doubles);
        choose_ends(scores + starts[k], n, level, &self.ends[0].y[k], &self.ends[1].y[k]);
    }
    return self;
}

void
tutti_conformal_enclose(const TuttiConformal *self, double predicted, double factor, double least,
                        double *low, double *high)
{
    double root = value_at(&self->sizes, locate(&self->sizes, predicted));
    double size = factor * (root * root + size_beyond(&self->sizes, predicted));
    double place = locate(&self->ends[0], predicted);

    *low = predicted + size * value_at(&self->ends[0], place);
    *high = predicted + size * value_at(&self->ends[1], place);
    if (predicted >= least)
        *low = fmax(*low, least);
}

double
tutti_target_least(const TuttiTarget *target)
{
    return target->values != NULL && tutti_moments(target->values, target->n_rows).min >= 0
               ? 0
               : -INFINITY;
}
