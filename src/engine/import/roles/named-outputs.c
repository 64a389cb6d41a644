/* Finds the outputs whose names say what they are. */
#include "engine/import/roles/claims.h"
#include "engine/import/roles/model-columns.h"

#define CLEARLY_CLOSER 0.2

static TuttiRole
role_by_name(const TuttiMapping *self, guint index, gboolean wants_chances)
{
    const TuttiColumn *column = &self->table->columns[index];
    const TuttiName *name = &self->names[index];
    gboolean holds_numbers = column->type == TUTTI_COLUMN_NUMBER;

    if (name->kind == TUTTI_NAME_PREDICTION && column->type != TUTTI_COLUMN_DATE)
        return TUTTI_ROLE_PREDICTION;
    if (!wants_chances)
        return TUTTI_ROLE_IGNORED;
    /* Words among probabilities are a fault to report, unless the column is about something else.
     */
    if (name->kind == TUTTI_NAME_PROBABILITY && (holds_numbers || name->model == NULL))
        return TUTTI_ROLE_PROBABILITY;
    if (name->kind == TUTTI_NAME_CONFIDENCE && holds_numbers)
        return TUTTI_ROLE_CONFIDENCE;
    if (name->kind == TUTTI_NAME_SCORE && tutti_sketch_is_probability(&self->sketches[index]))
        return TUTTI_ROLE_PROBABILITY;
    return TUTTI_ROLE_IGNORED;
}

/* A file with several targets has predictions for each, and only the truth's are wanted. */
static gboolean
predicts_another_target(const TuttiMapping *self, guint column)
{
    const TuttiSketch *own = &self->sketches[column];

    for (guint i = 0; self->truth >= 0 && i < self->table->n_columns; i++) {
        const TuttiSketch *truth = &self->sketches[self->truth], *other = &self->sketches[i];

        if (self->taken[i] || self->names[i].kind != TUTTI_NAME_TRUTH ||
            tutti_sketch_copies(truth, other) || !tutti_sketch_fits(own, other))
            continue;
        if ((self->names[column].model != NULL &&
             g_strcmp0(self->names[i].target, self->names[column].model) == 0) ||
            !tutti_sketch_fits(own, truth) ||
            tutti_sketch_closeness(own, other) >
                tutti_sketch_closeness(own, truth) + CLEARLY_CLOSER)
            return TRUE;
    }
    return FALSE;
}

/* Beside a plain `forecast` that fits the truth, a `forecast_horizon` that does not is a remark on
 * it. A method's name, a number or a letter in that place is a poor model. */
static gboolean
describes_prediction(const TuttiMapping *self, guint column, const TuttiSketch *truth)
{
    const char *word = self->names[column].model;

    if (truth == NULL || truth->n_present < TUTTI_FEW_ROWS || word == NULL || strlen(word) < 3 ||
        self->table->columns[column].type != TUTTI_COLUMN_NUMBER || tutti_name_is_method(word) ||
        tutti_sketch_fits(&self->sketches[column], truth))
        return FALSE;
    for (guint i = 0; i < self->table->n_columns; i++)
        if (self->names[i].model == NULL && role_by_name(self, i, TRUE) != TUTTI_ROLE_IGNORED &&
            tutti_sketch_fits(&self->sketches[i], truth))
            return TRUE;
    return FALSE;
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
        else if (tutti_is_confidence(&self->sketches[model->prediction], &self->sketches[column]))
            self->roles[column].role = TUTTI_ROLE_CONFIDENCE;
    }
    tutti_mapping_gather_models(self);
}

void
tutti_claim_named_outputs(TuttiMapping *self, const TuttiSketch *truth, TuttiTask task)
{
    gboolean for_numbers = task == TUTTI_TASK_REGRESSION ||
                           (task == TUTTI_TASK_GUESS && truth != NULL && !truth->whole);
    gboolean wants_chances =
        !for_numbers || tutti_mapping_find_kind(self, TUTTI_NAME_PREDICTION) < 0;
    g_autoptr(GHashTable) with_classes = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < self->table->n_columns; i++)
        if (self->roles[i].class_name != NULL)
            g_hash_table_add(with_classes,
                             self->roles[i].model != NULL ? self->roles[i].model : "");
    for (guint i = 0; i < self->table->n_columns; i++) {
        const char *name = self->table->columns[i].name, *model = self->names[i].model;
        TuttiRole role = role_by_name(self, i, wants_chances);

        if (self->taken[i])
            continue;
        if (truth != NULL && g_hash_table_contains(with_classes, name))
            tutti_mapping_assign(self, i, TUTTI_ROLE_PREDICTION, name, NULL);
        else if ((role > TUTTI_ROLE_PREDICTION &&
                  g_hash_table_contains(with_classes, model != NULL ? model : "")) ||
                 (role != TUTTI_ROLE_IGNORED && predicts_another_target(self, i)))
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
        else if (role != TUTTI_ROLE_IGNORED &&
                 !(role == TUTTI_ROLE_PREDICTION && describes_prediction(self, i, truth)))
            tutti_mapping_assign(self, i, role, model, NULL);
    }
    tutti_mapping_gather_models(self);
    settle_lone_chances(self);
}
