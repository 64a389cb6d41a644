#include "engine/table/slots.h"

#include "engine/base/memory.h"

void
tutti_slots_grow(TuttiSlots *self, gsize n_keys)
{
    g_autofree TuttiSlot *old = self->slots;
    gsize n_old = self->n_slots;

    self->n_slots = (gsize)2 << g_bit_storage(n_keys);
    self->slots = tutti_memory_prefer_large_pages(g_new0(TuttiSlot, self->n_slots),
                                                  self->n_slots * sizeof *old);
    for (gsize i = 0; i < n_old; i++) {
        TuttiSlot *slot = NULL;

        if (old[i].number == 0)
            continue;
        do
            slot = tutti_slots_next(self, old[i].hash, slot);
        while (slot->number != 0);
        *slot = old[i];
    }
}
