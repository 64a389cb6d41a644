#pragma once

#include <glib.h>

/* No value may be NaN. */
void tutti_sort_values(double *values, gsize n_values);

/* Writes `bins` to `sorted` by rising key, which is compared to about four digits, then by bin. */
void tutti_sort_bins(const guint8 *bins, const float *keys, guint n_bins, guint8 *sorted);
