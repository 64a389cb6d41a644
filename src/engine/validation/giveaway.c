#include "engine/validation/giveaway.h"

#include "engine/base/random.h"
#include "engine/base/sum.h"
#include "engine/validation/keyed.h"
#include "engine/validation/range.h"

#include <math.h>

#define SAMPLE_ROWS 1000
#define MIN_ROWS_PER_CLASS 20

/* Neighbours may differ by this share of what any two rows do. */
#define MAX_CLASS_SHARE 0.05
#define MAX_NUMBER_SHARE 0.02

/* With fewer unlike pairs to be expected than this, chance alone could sort the rows. */
#define MIN_EVIDENCE 10

/* What rounding to a few digits does to a number. */
#define ROUNDING 1e-4

struct TuttiGiveawayTest {
    gsize n_rows;
    guint32 *rows;   /* Shuffled, so that the file's order cannot pair like with like. */
    double *truths;  /* A class, or a number's rank, which outliers cannot sway. */
    guint n_classes; /* In the sample; 0 for numbers. */
    double chance;   /* How far apart any two rows are on average. */
};

/* Takes about as many rows of each class, so that a rare class is seen. */
static void
draw_rows(TuttiGiveawayTest *self, const TuttiTarget *target)
{
    guint n_strata = MAX(target->n_classes, 1);
    gsize quota = MAX(SAMPLE_ROWS / n_strata, MIN_ROWS_PER_CLASS);
    g_autofree gsize *n_left = g_new0(gsize, n_strata);
    g_autofree gsize *n_taken = g_new0(gsize, n_strata);
    TuttiRandom random = {0};

    for (gsize row = 0; row < target->n_rows; row++) {
        if (tutti_target_is_known(target, row))
            n_left[target->classes != NULL ? target->classes[row] : 0]++;
    }
    self->rows = g_new0(guint32, quota * n_strata);
    for (gsize row = 0; row < target->n_rows; row++) {
        gint32 stratum = target->classes != NULL ? target->classes[row] : 0;

        if (tutti_target_is_known(target, row) &&
            tutti_random_below(&random, n_left[stratum]--) < quota - n_taken[stratum]) {
            n_taken[stratum]++;
            self->rows[self->n_rows++] = row;
        }
    }
    tutti_random_shuffle(&random, self->rows, self->n_rows);

    self->chance = 1;
    for (guint k = 0; k < target->n_classes; k++) {
        double share = (double)n_taken[k] / MAX(self->n_rows, 1);

        self->n_classes += n_taken[k] > 0;
        self->chance -= share * share;
    }
}

TuttiGiveawayTest *
tutti_giveaway_test_new(const TuttiTarget *target)
{
    TuttiGiveawayTest *self = g_new0(TuttiGiveawayTest, 1);

    draw_rows(self, target);
    self->truths = tutti_rank_truths(target, self->rows, self->n_rows);
    if (target->classes == NULL)
        self->chance = 2 * tutti_moments(self->truths, self->n_rows).variance;
    return self;
}

TuttiRows
tutti_giveaway_test_sample(const TuttiGiveawayTest *self)
{
    return (TuttiRows){self->rows, self->n_rows};
}

gboolean
tutti_giveaway_test_flags(const TuttiGiveawayTest *self, const TuttiColumn *column)
{
    g_autofree TuttiKeyed *sorted = g_new(TuttiKeyed, self->n_rows);
    gboolean ordered = column->codes == NULL;
    double n_pairs = 0, distance = 0;

    for (gsize i = 0; i < self->n_rows; i++)
        sorted[i] = (TuttiKeyed){tutti_column_key(column, self->rows[i]), i};
    tutti_keyed_sort(sorted, self->n_rows);

    for (gsize i = 1; i < self->n_rows; i++) {
        double gap = self->truths[sorted[i].item] - self->truths[sorted[i - 1].item];

        if (ordered || sorted[i].key == sorted[i - 1].key) {
            n_pairs++;
            distance += self->n_classes > 0 ? gap != 0 : gap * gap;
        }
    }
    if (2 * n_pairs < self->n_rows)
        return FALSE;
    if (self->n_classes == 0)
        return n_pairs >= MIN_EVIDENCE && distance < MAX_NUMBER_SHARE * self->chance * n_pairs;

    /* Even a perfect column has a border between one class and the next. */
    if (ordered) {
        distance -= self->n_classes - 1;
        n_pairs -= self->n_classes - 1;
    }
    return self->chance * n_pairs >= MIN_EVIDENCE &&
           distance < MAX_CLASS_SHARE * self->chance * n_pairs;
}

void
tutti_giveaway_test_free(TuttiGiveawayTest *self)
{
    g_free(self->rows);
    g_free(self->truths);
    g_free(self);
}

static gboolean
repeats_classes(const TuttiColumn *column, const TuttiTarget *target)
{
    g_autofree double *keys = g_new(double, target->n_classes);

    for (guint k = 0; k < target->n_classes; k++)
        keys[k] = NAN;
    for (gsize row = 0; row < target->n_rows; row++) {
        gint32 truth = target->classes[row];
        double key = tutti_column_key(column, row);

        if (truth < 0 || keys[truth] == key)
            continue;
        if (isinf(key) || !isnan(keys[truth]))
            return FALSE;
        for (guint k = 0; k < target->n_classes; k++)
            if (keys[k] == key)
                return FALSE;
        keys[truth] = key;
    }
    return TRUE;
}

static double
unchanged(double value)
{
    return value;
}

/* Whether `form` turns the one into the other, wherever the target is known. */
static gboolean
follows(const double *from, double (*form)(double), const double *to, const TuttiTarget *target)
{
    double slack = tutti_measure_rounding(to, MIN(target->n_rows, SAMPLE_ROWS));

    /* Whole numbers are taken to be exact. */
    slack = slack < 0.5 ? slack * (1 + ROUNDING) : 0;
    for (gsize row = 0; row < target->n_rows; row++)
        if (!isnan(target->values[row]) &&
            !(fabs(form(from[row]) - to[row]) <= MAX(slack, ROUNDING * fabs(to[row]))))
            return FALSE;
    return TRUE;
}

gboolean
tutti_column_repeats_target(const TuttiColumn *column, const TuttiTarget *target)
{
    static double (*const forms[])(double) = {unchanged, log, log1p, log10};

    if (target->n_classes > 0)
        return repeats_classes(column, target);
    for (guint i = 0; column->numbers != NULL && i < G_N_ELEMENTS(forms); i++)
        if (follows(target->values, forms[i], column->numbers, target) ||
            follows(column->numbers, forms[i], target->values, target))
            return TRUE;
    return FALSE;
}
