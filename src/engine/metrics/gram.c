#include "engine/metrics/gram.h"

#include "engine/base/machine.h"

/* Few enough that a block of every column stays in the processor's cache. */
#define BLOCK_ITEMS 256
#define LANES 8

/* Separate running sums let the compiler use vectors without reordering any addition. */
TUTTI_INLINE void
dot_body(const double *a, const double *b, gsize count, double *product)
{
    double lanes[LANES] = {0}, sum = 0;
    gsize whole = count / LANES * LANES;

    for (gsize i = 0; i < whole; i += LANES) {
#pragma omp simd
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] += a[i + lane] * b[i + lane];
    }
    for (gsize i = whole; i < count; i++)
        sum += a[i] * b[i];
    for (int lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    *product = sum;
}

TUTTI_KERNEL(dot, (const double *a, const double *b, gsize count, double *product),
             (a, b, count, product))

double
tutti_dot(const double *a, const double *b, gsize count)
{
    double product;

    dot(a, b, count, &product);
    return product;
}

double *
tutti_gram_new(TuttiColumnFunc fill, gconstpointer data, guint n_columns, gsize n_items,
               const TuttiRun *run)
{
    double *gram = g_new0(double, (gsize)n_columns *n_columns);
    g_autofree double *block = g_new(double, (gsize)n_columns *BLOCK_ITEMS);

    for (gsize start = 0; start < n_items && !tutti_run_is_cancelled(run); start += BLOCK_ITEMS) {
        guint count = MIN(BLOCK_ITEMS, n_items - start);

        for (guint a = 0; a < n_columns; a++) {
            fill(data, a, start, count, block + a * BLOCK_ITEMS);
            for (guint b = 0; b <= a; b++)
                gram[a * n_columns + b] +=
                    tutti_dot(block + a * BLOCK_ITEMS, block + b * BLOCK_ITEMS, count);
        }
    }
    for (guint a = 0; a < n_columns; a++) {
        for (guint b = 0; b < a; b++)
            gram[b * n_columns + a] = gram[a * n_columns + b];
    }
    return gram;
}
