/* Edits of which files are open. */
#include "engine/analysis/edits.h"

#include "engine/base/file.h"
#include "engine/table/patch.h"

static gboolean
same_file(const TuttiTable *a, const TuttiTable *b, const char *sheet)
{
    return a != NULL && tutti_paths_are_same(a->path, b->path) &&
           g_strcmp0(a->dialect.sheet, sheet) == 0;
}

/* A project does not know where its files were, so it knows them by name and content. */
static gboolean
same_source(const TuttiTable *a, const TuttiTable *b, const char *sheet)
{
    if (same_file(a, b, sheet))
        return TRUE;
    if (!a->from_project || !g_str_equal(a->name, b->name) || a->n_rows != b->n_rows ||
        a->n_columns != b->n_columns)
        return FALSE;
    for (guint i = 0; i < a->n_columns; i++)
        if (!tutti_columns_are_equal(&a->columns[i], &b->columns[i]))
            return FALSE;
    return TRUE;
}

static void
set_table(TuttiTable **slot, TuttiTable *table)
{
    if (table != NULL)
        tutti_table_ref(table);
    g_clear_pointer(slot, tutti_table_unref);
    *slot = table;
}

void
tutti_edit_data(TuttiSettings *settings, TuttiTable *table)
{
    set_table(&settings->data, table);
}

void
tutti_edit_test(TuttiSettings *settings, TuttiTable *table)
{
    set_table(&settings->test, table);
}

/* The parts of a long table share its path, and all give way to it. */
static gboolean
replace_outputs(GPtrArray *outputs, TuttiTable *table, const char *sheet, GHashTable *roles)
{
    int first = -1;

    for (int i = (int)outputs->len - 1; i >= 0; i--) {
        if (same_source(((TuttiOutputs *)outputs->pdata[i])->table, table, sheet)) {
            g_ptr_array_remove_index(outputs, i);
            first = i;
        }
    }
    if (first >= 0)
        g_ptr_array_insert(outputs, first, tutti_outputs_new(table, roles));
    return first >= 0;
}

void
tutti_outputs_list_add(GPtrArray *outputs, TuttiTable *table, GHashTable *roles)
{
    if (!replace_outputs(outputs, table, table->dialect.sheet, roles))
        g_ptr_array_add(outputs, tutti_outputs_new(table, roles));
}

GPtrArray *
tutti_outputs_list_new(const GPtrArray *tables)
{
    GPtrArray *outputs = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);

    for (guint i = 0; i < tables->len; i++)
        tutti_outputs_list_add(outputs, tables->pdata[i], NULL);
    return outputs;
}

void
tutti_edit_add_outputs(TuttiSettings *settings, TuttiTable *table, GHashTable *roles)
{
    tutti_outputs_list_add(settings->outputs, table, roles);
}

static gboolean
has_table(gconstpointer outputs, gconstpointer table)
{
    return ((const TuttiOutputs *)outputs)->table == table;
}

void
tutti_edit_set_roles(TuttiSettings *settings, TuttiTable *table, GHashTable *roles)
{
    guint file;

    if (!g_ptr_array_find_with_equal_func(settings->outputs, table, has_table, &file))
        return;
    if (roles != NULL)
        g_ptr_array_insert(settings->outputs, (int)file + 1, tutti_outputs_new(table, roles));
    g_ptr_array_remove_index(settings->outputs, file);
}

void
tutti_edit_replace_sheet(TuttiSettings *settings, const char *sheet, TuttiTable *table)
{
    int target;

    replace_outputs(settings->outputs, table, sheet, NULL);
    if (same_file(settings->test, table, sheet))
        tutti_edit_test(settings, table);
    if (!same_file(settings->data, table, sheet))
        return;
    tutti_edit_data(settings, table);

    /* Other options may have renamed the columns, or changed the target's type. */
    target = settings->target != NULL ? tutti_table_find(table, settings->target) : -1;
    if (target < 0)
        tutti_edit_target(settings, NULL, TUTTI_TASK_GUESS, NULL);
    else if (table->columns[target].numbers == NULL)
        tutti_edit_task(settings, TUTTI_TASK_CLASSIFICATION, NULL);
    if (settings->fold_column != NULL && tutti_table_find(table, settings->fold_column) < 0)
        tutti_edit_validation(settings, TUTTI_VALIDATION_AUTO, NULL);
}
