#include "engine/combine/fitting.h"

#include <math.h>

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
