#include "present/export/applied.h"

#include "engine/import/roles/conventions.h"
#include "engine/table/twins.h"
#include "present/export/sheet.h"
#include "present/findings-applied.h"

/* In the first of the new files. */
static TuttiRole
role_of(const TuttiJoin *join, const TuttiColumn *column)
{
    return ((TuttiColumnRole *)g_hash_table_lookup(join->roles->pdata[0], column->name))->role;
}

/* No submission has a column like `y_true`. Where the new files are submissions, an id and one
 * column with a name of its own, that name is taken instead. */
static const char *
choose_heading(const TuttiApplied *applied)
{
    const TuttiJoin *join = applied->join;
    const TuttiTable *table = applied->first_outputs;
    char *target = join->target->name;

    if (table == NULL || table->n_columns != 2 || !table->columns[0].named ||
        !table->columns[1].named ||
        tutti_name_kind(&(TuttiColumn){target, TRUE}) != TUTTI_NAME_TRUTH ||
        tutti_name_kind(&table->columns[1]) >= TUTTI_NAME_EXTRA ||
        role_of(join, &table->columns[0]) != TUTTI_ROLE_ID)
        return target;
    return table->columns[1].name;
}

TuttiApplyLayout
tutti_apply_layout_for_metric(TuttiMetric metric)
{
    static const char *const of_probabilities[] = {"log_loss", "brier", "auc", "average_precision",
                                                   NULL};

    return g_strv_contains(of_probabilities, tutti_metric_info(metric)->id)
               ? TUTTI_APPLY_LAYOUT_PROBABILITIES
               : TUTTI_APPLY_LAYOUT_ANSWER;
}

static void
add_predictions(TuttiSheet *sheet, TuttiApplyLayout layout, const TuttiApplied *applied,
                const char *heading)
{
    const TuttiTarget *target = applied->join->target;
    const TuttiPredictions *predictions = &applied->member->predictions;

    if (layout == TUTTI_APPLY_LAYOUT_FULL)
        tutti_sheet_add_predictions(sheet, heading, predictions, NULL);
    else if (layout == TUTTI_APPLY_LAYOUT_ANSWER || target->n_classes == 0)
        tutti_sheet_add_answers(sheet, heading, predictions, NULL);
    else if (target->n_classes == 2)
        tutti_sheet_add_probabilities(sheet, heading, predictions, NULL, applied->positive_class);
    else
        for (guint k = 0; k < target->n_classes; k++)
            tutti_sheet_add_probabilities(sheet, target->class_names[k], predictions, NULL, k);
}

static void
add_intervals(TuttiSheet *sheet, const TuttiApplied *applied, const char *heading)
{
    g_autofree char *low = g_strconcat(heading, ":low", NULL);
    g_autofree char *high = g_strconcat(heading, ":high", NULL);

    tutti_sheet_add_numbers(sheet, low, applied->low);
    tutti_sheet_add_numbers(sheet, high, applied->high);
}

static void
append_warning(gconstpointer applied, gsize row, GString *out)
{
    tutti_applied_append_warning(applied, row, out);
}

gboolean
tutti_export_applied(const TuttiAnalysis *analysis, const TuttiApplied *applied,
                     const TuttiApplyOutput *output, const char *path, const TuttiRun *run,
                     GError **error)
{
    const TuttiTable *table = applied->join->table;
    TuttiApplyLayout layout = output->layout != TUTTI_APPLY_LAYOUT_AUTO
                                  ? output->layout
                                  : tutti_apply_layout_for_metric(analysis->comparison->metric);
    const char *heading = choose_heading(applied);
    g_autoptr(TuttiSheet) sheet = tutti_sheet_new(applied->join);
    g_autoptr(GArray) order = output->ranked ? tutti_applied_rank(applied) : NULL;
    g_autofree double *ranks = output->ranked ? g_new(double, table->n_rows) : NULL;

    tutti_sheet_keep_empty_rows(sheet);
    for (guint i = 0; order != NULL && i < order->len; i++)
        ranks[g_array_index(order, guint32, i)] = i + 1;
    if (ranks != NULL)
        tutti_sheet_add_numbers(sheet, "rank", ranks);
    if (output->with_inputs)
        tutti_sheet_add_inputs(sheet, -1);
    /* Among the inputs, the target's name is the truth's. */
    if (layout == TUTTI_APPLY_LAYOUT_FULL ||
        (output->with_inputs && tutti_find_twin(heading, table) >= 0))
        heading = applied->entry->member->name;
    add_predictions(sheet, layout, applied, heading);
    if (applied->low != NULL && !output->without_intervals)
        add_intervals(sheet, applied, heading);
    if (output->with_warnings)
        tutti_sheet_add_texts(sheet, "warning", append_warning, applied);
    return tutti_sheet_write(sheet, order, path, run, error);
}
