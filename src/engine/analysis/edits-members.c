/* Edits of which members there are, and of their votes. */
#include "engine/analysis/edits.h"

#include "engine/import/roles/readings.h"
#include "engine/validation/tuning.h"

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

/* Measuring retrains, so it ends with the last trained model. */
static void
drop_bias_variance_if_untrained(TuttiSettings *settings)
{
    if (settings->recipes->len == 0)
        settings->with_bias_variance = FALSE;
}

void
tutti_edit_remove_member(TuttiSettings *settings, const TuttiAnalysis *analysis, guint index)
{
    const TuttiMember *member = analysis->members->pdata[index];
    guint position;

    if (member->source == TUTTI_SOURCE_IMPORTED)
        remove_imported(settings, analysis, index);
    else if (!tutti_edit_remove_model_file(settings, member->name) &&
             tutti_recipes_find(settings->recipes, member->name, &position))
        g_ptr_array_remove_index(settings->recipes, position);
    g_hash_table_remove(settings->left_out, member->name);
    g_hash_table_remove(settings->manual_weights, member->name);
    g_hash_table_remove(settings->calibrated, member->name);
    drop_bias_variance_if_untrained(settings);
}

void
tutti_edit_add_recipe(TuttiSettings *settings, const TuttiRecipe *recipe)
{
    if (!tutti_recipes_find(settings->recipes, recipe->name, NULL))
        g_ptr_array_add(settings->recipes, tutti_recipe_copy(recipe));
}

static void
set_recipes(GPtrArray **list, const GPtrArray *recipes)
{
    GPtrArray *copy = tutti_recipes_copy(recipes);

    g_ptr_array_unref(*list);
    *list = copy;
}

static void
put_recipe(TuttiSettings *settings, TuttiRecipe *recipe)
{
    guint place;

    if (tutti_recipes_find(settings->recipes, recipe->name, &place))
        g_ptr_array_remove_index(settings->recipes, place);
    g_ptr_array_add(settings->recipes, recipe);
}

void
tutti_edit_put_recipes(TuttiSettings *settings, const GPtrArray *recipes)
{
    for (guint i = 0; i < recipes->len; i++)
        put_recipe(settings, tutti_recipe_copy(recipes->pdata[i]));
}

const char *
tutti_edit_tune(TuttiSettings *settings, const char *name)
{
    TuttiRecipe *twin;
    guint place;

    if (!tutti_recipes_find(settings->recipes, name, &place) ||
        !tutti_recipe_can_be_tuned(settings->recipes->pdata[place]))
        return NULL;
    twin = tutti_recipe_copy(settings->recipes->pdata[place]);
    g_free(twin->name);
    twin->name = g_strconcat(name, "-tuned", NULL);
    twin->n_trials = TUTTI_TUNING_TRIALS;
    put_recipe(settings, twin);
    return twin->name;
}

void
tutti_edit_set_recipes(TuttiSettings *settings, const GPtrArray *recipes)
{
    set_recipes(&settings->recipes, recipes);
    drop_bias_variance_if_untrained(settings);
}

void
tutti_edit_bias_variance(TuttiSettings *settings, gboolean on)
{
    settings->with_bias_variance = on;
}

void
tutti_edit_bias_variance_recipes(TuttiSettings *settings, const GPtrArray *recipes)
{
    set_recipes(&settings->bias_variance_recipes, recipes);
}

void
tutti_edit_voting(TuttiSettings *settings, const char *member, gboolean voting)
{
    if (voting)
        g_hash_table_remove(settings->left_out, member);
    else
        g_hash_table_add(settings->left_out, g_strdup(member));
}

void
tutti_edit_weight(TuttiSettings *settings, const char *member, double weight)
{
    settings->with_manual = TRUE;
    g_hash_table_insert(settings->manual_weights, g_strdup(member),
                        g_memdup2(&weight, sizeof weight));
}
