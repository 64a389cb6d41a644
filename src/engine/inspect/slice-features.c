/* Which features a slice runs along until the user picks others. No model is needed to tell: a pair
 * is worth as much as the mean of the other rows in a row's cell of a coarse grid predicts it. */
#include "engine/inspect/bands.h"
#include "engine/inspect/slice.h"
#include "engine/metrics/loss.h"

#define MOST_ROWS 1000
#define MOST_CANDIDATES 8
#define N_BANDS 6
#define SIDE (N_BANDS + 2)

/* In shares of the error removed: what a number's axis is worth, being easier to read than a
 * category's, and likewise one of more than a few values. */
#define NUMBER_BONUS 0.02

typedef struct {
    guint feature;
    double rating, bonus;
    double known; /* The share of the rows that can be drawn. */
    guint8 band_of_row[MOST_ROWS];
} Candidate;

/* The share of the squared error that is removed, classes being counted as in the Brier score. */
static double
rate(const TuttiTarget *target, TuttiRows rows, const Candidate *a, const Candidate *b)
{
    gsize width = MAX(target->n_classes, 1), whole = (gsize)SIDE * SIDE;
    g_autofree double *sums = g_new0(double, (whole + 1) * width);
    double counts[SIDE * SIDE + 1] = {0}, squares[SIDE * SIDE + 1] = {0}, left = 0, total = 0;

    for (gsize i = 0; i < rows.n; i++) {
        gsize row = rows.index[i], cells[] = {a->band_of_row[i] * SIDE + b->band_of_row[i], whole};
        double value =
            target->n_classes > 0 ? 1 : target->values[row] - target->values[rows.index[0]];

        for (guint k = 0; k < 2; k++) {
            sums[cells[k] * width + (target->n_classes > 0 ? target->classes[row] : 0)] += value;
            squares[cells[k]] += value * value;
            counts[cells[k]]++;
        }
    }
    for (gssize cell = (gssize)whole; cell >= 0; cell--) {
        double n = counts[cell], within = squares[cell];

        for (gsize k = 0; n > 0 && k < width; k++)
            within -= pow(sums[cell * width + k], 2) / n;
        if (cell == (gssize)whole)
            total = within;
        else
            left += n > 1 ? within * pow(n / (n - 1), 2) : n * total / rows.n;
    }
    return (total > 0 ? 1 - left / total : 0) - (1 - a->known * b->known) + a->bonus + b->bonus;
}

static int
compare_candidates(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;

    if (first->rating != second->rating)
        return first->rating < second->rating ? 1 : -1;
    return first->feature < second->feature ? -1 : 1;
}

static Candidate *
rank_candidates(const TuttiDataset *train, TuttiRows rows)
{
    static const Candidate none = {.known = 1};
    Candidate *candidates = g_new0(Candidate, train->n_features);

    for (guint f = 0; f < train->n_features; f++) {
        g_auto(TuttiBands) bands = tutti_bands_make(&train->features[f], rows, N_BANDS);
        Candidate *own = &candidates[f];

        own->feature = f;
        own->bonus = bands.edges != NULL ? NUMBER_BONUS * (1 + (bands.n > N_BANDS / 2)) : 0;
        for (gsize i = 0; i < rows.n; i++) {
            own->band_of_row[i] = tutti_bands_find(&bands, rows.index[i]);
            own->known += own->band_of_row[i] != bands.n ? 1.0 / rows.n : 0;
        }
        own->rating = rate(train->target, rows, own, &none);
    }
    qsort(candidates, train->n_features, sizeof *candidates, compare_candidates);
    return candidates;
}

guint *
tutti_slice_rank_features(const TuttiDataset *train, TuttiRows rows, guint64 seed)
{
    g_auto(TuttiSample) sample = tutti_sample_rows(rows, MOST_ROWS, seed);
    g_autofree Candidate *ranked =
        sample.rows.n > 0 && train->n_features > 0 ? rank_candidates(train, sample.rows) : NULL;
    guint *features = g_new(guint, train->n_features);

    for (guint i = 0; i < train->n_features; i++)
        features[i] = ranked != NULL ? ranked[i].feature : i;
    return features;
}

TuttiFeaturePair
tutti_slice_find_features(const TuttiPlan *plan)
{
    const TuttiDataset *train = plan->train;
    g_auto(TuttiSplit) whole = tutti_plan_whole(plan);
    g_auto(TuttiSample) sample = tutti_sample_rows(whole.train, MOST_ROWS, plan->seed);
    g_autofree Candidate *ranked = rank_candidates(train, sample.rows);
    guint n = train->target->n_classes > 0 ? MIN(train->n_features, MOST_CANDIDATES) : 1;
    TuttiFeaturePair pair = {ranked[0].feature, ranked[n > 1].feature};
    double best = -INFINITY;

    for (guint i = 0; i < n; i++) {
        for (guint j = i + 1; j < n; j++) {
            double rating = rate(train->target, sample.rows, &ranked[i], &ranked[j]);

            if (rating > best)
                pair = (TuttiFeaturePair){ranked[i].feature, ranked[j].feature};
            best = MAX(best, rating);
        }
    }
    /* Names of categories have more room beside a plot than under it. */
    if (train->features[pair.x].numbers == NULL ||
        (train->n_features == 2 && train->features[0].numbers != NULL && pair.x > pair.y))
        return (TuttiFeaturePair){pair.y, pair.x};
    return pair;
}

static gboolean
find_feature(const TuttiDataset *train, const char *name, guint *feature)
{
    for (guint i = 0; name != NULL && i < train->n_features; i++)
        if (g_str_equal(train->features[i].name, name)) {
            *feature = i;
            return TRUE;
        }
    return FALSE;
}

TuttiFeaturePair
tutti_slice_choose_features(const TuttiDataset *train, TuttiFeaturePair natural, const char *name_x,
                            const char *name_y)
{
    TuttiFeaturePair pair = natural;
    gboolean has_y = natural.x != natural.y && find_feature(train, name_y, &pair.y);

    if (!find_feature(train, name_x, &pair.x) && has_y && pair.y == natural.x)
        pair.x = natural.y;
    if (natural.x == natural.y)
        pair.y = pair.x;
    else if (pair.y == pair.x)
        pair.y = pair.x != natural.y ? natural.y : natural.x;
    return pair;
}
