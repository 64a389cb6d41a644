#include "engine/validation/long-sum.h"

#include <math.h>

#define FEWEST_PARTS 3
#define LEAST_ROWS_FOR_TERM 3
#define MOST_SHARE_OF_TYPOS 0.02
#define LEAST_MISSES_WITHOUT 10

/* A term of which the earlier ones leave less than this share adds nothing to them. */
#define LEAST_SHARE_NEW 1e-9

static double
value_at(const TuttiTerm *term, gsize row)
{
    return isnan(term->values[row]) ? 0 : term->values[row];
}

/* Eliminates in the normal equations, whose last column is the target's. */
static double *
fit_weights(const TuttiTerm *terms, guint n, const TuttiTerm *target, gsize n_rows)
{
    gsize width = n + 1;
    g_autofree double *sums = g_new0(double, width *n), *cells = g_new(double, width);
    g_autofree double *squares = g_new(double, n);
    double *weights = g_new0(double, n);

    for (gsize row = 0; row < n_rows; row++) {
        for (guint i = 0; i <= n; i++)
            cells[i] = value_at(i < n ? &terms[i] : target, row);
        for (guint i = 0; i < n; i++)
            for (guint j = i; j <= n; j++)
                sums[i * width + j] += cells[i] * cells[j];
    }
    for (guint i = 0; i < n; i++)
        squares[i] = sums[i * width + i];
    for (guint i = 0; i < n; i++) {
        double *own = sums + i * width;

        if (!(own[i] > LEAST_SHARE_NEW * squares[i]))
            own[i] = INFINITY;
        for (guint later = i + 1; later < n; later++)
            for (guint j = later; j <= n; j++)
                sums[later * width + j] -= own[later] / own[i] * own[j];
    }
    for (guint i = n; i-- > 0;) {
        const double *own = sums + i * width;

        weights[i] = own[n] / own[i];
        for (guint j = i + 1; j < n; j++)
            weights[i] -= own[j] / own[i] * weights[j];
    }
    return weights;
}

/* The rows where the weighted terms are not the target, once term `moved` is a row further on. */
static gsize
count_misses(const TuttiTerm *terms, const double *weights, guint n, const TuttiTerm *target,
             gsize n_rows, guint moved)
{
    gsize n_misses = 0;

    for (gsize row = 0; row < n_rows; row++) {
        double rest = target->values[row], slack = target->slack + 1e-9 * fabs(rest);

        for (guint i = 0; i < n; i++) {
            rest -= weights[i] * value_at(&terms[i], i == moved ? (row + 1) % n_rows : row);
            slack += fabs(weights[i]) * terms[i].slack;
        }
        n_misses += !(fabs(rest) <= slack);
    }
    return n_misses;
}

/* Rounds the weights to 0 and ±`unit`, and flags the terms that the target then depends on. */
static void
try_unit(const TuttiTerm *terms, const double *fitted, guint n, const TuttiTerm *target,
         gsize n_rows, double unit, gboolean *found)
{
    g_autofree double *weights = g_new(double, n);
    guint n_parts = 0, n_needed = 0;
    double n_typos;

    for (guint i = 0; i < n; i++) {
        weights[i] = fabs(fitted[i]) > unit / 2 ? copysign(unit, fitted[i]) : 0;
        n_parts += weights[i] != 0;
    }
    if (n_parts < FEWEST_PARTS)
        return;
    n_typos = (double)count_misses(terms, weights, n, target, n_rows, n);
    for (guint i = 0; i < n && n_typos <= MOST_SHARE_OF_TYPOS * (double)n_rows; i++)
        n_needed += weights[i] != 0 && (double)count_misses(terms, weights, n, target, n_rows, i) >=
                                           LEAST_MISSES_WITHOUT + n_typos / MOST_SHARE_OF_TYPOS;
    for (guint i = 0; i < n && n_needed >= FEWEST_PARTS; i++)
        found[i] |= weights[i] != 0;
}

void
tutti_find_long_sum(const TuttiTerm *terms, guint n_terms, TuttiTerm target, gsize n_rows,
                    gboolean *found)
{
    g_autofree double *weights = NULL;
    double greatest = 0;
    guint n_great = 0;

    if (n_terms < FEWEST_PARTS || n_rows < (gsize)LEAST_ROWS_FOR_TERM * n_terms)
        return;
    weights = fit_weights(terms, n_terms, &target, n_rows);
    for (guint i = 0; i < n_terms; i++)
        greatest = MAX(greatest, weights[i]);
    for (guint i = 0; i < n_terms; i++)
        n_great += weights[i] > greatest / 2;
    try_unit(terms, weights, n_terms, &target, n_rows, 1, found);
    if (n_great >= FEWEST_PARTS)
        try_unit(terms, weights, n_terms, &target, n_rows, 1.0 / n_great, found);
}
