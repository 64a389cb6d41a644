/* Sums a leaf's rows by bin. All is inline, so that it is compiled for its caller's processor. */
#pragma once

#include "engine/base/machine.h"
#include "engine/tree/cart-leaf.h"

/* With more rows than this it is quicker to look at every bin than to mark those in use. */
#define TUTTI_MAX_MARKED_ROWS 32

/* One feature's sums over a leaf. */
typedef struct {
    const TuttiCartLeaf *leaf;
    guint feature;
    TuttiMass *masses;  /* By bin. */
    double *by_class;   /* By bin, then class. */
    gboolean is_summed; /* By tutti_tally_sum_together(). */
    guint n_used;
    guint8 used[TUTTI_MAX_BINS + 1]; /* The bins that have rows, ascending. */
    guint32 counts[TUTTI_MAX_BINS];  /* Only where a side needs more than one row. */
} TuttiTally;

/* One pass over the rows serves `n` features, and while one waits for a bin's last sum the others
 * go on. Only for a leaf of many rows and no `n_classes`. */
TUTTI_INLINE void
tutti_tally_sum_together(const TuttiCartLeaf *leaf, const guint32 *features, guint n,
                         TuttiMass *masses)
{
    const guint8 *columns[TUTTI_CART_FEATURES_AT_ONCE];
    const guint32 *rows = leaf->rows;
    const TuttiMass *own = leaf->masses;
    gsize n_rows = leaf->n_rows;

    for (guint k = 0; k < n; k++)
        columns[k] = tutti_bins_column(leaf->bins, features[k]);
    for (gsize i = 0; i < n_rows; i++) {
        TuttiMass mass = own[i];
        gsize row = rows[i], bins[TUTTI_CART_FEATURES_AT_ONCE];

#pragma GCC unroll 8
        for (guint k = 0; k < n; k++)
            bins[k] = columns[k][row];
#pragma GCC unroll 8
        for (gsize k = 0; k < n; k++)
            masses[k * TUTTI_MAX_BINS + bins[k]] += mass;
    }
}

TUTTI_INLINE void
tutti_tally_sum(TuttiTally *tally, gboolean by_class, gboolean marked)
{
    const TuttiCartLeaf leaf = *tally->leaf;
    const guint8 *column = tutti_bins_column(leaf.bins, tally->feature);
    guint n_bins = leaf.bins->cuts->features[tally->feature].n_bins, n_used = 0;
    TuttiMass *masses = tally->masses;
    gsize n_unsummed = tally->is_summed ? 0 : leaf.n_rows;
    guint64 marks[TUTTI_MAX_BINS / 64] = {0};

#pragma GCC unroll 2
    for (gsize i = 0; i < n_unsummed; i++) {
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
        n_used += tutti_double_bits(masses[bin][0]) != 0;
    }
    tally->n_used = n_used;
}

TUTTI_INLINE void
tutti_tally_fill(TuttiTally *tally)
{
    const TuttiCartLeaf *leaf = tally->leaf;
    guint n_bins = leaf->bins->cuts->features[tally->feature].n_bins;
    gboolean marked = leaf->n_rows < MIN(TUTTI_MAX_MARKED_ROWS, n_bins);

    if (leaf->n_classes > 0)
        marked ? tutti_tally_sum(tally, TRUE, TRUE) : tutti_tally_sum(tally, TRUE, FALSE);
    else
        marked ? tutti_tally_sum(tally, FALSE, TRUE) : tutti_tally_sum(tally, FALSE, FALSE);

    if (leaf->min_leaf > 1) {
        const guint8 *column = tutti_bins_column(leaf->bins, tally->feature);

        for (guint i = 0; i < tally->n_used; i++)
            tally->counts[tally->used[i]] = 0;
        for (gsize i = 0; i < leaf->n_rows; i++)
            tally->counts[column[leaf->rows[i]]]++;
    }
}

TUTTI_INLINE void
tutti_tally_clear(const TuttiTally *tally)
{
    gsize n_classes = tally->leaf->n_classes;

    for (guint i = 0; i < tally->n_used; i++)
        tally->masses[tally->used[i]] = (TuttiMass){0};
    for (guint i = 0; n_classes > 0 && i < tally->n_used; i++)
        memset(tally->by_class + tally->used[i] * n_classes, 0, n_classes * sizeof(double));
}
