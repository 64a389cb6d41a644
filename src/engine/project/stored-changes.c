#include "engine/project/stored.h"

#include "engine/analysis/changes/change.h"
#include "engine/base/variant.h"

GVariant *
tutti_changes_to_variant(const GPtrArray *changes)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < changes->len; i++) {
        const TuttiChange *change = changes->pdata[i];
        GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

        tutti_variant_put_string(&record, "kind", tutti_change_ids[change->kind]);
        tutti_variant_put_string(&record, "column", change->condition.column);
        tutti_variant_put_string(&record, "operator", tutti_operator_ids[change->condition.op]);
        tutti_variant_put_string(&record, "value", change->condition.value);
        tutti_variant_put_array(&record, "rows", "u", change->rows->data, change->rows->len);
        tutti_variant_put(&record, "in-test", g_variant_new_boolean(change->in_test));
        tutti_variant_put(&record, "lapsed", g_variant_new_boolean(change->lapsed));
        g_variant_builder_add_value(&list, g_variant_builder_end(&record));
    }
    return g_variant_builder_end(&list);
}

static gboolean
read_change(GVariant *record, TuttiSettings *settings)
{
    int kind = tutti_variant_read_id(record, "kind", tutti_change_ids);
    int op = tutti_variant_read_id(record, "operator", tutti_operator_ids);
    g_auto(TuttiFilter) condition = {.op = MAX(op, 0)};
    g_autofree guint32 *rows = NULL;
    TuttiChange model = {MAX(kind, 0)};
    TuttiTable *table;
    guint n_rows = 0;

    tutti_variant_read(record, "column", "s", &condition.column);
    tutti_variant_read(record, "value", "s", &condition.value);
    tutti_variant_read(record, "in-test", "b", &model.in_test);
    tutti_variant_read(record, "lapsed", "b", &model.lapsed);
    table = tutti_settings_get_rows(settings, model.in_test);
    if (kind < 0 || op < 0 || table == NULL ||
        (kind != TUTTI_CHANGE_LEAVE_OUT && (condition.column == NULL || condition.value == NULL)))
        return FALSE;
    if (kind != TUTTI_CHANGE_CONDITION) {
        rows = tutti_variant_dup_indices(record, "rows", model.lapsed ? G_MAXUINT32 : table->n_rows,
                                         &n_rows);
        if (rows == NULL || n_rows == 0)
            return FALSE;
        model.table = model.lapsed ? NULL : table;
    }
    model.condition = condition;
    g_ptr_array_add(settings->changes, tutti_change_new(&model, rows, n_rows));
    return TRUE;
}

gboolean
tutti_changes_read(GVariant *record, TuttiSettings *settings)
{
    g_autoptr(GVariant) list = tutti_variant_get(record, "changes", "aa{sv}");

    for (gsize i = 0; list != NULL && i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) stored = g_variant_get_child_value(list, i);

        if (!read_change(stored, settings))
            return FALSE;
    }
    return TRUE;
}
