#include "engine/validation/likeness.h"

#include "engine/base/random.h"

#define SAMPLE_ROWS 8000
#define BLOCK_ROWS 40
#define PARTNERS_IN_GROUP 4

/* Shuffled folds would add about this much to R², or less. */
#define LEAST_LIKENESS 0.05

/* Unrelated rows pass once in SHUFFLES + 1 times. A few shuffles settle the clear cases. */
#define SHUFFLES 499
#define FIRST_SHUFFLES 15
#define CLEAR_DEVIATIONS 10

/* Each row is paired with the `n_partners` before it. A row whose `starts_stratum` is set and those
 * up to the next such row are shuffled among themselves. */
typedef struct {
    guint32 rows[2 * SAMPLE_ROWS];
    guint8 n_partners[2 * SAMPLE_ROWS], starts_stratum[2 * SAMPLE_ROWS];
    gsize n_rows;
} Sample;

static void
add_row(Sample *self, guint32 row, guint n_partners, gboolean starts_stratum)
{
    if (self->n_rows == G_N_ELEMENTS(self->rows))
        return;
    self->rows[self->n_rows] = row;
    self->n_partners[self->n_rows] = n_partners;
    self->starts_stratum[self->n_rows++] = starts_stratum;
}

static double
sum_distances(const Sample *self, const double *truths, gboolean are_classes)
{
    double total = 0;

    for (gsize i = 0; i < self->n_rows; i++) {
        for (gsize other = i - self->n_partners[i]; other < i; other++) {
            double gap = truths[i] - truths[other];

            total += are_classes ? gap != 0 : gap * gap;
        }
    }
    return total;
}

static void
shuffle_strata(const Sample *self, double *truths, TuttiRandom *random)
{
    for (gsize i = 0, start = 0; i < self->n_rows; i++) {
        double truth = truths[i];
        gsize other;

        if (self->starts_stratum[i])
            start = i;
        other = start + tutti_random_below(random, i - start + 1);
        truths[i] = truths[other];
        truths[other] = truth;
    }
}

static double
measure(const Sample *self, const TuttiTarget *target)
{
    g_autofree double *truths = tutti_rank_truths(target, self->rows, self->n_rows);
    double observed = sum_distances(self, truths, target->classes != NULL);
    double sum = 0, squares = 0, likeness = 0;
    TuttiRandom random = {0};

    for (guint n = 1; n <= SHUFFLES; n++) {
        double excess, mean;

        shuffle_strata(self, truths, &random);
        excess = sum_distances(self, truths, target->classes != NULL) - observed;
        if (excess <= 0)
            return 0;
        sum += excess;
        squares += excess * excess;
        mean = sum / n;
        likeness = mean / (mean + observed);
        if (n < FIRST_SHUFFLES)
            continue;
        if (likeness < LEAST_LIKENESS)
            return 0;
        /* With a rare class the shuffles may all agree, and yet one pair is no evidence. */
        if (mean > CLEAR_DEVIATIONS * sqrt(MAX(squares / n - mean * mean, 1)))
            break;
    }
    return likeness;
}

double
tutti_likeness_in_groups(const TuttiTarget *target, const TuttiSorted *groups)
{
    g_autofree Sample *sample = g_new0(Sample, 1);
    gsize most = MAX(SAMPLE_ROWS / MAX(groups->n_ties, 1), 2 * PARTNERS_IN_GROUP), n_offered = 0;
    TuttiRandom random = {0};

    for (gsize t = 0; t < groups->n_ties; t++)
        n_offered += groups->ties[t].size > 1 ? MIN(groups->ties[t].size, most) : 0;
    for (gsize t = 0; t < groups->n_ties; t++) {
        TuttiTie tie = groups->ties[t];

        if (tie.size < 2 || tutti_random_below(&random, n_offered) >= SAMPLE_ROWS)
            continue;
        for (guint32 i = 0; i < MIN(tie.size, most); i++)
            add_row(sample, groups->rows[tie.start + i].item, MIN(i, PARTNERS_IN_GROUP), FALSE);
    }
    return measure(sample, target);
}

double
tutti_likeness_of_neighbours(const TuttiTarget *target, const TuttiSorted *series)
{
    g_autofree Sample *sample = g_new0(Sample, 1);
    gsize stride = BLOCK_ROWS * (series->n_rows / SAMPLE_ROWS + 1);
    const TuttiTie *tie = series->ties, *previous = NULL;

    for (gsize block = 0; block < series->n_rows; block += stride) {
        for (gsize at = block; at < MIN(block + BLOCK_ROWS, series->n_rows); at++) {
            while (at >= tie->start + tie->size)
                tie++;
            add_row(sample, series->rows[at].item,
                    tie == previous && (at > block || stride == BLOCK_ROWS), tie != previous);
            previous = tie;
        }
    }
    return measure(sample, target);
}
