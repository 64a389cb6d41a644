#include "engine/learners/network/model.h"

#include "engine/base/variant.h"

#include <math.h>

#define BLOCK_ROWS 64

/* Network by network, so that one's weights stay in the cache for the whole block. */
static void
predict_block(const TuttiNetwork *self, const TuttiDataset *dataset, TuttiRows rows, gsize start,
              double *out)
{
    const TuttiEncoder *encoder = self->inputs.encoder;
    const guint *present = self->outcomes.present;
    gsize n = MIN(rows.n - start, BLOCK_ROWS), width = self->inputs.width;
    guint n_scores = self->outcomes.n_present, n_outputs = self->model.n_outputs;
    g_auto(TuttiEncodedRows) points = tutti_encoded_rows_new(encoder, n);
    g_autofree float *inputs = g_new(float, n *width), *room = g_new(float, 2 * self->shape.widest);
    g_autofree double *own = g_new(double, n_scores);

    tutti_encoder_write(encoder, dataset, rows, start, n, points);
    for (gsize i = 0; i < n; i++)
        tutti_network_inputs_write(&self->inputs, tutti_encoded_rows_from(&points, encoder, i),
                                   inputs + i * width);
    memset(out, 0, n * n_outputs * sizeof *out);
    for (guint network = 0; network < self->n_networks; network++) {
        for (gsize i = 0; i < n; i++) {
            const float *scores =
                tutti_network_score(&self->shape, self->weights + network * self->shape.n_weights,
                                    inputs + i * width, room);

            for (guint k = 0; k < n_scores; k++)
                own[k] = scores[k];
            if (present != NULL)
                tutti_softmax(own, n_scores);
            for (guint k = 0; k < n_scores; k++)
                out[i * n_outputs + (present != NULL ? present[k] : 0)] +=
                    own[k] / self->n_networks;
        }
    }
    for (gsize i = 0; present == NULL && i < n; i++)
        out[i] = tutti_outcomes_value(&self->outcomes, out[i]);
}

static void
network_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
                const TuttiRun *run)
{
#pragma omp parallel for num_threads(tutti_run_threads(run)) if (rows.n > 2 * BLOCK_ROWS)
    for (gsize start = 0; start < rows.n; start += BLOCK_ROWS)
        if (!tutti_run_is_cancelled(run))
            predict_block((const TuttiNetwork *)model, dataset, rows, start,
                          out + start * model->n_outputs);
}

static void
network_clear(TuttiModel *model)
{
    TuttiNetwork *self = (TuttiNetwork *)model;

    tutti_network_inputs_clear(&self->inputs);
    tutti_outcomes_clear(&self->outcomes);
    g_free(self->weights);
}

static gsize
network_count_bytes(const TuttiModel *model)
{
    const TuttiNetwork *self = (const TuttiNetwork *)model;

    return sizeof *self + tutti_encoder_count_bytes(self->inputs.encoder) +
           sizeof(float) * self->n_networks * self->shape.n_weights;
}

static void
network_store(const TuttiModel *model, GVariantBuilder *record)
{
    const TuttiNetwork *self = (const TuttiNetwork *)model;

    tutti_network_inputs_store(&self->inputs, record);
    tutti_outcomes_store(&self->outcomes, record);
    tutti_variant_put(record, "networks", g_variant_new_uint32(self->n_networks));
    tutti_variant_put(record, "layers", g_variant_new_uint32(self->shape.n_layers - 1));
    tutti_variant_put(record, "units", g_variant_new_uint32(self->shape.layers[0].n_outputs));
    tutti_variant_lend_array(record, "weights", "u", self->weights,
                             self->n_networks * self->shape.n_weights);
}

static gboolean
read_count(GVariant *record, const char *key, guint most, guint *count)
{
    return tutti_variant_read(record, key, "u", count) && *count > 0 && *count <= most;
}

static TuttiModel *
network_restore(GVariant *record, const TuttiSchema *schema)
{
    TuttiNetwork *self =
        tutti_model_new(sizeof *self, &tutti_network_class, tutti_schema_n_outputs(schema));
    g_autoptr(TuttiModel) model = &self->model;
    guint n_hidden, n_units;
    gsize n_weights;

    if (!tutti_network_inputs_restore(&self->inputs, record, schema) ||
        !tutti_outcomes_restore(&self->outcomes, record, schema) ||
        !read_count(record, "networks", TUTTI_MAX_NETWORKS, &self->n_networks) ||
        !read_count(record, "layers", TUTTI_MAX_HIDDEN_LAYERS, &n_hidden) ||
        !read_count(record, "units", TUTTI_MAX_UNITS, &n_units))
        return NULL;
    self->shape =
        tutti_network_shape(self->inputs.width, n_hidden, n_units, self->outcomes.n_present);
    n_weights = self->n_networks * self->shape.n_weights;
    self->weights = tutti_variant_dup_array(record, "weights", "u", n_weights);
    for (gsize i = 0; self->weights != NULL && i < n_weights; i++)
        if (!(fabsf(self->weights[i]) <= TUTTI_MAX_NETWORK_WEIGHT))
            return NULL;
    return self->weights != NULL ? g_steal_pointer(&model) : NULL;
}

const TuttiModelClass tutti_network_class = {
    .predict = network_predict,
    .clear = network_clear,
    .count_bytes = network_count_bytes,
    .id = "network",
    .store = network_store,
    .restore = network_restore,
};
