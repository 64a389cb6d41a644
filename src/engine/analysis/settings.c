#include "engine/analysis/settings.h"

#include "engine/analysis/changes/change.h"
#include "engine/base/note.h"

TuttiSettings *
tutti_settings_new(void)
{
    TuttiSettings *self = g_new0(TuttiSettings, 1);

    self->validation = TUTTI_VALIDATION_AUTO;
    self->n_folds = TUTTI_DEFAULT_FOLDS;
    self->seed = TUTTI_DEFAULT_SEED;
    self->outputs = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    self->model_files = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_model_file_unref);
    self->new_outputs = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    self->changes = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_change_unref);
    self->notes = tutti_notes_new();
    self->recipes = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);
    self->recipes_aside = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);
    self->bias_variance_recipes = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);
    self->feature_choices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->left_out = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->calibrated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->manual_weights = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return self;
}

static void
copy_outputs(GPtrArray *to, const GPtrArray *from)
{
    for (guint i = 0; i < from->len; i++)
        g_ptr_array_add(to, tutti_outputs_ref(from->pdata[i]));
}

static void
copy_recipes(GPtrArray *to, const GPtrArray *from)
{
    for (guint i = 0; i < from->len; i++)
        g_ptr_array_add(to, tutti_recipe_copy(from->pdata[i]));
}

GPtrArray *
tutti_recipes_copy(const GPtrArray *recipes)
{
    GPtrArray *copy = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);

    copy_recipes(copy, recipes);
    return copy;
}

static void
copy_names(GHashTable *to, GHashTable *from)
{
    GHashTableIter iter;
    gpointer name;

    g_hash_table_iter_init(&iter, from);
    while (g_hash_table_iter_next(&iter, &name, NULL))
        g_hash_table_add(to, g_strdup(name));
}

TuttiSettings *
tutti_settings_copy(const TuttiSettings *self)
{
    TuttiSettings *copy = tutti_settings_new();
    GHashTableIter iter;
    gpointer name, value;

    copy->data = self->data != NULL ? tutti_table_ref(self->data) : NULL;
    copy->test = self->test != NULL ? tutti_table_ref(self->test) : NULL;
    copy->new_rows = self->new_rows != NULL ? tutti_table_ref(self->new_rows) : NULL;
    copy_outputs(copy->outputs, self->outputs);
    copy_outputs(copy->new_outputs, self->new_outputs);
    for (guint i = 0; i < self->changes->len; i++)
        g_ptr_array_add(copy->changes, tutti_change_ref(self->changes->pdata[i]));
    for (guint i = 0; i < self->model_files->len; i++)
        g_ptr_array_add(copy->model_files, tutti_model_file_ref(self->model_files->pdata[i]));
    tutti_notes_extend(copy->notes, self->notes);
    copy->target = g_strdup(self->target);
    copy->task = self->task;
    copy->positive_class = g_strdup(self->positive_class);
    copy->validation = self->validation;
    copy->n_folds = self->n_folds;
    copy->fold_column = g_strdup(self->fold_column);
    copy->seed = self->seed;
    copy->horizon = self->horizon;
    copy->with_bias_variance = self->with_bias_variance;
    copy->metric = g_strdup(self->metric);
    copy->policy = self->policy;
    copy->with_manual = self->with_manual;
    copy_recipes(copy->recipes, self->recipes);
    copy_recipes(copy->recipes_aside, self->recipes_aside);
    copy->metric_aside = g_strdup(self->metric_aside);
    copy->positive_class_aside = g_strdup(self->positive_class_aside);
    copy_recipes(copy->bias_variance_recipes, self->bias_variance_recipes);

    g_hash_table_iter_init(&iter, self->feature_choices);
    while (g_hash_table_iter_next(&iter, &name, &value))
        g_hash_table_insert(copy->feature_choices, g_strdup(name), value);
    copy_names(copy->left_out, self->left_out);
    copy_names(copy->calibrated, self->calibrated);
    g_hash_table_iter_init(&iter, self->manual_weights);
    while (g_hash_table_iter_next(&iter, &name, &value))
        g_hash_table_insert(copy->manual_weights, g_strdup(name), g_memdup2(value, sizeof(double)));
    return copy;
}

void
tutti_settings_free(TuttiSettings *self)
{
    g_clear_pointer(&self->data, tutti_table_unref);
    g_clear_pointer(&self->test, tutti_table_unref);
    g_clear_pointer(&self->new_rows, tutti_table_unref);
    g_ptr_array_unref(self->outputs);
    g_ptr_array_unref(self->model_files);
    g_ptr_array_unref(self->new_outputs);
    g_ptr_array_unref(self->changes);
    g_ptr_array_unref(self->notes);
    g_ptr_array_unref(self->recipes);
    g_ptr_array_unref(self->recipes_aside);
    g_free(self->metric_aside);
    g_free(self->positive_class_aside);
    g_ptr_array_unref(self->bias_variance_recipes);
    g_hash_table_unref(self->feature_choices);
    g_hash_table_unref(self->left_out);
    g_hash_table_unref(self->calibrated);
    g_hash_table_unref(self->manual_weights);
    g_free(self->target);
    g_free(self->positive_class);
    g_free(self->fold_column);
    g_free(self->metric);
    g_free(self);
}

double
tutti_settings_get_weight(const TuttiSettings *self, const char *member)
{
    const double *weight = g_hash_table_lookup(self->manual_weights, member);

    return weight != NULL ? *weight : 1;
}
