#include "engine/tree/cart-split.h"

#include "engine/base/limits.h"
#include "engine/base/machine.h"
#include "engine/tree/cart-levels.h"
#include "engine/tree/sort.h"

#include <math.h>

/* No one order of the categories suits many classes, so that of each of the heaviest is tried. */
#define MAX_LEVEL_ORDERS 3
/* A side that holds less of the weight than this is lost in the rounding of the other's. */
#define MIN_SPREAD 1e-14

/* The bins of some order up to `position` go left. */
typedef struct {
    double gain; /* Below 0 where there is no split. */
    guint position;
} Boundary;

gsize
tutti_cart_split_memory(guint n_classes)
{
    return TUTTI_MAX_BINS *
           (TUTTI_CART_FEATURES_AT_ONCE * sizeof(TuttiMass) + n_classes * sizeof(double));
}

/* Narrows the positions from `first` up to `end` to those that leave enough rows on each side. */
static void
keep_min_leaf(const TuttiTally *tally, const guint8 *order, guint *first, guint *end)
{
    gsize n_left = 0;

    for (guint position = 0; position < *end; position++) {
        n_left += tally->counts[order[position]];
        if (n_left < tally->leaf->min_leaf)
            *first = MAX(*first, position + 1);
        if (tally->leaf->n_rows - n_left < tally->leaf->min_leaf)
            *end = position;
    }
}

/* Σ (left × W − total × W_left)² over the classes, after each bin. */
TUTTI_INLINE void
class_contrasts(const TuttiTally *tally, const guint8 *order, guint end, const double *left_shares,
                double *contrasts)
{
    gsize n_classes = tally->leaf->n_classes;
    const double *totals = tally->leaf->class_weights;
    double left[TUTTI_MAX_CLASSES];

    memset(left, 0, n_classes * sizeof *left);
    for (guint position = 0; position < end; position++) {
        const double *cell = tally->by_class + order[position] * n_classes;
        double contrast = 0;

        for (gsize c = 0; c < n_classes; c++) {
            double excess = (left[c] += cell[c]) - totals[c] * left_shares[position];

            contrast += excess * excess;
        }
        contrasts[position] = contrast;
    }
}

TUTTI_INLINE double
gain_of(double contrast, double share)
{
    return contrast / (fabs(share * (1 - share)) + MIN_SPREAD);
}

/* The gain is Σ (S_left − S × share)² / (W × share × (1 − share)), where `share` is the left
 * side's of the weight W, and S a sum of values or the weight of a class. */
TUTTI_INLINE Boundary
find_boundary(const TuttiTally *tally, const guint8 *order, guint first)
{
    const TuttiCartLeaf *leaf = tally->leaf;
    double shares[TUTTI_MAX_BINS], contrasts[TUTTI_MAX_BINS];
    double per_weight = 1 / leaf->total[0], total = leaf->total[1];
    guint end = tally->n_used - 1, position;
    TuttiMass left = {0};
    gint64 top = -1;

    if (leaf->min_leaf > 1)
        keep_min_leaf(tally, order, &first, &end);
    if (first >= end)
        return (Boundary){.gain = -1};
    for (gsize i = 0; i < end; i++) {
        double excess;

        left += tally->masses[order[i]];
        shares[i] = left[0] * per_weight;
        excess = left[1] - total * shares[i];
        contrasts[i] = excess * excess;
    }
    if (leaf->n_classes > 0)
        class_contrasts(tally, order, end, shares, contrasts);

    /* The lowest bits of each gain make room for its position. */
    for (gint64 i = first; i < end; i++)
        top = MAX(top,
                  ((tutti_double_bits(gain_of(contrasts[i], shares[i])) & G_MAXINT64) | 0xff) - i);
    position = 0xff - (top & 0xff);
    return (Boundary){
        gain_of(contrasts[position], shares[position]) * per_weight * leaf->gain_factor, position};
}

/* Whether `boundary` beats `best`, which then has its gain. */
static gboolean
improves(const TuttiTally *tally, Boundary boundary, TuttiDivision *best)
{
    if (!(boundary.gain >= 0) || (best->found && boundary.gain <= best->gain))
        return FALSE;
    *best = (TuttiDivision){.found = TRUE, .gain = boundary.gain, .feature = tally->feature};
    return TRUE;
}

/* What the leaf has no rows of goes to the heavier side. */
static gboolean
is_right_heavier(const TuttiTally *tally, const guint8 *order, Boundary boundary)
{
    double left = 0;

    for (guint position = 0; position <= boundary.position; position++)
        left += tally->masses[order[position]][0];
    return 2 * left < tally->leaf->total[0];
}

/* The threshold goes in the middle of the bins that the leaf has no rows in. */
static guint8
middle_bin(const guint8 *order, Boundary boundary)
{
    guint low = order[boundary.position], high = order[boundary.position + 1];

    return high == TUTTI_BIN_MISSING ? TUTTI_MAX_BINS - 1 : (low + high - 1) / 2;
}

TUTTI_INLINE void
split_numbers(TuttiTally *tally, TuttiDivision *best)
{
    gboolean has_missing = tally->used[0] == TUTTI_BIN_MISSING;
    Boundary boundary = find_boundary(tally, tally->used, has_missing);

    if (improves(tally, boundary, best)) {
        best->last_left = middle_bin(tally->used, boundary);
        best->missing_right = !has_missing && is_right_heavier(tally, tally->used, boundary);
    }
    if (!has_missing)
        return;
    tally->used[tally->n_used] = TUTTI_BIN_MISSING;
    boundary = find_boundary(tally, tally->used + 1, 0);
    if (improves(tally, boundary, best)) {
        best->last_left = middle_bin(tally->used + 1, boundary);
        best->missing_right = TRUE;
    }
}

static void
split_by_means(const TuttiTally *tally, const double *means, TuttiCredibility credibility,
               TuttiDivision *best)
{
    double low = INFINITY, high = -INFINITY;
    float keys[TUTTI_MAX_BINS];
    guint8 order[TUTTI_MAX_BINS];
    gboolean flipped;
    Boundary boundary;

    if (tally->n_used < 2)
        return;
    for (guint i = 0; i < tally->n_used; i++) {
        low = MIN(low, means[i]);
        high = MAX(high, means[i]);
    }
    for (guint i = 0; i < tally->n_used; i++)
        keys[i] = high > low ? (float)((means[i] - low) / (high - low)) : 0;
    tutti_sort_bins(tally->used, keys, tally->n_used, order);
    boundary = find_boundary(tally, order, 0);
    boundary.gain *= credibility.factor;
    if (!improves(tally, boundary, best))
        return;
    best->proves = credibility.proves;
    flipped = is_right_heavier(tally, order, boundary);
    for (guint position = 0; position < tally->n_used; position++)
        if ((position > boundary.position) != flipped)
            tutti_bin_set_add(&best->right, order[position]);
}

/* The heaviest class that is lighter than `previous`, or comes after it at the same weight. */
static guint
next_heaviest(const TuttiCartLeaf *leaf, guint previous)
{
    const double *weights = leaf->class_weights;
    guint next = G_MAXUINT;

    for (guint c = 0; c < leaf->n_classes; c++) {
        gboolean follows = previous == G_MAXUINT || weights[c] < weights[previous] ||
                           (weights[c] == weights[previous] && c > previous);

        if (follows && (next == G_MAXUINT || weights[c] > weights[next]))
            next = c;
    }
    return next;
}

/* The best grouping of categories parts them in the order of their means. */
static void
split_levels(const TuttiTally *tally, TuttiDivision *best)
{
    const TuttiCartLeaf *leaf = tally->leaf;
    double means[TUTTI_MAX_BINS];
    guint chosen = G_MAXUINT;
    TuttiCredibility credibility;

    if (tally->n_used < 2)
        return;
    credibility = tutti_cart_judge_levels(tally, best->found ? best->gain : 0);
    if (credibility.factor == 0)
        return;
    for (guint attempt = 0; attempt < (leaf->n_classes > 0 ? MAX_LEVEL_ORDERS : 1); attempt++) {
        if (leaf->n_classes > 0)
            chosen = next_heaviest(leaf, chosen);
        for (guint i = 0; i < tally->n_used; i++) {
            gsize bin = tally->used[i];
            TuttiMass mass = tally->masses[bin];

            means[i] =
                (leaf->n_classes > 0 ? tally->by_class[bin * leaf->n_classes + chosen] : mass[1]) /
                mass[0];
        }
        split_by_means(tally, means, credibility, best);
    }
}

/* FALSE where the features are better summed one by one. */
TUTTI_INLINE gboolean
sum_together(const TuttiCartLeaf *leaf, const guint32 *features, guint n, TuttiMass *cells)
{
    G_STATIC_ASSERT(TUTTI_CART_FEATURES_AT_ONCE == 5);

    if (n == 1 || leaf->n_classes > 0 || leaf->n_rows < TUTTI_MAX_MARKED_ROWS)
        return FALSE;
    if (n == 2)
        tutti_tally_sum_together(leaf, features, 2, cells);
    else if (n == 3)
        tutti_tally_sum_together(leaf, features, 3, cells);
    else if (n == 4)
        tutti_tally_sum_together(leaf, features, 4, cells);
    else
        tutti_tally_sum_together(leaf, features, 5, cells);
    return TRUE;
}

TUTTI_INLINE void
split_features_body(const TuttiCartLeaf *leaf, const guint32 *features, guint n_features,
                    TuttiMass *cells, TuttiDivision *best)
{
    TuttiTally tally;

    tally.leaf = leaf;
    tally.by_class = (double *)(cells + (gsize)TUTTI_CART_FEATURES_AT_ONCE * TUTTI_MAX_BINS);
    tally.is_summed = sum_together(leaf, features, n_features, cells);
    for (gsize i = 0; i < n_features; i++) {
        gboolean is_category = leaf->bins->cuts->features[features[i]].is_category;

        if (is_category && !tally.is_summed && !tutti_cart_may_split_levels(leaf, features[i]))
            continue;
        tally.feature = features[i];
        tally.masses = cells + (tally.is_summed ? i * TUTTI_MAX_BINS : 0);
        tutti_tally_fill(&tally);
        if (is_category)
            split_levels(&tally, best);
        else if (tally.n_used > 1)
            split_numbers(&tally, best);
        tutti_tally_clear(&tally);
    }
}

TUTTI_KERNEL(split_features,
             (const TuttiCartLeaf *leaf, const guint32 *features, guint n_features,
              TuttiMass *cells, TuttiDivision *best),
             (leaf, features, n_features, cells, best))

void
tutti_cart_split(const TuttiCartLeaf *leaf, const guint32 *features, guint n_features,
                 gpointer cells, TuttiDivision *best)
{
    split_features(leaf, features, n_features, cells, best);
}
