#include "engine/learners/generated/feature-boost.h"

#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/base/variant.h"
#include "engine/learners/generated/pilot.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/boosted.h"
#include "engine/learners/trees/params.h"
#include "engine/learners/trees/trees.h"

/* New features are worked out for this many rows at a time. */
#define BLOCK_ROWS 16384
/* What choosing them takes for each row, mostly for its codes on the grids. */
#define SEARCH_BYTES 250

typedef struct {
    TuttiModel model;
    TuttiGenerated generated;
    TuttiModel *trees;
} FeatureBoost;

static FeatureBoost *
feature_boost_new(guint n_outputs)
{
    FeatureBoost *self = tutti_model_new(sizeof *self, &tutti_feature_boost_class, n_outputs);

    self->generated = tutti_generated_new();
    return self;
}

static TuttiDataset *
generate(TuttiGenerated *generated, const TuttiFit *fit, GError **error)
{
    double n_formulas = tutti_fit_number(fit, "formulas");
    double n_statistics = tutti_fit_number(fit, "statistics");
    g_auto(TuttiPilot) pilot = {0};
    g_autoptr(GPtrArray) columns = NULL;
    TuttiDataset *wide;

    if (!tutti_memory_check(
            (double)fit->dataset->n_rows *
                (SEARCH_BYTES + 8 * (n_formulas + 2 * n_statistics + tutti_fit_n_outputs(fit))),
            error) ||
        !tutti_pilot_init(&pilot, fit, error))
        return NULL;
    tutti_pilot_choose_formulas(&pilot, (guint)n_formulas, generated->formulas);
    columns = tutti_pilot_choose_statistics(&pilot, (guint)n_statistics, generated->statistics);
    wide = tutti_generated_widen(generated, fit->dataset, fit->rows, 0);
    for (guint j = 0; j < columns->len; j++) {
        double *numbers = (double *)wide->features[wide->n_features - columns->len + j].numbers;

        for (gsize i = 0; i < fit->rows.n; i++)
            numbers[tutti_rows_at(fit->rows, i)] = ((double *)columns->pdata[j])[i];
    }
    return wide;
}

static TuttiModel *
fit_feature_boost(const TuttiFit *fit, GError **error)
{
    FeatureBoost *self = feature_boost_new(tutti_fit_n_outputs(fit));
    g_autoptr(TuttiModel) model = &self->model;
    g_autofree guint32 *rows = g_new(guint32, fit->rows.n);
    g_autofree double *weights = g_new(double, fit->rows.n);
    g_autoptr(TuttiDataset) wide = NULL;
    TuttiFit own = *fit;

    /* Rows without weight must leave no trace. */
    own.rows = (TuttiRows){rows, 0};
    own.weights = weights;
    for (gsize i = 0; i < fit->rows.n; i++) {
        rows[own.rows.n] = tutti_rows_at(fit->rows, i);
        weights[own.rows.n] = tutti_fit_weight(fit, i);
        own.rows.n += weights[own.rows.n] > 0;
    }
    wide = generate(&self->generated, &own, error);
    if (wide == NULL)
        return NULL;
    own.dataset = wide;
    self->trees = tutti_learner_lgbm.fit(&own, error);
    if (self->trees == NULL)
        return NULL;
    tutti_notes_extend(model->notes, self->trees->notes);
    return g_steal_pointer(&model);
}

static void
predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
        const TuttiRun *run)
{
    const FeatureBoost *self = (const FeatureBoost *)model;
    g_autofree guint32 *index = g_new(guint32, MIN(rows.n, BLOCK_ROWS));

    for (gsize start = 0; start < rows.n && !tutti_run_is_cancelled(run); start += BLOCK_ROWS) {
        TuttiRows block = {index, MIN(rows.n - start, BLOCK_ROWS)};
        gsize first = tutti_rows_at(rows, start);
        g_autoptr(TuttiDataset) wide = NULL;

        for (gsize i = 0; i < block.n; i++)
            index[i] = tutti_rows_at(rows, start + i);
        wide = tutti_generated_widen(&self->generated, dataset, block, first);
        for (gsize i = 0; i < block.n; i++)
            index[i] -= first;
        self->trees->klass->predict(self->trees, wide, block, out + start * model->n_outputs, run);
    }
}

static void
clear(TuttiModel *model)
{
    FeatureBoost *self = (FeatureBoost *)model;

    tutti_generated_clear(&self->generated);
    g_clear_pointer(&self->trees, tutti_model_unref);
}

static gsize
count_bytes(const TuttiModel *model)
{
    const FeatureBoost *self = (const FeatureBoost *)model;

    return tutti_generated_count_bytes(&self->generated) + tutti_model_count_bytes(self->trees);
}

static void
store(const TuttiModel *model, GVariantBuilder *record)
{
    const FeatureBoost *self = (const FeatureBoost *)model;

    tutti_generated_store(&self->generated, record);
    tutti_boosted_class.store(self->trees, record);
}

static TuttiModel *
restore(GVariant *record, const TuttiSchema *schema)
{
    FeatureBoost *self = feature_boost_new(tutti_schema_n_outputs(schema));
    g_autoptr(TuttiModel) model = &self->model;
    g_autofree TuttiFeatureSchema *features = NULL;
    TuttiSchema wide = *schema;

    if (!tutti_generated_restore(&self->generated, record, schema))
        return NULL;
    wide.n_features += tutti_generated_count(&self->generated);
    wide.features = features = g_new0(TuttiFeatureSchema, wide.n_features);
    memcpy(features, schema->features, schema->n_features * sizeof *features);
    self->trees = tutti_boosted_class.restore(record, &wide);
    return self->trees != NULL ? g_steal_pointer(&model) : NULL;
}

const TuttiModelClass tutti_feature_boost_class = {
    .predict = predict,
    .clear = clear,
    .count_bytes = count_bytes,
    .id = "feature-boost",
    .store = store,
    .restore = restore,
};

static const TuttiParam params[] = {
    {"formulas", N_("Formulas"),
     N_("The most ratios, products, sums and differences of two numbers to add."),
     TUTTI_PARAM_INTEGER, "16", NULL, 0, 100, .tuned = {0, 32}},
    {"statistics", N_("Target statistics"),
     N_("The most features to add that say how the target ran on other rows with a similar pair "
        "of values."),
     TUTTI_PARAM_INTEGER, "6", NULL, 0, 100, .tuned = {0, 12}},
    TUTTI_PARAMS_LGBM,
    {NULL},
};

const TuttiLearner tutti_learner_feature_boost = {
    .id = "feature-boost",
    .title = N_("Feature boosting"),
    .help = N_("Works out useful features from pairs of yours, such as ratios, and then boosts in "
               "the LightGBM style."),
    .family = TUTTI_FAMILY_SINGLE,
    .params = params,
    .fit = fit_feature_boost,
};
