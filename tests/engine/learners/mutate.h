/* Damage for stored records. */
#pragma once

#include "engine/base/random.h"

#include <glib.h>

/* A copy with one thing wrong somewhere inside: a key gone, an array of another length, or a
 * number that is extreme or off by one. */
GVariant *mutate_record(GVariant *record, TuttiRandom *random);
