#include "engine/learners/mutate.h"

#include <math.h>

static GVariant *
mutate_number(GVariant *value, TuttiRandom *random)
{
    static const double reals[] = {NAN, INFINITY, -INFINITY, G_MAXDOUBLE, -1e300, 1e99, 0, -1};
    /* The last three are a float's infinity, its largest number, and a NaN. */
    static const guint64 wholes[] = {0,        1,          2,          1000,      G_MAXUINT64,
                                     1U << 31, 0x7f800000, 0x7f7fffff, G_MAXINT32};
    union {
        guint64 whole;
        double real;
    } cell = {0};
    gsize size = g_variant_get_size(value);
    g_autoptr(GBytes) bytes = NULL;

    g_variant_store(value, &cell);
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_DOUBLE))
        cell.real = reals[tutti_random_below(random, G_N_ELEMENTS(reals))];
    else if (tutti_random_below(random, 3) == 0)
        cell.whole += tutti_random_below(random, 2) == 0 ? 1 : G_MAXUINT64;
    else
        cell.whole = wholes[tutti_random_below(random, G_N_ELEMENTS(wholes))];
    bytes = g_bytes_new(&cell, size);
    return g_variant_new_from_bytes(g_variant_get_type(value), bytes, FALSE);
}

static GVariant *
mutate(GVariant *value, TuttiRandom *random)
{
    const GVariantType *type = g_variant_get_type(value);
    gsize n, chosen;
    guint n_copies = 1;
    GVariantBuilder copy;

    if (g_variant_type_equal(type, G_VARIANT_TYPE_STRING))
        return g_variant_new_string("other");
    if (!g_variant_is_container(value))
        return mutate_number(value, random);

    n = g_variant_n_children(value);
    chosen = g_variant_type_is_dict_entry(type) ? 1 : tutti_random_below(random, MAX(n, 1));
    if (g_variant_type_is_array(type) && tutti_random_below(random, 8) == 0)
        n_copies = 2 * tutti_random_below(random, 2);
    g_variant_builder_init(&copy, type);
    for (gsize i = 0; i < n; i++) {
        g_autoptr(GVariant) child = g_variant_get_child_value(value, i);

        for (guint k = 0; k < (i == chosen ? n_copies : 1); k++)
            g_variant_builder_add_value(&copy, i == chosen && n_copies == 1 ? mutate(child, random)
                                                                            : child);
    }
    return g_variant_builder_end(&copy);
}

GVariant *
mutate_record(GVariant *record, TuttiRandom *random)
{
    return g_variant_ref_sink(mutate(record, random));
}
