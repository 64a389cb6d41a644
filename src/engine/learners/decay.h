#pragma once

#include "engine/base/machine.h"

/* The bits of 40.0f. Beyond exp(−40) a probability or a closeness no longer matters. */
#define TUTTI_DECAY_LIMIT_BITS 0x42200000

/* exp(−|x|) to six digits. Unlike the C library's, it vectorises and is the same everywhere. */
TUTTI_INLINE float
tutti_decay(float x)
{
    gint32 beyond = (tutti_float_bits(x) & G_MAXINT32) - TUTTI_DECAY_LIMIT_BITS;
    float size =
        tutti_bits_float(TUTTI_DECAY_LIMIT_BITS + (beyond & -(gint32)((guint32)beyond >> 31)));
    gint32 halvings = (gint32)(size * (float)(1 / G_LN2) + 0.5F);
    float rest = (float)halvings * (float)G_LN2 - size;
    float series =
        1 +
        rest * (1 + rest * (1 / 2.F + rest * (1 / 6.F + rest * (1 / 24.F + rest * (1 / 120.F)))));

    return series * tutti_bits_float((127 - halvings) << 23);
}
