#include "engine/learners/trees/sampling.h"

#include "engine/tree/sort.h"

#include <math.h>

#define STEEP_SHARE 0.2
#define REST_SHARE 0.1
#define N_PROBES 1024

static float
steepness(TuttiSlope slope)
{
    return fabsf(slope.gradient * slope.hessian);
}

/* Keeps the rows steeper than `steep` as they are, and `share` of the others times `boost`. */
static gsize
draw_rows(TuttiRandom *random, float steep, double share, float boost, TuttiSlope *slopes,
          gsize n_rows, guint32 *rows)
{
    const float factors[] = {0, boost, 1, 1};
    gsize n_drawn = 0;

    for (gsize row = 0; row < n_rows; row++) {
        guint fate = 2 * (steepness(slopes[row]) > steep) + (tutti_random_uniform(random) < share);

        slopes[row].gradient *= factors[fate];
        slopes[row].hessian *= factors[fate];
        rows[n_drawn] = row;
        n_drawn += fate > 0;
    }
    return n_drawn;
}

gsize
tutti_draw_rows(TuttiRandom *random, double share, TuttiSlope *slopes, gsize n_rows, guint32 *rows)
{
    return draw_rows(random, INFINITY, share, 1, slopes, n_rows, rows);
}

gsize
tutti_draw_steep_rows(TuttiRandom *random, TuttiSlope *slopes, gsize n_rows, guint32 *rows)
{
    double probes[N_PROBES];
    double share = REST_SHARE / (1 - STEEP_SHARE);

    /* The sums stay unbiased wherever the line is drawn, so an estimate of it will do. */
    for (guint i = 0; i < N_PROBES; i++)
        probes[i] = steepness(slopes[tutti_random_below(random, n_rows)]);
    tutti_sort_values(probes, N_PROBES);
    return draw_rows(random, (float)probes[(gsize)(N_PROBES * (1 - STEEP_SHARE))], share,
                     (float)(1 / share), slopes, n_rows, rows);
}

void
tutti_draw_features(TuttiRandom *random, double share, gboolean *drawn, guint n_features)
{
    guint wanted = MAX(1, (guint)lround(share * n_features));

    for (guint feature = 0; feature < n_features; feature++) {
        drawn[feature] = tutti_random_below(random, n_features - feature) < wanted;
        wanted -= drawn[feature];
    }
}
