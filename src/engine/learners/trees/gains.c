#include "engine/learners/trees/gains.h"

#include "engine/base/variant.h"

#include <math.h>

/* The squares of a huge target overflow, and then no feature has a share. */
void
tutti_gains_add_shares(const double *gains, guint n_features, double *by_feature)
{
    double total = 0;

    for (guint feature = 0; feature < n_features; feature++)
        total += gains[feature];
    for (guint feature = 0; feature < n_features && total > 0 && isfinite(total); feature++)
        by_feature[feature] += gains[feature] / total;
}

gboolean
tutti_gains_read(GVariant *record, double *gains, guint n_features)
{
    g_autofree double *stored = tutti_variant_dup_array(record, "gains", "d", n_features);

    for (guint feature = 0; stored != NULL && feature < n_features; feature++) {
        if (stored[feature] < 0)
            return FALSE;
        gains[feature] = stored[feature];
    }
    return stored != NULL;
}
