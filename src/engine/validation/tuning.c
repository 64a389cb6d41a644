/* The first half of the trials are drawn from the whole ranges, and the rest from near the best. */
#include "engine/validation/tuning.h"

#include "engine/base/random.h"
#include "engine/learners/held-out.h"

#include <math.h>

#define N_PARTS 5
/* Up to this many rows a trial is scored on three of the parts, and beyond on one. */
#define FEW_ROWS 5000
/* The spread of a step from the best, as a share of the range. */
#define STEP 0.2

static gboolean
is_tuned(const TuttiParam *param, TuttiTask task)
{
    return param->tuned[1] > 0 && tutti_task_allows(param->only_for, task);
}

gboolean
tutti_recipe_can_be_tuned(const TuttiRecipe *recipe)
{
    for (const TuttiParam *param = recipe->learner->params; param->id != NULL; param++)
        if (is_tuned(param, TUTTI_TASK_GUESS))
            return recipe->n_trials == 0;
    return FALSE;
}

/* `near` may be NULL. A value outside the range, such as a depth of 0 for no limit, has no near. */
static double
draw_value(const TuttiParam *param, const double *near, TuttiRandom *random)
{
    gboolean by_log = param->tuned[0] > 0;
    double low = by_log ? log(param->tuned[0]) : 0,
           high = by_log ? log(param->tuned[1]) : param->tuned[1];
    double place = low + (high - low) * tutti_random_uniform(random);

    if (near != NULL && (*near < param->tuned[0] || *near > param->tuned[1]))
        return *near;
    if (near != NULL)
        place = (by_log ? log(*near) : *near) + (high - low) * STEP * tutti_random_normal(random);
    place = CLAMP(place, low, high);
    return by_log ? exp(place) : place;
}

static TuttiRecipe *
draw_recipe(const TuttiRecipe *best, TuttiTask task, gboolean near_it, TuttiRandom *random)
{
    TuttiRecipe *recipe = tutti_recipe_copy(best);

    for (const TuttiParam *param = best->learner->params; param->id != NULL; param++) {
        double present = is_tuned(param, task) ? tutti_recipe_number(best, param->id, task) : NAN;

        if (!isnan(present))
            tutti_recipe_set_number(recipe, param->id,
                                    draw_value(param, near_it ? &present : NULL, random));
    }
    return recipe;
}

/* Adds the squared errors on the rows that `held` flags, and their number, to `totals`. */
static gboolean
score_part(TuttiFit fit, const gboolean *held, double totals[2], GError **error)
{
    const TuttiTarget *target = fit.dataset->target;
    guint n_outputs = tutti_fit_n_outputs(&fit);
    g_autofree guint32 *learned = g_new(guint32, fit.rows.n), *scored = g_new(guint32, fit.rows.n);
    g_autofree double *out = NULL;
    g_autoptr(TuttiModel) model = NULL;
    gsize n_learned = 0, n_scored = 0;

    for (gsize i = 0; i < fit.rows.n; i++)
        *(held[i] ? &scored[n_scored++] : &learned[n_learned++]) = tutti_rows_at(fit.rows, i);
    fit.rows = (TuttiRows){learned, n_learned};
    model = tutti_model_fit(&fit, error);
    out = g_new(double, n_scored *n_outputs);
    if (model == NULL || !tutti_model_predict(model, fit.dataset, (TuttiRows){scored, n_scored},
                                              out, fit.run, error))
        return FALSE;
    for (gsize i = 0; i < n_scored; i++) {
        for (guint k = 0; k < n_outputs; k++) {
            double truth = target->n_classes > 0 ? target->classes[scored[i]] == (gint32)k
                                                 : target->values[scored[i]];
            double miss = out[i * n_outputs + k] - truth;

            totals[0] += miss * miss / (n_outputs == 2 ? 2 : 1);
        }
    }
    totals[1] += (double)n_scored;
    return TRUE;
}

static gboolean
score_trial(TuttiFit fit, TuttiTrial *trial, GError **error)
{
    guint n_parts = fit.rows.n > FEW_ROWS || (fit.folds != NULL && fit.folds->ordered) ? 1 : 3;
    TuttiRun quiet = tutti_run_quiet(fit.run, tutti_run_threads(fit.run));
    double totals[2] = {0};

    fit.recipe = trial->recipe;
    fit.run = &quiet;
    for (guint part = 0; part < n_parts; part++) {
        g_autofree gboolean *held = tutti_fit_hold_out(&fit, part, N_PARTS);

        if (held != NULL && !score_part(fit, held, totals, error))
            return FALSE;
    }
    trial->error = totals[0] / totals[1];
    return TRUE;
}

static void
clear_trial(gpointer data)
{
    tutti_recipe_free(((TuttiTrial *)data)->recipe);
}

TuttiTuning *
tutti_tuning_new(const TuttiFit *fit, GError **error)
{
    g_autoptr(TuttiTuning) self = g_new0(TuttiTuning, 1);
    TuttiRandom random = {tutti_seed_derive(fit->seed, G_MAXUINT32)};
    guint n_trials = MAX(fit->recipe->n_trials, 1);
    TuttiTrial *trials;

    g_return_val_if_fail(fit->weights == NULL, NULL);

    self->trials = g_array_new(FALSE, TRUE, sizeof(TuttiTrial));
    g_array_set_clear_func(self->trials, clear_trial);
    trials = (TuttiTrial *)g_array_set_size(self->trials, n_trials)->data;
    for (guint i = 0; i < n_trials; i++) {
        trials[i].recipe = i == 0
                               ? tutti_recipe_copy(fit->recipe)
                               : draw_recipe(trials[self->best].recipe, fit->dataset->target->task,
                                             2 * i > n_trials, &random);
        if (!score_trial(*fit, &trials[i], error))
            return NULL;
        if (trials[i].error < trials[self->best].error)
            self->best = i;
        tutti_run_report(fit->run, (i + 1.0) / n_trials);
    }
    return g_steal_pointer(&self);
}

void
tutti_tuning_free(TuttiTuning *self)
{
    g_clear_pointer(&self->trials, g_array_unref);
    g_free(self);
}

char *
tutti_trial_describe(const TuttiTrial *self, TuttiTask task)
{
    GString *text = g_string_new(NULL);

    for (const TuttiParam *param = self->recipe->learner->params; param->id != NULL; param++)
        if (is_tuned(param, task))
            g_string_append_printf(text, "%s%s\u00a0%s", text->len > 0 ? ", " : "", param->id,
                                   tutti_recipe_text(self->recipe, param->id, task));
    return g_string_free(text, FALSE);
}
