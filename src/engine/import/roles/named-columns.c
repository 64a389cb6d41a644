/* Finds the predictions whose names say what they are. */
#include "engine/import/roles/mapping.h"
#include "engine/import/roles/weka.h"

static gboolean
predicts_numbers(const TuttiMapping *self, const TuttiMappingContext *context)
{
    const TuttiColumn *truth = tutti_mapping_truth(self, context);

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
    int stand_ins[] = {tutti_mapping_find_kind(self, TUTTI_NAME_TARGET),
                       tutti_mapping_find_kind(self, TUTTI_NAME_PREDICTION)};

    if (context->classes != NULL)
        tutti_classes_add(classes, context->classes);
    else
        add_labels(classes,
                   context->truth != NULL ? context->truth : tutti_mapping_truth(self, context));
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
            tutti_mapping_find_kind(self, TUTTI_NAME_PREDICTION) < 0 &&
            is_confidence(self, (int)i - 1, i)) {
            tutti_mapping_give(self, (int)i - 1, TUTTI_ROLE_PREDICTION);
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_CONFIDENCE);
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
    if (!wants_chances || (column->type != TUTTI_COLUMN_NUMBER && self->names[index].model != NULL))
        return TUTTI_ROLE_IGNORED;
    /* Spark packs all its probabilities into one cell of text. */
    if (kind == TUTTI_NAME_PROBABILITY &&
        (column->levels == NULL || column->n_levels == 0 || column->levels[0][0] != '['))
        return TUTTI_ROLE_PROBABILITY;
    if (kind == TUTTI_NAME_CONFIDENCE && column->type == TUTTI_COLUMN_NUMBER)
        return TUTTI_ROLE_CONFIDENCE;
    if (kind != TUTTI_NAME_SCORE)
        return TUTTI_ROLE_IGNORED;
    sketch = tutti_sketch_column(column);
    return sketch.shares && !sketch.whole ? TUTTI_ROLE_PROBABILITY : TUTTI_ROLE_IGNORED;
}

static void
claim_named_predictions(TuttiMapping *self, gboolean for_numbers)
{
    gboolean wants_chances =
        !for_numbers || tutti_mapping_find_kind(self, TUTTI_NAME_PREDICTION) < 0;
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
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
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

/* KNIME gives the predicted label the name of the target, and so do many submissions that add
 * probabilities. Such a column always follows the top probability, which a truth seldom does. */
static void
reconsider_truth(TuttiMapping *self, const TuttiMappingContext *context)
{
    const TuttiModelColumns *model = self->models->len == 1 ? self->models->pdata[0] : NULL;
    const TuttiColumn *truth = tutti_mapping_truth(self, context);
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
    if (in_doubt && tutti_sketch_decides(&top, truth)) {
        tutti_mapping_assign(self, self->truth, TUTTI_ROLE_PREDICTION, self->roles[first].model,
                             NULL);
        self->truth_guessed = FALSE;
    }
}

void
tutti_mapping_claim_predictions(TuttiMapping *self, const TuttiMappingContext *context)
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
        tutti_mapping_claim_unnamed(self, context);
        return;
    }
    settle_lone_chances(self);
    if (self->truth < 0 && context->truth != NULL) {
        tutti_mapping_give(self, tutti_mapping_find_kind(self, TUTTI_NAME_TARGET),
                           TUTTI_ROLE_TRUTH);
    } else if (self->truth < 0) {
        TuttiSketch prediction = tutti_mapping_sketch(self, self->models->pdata[0]);

        tutti_mapping_guess_truth_by_values(self, &prediction);
    }
    if (tutti_mapping_truth(self, context) != NULL)
        tutti_mapping_claim_further_models(self, tutti_mapping_truth(self, context));
    tutti_mapping_gather_models(self);
    reconsider_truth(self, context);
}
