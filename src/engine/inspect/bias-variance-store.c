#include "engine/base/variant.h"
#include "engine/inspect/bias-variance.h"

static GVariant *
decomposition_to_variant(const TuttiDecomposition *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put(&record, "recipe", tutti_recipe_to_variant(self->recipe));
    tutti_variant_put(&record, "error", g_variant_new_double(self->error));
    tutti_variant_put(&record, "bias", g_variant_new_double(self->bias));
    tutti_variant_put(&record, "variance", g_variant_new_double(self->variance));
    return g_variant_builder_end(&record);
}

GVariant *
tutti_bias_variance_to_variant(const TuttiBiasVariance *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder parts = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < self->parts->len; i++)
        g_variant_builder_add_value(
            &parts, decomposition_to_variant(&g_array_index(self->parts, TuttiDecomposition, i)));

    tutti_variant_put(&record, "parts", g_variant_builder_end(&parts));
    tutti_variant_put(&record, "of-classes", g_variant_new_boolean(self->of_classes));
    tutti_variant_put(&record, "baseline", g_variant_new_double(self->baseline));
    tutti_variant_put(&record, "resamples", g_variant_new_uint32(self->n_resamples));
    tutti_variant_put(&record, "training-rows", g_variant_new_uint32(self->n_training));
    tutti_variant_put(&record, "held-out-rows", g_variant_new_uint32(self->n_held_out));
    return g_variant_builder_end(&record);
}

static gboolean
decomposition_restore(TuttiDecomposition *self, GVariant *parts, guint index)
{
    g_autoptr(GVariant) record = g_variant_get_child_value(parts, index);
    g_autoptr(GVariant) recipe = tutti_variant_get(record, "recipe", "*");

    self->recipe = recipe != NULL ? tutti_recipe_from_variant(recipe, NULL) : NULL;
    return self->recipe != NULL && tutti_variant_read(record, "error", "d", &self->error) &&
           tutti_variant_read(record, "bias", "d", &self->bias) &&
           tutti_variant_read(record, "variance", "d", &self->variance);
}

TuttiBiasVariance *
tutti_bias_variance_from_variant(GVariant *variant, GError **error)
{
    g_autoptr(GVariant) parts = tutti_variant_get(variant, "parts", "aa{sv}");
    gsize n_parts = parts != NULL ? g_variant_n_children(parts) : 0;
    g_autoptr(TuttiBiasVariance) self = tutti_bias_variance_new_empty(n_parts);
    gboolean whole = n_parts >= TUTTI_N_STANDARD_SUBJECTS &&
                     tutti_variant_read(variant, "of-classes", "b", &self->of_classes) &&
                     tutti_variant_read(variant, "baseline", "d", &self->baseline) &&
                     tutti_variant_read(variant, "resamples", "u", &self->n_resamples) &&
                     tutti_variant_read(variant, "training-rows", "u", &self->n_training) &&
                     tutti_variant_read(variant, "held-out-rows", "u", &self->n_held_out);

    for (guint i = 0; whole && i < n_parts; i++)
        whole = decomposition_restore(&g_array_index(self->parts, TuttiDecomposition, i), parts, i);
    return whole ? g_steal_pointer(&self) : tutti_variant_damaged(error, "bias-variance");
}
