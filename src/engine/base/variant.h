/* Records as they are stored in project files: a{sv} dictionaries, so that a later release can add
 * keys. The readers take untrusted input, and NULL for a record. */
#pragma once

#include <glib.h>

/* These add to a builder of type a{sv}, and add nothing where the value is NULL. `element` is a
 * fixed-size type string such as "d" or "i". */
void tutti_variant_put(GVariantBuilder *record, const char *key, GVariant *value);
void tutti_variant_put_string(GVariantBuilder *record, const char *key, const char *text);
void tutti_variant_put_strings(GVariantBuilder *record, const char *key, const GPtrArray *strings);
void tutti_variant_put_array(GVariantBuilder *record, const char *key, const char *element,
                             const void *items, gsize n_items);

/* Without a copy, for large arrays that outlive the record. */
void tutti_variant_lend_array(GVariantBuilder *record, const char *key, const char *element,
                              const void *items, gsize n_items);

/* NULL where the key is absent or its value is not of `type`. */
GVariant *tutti_variant_get(GVariant *record, const char *key, const char *type);

/* As g_variant_lookup(); leaves `out` alone on failure. */
gboolean tutti_variant_read(GVariant *record, const char *key, const char *format, gpointer out);

/* The place of the stored id among the NULL-terminated `ids`, or -1. */
int tutti_variant_read_id(GVariant *record, const char *key, const char *const *ids);

/* A copy of the array; NULL unless it is there and has exactly `n_items`. */
gpointer tutti_variant_dup_array(GVariant *record, const char *key, const char *element,
                                 gsize n_items);

/* The same for doubles; NULL too if one is NaN or larger in size than `bound`. */
double *tutti_variant_dup_bounded(GVariant *record, const char *key, gsize n_items, double bound);

/* A copy of an "au" of any length; NULL unless its items ascend and stay below `limit`. */
guint32 *tutti_variant_dup_indices(GVariant *record, const char *key, gsize limit, guint *n_items);

/* Empty where the key is absent. */
GPtrArray *tutti_variant_dup_strings(GVariant *record, const char *key);

/* Sets `error` to say that the stored `part`, an untranslated key, is damaged. Returns NULL. */
gpointer tutti_variant_damaged(GError **error, const char *part);
