#include "engine/learners/encoder.h"

#include "engine/base/memory.h"

#include <float.h>
#include <math.h>

/* A slot with at least this share of the weight is common. */
#define COMMON_SHARE 0.005

/* In standard deviations. It keeps a wild value in new data finite through every later step. */
#define MAX_DISTANCE 1e12

/* Values up to this size, and down to its inverse, are squared as they are. */
#define MAX_PLAIN_SIZE 1e100

#define BLOCK_ROWS 128
#define MOST_ROWS_ALONE 1024

/* The first value that counts, or 0. */
static double
find_origin(const TuttiFit *fit, const double *column)
{
    for (gsize i = 0; i < fit->rows.n; i++)
        if (!isnan(column[tutti_rows_at(fit->rows, i)]) && tutti_fit_weight(fit, i) > 0)
            return column[tutti_rows_at(fit->rows, i)];
    return 0;
}

/* Measured from one of the values, the sums cannot be so large as to swallow the variance. */
static TuttiWeightedMoments
measure_moments(const TuttiFit *fit, const double *column, double per_unit)
{
    double origin = find_origin(fit, column), min = INFINITY, max = -INFINITY;
    double sum = 0, squares = 0, total = 0, missing = 0, shift;

    for (gsize i = 0; i < fit->rows.n; i++) {
        double value = column[tutti_rows_at(fit->rows, i)], weight = tutti_fit_weight(fit, i);
        double gap = value * per_unit - origin * per_unit;

        if (isnan(value)) {
            missing += weight;
        } else if (weight > 0) {
            total += weight;
            sum += weight * gap;
            squares += weight * gap * gap;
            min = MIN(min, value);
            max = MAX(max, value);
        }
    }
    if (min >= max)
        return (TuttiWeightedMoments){origin, 0, min, max, total, missing, per_unit};
    shift = sum / total;
    return (TuttiWeightedMoments){(origin * per_unit + shift) / per_unit,
                                  fmax(squares / total - shift * shift, 0),
                                  min,
                                  max,
                                  total,
                                  missing,
                                  per_unit};
}

TuttiWeightedMoments
tutti_fit_moments(const TuttiFit *fit, const double *column)
{
    TuttiWeightedMoments moments = measure_moments(fit, column, 1);
    double size = MAX(fabs(moments.min), fabs(moments.max));

    if (moments.min >= moments.max || (size < MAX_PLAIN_SIZE && size > 1 / MAX_PLAIN_SIZE))
        return moments;
    return measure_moments(fit, column, ldexp(1, -MAX(ilogb(size), DBL_MIN_EXP)));
}

double
tutti_moments_scale(const TuttiWeightedMoments *self, double variance)
{
    return fmin(self->per_unit / sqrt(variance), DBL_MAX);
}

/* What one feature holds on the training rows. */
typedef struct {
    TuttiWeightedMoments spread;
    double *weights; /* By code + 1; NULL where the feature needs no slots. */
    guint n_weights;
    double total;
} Survey;

static Survey
survey_feature(const TuttiFit *fit, const TuttiFeature *feature)
{
    Survey survey = {0};

    if (feature->numbers != NULL) {
        survey.spread = tutti_fit_moments(fit, feature->numbers);
        survey.total = survey.spread.weight + survey.spread.missing_weight;
        if (survey.spread.missing_weight > 0 && survey.spread.weight > 0) {
            survey.weights = g_new0(double, survey.n_weights = 2);
            survey.weights[0] = survey.spread.missing_weight;
        }
        return survey;
    }
    survey.weights = g_new0(double, survey.n_weights = feature->n_levels + 1);
    for (gsize i = 0; i < fit->rows.n; i++) {
        survey.weights[feature->codes[tutti_rows_at(fit->rows, i)] + 1] += tutti_fit_weight(fit, i);
        survey.total += tutti_fit_weight(fit, i);
    }
    return survey;
}

static void
number_slots(TuttiEncoder *self, const Survey *surveys, gboolean common)
{
    for (guint g = 0; g < self->n_groups; g++) {
        const Survey *survey = &surveys[self->groups[g].feature];

        for (guint i = 0; i < survey->n_weights; i++) {
            if ((survey->weights[i] >= COMMON_SHARE * survey->total) == common)
                self->groups[g].slots[i] = survey->weights[i] > 0 ? (gint32)self->n_slots++ : -1;
        }
    }
}

TuttiEncoder *
tutti_encoder_new(const TuttiFit *fit)
{
    guint n_features = fit->dataset->n_features;
    g_autofree Survey *surveys = g_new0(Survey, n_features);
    TuttiEncoder *self = g_new0(TuttiEncoder, 1);

#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(tutti_run_threads(fit->run)) if (fit->rows.n > MOST_ROWS_ALONE)
    for (guint f = 0; f < n_features; f++) {
        if (!tutti_run_is_cancelled(fit->run))
            surveys[f] = survey_feature(fit, &fit->dataset->features[f]);
    }

    self->axes = g_new(TuttiScaledNumber, n_features);
    self->groups = g_new(TuttiSlotGroup, n_features);
    for (guint f = 0; f < n_features; f++) {
        const TuttiWeightedMoments *spread = &surveys[f].spread;

        if (isnormal(spread->variance))
            self->axes[self->n_numbers++] =
                (TuttiScaledNumber){f, spread->mean, tutti_moments_scale(spread, spread->variance)};
        if (surveys[f].weights != NULL)
            self->groups[self->n_groups++] =
                (TuttiSlotGroup){f, surveys[f].n_weights, g_new(gint32, surveys[f].n_weights)};
    }
    number_slots(self, surveys, TRUE);
    number_slots(self, surveys, FALSE);
    for (guint f = 0; f < n_features; f++)
        g_free(surveys[f].weights);
    return self;
}

void
tutti_encoder_free(TuttiEncoder *self)
{
    for (guint g = 0; g < self->n_groups; g++)
        g_free(self->groups[g].slots);
    g_free(self->groups);
    g_free(self->axes);
    g_free(self);
}

void
tutti_encoder_write(const TuttiEncoder *self, const TuttiDataset *dataset, TuttiRows rows,
                    gsize start, gsize n, TuttiEncodedRows out)
{
    for (gsize j = 0; j < self->n_numbers; j++) {
        TuttiScaledNumber axis = self->axes[j];
        const double *numbers = dataset->features[axis.feature].numbers;

        for (gsize i = 0; i < n; i++) {
            double value = (numbers[tutti_rows_at(rows, start + i)] - axis.mean) * axis.scale;

            if (!(fabs(value) <= MAX_DISTANCE))
                value = isnan(value) ? 0 : copysign(MAX_DISTANCE, value);
            out.numbers[i * self->n_numbers + j] = (float)value;
        }
    }
    for (gsize g = 0; g < self->n_groups; g++) {
        const TuttiFeature *feature = &dataset->features[self->groups[g].feature];

        for (gsize i = 0; i < n; i++) {
            gsize row = tutti_rows_at(rows, start + i);

            out.slots[i * self->n_groups + g] =
                self->groups[g].slots[feature->codes != NULL ? feature->codes[row] + 1
                                                             : !isnan(feature->numbers[row])];
        }
    }
}

TuttiEncodedRows
tutti_encoded_rows_new(const TuttiEncoder *encoder, gsize n_rows)
{
    return (TuttiEncodedRows){
        tutti_memory_new_large((n_rows * encoder->n_numbers + 1) * sizeof(float)),
        tutti_memory_new_large((n_rows * encoder->n_groups + 1) * sizeof(gint32))};
}

gboolean
tutti_encoder_apply(const TuttiEncoder *self, const TuttiDataset *dataset, TuttiRows rows,
                    const TuttiRun *run, TuttiEncodedRows *points, GError **error)
{
    if (!tutti_memory_check(4.0 * rows.n * (self->n_numbers + self->n_groups), error))
        return FALSE;
    *points = tutti_encoded_rows_new(self, rows.n);

#pragma omp parallel for num_threads(tutti_run_threads(run)) if (rows.n > MOST_ROWS_ALONE)
    for (gsize start = 0; start < rows.n; start += BLOCK_ROWS)
        if (!tutti_run_is_cancelled(run))
            tutti_encoder_write(self, dataset, rows, start, MIN(rows.n - start, BLOCK_ROWS),
                                tutti_encoded_rows_from(points, self, start));
    return tutti_run_check(run, error);
}

void
tutti_encoded_rows_clear(TuttiEncodedRows *self)
{
    g_clear_pointer(&self->numbers, g_free);
    g_clear_pointer(&self->slots, g_free);
}
