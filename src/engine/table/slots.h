/* A hash table of the numbers of keys that its user keeps. A column of ids is a million keys, each
 * a cache miss. A GHashTable takes them one at a time; here they are prefetched, and so overlap. */
#pragma once

#include <glib.h>

typedef struct {
    guint32 hash;
    guint32 number; /* From 1; 0 in an empty slot. */
} TuttiSlot;

/* Open addressing. The user keeps it at most half full. */
typedef struct {
    TuttiSlot *slots;
    gsize n_slots;
} TuttiSlots;

/* Makes room for more than `n_keys`, keeping those that are there. */
void tutti_slots_grow(TuttiSlots *self, gsize n_keys);

/* By the high bits, so that growing writes the new table from front to back. */
static inline TuttiSlot *
tutti_slots_home(const TuttiSlots *self, guint32 hash)
{
    return &self->slots[(guint64)hash * self->n_slots >> 32];
}

static inline void
tutti_slots_prefetch(const TuttiSlots *self, guint32 hash)
{
    __builtin_prefetch(tutti_slots_home(self, hash));
}

/* The next slot that has `hash`, or the empty one where it belongs. `after` is NULL at first, and
 * then the last slot, whose key proved to be another. */
static inline TuttiSlot *
tutti_slots_next(const TuttiSlots *self, guint32 hash, const TuttiSlot *after)
{
    gsize place = (after != NULL ? after + 1 : tutti_slots_home(self, hash)) - self->slots;

    for (;; place++) {
        TuttiSlot *slot = &self->slots[place & (self->n_slots - 1)];

        if (slot->number == 0 || slot->hash == hash)
            return slot;
    }
}
