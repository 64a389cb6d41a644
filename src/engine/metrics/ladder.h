/* Ranks rows for the AUC and the average precision. Only each class's own rows are sorted, which is
 * one sort's worth in all, however many classes there are. The other rows are then looked up among
 * them. */
#pragma once

#include "engine/data/target.h"

/* The probabilities that a class's own rows give it. */
typedef struct {
    gsize n_own, n_others, n_keys;
    guint64 *keys;       /* Distinct and ascending, then one above all. */
    guint32 *below;      /* For each key and one beyond: the own rows with a smaller one. */
    guint32 *others;     /* May be NULL. At 2i: other rows just below key i; at 2i + 1: on it. */
    guint32 *guide;      /* For each slot and one beyond: the keys in lower slots. */
    int slot_bits;       /* Each halving has 2 to this power of slots. */
    guint64 twice_wrong; /* Pairs ranked wrongly count 2, and ties 1. */
} TuttiLadder;

/* One for each class. Of two classes only `ranked` has rows in its ladder. */
TuttiLadder *tutti_ladders_new(const TuttiTarget *target, const double *probabilities, guint ranked,
                               gboolean with_others);
void tutti_ladders_free(TuttiLadder *ladders, guint n_classes);

/* For each key, the first of the ladder's that is not below it. */
void tutti_ladder_find_places(const TuttiLadder *self, const guint64 *keys,
                              guint32 *restrict places, guint n_keys);
