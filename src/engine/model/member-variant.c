#include "engine/model/member-variant.h"

#include "engine/base/limits.h"
#include "engine/base/variant.h"

#include <math.h>

/* Replaces `values` where there are no classes, else `labels`. */
static gboolean
read_rows(GVariant *record, gsize n_rows, guint n_classes, double **values, gint32 **labels)
{
    if (n_classes == 0) {
        g_free(*values);
        *values = tutti_variant_dup_array(record, "values", "d", n_rows);
        for (gsize row = 0; *values != NULL && row < n_rows; row++)
            if (isinf((*values)[row]))
                return FALSE;
        return *values != NULL;
    }
    g_free(*labels);
    *labels = tutti_variant_dup_array(record, "labels", "i", n_rows);
    for (gsize row = 0; *labels != NULL && row < n_rows; row++)
        if ((*labels)[row] < -1 || (*labels)[row] >= (gint32)n_classes)
            return FALSE;
    return *labels != NULL;
}

GVariant *
tutti_member_to_variant(const TuttiMember *self)
{
    const TuttiPredictions *predictions = &self->predictions;
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put_string(&record, "name", self->name);
    tutti_variant_lend_array(&record, "values", "d", predictions->values, predictions->n_rows);
    tutti_variant_lend_array(&record, "labels", "i", predictions->labels, predictions->n_rows);
    tutti_variant_lend_array(&record, "probabilities", "d", predictions->probabilities,
                             predictions->n_rows * predictions->n_classes);
    return g_variant_builder_end(&record);
}

static gboolean
read_probabilities(GVariant *record, TuttiPredictions *predictions)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, "probabilities", "*");
    gsize count = predictions->n_rows * predictions->n_classes;

    if (stored == NULL || predictions->n_classes == 0)
        return TRUE;
    predictions->probabilities = tutti_variant_dup_array(record, "probabilities", "d", count);
    for (gsize i = 0; predictions->probabilities != NULL && i < count; i++)
        if (predictions->labels[i / predictions->n_classes] >= 0 &&
            !(predictions->probabilities[i] >= 0 && predictions->probabilities[i] <= 1.001))
            return FALSE;
    return predictions->probabilities != NULL;
}

TuttiMember *
tutti_member_from_variant(GVariant *variant, TuttiSource source, const TuttiTarget *target,
                          GError **error)
{
    g_autoptr(TuttiMember) self = NULL;
    g_autofree char *name = NULL;

    if (!tutti_variant_read(variant, "name", "s", &name))
        return tutti_variant_damaged(error, "member");
    self = tutti_member_new(name, source, target->n_rows, target->n_classes, FALSE);
    if (!read_rows(variant, target->n_rows, target->n_classes, &self->predictions.values,
                   &self->predictions.labels) ||
        !read_probabilities(variant, &self->predictions))
        return tutti_variant_damaged(error, "member");
    return g_steal_pointer(&self);
}

GVariant *
tutti_target_to_variant(const TuttiTarget *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put_string(&record, "name", self->name);
    if (self->class_names != NULL)
        tutti_variant_put(&record, "classes",
                          g_variant_new_strv((const char *const *)self->class_names, -1));
    tutti_variant_lend_array(&record, "values", "d", self->values, self->n_rows);
    tutti_variant_lend_array(&record, "labels", "i", self->classes, self->n_rows);
    return g_variant_builder_end(&record);
}

TuttiTarget *
tutti_target_from_variant(GVariant *variant, gsize n_rows, GError **error)
{
    g_autoptr(TuttiTarget) self = NULL;
    g_autofree char *name = NULL;
    g_auto(GStrv) classes = NULL;

    tutti_variant_read(variant, "classes", "^as", &classes);
    if (!tutti_variant_read(variant, "name", "s", &name) ||
        (classes != NULL && (classes[0] == NULL || g_strv_length(classes) > TUTTI_MAX_CLASSES)))
        return tutti_variant_damaged(error, "target");
    self = tutti_target_new(name, n_rows, (const char *const *)classes);
    if (!read_rows(variant, n_rows, self->n_classes, &self->values, &self->classes))
        return tutti_variant_damaged(error, "target");
    for (gsize row = 0; row < n_rows; row++)
        self->n_known += tutti_target_is_known(self, row);
    return g_steal_pointer(&self);
}
