/* Sorts without comparisons to mispredict. qsort() takes ten times as long at both jobs. */
#pragma once

#include <glib.h>

/* No value may be NaN. `scratch` is as long as `values`. */
void tutti_sort_values(double *values, double *scratch, gsize n_values);

/* Writes `bins` to `sorted` by rising key, which is compared to about four digits, then by bin. */
void tutti_sort_bins(const guint8 *bins, const float *keys, guint n_bins, guint8 *sorted);
