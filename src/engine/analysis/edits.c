#include "engine/analysis/edits.h"

#include "engine/import/roles/mapping.h"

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
adapt_recipes(GPtrArray *recipes, TuttiTask task)
{
    for (guint i = recipes->len; i-- > 0;) {
        TuttiRecipe *recipe = recipes->pdata[i];

        if (tutti_task_allows(recipe->learner->only_for, task))
            adapt_parameters(recipe, task);
        else
            g_ptr_array_remove_index(recipes, i);
    }
}

void
tutti_edit_task(TuttiSettings *settings, TuttiTask task)
{
    TuttiMetric metric;

    settings->task = task;
    g_clear_pointer(&settings->positive_class, g_free);
    if (settings->metric != NULL && tutti_metric_from_id(settings->metric, &metric, NULL) &&
        tutti_metric_info(metric)->task != task)
        g_clear_pointer(&settings->metric, g_free);
    adapt_recipes(settings->recipes, task);
    adapt_recipes(settings->bias_variance_recipes, task);
}

void
tutti_edit_target(TuttiSettings *settings, const TuttiColumn *column)
{
    g_free(settings->target);
    settings->target = g_strdup(column->name);
    g_hash_table_remove(settings->feature_choices, column->name);
    if (g_strcmp0(settings->fold_column, column->name) == 0) {
        g_clear_pointer(&settings->fold_column, g_free);
        settings->validation = TUTTI_VALIDATION_SHUFFLED;
    }
    tutti_edit_task(settings, tutti_task_guess(column));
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

/* The engine says which columns make up each model, since two models may share a name. */
static GHashTable *
roles_without_model(TuttiTable *table, GHashTable *roles, guint rank)
{
    g_autoptr(TuttiOutputs) outputs = tutti_outputs_new(table, roles);
    g_autoptr(TuttiMapping) mapping = tutti_mapping_new(outputs, &(TuttiMappingContext){0});

    if (rank < mapping->models->len) {
        const TuttiModelColumns *model = mapping->models->pdata[rank];

        tutti_mapping_give(mapping, model->prediction, TUTTI_ROLE_IGNORED);
        tutti_mapping_give(mapping, model->confidence, TUTTI_ROLE_IGNORED);
        for (guint k = 0; k < model->probabilities->len; k++)
            tutti_mapping_give(mapping, g_array_index(model->probabilities, int, k),
                               TUTTI_ROLE_IGNORED);
    }
    return tutti_mapping_dup_roles(mapping);
}

/* A model that was removed a moment ago is still in the analysis, and must not come back. */
static void
keep_ignored(GHashTable *roles, const TuttiOutputs *latest)
{
    for (guint i = 0; i < latest->table->n_columns; i++) {
        const char *column = latest->table->columns[i].name;
        const TuttiColumnRole *role = g_hash_table_lookup(latest->roles, column);

        if (role != NULL && role->role == TUTTI_ROLE_IGNORED)
            tutti_roles_set(roles, column, TUTTI_ROLE_IGNORED, NULL, NULL);
    }
}

static void
remove_imported(TuttiSettings *settings, const TuttiAnalysis *analysis, guint index)
{
    const GArray *origins = analysis->join->origins;
    guint file = g_array_index(origins, guint, index);
    TuttiOutputs *outputs = analysis->settings->outputs->pdata[file];
    GHashTable *roles = analysis->join->roles->pdata[file];
    guint rank = 0, n_in_file = 0;

    for (guint i = 0; i < origins->len; i++) {
        gboolean same_file = g_array_index(origins, guint, i) == file;

        n_in_file += same_file;
        rank += same_file && i < index;
    }
    if (n_in_file == 1) {
        tutti_edit_set_roles(settings, outputs->table, NULL);
        return;
    }

    g_autoptr(GHashTable) kept = roles_without_model(outputs->table, roles, rank);

    for (guint i = 0; i < settings->outputs->len; i++)
        if (((TuttiOutputs *)settings->outputs->pdata[i])->table == outputs->table)
            keep_ignored(kept, settings->outputs->pdata[i]);
    tutti_edit_set_roles(settings, outputs->table, kept);
}

/* Its chart and its switch are in the Bagging panel, which is empty without a bagged model. */
static void
drop_unseen_bias_variance(TuttiSettings *settings)
{
    for (guint i = 0; i < settings->recipes->len; i++)
        if (((TuttiRecipe *)settings->recipes->pdata[i])->learner->family == TUTTI_FAMILY_BAGGED)
            return;
    settings->with_bias_variance = FALSE;
}

void
tutti_edit_remove_member(TuttiSettings *settings, const TuttiAnalysis *analysis, guint index)
{
    const TuttiMember *member = analysis->members->pdata[index];
    guint position;

    if (member->source == TUTTI_SOURCE_IMPORTED)
        remove_imported(settings, analysis, index);
    else if (tutti_recipes_find(settings->recipes, member->name, &position))
        g_ptr_array_remove_index(settings->recipes, position);
    g_hash_table_remove(settings->left_out, member->name);
    g_hash_table_remove(settings->manual_weights, member->name);
    drop_unseen_bias_variance(settings);
}

void
tutti_edit_add_recipe(TuttiSettings *settings, const TuttiRecipe *recipe)
{
    if (!tutti_recipes_find(settings->recipes, recipe->name, NULL))
        g_ptr_array_add(settings->recipes, tutti_recipe_copy(recipe));
}

void
tutti_edit_set_recipes(TuttiSettings *settings, const GPtrArray *recipes)
{
    g_ptr_array_set_size(settings->recipes, 0);
    for (guint i = 0; i < recipes->len; i++)
        g_ptr_array_add(settings->recipes, tutti_recipe_copy(recipes->pdata[i]));
    drop_unseen_bias_variance(settings);
}

static gboolean
same_file(const TuttiTable *a, const TuttiTable *b)
{
    return a != NULL && g_str_equal(a->path, b->path);
}

/* The parts of a long table share its path, and all give way to it. */
static gboolean
replace_outputs_file(GPtrArray *outputs, TuttiTable *table)
{
    int first = -1;

    for (int i = (int)outputs->len - 1; i >= 0; i--) {
        if (same_file(((TuttiOutputs *)outputs->pdata[i])->table, table)) {
            g_ptr_array_remove_index(outputs, i);
            first = i;
        }
    }
    if (first >= 0)
        g_ptr_array_insert(outputs, first, tutti_outputs_new(table, NULL));
    return first >= 0;
}

void
tutti_edit_add_outputs(TuttiSettings *settings, TuttiTable *table)
{
    if (!replace_outputs_file(settings->outputs, table))
        g_ptr_array_add(settings->outputs, tutti_outputs_new(table, NULL));
}

static void
replace_if_same(TuttiTable **slot, TuttiTable *table)
{
    if (same_file(*slot, table)) {
        tutti_table_unref(*slot);
        *slot = tutti_table_ref(table);
    }
}

void
tutti_edit_replace_table(TuttiSettings *settings, TuttiTable *table)
{
    gboolean is_data = same_file(settings->data, table);

    replace_if_same(&settings->data, table);
    replace_if_same(&settings->test, table);
    replace_outputs_file(settings->outputs, table);
    if (!is_data)
        return;

    /* Other options may have renamed the columns, or changed the target's type. */
    int target = settings->target != NULL ? tutti_table_find(table, settings->target) : -1;

    if (target < 0) {
        g_clear_pointer(&settings->target, g_free);
        settings->task = TUTTI_TASK_GUESS;
    } else if (table->columns[target].numbers == NULL) {
        tutti_edit_task(settings, TUTTI_TASK_CLASSIFICATION);
    }
    if (settings->fold_column != NULL && tutti_table_find(table, settings->fold_column) < 0) {
        g_clear_pointer(&settings->fold_column, g_free);
        settings->validation = TUTTI_VALIDATION_SHUFFLED;
    }
}
