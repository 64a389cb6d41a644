#include "engine/inference/selection.h"

#include "engine/base/random.h"
#include "engine/metrics/gram.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define N_DRAWS 4000

/* An entry this many standard errors behind the best could not have been picked. */
#define OUT_OF_REACH 3.5

/* Equally good entries still score about a standard error apart, so each gap is shrunk by one. */
#define SHRINKAGE 1.0

/* The normal quantile for 95%. */
#define LEAST_CRITICAL_VALUE 1.644853626951472

/* A variance this small beside those it was subtracted from is rounding. */
#define NO_VARIANCE 1e-10

/* The candidates that are within reach: those of the first side, then those of the second. */
typedef struct {
    guint size, n_first;
    const TuttiInfluence **influences;
    double *means; /* What each is taken to gain in truth over the best of its side. */
} Field;

static void
add_side(Field *self, const TuttiSampling *sampling, const GArray *side)
{
    const TuttiCandidate *best = &g_array_index(side, TuttiCandidate, 0);

    self->influences[self->size++] = best->influence;
    for (const TuttiCandidate *each = best + 1; each < best + side->len; each++) {
        double gap = best->gain - each->gain;
        double error = sqrt(tutti_sampling_variance(sampling, each->influence, best->influence) +
                            each->influence->pseudo_variance + best->influence->pseudo_variance);

        if (isfinite(error) && gap <= OUT_OF_REACH * error) {
            self->means[self->size] = MIN(SHRINKAGE * error - gap, 0);
            self->influences[self->size++] = each->influence;
        }
    }
}

/* What all have in common would swamp their differences, so the first is taken from each. */
static void
fill_relative(gconstpointer data, guint column, gsize start, guint count, double *values)
{
    const Field *self = data;

    for (guint i = 0; i < count; i++)
        values[i] =
            self->influences[column]->of_unit[start + i] - self->influences[0]->of_unit[start + i];
}

/* The lower Cholesky factor. A variable that follows from the earlier ones gets no column. */
static double *
factorize(const double *covariance, guint size)
{
    double *factor = g_new0(double, size *size);

    for (guint j = 0; j < size; j++) {
        const double *own = factor + j * size;
        double rest = covariance[j * size + j] - tutti_dot(own, own, j);

        for (guint i = j; rest > NO_VARIANCE * covariance[j * size + j] && i < size; i++)
            factor[i * size + j] =
                (covariance[i * size + j] - tutti_dot(factor + i * size, own, j)) / sqrt(rest);
    }
    return factor;
}

static guint
pick(const Field *self, const double *errors, double sign, guint start, guint end)
{
    guint best = start;

    for (guint i = start + 1; i < end; i++)
        if (self->means[i] + sign * errors[i] > self->means[best] + sign * errors[best])
            best = i;
    return best;
}

/* The standard errors by which the picked pair's difference is better than it looks. */
static double
picked_error(const Field *self, const double *covariance, const double *errors, double sign)
{
    guint a = pick(self, errors, sign, 0, self->n_first);
    guint b = pick(self, errors, sign, self->n_first, self->size);
    double own = covariance[a * self->size + a] + covariance[b * self->size + b];
    double variance = own - 2 * covariance[a * self->size + b];

    return variance > NO_VARIANCE * own ? sign * (errors[b] - errors[a]) / sqrt(variance) : 0;
}

/* N_DRAWS of them, ascending. */
static double *
draw_picked_errors(const Field *self, const double *covariance)
{
    g_autofree double *factor = factorize(covariance, self->size);
    g_autofree double *independent = g_new(double, self->size);
    g_autofree double *errors = g_new(double, self->size);
    double *picked = g_new(double, N_DRAWS);
    TuttiRandom random = {1};

    /* The mirror image of a draw is as likely as the draw, so each serves twice. */
    for (int draw = 0; draw < N_DRAWS; draw += 2) {
        for (guint i = 0; i < self->size; i++) {
            independent[i] = tutti_random_normal(&random);
            errors[i] = tutti_dot(factor + i * self->size, independent, i + 1);
        }
        picked[draw] = picked_error(self, covariance, errors, 1);
        picked[draw + 1] = picked_error(self, covariance, errors, -1);
    }
    qsort(picked, N_DRAWS, sizeof *picked, tutti_compare_doubles);
    return picked;
}

TuttiMargins
tutti_selection_critical_values(const TuttiSampling *sampling, const GArray *first,
                                const GArray *second, const TuttiRun *run)
{
    g_autofree const TuttiInfluence **influences =
        g_new(const TuttiInfluence *, first->len + second->len);
    g_autofree double *means = g_new0(double, first->len + second->len);
    g_autofree double *covariance = NULL, *picked = NULL;
    Field field = {.influences = influences, .means = means};
    guint n_missed = (guint)(TUTTI_MISSED_BY_ONE_END * N_DRAWS);

    add_side(&field, sampling, first);
    field.n_first = field.size;
    add_side(&field, sampling, second);
    if (field.size == 2)
        return (TuttiMargins){TUTTI_NORMAL_OF_ONE_END, TUTTI_NORMAL_OF_ONE_END};
    covariance = tutti_gram_new(fill_relative, &field, field.size, sampling->n_units, run);
    for (guint i = 0; i < field.size; i++)
        covariance[i * field.size + i] += influences[i]->pseudo_variance;
    picked = draw_picked_errors(&field, covariance);

    /* That the first side is better is never claimed on less than a lone pair would need. */
    return (TuttiMargins){fmax(-picked[n_missed], TUTTI_NORMAL_OF_ONE_END),
                          fmax(picked[N_DRAWS - 1 - n_missed], LEAST_CRITICAL_VALUE)};
}
