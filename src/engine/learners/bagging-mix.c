#include "engine/learners/bagging-mix.h"

#include "engine/base/random.h"
#include "engine/base/variant.h"
#include "engine/learners/log-model.h"
#include "engine/learners/stored-model.h"
#include "engine/metrics/scores.h"
#include "engine/model/vote.h"

#define BLOCK_ROWS 16384

TuttiMix *
tutti_mix_new(guint n_bags, guint n_features, guint n_outputs)
{
    TuttiMix *self = tutti_model_new(sizeof *self, &tutti_mix_class, n_outputs);

    self->model.n_bags = n_bags;
    self->bags = g_new0(TuttiModel *, n_bags);
    self->n_features = n_features;
    return self;
}

static void
mix_count_draws(const TuttiModel *model, guint bag, guint32 *by_training_row)
{
    const TuttiMix *self = (const TuttiMix *)model;
    TuttiRandom random = {tutti_seed_derive(self->seed, 2 * (guint64)bag)};

    memset(by_training_row, 0, self->n_rows * sizeof *by_training_row);
    for (gsize draw = 0; draw < self->n_draws; draw++)
        by_training_row[self->candidates[tutti_random_below(&random, self->n_candidates)]]++;
}

static void
mix_predict_bag(const TuttiModel *model, guint bag, const TuttiDataset *dataset, TuttiRows rows,
                double *out, const TuttiRun *run)
{
    tutti_model_predict(((const TuttiMix *)model)->bags[bag], dataset, rows, out, run, NULL);
}

static void
predict_block(const TuttiMix *self, const TuttiDataset *dataset, TuttiRows rows, double *out,
              const TuttiRun *run)
{
    gsize n_outputs = self->model.n_outputs, size = rows.n * n_outputs;
    g_autofree double *own = g_new(double, size);

    memset(out, 0, size * sizeof *out);
    for (guint bag = 0; bag < self->model.n_bags; bag++) {
        if (!tutti_model_predict(self->bags[bag], dataset, rows, own, run, NULL))
            return;
        for (gsize i = 0; !self->hard && i < size; i++)
            out[i] += own[i];
        for (gsize at = 0; self->hard && at < size; at += n_outputs)
            tutti_vote_cast(out + at, tutti_most_probable(own + at, n_outputs), own + at,
                            n_outputs);
    }
    for (gsize i = 0; i < size; i++)
        out[i] /= self->model.n_bags;
}

static void
mix_predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
            const TuttiRun *run)
{
    g_autofree guint32 *index = g_new(guint32, MIN(rows.n, BLOCK_ROWS));
    TuttiRun quiet = tutti_run_quiet(run, tutti_run_threads(run));

    for (gsize start = 0; start < rows.n && !tutti_run_is_cancelled(run); start += BLOCK_ROWS) {
        TuttiRows block = {index, MIN(rows.n - start, BLOCK_ROWS)};

        for (gsize i = 0; i < block.n; i++)
            index[i] = tutti_rows_at(rows, start + i);
        predict_block((const TuttiMix *)model, dataset, block, out + start * model->n_outputs,
                      &quiet);
    }
}

static void
mix_clear(TuttiModel *model)
{
    TuttiMix *self = (TuttiMix *)model;

    for (guint bag = 0; bag < model->n_bags; bag++)
        g_clear_pointer(&self->bags[bag], tutti_model_unref);
    g_free(self->bags);
    g_free(self->candidates);
}

static gsize
mix_count_bytes(const TuttiModel *model)
{
    const TuttiMix *self = (const TuttiMix *)model;
    gsize bytes = sizeof *self + self->n_rows * sizeof *self->candidates;

    for (guint bag = 0; bag < model->n_bags; bag++)
        bytes += self->bags[bag]->klass->count_bytes(self->bags[bag]);
    return bytes;
}

static void
mix_store(const TuttiModel *model, GVariantBuilder *record)
{
    const TuttiMix *self = (const TuttiMix *)model;
    GVariantBuilder bags = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint bag = 0; bag < model->n_bags; bag++)
        g_variant_builder_add_value(&bags, tutti_model_to_variant(self->bags[bag]));
    tutti_variant_put(record, "hard", g_variant_new_boolean(self->hard));
    tutti_variant_put(record, "bags", g_variant_builder_end(&bags));
}

/* A mix holds no other mix, so a record cannot make this recurse. */
static TuttiModel *
restore_bag(GVariant *bags, guint bag, const TuttiSchema *schema)
{
    g_autoptr(GVariant) record = g_variant_get_child_value(bags, bag);
    g_autofree char *kind = NULL;

    tutti_variant_read(record, "kind", "s", &kind);
    return g_strcmp0(kind, tutti_mix_class.id) != 0 && g_strcmp0(kind, tutti_log_class.id) != 0
               ? tutti_model_from_variant(record, schema)
               : NULL;
}

static TuttiModel *
mix_restore(GVariant *record, const TuttiSchema *schema)
{
    g_autoptr(GVariant) bags = tutti_variant_get(record, "bags", "aa{sv}");
    gsize n_bags = bags != NULL ? g_variant_n_children(bags) : 0;
    g_autoptr(TuttiModel) model = NULL;
    TuttiMix *self;

    if (n_bags == 0 || n_bags > TUTTI_MAX_BAGS)
        return NULL;
    self = tutti_mix_new(n_bags, schema->n_features, tutti_schema_n_outputs(schema));
    model = &self->model;
    if (!tutti_variant_read(record, "hard", "b", &self->hard) ||
        (self->hard && schema->n_classes == 0))
        return NULL;
    for (guint bag = 0; bag < n_bags; bag++) {
        self->bags[bag] = restore_bag(bags, bag, schema);
        if (self->bags[bag] == NULL)
            return NULL;
    }
    return g_steal_pointer(&model);
}

const TuttiModelClass tutti_mix_class = {
    .predict = mix_predict,
    .clear = mix_clear,
    .count_draws = mix_count_draws,
    .predict_bag = mix_predict_bag,
    .count_bytes = mix_count_bytes,
    .id = "mix",
    .store = mix_store,
    .restore = mix_restore,
};
