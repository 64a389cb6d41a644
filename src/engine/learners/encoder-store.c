#include "engine/base/variant.h"
#include "engine/learners/encoder.h"

static gsize
count_codes(const TuttiEncoder *self)
{
    gsize n = 0;

    for (guint g = 0; g < self->n_groups; g++)
        n += self->groups[g].n_codes;
    return n;
}

gsize
tutti_encoder_count_bytes(const TuttiEncoder *self)
{
    return self->n_numbers * sizeof *self->axes + self->n_groups * sizeof *self->groups +
           count_codes(self) * sizeof(gint32);
}

void
tutti_encoder_store(const TuttiEncoder *self, GVariantBuilder *record)
{
    g_autofree guint32 *features = g_new(guint32, MAX(self->n_numbers, self->n_groups) + 1);
    g_autofree double *means = g_new(double, self->n_numbers + 1);
    g_autofree double *scales = g_new(double, self->n_numbers + 1);
    g_autofree gint32 *slots = g_new(gint32, count_codes(self) + 1);
    gsize n_codes = 0;

    for (guint j = 0; j < self->n_numbers; j++) {
        features[j] = self->axes[j].feature;
        means[j] = self->axes[j].mean;
        scales[j] = self->axes[j].scale;
    }
    tutti_variant_put_array(record, "scaled-features", "u", features, self->n_numbers);
    tutti_variant_put_array(record, "means", "d", means, self->n_numbers);
    tutti_variant_put_array(record, "scales", "d", scales, self->n_numbers);

    for (guint g = 0; g < self->n_groups; g++) {
        features[g] = self->groups[g].feature;
        memcpy(slots + n_codes, self->groups[g].slots, self->groups[g].n_codes * sizeof *slots);
        n_codes += self->groups[g].n_codes;
    }
    tutti_variant_put_array(record, "slotted-features", "u", features, self->n_groups);
    tutti_variant_put_array(record, "slots", "i", slots, n_codes);
}

static gboolean
restore_axes(TuttiEncoder *self, GVariant *record, const TuttiSchema *schema)
{
    guint n = 0;
    g_autofree guint32 *features =
        tutti_variant_dup_indices(record, "scaled-features", schema->n_features, &n);
    g_autofree double *means = tutti_variant_dup_bounded(record, "means", n, G_MAXDOUBLE);
    g_autofree double *scales = tutti_variant_dup_bounded(record, "scales", n, G_MAXDOUBLE);

    if (features == NULL || means == NULL || scales == NULL)
        return FALSE;
    self->axes = g_new(TuttiScaledNumber, n);
    for (guint j = 0; j < n; j++) {
        if (schema->features[features[j]].is_category)
            return FALSE;
        self->axes[self->n_numbers++] = (TuttiScaledNumber){features[j], means[j], scales[j]};
    }
    return TRUE;
}

static gboolean
restore_groups(TuttiEncoder *self, GVariant *record, const TuttiSchema *schema)
{
    guint n = 0;
    g_autofree guint32 *features =
        tutti_variant_dup_indices(record, "slotted-features", schema->n_features, &n);
    g_autofree gint32 *slots = NULL;
    gsize n_codes;

    if (features == NULL)
        return FALSE;
    self->groups = g_new(TuttiSlotGroup, n);
    for (guint g = 0; g < n; g++) {
        const TuttiFeatureSchema *feature = &schema->features[features[g]];

        self->groups[self->n_groups++] =
            (TuttiSlotGroup){features[g], 1 + (feature->is_category ? feature->n_levels : 1)};
    }
    n_codes = count_codes(self);
    slots = tutti_variant_dup_array(record, "slots", "i", n_codes);
    if (slots == NULL)
        return FALSE;
    for (gsize i = 0; i < n_codes; i++)
        self->n_slots += slots[i] >= 0;
    for (gsize i = 0; i < n_codes; i++)
        if (slots[i] < -1 || slots[i] >= (gint64)self->n_slots)
            return FALSE;
    for (gsize g = 0, at = 0; g < n; at += self->groups[g++].n_codes)
        self->groups[g].slots = g_memdup2(slots + at, self->groups[g].n_codes * sizeof *slots);
    return TRUE;
}

TuttiEncoder *
tutti_encoder_restore(GVariant *record, const TuttiSchema *schema)
{
    TuttiEncoder *self = g_new0(TuttiEncoder, 1);

    if (!restore_axes(self, record, schema) || !restore_groups(self, record, schema))
        g_clear_pointer(&self, tutti_encoder_free);
    return self;
}
