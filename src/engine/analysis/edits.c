/* Edits of what is predicted, from what, and how it is scored. */
#include "engine/analysis/edits.h"

#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/import/roles/guess.h"
#include "engine/learners/titles.h"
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

/* A copy without the parameters that `task` has no use for; NULL if it has none for the learner. */
static TuttiRecipe *
adapt_recipe(const TuttiRecipe *recipe, TuttiTask task)
{
    TuttiRecipe *copy;

    if (!tutti_task_allows(recipe->learner->only_for, task) ||
        (recipe->learned != TUTTI_LEARN_TARGET && task == TUTTI_TASK_CLASSIFICATION))
        return NULL;
    copy = tutti_recipe_copy(recipe);
    for (const TuttiParam *param = recipe->learner->params; param->id != NULL; param++) {
        const char *text = g_hash_table_lookup(recipe->values, param->id);

        if (text != NULL &&
            (!tutti_task_allows(param->only_for, task) ||
             (param->type == TUTTI_PARAM_LEARNERS && !all_learners_suit(text, task))))
            g_hash_table_remove(copy->values, param->id);
    }
    return copy;
}

static gboolean
all_recipes_suit(const GPtrArray *recipes, TuttiTask task)
{
    for (guint i = 0; i < recipes->len; i++) {
        g_autoptr(TuttiRecipe) adapted = adapt_recipe(recipes->pdata[i], task);

        if (adapted == NULL || !tutti_recipe_equal(adapted, recipes->pdata[i]))
            return FALSE;
    }
    return TRUE;
}

/* Returns the list as it was. */
static GPtrArray *
adapt_recipes(GPtrArray **recipes, TuttiTask task, GPtrArray *notes)
{
    GPtrArray *before = *recipes;

    *recipes = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);
    for (guint i = 0; i < before->len; i++) {
        const TuttiRecipe *recipe = before->pdata[i];
        TuttiRecipe *adapted = adapt_recipe(recipe, task);

        if (adapted != NULL)
            g_ptr_array_add(*recipes, adapted);
        else
            tutti_note(notes, "learner-dropped",
                       tutti_arg_titled(recipe->name, tutti_recipe_title(recipe)), NULL);
    }
    return before;
}

/* Gives back what the `other` task took. A model that was removed or changed since stays so. */
static void
restore_recipes(GPtrArray *recipes, const GPtrArray *aside, TuttiTask other)
{
    for (guint i = 0, place = 0; i < aside->len; i++) {
        const TuttiRecipe *recipe = aside->pdata[i];
        g_autoptr(TuttiRecipe) adapted = adapt_recipe(recipe, other);
        guint found;
        gboolean is_there = tutti_recipes_find(recipes, recipe->name, &found);
        gboolean returns = adapted == NULL
                               ? !is_there
                               : is_there && tutti_recipe_equal(adapted, recipes->pdata[found]);

        place = is_there ? found : place;
        if (returns && is_there)
            g_ptr_array_remove_index(recipes, place);
        if (returns)
            g_ptr_array_insert(recipes, (int)place, tutti_recipe_copy(recipe));
        place += returns || is_there;
    }
}

static void
switch_recipes(TuttiSettings *settings, TuttiTask task, GPtrArray *notes)
{
    g_autoptr(GPtrArray) before = adapt_recipes(&settings->recipes, task, notes);

    if (all_recipes_suit(settings->recipes_aside, task)) {
        restore_recipes(settings->recipes, settings->recipes_aside,
                        task == TUTTI_TASK_REGRESSION ? TUTTI_TASK_CLASSIFICATION
                                                      : TUTTI_TASK_REGRESSION);
        g_ptr_array_set_size(settings->recipes_aside, 0);
    }
    if (!all_recipes_suit(before, task)) {
        g_ptr_array_unref(settings->recipes_aside);
        settings->recipes_aside = g_steal_pointer(&before);
    }
    g_ptr_array_unref(adapt_recipes(&settings->bias_variance_recipes, task, notes));
}

/* Sets aside a choice that does not fit, and brings back one that does. */
static void
switch_choice(char **choice, gboolean fits, char **aside, gboolean aside_fits)
{
    char *returning = NULL;

    if (*choice != NULL && fits)
        return;
    if (aside_fits)
        returning = g_steal_pointer(aside);
    if (*choice != NULL) {
        g_free(*aside);
        *aside = *choice;
    }
    *choice = returning;
}

static gboolean
metric_suits(const char *id, const TuttiColumn *column, TuttiTask task)
{
    g_autoptr(TuttiLevels) two = NULL;
    TuttiMetric metric;

    if (id == NULL || !tutti_metric_from_id(id, &metric, NULL) ||
        !tutti_task_allows(tutti_metric_info(metric)->task, task))
        return FALSE;
    if (metric < TUTTI_FIRST_BINARY_METRIC || column == NULL)
        return TRUE;
    two = tutti_column_levels(column, 2);
    return two != NULL;
}

static gboolean
has_class(const TuttiColumn *column, const char *name)
{
    g_autoptr(TuttiLevels) levels =
        column != NULL && name != NULL ? tutti_column_levels(column, TUTTI_MAX_CLASSES) : NULL;

    return levels != NULL &&
           tutti_label_find((const char *const *)levels->labels, levels->n_levels, name) >= 0;
}

/* `column` is the target, or NULL where it is not known yet. */
static void
adapt_to_task(TuttiSettings *settings, const TuttiColumn *column, TuttiTask task, GPtrArray *notes)
{
    gboolean has_classes = task != TUTTI_TASK_REGRESSION;
    gboolean metric_fits = metric_suits(settings->metric, column, task);
    gboolean metric_returns = metric_suits(settings->metric_aside, column, task);

    if (task == TUTTI_TASK_GUESS)
        return;
    if (settings->metric != NULL && !metric_fits && !metric_returns)
        tutti_note(notes, "metric-dropped", tutti_arg_text(settings->metric), NULL);
    switch_choice(&settings->metric, metric_fits, &settings->metric_aside, metric_returns);
    switch_choice(&settings->positive_class,
                  has_classes && (column == NULL || has_class(column, settings->positive_class)),
                  &settings->positive_class_aside,
                  has_classes && has_class(column, settings->positive_class_aside));
    switch_recipes(settings, task, notes);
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

void
tutti_edit_task(TuttiSettings *settings, TuttiTask task, GPtrArray *notes)
{
    settings->task = task;
    adapt_to_task(settings, find_column(settings, settings->target), task, notes);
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
        settings, column,
        task == TUTTI_TASK_GUESS && column != NULL ? tutti_task_decide(column, NULL) : task, notes);
    if (column != NULL && g_strcmp0(settings->fold_column, column->name) == 0)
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
tutti_edit_horizon(TuttiSettings *settings, guint n_steps)
{
    settings->horizon = n_steps;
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

void
tutti_edit_folds(TuttiSettings *settings, guint n_folds)
{
    settings->n_folds = n_folds;
}

void
tutti_edit_seed(TuttiSettings *settings, guint64 seed)
{
    settings->seed = seed;
}
