/* The squares between levels are a sum over pairs of rows that share a level. Each row paired with
 * itself gives what chance alone would. The other pairs cancel out unless the levels matter, and
 * their standard error follows from the same terms, however unequal the rows' weights and errors.
 */
#include "engine/tree/cart-levels.h"

#include "engine/base/limits.h"

#include <math.h>

/* A category of no more levels overfits about as a number does, and is taken at its word. */
#define FEW_LEVELS 16
/* Up to this many, so is one that has been proved to matter. */
#define SOME_LEVELS 64
/* In standard errors. A tree asks at every node, so one test must seldom pass by chance. After a
 * split on a feature that passed by far, that feature is asked for no margin. */
#define MARGIN 3
#define PROOF 5
#define MIN_TESTED_ROWS 12
#define ROUNDING 1e-9

static double
square(double value)
{
    return value * value;
}

/* The weighted squares of the distances between the levels' means and the leaf's. */
static double
sum_between(const TuttiTally *tally)
{
    const TuttiCartLeaf *leaf = tally->leaf;
    double per_weight = 1 / leaf->total[0], between = 0;

    for (guint i = 0; i < tally->n_used; i++) {
        TuttiMass mass = tally->masses[tally->used[i]];
        const double *cell = tally->by_class + (gsize)tally->used[i] * leaf->n_classes;
        double share = mass[0] * per_weight;
        double contrast = leaf->n_classes == 0 ? square(mass[1] - leaf->total[1] * share) : 0;

        for (guint c = 0; c < leaf->n_classes; c++)
            contrast += square(cell[c] - leaf->class_weights[c] * share);
        between += contrast / mass[0];
    }
    return between;
}

/* Writes the squared distance of each class from the leaf's shares. Returns in how many directions
 * these distances in effect lie, which is the fewer the more one class leads. */
static double
measure_classes(const TuttiCartLeaf *leaf, double *distances)
{
    double squares = 0, cubes = 0;

    for (guint c = 0; c < leaf->n_classes; c++) {
        double share = leaf->class_weights[c] / leaf->total[0];

        distances[c] = 1 - 2 * share;
        squares += square(share);
        cubes += square(share) * share;
    }
    for (guint c = 0; c < leaf->n_classes; c++)
        distances[c] += squares;
    return fmin(fmax(square(1 - squares) / (squares - 2 * cubes + square(squares)), 1),
                leaf->n_classes - 1);
}

static guint
count_levels(const TuttiCartLeaf *leaf, guint feature)
{
    return leaf->bins->cuts->features[feature].n_bins - 1;
}

static TuttiCredibility
test_levels(const TuttiTally *tally, double between)
{
    const TuttiCartLeaf *leaf = tally->leaf;
    const guint8 *column = tutti_bins_column(leaf->bins, tally->feature);
    double distances[TUTTI_MAX_CLASSES], mean = leaf->total[1] / leaf->total[0];
    double n_directions = leaf->n_classes > 0 ? measure_classes(leaf, distances) : 1;
    double by_chance = 0, pairs = 0, even_pairs, excess, error, per_between = 1 / between;
    /* By bin: the sums of its rows' squared errors, and of their squares. They are measured against
     * `between`, which keeps them in range. */
    TuttiMass errors[TUTTI_MAX_BINS];

    for (guint i = 0; i < tally->n_used; i++)
        errors[tally->used[i]] = (TuttiMass){0};
    for (gsize i = 0; i < leaf->n_rows; i++) {
        TuttiMass mass = leaf->masses[i];
        double own = (leaf->n_classes > 0 ? square(mass[0]) * distances[leaf->classes[i]]
                                          : square(mass[1] - mass[0] * mean)) *
                     per_between;

        errors[column[leaf->rows[i]]] += (TuttiMass){own, square(own)};
    }
    for (guint i = 0; i < tally->n_used; i++) {
        TuttiMass own = errors[tally->used[i]];
        double per_weight = 1 / tally->masses[tally->used[i]][0];

        by_chance += own[0] * per_weight;
        pairs += (square(own[0]) - own[1]) * per_weight * per_weight;
    }
    /* A few large errors that happen to have levels to themselves must not make the test sure. */
    even_pairs = square(by_chance / tally->n_used) *
                 (double)MIN(tally->n_used, leaf->n_rows - tally->n_used);
    error = sqrt(2 * fmax(pairs, even_pairs) / n_directions);
    excess = 1 - ROUNDING - by_chance;
    if (!(excess > (leaf->matters[tally->feature] ? 0 : MARGIN * error)))
        return (TuttiCredibility){0};
    if (excess > PROOF * error && count_levels(leaf, tally->feature) <= SOME_LEVELS)
        return (TuttiCredibility){1, TRUE};
    /* This is the correlation of the levels' means with their true ones. */
    return (TuttiCredibility){sqrt(excess), excess > PROOF * error};
}

static gboolean
is_trusted(const TuttiCartLeaf *leaf, guint feature)
{
    return count_levels(leaf, feature) <= (leaf->matters[feature] ? SOME_LEVELS : FEW_LEVELS);
}

gboolean
tutti_cart_may_split_levels(const TuttiCartLeaf *leaf, guint feature)
{
    return leaf->n_rows >= MIN_TESTED_ROWS || leaf->matters[feature] || is_trusted(leaf, feature);
}

TuttiCredibility
tutti_cart_judge_levels(const TuttiTally *tally, double to_beat)
{
    const TuttiCartLeaf *leaf = tally->leaf;
    double between = sum_between(tally);

    /* No grouping gains more than parting every level would. */
    if (between * leaf->gain_factor * (1 + ROUNDING) < to_beat)
        return (TuttiCredibility){0};
    if (is_trusted(leaf, tally->feature))
        return (TuttiCredibility){1};
    return isnormal(between) ? test_levels(tally, between) : (TuttiCredibility){0};
}
