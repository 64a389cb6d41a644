/* An AUC is the share of pairs, a row of the class and a row of another, that are ranked rightly.
 * The average precision comes from the same ranking. */
#include "engine/metrics/auc.h"

#include "engine/metrics/ladder.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define BLOCK_ROWS 256

static gboolean
has_pairs(const TuttiLadder *self)
{
    return self->n_own > 0 && self->n_others > 0;
}

typedef struct {
    const TuttiTarget *target;
    const double *probabilities;
    double *influence;
    gsize start, end;
} Block;

static void
place_other_rows(TuttiLadder *self, guint class_index, const Block *block)
{
    guint64 keys[BLOCK_ROWS] = {0}, twice_wrong = 0;
    guint32 rows[BLOCK_ROWS] = {0}, places[BLOCK_ROWS];
    guint count = 0;

    /* With many classes most rows lie below the whole ladder, and need no search. */
    for (gsize row = block->start; row < block->end; row++) {
        keys[count] =
            tutti_sort_key(block->probabilities[row * block->target->n_classes + class_index]);
        rows[count] = row;
        count +=
            (block->target->classes[row] != (gint32)class_index) & (keys[count] >= self->keys[0]);
    }
    tutti_ladder_find_places(self, keys, places, count);
    for (guint i = 0; i < count; i++) {
        guint tied = self->keys[places[i]] == keys[i];
        guint64 twice_below = (guint64)self->below[places[i]] + self->below[places[i] + tied];

        twice_wrong += twice_below;
        if (block->influence != NULL)
            block->influence[rows[i]] -= twice_below / (2.0 * self->n_own * self->n_others);
        if (self->others != NULL)
            self->others[2 * places[i] + tied]++;
    }
    self->twice_wrong += twice_wrong;
}

/* `others` must by now count the rows at each place or above it. */
static void
place_own_rows(const TuttiLadder *self, guint class_index, const Block *block)
{
    guint64 keys[BLOCK_ROWS] = {0};
    guint32 rows[BLOCK_ROWS] = {0}, places[BLOCK_ROWS];
    guint count = 0;

    for (gsize row = block->start; row < block->end; row++) {
        rows[count] = row;
        count += block->target->classes[row] == (gint32)class_index;
    }
    for (guint i = 0; i < count; i++)
        keys[i] = tutti_sort_key(
            block->probabilities[(gsize)rows[i] * block->target->n_classes + class_index]);
    tutti_ladder_find_places(self, keys, places, count);
    for (guint i = 0; i < count; i++) {
        double twice_above =
            (double)self->others[2 * places[i] + 1] + self->others[2 * places[i] + 2];

        block->influence[rows[i]] -= twice_above / (2.0 * self->n_own * self->n_others);
    }
}

static void
place_rows(TuttiLadder *ladders, Block block, gboolean own, const TuttiRun *run)
{
    gsize n_rows = block.target->n_rows;

    for (; block.start < n_rows && !tutti_run_is_cancelled(run); block.start += BLOCK_ROWS) {
        block.end = MIN(block.start + BLOCK_ROWS, n_rows);
        for (guint k = 0; k < block.target->n_classes; k++) {
            if (has_pairs(&ladders[k]) && own)
                place_own_rows(&ladders[k], k, &block);
            else if (has_pairs(&ladders[k]))
                place_other_rows(&ladders[k], k, &block);
        }
    }
}

/* Places the other rows, and leaves in `others` how many lie at each place or above it. */
static TuttiLadder *
rank_rows(Block all, guint ranked, gboolean with_others, const TuttiRun *run)
{
    TuttiLadder *ladders = tutti_ladders_new(all.target, all.probabilities, ranked, with_others);

    place_rows(ladders, all, FALSE, run);
    for (guint k = 0; with_others && k < all.target->n_classes; k++)
        for (gsize place = 2 * ladders[k].n_keys; place > 0; place--)
            ladders[k].others[place - 1] += ladders[k].others[place];
    return ladders;
}

static double
wrong_share(const TuttiLadder *self)
{
    return self->twice_wrong / (2.0 * self->n_own * self->n_others);
}

/* DeLong's method: a row's influence is its share of wrong pairs, against that of its side. */
static void
finish_influence(TuttiLadder *ladders, Block block, guint n_ranked, const TuttiRun *run)
{
    const TuttiTarget *target = block.target;
    g_autofree double *own_shift = g_new0(double, target->n_classes);
    double shift = 0;

    for (guint k = 0; k < target->n_classes; k++) {
        TuttiLadder *ladder = &ladders[k];

        if (!has_pairs(ladder))
            continue;
        shift += wrong_share(ladder) / ladder->n_others;
        own_shift[k] = wrong_share(ladder) / ladder->n_own - wrong_share(ladder) / ladder->n_others;
    }
    place_rows(ladders, block, TRUE, run);
    for (gsize row = 0; row < target->n_rows; row++)
        block.influence[row] =
            (block.influence[row] + shift + own_shift[target->classes[row]]) / n_ranked;
}

/* Of acting on all the rows from this key up. */
static double
precision_at(const TuttiLadder *self, gsize key)
{
    double own = self->n_own - self->below[key];

    return own / (own + self->others[2 * key + 1]);
}

static double
average_precision_of(const TuttiLadder *self)
{
    double sum = 0;

    for (gsize key = 0; key < self->n_keys; key++)
        sum += (self->below[key + 1] - self->below[key]) * precision_at(self, key);
    return sum / self->n_own;
}

/* A row moves the precision at every positive row that is not above it, and a positive row also
 * adds its own to the mean. */
static void
fill_precision_influence(const TuttiLadder *self, Block all, guint positive, double average)
{
    g_autofree double *moved = g_new0(double, 2 * (self->n_keys + 1));

    for (gsize key = 0; key < self->n_keys; key++) {
        double precision = precision_at(self, key), own = self->n_own - self->below[key];
        double step = (self->below[key + 1] - self->below[key]) * precision / own;

        moved[2 * key + 2] = moved[2 * key] - step * precision;
        moved[2 * key + 3] = moved[2 * key + 1] + step * (1 - precision);
    }
    for (gsize row = 0; row < all.target->n_rows; row++) {
        guint64 key = tutti_sort_key(all.probabilities[2 * row + positive]);
        gboolean is_positive = all.target->classes[row] == (gint32)positive;
        guint32 place;

        tutti_ladder_find_places(self, &key, &place, 1);
        all.influence[row] = (moved[2 * (place + (self->keys[place] == key)) + is_positive] +
                              (is_positive ? precision_at(self, place) - average : 0)) /
                             self->n_own;
    }
}

static gboolean
has_two_classes(const TuttiTarget *target)
{
    for (gsize row = 1; row < target->n_rows; row++) {
        if (target->classes[row] != target->classes[0])
            return TRUE;
    }
    return FALSE;
}

/* Clears `influence` too. */
static gboolean
can_rank(const TuttiTarget *target, const TuttiPredictions *predictions, double *influence)
{
    if (influence != NULL)
        memset(influence, 0, target->n_rows * sizeof *influence);
    return tutti_predictions_row(predictions, 0) != NULL && has_two_classes(target);
}

double
tutti_average_precision(const TuttiTarget *target, const TuttiPredictions *predictions,
                        double *influence, const TuttiRun *run)
{
    Block all = {target, predictions->probabilities};
    guint positive = tutti_target_positive(target);
    TuttiLadder *ladders;
    double average = 0;

    if (!can_rank(target, predictions, influence))
        return NAN;
    if (predictions->probabilities == NULL) {
        for (gsize row = 0; row < target->n_rows; row++)
            average += target->classes[row] == (gint32)positive;
        average /= target->n_rows;
        for (gsize row = 0; influence != NULL && row < target->n_rows; row++)
            influence[row] =
                ((target->classes[row] == (gint32)positive) - average) / target->n_rows;
        return average;
    }
    ladders = rank_rows(all, positive, TRUE, run);
    average = average_precision_of(&ladders[positive]);
    all.influence = influence;
    if (influence != NULL)
        fill_precision_influence(&ladders[positive], all, positive, average);
    tutti_ladders_free(ladders, 2);
    return average;
}

double
tutti_auc(const TuttiTarget *target, const TuttiPredictions *predictions, double *influence,
          double *average_precision, const TuttiRun *run)
{
    Block all = {target, predictions->probabilities, influence};
    TuttiLadder *ladders;
    double wrong = 0;
    guint n_ranked = 0;

    if (!can_rank(target, predictions, influence))
        return NAN;
    if (predictions->probabilities == NULL)
        return 0.5;

    ladders = rank_rows(all, 1, influence != NULL || average_precision != NULL, run);
    for (guint k = 0; k < target->n_classes; k++) {
        if (has_pairs(&ladders[k])) {
            wrong += wrong_share(&ladders[k]);
            n_ranked++;
        }
    }
    if (influence != NULL)
        finish_influence(ladders, all, n_ranked, run);
    if (average_precision != NULL)
        *average_precision = average_precision_of(&ladders[1]);
    tutti_ladders_free(ladders, target->n_classes);
    return 1 - wrong / n_ranked;
}
