#include "engine/analysis/explained.h"

#include "engine/table/label.h"

const TuttiEntry *
tutti_explained_entry(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *entry = tutti_comparison_find(comparison, view->member);

    if (entry == NULL || entry->member->source == TUTTI_SOURCE_BASELINE)
        entry = comparison->recommended;
    /* A model file that was trained on these rows is never recommended, but can be explained. */
    return entry != NULL ? entry : tutti_comparison_leader(comparison);
}

gsize
tutti_explained_row(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiComparison *comparison = analysis->comparison;

    if (view->row >= 0 && (gsize)view->row < analysis->join->table->n_rows)
        return view->row;
    for (gsize position = 0; position < comparison->n_rows; position++)
        if (tutti_analysis_split_of(analysis, position) == 0)
            return comparison->rows[position];
    return comparison->n_rows > 0 ? comparison->rows[0] : 0;
}

guint
tutti_explained_class(const TuttiAnalysis *analysis, const TuttiView *view, gboolean of_row)
{
    const TuttiTarget *target = analysis->comparison->target;
    const TuttiEntry *entry = tutti_explained_entry(analysis, view);
    int named = view->shown_class != NULL
                    ? tutti_label_find((const char *const *)target->class_names, target->n_classes,
                                       view->shown_class)
                    : -1;
    gssize position;

    if (named >= 0)
        return named;
    if (target->n_classes == 2)
        return tutti_target_positive(target);
    if (target->n_classes == 0 || !of_row || entry == NULL)
        return 0;
    position = tutti_comparison_position(analysis->comparison, tutti_explained_row(analysis, view));
    return position >= 0 ? entry->member->predictions.labels[position] : 0;
}

static void
add_columns(GHashTable *names, const TuttiAnalysis *analysis, const TuttiEntry *member)
{
    const TuttiTrained *trained = tutti_analysis_find_trained(analysis, member->member->name);
    const TuttiSchema *schema = trained != NULL ? trained->plan->schema : NULL;

    for (guint f = 0; schema != NULL && f < schema->n_features; f++)
        g_hash_table_add(names, schema->columns[schema->features[f].column]);
}

GStrv
tutti_entry_dup_columns(const TuttiAnalysis *analysis, const TuttiEntry *entry)
{
    const TuttiTable *table = analysis->plan != NULL && analysis->plan->past != NULL
                                  ? analysis->plan->train->table
                                  : analysis->training_join->table;
    const GPtrArray *voters = analysis->comparison->voters;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) columns = g_strv_builder_new();

    add_columns(names, analysis, entry);
    for (guint i = 0; entry->combination != NULL && i < voters->len; i++)
        add_columns(names, analysis, voters->pdata[i]);
    for (guint i = 0; i < table->n_columns; i++)
        if (g_hash_table_contains(names, table->columns[i].name))
            g_strv_builder_add(columns, table->columns[i].name);
    return g_strv_builder_end(columns);
}
