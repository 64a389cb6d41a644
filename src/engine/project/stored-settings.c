#include "engine/project/stored.h"

#include "engine/analysis/edits.h"
#include "engine/base/note.h"
#include "engine/base/variant.h"
#include "engine/import/join/shown-path.h"
#include "engine/validation/past.h"

static const char *const validation_ids[] = {
    [TUTTI_VALIDATION_SHUFFLED] = "shuffled",
    [TUTTI_VALIDATION_GROUPED] = "grouped",
    [TUTTI_VALIDATION_ORDERED] = "ordered",
    [TUTTI_VALIDATION_AUTO] = "auto",
};

static GVariant *
recipes_to_variant(const GPtrArray *recipes)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < recipes->len; i++)
        g_variant_builder_add_value(&list, tutti_recipe_to_variant(recipes->pdata[i]));
    return g_variant_builder_end(&list);
}

static GVariant *
outputs_to_variant(const TuttiOutputs *outputs, const char *path)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put(&record, "table", tutti_table_to_variant(outputs->table, path));
    if (outputs->roles != NULL)
        tutti_variant_put(&record, "roles", tutti_roles_to_variant(outputs->roles));
    return g_variant_builder_end(&record);
}

static void
put_table(GVariantBuilder *record, const char *key, const TuttiTable *table)
{
    g_autofree char *name = table != NULL ? g_path_get_basename(table->path) : NULL;

    if (table != NULL)
        tutti_variant_put(record, key, tutti_table_to_variant(table, name));
}

static void
put_outputs(GVariantBuilder *record, const char *key, const GPtrArray *outputs,
            const TuttiJoin *join)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < outputs->len; i++) {
        g_autofree char *path = tutti_outputs_dup_shown_path(outputs, i, join);

        g_variant_builder_add_value(&list, outputs_to_variant(outputs->pdata[i], path));
    }
    tutti_variant_put(record, key, g_variant_builder_end(&list));
}

static void
put_model_files(GVariantBuilder *record, const GPtrArray *files)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < files->len; i++)
        g_variant_builder_add_value(&list, tutti_model_file_to_variant(files->pdata[i]));
    tutti_variant_put(record, "model-files", g_variant_builder_end(&list));
}

static void
put_files(GVariantBuilder *record, const TuttiSettings *self, const TuttiJoin *join)
{
    put_table(record, "data", self->data);
    put_table(record, "test", self->test);
    put_table(record, "new-rows", self->new_rows);
    put_outputs(record, "outputs", self->outputs, join);
    put_model_files(record, self->model_files);
    put_outputs(record, "new-outputs", self->new_outputs, NULL);
    tutti_notes_put(record, self->notes);
}

static void
put_choices(GVariantBuilder *record, const TuttiSettings *self)
{
    GVariantBuilder features = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{sb}"));
    GVariantBuilder weights = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{sd}"));
    g_autofree gpointer *left_out = g_hash_table_get_keys_as_array(self->left_out, NULL);
    GHashTableIter iter;
    gpointer name, value;

    g_hash_table_iter_init(&iter, self->feature_choices);
    while (g_hash_table_iter_next(&iter, &name, &value))
        g_variant_builder_add(&features, "{sb}", name, value != NULL);
    g_hash_table_iter_init(&iter, self->manual_weights);
    while (g_hash_table_iter_next(&iter, &name, &value))
        g_variant_builder_add(&weights, "{sd}", name, *(double *)value);
    tutti_variant_put(record, "feature-choices", g_variant_builder_end(&features));
    tutti_variant_put(record, "manual-weights", g_variant_builder_end(&weights));
    tutti_variant_put(record, "left-out", g_variant_new_strv((const char *const *)left_out, -1));
}

static GVariant *
record_new(const TuttiSettings *self, gboolean with_files, const TuttiJoin *join)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    if (with_files)
        put_files(&record, self, join);
    put_choices(&record, self);
    tutti_variant_put(&record, "changes", tutti_changes_to_variant(self->changes));
    tutti_settings_put_policy(&record, self);
    tutti_variant_put_string(&record, "target", self->target);
    if (self->task != TUTTI_TASK_GUESS)
        tutti_variant_put_string(&record, "task", tutti_task_id(self->task));
    tutti_variant_put_string(&record, "positive-class", self->positive_class);
    tutti_variant_put_string(&record, "validation", validation_ids[self->validation]);
    tutti_variant_put_string(&record, "fold-column", self->fold_column);
    tutti_variant_put_string(&record, "metric", self->metric);
    tutti_variant_put(&record, "folds", g_variant_new_uint32(self->n_folds));
    tutti_variant_put(&record, "horizon", g_variant_new_uint32(self->horizon));
    tutti_variant_put(&record, "seed", g_variant_new_uint64(self->seed));
    tutti_variant_put(&record, "with-manual", g_variant_new_boolean(self->with_manual));
    tutti_variant_put(&record, "with-bias-variance",
                      g_variant_new_boolean(self->with_bias_variance));
    tutti_variant_put(&record, "recipes", recipes_to_variant(self->recipes));
    tutti_variant_put(&record, "recipes-aside", recipes_to_variant(self->recipes_aside));
    tutti_variant_put_string(&record, "metric-aside", self->metric_aside);
    tutti_variant_put_string(&record, "positive-class-aside", self->positive_class_aside);
    tutti_variant_put(&record, "bias-variance-recipes",
                      recipes_to_variant(self->bias_variance_recipes));
    return g_variant_builder_end(&record);
}

GVariant *
tutti_settings_to_variant(const TuttiSettings *self, const TuttiJoin *join)
{
    return record_new(self, TRUE, join);
}

GVariant *
tutti_settings_dup_choices(const TuttiSettings *self)
{
    return g_variant_ref_sink(record_new(self, FALSE, NULL));
}

typedef gpointer (*RestoreFunc)(GVariant *record, const char *folder, GError **error);

static gboolean
read_list(GVariant *record, const char *key, RestoreFunc restore, const char *folder,
          GPtrArray *into, GError **error)
{
    g_autoptr(GVariant) list = tutti_variant_get(record, key, "aa{sv}");

    if (list == NULL)
        return tutti_variant_damaged(error, key) != NULL;
    for (gsize i = 0; i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) stored = g_variant_get_child_value(list, i);
        gpointer item = restore(stored, folder, error);

        if (item == NULL)
            return FALSE;
        g_ptr_array_add(into, item);
    }
    return TRUE;
}

static gboolean
read_table(GVariant *record, const char *key, const char *folder, TuttiTable **table,
           GError **error)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, key, "*");

    if (stored != NULL)
        *table = tutti_table_from_variant(stored, folder, error);
    return stored == NULL || *table != NULL;
}

static gpointer
restore_recipe(GVariant *record, const char *folder, GError **error)
{
    return tutti_recipe_from_variant(record, error);
}

static gpointer
restore_model_file(GVariant *record, const char *folder, GError **error)
{
    return tutti_model_file_from_variant(record, folder, error);
}

static gpointer
restore_outputs(GVariant *record, const char *folder, GError **error)
{
    g_autoptr(GVariant) stored_roles = tutti_variant_get(record, "roles", "*");
    g_autoptr(TuttiTable) table = NULL;
    g_autoptr(GHashTable) roles = NULL;

    if (!read_table(record, "table", folder, &table, error))
        return NULL;
    if (table == NULL)
        return tutti_variant_damaged(error, "outputs");
    if (stored_roles != NULL && (roles = tutti_roles_from_variant(stored_roles, error)) == NULL)
        return NULL;
    return tutti_outputs_new(table, roles);
}

static gboolean
read_choices(GVariant *record, TuttiSettings *self)
{
    g_autoptr(GVariant) features = tutti_variant_get(record, "feature-choices", "a{sb}");
    g_autoptr(GVariant) weights = tutti_variant_get(record, "manual-weights", "a{sd}");
    g_autoptr(GPtrArray) left_out = tutti_variant_dup_strings(record, "left-out");
    GVariantIter iter;
    char *name;
    gboolean on;
    double weight;

    if (features == NULL || weights == NULL)
        return FALSE;
    for (guint i = 0; i < left_out->len; i++)
        tutti_edit_voting(self, left_out->pdata[i], FALSE);
    g_variant_iter_init(&iter, features);
    while (g_variant_iter_next(&iter, "{sb}", &name, &on))
        g_hash_table_insert(self->feature_choices, name, GINT_TO_POINTER(on));
    g_variant_iter_init(&iter, weights);
    while (g_variant_iter_loop(&iter, "{sd}", &name, &weight))
        tutti_edit_weight(self, name, weight);
    return tutti_variant_read(record, "with-manual", "b", &self->with_manual);
}

static gboolean
read_fields(GVariant *record, TuttiSettings *self)
{
    g_autofree char *task = NULL;
    g_autofree char *validation = NULL;

    tutti_variant_read(record, "target", "s", &self->target);
    tutti_variant_read(record, "positive-class", "s", &self->positive_class);
    tutti_variant_read(record, "fold-column", "s", &self->fold_column);
    tutti_variant_read(record, "metric", "s", &self->metric);
    tutti_variant_read(record, "metric-aside", "s", &self->metric_aside);
    tutti_variant_read(record, "positive-class-aside", "s", &self->positive_class_aside);
    tutti_variant_read(record, "horizon", "u", &self->horizon);
    tutti_variant_read(record, "task", "s", &task);
    tutti_variant_read(record, "validation", "s", &validation);
    for (TuttiTask each = TUTTI_TASK_REGRESSION; each <= TUTTI_TASK_CLASSIFICATION; each++)
        if (g_strcmp0(task, tutti_task_id(each)) == 0)
            self->task = each;
    for (gsize i = 0; i < G_N_ELEMENTS(validation_ids); i++)
        if (g_strcmp0(validation, validation_ids[i]) == 0)
            self->validation = i;
    return self->horizon <= TUTTI_MOST_HORIZON &&
           tutti_variant_read(record, "folds", "u", &self->n_folds) &&
           tutti_variant_read(record, "seed", "t", &self->seed) &&
           tutti_variant_read(record, "with-bias-variance", "b", &self->with_bias_variance);
}

TuttiSettings *
tutti_settings_from_variant(GVariant *record, const char *folder, GError **error)
{
    g_autoptr(TuttiSettings) self = tutti_settings_new();
    g_autoptr(GVariant) model_files = tutti_variant_get(record, "model-files", "*");

    if (!read_fields(record, self) || !read_choices(record, self))
        return tutti_variant_damaged(error, "settings");
    tutti_settings_read_policy(record, self);
    tutti_notes_read(record, self->notes);
    /* Earlier formats lack this list, and nothing depends on it. */
    read_list(record, "recipes-aside", restore_recipe, folder, self->recipes_aside, NULL);
    if (!read_table(record, "new-rows", folder, &self->new_rows, error) ||
        !read_list(record, "new-outputs", restore_outputs, folder, self->new_outputs, error) ||
        !read_table(record, "data", folder, &self->data, error) ||
        !read_table(record, "test", folder, &self->test, error) ||
        !read_list(record, "outputs", restore_outputs, folder, self->outputs, error) ||
        (model_files != NULL &&
         !read_list(record, "model-files", restore_model_file, folder, self->model_files, error)) ||
        !read_list(record, "recipes", restore_recipe, folder, self->recipes, error) ||
        !read_list(record, "bias-variance-recipes", restore_recipe, folder,
                   self->bias_variance_recipes, error))
        return NULL;
    if (self->data == NULL && (self->test != NULL || self->outputs->len == 0))
        return tutti_variant_damaged(error, "data");
    if (!tutti_changes_read(record, self))
        return tutti_variant_damaged(error, "changes");
    return g_steal_pointer(&self);
}
