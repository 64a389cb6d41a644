#include "engine/validation/copies.h"

#include "engine/base/random.h"
#include "engine/validation/keyed.h"

/* Fewer copies flatter a model too little to matter, and folds stay as other tools make them. */
#define LEAST_SHARE 0.02
#define FEWEST_ROWS 50
#define SAMPLED_ROWS 10000
#define COMPARED_ROWS 1000

/* Related columns give several times the copies that independent ones do. */
#define TIMES_CHANCE 10

static double
feature_key(const TuttiFeature *feature, gsize row)
{
    if (feature->numbers == NULL)
        return feature->codes[row];
    return isnan(feature->numbers[row]) ? INFINITY : feature->numbers[row] + 0.0;
}

/* How often two rows have the same value. */
static double
estimate_agreement(const TuttiFeature *feature, gsize n_rows)
{
    gsize n = MIN(n_rows, COMPARED_ROWS);
    TuttiKeyed *rows = g_new(TuttiKeyed, n);
    g_auto(TuttiSorted) sorted = {0};
    TuttiRandom random = {0};
    double n_alike = 0;

    for (gsize i = 0; i < n; i++)
        rows[i] = (TuttiKeyed){
            feature_key(feature, i * n_rows / n + tutti_random_below(&random, n_rows / n))};
    sorted = tutti_sorted_new(rows, n);
    for (gsize t = 0; t < sorted.n_ties; t++)
        n_alike += sorted.ties[t].size * (sorted.ties[t].size - 1.0);
    return n_alike / MAX(n * (n - 1), 1) + 1.0 / n_rows;
}

/* The share of new rows that would equal some row of `dataset`, or more. */
static double
estimate_chance(const TuttiDataset *dataset)
{
    double chance = dataset->n_rows;

    for (guint i = 0; i < dataset->n_features && chance > 1e-12; i++) {
        const TuttiFeature *feature = &dataset->features[i];

        /* A date's month and weekday follow from its day. */
        if (feature->date_part <= TUTTI_DATE_DAYS)
            chance *= estimate_agreement(feature, dataset->n_rows);
    }
    return chance;
}

static void
extend_prints(guint64 *prints, const TuttiFeature *feature, gsize n_rows)
{
    for (gsize row = 0; row < n_rows; row++) {
        double key = feature_key(feature, row);
        TuttiRandom mixer;

        memcpy(&mixer.state, &key, sizeof key);
        mixer.state ^= prints[row];
        prints[row] = tutti_random_next(&mixer);
    }
}

/* Rows are sampled by their prints, so that copies are taken or left together. */
static double
estimate_share_of_copies(const guint64 *prints, const TuttiTarget *target)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    guint64 highest = G_MAXUINT64 / (target->n_rows / SAMPLED_ROWS + 1);
    gsize n_sampled = 0, n_copies = 0;

    for (gsize row = 0; row < target->n_rows; row++) {
        if (prints[row] <= highest && tutti_target_is_known(target, row)) {
            n_sampled++;
            n_copies += !g_hash_table_add(seen, (gpointer)&prints[row]);
        }
    }
    return n_sampled > 0 ? (double)n_copies / n_sampled : 1;
}

double *
tutti_find_copies(const TuttiDataset *dataset)
{
    g_autofree guint64 *prints = NULL;
    double share = 0, *keys;

    if (dataset->target->n_known < FEWEST_ROWS)
        return NULL;
    prints = g_new0(guint64, dataset->n_rows);
    for (guint i = 0; i < dataset->n_features; i++) {
        extend_prints(prints, &dataset->features[i], dataset->n_rows);
        /* Further columns can only tell more rows apart, so most tables need no more than a few. */
        if ((i & (i + 1)) == 0 || i + 1 == dataset->n_features)
            share = estimate_share_of_copies(prints, dataset->target);
        if (share < LEAST_SHARE)
            return NULL;
    }
    if (share < TIMES_CHANCE * estimate_chance(dataset))
        return NULL;
    keys = g_new(double, dataset->n_rows);
    for (gsize row = 0; row < dataset->n_rows; row++)
        keys[row] = (double)(prints[row] >> 11);
    return keys;
}

static guint64 *
print_rows(const TuttiDataset *dataset)
{
    guint64 *prints = g_new0(guint64, dataset->n_rows + 1);

    for (guint i = 0; i < dataset->n_features; i++)
        extend_prints(prints, &dataset->features[i], dataset->n_rows);
    return prints;
}

guint8 *
tutti_find_copied_rows(const TuttiDataset *train, const TuttiDataset *test)
{
    double chance = estimate_chance(train), by_chance = chance * test->target->n_known;
    g_autofree guint64 *learned = NULL, *asked = NULL;
    g_autofree guint8 *copied = NULL;
    g_autoptr(GHashTable) unseen = NULL;
    gsize n_copied = 0;

    if (TIMES_CHANCE * chance > 1 || test->target->n_known == 0)
        return NULL;
    learned = print_rows(train);
    asked = print_rows(test);
    unseen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (gsize row = 0; row < test->n_rows; row++)
        g_hash_table_add(unseen, &asked[row]);
    for (gsize row = 0; row < train->n_rows; row++)
        if (tutti_target_is_known(train->target, row))
            g_hash_table_remove(unseen, &learned[row]);

    copied = g_new(guint8, test->n_rows);
    for (gsize row = 0; row < test->n_rows; row++) {
        copied[row] =
            tutti_target_is_known(test->target, row) && !g_hash_table_contains(unseen, &asked[row]);
        n_copied += copied[row];
    }
    return n_copied > TIMES_CHANCE * (by_chance + sqrt(by_chance)) ? g_steal_pointer(&copied)
                                                                   : NULL;
}
