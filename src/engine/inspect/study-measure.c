#include "engine/base/memory.h"
#include "engine/inspect/study-private.h"

#define FEWEST_SHOWN_ROWS 100
#define MOST_SHOWN_ROWS 1500
#define MOST_SHOWN_WEIGHTS 500000
#define MOST_HEAVIEST_ROWS 25

static gboolean
measure_boosting(TuttiStudy *study, TuttiModel *model, const TuttiRun *run, GError **error)
{
    TuttiBoosting *self = study->boosting = g_new0(TuttiBoosting, 1);
    const TuttiDataset *train = study->plan->train;
    gsize most_shown = MOST_SHOWN_ROWS;
    gboolean reweights;
    TuttiRun part;

    self->boosted = tutti_boosted_from_model(tutti_model_ref(model));
    study->n_steps = self->boosted->n_rounds;
    reweights = tutti_boosting_reweights(study);
    if (reweights)
        most_shown =
            CLAMP(MOST_SHOWN_WEIGHTS / (study->n_steps + 1), FEWEST_SHOWN_ROWS, most_shown);
    self->shown = tutti_sample_rows(study->split.train, most_shown, study->plan->seed);
    self->shown_router = tutti_router_new(&self->boosted->ensemble, train, self->shown.rows);

    part = tutti_run_part(run, 0, reweights ? 0.5 : 1, NULL);
    tutti_boosting_measure_errors(study, &part);
    if (reweights) {
        if (!tutti_memory_check((train->n_features + 16.0) * study->split.train.n, error))
            return FALSE;
        self->n_heaviest = MIN(study->split.train.n, MOST_HEAVIEST_ROWS);
        part = tutti_run_part(run, 0.5, 1, NULL);
        tutti_boosting_follow_weights(study, &part);
    }
    self->natural_features = tutti_slice_find_features(study->plan);
    return tutti_run_check(run, error);
}

TuttiStudy *
tutti_study_new(TuttiPlan *plan, const TuttiRecipe *recipe, TuttiModel *model, const TuttiRun *run,
                GError **error)
{
    g_autoptr(TuttiStudy) self = NULL;
    gboolean measured;

    g_return_val_if_fail(model->n_bags > 0 || tutti_boosted_from_model(model) != NULL, NULL);

    self = tutti_study_new_empty(plan);
    measured = model->n_bags > 0 ? tutti_bagging_measure(self, recipe, model, run, error)
                                 : measure_boosting(self, model, run, error);
    return measured ? g_steal_pointer(&self) : NULL;
}
