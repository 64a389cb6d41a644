#include "engine/tree/cart-split.h"

#include "engine/base/limits.h"
#include "engine/base/machine.h"
#include "engine/tree/sort.h"

#include <math.h>

/* With more rows than this it is quicker to look at every bin than to mark those in use. */
#define MAX_MARKED_ROWS 32
/* No one order of the categories suits many classes, so that of each of the heaviest is tried. */
#define MAX_LEVEL_ORDERS 3
/* A side that holds less of the weight than this is lost in the rounding of the other's. */
#define MIN_SPREAD 1e-14

/* One feature's sums over a leaf. */
typedef struct {
    const TuttiCartLeaf *leaf;
    guint feature;
    TuttiMass *masses; /* By bin. */
    double *by_class;  /* By bin, then class. */
    guint n_used;
    guint8 used[TUTTI_MAX_BINS + 1]; /* The bins that have rows, ascending. */
    guint32 counts[TUTTI_MAX_BINS];  /* Only where a side needs more than one row. */
} Tally;

/* The bins of some order up to `position` go left. */
typedef struct {
    double gain; /* Below 0 where there is no split. */
    guint position;
} Boundary;

gsize
tutti_cart_split_memory(guint n_classes)
{
    return TUTTI_MAX_BINS * (sizeof(TuttiMass) + n_classes * sizeof(double));
}

TUTTI_INLINE gint64
bits_of(double value)
{
    gint64 bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

TUTTI_INLINE void
sum_rows(Tally *tally, gboolean by_class, gboolean marked)
{
    const TuttiCartLeaf leaf = *tally->leaf;
    const guint8 *column = tutti_bins_column(leaf.bins, tally->feature);
    guint n_bins = leaf.bins->cuts->features[tally->feature].n_bins, n_used = 0;
    TuttiMass *masses = tally->masses;
    guint64 marks[TUTTI_MAX_BINS / 64] = {0};

#pragma GCC unroll 2
    for (gsize i = 0; i < leaf.n_rows; i++) {
        gsize bin = column[leaf.rows[i]];

        masses[bin] += leaf.masses[i];
        if (by_class)
            tally->by_class[bin * leaf.n_classes + leaf.classes[i]] += leaf.masses[i][0];
        if (marked)
            marks[bin / 64] |= G_GUINT64_CONSTANT(1) << bin % 64;
    }
    for (guint word = 0; marked && word * 64 < n_bins; word++)
        for (guint64 bits = marks[word]; bits != 0; bits &= bits - 1)
            tally->used[n_used++] = word * 64 + __builtin_ctzll(bits);
#pragma GCC unroll 4
    for (guint bin = 0; !marked && bin < n_bins; bin++) {
        tally->used[n_used] = bin;
        n_used += bits_of(masses[bin][0]) != 0;
    }
    tally->n_used = n_used;
}

TUTTI_INLINE void
fill_tally(Tally *tally)
{
    const TuttiCartLeaf *leaf = tally->leaf;
    guint n_bins = leaf->bins->cuts->features[tally->feature].n_bins;
    gboolean marked = leaf->n_rows < MIN(MAX_MARKED_ROWS, n_bins);

    if (leaf->n_classes > 0)
        marked ? sum_rows(tally, TRUE, TRUE) : sum_rows(tally, TRUE, FALSE);
    else
        marked ? sum_rows(tally, FALSE, TRUE) : sum_rows(tally, FALSE, FALSE);

    if (leaf->min_leaf > 1) {
        const guint8 *column = tutti_bins_column(leaf->bins, tally->feature);

        for (guint i = 0; i < tally->n_used; i++)
            tally->counts[tally->used[i]] = 0;
        for (gsize i = 0; i < leaf->n_rows; i++)
            tally->counts[column[leaf->rows[i]]]++;
    }
}

TUTTI_INLINE void
clear_tally(const Tally *tally)
{
    gsize n_classes = tally->leaf->n_classes;

    for (guint i = 0; i < tally->n_used; i++)
        tally->masses[tally->used[i]] = (TuttiMass){0};
    for (guint i = 0; n_classes > 0 && i < tally->n_used; i++)
        memset(tally->by_class + tally->used[i] * n_classes, 0, n_classes * sizeof(double));
}

/* Narrows the positions from `first` up to `end` to those that leave enough rows on each side. */
static void
keep_min_leaf(const Tally *tally, const guint8 *order, guint *first, guint *end)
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
class_contrasts(const Tally *tally, const guint8 *order, guint end, const double *left_shares,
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
find_boundary(const Tally *tally, const guint8 *order, guint first)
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
        top = MAX(top, ((bits_of(gain_of(contrasts[i], shares[i])) & G_MAXINT64) | 0xff) - i);
    position = 0xff - (top & 0xff);
    return (Boundary){
        gain_of(contrasts[position], shares[position]) * per_weight * leaf->gain_factor, position};
}

/* Whether `boundary` beats `best`, which then has its gain. */
static gboolean
improves(const Tally *tally, Boundary boundary, TuttiDivision *best)
{
    if (!(boundary.gain >= 0) || (best->found && boundary.gain <= best->gain))
        return FALSE;
    *best = (TuttiDivision){.found = TRUE, .gain = boundary.gain, .feature = tally->feature};
    return TRUE;
}

/* What the leaf has no rows of goes to the heavier side. */
static gboolean
is_right_heavier(const Tally *tally, const guint8 *order, Boundary boundary)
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
split_numbers(Tally *tally, TuttiDivision *best)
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
split_by_means(const Tally *tally, const double *means, TuttiDivision *best)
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
    if (!improves(tally, boundary, best))
        return;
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
split_levels(const Tally *tally, TuttiDivision *best)
{
    const TuttiCartLeaf *leaf = tally->leaf;
    double means[TUTTI_MAX_BINS];
    guint chosen = G_MAXUINT;

    if (tally->n_used < 2)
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
        split_by_means(tally, means, best);
    }
}

TUTTI_INLINE void
split_feature_body(const TuttiCartLeaf *leaf, guint feature, TuttiMass *cells, TuttiDivision *best)
{
    Tally tally;

    tally.leaf = leaf;
    tally.feature = feature;
    tally.masses = cells;
    tally.by_class = (double *)(cells + TUTTI_MAX_BINS);
    fill_tally(&tally);
    if (leaf->bins->cuts->features[feature].is_category)
        split_levels(&tally, best);
    else if (tally.n_used > 1)
        split_numbers(&tally, best);
    clear_tally(&tally);
}

TUTTI_KERNEL(split_feature,
             (const TuttiCartLeaf *leaf, guint feature, TuttiMass *cells, TuttiDivision *best),
             (leaf, feature, cells, best))

void
tutti_cart_split(const TuttiCartLeaf *leaf, guint feature, gpointer cells, TuttiDivision *best)
{
    split_feature(leaf, feature, cells, best);
}
