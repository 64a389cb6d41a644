#include "engine/learners/generated/pilot.h"

#include "engine/learners/recipe.h"
#include "engine/learners/trees/boosted.h"
#include "engine/learners/trees/trees.h"

#include <math.h>

static int
compare_use(gconstpointer a, gconstpointer b, gpointer data)
{
    const double *use = data;
    double first = use[*(const guint *)a], second = use[*(const guint *)b];

    return (first < second) - (first > second);
}

/* By the weight of the rows that are split on each. */
static GArray *
rank_features(const TuttiBoosted *model)
{
    GArray *ranked = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree double *use = g_new0(double, model->n_features);

    for (gsize i = 0; i < model->ensemble.n_trees; i++) {
        const TuttiTree *tree = &model->ensemble.trees[i];
        g_autofree double *covers = tutti_tree_dup_covers(tree);

        for (guint32 node = 0; node < tree->n_nodes; node++)
            if (!tutti_tree_is_leaf(tree, node))
                use[tutti_ensemble_rule(&model->ensemble, tree, node).feature] += covers[node];
    }
    for (guint feature = 0; feature < model->n_features; feature++)
        if (use[feature] > 0)
            g_array_append_val(ranked, feature);
    g_array_sort_with_data(ranked, compare_use, use);
    return ranked;
}

/* Replaces the predictions. Of two classes, only the second is kept. */
static void
take_residuals(TuttiPilot *self)
{
    const TuttiTarget *target = self->fit->dataset->target;
    guint n_outputs = tutti_fit_n_outputs(self->fit), first = n_outputs - self->n_scores;
    double *out = self->residuals, largest = DBL_MIN;

    for (gsize i = 0; i < self->fit->rows.n; i++) {
        gsize row = tutti_rows_at(self->fit->rows, i);

        for (guint k = first; k < n_outputs; k++, out++) {
            double truth =
                target->n_classes > 0 ? target->classes[row] == (gint32)k : target->values[row];

            *out = truth - self->residuals[i * n_outputs + k];
            largest = fmax(largest, fabs(*out));
        }
    }
    while (out-- > self->residuals)
        *out /= largest;
}

gboolean
tutti_pilot_init(TuttiPilot *self, const TuttiFit *fit, GError **error)
{
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(&tutti_learner_lgbm, NULL);
    TuttiRun quiet = tutti_run_quiet(fit->run, tutti_run_threads(fit->run));
    guint n_outputs = tutti_fit_n_outputs(fit);
    g_autoptr(TuttiModel) model = NULL;
    TuttiFit own = *fit;

    tutti_recipe_set_number(recipe, "trees", 40);
    tutti_recipe_set_number(recipe, "leaves", 8);
    tutti_recipe_set_number(recipe, "rate", 0.15);
    tutti_recipe_set_number(recipe, "min-leaf", 5);
    own.recipe = recipe;
    own.run = &quiet;
    model = tutti_model_fit(&own, error);
    if (model == NULL)
        return FALSE;
    *self = (TuttiPilot){fit, n_outputs > 2 ? n_outputs : 1, g_new(double, fit->rows.n *n_outputs),
                         rank_features(tutti_boosted_from_model(model))};
    if (!tutti_model_predict(model, fit->dataset, fit->rows, self->residuals, &quiet, error))
        return FALSE;
    take_residuals(self);
    return TRUE;
}

void
tutti_pilot_clear(TuttiPilot *self)
{
    g_free(self->residuals);
    g_clear_pointer(&self->ranked, g_array_unref);
}
