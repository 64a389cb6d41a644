/* Without ids, repeats show as blocks of rows that all hold the same truths. Stratified folds do
 * too, so where there are few different truths, more is needed: a column that counts the repeats,
 * folds that start over, or blocks whose predictions agree better than different rows' would. */
#include "engine/import/join/unnamed-repeats.h"

#include "engine/base/random.h"
#include "engine/base/sum.h"
#include "engine/table/levels.h"

#define MOST_REPEATS 200
#define FEWEST_ROWS 10
#define MANY_TRUTHS 20

/* Of the variance between the blocks' mean predictions, as a share of that for different rows. */
#define MOST_VARIANCE_SHARE 0.3
#define MOST_CHANCE 1e-3

/* Bounds the search for the nearest row, in rows compared. */
#define MATCHING_EFFORT 20000000

typedef struct {
    double truth, answer;
    guint32 row;
} Row;

typedef struct {
    const TuttiJoin *join;
    Row *rows; /* Repeat after repeat. */
    gsize n_rows;
    gint32 *folds; /* For each of `rows`, before the blocks are sorted. May be NULL. */
} Blocks;

/* One number for what a member says of a row. */
static double
answer(const TuttiJoin *join, guint member, gsize row)
{
    const TuttiPredictions *given = &((TuttiMember *)join->members->pdata[member])->predictions;

    if (!tutti_predictions_cover(given, row))
        return 0;
    if (given->n_classes == 0)
        return given->values[row];
    if (given->probabilities == NULL)
        return given->labels[row] == join->target->classes[row];
    return given->probabilities[row * given->n_classes + MAX(join->target->classes[row], 0)];
}

static int
compare_rows(const void *left, const void *right)
{
    const Row *a = left, *b = right;

    if (a->truth != b->truth)
        return a->truth < b->truth ? -1 : 1;
    if (a->answer != b->answer)
        return a->answer < b->answer ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

static guint64
print_truths(const Row *rows, gsize n_rows)
{
    guint64 sum = 0;

    for (gsize i = 0; i < n_rows; i++) {
        TuttiRandom mixer;

        memcpy(&mixer.state, &rows[i].truth, sizeof mixer.state);
        sum += tutti_random_next(&mixer);
    }
    return sum;
}

static gboolean
hold_same_truths(const Blocks *self, gsize size)
{
    guint64 first;

    for (gsize start = size; self->folds != NULL && start < self->n_rows; start += size)
        if (self->folds[start] == self->folds[start - 1] && self->folds[start] != self->folds[0])
            return FALSE;
    first = print_truths(self->rows, size);
    for (gsize start = size; start < self->n_rows; start += size)
        if (print_truths(self->rows + start, size) != first)
            return FALSE;
    return TRUE;
}

/* Whether each block has several folds in runs, and starts with the same one. */
static gboolean
folds_start_over(const Blocks *self, gsize size)
{
    gsize n_changes = 0;

    for (gsize i = 1; self->folds != NULL && i < self->n_rows; i++) {
        if ((self->folds[i] == self->folds[0] && self->folds[i - 1] != self->folds[0]) !=
            (i % size == 0))
            return FALSE;
        n_changes += self->folds[i] != self->folds[i - 1];
    }
    return n_changes > 0 && 2 * n_changes <= self->n_rows;
}

/* Sorted by truth, and then by the sum of the answers, within each block. */
static Row *
sort_blocks(const Blocks *self, gsize size)
{
    Row *sorted = g_memdup2(self->rows, self->n_rows * sizeof(Row));

    for (gsize i = 0; i < self->n_rows; i++)
        for (guint member = 0; member < self->join->members->len; member++)
            sorted[i].answer += answer(self->join, member, sorted[i].row);
    for (gsize start = 0; start < self->n_rows; start += size)
        qsort(sorted + start, size, sizeof(Row), compare_rows);
    return sorted;
}

/* An analysis of variance for each truth, with the Chernoff bound on its lower tail. */
static gboolean
answers_agree(const Row *sorted, gsize n_rows, gsize size)
{
    gsize n_blocks = n_rows / size;
    g_autofree double *answers = g_new(double, size), *means = g_new(double, n_blocks);
    double total = 0, n_truths = 0, share;

    for (gsize start = 0, end = 0; start < size; start = end) {
        double within = 0;

        while (end < size && sorted[end].truth == sorted[start].truth)
            end++;
        for (gsize block = 0; block < n_blocks; block++) {
            TuttiMoments moments;

            for (gsize i = start; i < end; i++)
                answers[i - start] = sorted[block * size + i].answer;
            moments = tutti_moments(answers, end - start);
            means[block] = moments.mean;
            within += moments.variance;
        }
        if (end - start < FEWEST_ROWS / 2 || within == 0)
            continue;
        n_truths++;
        total += tutti_moments(means, n_blocks).variance * n_blocks / (n_blocks - 1.0) /
                 (within / n_blocks / (end - start - 1.0));
    }
    share = total / n_truths;
    return share < MOST_VARIANCE_SHARE &&
           pow(share * exp(1 - share), n_truths * (n_blocks - 1.0) / 2) < MOST_CHANCE;
}

static gboolean
has_many_truths(const Blocks *self, const Row *sorted, gsize size)
{
    gsize n_truths = 1;

    for (gsize i = 1; i < size; i++)
        n_truths += sorted[i].truth != sorted[i - 1].truth;
    return self->join->target->n_classes == 0 && 2 * n_truths >= size &&
           n_truths >= (self->folds != NULL ? FEWEST_ROWS : MANY_TRUTHS);
}

static double
distance(const TuttiJoin *join, gsize row, gsize other)
{
    double total = 0;

    for (guint member = 0; member < join->members->len; member++)
        total += fabs(answer(join, member, row) - answer(join, member, other));
    return total;
}

/* Among rows with the same truth, those with the nearest answers are taken to be one. */
static gint32 *
match_blocks(const TuttiJoin *join, Row *sorted, gsize n_rows, gsize size, const TuttiRun *run)
{
    gsize reach = MATCHING_EFFORT / n_rows / MAX(join->members->len, 1) + 1;
    gint32 *originals = g_new(gint32, join->table->n_rows);

    for (gsize row = 0; row < join->table->n_rows; row++)
        originals[row] = (gint32)row;
    for (gsize i = 0; i < size && !tutti_run_is_cancelled(run); i++) {
        guint32 first = sorted[i].row;

        for (Row *block = sorted + size; block < sorted + n_rows; block += size) {
            double least = INFINITY;
            gsize nearest = i;
            Row taken;

            for (gsize j = i; j < MIN(size, i + reach) && block[j].truth == sorted[i].truth; j++) {
                double own = distance(join, sorted[i].row, block[j].row);

                nearest = own < least ? j : nearest;
                least = MIN(least, own);
            }
            taken = block[nearest];
            memmove(block + i + 1, block + i, (nearest - i) * sizeof(Row));
            block[i] = taken;
            first = MIN(first, taken.row);
        }
        for (gsize at = i; at < n_rows; at += size)
            originals[sorted[at].row] = (gint32)first;
    }
    return originals;
}

static TuttiLevels *
read_levels(const TuttiSourceFile *file, int index, guint most)
{
    const TuttiColumn *column = index >= 0 ? &file->outputs->table->columns[index] : NULL;

    return column != NULL && column->n_missing == 0 ? tutti_column_levels(column, most) : NULL;
}

static void
gather_rows(Blocks *self, const TuttiSourceFile *file, const TuttiLevels *repeats)
{
    const TuttiTarget *target = self->join->target;
    g_autoptr(TuttiLevels) folds = read_levels(file, file->mapping->fold, MOST_REPEATS * 100);
    gsize next[MOST_REPEATS] = {0};

    for (guint level = 1; repeats != NULL && level < repeats->n_levels; level++)
        next[level] = next[level - 1] + repeats->counts[level - 1];
    self->rows = g_new(Row, self->n_rows);
    self->folds = folds != NULL && repeats == NULL ? g_steal_pointer(&folds->codes) : NULL;
    for (gsize i = 0; i < self->n_rows; i++) {
        guint32 row = file->rows[i];
        double truth = target->values != NULL ? target->values[row] + 0.0 : target->classes[row];

        self->rows[next[repeats != NULL ? repeats->codes[i] : 0]++] =
            (Row){isnan(truth) ? INFINITY : truth, 0, row};
    }
}

gint32 *
tutti_find_unnamed_repeats(const TuttiJoin *join, const TuttiSourceFile *file, const TuttiRun *run)
{
    g_autoptr(TuttiLevels) repeats = read_levels(file, file->mapping->repeat, MOST_REPEATS);
    Blocks self = {join, .n_rows = file->outputs->table->n_rows};
    gint32 *originals = NULL;

    if (repeats != NULL && repeats->n_levels < 2)
        g_clear_pointer(&repeats, tutti_levels_free);
    if (join->target->n_known == 0 || file->mapping->truth < 0 ||
        (repeats == NULL && file->mapping->fold < 0 &&
         (join->target->n_classes > 0 || file->mapping->id >= 0)))
        return NULL;
    gather_rows(&self, file, repeats);
    for (gsize n = MIN(MOST_REPEATS, self.n_rows / FEWEST_ROWS); n >= 2 && originals == NULL; n--) {
        gsize size = self.n_rows / n;
        g_autofree Row *sorted = NULL;

        if (self.n_rows % n != 0 || (repeats != NULL && n != repeats->n_levels) ||
            tutti_run_is_cancelled(run) || !hold_same_truths(&self, size))
            continue;
        sorted = sort_blocks(&self, size);
        if (repeats != NULL || folds_start_over(&self, size) ||
            has_many_truths(&self, sorted, size) ||
            (self.folds != NULL && answers_agree(sorted, self.n_rows, size)))
            originals = match_blocks(join, sorted, self.n_rows, size, run);
    }
    g_free(self.rows);
    g_free(self.folds);
    return originals;
}
