#include "engine/import/roles/mapping.h"

#include "engine/table/twins.h"

void
tutti_mapping_assign(TuttiMapping *self, guint column, TuttiRole role, const char *model,
                     const char *class_name)
{
    TuttiColumnRole earlier = self->roles[column];
    int *const places[] = {NULL, &self->id, &self->truth, &self->fold, &self->repeat, &self->split};

    self->roles[column] = (TuttiColumnRole){role, g_strdup(model), g_strdup(class_name)};
    self->taken[column] = TRUE;
    for (guint i = TUTTI_ROLE_ID; tutti_role_is_single(i); i++)
        if (i == role || *places[i] == (int)column)
            *places[i] = i == role ? (int)column : -1;
    g_free(earlier.model);
    g_free(earlier.class_name);
}

void
tutti_mapping_give(TuttiMapping *self, int column, TuttiRole role)
{
    if (column >= 0)
        tutti_mapping_assign(self, column, role, NULL, NULL);
}

int
tutti_mapping_find_kind(const TuttiMapping *self, TuttiNameKind kind)
{
    for (guint i = 0; i < self->table->n_columns; i++)
        if (!self->taken[i] && self->names[i].kind == kind)
            return (int)i;
    return -1;
}

int
tutti_mapping_find_target(const TuttiMapping *self, const TuttiMappingContext *context)
{
    /* Made-up names, such as a headerless dataset's, mean nothing in another file. */
    if (context->target == NULL || (context->truth != NULL && !context->truth->named))
        return -1;
    return tutti_find_twin(context->target, self->table);
}

gboolean
tutti_mapping_is_open(const TuttiMapping *self, guint column)
{
    TuttiNameKind kind = self->names[column].kind;

    return !self->taken[column] && self->table->columns[column].type != TUTTI_COLUMN_DATE &&
           (kind == TUTTI_NAME_UNKNOWN || kind == TUTTI_NAME_TARGET || kind >= TUTTI_NAME_SCORE);
}

int
tutti_mapping_standing(const TuttiMapping *self, guint column)
{
    const TuttiName *name = &self->names[column];

    if (self->chosen[column])
        return 4;
    if (name->kind == TUTTI_NAME_PREDICTION || name->kind == TUTTI_NAME_PROBABILITY)
        return name->model == NULL ? 3 : 2;
    if (name->class_name != NULL || (name->kind == TUTTI_NAME_TARGET && self->taken[column]))
        return 2;
    return name->kind == TUTTI_NAME_MODEL;
}

gboolean
tutti_mapping_extends_name(const TuttiMapping *self, guint column, guint other)
{
    return strstr(self->table->columns[column].name, self->table->columns[other].name) != NULL;
}

/* Raw scores are judged as the probabilities that they are to become. */
static void
squash(TuttiSketch *sketch)
{
    for (guint i = 0; i < sketch->n_values; i++)
        sketch->values[i] = 1 / (1 + exp(-sketch->values[i]));
    tutti_sketch_summarise(sketch);
}

/* Beside `p_False`, the `True` of `p_True` is a class. */
static gboolean
names_class(const TuttiTable *table, const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_autoptr(GString) opposite = g_string_new(lower);

    return g_string_replace(opposite, "true", "false", 1) > 0 &&
           tutti_table_find(table, opposite->str) >= 0;
}

TuttiMapping *
tutti_mapping_new_blank(const TuttiOutputs *outputs)
{
    const TuttiTable *table = outputs->table;
    TuttiMapping *self = g_new0(TuttiMapping, 1);

    self->table = table;
    self->names = g_new0(TuttiName, table->n_columns);
    self->sketches = g_rc_box_alloc(MAX(table->n_columns, 1) * sizeof(TuttiSketch));
    self->roles = g_new0(TuttiColumnRole, table->n_columns);
    self->chosen = g_new0(gboolean, table->n_columns);
    self->taken = g_new0(gboolean, table->n_columns);
    self->id = self->truth = self->fold = self->repeat = self->split = -1;
    self->codes = self->runner_up = -1;
    self->conversion = tutti_roles_get_reading(outputs->roles)->conversion;
    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumnRole *role = g_hash_table_lookup(outputs->roles, table->columns[i].name);

        self->names[i] = tutti_name_read(&table->columns[i]);
        if (self->names[i].kind == TUTTI_NAME_TRUTH && names_class(table, table->columns[i].name))
            self->names[i].kind = TUTTI_NAME_UNKNOWN;
        self->sketches[i] = tutti_sketch_column(&table->columns[i]);
        if (self->conversion != TUTTI_CONVERT_NONE && !self->sketches[i].whole)
            squash(&self->sketches[i]);
        self->chosen[i] = role != NULL;
        if (role != NULL)
            tutti_mapping_assign(self, i, role->role, role->model, role->class_name);
    }
    self->sign = self->truth >= 0 ? TUTTI_SIGN_CHOSEN : TUTTI_SIGN_NONE;
    return self;
}

TuttiMapping *
tutti_mapping_copy(const TuttiMapping *self)
{
    TuttiMapping *copy = g_memdup2(self, sizeof *self);
    guint n_columns = self->table->n_columns;

    copy->names = g_new(TuttiName, n_columns);
    copy->sketches = g_rc_box_acquire(self->sketches);
    copy->roles = g_new0(TuttiColumnRole, n_columns);
    copy->chosen = g_memdup2(self->chosen, n_columns * sizeof *self->chosen);
    copy->taken = g_memdup2(self->taken, n_columns * sizeof *self->taken);
    copy->models = copy->choices = NULL;
    for (guint i = 0; i < n_columns; i++) {
        const TuttiName *name = &self->names[i];
        const TuttiColumnRole *role = &self->roles[i];

        copy->names[i] = (TuttiName){name->kind, g_strdup(name->model), g_strdup(name->class_name),
                                     g_strdup(name->target)};
        copy->roles[i] =
            (TuttiColumnRole){role->role, g_strdup(role->model), g_strdup(role->class_name)};
    }
    return copy;
}

void
tutti_mapping_free(TuttiMapping *self)
{
    for (guint i = 0; i < self->table->n_columns; i++) {
        tutti_name_clear(&self->names[i]);
        g_free(self->roles[i].model);
        g_free(self->roles[i].class_name);
    }
    g_clear_pointer(&self->models, g_ptr_array_unref);
    g_clear_pointer(&self->choices, g_ptr_array_unref);
    g_rc_box_release(self->sketches);
    g_free(self->names);
    g_free(self->roles);
    g_free(self->chosen);
    g_free(self->taken);
    g_free(self);
}

GHashTable *
tutti_mapping_dup_roles(const TuttiMapping *self)
{
    GHashTable *roles = tutti_roles_new();

    for (guint i = 0; i < self->table->n_columns; i++)
        tutti_roles_set(roles, self->table->columns[i].name, self->roles[i].role,
                        self->roles[i].model, self->roles[i].class_name);
    *tutti_roles_edit_reading(roles) = (TuttiFileReading){
        self->conversion, .sign = self->truth >= 0 ? self->sign : TUTTI_SIGN_NONE,
        .runner_up =
            self->runner_up >= 0 ? g_strdup(self->table->columns[self->runner_up].name) : NULL};
    return roles;
}
