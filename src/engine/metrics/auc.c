/* An AUC is the share of pairs, a row of the class and a row of another, that are ranked rightly.
 * Only each class's own rows are sorted, which is one sort's worth in all, however many classes
 * there are. The other rows are then looked up among them. */
#include "engine/metrics/auc.h"

#include "engine/base/memory.h"
#include "engine/metrics/sort.h"

#include <math.h>

#define BLOCK_ROWS 256

/* A search starts from a guide to the keys, whose slots get finer towards 0 and towards 1, where
 * probabilities crowd: so many halvings are told apart at each end. */
#define GUIDED_HALVINGS 16

/* The probabilities that a class's own rows give it. */
typedef struct {
    gsize n_own, n_others, n_keys;
    guint64 *keys;       /* Distinct and ascending, then one above all. */
    guint32 *below;      /* For each key and one beyond: the own rows with a smaller one. */
    guint32 *others;     /* For influence. At 2i: other rows just below key i; at 2i + 1: on it. */
    guint32 *guide;      /* For each slot and one beyond: the keys in lower slots. */
    int slot_bits;       /* Each halving has 2 to this power of slots. */
    guint64 twice_wrong; /* Pairs ranked wrongly count 2, and ties 1. */
} Ladder;

static inline guint32
count_slots(int slot_bits)
{
    return 2 * GUIDED_HALVINGS << slot_bits;
}

/* Never lower for a larger key. A positive double's bits rise with it, a halving every 2⁵². */
static inline guint32
slot_of(guint64 key, int slot_bits)
{
    double probability = tutti_sort_value(key), rest = 1 - probability;
    guint32 middle = count_slots(slot_bits) / 2, upper = -(guint32)(probability > rest);
    guint64 depth =
        (tutti_sort_key(0.5) - tutti_sort_key(MIN(probability, rest))) >> (52 - slot_bits);

    return middle + ((guint32)MIN(depth, middle - 1) ^ ~upper);
}

static void
finish_ladder(Ladder *self, gsize n_rows, gboolean with_influence)
{
    guint64 *keys = self->keys;
    guint32 *below = tutti_memory_new_large((self->n_own + 1) * sizeof *below);
    gsize n_keys = 0;

    tutti_sort_keys(keys, self->n_own);
    for (gsize i = 0; i < self->n_own; i++) {
        if (i == 0 || keys[i] != keys[n_keys - 1]) {
            keys[n_keys] = keys[i];
            below[n_keys++] = i;
        }
    }
    keys[n_keys] = G_MAXUINT64;
    below[n_keys] = self->n_own;
    self->n_others = n_rows - self->n_own;
    self->n_keys = n_keys;
    self->below = below;
    if (with_influence)
        self->others = g_new0(guint32, 2 * n_keys + 2);
}

static void
add_guide(Ladder *self)
{
    int slot_bits = CLAMP((int)g_bit_storage(self->n_keys) - 5, 0, 15);
    guint32 n_slots = count_slots(slot_bits), *guide = g_new0(guint32, n_slots + 1);

    for (gsize i = 0; i < self->n_keys; i++)
        guide[slot_of(self->keys[i], slot_bits) + 1]++;
    for (guint32 slot = 0; slot < n_slots; slot++)
        guide[slot + 1] += guide[slot];
    self->slot_bits = slot_bits;
    self->guide = guide;
}

static void
deal_keys(const TuttiTarget *target, const double *probabilities, Ladder *ladders)
{
    guint n_classes = target->n_classes;

    for (gsize row = 0; row < target->n_rows; row++)
        ladders[target->classes[row]].n_own++;
    for (guint k = 0; k < n_classes; k++) {
        ladders[k].keys = g_new(guint64, ladders[k].n_own + 1);
        ladders[k].n_own = 0;
    }
    for (gsize row = 0; row < target->n_rows; row++) {
        guint k = target->classes[row];

        ladders[k].keys[ladders[k].n_own++] = tutti_sort_key(probabilities[row * n_classes + k]);
    }
}

/* Of two classes only the second is ranked, and the first keeps an empty ladder. */
static void
deal_keys_of_second(const TuttiTarget *target, const double *probabilities, Ladder *ladders)
{
    gsize n_rows = target->n_rows, n_own = 0;
    guint64 *keys = tutti_memory_new_large((n_rows + 1) * sizeof *keys);

    for (gsize row = 0; row < n_rows; row++) {
        keys[n_own] = tutti_sort_key(probabilities[2 * row + 1]);
        n_own += target->classes[row];
    }
    ladders[0].keys = g_new(guint64, 1);
    ladders[1].keys = keys;
    ladders[1].n_own = n_own;
}

static Ladder *
build_ladders(const TuttiTarget *target, const double *probabilities, gboolean with_influence)
{
    Ladder *ladders = g_new0(Ladder, target->n_classes);

    (target->n_classes == 2 ? deal_keys_of_second : deal_keys)(target, probabilities, ladders);
    for (guint k = 0; k < target->n_classes; k++) {
        finish_ladder(&ladders[k], target->n_rows, with_influence);
        add_guide(&ladders[k]);
    }
    return ladders;
}

static gboolean
has_pairs(const Ladder *self)
{
    return self->n_own > 0 && self->n_others > 0;
}

/* For each key, the first of the ladder's that is not below it. The searches advance side by side
 * and without branches, so that they wait for memory together; all take the widest one's steps. */
static void
find_places(const Ladder *self, const guint64 *keys, guint32 *restrict places, guint n_keys)
{
    const guint64 *ladder = self->keys;
    guint32 widest = 0;

    for (guint i = 0; i < n_keys; i++)
        places[i] = slot_of(keys[i], self->slot_bits);
    for (guint i = 0; i < n_keys; i++) {
        const guint32 *range = self->guide + places[i];

        places[i] = range[0];
        widest = MAX(widest, range[1] - range[0]);
    }
    for (guint i = 0; i < n_keys; i++)
        places[i] = MIN(places[i], self->n_keys - widest);
    for (guint32 span = widest + 1; span > 1; span -= span / 2) {
        guint32 half = span / 2;

        for (guint i = 0; i < n_keys; i++)
            places[i] += half & -(guint32)(ladder[places[i] + half - 1] < keys[i]);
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

    ladders = build_ladders(target, all.probabilities, influence != NULL);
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
        g_free(ladders[k].guide);
        g_free(ladders[k].others);
    }
    return 1 - wrong / n_ranked;
}
