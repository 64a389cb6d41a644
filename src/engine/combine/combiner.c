#include "engine/combine/combiner.h"

#include "engine/combine/rules/rules.h"

#include <math.h>

static const TuttiCombiner *const combiners[] = {
    &tutti_hard_vote,
    &tutti_soft_vote,
    &tutti_accuracy_weighted,
    &tutti_boost_weighted,
    &tutti_average,
    &tutti_median,
    &tutti_error_weighted,
    &tutti_fitted_blend,
    &tutti_manual,
    NULL,
};

const TuttiCombiner *const *
tutti_combiners(void)
{
    return combiners;
}

const TuttiCombiner *
tutti_combiner_find(const char *id)
{
    const TuttiCombiner *const *each = combiners;

    while (*each != NULL && g_strcmp0((*each)->id, id) != 0)
        each++;
    return *each;
}

void
tutti_fits_gather(const TuttiFolds *folds, const double *by_fold, gsize width, double *by_fit)
{
    for (guint set = 0; set <= folds->n_folds; set++) {
        for (guint fold = 0; fold < folds->n_folds; fold++) {
            for (gsize i = 0; tutti_fit_learns_from(folds, set, fold) && i < width; i++)
                by_fit[set * width + i] += by_fold[fold * width + i];
        }
    }
}

gboolean
tutti_weights_are_usable(const double *weights, guint n_voters)
{
    for (guint voter = 0; voter < n_voters; voter++) {
        if (weights[voter] < 0)
            return FALSE;
    }
    return isnormal(tutti_weights_total(weights, n_voters));
}

double *
tutti_combiner_fit(const TuttiCombiner *self, const TuttiFitting *fitting, gboolean *weightless,
                   const TuttiRun *run)
{
    guint n_voters = fitting->voters.n_voters, n_folds = fitting->folds->n_folds;
    double *weights = g_new0(double, (n_folds + 1) * n_voters);

    *weightless = FALSE;
    if (self->fit != NULL)
        self->fit(fitting, weights, run);
    for (guint set = 0; set <= n_folds; set++) {
        if (tutti_weights_are_usable(weights + set * n_voters, n_voters))
            continue;
        for (guint voter = 0; voter < n_voters; voter++)
            weights[set * n_voters + voter] = 1;
        *weightless = self->fit != NULL && set == n_folds;
    }
    return weights;
}
