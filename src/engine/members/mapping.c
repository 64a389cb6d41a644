#include "engine/members/mapping.h"

#include "engine/members/weka.h"

#include <math.h>

void
tutti_mapping_assign(TuttiMapping *self, guint column, TuttiRole role, const char *model,
                     const char *class_name)
{
    TuttiColumnRole earlier = self->roles[column];
    int *const places[] = {[TUTTI_ROLE_ID] = &self->id,
                           [TUTTI_ROLE_TRUTH] = &self->truth,
                           [TUTTI_ROLE_FOLD] = &self->fold};

    self->roles[column] = (TuttiColumnRole){role, g_strdup(model), g_strdup(class_name)};
    self->taken[column] = TRUE;
    for (guint i = TUTTI_ROLE_ID; i <= TUTTI_ROLE_FOLD; i++)
        if (i == role || *places[i] == (int)column)
            *places[i] = i == role ? (int)column : -1;
    g_free(earlier.model);
    g_free(earlier.class_name);
}

static void
assign(TuttiMapping *self, int column, TuttiRole role)
{
    if (column >= 0)
        tutti_mapping_assign(self, column, role, NULL, NULL);
}

static int
find_kind(const TuttiMapping *self, TuttiNameKind kind)
{
    for (guint i = 0; i < self->table->n_columns; i++)
        if (!self->taken[i] && self->names[i].kind == kind)
            return (int)i;
    return -1;
}

/* The only open column that could hold a prediction; -1 where there are none or several. */
static int
find_last_open(const TuttiMapping *self)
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
    int column = context->target != NULL ? tutti_table_find(self->table, context->target) : -1;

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
    int twin = context->data != NULL ? tutti_table_find(context->data, first->name) : -1;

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
        if (is_fold)
            assign(self, (int)i, self->fold < 0 ? TUTTI_ROLE_FOLD : TUTTI_ROLE_IGNORED);
        else if (tutti_column_is_position(self->table, i))
            assign(self, (int)i, TUTTI_ROLE_IGNORED);
    }
    if (target >= 0)
        self->taken[target] = TRUE;
    if (self->id < 0)
        assign(self, tutti_guess_id(self->table, self->taken), TUTTI_ROLE_ID);
    if (self->id < 0 && first_is_key(self, context))
        assign(self, 0, TUTTI_ROLE_ID);
    if (target >= 0)
        self->taken[target] = FALSE;
}

/* Columns that the dataset has too are its features, unless nothing else would be left. */
static void
pass_over_features(TuttiMapping *self, const TuttiMappingContext *context)
{
    g_autoptr(GHashTable) in_data = NULL;
    g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(guint));
    int target = find_target(self, context);
    gboolean has_own = FALSE;

    if (context->data == NULL || context->target == NULL)
        return;
    in_data = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < context->data->n_columns; i++)
        if (context->data->columns[i].named)
            g_hash_table_add(in_data, context->data->columns[i].name);
    for (guint i = 0; i < self->table->n_columns; i++) {
        if (self->taken[i] || (int)i == target)
            continue;
        if (g_hash_table_contains(in_data, self->table->columns[i].name))
            g_array_append_val(shared, i);
        else
            has_own |= self->names[i].kind != TUTTI_NAME_TRUTH;
    }
    for (guint i = 0; i < shared->len; i++) {
        guint column = g_array_index(shared, guint, i);

        if (has_own || self->names[column].kind < TUTTI_NAME_PREDICTION)
            assign(self, (int)column, TUTTI_ROLE_IGNORED);
    }
}

static void
claim_named_truth(TuttiMapping *self, const TuttiMappingContext *context)
{
    int target = find_target(self, context), named = find_kind(self, TUTTI_NAME_TRUTH);

    if (self->truth >= 0)
        return;
    /* Beside a dataset, `y_true` and a column with the target's name are truth and prediction. */
    if (named >= 0 && (target < 0 || context->truth != NULL))
        assign(self, named, TUTTI_ROLE_TRUTH);
    else
        assign(self, target, TUTTI_ROLE_TRUTH);
}

static const TuttiColumn *
truth_column(const TuttiMapping *self, const TuttiMappingContext *context)
{
    return self->truth >= 0 ? &self->table->columns[self->truth] : context->truth;
}

static gboolean
predicts_numbers(const TuttiMapping *self, const TuttiMappingContext *context)
{
    const TuttiColumn *truth = truth_column(self, context);

    if (context->task != TUTTI_TASK_GUESS)
        return context->task == TUTTI_TASK_REGRESSION;
    return truth != NULL && !tutti_sketch_column(truth).whole;
}

static void
add_labels(TuttiClasses *classes, const TuttiColumn *column)
{
    g_autoptr(TuttiTarget) labels = NULL;

    if (column != NULL && tutti_sketch_column(column).whole)
        labels = tutti_target_from_column(column, TUTTI_TASK_CLASSIFICATION, NULL);
    if (labels != NULL)
        tutti_classes_add(classes, (const char *const *)labels->class_names);
}

static TuttiClasses *
find_known_classes(const TuttiMapping *self, const TuttiMappingContext *context)
{
    TuttiClasses *classes = tutti_classes_new();
    int stand_ins[] = {find_kind(self, TUTTI_NAME_TARGET), find_kind(self, TUTTI_NAME_PREDICTION)};

    if (context->classes != NULL)
        tutti_classes_add(classes, context->classes);
    else
        add_labels(classes, context->truth != NULL ? context->truth : truth_column(self, context));
    for (guint i = 0; i < G_N_ELEMENTS(stand_ins); i++)
        if (classes->names->len == 0 && stand_ins[i] >= 0)
            add_labels(classes, &self->table->columns[stand_ins[i]]);
    return classes;
}

/* A probability beside a label is the label's own if there are many classes, or if it never falls
 * below a half although both classes are predicted. */
static gboolean
is_confidence(const TuttiMapping *self, int label, guint chance)
{
    TuttiSketch labels = tutti_sketch_column(&self->table->columns[label]);
    TuttiSketch chances = tutti_sketch_column(&self->table->columns[chance]);

    return labels.whole && chances.shares &&
           (labels.n_distinct > 2 || (labels.n_distinct == 2 && chances.min >= 0.5));
}

/* Early PyCaret and text classifiers write `Label` and `Score` for their own choice. */
static void
claim_label_and_score(TuttiMapping *self)
{
    for (guint i = 1; i < self->table->n_columns; i++) {
        if (!self->taken[i - 1] && !self->taken[i] && self->names[i].kind == TUTTI_NAME_SCORE &&
            g_ascii_strcasecmp(self->table->columns[i - 1].name, "label") == 0 &&
            find_kind(self, TUTTI_NAME_PREDICTION) < 0 && is_confidence(self, (int)i - 1, i)) {
            assign(self, (int)i - 1, TUTTI_ROLE_PREDICTION);
            assign(self, (int)i, TUTTI_ROLE_CONFIDENCE);
        }
    }
}

static TuttiRole
role_by_name(const TuttiMapping *self, guint index, gboolean wants_chances)
{
    const TuttiColumn *column = &self->table->columns[index];
    TuttiNameKind kind = self->names[index].kind;
    TuttiSketch sketch;

    if (kind == TUTTI_NAME_PREDICTION && column->type != TUTTI_COLUMN_DATE)
        return TUTTI_ROLE_PREDICTION;
    if (!wants_chances || column->type != TUTTI_COLUMN_NUMBER)
        return TUTTI_ROLE_IGNORED;
    if (kind == TUTTI_NAME_PROBABILITY)
        return TUTTI_ROLE_PROBABILITY;
    if (kind == TUTTI_NAME_CONFIDENCE)
        return TUTTI_ROLE_CONFIDENCE;
    if (kind != TUTTI_NAME_SCORE)
        return TUTTI_ROLE_IGNORED;
    sketch = tutti_sketch_column(column);
    return sketch.shares && !sketch.whole ? TUTTI_ROLE_PROBABILITY : TUTTI_ROLE_IGNORED;
}

static void
claim_named_predictions(TuttiMapping *self, gboolean for_numbers)
{
    gboolean wants_chances = !for_numbers || find_kind(self, TUTTI_NAME_PREDICTION) < 0;
    g_autoptr(GHashTable) with_classes = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < self->table->n_columns; i++)
        if (self->roles[i].class_name != NULL)
            g_hash_table_add(with_classes,
                             self->roles[i].model != NULL ? self->roles[i].model : "");
    for (guint i = 0; i < self->table->n_columns; i++) {
        const char *name = self->table->columns[i].name, *model = self->names[i].model;
        TuttiRole role = self->taken[i] ? TUTTI_ROLE_IGNORED : role_by_name(self, i, wants_chances);

        if (!self->taken[i] && g_hash_table_contains(with_classes, name))
            tutti_mapping_assign(self, i, TUTTI_ROLE_PREDICTION, name, NULL);
        else if (role > TUTTI_ROLE_PREDICTION &&
                 g_hash_table_contains(with_classes, model != NULL ? model : ""))
            assign(self, (int)i, TUTTI_ROLE_IGNORED);
        else if (role != TUTTI_ROLE_IGNORED)
            tutti_mapping_assign(self, i, role, model, NULL);
    }
}

/* Settles whether a lone probability is of the positive class or of the predicted one. */
static void
settle_lone_chances(TuttiMapping *self)
{
    for (guint i = 0; i < self->models->len; i++) {
        const TuttiModelColumns *model = self->models->pdata[i];
        int column = model->confidence;

        if (model->probabilities->len == 1 && model->class_names->len == 0)
            column = g_array_index(model->probabilities, int, 0);
        if (column < 0 || self->chosen[column])
            continue;
        if (model->prediction < 0)
            self->roles[column].role = TUTTI_ROLE_PROBABILITY;
        else if (is_confidence(self, model->prediction, column))
            self->roles[column].role = TUTTI_ROLE_CONFIDENCE;
    }
}

static gboolean
could_be_model(const TuttiMapping *self, guint column)
{
    TuttiNameKind kind = self->names[column].kind;

    return !self->taken[column] && self->table->columns[column].type != TUTTI_COLUMN_DATE &&
           (kind == TUTTI_NAME_UNKNOWN || kind == TUTTI_NAME_TARGET || kind >= TUTTI_NAME_SCORE);
}

static gboolean
fits(const TuttiMapping *self, guint column, const TuttiSketch *truth)
{
    TuttiSketch sketch = tutti_sketch_column(&self->table->columns[column]);

    return truth == NULL ? self->table->columns[column].type != TUTTI_COLUMN_TEXT
                         : tutti_sketch_fits(&sketch, truth);
}

/* A column with no telling name is a model if it looks like the truth. Where some do not, the file
 * holds features as well, and only what follows them and the truth is taken. */
static void
claim_by_values(TuttiMapping *self, const TuttiColumn *truth_values, gboolean only_methods)
{
    TuttiSketch sketch =
        truth_values != NULL ? tutti_sketch_column(truth_values) : (TuttiSketch){0};
    const TuttiSketch *truth = truth_values != NULL ? &sketch : NULL;
    int last_feature = -1, last_open = find_last_open(self);

    for (guint i = 0; i < self->table->n_columns; i++)
        if (could_be_model(self, i) && self->names[i].kind != TUTTI_NAME_MODEL &&
            !fits(self, i, truth))
            last_feature = MAX((int)i, self->truth);
    for (guint i = 0; i < self->table->n_columns; i++) {
        gboolean is_method = self->names[i].kind == TUTTI_NAME_MODEL;
        gboolean same_kind = truth != NULL && self->table->columns[i].numbers != NULL &&
                             (truth->labels == NULL || truth->n_labels == 2);

        if (!could_be_model(self, i) || (only_methods && !is_method))
            continue;
        if ((!only_methods && ((int)i == last_open || (is_method && same_kind))) ||
            (fits(self, i, truth) && (is_method || (int)i > last_feature)))
            tutti_mapping_assign(self, i, TUTTI_ROLE_PREDICTION, self->table->columns[i].name,
                                 NULL);
    }
}

static void
guess_truth_by_values(TuttiMapping *self, const TuttiSketch *prediction)
{
    int column =
        tutti_guess_truth(self->table, self->taken, find_last_open(self), prediction, NULL);

    if (column < 0)
        column = find_kind(self, TUTTI_NAME_TARGET);
    self->truth_guessed = column >= 0 && self->names[column].kind != TUTTI_NAME_TARGET;
    assign(self, column, TUTTI_ROLE_TRUTH);
}

/* For a file in which nothing is named as a prediction. */
static void
claim_unnamed(TuttiMapping *self, const TuttiMappingContext *context)
{
    int method = find_kind(self, TUTTI_NAME_MODEL);
    gboolean holds_truth = tutti_file_is_named_as_truth(self->table) && method < 0;

    if (self->truth < 0 && holds_truth && context->truth == NULL)
        assign(self, tutti_guess_target(self->table, self->taken), TUTTI_ROLE_TRUTH);
    if (holds_truth && self->truth >= 0 && self->names[self->truth].kind != TUTTI_NAME_TRUTH)
        return;
    if (self->truth < 0 && find_last_open(self) < 0)
        assign(self, find_kind(self, TUTTI_NAME_TARGET), TUTTI_ROLE_TRUTH);
    if (truth_column(self, context) == NULL && method >= 0) {
        g_autofree gboolean *taken = g_memdup2(self->taken, self->table->n_columns * sizeof *taken);
        TuttiSketch sketch = tutti_sketch_column(&self->table->columns[method]);

        for (guint i = 0; i < self->table->n_columns; i++)
            taken[i] |= self->names[i].kind == TUTTI_NAME_MODEL;
        assign(self, tutti_guess_truth(self->table, taken, -1, &sketch, NULL), TUTTI_ROLE_TRUTH);
        self->truth_guessed = self->truth >= 0;
    }
    claim_by_values(self, truth_column(self, context), FALSE);
    tutti_mapping_gather_models(self);
    /* A submission gives its prediction the name of the target. */
    if (self->models->len == 0 && self->truth >= 0 && !self->chosen[self->truth] &&
        self->names[self->truth].kind != TUTTI_NAME_TRUTH &&
        (context->truth != NULL || find_last_open(self) < 0) &&
        (context->truth != NULL || find_kind(self, TUTTI_NAME_UNKNOWN) < 0))
        assign(self, self->truth, TUTTI_ROLE_PREDICTION);
}

/* KNIME gives the predicted label the name of the target, and so do many submissions that add
 * probabilities. Such a column always follows the top probability, which a truth seldom does. */
static void
reconsider_truth(TuttiMapping *self, const TuttiMappingContext *context)
{
    const TuttiModelColumns *model = self->models->len == 1 ? self->models->pdata[0] : NULL;
    const TuttiColumn *truth = truth_column(self, context);
    gboolean in_doubt;
    TuttiSketch top;
    guint first;

    if (model == NULL || model->prediction >= 0 || model->probabilities->len == 0 ||
        self->truth < 0 || self->chosen[self->truth] ||
        self->names[self->truth].kind == TUTTI_NAME_TRUTH)
        return;
    first = g_array_index(model->probabilities, guint, 0);
    in_doubt = self->names[first].target != NULL || context->truth != NULL || self->truth_guessed;
    top = tutti_mapping_sketch(self, model);
    if (!top.by_class) {
        for (guint i = 0; i < top.n_values; i++)
            top.values[i] = top.values[i] == 0.5 ? NAN : round(top.values[i]);
    }
    if (in_doubt && tutti_sketch_mirrors(&top, truth, NULL)) {
        tutti_mapping_assign(self, self->truth, TUTTI_ROLE_PREDICTION, self->roles[first].model,
                             NULL);
        self->truth_guessed = FALSE;
    }
}

static void
claim_predictions(TuttiMapping *self, const TuttiMappingContext *context)
{
    gboolean for_numbers = predicts_numbers(self, context);

    if (self->from_weka)
        tutti_weka_claim_columns(self);
    if (!for_numbers) {
        g_autoptr(TuttiClasses) known = find_known_classes(self, context);

        tutti_mapping_claim_class_columns(self, known);
        claim_label_and_score(self);
    }
    claim_named_predictions(self, for_numbers);
    tutti_mapping_gather_models(self);
    if (self->models->len == 0) {
        claim_unnamed(self, context);
        return;
    }
    settle_lone_chances(self);
    if (self->truth < 0 && context->truth != NULL) {
        assign(self, find_kind(self, TUTTI_NAME_TARGET), TUTTI_ROLE_TRUTH);
    } else if (self->truth < 0) {
        TuttiSketch prediction = tutti_mapping_sketch(self, self->models->pdata[0]);

        guess_truth_by_values(self, &prediction);
    }
    if (truth_column(self, context) != NULL)
        claim_by_values(self, truth_column(self, context), TRUE);
    tutti_mapping_gather_models(self);
    reconsider_truth(self, context);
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
    self->id = self->truth = self->fold = -1;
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
        claim_predictions(self, context);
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

gboolean
tutti_table_looks_like_outputs(const TuttiTable *table)
{
    g_autoptr(TuttiOutputs) outputs = tutti_outputs_new((TuttiTable *)table, NULL);
    g_autoptr(TuttiMapping) self = tutti_mapping_new(outputs, &(TuttiMappingContext){0});
    gboolean says_truth = self->truth >= 0 && self->names[self->truth].kind == TUTTI_NAME_TRUTH;
    guint n_features = 0, n_telling = 0, n_plain = 0;

    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiName *name = &self->names[i];
        TuttiRole role = self->roles[i].role;

        if (role < TUTTI_ROLE_PREDICTION) {
            n_features += !self->taken[i] && name->kind != TUTTI_NAME_EXTRA;
            continue;
        }
        if ((name->kind == TUTTI_NAME_PREDICTION && name->model == NULL) ||
            (name->kind >= TUTTI_NAME_CLASS_OF_TOOL && name->kind <= TUTTI_NAME_CLASS_PREDICTION &&
             self->truth >= 0))
            return TRUE;
        if (name->kind >= TUTTI_NAME_PREDICTION && name->kind != TUTTI_NAME_SCORE)
            n_telling++;
        else
            n_plain++;
    }
    if (n_telling + n_plain == 0)
        return FALSE;
    if (tutti_file_is_named_as_outputs(table) || says_truth)
        return TRUE;
    if (n_telling > n_plain)
        return n_telling >= n_features || (n_telling > 1 && self->truth >= 0);
    /* What is left is a submission, or a bare list of predictions. */
    if (n_features > 0 || self->models->len > 1)
        return FALSE;
    if (self->id >= 0)
        return self->truth < 0 ? self->names[self->id].kind != TUTTI_NAME_UNKNOWN
                               : self->names[self->truth].kind == TUTTI_NAME_TARGET &&
                                     find_kind(self, TUTTI_NAME_SCORE) < 0 && n_telling > 0;
    return !table->columns[0].named &&
           (table->n_columns == 1 || tutti_sketch_column(&table->columns[0]).shares);
}
