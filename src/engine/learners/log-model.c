/* Undoing a logarithm gives a typical value, which lies below the mean. The smearing correction
 * multiplies it by the mean of the exponentials of the residuals, here weighted by the predictions,
 * so that they sum to the target's sum. */
#include "engine/learners/log-model.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/base/sum.h"
#include "engine/base/variant.h"
#include "engine/learners/recipe.h"
#include "engine/learners/stored-model.h"

#include <glib/gi18n-lib.h>

/* Of the rows, to measure how much a model flatters those that it learned from. */
#define SHARE_SET_ASIDE 0.25
#define FEWEST_SET_ASIDE 10

/* The exponential of this is still a number. */
#define MOST_LOG 700

typedef struct {
    TuttiModel model;
    TuttiModel *inner;
    double shift;   /* The logarithm of the correction. */
    double ceiling; /* A straight line in logarithms explodes on a far-out row, and stops here. */
} LogModel;

gboolean
tutti_target_check_log(const TuttiTarget *target, GError **error)
{
    gsize n_unfit = 0, first = 0;

    if (target->task != TUTTI_TASK_REGRESSION)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%s” holds classes, so it has no logarithm to train on."),
                          target->name);
    for (gsize row = 0; row < target->n_rows; row++)
        if (target->values[row] <= 0 && n_unfit++ == 0)
            first = row;
    return n_unfit == 0 ||
           tutti_fail(
               error, TUTTI_ERROR_INPUT,
               _("Only numbers above 0 have a logarithm, but “%1$s” is %2$s on row %3$s (rows at "
                 "or below 0: %4$s). Train on the target itself, or leave those rows out."),
               target->name, tutti_format_number(target->values[first]).text,
               tutti_format_count(first + 1).text, tutti_format_count(n_unfit).text);
}

/* Borrows the features' cells. */
static TuttiDataset *
take_logarithm(const TuttiDataset *dataset)
{
    g_autoptr(TuttiTarget) target = tutti_target_new(dataset->target->name, dataset->n_rows, NULL);
    TuttiDataset *logged = tutti_dataset_new_empty(dataset->n_rows, dataset->n_features, target);

    for (gsize row = 0; row < dataset->n_rows; row++)
        target->values[row] = log(dataset->target->values[row]);
    target->n_known = dataset->target->n_known;
    for (guint i = 0; i < dataset->n_features; i++) {
        logged->features[i] = dataset->features[i];
        logged->features[i].name = g_strdup(dataset->features[i].name);
    }
    return logged;
}

/* The logarithm of the sum of the exponentials, none of which counts as more than `highest`, so
 * that one wild prediction does not set the correction for all. */
static double
log_of_sum(const double *logs, const guint32 *index, gsize n, double highest)
{
    TuttiSum sum = {0};

    for (gsize i = 0; i < n; i++)
        tutti_sum_add(&sum, exp(fmin(logs[index != NULL ? index[i] : i] - highest, 0)));
    return highest + log(fmax(tutti_sum_get(&sum), DBL_MIN));
}

static double
log_of_predicted_sum(const TuttiModel *model, const TuttiFit *fit, TuttiRows rows, double highest)
{
    g_autofree double *logs = g_new0(double, rows.n);
    TuttiRun quiet = tutti_run_quiet(fit->run, tutti_run_threads(fit->run));

    tutti_model_predict(model, fit->dataset, rows, logs, &quiet, NULL);
    return log_of_sum(logs, NULL, rows.n, highest);
}

/* A flexible model's residuals are too small on the rows that it learned from. So the correction
 * also grows by how much lower a second model predicts some of them without having seen them. */
static gboolean
allow_for_overfit(LogModel *self, TuttiFit fit, double highest, GError **error)
{
    g_autofree guint32 *kept = g_new(guint32, fit.rows.n), *aside = g_new(guint32, fit.rows.n);
    TuttiRandom random = {tutti_seed_derive(fit.seed, G_MAXUINT32)};
    TuttiRows unseen = {aside}, seen = {kept};
    g_autoptr(TuttiModel) second = NULL;

    for (gsize i = 0; i < fit.rows.n; i++)
        *(tutti_random_uniform(&random) < SHARE_SET_ASIDE ? &aside[unseen.n++] : &kept[seen.n++]) =
            tutti_rows_at(fit.rows, i);

    /* Weights come from a bootstrap, which has left rows unseen already. */
    if (fit.weights != NULL || unseen.n < FEWEST_SET_ASIDE || seen.n < FEWEST_SET_ASIDE)
        return TRUE;
    fit.rows = seen;
    second = tutti_model_fit(&fit, error);
    if (second == NULL)
        return FALSE;
    self->shift += log_of_predicted_sum(self->inner, &fit, unseen, highest) -
                   log_of_predicted_sum(second, &fit, unseen, highest);
    return TRUE;
}

TuttiModel *
tutti_log_model_fit(const TuttiFit *fit, GError **error)
{
    gboolean smears = fit->recipe->learned == TUTTI_LEARN_LOG_FOR_MEAN;
    TuttiRun first = tutti_run_part(fit->run, 0, smears ? 0.55 : 1, NULL);
    TuttiRun second = tutti_run_part(fit->run, 0.55, 1, NULL);
    LogModel *self = tutti_model_new(sizeof *self, &tutti_log_class, 1);
    g_autoptr(TuttiModel) model = &self->model;
    g_autoptr(TuttiDataset) logged = NULL;
    TuttiRecipe recipe = *fit->recipe;
    TuttiFit inner = *fit;
    double lowest = INFINITY, highest = -INFINITY;

    if (!tutti_target_check_log(fit->dataset->target, error))
        return NULL;
    recipe.learned = TUTTI_LEARN_TARGET;
    inner.recipe = &recipe;
    inner.run = &first;
    inner.dataset = logged = take_logarithm(fit->dataset);
    self->inner = tutti_model_fit(&inner, error);
    if (self->inner == NULL)
        return NULL;
    tutti_notes_extend(model->notes, self->inner->notes);
    for (gsize i = 0; i < fit->rows.n; i++) {
        lowest = fmin(lowest, logged->target->values[tutti_rows_at(fit->rows, i)]);
        highest = fmax(highest, logged->target->values[tutti_rows_at(fit->rows, i)]);
    }
    self->ceiling = highest + (highest - lowest);
    if (!smears)
        return g_steal_pointer(&model);
    inner.run = &second;
    self->shift = log_of_sum(logged->target->values, fit->rows.index, fit->rows.n, highest) -
                  log_of_predicted_sum(self->inner, &inner, fit->rows, highest);
    return allow_for_overfit(self, inner, highest, error) ? g_steal_pointer(&model) : NULL;
}

static void
predict(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows, double *out,
        const TuttiRun *run)
{
    const LogModel *self = (const LogModel *)model;

    if (!tutti_model_predict(self->inner, dataset, rows, out, run, NULL))
        return;
    for (gsize i = 0; i < rows.n; i++)
        out[i] = exp(fmin(fmin(out[i], self->ceiling) + self->shift, MOST_LOG));
}

static void
clear(TuttiModel *model)
{
    g_clear_pointer(&((LogModel *)model)->inner, tutti_model_unref);
}

static gsize
count_bytes(const TuttiModel *model)
{
    return tutti_model_count_bytes(((const LogModel *)model)->inner);
}

static void
store(const TuttiModel *model, GVariantBuilder *record)
{
    const LogModel *self = (const LogModel *)model;

    tutti_variant_put(record, "inner", tutti_model_to_variant(self->inner));
    tutti_variant_put(record, "shift", g_variant_new_double(self->shift));
    tutti_variant_put(record, "ceiling", g_variant_new_double(self->ceiling));
}

static TuttiModel *
restore(GVariant *record, const TuttiSchema *schema)
{
    g_autoptr(GVariant) inner = tutti_variant_get(record, "inner", "a{sv}");
    LogModel *self = tutti_model_new(sizeof *self, &tutti_log_class, 1);
    g_autoptr(TuttiModel) model = &self->model;

    if (schema->n_classes > 0 ||
        tutti_variant_read_id(inner, "kind", (const char *[]){tutti_log_class.id, NULL}) == 0 ||
        !tutti_variant_read(record, "shift", "d", &self->shift) ||
        !tutti_variant_read(record, "ceiling", "d", &self->ceiling) ||
        !isfinite(self->shift + self->ceiling))
        return NULL;
    self->inner = tutti_model_from_variant(inner, schema);
    return self->inner != NULL ? g_steal_pointer(&model) : NULL;
}

const TuttiModelClass tutti_log_class = {
    .predict = predict,
    .clear = clear,
    .count_bytes = count_bytes,
    .id = "log",
    .store = store,
    .restore = restore,
};
