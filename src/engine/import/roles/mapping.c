#include "engine/import/roles/mapping.h"

#include "engine/import/roles/weka.h"
#include "engine/table/twins.h"

void
tutti_mapping_assign(TuttiMapping *self, guint column, TuttiRole role, const char *model,
                     const char *class_name)
{
    TuttiColumnRole earlier = self->roles[column];
    int *const places[] = {[TUTTI_ROLE_ID] = &self->id,
                           [TUTTI_ROLE_TRUTH] = &self->truth,
                           [TUTTI_ROLE_FOLD] = &self->fold,
                           [TUTTI_ROLE_REPEAT] = &self->repeat,
                           [TUTTI_ROLE_SPLIT] = &self->split};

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
tutti_mapping_find_only_open(const TuttiMapping *self)
{
    int found = -1;

    for (guint i = 0; i < self->table->n_columns; i++) {
        if (self->taken[i] || self->names[i].kind == TUTTI_NAME_EXTRA)
            continue;
        if (found >= 0)
            return -1;
        found = (int)i;
    }
    return found;
}

static int
find_target(const TuttiMapping *self, const TuttiMappingContext *context)
{
    int column = context->target != NULL ? tutti_find_twin(context->target, self->table) : -1;

    /* Made-up names, such as a headerless dataset's, mean nothing in another file. */
    if (column < 0 || (context->data != NULL && context->truth != NULL && !context->truth->named))
        return -1;
    return self->taken[column] ? -1 : column;
}

/* In tidymodels, `id` names the resample. */
static gboolean
names_resamples(const TuttiColumn *column)
{
    return column->type == TUTTI_COLUMN_CATEGORY && column->n_levels > 0 &&
           g_regex_match_simple("^(?:(?:Fold|Resample|Bootstrap|Repeat|Slice)\\d+|validation|"
                                "train/test split)$",
                                column->levels[0], 0, 0);
}

/* There, repeated cross-validation has its repeats in `id` and its folds in `id2`. */
static gboolean
names_repeats(const TuttiColumn *column)
{
    return column->n_levels > 0 && g_str_has_prefix(column->levels[0], "Repeat");
}

static gboolean
ascends(const TuttiColumn *column)
{
    for (gsize row = 1; column->numbers != NULL && row < column->n_rows; row++)
        if (!(column->numbers[row] > column->numbers[row - 1]))
            return FALSE;
    return TRUE;
}

/* A submission's first column is its key, whatever it is called. */
static gboolean
first_is_key(const TuttiMapping *self, const TuttiMappingContext *context)
{
    const TuttiColumn *first = &self->table->columns[0];
    int twin = context->data != NULL ? tutti_find_twin(first->name, context->data) : -1;

    if (self->table->n_columns < 2 || self->taken[0] || !first->named ||
        self->names[0].kind != TUTTI_NAME_UNKNOWN || !tutti_column_is_unique(first))
        return FALSE;
    if (first->type == TUTTI_COLUMN_DATE)
        return TRUE;
    if (self->table->n_columns == 2 && self->names[1].kind < TUTTI_NAME_PREDICTION &&
        ascends(first))
        return TRUE;
    return twin >= 0 && context->target != NULL &&
           tutti_column_is_unique(&context->data->columns[twin]);
}

static void
claim_keys(TuttiMapping *self, const TuttiMappingContext *context)
{
    int target = find_target(self, context);

    for (guint i = 0; i < self->table->n_columns; i++) {
        TuttiNameKind kind = self->names[i].kind;
        gboolean is_fold =
            kind == TUTTI_NAME_FOLD || ((kind == TUTTI_NAME_ID || kind == TUTTI_NAME_LIKELY_ID) &&
                                        names_resamples(&self->table->columns[i]));

        if (self->taken[i] || (int)i == target)
            continue;
        if (self->repeat < 0 &&
            (kind == TUTTI_NAME_REPEAT || (is_fold && names_repeats(&self->table->columns[i]))))
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_REPEAT);
        else if (self->split < 0 && kind == TUTTI_NAME_SPLIT)
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_SPLIT);
        else if (is_fold)
            tutti_mapping_give(self, (int)i,
                               self->fold < 0 && !names_repeats(&self->table->columns[i])
                                   ? TUTTI_ROLE_FOLD
                                   : TUTTI_ROLE_IGNORED);
        else if (tutti_column_is_position(self->table, i))
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
    }
    if (target >= 0)
        self->taken[target] = TRUE;
    if (self->id < 0)
        tutti_mapping_give(self, tutti_guess_id(self->table, self->taken), TUTTI_ROLE_ID);
    if (self->id < 0 && first_is_key(self, context))
        tutti_mapping_give(self, 0, TUTTI_ROLE_ID);
    if (target >= 0)
        self->taken[target] = FALSE;
}

/* Columns that the dataset has too are its features, unless nothing else would be left. */
static void
pass_over_features(TuttiMapping *self, const TuttiMappingContext *context)
{
    g_autofree int *twins = NULL;
    g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(guint));
    int target = find_target(self, context);
    gboolean has_own = FALSE;

    if (context->data == NULL || context->target == NULL)
        return;
    twins = tutti_find_twins(self->table, context->data);
    for (guint i = 0; i < self->table->n_columns; i++) {
        if (self->taken[i] || (int)i == target)
            continue;
        if (twins[i] >= 0 && context->data->columns[twins[i]].named)
            g_array_append_val(shared, i);
        else
            has_own |= self->names[i].kind != TUTTI_NAME_TRUTH;
    }
    for (guint i = 0; i < shared->len; i++) {
        guint column = g_array_index(shared, guint, i);

        if (has_own || self->names[column].kind < TUTTI_NAME_PREDICTION)
            tutti_mapping_give(self, (int)column, TUTTI_ROLE_IGNORED);
    }
}

static void
claim_named_truth(TuttiMapping *self, const TuttiMappingContext *context)
{
    int target = find_target(self, context),
        named = tutti_mapping_find_kind(self, TUTTI_NAME_TRUTH);

    if (self->truth >= 0)
        return;
    /* Beside a column `False`, `True` is a class. */
    if (named >= 0 && g_ascii_strcasecmp(self->table->columns[named].name, "true") == 0 &&
        tutti_table_find(self->table, "false") >= 0)
        named = -1;
    /* Beside a dataset, `y_true` and a column with the target's name are truth and prediction. */
    if (named >= 0 && (target < 0 || context->truth != NULL))
        tutti_mapping_give(self, named, TUTTI_ROLE_TRUTH);
    else
        tutti_mapping_give(self, target, TUTTI_ROLE_TRUTH);
}

const TuttiColumn *
tutti_mapping_truth(const TuttiMapping *self, const TuttiMappingContext *context)
{
    return self->truth >= 0 ? &self->table->columns[self->truth] : context->truth;
}

TuttiMapping *
tutti_mapping_new(const TuttiOutputs *outputs, const TuttiMappingContext *context)
{
    const TuttiTable *table = outputs->table;
    TuttiMapping *self = g_new0(TuttiMapping, 1);

    self->table = table;
    self->names = g_new0(TuttiName, table->n_columns);
    self->roles = g_new0(TuttiColumnRole, table->n_columns);
    self->chosen = g_new0(gboolean, table->n_columns);
    self->taken = g_new0(gboolean, table->n_columns);
    self->id = self->truth = self->fold = self->repeat = self->split = -1;
    self->from_weka = tutti_weka_wrote(table);
    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumnRole *role = g_hash_table_lookup(outputs->roles, table->columns[i].name);

        self->names[i] = tutti_name_read(&table->columns[i]);
        self->chosen[i] = role != NULL;
        if (role != NULL)
            tutti_mapping_assign(self, i, role->role, role->model, role->class_name);
    }
    if (table->n_columns > 0) {
        claim_keys(self, context);
        pass_over_features(self, context);
        claim_named_truth(self, context);
        tutti_mapping_claim_predictions(self, context);
    }
    tutti_mapping_gather_models(self);
    tutti_mapping_name_models(self);
    return self;
}

void
tutti_mapping_free(TuttiMapping *self)
{
    for (guint i = 0; i < self->table->n_columns; i++) {
        tutti_name_clear(&self->names[i]);
        g_free(self->roles[i].model);
        g_free(self->roles[i].class_name);
    }
    g_ptr_array_unref(self->models);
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
    return roles;
}

GHashTable *
tutti_outputs_guess_roles(const TuttiOutputs *self)
{
    g_autoptr(TuttiMapping) mapping = tutti_mapping_new(self, &(TuttiMappingContext){0});

    return tutti_mapping_dup_roles(mapping);
}
