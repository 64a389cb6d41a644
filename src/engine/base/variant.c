#include "engine/base/variant.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static gsize
element_size(const char *element)
{
    if (strchr("dxt", *element) != NULL)
        return 8;
    if (strchr("iu", *element) != NULL)
        return 4;
    return strchr("nq", *element) != NULL ? 2 : 1;
}

void
tutti_variant_put(GVariantBuilder *record, const char *key, GVariant *value)
{
    if (value != NULL)
        g_variant_builder_add(record, "{sv}", key, value);
}

void
tutti_variant_put_string(GVariantBuilder *record, const char *key, const char *text)
{
    if (text != NULL)
        tutti_variant_put(record, key, g_variant_new_take_string(g_utf8_make_valid(text, -1)));
}

void
tutti_variant_put_strings(GVariantBuilder *record, const char *key, const GPtrArray *strings)
{
    if (strings != NULL)
        tutti_variant_put(record, key,
                          g_variant_new_strv((const char *const *)strings->pdata, strings->len));
}

void
tutti_variant_put_array(GVariantBuilder *record, const char *key, const char *element,
                        const void *items, gsize n_items)
{
    if (items != NULL)
        tutti_variant_put(record, key,
                          g_variant_new_fixed_array(G_VARIANT_TYPE(element), items, n_items,
                                                    element_size(element)));
}

void
tutti_variant_lend_array(GVariantBuilder *record, const char *key, const char *element,
                         const void *items, gsize n_items)
{
    const char type[] = {'a', *element, '\0'};

    if (items != NULL)
        tutti_variant_put(record, key,
                          g_variant_new_from_data(G_VARIANT_TYPE(type), items,
                                                  n_items * element_size(element), TRUE, NULL,
                                                  NULL));
}

static gboolean
is_record(GVariant *value)
{
    return value != NULL && g_variant_is_of_type(value, G_VARIANT_TYPE_VARDICT);
}

GVariant *
tutti_variant_get(GVariant *record, const char *key, const char *type)
{
    return is_record(record) ? g_variant_lookup_value(record, key, G_VARIANT_TYPE(type)) : NULL;
}

gboolean
tutti_variant_read(GVariant *record, const char *key, const char *format, gpointer out)
{
    return is_record(record) && g_variant_lookup(record, key, format, out);
}

int
tutti_variant_read_id(GVariant *record, const char *key, const char *const *ids)
{
    g_autofree char *id = NULL;

    tutti_variant_read(record, key, "s", &id);
    for (int i = 0; ids[i] != NULL; i++)
        if (g_strcmp0(id, ids[i]) == 0)
            return i;
    return -1;
}

gpointer
tutti_variant_dup_array(GVariant *record, const char *key, const char *element, gsize n_items)
{
    g_autoptr(GVariant) array = tutti_variant_get(record, key, (char[]){'a', *element, '\0'});
    gsize n_stored, size = element_size(element);
    const void *items;

    if (array == NULL)
        return NULL;
    items = g_variant_get_fixed_array(array, &n_stored, size);
    if (n_stored != n_items)
        return NULL;
    return n_items > 0 ? memcpy(tutti_memory_new_large(n_items * size), items, n_items * size)
                       : g_malloc0(size);
}

double *
tutti_variant_dup_bounded(GVariant *record, const char *key, gsize n_items, double bound)
{
    g_autofree double *items = tutti_variant_dup_array(record, key, "d", n_items);

    for (gsize i = 0; items != NULL && i < n_items; i++)
        if (!(fabs(items[i]) <= bound))
            return NULL;
    return g_steal_pointer(&items);
}

guint32 *
tutti_variant_dup_indices(GVariant *record, const char *key, gsize limit, guint *n_items)
{
    g_autoptr(GVariant) array = tutti_variant_get(record, key, "au");
    gsize n = array != NULL ? g_variant_n_children(array) : 0;
    g_autofree guint32 *items = tutti_variant_dup_array(record, key, "u", n);

    for (gsize i = 0; i < n; i++)
        if (items[i] >= limit || (i > 0 && items[i] <= items[i - 1]))
            return NULL;
    *n_items = n;
    return g_steal_pointer(&items);
}

GPtrArray *
tutti_variant_dup_strings(GVariant *record, const char *key)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, key, "as");
    GPtrArray *strings = g_ptr_array_new_with_free_func(g_free);

    for (gsize i = 0; stored != NULL && i < g_variant_n_children(stored); i++) {
        char *text;

        g_variant_get_child(stored, i, "s", &text);
        g_ptr_array_add(strings, text);
    }
    return strings;
}

gpointer
tutti_variant_damaged(GError **error, const char *part)
{
    tutti_fail(error, TUTTI_ERROR_INPUT, _("Its part “%s” is damaged."), part);
    return NULL;
}
