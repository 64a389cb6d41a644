/* Seeded random numbers (SplitMix64). GRand takes microseconds to seed, and every tree, fold and
 * node needs a stream of its own so that results do not depend on the number of threads. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 state; /* Start it at the seed: `TuttiRandom random = {seed};` */
} TuttiRandom;

static inline guint64
tutti_random_next(TuttiRandom *self)
{
    guint64 bits = self->state += 0x9e3779b97f4a7c15U;

    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* The seed of the `index`th independent stream under `seed`. */
static inline guint64
tutti_seed_derive(guint64 seed, guint64 index)
{
    TuttiRandom parent = {seed};
    TuttiRandom child = {tutti_random_next(&parent) ^ (index * 0xd1342543de82ef95U)};

    return tutti_random_next(&child);
}

/* In [0, 1). */
static inline double
tutti_random_uniform(TuttiRandom *self)
{
    return (double)(tutti_random_next(self) >> 11) * 0x1p-53;
}

/* In [0, bound). */
static inline guint32
tutti_random_below(TuttiRandom *self, guint32 bound)
{
    return (guint32)(((unsigned __int128)tutti_random_next(self) * bound) >> 64);
}

double tutti_random_normal(TuttiRandom *self);
void tutti_random_shuffle(TuttiRandom *self, guint32 *items, gsize n_items);
