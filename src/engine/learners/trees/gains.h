/* What the splits on each feature gained in training. */
#pragma once

#include <glib.h>

/* Adds each feature's share of `gains` to `by_feature`. */
void tutti_gains_add_shares(const double *gains, guint n_features, double *by_feature);

/* FALSE unless the untrusted record has a sound gain for each feature. */
gboolean tutti_gains_read(GVariant *record, double *gains, guint n_features);
