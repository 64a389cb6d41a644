#include "engine/learners/bayes-model.h"

#include "engine/base/variant.h"

#define MAX_DISTANCE 1e100
#define BLOCK_ROWS 256

static void
add_evidence(const TuttiEvidence *self, const TuttiFeature *feature, gsize row, gsize n_classes,
             double *restrict scores)
{
    if (self->kind == TUTTI_EVIDENCE_COUNTED) {
        gint32 level = tutti_evidence_level(self, feature, row);

        for (gsize k = 0; level >= 0 && k < n_classes; k++)
            scores[k] += self->cells[level * n_classes + k];
    } else if (self->kind == TUTTI_EVIDENCE_NORMAL && !isnan(feature->numbers[row])) {
        for (gsize k = 0; k < n_classes; k++) {
            double distance = (feature->numbers[row] - self->cells[k]) * self->cells[n_classes + k];

            scores[k] +=
                self->cells[2 * n_classes + k] - MIN(distance * distance, MAX_DISTANCE) / 2;
        }
    }
}

static void
bayes_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
              const TuttiRun *run)
{
    const TuttiBayes *self = (const TuttiBayes *)model;
    gsize n_classes = model->n_outputs;

#pragma omp parallel for num_threads(tutti_run_threads(run)) if (rows.n > 4 * BLOCK_ROWS)
    for (gsize start = 0; start < rows.n; start += BLOCK_ROWS) {
        gsize end = tutti_run_is_cancelled(run) ? start : MIN(start + BLOCK_ROWS, rows.n);

        for (gsize i = start; i < end; i++) {
            double *scores = out + i * n_classes;

            memcpy(scores, self->log_shares, n_classes * sizeof *scores);
            for (guint f = 0; f < self->n_features; f++)
                add_evidence(&self->evidence[f], &dataset->features[f], tutti_rows_at(rows, i),
                             n_classes, scores);
            tutti_softmax(scores, n_classes);
        }
    }
}

static void
bayes_clear(TuttiModel *model)
{
    TuttiBayes *self = (TuttiBayes *)model;

    for (guint f = 0; f < self->n_features; f++)
        g_free(self->evidence[f].cells);
    g_free(self->evidence);
    g_free(self->log_shares);
}

static gsize
count_cells(const TuttiBayes *self)
{
    gsize n_cell_rows = 0;

    for (guint f = 0; f < self->n_features; f++)
        n_cell_rows += self->evidence[f].n_cell_rows;
    return n_cell_rows * self->model.n_outputs;
}

static gsize
bayes_count_bytes(const TuttiModel *model)
{
    const TuttiBayes *self = (const TuttiBayes *)model;

    return sizeof *self + self->n_features * sizeof *self->evidence +
           count_cells(self) * sizeof(double);
}

static void
bayes_store(const TuttiModel *model, GVariantBuilder *record)
{
    const TuttiBayes *self = (const TuttiBayes *)model;
    g_autofree guint8 *kinds = g_new(guint8, self->n_features);
    g_autofree double *middles = g_new(double, self->n_features);
    g_autofree double *cells = g_new(double, count_cells(self) + 1);
    gsize n_cells = 0;

    for (guint f = 0; f < self->n_features; f++) {
        const TuttiEvidence *evidence = &self->evidence[f];

        kinds[f] = evidence->kind;
        middles[f] = evidence->middle;
        for (gsize i = 0; i < evidence->n_cell_rows * model->n_outputs; i++)
            cells[n_cells++] = evidence->cells[i];
    }
    tutti_variant_put_array(record, "log-shares", "d", self->log_shares, model->n_outputs);
    tutti_variant_put_array(record, "kinds", "y", kinds, self->n_features);
    tutti_variant_put_array(record, "middles", "d", middles, self->n_features);
    tutti_variant_put_array(record, "cells", "d", cells, n_cells);
}

/* A class that never occurred has a share of 0, but one at least did occur. */
static gboolean
restore_shares(TuttiBayes *self, GVariant *record)
{
    guint n_classes = self->model.n_outputs, n_present = 0;

    self->log_shares = tutti_variant_dup_bounded(record, "log-shares", n_classes, INFINITY);
    for (guint k = 0; self->log_shares != NULL && k < n_classes; k++) {
        if (fabs(self->log_shares[k]) <= TUTTI_MAX_COEFFICIENT)
            n_present++;
        else if (self->log_shares[k] != -INFINITY)
            return FALSE;
    }
    return n_present > 0;
}

static gboolean
restore_kinds(TuttiBayes *self, GVariant *record, const TuttiSchema *schema)
{
    guint n_features = schema->n_features;
    g_autofree guint8 *kinds = tutti_variant_dup_array(record, "kinds", "y", n_features);
    g_autofree double *middles =
        tutti_variant_dup_bounded(record, "middles", n_features, G_MAXDOUBLE);

    if (kinds == NULL || middles == NULL)
        return FALSE;
    self->n_features = n_features;
    self->evidence = g_new0(TuttiEvidence, n_features);
    for (guint f = 0; f < n_features; f++) {
        const TuttiFeatureSchema *feature = &schema->features[f];
        TuttiEvidence *evidence = &self->evidence[f];

        *evidence = (TuttiEvidence){kinds[f], middles[f]};
        if (kinds[f] == TUTTI_EVIDENCE_COUNTED)
            evidence->n_cell_rows = feature->is_category ? feature->n_levels : 2;
        else if (kinds[f] == TUTTI_EVIDENCE_NORMAL && !feature->is_category)
            evidence->n_cell_rows = 3;
        else if (kinds[f] != TUTTI_EVIDENCE_CONSTANT)
            return FALSE;
    }
    return TRUE;
}

static gboolean
restore_cells(TuttiBayes *self, GVariant *record)
{
    gsize n_classes = self->model.n_outputs;
    g_autofree double *cells =
        tutti_variant_dup_bounded(record, "cells", count_cells(self), G_MAXDOUBLE);
    const double *next = cells;

    for (guint f = 0; cells != NULL && f < self->n_features; f++) {
        TuttiEvidence *evidence = &self->evidence[f];
        gsize n = evidence->n_cell_rows * n_classes;

        /* Only the logs are added up as they are. */
        for (gsize i = evidence->kind == TUTTI_EVIDENCE_NORMAL ? 2 * n_classes : 0; i < n; i++)
            if (fabs(next[i]) > TUTTI_MAX_COEFFICIENT)
                return FALSE;
        evidence->cells = g_memdup2(next, n * sizeof *next);
        next += n;
    }
    return cells != NULL;
}

static TuttiModel *
bayes_restore(GVariant *record, const TuttiSchema *schema)
{
    TuttiBayes *self = tutti_model_new(sizeof *self, &tutti_bayes_class, schema->n_classes);
    g_autoptr(TuttiModel) model = &self->model;

    if (!restore_shares(self, record) || !restore_kinds(self, record, schema) ||
        !restore_cells(self, record))
        return NULL;
    return g_steal_pointer(&model);
}

const TuttiModelClass tutti_bayes_class = {
    .predict = bayes_predict,
    .clear = bayes_clear,
    .count_bytes = bayes_count_bytes,
    .id = "bayes",
    .store = bayes_store,
    .restore = bayes_restore,
};
