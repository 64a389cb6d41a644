#include "engine/metrics/ladder.h"

#include "engine/base/memory.h"
#include "engine/metrics/sort.h"

/* A search starts from a guide to the keys, whose slots get finer towards 0 and towards 1, where
 * probabilities crowd: so many halvings are told apart at each end. */
#define GUIDED_HALVINGS 16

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
finish_ladder(TuttiLadder *self, gsize n_rows, gboolean with_others)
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
    if (with_others)
        self->others = g_new0(guint32, 2 * n_keys + 2);
}

static void
add_guide(TuttiLadder *self)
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
deal_keys(const TuttiTarget *target, const double *probabilities, TuttiLadder *ladders)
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

static void
deal_keys_of_one(const TuttiTarget *target, const double *probabilities, guint ranked,
                 TuttiLadder *ladders)
{
    gsize n_rows = target->n_rows, n_own = 0;
    guint64 *keys = tutti_memory_new_large((n_rows + 1) * sizeof *keys);

    for (gsize row = 0; row < n_rows; row++) {
        keys[n_own] = tutti_sort_key(probabilities[2 * row + ranked]);
        n_own += target->classes[row] == (gint32)ranked;
    }
    ladders[!ranked].keys = g_new(guint64, 1);
    ladders[ranked].keys = keys;
    ladders[ranked].n_own = n_own;
}

TuttiLadder *
tutti_ladders_new(const TuttiTarget *target, const double *probabilities, guint ranked,
                  gboolean with_others)
{
    TuttiLadder *ladders = g_new0(TuttiLadder, target->n_classes);

    if (target->n_classes == 2)
        deal_keys_of_one(target, probabilities, ranked, ladders);
    else
        deal_keys(target, probabilities, ladders);
    for (guint k = 0; k < target->n_classes; k++) {
        finish_ladder(&ladders[k], target->n_rows, with_others);
        add_guide(&ladders[k]);
    }
    return ladders;
}

/* The searches advance side by side
 * and without branches, so that they wait for memory together; all take the widest one's steps. */
void
tutti_ladder_find_places(const TuttiLadder *self, const guint64 *keys, guint32 *restrict places,
                         guint n_keys)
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

void
tutti_ladders_free(TuttiLadder *ladders, guint n_classes)
{
    for (guint k = 0; k < n_classes; k++) {
        g_free(ladders[k].keys);
        g_free(ladders[k].below);
        g_free(ladders[k].guide);
        g_free(ladders[k].others);
    }
    g_free(ladders);
}
