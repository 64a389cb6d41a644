/* What every learner must do, for numbers, two classes and many. generated_predict() checks of each
 * prediction that it is finite and that probabilities sum to 1. */
#include "engine/learners/generated.h"

#include "engine/base/random.h"
#include "engine/learners/mutate.h"
#include "engine/learners/stored-model.h"
#include "engine/metrics/scores.h"

#include <math.h>

typedef struct {
    TuttiRecipe *recipe;
    guint n_classes;
} Case;

/* A value, or the top class. */
static double
answer(const Case *self, const double *predictions, gsize row)
{
    return self->n_classes > 0
               ? tutti_most_probable(predictions + row * self->n_classes, self->n_classes)
               : predictions[row];
}

static double
accuracy(const Case *self, const TuttiTarget *target, const double *predictions, gsize first)
{
    double n_right = 0;

    for (gsize row = first; row < target->n_rows; row++)
        n_right += answer(self, predictions, row) == target->classes[row];
    return n_right / (target->n_rows - first);
}

static void
test_threads(gconstpointer data)
{
    static const int counts[] = {1, 2, 8};
    const Case *self = data;
    g_autoptr(TuttiDataset) dataset = generated_dataset(5000, self->n_classes, 1);
    gsize size = dataset->n_rows * MAX(self->n_classes, 1) * sizeof(double);
    g_autofree double *first = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
        TuttiRun run = {.n_threads = counts[i]};
        g_autofree double *out =
            generated_predict(&(TuttiFit){dataset, {NULL, 4200}, NULL, self->recipe, 7, &run});

        if (first == NULL)
            first = g_steal_pointer(&out);
        else
            g_assert_cmpmem(out, size, first, size);
    }
}

static void
test_learns_with_missing_values(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiDataset) dataset = generated_dataset(1000, self->n_classes, 2);
    g_autofree double *out = NULL;

    /* One row lacks everything, even in features that never lacked a value in training. */
    for (guint f = 0; f < dataset->n_features; f++) {
        if (dataset->features[f].numbers != NULL)
            ((double *)dataset->features[f].numbers)[999] = NAN;
        else
            ((gint32 *)dataset->features[f].codes)[999] = -1;
    }
    out = generated_predict(&(TuttiFit){dataset, {NULL, 600}, NULL, self->recipe});
    if (self->n_classes > 0)
        g_assert_cmpfloat(accuracy(self, dataset->target, out, 600), >, 0.65);
    else
        g_assert_cmpfloat(generated_skill(dataset, out, 600), >, 0.6);
}

static void
test_shuffled_target(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiDataset) dataset = generated_dataset(2400, self->n_classes, 3);
    g_autofree guint32 *order = g_new(guint32, dataset->n_rows);
    g_autofree double *out = NULL;
    g_autoptr(TuttiTarget) sorted = dataset->target;

    for (gsize row = 0; row < dataset->n_rows; row++)
        order[row] = row;
    tutti_random_shuffle(&(TuttiRandom){4}, order, dataset->n_rows);
    dataset->target = tutti_target_select(sorted, order, dataset->n_rows);
    out = generated_predict(&(TuttiFit){dataset, {NULL, 400}, NULL, self->recipe});
    g_assert_cmpfloat(generated_skill(dataset, out, 400), <, 0.01);
}

/* Every value of the feature comes with both truths, so only the weights can decide. */
static void
test_weights(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiTarget) target = generated_target(400, self->n_classes);
    g_autoptr(TuttiDataset) dataset = tutti_dataset_new_empty(400, 1, target);
    double *x = generated_numbers(dataset, 0), weights[400];

    for (int heavy = 0; heavy < 2; heavy++) {
        g_autofree double *out = NULL;

        for (gsize row = 0; row < 400; row++) {
            int flipped = row >= 200;

            x[row] = (double)(row % 2);
            generated_set_truth(target, row, (double)((row + flipped) % 2));
            weights[row] = flipped == heavy ? 2.5 : 0.125;
        }
        out = generated_predict(&(TuttiFit){dataset, {NULL, 400}, weights, self->recipe});
        g_assert_cmpfloat_with_epsilon(answer(self, out, 0), heavy, 0.4);
        g_assert_cmpfloat_with_epsilon(answer(self, out, 1), 1 - heavy, 0.4);
    }
}

static void
test_zero_weights(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiDataset) dataset = generated_dataset(300, self->n_classes, 5);
    gsize size = dataset->n_rows * MAX(self->n_classes, 1);
    double weights[300];
    TuttiFit fit = {dataset, {NULL, 300}, weights, self->recipe};
    g_autofree double *before = NULL;
    g_autofree double *after = NULL;

    for (gsize row = 0; row < 300; row++)
        weights[row] = row % 3 > 0;
    before = generated_predict(&fit);
    for (gsize row = 0; row < 300; row += 3)
        generated_set_truth(dataset->target, row, 0);
    after = generated_predict(&fit);
    for (gsize i = 0; i < size; i++)
        g_assert_cmpfloat_with_epsilon(after[i], before[i], 1e-6);
}

/* Trains on the rows of one class, or of two of many; on one row; and on two. */
static void
test_little_to_learn(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiDataset) dataset = generated_dataset(200, self->n_classes, 6);
    guint32 rows[200];
    TuttiFit fit = {dataset, {rows}, NULL, self->recipe};
    g_autofree double *out = NULL;

    for (gsize row = 0; row < 200; row++) {
        if (self->n_classes == 0)
            generated_set_truth(dataset->target, row, 0.1);
        if (self->n_classes == 0 || dataset->target->classes[row] > 0)
            rows[fit.rows.n++] = row;
    }
    out = generated_predict(&fit);
    for (gsize row = 0; row < 200; row++) {
        if (self->n_classes > 0)
            g_assert_cmpfloat(answer(self, out, row), >, 0);
        else
            g_assert_cmpfloat_with_epsilon(out[row], 0.1, 1e-6);
    }
    for (gsize n_rows = 1; n_rows <= 2; n_rows++) {
        fit.rows = (TuttiRows){NULL, n_rows};
        g_free(generated_predict(&fit));
    }
}

/* The held-out rows also have levels that training never saw. */
static void
test_thousands_of_levels(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiDataset) dataset = generated_dataset(1500, self->n_classes, 8);
    g_autofree double *out = NULL;
    gint32 *codes;

    g_free(dataset->features[4].name);
    codes = generated_codes(dataset, 4, 3000);
    for (gsize row = 0; row < dataset->n_rows; row++)
        codes[row] = (gint32)(row * 7919 % 3000);
    out = generated_predict(&(TuttiFit){dataset, {NULL, 1000}, NULL, self->recipe});
    if (self->n_classes > 0)
        g_assert_cmpfloat(accuracy(self, dataset->target, out, 1000), >, 0.6);
    else
        g_assert_cmpfloat(generated_skill(dataset, out, 1000), >, 0.5);
}

static void
cancel_on_progress(double fraction, const char *stage, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void
test_cancel(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiDataset) dataset = generated_dataset(300, self->n_classes, 9);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    TuttiRun run = {cancellable, .progress = cancel_on_progress, .progress_data = cancellable};
    TuttiFit fit = {dataset, {NULL, 300}, NULL, self->recipe};
    g_autoptr(TuttiModel) model = tutti_model_fit(&fit, NULL);
    double out[300 * 3];

    fit.run = &run;
    g_assert_null(tutti_model_fit(&fit, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_clear_error(&error);
    g_assert_false(tutti_model_predict(model, dataset, fit.rows, out, &run, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* As a file would give it back, sharing no memory with the model. */
static GVariant *
store(const TuttiModel *model)
{
    g_autoptr(GVariant) record = g_variant_ref_sink(tutti_model_to_variant(model));
    g_autoptr(GBytes) bytes = g_bytes_new(g_variant_get_data(record), g_variant_get_size(record));

    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, FALSE));
}

static double *
predict_all(const TuttiModel *model, const TuttiDataset *dataset)
{
    double *out = g_new(double, dataset->n_rows * model->n_outputs);

    g_assert_true(
        tutti_model_predict(model, dataset, (TuttiRows){NULL, dataset->n_rows}, out, NULL, NULL));
    return out;
}

/* The training data is gone before the model predicts. So few rows as 1 and 3 lack classes. */
static void
test_storage(gconstpointer data)
{
    static const gsize sizes[] = {1, 3, 400};
    const Case *self = data;
    g_autoptr(TuttiDataset) fresh = generated_dataset(300, self->n_classes, 11);

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        TuttiDataset *dataset = generated_dataset(sizes[i], self->n_classes, 10);
        g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(dataset);
        TuttiModel *model =
            tutti_model_fit(&(TuttiFit){dataset, {NULL, sizes[i]}, NULL, self->recipe}, NULL);
        gsize size = fresh->n_rows * model->n_outputs * sizeof(double);
        g_autoptr(TuttiModel) restored = NULL;
        g_autoptr(GVariant) record = NULL, again = NULL;
        g_autofree double *direct = NULL, *stored = NULL;

        tutti_dataset_unref(dataset);
        direct = predict_all(model, fresh);
        record = store(model);
        if (sizes[i] > 100)
            g_assert_cmpuint(model->klass->count_bytes(model), >, g_variant_get_size(record) / 4);
        tutti_model_unref(model);

        restored = tutti_model_from_variant(record, schema);
        g_assert_nonnull(restored);
        stored = predict_all(restored, fresh);
        g_assert_cmpmem(stored, size, direct, size);
        again = store(restored);
        g_assert_true(g_variant_equal(again, record));
    }
}

/* The factors are about 1e300 and 1e-300, and as powers of two they round nothing. */
static void
test_units_do_not_matter(gconstpointer data)
{
    static const double factors[] = {1, 0x1p997, 0x1p-997};
    const Case *self = data;
    g_autofree double *plain = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++) {
        g_autoptr(TuttiDataset) dataset = generated_dataset(200, self->n_classes, 15);
        g_autofree double *out = NULL;

        for (guint f = 0; f < dataset->n_features; f++)
            for (gsize row = 0; dataset->features[f].numbers != NULL && row < 200; row++)
                ((double *)dataset->features[f].numbers)[row] *= factors[i];
        out = generated_predict(&(TuttiFit){dataset, {NULL, 150}, NULL, self->recipe});
        for (gsize k = 0; i > 0 && k < (gsize)200 * MAX(self->n_classes, 1); k++)
            g_assert_cmpfloat_with_epsilon(out[k], plain[k], 1e-9);
        if (i == 0)
            plain = g_steal_pointer(&out);
    }
}

/* What is refused as damage must not be something that a fit can give. */
static void
test_storage_of_huge_numbers(gconstpointer data)
{
    static const double factors[] = {1e-170, 1e153, 1e200};
    const Case *self = data;

    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++) {
        g_autoptr(TuttiDataset) dataset = generated_dataset(100, self->n_classes, 14);
        g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(dataset);
        g_autoptr(TuttiModel) model = NULL, restored = NULL;
        g_autoptr(GVariant) record = NULL;

        for (gsize row = 0; row < dataset->n_rows; row++) {
            ((double *)dataset->features[0].numbers)[row] *= factors[i];
            if (self->n_classes == 0)
                dataset->target->values[row] *= factors[i];
        }
        model = tutti_model_fit(&(TuttiFit){dataset, {NULL, 100}, NULL, self->recipe}, NULL);
        record = store(model);
        restored = tutti_model_from_variant(record, schema);
        g_assert_nonnull(restored);
    }
}

/* Whether it was refused. If it was not, its predictions must still be numbers. */
static gboolean
is_refused(GVariant *record, const TuttiDataset *dataset)
{
    g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(dataset);
    g_autoptr(TuttiModel) model = tutti_model_from_variant(record, schema);
    g_autofree double *out = NULL;

    if (model == NULL)
        return TRUE;
    g_assert_cmpuint(model->n_outputs, ==, tutti_schema_n_outputs(schema));
    out = predict_all(model, dataset);
    for (gsize i = 0; i < dataset->n_rows * model->n_outputs; i++)
        g_assert_true(isfinite(out[i]));
    return FALSE;
}

static void
test_damaged_storage(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiDataset) dataset = generated_dataset(60, self->n_classes, 12);
    g_autoptr(TuttiModel) model =
        tutti_model_fit(&(TuttiFit){dataset, {NULL, 60}, NULL, self->recipe}, NULL);
    g_autoptr(GVariant) record = NULL;
    guint n_tries = g_test_thorough() ? 20000 : 300, n_refused = 0;
    TuttiRandom random = {13};

    record = store(model);
    for (guint i = 0; i < n_tries; i++) {
        g_autoptr(GVariant) damaged = mutate_record(record, &random);

        n_refused += is_refused(damaged, dataset);
    }
    g_assert_cmpuint(n_refused, >, n_tries / 4);

    /* A sound record beside the schema of another task, then of other features. */
    for (guint n_classes = 0; n_classes <= 4; n_classes += 2) {
        g_autoptr(TuttiDataset) other = generated_dataset(60, n_classes, 12);

        is_refused(record, other);
    }
    g_free(dataset->features[0].name);
    generated_codes(dataset, 0, 7);
    g_assert_true(is_refused(record, dataset));
}

static void
add_cases(const TuttiRecipe *recipe, GPtrArray *cases)
{
    static const struct {
        const char *name;
        GTestDataFunc func;
    } tests[] = {
        {"threads", test_threads},
        {"missing-values", test_learns_with_missing_values},
        {"shuffled-target", test_shuffled_target},
        {"weights", test_weights},
        {"zero-weights", test_zero_weights},
        {"little-to-learn", test_little_to_learn},
        {"thousands-of-levels", test_thousands_of_levels},
        {"units-do-not-matter", test_units_do_not_matter},
        {"cancel", test_cancel},
        {"storage", test_storage},
        {"storage-of-huge-numbers", test_storage_of_huge_numbers},
        {"damaged-storage", test_damaged_storage},
    };

    for (guint n_classes = 0; n_classes <= 3; n_classes += n_classes == 0 ? 2 : 1) {
        TuttiTask task = n_classes > 0 ? TUTTI_TASK_CLASSIFICATION : TUTTI_TASK_REGRESSION;
        Case *self = g_memdup2(&(Case){(TuttiRecipe *)recipe, n_classes}, sizeof *self);

        g_ptr_array_add(cases, self);
        for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
            g_autofree char *path = g_strdup_printf("/contract/%s/%u-classes/%s", recipe->name,
                                                    n_classes, tests[i].name);

            if (tutti_task_allows(recipe->learner->only_for, task))
                g_test_add_data_func(path, self, tests[i].func);
        }
    }
}

int
main(int argc, char **argv)
{
    g_autoptr(GPtrArray) recipes =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(g_free);
    TuttiRecipe *mix = generated_recipe("bagging", "base=linear+tree bags=3");
    TuttiRecipe *randomised = generated_recipe("lgbm", "trees=30 random-thresholds=on");

    g_test_init(&argc, &argv, NULL);
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++) {
        TuttiRecipe *recipe = tutti_recipe_new(*learner, NULL);

        /* For speed. A learner that lacks a setting refuses it. */
        tutti_recipe_set(recipe, "trees", "30", NULL);
        tutti_recipe_set(recipe, "max-rows", "500", NULL);
        tutti_recipe_set(recipe, "networks", "2", NULL);
        tutti_recipe_set(recipe, "units", "16", NULL);
        tutti_recipe_set(recipe, "steps", "300", NULL);
        g_ptr_array_add(recipes, recipe);
    }
    g_free(mix->name);
    mix->name = g_strdup("mix");
    g_ptr_array_add(recipes, mix);
    g_free(randomised->name);
    randomised->name = g_strdup("random-thresholds");
    g_ptr_array_add(recipes, randomised);
    for (guint i = 0; i < recipes->len; i++)
        add_cases(recipes->pdata[i], cases);
    return g_test_run();
}
