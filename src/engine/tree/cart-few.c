#include "engine/tree/cart-few.h"

#include "engine/base/machine.h"

#include <math.h>

#define MAX_ROWS 32
#define MAX_BATCH 32
#define LANES 8
#define MIN_SPREAD 1e-7F
/* Gains within this share of each other are a tie, which goes to the feature drawn first. */
#define TIE 1e-5

/* Masks come from shifts, not comparisons, which compilers take apart on narrower processors. */
typedef gint32 Ints __attribute__((vector_size(LANES * sizeof(gint32))));
typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));

typedef struct {
    gsize n_rows;
    float shares[MAX_ROWS];   /* Of the leaf's weight. */
    float excesses[MAX_ROWS]; /* Weight times distance from the mean, scaled to sum to 1 in size. */
    double gain_unit;
    gint32 bins[MAX_BATCH][MAX_ROWS];
    gint32 highest[MAX_BATCH]; /* 0 for a feature that is not searched this way. */

    /* Each lane's best so far: the bits of its gain, which order as the gain does, and its
     * feature's place in the batch and its bin. */
    Ints gains, tags;
} Few;

gboolean
tutti_cart_leaf_has_few(const TuttiCartLeaf *leaf)
{
    return leaf->n_rows <= MAX_ROWS && leaf->n_classes == 0 && leaf->min_leaf == 1;
}

TUTTI_INLINE void
measure_rows(Few *self, const TuttiCartLeaf *leaf)
{
    double per_weight = 1 / leaf->total[0], mean = leaf->total[1] * per_weight;
    double size = 0, per_size;

    self->n_rows = leaf->n_rows;
    for (gsize i = 0; i < leaf->n_rows; i++)
        size += fabs(leaf->masses[i][1] - leaf->masses[i][0] * mean);
    per_size = isnormal(size) ? 1 / size : 0;
    for (gsize i = 0; i < leaf->n_rows; i++) {
        self->shares[i] = (float)(leaf->masses[i][0] * per_weight);
        self->excesses[i] = (float)((leaf->masses[i][1] - leaf->masses[i][0] * mean) * per_size);
    }
    self->gain_unit = size * per_weight * size * leaf->gain_factor;
}

/* FALSE where the feature needs a histogram: it is a category, or some of the rows lack it. */
TUTTI_INLINE gboolean
read_bins(Few *self, const TuttiCartLeaf *leaf, guint feature, guint place)
{
    const guint8 *column = tutti_bins_column(leaf->bins, feature);
    gint32 *bins = self->bins[place];
    gint32 lowest = TUTTI_MAX_BINS, highest = 0;
    gboolean is_plain;

    for (gsize lane = 0; lane < LANES; lane++)
        bins[(self->n_rows - 1) / LANES * LANES + lane] = TUTTI_MAX_BINS;
    for (gsize i = 0; i < self->n_rows; i++) {
        gint32 bin = bins[i] = column[leaf->rows[i]];

        lowest = MIN(lowest, bin);
        highest = MAX(highest, bin);
    }
    is_plain = lowest != TUTTI_BIN_MISSING && !leaf->bins->cuts->features[feature].is_category;
    self->highest[place] = is_plain && lowest < highest ? highest : 0;
    return is_plain || lowest == highest;
}

TUTTI_INLINE void
try_thresholds(Few *self, guint place, gsize first)
{
    const gint32 *bins = self->bins[place];
    Ints thresholds, gains, better;
    Floats share = {0}, excess = {0}, spread;

    memcpy(&thresholds, bins + first, sizeof thresholds);
    for (gsize i = 0; i < self->n_rows; i++) {
        Ints right = (thresholds - bins[i]) >> 31;

        share += (Floats)(right & tutti_float_bits(self->shares[i]));
        excess += (Floats)(right & tutti_float_bits(self->excesses[i]));
    }
    spread = (Floats)((Ints)(share * (1 - share)) & G_MAXINT32) + MIN_SPREAD;
    gains = (Ints)(excess * excess / spread) & G_MAXINT32;
    better = ((self->gains - gains) & (thresholds - self->highest[place])) >> 31;
    self->gains = (gains & better) | (self->gains & ~better);
    self->tags = ((thresholds + (gint32)place * TUTTI_MAX_BINS) & better) | (self->tags & ~better);
}

/* Places the threshold and the missing values as tutti_cart_split() does. */
TUTTI_INLINE void
divide(const Few *self, guint place, gint32 threshold, TuttiDivision *division)
{
    const gint32 *bins = self->bins[place];
    gint32 next = TUTTI_MAX_BINS;
    float right = 0;

    for (gsize i = 0; i < self->n_rows; i++) {
        gint32 stays = (bins[i] - threshold - 1) >> 31;

        next = MIN(next, bins[i] | (stays & TUTTI_MAX_BINS));
        right += tutti_bits_float(~stays & tutti_float_bits(self->shares[i]));
    }
    division->last_left = (threshold + next - 1) / 2;
    division->missing_right = right > 0.5F;
}

TUTTI_INLINE void
search_batch(Few *self, const TuttiCartLeaf *leaf, const guint32 *features, guint n_features,
             gpointer cells, TuttiDivision *best)
{
    guint best_place = 0, place;
    gint64 top = -1;
    double gain;

    for (place = 0; place < n_features; place++) {
        if (!read_bins(self, leaf, features[place], place)) {
            tutti_cart_split(leaf, features + place, 1, cells, best);
            best_place = best->found && best->feature == features[place] ? place : best_place;
        }
    }
    self->gains = self->tags = (Ints){0} - 1;
    for (place = 0; place < n_features; place++)
        for (gsize first = 0; first < self->n_rows; first += LANES)
            try_thresholds(self, place, first);

    for (gsize lane = 0; lane < LANES; lane++)
        top =
            MAX(top, self->gains[lane] * (G_GINT64_CONSTANT(1) << 32) + (guint32)~self->tags[lane]);
    if (top < 0)
        return;
    place = ~(guint32)top / TUTTI_MAX_BINS;
    gain = tutti_bits_float((gint32)(top >> 32)) * self->gain_unit;
    if (best->found && gain * (place < best_place ? 1 + TIE : 1 - TIE) <= best->gain)
        return;
    *best = (TuttiDivision){.found = TRUE, .gain = gain, .feature = features[place]};
    divide(self, place, (gint32)(~(guint32)top % TUTTI_MAX_BINS), best);
}

TUTTI_INLINE void
split_few_body(const TuttiCartLeaf *leaf, const guint32 *features, guint n_features, gpointer cells,
               TuttiDivision *best)
{
    Few few;

    measure_rows(&few, leaf);
    for (guint done = 0; done < n_features; done += MAX_BATCH)
        search_batch(&few, leaf, features + done, MIN(MAX_BATCH, n_features - done), cells, best);
}

TUTTI_KERNEL(split_few,
             (const TuttiCartLeaf *leaf, const guint32 *features, guint n_features, gpointer cells,
              TuttiDivision *best),
             (leaf, features, n_features, cells, best))

void
tutti_cart_split_few(const TuttiCartLeaf *leaf, const guint32 *features, guint n_features,
                     gpointer cells, TuttiDivision *best)
{
    split_few(leaf, features, n_features, cells, best);
}
