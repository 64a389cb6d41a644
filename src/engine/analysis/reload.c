#include "engine/analysis/reload.h"

#include "engine/analysis/edits.h"
#include "engine/analysis/sources.h"
#include "engine/table/origin.h"

/* One file may be open twice, with other options. */
static gboolean
same_reading(gconstpointer first, gconstpointer second)
{
    const TuttiTable *a = first, *b = second;

    return a != NULL && g_str_equal(a->path, b->path) &&
           g_strcmp0(a->dialect.sheet, b->dialect.sheet) == 0 &&
           (a->origin == b->origin ||
            (a->origin != NULL && b->origin != NULL && g_variant_equal(a->origin, b->origin)));
}

GPtrArray *
tutti_settings_dup_sources(const TuttiSettings *settings)
{
    g_autoptr(GPtrArray) tables = tutti_settings_list_tables(settings);
    GPtrArray *sources = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_table_unref);

    for (guint i = 0; i < tables->len; i++) {
        TuttiTable *table = tables->pdata[i];

        if ((table->origin != NULL || table->from_project) &&
            !g_ptr_array_find_with_equal_func(sources, table, same_reading, NULL))
            g_ptr_array_add(sources, tutti_table_ref(table));
    }
    return sources;
}

gboolean
tutti_source_is_touched(const TuttiTable *source)
{
    TuttiFileStamp then = tutti_table_get_stamp(source), now = tutti_file_stamp(source->path);

    return now.modified != 0 && (now.modified != then.modified || now.size != then.size);
}

gboolean
tutti_source_has_changed(const TuttiTable *source, const TuttiRun *run)
{
    g_autoptr(TuttiTable) table = NULL;

    /* Of a pasted table or an earlier format's, a file of that name may well be another. */
    if (source->origin == NULL || !tutti_source_is_touched(source))
        return FALSE;
    if (tutti_file_stamp(source->path).size != tutti_table_get_stamp(source).size)
        return TRUE;
    table = tutti_source_read_again(source, run, NULL);
    return table == NULL || !tutti_tables_have_same_cells(source, table);
}

TuttiTable *
tutti_source_read_again(const TuttiTable *source, const TuttiRun *run, GError **error)
{
    g_auto(TuttiReadOptions) options = {0};

    tutti_table_copy_options(source, &options);
    return tutti_table_read(source->path, &options, run, error);
}

/* The parts of a long table give way to the whole, which takes the first one's roles. */
static void
reload_outputs(GPtrArray *list, const TuttiTable *source, TuttiTable *table)
{
    gboolean placed = FALSE;

    for (guint i = 0; i < list->len; i++) {
        TuttiOutputs *outputs = list->pdata[i];

        if (!same_reading(outputs->table, source))
            continue;
        if (placed) {
            g_ptr_array_remove_index(list, i--);
        } else {
            list->pdata[i] = tutti_outputs_new(table, outputs->roles);
            tutti_outputs_unref(outputs);
        }
        placed = TRUE;
    }
}

void
tutti_edit_reload(TuttiSettings *settings, const TuttiAnalysis *analysis, const TuttiTable *source,
                  TuttiTable *table)
{
    g_autoptr(TuttiTable) held = tutti_table_ref((TuttiTable *)source);
    const TuttiJoin *join = analysis->training_join;

    /* A column that was added must not become the target. */
    if (settings->data != NULL && join->target_column >= 0 &&
        settings->task == analysis->settings->task &&
        g_strcmp0(settings->target, analysis->settings->target) == 0)
        tutti_edit_target(settings, join->target->name, join->target->task, NULL);
    reload_outputs(settings->outputs, held, table);
    reload_outputs(settings->new_outputs, held, table);
    if (same_reading(settings->new_rows, held)) {
        tutti_table_unref(settings->new_rows);
        settings->new_rows = tutti_table_ref(table);
    }
    if (same_reading(settings->test, held))
        tutti_edit_test(settings, table);
    if (same_reading(settings->data, held))
        tutti_edit_data(settings, table);
}
