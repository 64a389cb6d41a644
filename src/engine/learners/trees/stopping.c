#include "engine/learners/trees/stopping.h"

#include "engine/learners/held-out.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/boosted-private.h"
#include "engine/learners/trees/loss.h"

static TuttiFit
narrow_fit(const TuttiFit *fit, const gboolean *held, gboolean wanted)
{
    TuttiFit narrowed = *fit;
    double *weights = g_new(double, fit->rows.n);

    for (gsize i = 0; i < fit->rows.n; i++)
        weights[i] = held[i] == wanted ? tutti_fit_weight(fit, i) : 0;
    narrowed.weights = weights;
    return narrowed;
}

TuttiStopping *
tutti_stopping_new(const TuttiFit *fit, guint part, guint n_parts)
{
    g_autofree gboolean *held = tutti_fit_hold_out(fit, part, n_parts);
    TuttiStopping *self;

    if (held == NULL)
        return NULL;
    self = g_new0(TuttiStopping, 1);
    self->training = narrow_fit(fit, held, FALSE);
    self->testing = narrow_fit(fit, held, TRUE);
    self->patience = (guint)tutti_fit_number(fit, "patience");
    return self;
}

void
tutti_stopping_free(TuttiStopping *self)
{
    g_free((gpointer)self->training.weights);
    g_free((gpointer)self->testing.weights);
    tutti_binned_clear(&self->binned);
    g_free(self->scores);
    g_free(self->predictions);
    g_free(self);
}

gboolean
tutti_stopping_begin(TuttiStopping *self, TuttiBoosted *model, const TuttiCuts *cuts,
                     GError **error)
{
    TuttiRows rows;

    if (!tutti_binned_init(&self->binned, &self->testing, cuts, 0, error))
        return FALSE;
    rows = self->binned.rows;
    model->held_out = (TuttiRows){g_memdup2(rows.index, rows.n * sizeof *rows.index), rows.n};
    self->scores = g_new(double, model->n_scores *rows.n);
    self->predictions = g_new(double, model->model.n_outputs *rows.n);
    tutti_boosted_start_scores(model, rows.n, self->scores);
    return TRUE;
}

gboolean
tutti_stopping_go_on(TuttiStopping *self, const TuttiBoosted *model)
{
    double loss;

    tutti_boosted_add_round(model, model->n_rounds - 1, &self->binned.bins->router, self->scores);
    tutti_boosted_predict_scores(model, self->scores, self->binned.rows.n, self->predictions);
    loss = tutti_loss_measure(&self->binned, self->predictions);
    if (self->best_rounds == 0 || loss < self->best_loss) {
        self->best_rounds = model->n_rounds;
        self->best_loss = loss;
    }
    return model->n_rounds - self->best_rounds < self->patience;
}

gboolean
tutti_stopping_rewind(const TuttiStopping *self, TuttiBoosted *model)
{
    if (self->best_rounds == model->n_rounds)
        return FALSE;
    tutti_boosted_keep_rounds(model, self->best_rounds);
    return TRUE;
}
