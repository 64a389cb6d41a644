#include "engine/tree/newton-split.h"

#include "engine/base/machine.h"
#include "engine/base/random.h"
#include "engine/tree/sort.h"

#include <math.h>

/* Grouping categories by their gradients finds patterns in noise, so it is held back by the
 * safeguards that LightGBM has, at its defaults, and must also beat what chance would gain. */
#define MAX_UNGROUPED_LEVELS 4
#define GROUP_SMOOTHING 10
#define GROUP_L2 10
#define MAX_GROUP_LEVELS 32
#define MIN_GROUP_ROWS 100

/* Below this share of a leaf's own term, a gain is rounding error. */
#define NOISE 1e-12
#define LANES 8

static double
side_term(const TuttiNewtonTerms *terms, TuttiPacked sums, double l2)
{
    double gradient = tutti_shrink_gradient(tutti_packed_gradient(sums), terms->l1);

    return gradient * gradient / (tutti_packed_hessian(sums) + l2);
}

/* Whether parting `side` from the rest of the leaf beats `best`, which then has its gain. */
static gboolean
improves(const TuttiNewtonTerms *terms, TuttiPacked side, double l2, double own_term,
         TuttiDivision *best)
{
    TuttiPacked rest = terms->total - side;
    double gain;

    if (MIN(tutti_packed_hessian(side), tutti_packed_hessian(rest)) < terms->min_hessian)
        return FALSE;
    gain = side_term(terms, side, l2) + side_term(terms, rest, l2) - own_term;
    if (gain <= MAX(best->found ? best->gain : terms->min_gain, own_term * NOISE))
        return FALSE;
    *best = (TuttiDivision){.found = TRUE, .gain = gain};
    return TRUE;
}

TUTTI_INLINE float
shrink(float gradient, float l1)
{
    float size = fabsf(gradient) - l1;

    return copysignf((size + fabsf(size)) / 2, gradient);
}

/* Ranks every threshold by a form of the gain that has one division and, unlike the plain form,
 * subtracts no large terms, so that single precision will do. The bits of a positive float order as
 * it does, and the lowest eight make room for the bin. */
TUTTI_INLINE gint32
rank_thresholds(const TuttiNewtonTerms *terms, const TuttiPacked *cells, gint32 n_bins,
                TuttiPacked moved, gboolean with_l1)
{
    gint32 gradient = tutti_packed_gradient(terms->total);
    gint32 hessian = tutti_packed_hessian(terms->total), least = terms->min_hessian;
    gint32 moved_gradient = tutti_packed_gradient(moved);
    gint32 moved_hessian = tutti_packed_hessian(moved);
    float scale = (float)(1 / (hessian + 2 * terms->l2));
    float l1 = (float)terms->l1, l2 = (float)terms->l2 * scale;
    float whole = shrink((float)gradient, l1);
    gint32 top = 0;

    /* The last few cells are the next bins' or padding, and are masked. */
    for (gint32 bin = 0; bin < (n_bins + LANES - 1) / LANES * LANES; bin++) {
        guint32 g_left = (guint32)tutti_packed_gradient(cells[bin]) - moved_gradient;
        guint32 h_left = (guint32)tutti_packed_hessian(cells[bin]) - moved_hessian;
        gint32 h_right = (gint32)(hessian - h_left);
        float left = (float)(gint32)g_left, right = (float)(gint32)(gradient - g_left);
        float a = (float)(gint32)h_left * scale + l2, b = (float)h_right * scale + l2;
        float cross, merit;
        gint32 bits;

        if (with_l1) {
            left = shrink(left, l1);
            right = shrink(right, l1);
        }
        cross = left * b - right * a;
        merit = cross * cross / (a * b);
        if (with_l1)
            merit += (left + right - whole) * (left + right + whole);
        bits = (tutti_float_bits(merit) | 0xff) - bin;
        bits &= -(MIN((gint32)h_left, h_right) >= least) & -(bin < n_bins);
        top = MAX(top, bits);
    }
    return top;
}

/* The best threshold once `moved` is taken from the left to the right, or -1. */
TUTTI_INLINE void
find_threshold_body(const TuttiNewtonTerms *terms, const TuttiPacked *cells, guint n_bins,
                    TuttiPacked moved, int *bin)
{
    gint32 top = terms->l1 > 0 ? rank_thresholds(terms, cells, (gint32)n_bins, moved, TRUE)
                               : rank_thresholds(terms, cells, (gint32)n_bins, moved, FALSE);

    *bin = top > 0 ? 0xff - (top & 0xff) : -1;
}

TUTTI_KERNEL(find_threshold,
             (const TuttiNewtonTerms *terms, const TuttiPacked *cells, guint n_bins,
              TuttiPacked moved, int *bin),
             (terms, cells, n_bins, moved, bin))

/* The first bin up to which the left side has more than `hessian`. */
static guint
find_bin_past(const TuttiPacked *cells, guint n_bins, gint64 hessian)
{
    guint first = 0;

    for (; n_bins > 1; n_bins -= n_bins / 2)
        first += tutti_packed_hessian(cells[first + n_bins / 2 - 1]) <= hessian ? n_bins / 2 : 0;
    return first;
}

/* Any threshold that leaves enough on both sides, or -1. */
static int
draw_threshold(const TuttiNewtonTerms *terms, const TuttiPacked *cells, guint n_bins,
               TuttiPacked moved, guint feature)
{
    gint64 least = (gint64)tutti_packed_hessian(moved) + terms->min_hessian;
    gint64 most = (gint64)tutti_packed_hessian(terms->total) + tutti_packed_hessian(moved) -
                  terms->min_hessian;
    guint first = find_bin_past(cells, n_bins, least - 1), end = find_bin_past(cells, n_bins, most);
    TuttiRandom random = {tutti_seed_derive(terms->seed, feature)};

    return first < end ? (int)(first + tutti_random_below(&random, end - first)) : -1;
}

static void
split_numbers(const TuttiNewtonTerms *terms, const TuttiPacked *cells, guint n_bins,
              gboolean missing_right, guint feature, TuttiDivision *best)
{
    TuttiPacked moved = missing_right ? cells[TUTTI_BIN_MISSING] : 0, left;
    guint last_empty;
    int bin;

    if (terms->random_thresholds)
        bin = draw_threshold(terms, cells, n_bins, moved, feature);
    else
        find_threshold(terms, cells, n_bins, moved, &bin);
    if (bin < 0)
        return;
    left = cells[bin] - moved;
    if (!improves(terms, left, terms->l2, side_term(terms, terms->total, terms->l2), best))
        return;

    /* The threshold goes in the middle of the bins that the leaf has no rows in. */
    for (last_empty = bin; last_empty + 1 < n_bins && cells[last_empty + 1] == cells[bin];)
        last_empty++;
    best->feature = feature;
    best->last_left = (bin + last_empty) / 2;
    best->missing_right = missing_right;
    if (bin == TUTTI_BIN_MISSING || last_empty + 1 == n_bins) {
        best->last_left = n_bins - 1;
        best->missing_right = TRUE;
    } else if (cells[TUTTI_BIN_MISSING] == 0) {
        best->missing_right = tutti_packed_hessian(left) < tutti_packed_hessian(terms->total) / 2;
    }
}

static TuttiPacked
level_sums(const TuttiPacked *cells, guint bin)
{
    return cells[bin] - (bin > 0 ? cells[bin - 1] : 0);
}

/* Tries ever more of the sorted levels against the rest, from one end. */
static void
group_levels(const TuttiNewtonTerms *terms, const TuttiPacked *cells, const guint8 *sorted,
             guint n_levels, gboolean backwards, guint feature, TuttiDivision *best)
{
    /* Levels of pure noise, parted by their sign, gain 2 / π of a random split's gain apiece. */
    double by_chance = (n_levels - 1.0) * terms->noise_gain * 2 / G_PI;
    double own_term = side_term(terms, terms->total, terms->l2) + by_chance;
    double l2 = terms->l2 + GROUP_L2 * terms->hessian_one;
    double step = MIN_GROUP_ROWS * terms->hessian_per_row, next = step;
    TuttiBinSet group = {0};
    TuttiPacked sums = 0;

    for (guint i = 0; i < MIN(MAX_GROUP_LEVELS, (n_levels + 1) / 2); i++) {
        guint bin = sorted[backwards ? n_levels - 1 - i : i];

        tutti_bin_set_add(&group, bin);
        sums += level_sums(cells, bin);
        if (tutti_packed_hessian(terms->total - sums) < step)
            return;
        if (tutti_packed_hessian(sums) < next)
            continue;
        next = tutti_packed_hessian(sums) + step;
        if (improves(terms, sums, l2, own_term, best)) {
            best->feature = feature;
            best->right = group;
        }
    }
}

static void
single_out_levels(const TuttiNewtonTerms *terms, const TuttiPacked *cells, guint n_bins,
                  guint feature, TuttiDivision *best)
{
    double own_term = side_term(terms, terms->total, terms->l2);

    for (guint bin = 0; bin < n_bins; bin++) {
        if (improves(terms, level_sums(cells, bin), terms->l2, own_term, best)) {
            best->feature = feature;
            tutti_bin_set_add(&best->right, bin);
        }
    }
}

static void
split_levels(const TuttiNewtonTerms *terms, const TuttiPacked *cells, guint n_bins, guint feature,
             TuttiDivision *best)
{
    double least = GROUP_SMOOTHING * terms->hessian_per_row;
    float smoothing = (float)(GROUP_SMOOTHING * terms->hessian_one);
    guint8 levels[TUTTI_MAX_BINS], sorted[TUTTI_MAX_BINS];
    float keys[TUTTI_MAX_BINS];
    guint n_levels = 0;

    single_out_levels(terms, cells, n_bins, feature, best);
    if (n_bins <= MAX_UNGROUPED_LEVELS ||
        tutti_packed_hessian(terms->total) < 2 * MIN_GROUP_ROWS * terms->hessian_per_row)
        return;

    for (guint bin = 0; bin < n_bins; bin++) {
        TuttiPacked sums = level_sums(cells, bin);

        levels[n_levels] = bin;
        keys[n_levels] =
            (float)tutti_packed_gradient(sums) / ((float)tutti_packed_hessian(sums) + smoothing);
        n_levels += tutti_packed_hessian(sums) >= least;
    }
    tutti_sort_bins(levels, keys, n_levels, sorted);
    group_levels(terms, cells, sorted, n_levels, FALSE, feature, best);
    group_levels(terms, cells, sorted, n_levels, TRUE, feature, best);
}

void
tutti_newton_split(const TuttiNewtonTerms *terms, const TuttiPacked *cells, const TuttiCuts *cuts,
                   guint feature, TuttiDivision *best)
{
    guint n_bins = cuts->features[feature].n_bins;

    if (cuts->features[feature].is_category) {
        split_levels(terms, cells, n_bins, feature, best);
        return;
    }
    split_numbers(terms, cells, n_bins, FALSE, feature, best);
    if (cells[TUTTI_BIN_MISSING] != 0)
        split_numbers(terms, cells, n_bins, TRUE, feature, best);
}
