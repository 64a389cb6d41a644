/* Edits of what is predicted, from what, and how it is scored. */
#include "engine/analysis/edits.h"

#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/import/roles/guess.h"
#include "engine/table/label.h"
#include "engine/table/levels.h"

static gboolean
all_learners_suit(const char *ids, TuttiTask task)
{
    g_auto(GStrv) parts = g_strsplit(ids, "+", -1);

    for (char **id = parts; *id != NULL; id++) {
        const TuttiLearner *learner = tutti_learner_find(*id, NULL);

        if (learner != NULL && !tutti_task_allows(learner->only_for, task))
            return FALSE;
    }
    return TRUE;
}

static void
adapt_parameters(TuttiRecipe *recipe, TuttiTask task)
{
    for (const TuttiParam *param = recipe->learner->params; param->id != NULL; param++) {
        const char *text = g_hash_table_lookup(recipe->values, param->id);

        if (text != NULL &&
            (!tutti_task_allows(param->only_for, task) ||
             (param->type == TUTTI_PARAM_LEARNERS && !all_learners_suit(text, task))))
            g_hash_table_remove(recipe->values, param->id);
    }
}

static void
adapt_recipes(GPtrArray *recipes, TuttiTask task, GPtrArray *notes)
{
    for (guint i = recipes->len; i-- > 0;) {
        TuttiRecipe *recipe = recipes->pdata[i];

        if (tutti_task_allows(recipe->learner->only_for, task)) {
            adapt_parameters(recipe, task);
        } else {
            tutti_note(notes, "learner-dropped", tutti_arg_text(recipe->name), NULL);
            g_ptr_array_remove_index(recipes, i);
        }
    }
}

static void
adapt_to_task(TuttiSettings *settings, TuttiTask task, GPtrArray *notes)
{
    TuttiMetric metric;

    if (task == TUTTI_TASK_REGRESSION)
        tutti_edit_positive_class(settings, NULL);
    if (settings->metric != NULL && tutti_metric_from_id(settings->metric, &metric, NULL) &&
        !tutti_task_allows(tutti_metric_info(metric)->task, task)) {
        tutti_note(notes, "metric-dropped", tutti_arg_text(settings->metric), NULL);
        tutti_edit_metric(settings, NULL);
    }
    adapt_recipes(settings->recipes, task, notes);
    adapt_recipes(settings->bias_variance_recipes, task, notes);
}

void
tutti_edit_task(TuttiSettings *settings, TuttiTask task, GPtrArray *notes)
{
    settings->task = task;
    adapt_to_task(settings, task, notes);
}

static void
set_text(char **setting, const char *text)
{
    char *copy = g_strdup(text);

    g_free(*setting);
    *setting = copy;
}

static const TuttiColumn *
find_column(const TuttiSettings *settings, const char *name)
{
    const TuttiTable *table = settings->data;
    int column;

    if (table == NULL && settings->outputs->len > 0)
        table = ((TuttiOutputs *)settings->outputs->pdata[0])->table;
    column = table != NULL && name != NULL ? tutti_table_find_name_or_number(table, name) : -1;
    return column >= 0 ? &table->columns[column] : NULL;
}

static gboolean
has_class(const TuttiColumn *column, const char *name)
{
    g_autoptr(TuttiLevels) levels = tutti_column_levels(column, TUTTI_MAX_CLASSES);

    return levels != NULL &&
           tutti_label_find((const char *const *)levels->labels, levels->n_levels, name) >= 0;
}

void
tutti_edit_target(TuttiSettings *settings, const char *name, TuttiTask task, GPtrArray *notes)
{
    const TuttiColumn *column = find_column(settings, name);
    gboolean is_same = column != NULL && column == find_column(settings, settings->target);

    set_text(&settings->target, name);
    if (is_same && task == TUTTI_TASK_GUESS)
        return;
    settings->task = task;
    adapt_to_task(
        settings,
        task == TUTTI_TASK_GUESS && column != NULL ? tutti_task_decide(column, NULL) : task, notes);
    if (column == NULL)
        return;
    g_hash_table_remove(settings->feature_choices, column->name);
    if (settings->positive_class != NULL && !has_class(column, settings->positive_class))
        tutti_edit_positive_class(settings, NULL);
    if (g_strcmp0(settings->fold_column, column->name) == 0)
        tutti_edit_validation(settings, TUTTI_VALIDATION_AUTO, NULL);
}

void
tutti_edit_positive_class(TuttiSettings *settings, const char *name)
{
    set_text(&settings->positive_class, name);
}

void
tutti_edit_metric(TuttiSettings *settings, const char *id)
{
    set_text(&settings->metric, id);
}

void
tutti_edit_feature(TuttiSettings *settings, const char *column, gboolean on)
{
    g_hash_table_insert(settings->feature_choices, g_strdup(column), GINT_TO_POINTER(on));
}

void
tutti_edit_validation(TuttiSettings *settings, TuttiValidation validation, const char *column)
{
    settings->validation = validation;
    set_text(&settings->fold_column, column);
}
