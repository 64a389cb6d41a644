#include "engine/learners/linear-model.h"

#include "engine/base/variant.h"
#include "engine/learners/linear-terms.h"
#include "engine/model/additive.h"

#define BLOCK_ROWS 64
#define MOST_ROWS_ALONE 1024

/* Of a class that training never saw: those of the least probability that a log loss counts. */
#define ABSENT_LOG_ODDS (-36.0)

gsize
tutti_linear_lay_out(TuttiLinear *self)
{
    self->n_terms = 1 + self->encoder->n_numbers + self->encoder->n_slots;
    self->n_fixed = self->outcomes.n_present == 2;
    self->n_scores = self->outcomes.n_present - self->n_fixed;
    return (gsize)self->n_terms * self->n_scores;
}

void
tutti_linear_score(const TuttiLinear *self, const double *coefficients, TuttiEncodedRows points,
                   gsize n, double *scores)
{
    gsize stride = self->n_fixed + self->n_scores;

    memset(scores, 0, n * stride * sizeof *scores);
    for (gsize s = 0; s < self->n_scores; s++)
        tutti_terms_score(self->encoder, coefficients + s * self->n_terms, points, n,
                          scores + self->n_fixed + s, stride);
}

static void
predict_block(const TuttiLinear *self, const TuttiDataset *dataset, TuttiRows rows, gsize start,
              double *out)
{
    gsize n = MIN(rows.n - start, BLOCK_ROWS), stride = self->n_fixed + self->n_scores;
    g_auto(TuttiEncodedRows) points = tutti_encoded_rows_new(self->encoder, n);
    g_autofree double *scores = g_new(double, n *stride);

    tutti_encoder_write(self->encoder, dataset, rows, start, n, points);
    tutti_linear_score(self, self->coefficients, points, n, scores);
    for (gsize i = 0; i < n; i++) {
        double *prediction = out + (start + i) * self->model.n_outputs, *own = scores + i * stride;

        if (self->outcomes.present == NULL) {
            *prediction = tutti_outcomes_value(&self->outcomes, *own);
            continue;
        }
        tutti_softmax(own, self->outcomes.n_present);
        memset(prediction, 0, self->model.n_outputs * sizeof *prediction);
        for (guint k = 0; k < self->outcomes.n_present; k++)
            prediction[self->outcomes.present[k]] = own[k];
    }
}

static void
linear_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
               const TuttiRun *run)
{
#pragma omp parallel for num_threads(tutti_run_threads(run)) if (rows.n > MOST_ROWS_ALONE)
    for (gsize start = 0; start < rows.n; start += BLOCK_ROWS)
        if (!tutti_run_is_cancelled(run))
            predict_block((const TuttiLinear *)model, dataset, rows, start, out);
}

const double *
tutti_linear_find_terms(const TuttiLinear *self, guint output, double *factor)
{
    guint place = 0;

    *factor = self->outcomes.scale;
    if (self->outcomes.present == NULL)
        return self->coefficients;
    while (place < self->outcomes.n_present && self->outcomes.present[place] != output)
        place++;
    if (place == self->outcomes.n_present) {
        *factor = 0;
        return self->coefficients;
    }
    *factor = place < self->n_fixed ? -1 : 1;
    return self->coefficients + (gsize)(self->n_fixed > 0 ? 0 : place) * self->n_terms;
}

static void
write_terms(const TuttiModel *model, guint output, const TuttiDataset *dataset, TuttiRows rows,
            gsize first, gsize n_rows, double *terms)
{
    const TuttiLinear *self = (const TuttiLinear *)model;
    const TuttiEncoder *encoder = self->encoder;
    g_auto(TuttiEncodedRows) points = tutti_encoded_rows_new(encoder, n_rows);
    double factor;
    const double *of_number = tutti_linear_find_terms(self, output, &factor) + 1;
    const double *of_slot = of_number + encoder->n_numbers;

    tutti_encoder_write(encoder, dataset, rows, first, n_rows, points);
    memset(terms, 0, n_rows * dataset->n_features * sizeof *terms);
    for (gsize i = 0; i < n_rows; i++, terms += dataset->n_features) {
        TuttiEncodedRows point = tutti_encoded_rows_from(&points, encoder, i);

        for (guint j = 0; j < encoder->n_numbers; j++)
            terms[encoder->axes[j].feature] = factor * of_number[j] * point.numbers[j];
        for (guint g = 0; g < encoder->n_groups; g++)
            if (point.slots[g] >= 0)
                terms[encoder->groups[g].feature] += factor * of_slot[point.slots[g]];
    }
}

static gboolean
linear_as_sum(const TuttiModel *model, guint output, TuttiAdditive *sum)
{
    const TuttiLinear *self = (const TuttiLinear *)model;
    double factor, intercept = *tutti_linear_find_terms(self, output, &factor);

    sum->in_log_odds = self->outcomes.present != NULL;
    sum->write_terms = write_terms;
    if (!sum->in_log_odds)
        sum->constant = tutti_outcomes_value(&self->outcomes, intercept);
    else
        sum->constant = factor != 0 ? factor * intercept : ABSENT_LOG_ODDS;
    return TRUE;
}

static void
linear_clear(TuttiModel *model)
{
    TuttiLinear *self = (TuttiLinear *)model;

    g_clear_pointer(&self->encoder, tutti_encoder_free);
    tutti_outcomes_clear(&self->outcomes);
    g_free(self->coefficients);
}

static gsize
linear_count_bytes(const TuttiModel *model)
{
    const TuttiLinear *self = (const TuttiLinear *)model;

    return sizeof *self + tutti_encoder_count_bytes(self->encoder) +
           sizeof(double) * self->n_terms * self->n_scores;
}

static void
linear_store(const TuttiModel *model, GVariantBuilder *record)
{
    const TuttiLinear *self = (const TuttiLinear *)model;

    tutti_encoder_store(self->encoder, record);
    tutti_outcomes_store(&self->outcomes, record);
    tutti_variant_lend_array(record, "coefficients", "d", self->coefficients,
                             (gsize)self->n_terms * self->n_scores);
}

static TuttiModel *
linear_restore(GVariant *record, const TuttiSchema *schema)
{
    TuttiLinear *self =
        tutti_model_new(sizeof *self, &tutti_linear_class, tutti_schema_n_outputs(schema));
    g_autoptr(TuttiModel) model = &self->model;

    self->encoder = tutti_encoder_restore(record, schema);
    if (self->encoder == NULL || !tutti_outcomes_restore(&self->outcomes, record, schema))
        return NULL;
    self->coefficients = tutti_variant_dup_bounded(
        record, "coefficients", tutti_linear_lay_out(self), TUTTI_MAX_COEFFICIENT);
    return self->coefficients != NULL ? g_steal_pointer(&model) : NULL;
}

const TuttiModelClass tutti_linear_class = {
    .predict = linear_predict,
    .clear = linear_clear,
    .as_sum = linear_as_sum,
    .count_bytes = linear_count_bytes,
    .id = "linear",
    .store = linear_store,
    .restore = linear_restore,
};
