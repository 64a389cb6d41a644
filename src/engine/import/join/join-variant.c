#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/base/variant.h"
#include "engine/import/join/repeats.h"
#include "engine/model/member-variant.h"

GVariant *
tutti_join_to_variant(const TuttiJoin *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder members = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));
    GVariantBuilder roles = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aaa{sv}"));

    if (self->whole != NULL)
        self = self->whole;
    for (guint i = 0; i < self->members->len; i++)
        g_variant_builder_add_value(&members, tutti_member_to_variant(self->members->pdata[i]));
    for (guint i = 0; i < self->roles->len; i++)
        g_variant_builder_add_value(&roles, tutti_roles_to_variant(self->roles->pdata[i]));
    tutti_variant_put(&record, "id-column", g_variant_new_int32(self->id_column));
    tutti_variant_put(&record, "target-column", g_variant_new_int32(self->target_column));
    tutti_variant_put(&record, "positive-class", g_variant_new_int32(self->positive_class));
    tutti_variant_put(&record, "target", tutti_target_to_variant(self->target));
    tutti_variant_put(&record, "members", g_variant_builder_end(&members));
    tutti_variant_put_array(&record, "origins", "u", self->origins->data, self->origins->len);
    tutti_variant_put(&record, "roles", g_variant_builder_end(&roles));
    tutti_variant_put(&record, "fold-count", g_variant_new_uint32(self->n_folds));
    tutti_variant_put_array(&record, "folds", "i", self->folds, self->table->n_rows);
    tutti_variant_put(&record, "appended", g_variant_new_uint32(self->n_appended));
    tutti_variant_put_array(&record, "originals", "i", self->originals, self->table->n_rows);
    tutti_variant_put_array(&record, "learned", "y", self->learned, self->table->n_rows);
    tutti_notes_put(&record, self->notes);
    return g_variant_builder_end(&record);
}

/* An index below `count`, or -1. */
static gboolean
read_index(GVariant *record, const char *key, guint count, int *index)
{
    return tutti_variant_read(record, key, "i", index) && *index >= -1 && *index < (int)count;
}

static gboolean
read_roles(TuttiJoin *self, GVariant *record)
{
    g_autoptr(GVariant) all = tutti_variant_get(record, "roles", "aaa{sv}");

    for (gsize i = 0; all != NULL && i < g_variant_n_children(all); i++) {
        g_autoptr(GVariant) stored = g_variant_get_child_value(all, i);
        GHashTable *roles = tutti_roles_from_variant(stored, NULL);

        if (roles == NULL)
            return FALSE;
        g_ptr_array_add(self->roles, roles);
    }
    return all != NULL;
}

static gboolean
read_members(TuttiJoin *self, GVariant *record)
{
    g_autoptr(GVariant) all = tutti_variant_get(record, "members", "aa{sv}");
    gsize count = all != NULL ? g_variant_n_children(all) : 0;
    g_autofree guint *origins = tutti_variant_dup_array(record, "origins", "u", count);

    if (all == NULL || count > TUTTI_MAX_MEMBERS || (count > 0 && origins == NULL))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        g_autoptr(GVariant) stored = g_variant_get_child_value(all, i);
        g_autoptr(TuttiMember) member =
            tutti_member_from_variant(stored, TUTTI_SOURCE_IMPORTED, self->target, NULL);

        if (member == NULL || origins[i] >= self->roles->len)
            return FALSE;
        g_ptr_array_add(self->members, g_steal_pointer(&member));
        g_array_append_val(self->origins, origins[i]);
    }
    return TRUE;
}

static gboolean
read_folds(TuttiJoin *self, GVariant *record)
{
    if (!tutti_variant_read(record, "fold-count", "u", &self->n_folds) || self->n_folds == 0)
        return TRUE;
    self->folds = tutti_variant_dup_array(record, "folds", "i", self->table->n_rows);
    if (self->folds == NULL || self->n_folds < 2 || self->n_folds > self->table->n_rows)
        return FALSE;
    for (gsize row = 0; row < self->table->n_rows; row++)
        if (self->folds[row] < -1 || self->folds[row] >= (gint32)self->n_folds)
            return FALSE;
    return TRUE;
}

static gboolean
read_repeats(TuttiJoin *self, GVariant *record, GError **error)
{
    guint32 n_appended = 0;
    gsize n_rows = self->table->n_rows;

    tutti_variant_read(record, "appended", "u", &n_appended);
    self->originals = tutti_variant_dup_array(record, "originals", "i", n_rows + n_appended);
    if (self->originals == NULL)
        return n_appended == 0 || tutti_variant_damaged(error, "originals");
    for (gsize row = 0; row < n_rows + n_appended; row++) {
        gsize original = self->originals[row];

        if (original > row || original >= n_rows || self->originals[original] != (gint32)original)
            return tutti_variant_damaged(error, "originals") != NULL;
    }
    return tutti_join_append_repeats(self, n_rows + n_appended, error);
}

TuttiJoin *
tutti_join_from_variant(GVariant *variant, TuttiTable *table, GError **error)
{
    g_autoptr(TuttiJoin) self = tutti_join_new_empty(table);
    g_autoptr(GVariant) target = tutti_variant_get(variant, "target", "a{sv}");

    if (!read_repeats(self, variant, error))
        return NULL;
    self->learned = tutti_variant_dup_array(variant, "learned", "y", self->table->n_rows);
    self->target = tutti_target_from_variant(target, self->table->n_rows, error);
    if (self->target == NULL)
        return NULL;
    if (!read_index(variant, "id-column", table->n_columns, &self->id_column) ||
        !read_index(variant, "target-column", table->n_columns, &self->target_column) ||
        !read_index(variant, "positive-class", self->target->n_classes, &self->positive_class) ||
        !read_roles(self, variant) || !read_members(self, variant) || !read_folds(self, variant))
        return tutti_variant_damaged(error, "join");
    tutti_notes_read(variant, self->notes);
    return g_steal_pointer(&self);
}
