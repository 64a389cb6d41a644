#include "engine/analysis/edits-new-rows.h"

/* The notes that placing a folder's files leaves. */
#define ROWS_FOUND "new-rows-kept"
#define OUTPUTS_FOUND "new-outputs-kept"

static gboolean
has_code(gconstpointer note, gconstpointer code)
{
    const char *own;

    g_variant_get_child((GVariant *)note, 0, "&s", &own);
    return g_str_equal(own, code);
}

static void
remove_note(TuttiSettings *settings, const char *code)
{
    guint index;

    while (g_ptr_array_find_with_equal_func(settings->notes, code, has_code, &index))
        g_ptr_array_remove_index(settings->notes, index);
}

gboolean
tutti_new_rows_were_found(const TuttiSettings *settings)
{
    return g_ptr_array_find_with_equal_func(settings->notes, ROWS_FOUND, has_code, NULL);
}

gboolean
tutti_new_outputs_were_found(const TuttiSettings *settings)
{
    return g_ptr_array_find_with_equal_func(settings->notes, OUTPUTS_FOUND, has_code, NULL);
}

void
tutti_edit_new_rows(TuttiSettings *settings, TuttiTable *table)
{
    remove_note(settings, ROWS_FOUND);
    tutti_table_ref(table);
    g_clear_pointer(&settings->new_rows, tutti_table_unref);
    settings->new_rows = table;
}

void
tutti_edit_new_outputs(TuttiSettings *settings, const GPtrArray *outputs)
{
    remove_note(settings, OUTPUTS_FOUND);
    g_ptr_array_set_size(settings->new_outputs, 0);
    for (guint i = 0; i < outputs->len; i++)
        g_ptr_array_add(settings->new_outputs, tutti_outputs_ref(outputs->pdata[i]));
}
