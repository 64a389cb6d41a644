/* An AUC is the share of pairs, a row of the class and a row of another, that are ranked rightly.
 * Only each class's own rows are sorted, which is one sort's worth in all, however many classes
 * there are. The other rows are then looked up among them. */
#include "engine/metrics/auc.h"

#include "engine/metrics/sort.h"

#include <math.h>

#define BLOCK_ROWS 256

/* The probabilities that a class's own rows give it. */
typedef struct {
    gsize n_own, n_others, n_keys;
    guint64 *keys;       /* Distinct and ascending, then one above all. */
    guint32 *below;      /* For each key and one beyond: the own rows with a smaller one. */
    guint32 *others;     /* For influence. At 2i: other rows just below key i; at 2i + 1: on it. */
    guint64 twice_wrong; /* Pairs ranked wrongly count 2, and ties 1. */
} Ladder;

static void
finish_ladder(Ladder *self, gsize n_rows, gboolean with_influence)
{
    self->n_others = n_rows - self->n_own;
    self->below = g_new(guint32, self->n_own + 1);
    tutti_sort_keys(self->keys, self->n_own);
    for (gsize i = 0; i < self->n_own; i++) {
        if (i == 0 || self->keys[i] != self->keys[self->n_keys - 1]) {
            self->keys[self->n_keys] = self->keys[i];
            self->below[self->n_keys++] = i;
        }
    }
    self->keys[self->n_keys] = G_MAXUINT64;
    self->below[self->n_keys] = self->n_own;
    if (with_influence)
        self->others = g_new0(guint32, 2 * self->n_keys + 2);
}

/* Classes below `first` get an empty ladder. */
static Ladder *
build_ladders(const TuttiTarget *target, const double *probabilities, guint first,
              gboolean with_influence)
{
    guint n_classes = target->n_classes;
    Ladder *ladders = g_new0(Ladder, n_classes);

    for (gsize row = 0; row < target->n_rows; row++)
        ladders[target->classes[row]].n_own++;
    for (guint k = 0; k < n_classes; k++) {
        ladders[k].keys = g_new(guint64, (k < first ? 0 : ladders[k].n_own) + 1);
        ladders[k].n_own = 0;
    }
    for (gsize row = 0; row < target->n_rows; row++) {
        guint k = target->classes[row];

        ladders[k].keys[ladders[k].n_own] = tutti_sort_key(probabilities[row * n_classes + k]);
        ladders[k].n_own += k >= first;
    }
    for (guint k = 0; k < n_classes; k++)
        finish_ladder(&ladders[k], target->n_rows, with_influence);
    return ladders;
}

static gboolean
has_pairs(const Ladder *self)
{
    return self->n_own > 0 && self->n_others > 0;
}

/* For each key, the first of the ladder's that is not below it. The searches advance side by side
 * and without branches, so that they wait for memory together. */
static void
find_places(const Ladder *self, const guint64 *keys, guint32 *places, guint n_keys)
{
    memset(places, 0, n_keys * sizeof *places);
    for (guint32 span = self->n_keys + 1; span > 1; span -= span / 2) {
        guint32 half = span / 2;

        for (guint i = 0; i < n_keys; i++)
            places[i] += half & -(guint32)(self->keys[places[i] + half - 1] < keys[i]);
    }
}

typedef struct {
    const TuttiTarget *target;
    const double *probabilities;
    double *influence;
    gsize start, end;
} Block;

static void
place_other_rows(Ladder *self, guint class_index, const Block *block)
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
    find_places(self, keys, places, count);
    for (guint i = 0; i < count; i++) {
        guint tied = self->keys[places[i]] == keys[i];
        guint64 twice_below = (guint64)self->below[places[i]] + self->below[places[i] + tied];

        twice_wrong += twice_below;
        if (block->influence != NULL) {
            block->influence[rows[i]] -= twice_below / (2.0 * self->n_own * self->n_others);
            self->others[2 * places[i] + tied]++;
        }
    }
    self->twice_wrong += twice_wrong;
}

/* `others` must by now count the rows at each place or above it. */
static void
place_own_rows(const Ladder *self, guint class_index, const Block *block)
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
    find_places(self, keys, places, count);
    for (guint i = 0; i < count; i++) {
        double twice_above =
            (double)self->others[2 * places[i] + 1] + self->others[2 * places[i] + 2];

        block->influence[rows[i]] -= twice_above / (2.0 * self->n_own * self->n_others);
    }
}

static void
place_rows(Ladder *ladders, Block block, gboolean own, const TuttiRun *run)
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

static double
wrong_share(const Ladder *self)
{
    return self->twice_wrong / (2.0 * self->n_own * self->n_others);
}

/* DeLong's method: a row's influence is its share of wrong pairs, against that of its side. */
static void
finish_influence(Ladder *ladders, Block block, guint n_ranked, const TuttiRun *run)
{
    const TuttiTarget *target = block.target;
    g_autofree double *own_shift = g_new0(double, target->n_classes);
    double shift = 0;

    for (guint k = 0; k < target->n_classes; k++) {
        Ladder *ladder = &ladders[k];

        if (!has_pairs(ladder))
            continue;
        for (gsize place = 2 * ladder->n_keys; place > 0; place--)
            ladder->others[place - 1] += ladder->others[place];
        shift += wrong_share(ladder) / ladder->n_others;
        own_shift[k] = wrong_share(ladder) / ladder->n_own - wrong_share(ladder) / ladder->n_others;
    }
    place_rows(ladders, block, TRUE, run);
    for (gsize row = 0; row < target->n_rows; row++)
        block.influence[row] =
            (block.influence[row] + shift + own_shift[target->classes[row]]) / n_ranked;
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

double
tutti_auc(const TuttiTarget *target, const TuttiPredictions *predictions, double *influence,
          const TuttiRun *run)
{
    Block all = {target, predictions->probabilities, influence};
    g_autofree Ladder *ladders = NULL;
    double wrong = 0;
    guint n_ranked = 0;

    if (influence != NULL)
        memset(influence, 0, target->n_rows * sizeof *influence);
    if (tutti_predictions_row(predictions, 0) == NULL || !has_two_classes(target))
        return NAN;
    if (predictions->probabilities == NULL)
        return 0.5;

    ladders = build_ladders(target, all.probabilities, target->n_classes == 2, influence != NULL);
    place_rows(ladders, all, FALSE, run);
    for (guint k = 0; k < target->n_classes; k++) {
        if (has_pairs(&ladders[k])) {
            wrong += wrong_share(&ladders[k]);
            n_ranked++;
        }
    }
    if (influence != NULL)
        finish_influence(ladders, all, n_ranked, run);
    for (guint k = 0; k < target->n_classes; k++) {
        g_free(ladders[k].keys);
        g_free(ladders[k].below);
        g_free(ladders[k].others);
    }
    return 1 - wrong / n_ranked;
}
