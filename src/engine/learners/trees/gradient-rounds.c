/* Chooses how many rounds gradient boosting runs. */
#include "engine/base/note.h"
#include "engine/learners/recipe.h"
#include "engine/learners/trees/gradient.h"

#include <math.h>

#define STOPPING_PARTS 10
#define INNER_PARTS 5
/* More rows bear a few more rounds. */
#define REFIT_FACTOR 1.25

/* The mean of the inner folds' best rounds, or 0 where no rows can be set aside. */
static gboolean
try_rounds(const TuttiFit *fit, TuttiGradientSettings settings, guint n_folds, double *mean,
           GError **error)
{
    guint n_done = 0;

    /* Under time order every fold would set aside the same rows. */
    n_folds = fit->folds != NULL && fit->folds->ordered ? 1 : n_folds;
    for (guint fold = 0; fold < n_folds; fold++) {
        TuttiRun part =
            tutti_run_part(fit->run, (double)fold / n_folds, (fold + 1.0) / n_folds, NULL);
        TuttiFit own = *fit;
        g_autoptr(TuttiStopping) stopping = NULL;
        g_autoptr(TuttiModel) model = NULL;

        own.run = &part;
        stopping = tutti_stopping_new(&own, fold, INNER_PARTS);
        if (stopping == NULL)
            continue;
        model = tutti_gradient_boost(&own, settings, (guint)tutti_fit_number(fit, "trees"),
                                     stopping, error);
        if (model == NULL)
            return FALSE;
        *mean += (MAX(stopping->best_rounds, 1) - *mean) / ++n_done;
    }
    return TRUE;
}

TuttiModel *
tutti_gradient_fit(const TuttiFit *fit, TuttiGradientSettings settings, GError **error)
{
    gboolean stops_early = tutti_fit_number(fit, "early-stopping") > 0;
    double n_folds = stops_early ? tutti_fit_number(fit, "inner-folds") : 0, best = 0;
    double n_rounds = tutti_fit_number(fit, "trees"), share = n_folds / (n_folds + 1);
    TuttiRun trying = tutti_run_part(fit->run, 0, share, NULL);
    TuttiRun fitting = tutti_run_part(fit->run, share, 1, NULL);
    g_autoptr(TuttiStopping) stopping = NULL;
    TuttiFit own = *fit;
    TuttiModel *model;

    own.run = &trying;
    if (!try_rounds(&own, settings, (guint)n_folds, &best, error))
        return NULL;
    own.run = &fitting;
    if (best > 0)
        n_rounds = MIN(ceil(REFIT_FACTOR * best), n_rounds);
    else if (stops_early)
        stopping = tutti_stopping_new(&own, 0, STOPPING_PARTS);

    model = tutti_gradient_boost(&own, settings, (guint)n_rounds, stopping, error);
    if (model != NULL && stops_early && best == 0 && stopping == NULL)
        tutti_note(model->notes, "too-few-to-stop-early", NULL);
    return model;
}
