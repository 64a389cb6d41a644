/* How the engine uses the processor: vector instructions and large pages. */
#pragma once

#include <glib.h>

#ifdef __x86_64__
#define TUTTI_VECTOR_TARGET __attribute__((target("avx2,bmi,bmi2")))
#else
#define TUTTI_VECTOR_TARGET
#endif

/* For what a kernel calls, so that it is compiled for the kernel's target too. */
#define TUTTI_INLINE static inline __attribute__((always_inline))

/* Defines `name`, which runs the TUTTI_INLINE function `name`_body as compiled for this processor.
 * Both versions do the same arithmetic in the same order. */
#define TUTTI_KERNEL(name, parameters, arguments)                                                  \
    TUTTI_VECTOR_TARGET static void name##_vector parameters                                       \
    {                                                                                              \
        name##_body arguments;                                                                     \
    }                                                                                              \
    static void name parameters                                                                    \
    {                                                                                              \
        if (tutti_vectors_enabled)                                                                 \
            name##_vector arguments;                                                               \
        else                                                                                       \
            name##_body arguments;                                                                 \
    }

/* Whether the processor has AVX2. Tests clear it to compare with the portable code. */
extern gboolean tutti_vectors_enabled;

/* The bits of floats that are not negative order as the floats do, and integers can be compared and
 * masked in vectors with no regard for floating-point exceptions. */
TUTTI_INLINE gint32
tutti_float_bits(float value)
{
    gint32 bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

TUTTI_INLINE gint64
tutti_double_bits(double value)
{
    gint64 bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

TUTTI_INLINE float
tutti_bits_float(gint32 bits)
{
    float value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Where the `part`th of `n_parts` equal parts of `n_items` begins. */
static inline gsize
tutti_part_begin(gsize n_items, gsize n_parts, gsize part)
{
    return n_items * part / n_parts;
}

/* Uninitialised memory that is read out of order, on large pages where the system offers them.
 * Free with g_aligned_free(). */
gpointer tutti_pages_new(gsize size);
