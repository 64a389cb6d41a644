#include "engine/data/schema.h"

#include "engine/base/limits.h"
#include "engine/base/variant.h"

static const char *const date_part_ids[] = {
    [TUTTI_DATE_DAYS] = "days",
    [TUTTI_DATE_MONTH] = "month",
    [TUTTI_DATE_WEEKDAY] = "weekday",
    [TUTTI_DATE_HOUR] = "hour",
};

TuttiDeriver *
tutti_deriver_ref(TuttiDeriver *self)
{
    return self != NULL ? g_atomic_rc_box_acquire(self) : NULL;
}

void
tutti_deriver_unref(TuttiDeriver *self)
{
    if (self != NULL)
        g_atomic_rc_box_release_full(self, (GDestroyNotify)self->clear);
}

TuttiSchema *
tutti_schema_new(char **columns, guint n_features, char **class_names)
{
    TuttiSchema *self = g_atomic_rc_box_new0(TuttiSchema);

    self->columns = columns;
    self->n_features = n_features;
    self->features = g_new0(TuttiFeatureSchema, n_features);
    self->class_names = class_names;
    self->n_classes = class_names != NULL ? g_strv_length(class_names) : 0;
    return self;
}

static void
put_names(GVariantBuilder *record, const char *key, char **names)
{
    if (names != NULL)
        tutti_variant_put(record, key, g_variant_new_strv((const char *const *)names, -1));
}

static char **
dup_names(GVariant *record, const char *key)
{
    g_autoptr(GVariant) names = tutti_variant_get(record, key, "as");

    return names != NULL ? g_variant_dup_strv(names, NULL) : NULL;
}

static GVariant *
feature_to_variant(const TuttiFeatureSchema *feature)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put(&record, "column", g_variant_new_uint32(feature->column));
    tutti_variant_put_string(&record, "date-part", date_part_ids[feature->date_part]);
    tutti_variant_put(&record, "binary", g_variant_new_boolean(feature->is_binary));
    put_names(&record, "levels", feature->levels);
    tutti_notation_put(&record, &feature->notation);
    return g_variant_builder_end(&record);
}

GVariant *
tutti_schema_to_variant(const TuttiSchema *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder features = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < self->n_features; i++)
        g_variant_builder_add_value(&features, feature_to_variant(&self->features[i]));
    put_names(&record, "columns", self->columns);
    put_names(&record, "classes", self->class_names);
    tutti_variant_put(&record, "features", g_variant_builder_end(&features));
    return g_variant_builder_end(&record);
}

static gboolean
read_feature(TuttiFeatureSchema *feature, GVariant *record, guint n_columns)
{
    g_autofree char *date_part = NULL;

    feature->notation = tutti_notation_read(record);
    feature->levels = dup_names(record, "levels");
    feature->is_category = feature->levels != NULL;
    feature->n_levels = feature->is_category ? g_strv_length(feature->levels) : 0;
    tutti_variant_read(record, "binary", "b", &feature->is_binary);
    tutti_variant_read(record, "date-part", "s", &date_part);
    while (g_strcmp0(date_part_ids[feature->date_part], date_part) != 0)
        if (feature->is_category || ++feature->date_part == G_N_ELEMENTS(date_part_ids))
            return FALSE;
    return tutti_variant_read(record, "column", "u", &feature->column) &&
           feature->column < n_columns;
}

TuttiSchema *
tutti_schema_from_variant(GVariant *record)
{
    g_autoptr(GVariant) features = tutti_variant_get(record, "features", "aa{sv}");
    gsize n_features = features != NULL ? g_variant_n_children(features) : 0;
    g_autoptr(TuttiSchema) self = NULL;
    guint n_columns;

    if (n_features == 0 || n_features > (gsize)TUTTI_MAX_COLUMNS * TUTTI_DATE_HOUR)
        return NULL;
    self = tutti_schema_new(dup_names(record, "columns"), n_features, dup_names(record, "classes"));
    if (self->columns == NULL || self->n_classes > TUTTI_MAX_CLASSES)
        return NULL;
    n_columns = g_strv_length(self->columns);
    for (guint i = 0; i < self->n_features; i++) {
        g_autoptr(GVariant) feature = g_variant_get_child_value(features, i);

        if (!read_feature(&self->features[i], feature, n_columns))
            return NULL;
    }
    return g_steal_pointer(&self);
}

gboolean
tutti_schema_equal(const TuttiSchema *a, const TuttiSchema *b)
{
    if (a == b)
        return TRUE;

    g_autoptr(GVariant) first = g_variant_ref_sink(tutti_schema_to_variant(a));
    g_autoptr(GVariant) second = g_variant_ref_sink(tutti_schema_to_variant(b));

    return g_variant_equal(first, second);
}

TuttiSchema *
tutti_schema_ref(TuttiSchema *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
schema_clear(gpointer data)
{
    TuttiSchema *self = data;

    for (guint i = 0; i < self->n_features; i++) {
        g_strfreev(self->features[i].levels);
        tutti_notation_clear(&self->features[i].notation);
    }
    g_free(self->features);
    g_strfreev(self->columns);
    g_strfreev(self->class_names);
    tutti_deriver_unref(self->deriver);
}

void
tutti_schema_unref(TuttiSchema *self)
{
    g_atomic_rc_box_release_full(self, schema_clear);
}
