#include "engine/uncertainty/intervals.h"

#include "engine/base/format.h"
#include "engine/base/note.h"
#include "engine/base/random.h"
#include "engine/base/sum.h"
#include "engine/learners/recipe.h"

#define MOST_SIZE_MODELS 5
#define FEWEST_ROWS_FOR_FEATURES 200
/* Of the variance of the root sizes. A smaller gain on held-out rows may be chance. */
#define LEAST_GAIN 0.01
#define LEAST_ROOT_FACTOR 0.3

static TuttiRecipe *
size_recipe_new(void)
{
    static const char *const values[][2] = {
        {"rounds", "40"}, {"leaves", "6"}, {"rate", "0.08"}, {"min-leaf", "40"}};
    TuttiRecipe *recipe = tutti_recipe_new(tutti_learner_find("lgbm", NULL), NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
        tutti_recipe_set(recipe, values[i][0], values[i][1], NULL);
    return recipe;
}

/* By how many times each scored row's error is larger than is usual at its prediction, as a square
 * root. */
static TuttiTarget *
size_target_new(const TuttiIntervalRequest *request, const GArray *residuals)
{
    TuttiTarget *target = tutti_target_new("size", request->scored->n_rows, NULL);

    for (guint i = 0; i < residuals->len; i++) {
        const TuttiResidual *each = &g_array_index(residuals, TuttiResidual, i);

        target->values[request->comparison->rows[each->row]] =
            sqrt(fabs(each->residual) / each->size);
    }
    target->n_known = residuals->len;
    return target;
}

/* Fits a model without each part of the folds, which then fills its rows of `guesses`. */
static gboolean
cross_fit(const TuttiComparison *comparison, const TuttiDataset *dataset, GPtrArray *models,
          double *guesses, const TuttiRun *run, GError **error)
{
    guint n_parts = MIN(comparison->folds->n_folds, MOST_SIZE_MODELS);
    g_autoptr(TuttiRecipe) recipe = size_recipe_new();
    g_autofree guint32 *inside = g_new(guint32, dataset->target->n_known);
    g_autofree guint32 *outside = g_new(guint32, dataset->target->n_known);
    g_autofree double *out = g_new(double, dataset->target->n_known);

    for (guint part = 0; part < n_parts; part++) {
        TuttiFit fit = {
            dataset, {outside}, NULL, recipe, tutti_seed_derive(comparison->request.seed, part),
            run};
        TuttiRows held_out = {inside};
        TuttiModel *model;

        for (gsize i = 0; i < comparison->n_rows; i++) {
            if (!tutti_target_is_known(dataset->target, comparison->rows[i]))
                continue;
            if (comparison->folds->of_row[i] % n_parts == part)
                inside[held_out.n++] = comparison->rows[i];
            else
                outside[fit.rows.n++] = comparison->rows[i];
        }
        if (held_out.n == 0 || fit.rows.n == 0)
            continue;
        model = tutti_model_fit(&fit, error);
        if (model == NULL)
            return FALSE;
        g_ptr_array_add(models, model);
        if (!tutti_model_predict(model, dataset, held_out, out, run, error))
            return FALSE;
        for (gsize i = 0; i < held_out.n; i++)
            guesses[inside[i]] = fmax(out[i], LEAST_ROOT_FACTOR);
    }
    return TRUE;
}

static gboolean
beats_the_mean(const TuttiTarget *target, const double *guesses)
{
    TuttiMoments moments = tutti_moments(target->values, target->n_rows);
    double squares = 0;

    for (gsize row = 0; row < target->n_rows; row++)
        if (tutti_target_is_known(target, row))
            squares += pow(target->values[row] - guesses[row], 2);
    return squares < (1 - LEAST_GAIN) * moments.variance * (double)moments.count;
}

/* Where the features tell of the errors' sizes, scales the residuals' and sets the new rows'
 * `factors`; else leaves both alone. */
static gboolean
learn_from_features(const TuttiIntervalRequest *request, GArray *residuals, double *factors,
                    const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiTarget) target = size_target_new(request, residuals);
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_model_unref);
    g_autofree double *guesses = g_new0(double, target->n_rows);
    TuttiRows all = {.n = request->new_rows->n_rows};
    TuttiDataset dataset = *request->scored;

    dataset.target = target;
    if (!cross_fit(request->comparison, &dataset, models, guesses, run, error))
        return FALSE;
    if (!beats_the_mean(target, guesses))
        return TRUE;
    for (guint i = 0; i < residuals->len; i++) {
        TuttiResidual *each = &g_array_index(residuals, TuttiResidual, i);

        each->size *= pow(guesses[request->comparison->rows[each->row]], 2);
    }
    /* The models' mean would be better than what the residuals were scaled by, and so hold more
     * than the level. */
    if (!tutti_model_predict(models->pdata[0], request->new_rows, all, factors, run, error))
        return FALSE;
    for (gsize row = 0; row < all.n; row++)
        factors[row] = pow(fmax(factors[row], LEAST_ROOT_FACTOR), 2);
    return TRUE;
}

gboolean
tutti_intervals_find(const TuttiIntervalRequest *request, double *low, double *high,
                     GPtrArray *notes, const TuttiRun *run, GError **error)
{
    const TuttiPredictions *predictions = request->predictions;
    g_autoptr(GArray) residuals =
        tutti_conformal_list_residuals(request->comparison, request->entry, request->level);
    g_autofree double *factors = g_new(double, predictions->n_rows);
    gsize n_needed = tutti_conformal_rows_needed(request->level);
    double least = tutti_target_least(request->comparison->target);
    TuttiRun quiet = tutti_run_quiet(run, tutti_run_threads(run));
    gboolean in_time_order = request->comparison->folds->ordered;
    TuttiConformal conformal;
    TuttiKnots sizes;

    for (gsize row = 0; row < predictions->n_rows; row++) {
        low[row] = high[row] = NAN;
        factors[row] = 1;
    }
    if (residuals->len < n_needed) {
        tutti_note(notes, "too-few-for-interval", tutti_arg_count(n_needed),
                   tutti_arg_count(residuals->len),
                   tutti_arg_text(tutti_format_exact(request->level).text), NULL);
        return TRUE;
    }
    sizes = tutti_conformal_fit_sizes(residuals);
    if (request->new_rows != NULL && request->new_rows->n_features > 0 &&
        residuals->len >= FEWEST_ROWS_FOR_FEATURES &&
        !learn_from_features(request, residuals, factors, &quiet, error))
        return FALSE;
    if (in_time_order)
        tutti_note(notes, "intervals-in-time", NULL);
    conformal = tutti_conformal_fit(residuals, &sizes, request->level, in_time_order);
    for (gsize row = 0; row < predictions->n_rows; row++)
        if (tutti_predictions_cover(predictions, row))
            tutti_conformal_enclose(&conformal, predictions->values[row], factors[row], least,
                                    &low[row], &high[row]);
    return TRUE;
}
