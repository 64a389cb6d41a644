#include "engine/inspect/breakdown-private.h"

#include "engine/base/sum.h"

#define ROWS_A_BAND 20
#define FEWEST_NUMBER_BANDS 4
#define MOST_NUMBER_BANDS 8
#define MOST_LEVEL_BANDS 12
#define MOST_BANDING_ROWS 50000

TuttiMeasure
tutti_diagnosis_measure(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    if (comparison->target->n_classes == 0)
        return TUTTI_MEASURE_MSE;
    return comparison->metric == TUTTI_METRIC_LOG_LOSS &&
                   entry->member->predictions.probabilities != NULL
               ? TUTTI_MEASURE_LOG_LOSS
               : TUTTI_MEASURE_SHARE_WRONG;
}

static double
cost_at(const TuttiTarget *target, const TuttiPredictions *predictions, gsize row)
{
    if (predictions->labels[row] == target->classes[row])
        return 0;
    return target->classes[row] == (gint32)tutti_target_positive(target)
               ? target->costs.miss
               : target->costs.false_alarm;
}

static double *
losses_new(const TuttiTarget *target, const TuttiEntry *entry, TuttiMeasure measure)
{
    const TuttiPredictions *predictions = &entry->member->predictions;
    double *losses = g_new(double, target->n_rows);

    for (gsize row = 0; row < target->n_rows; row++)
        losses[row] =
            measure == TUTTI_MEASURE_COST
                ? cost_at(target, predictions, row)
                : tutti_prediction_loss(predictions, row, tutti_truth_at(target, row), measure);
    return losses;
}

static void
segment_clear(gpointer self)
{
    g_free((gpointer)((TuttiSegment *)self)->rows.index);
}

TuttiBreakdown *
tutti_breakdown_new(const TuttiComparison *comparison, const TuttiEntry *entry,
                    TuttiDataset *dataset, TuttiRowLosses *losses)
{
    TuttiBreakdown *self = g_new0(TuttiBreakdown, 1);

    self->dataset = tutti_dataset_ref(dataset);
    self->measure = comparison->metric == TUTTI_METRIC_COST
                        ? TUTTI_MEASURE_COST
                        : tutti_diagnosis_measure(comparison, entry);
    *losses = (TuttiRowLosses){comparison, losses_new(comparison->target, entry, self->measure),
                               losses_new(comparison->target, comparison->baseline, self->measure)};
    self->error = tutti_moments(losses->own, comparison->n_rows).mean;
    self->baseline = tutti_moments(losses->baseline, comparison->n_rows).mean;
    self->segments = g_array_new(FALSE, FALSE, sizeof(TuttiSegment));
    g_array_set_clear_func(self->segments, segment_clear);
    return self;
}

void
tutti_breakdown_free(TuttiBreakdown *self)
{
    g_array_unref(self->segments);
    tutti_dataset_unref(self->dataset);
    g_free(self);
}

void
tutti_row_losses_clear(TuttiRowLosses *self)
{
    g_free(self->own);
    g_free(self->baseline);
}

void
tutti_segment_fill(TuttiSegment *self, const TuttiRowLosses *losses, const guint8 *marks,
                   guint8 wanted)
{
    const TuttiComparison *comparison = losses->comparison;
    guint32 *rows = g_new(guint32, comparison->n_rows);
    TuttiSum own = {0}, baseline = {0};
    gsize n = 0;

    for (gsize i = 0; i < comparison->n_rows; i++) {
        if (marks[i] == wanted) {
            rows[n++] = comparison->rows[i];
            tutti_sum_add(&own, losses->own[i]);
            tutti_sum_add(&baseline, losses->baseline[i]);
        }
    }
    self->rows = (TuttiRows){g_renew(guint32, rows, n + 1), n};
    self->error = tutti_sum_get(&own) / n;
    self->baseline = tutti_sum_get(&baseline) / n;
}

/* Months and weekdays read best one by one. */
static guint
count_bands(const TuttiFeature *feature, gsize n_rows)
{
    if (feature->numbers == NULL || feature->date_part == TUTTI_DATE_MONTH ||
        feature->date_part == TUTTI_DATE_WEEKDAY)
        return MOST_LEVEL_BANDS;
    return CLAMP(n_rows / ROWS_A_BAND, FEWEST_NUMBER_BANDS, MOST_NUMBER_BANDS);
}

TuttiBreakdown *
tutti_breakdown_by_feature(const TuttiComparison *comparison, const TuttiEntry *entry,
                           TuttiDataset *dataset, guint feature)
{
    const TuttiFeature *shown = &dataset->features[feature];
    TuttiRows scored = {comparison->rows, comparison->n_rows};
    g_auto(TuttiSample) sample =
        tutti_sample_rows(scored, MOST_BANDING_ROWS, comparison->request.seed);
    g_auto(TuttiBands) bands = tutti_bands_make(shown, sample.rows, count_bands(shown, scored.n));
    g_autofree guint8 *band_of_row = g_new0(guint8, scored.n);
    g_auto(TuttiRowLosses) losses = {0};
    TuttiBreakdown *self = tutti_breakdown_new(comparison, entry, dataset, &losses);

    for (gsize i = 0; i < scored.n; i++)
        band_of_row[i] = tutti_bands_find(&bands, scored.index[i]);
    for (guint band = 0; band < bands.n + 2; band++) {
        TuttiSegment segment = {1, {tutti_bands_condition(&bands, band, band)}};

        if (memchr(band_of_row, (int)band, scored.n) == NULL)
            continue;
        tutti_segment_fill(&segment, &losses, band_of_row, band);
        tutti_condition_settle(segment.conditions, segment.rows);
        g_array_append_val(self->segments, segment);
    }
    return self;
}
