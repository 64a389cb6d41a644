/* Finds the columns that follow from a model's outputs, and so are no models of their own. */
#include "engine/import/roles/claims.h"
#include "engine/import/roles/model-columns.h"

/* Columns are compared in pairs, which a file of thousands of features cannot afford. */
#define MOST_COMPARED 256

/* How surely the name says that the column is a model's own prediction. */
static int
standing(const TuttiMapping *self, guint column)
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

/* As `ETS-lo` does the name `ETS`. */
static gboolean
extends_name(const TuttiMapping *self, guint column, guint other)
{
    return strstr(self->table->columns[column].name, self->table->columns[other].name) != NULL;
}

static gboolean
could_be_bound(const TuttiMapping *self, guint column, guint centre)
{
    const TuttiColumn *columns = self->table->columns;
    const TuttiSketch *own = &self->sketches[column], *other = &self->sketches[centre];

    if (self->chosen[column] || tutti_names_are_siblings(&columns[column], &columns[centre]))
        return FALSE;
    if (self->names[column].kind == TUTTI_NAME_MODEL)
        return extends_name(self, column, centre);
    return standing(self, column) <= standing(self, centre) &&
           (standing(self, centre) > 0 ||
            (tutti_sketch_correlation(own, other) > 0.5 &&
             MAX(own->variance, other->variance) < 3 * MIN(own->variance, other->variance)));
}

/* The pairs of columns that enclose `centre`, of which one at least is not yet known as a bound. */
static GArray *
find_bounds(const TuttiMapping *self, const GArray *numbers, guint centre)
{
    const TuttiSketch *sketches = self->sketches;
    g_autoptr(GArray) above = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < numbers->len; i++) {
        guint high = g_array_index(numbers, guint, i);

        if (tutti_sketch_is_below(&sketches[centre], &sketches[high]) &&
            could_be_bound(self, high, centre))
            g_array_append_val(above, high);
    }
    for (guint i = 0; above->len > 0 && i < numbers->len; i++) {
        guint low = g_array_index(numbers, guint, i);

        if (!tutti_sketch_is_below(&sketches[low], &sketches[centre]) ||
            !could_be_bound(self, low, centre))
            continue;
        for (guint k = 0; k < above->len; k++) {
            guint high = g_array_index(above, guint, k);

            if (!(self->taken[low] && self->taken[high]) &&
                tutti_sketch_is_midway(&sketches[centre], &sketches[low], &sketches[high]))
                g_array_append_vals(pairs, (guint[]){low, high}, 2);
        }
    }
    return pairs;
}

void
tutti_claim_bounds(TuttiMapping *self)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = self->table->n_columns; i-- > 0 && numbers->len < MOST_COMPARED;)
        if ((!self->taken[i] || self->roles[i].role == TUTTI_ROLE_PREDICTION) &&
            self->table->columns[i].type == TUTTI_COLUMN_NUMBER &&
            self->names[i].kind != TUTTI_NAME_TRUTH && self->names[i].kind != TUTTI_NAME_TARGET)
            g_array_append_val(numbers, i);
    /* An inner bound is enclosed too, but by fewer pairs than the prediction is. */
    for (;;) {
        g_autoptr(GArray) most = g_array_new(FALSE, FALSE, sizeof(guint));

        for (guint i = 0; i < numbers->len; i++) {
            guint centre = g_array_index(numbers, guint, i);
            g_autoptr(GArray) pairs = NULL;

            if (self->names[centre].kind == TUTTI_NAME_EXTRA || self->sketches[centre].whole ||
                (self->taken[centre] && !self->chosen[centre]))
                continue;
            pairs = find_bounds(self, numbers, centre);
            if (pairs->len > most->len)
                g_array_append_vals(g_array_set_size(most, 0), pairs->data, pairs->len);
        }
        if (most->len == 0)
            return;
        for (guint i = 0; i < most->len; i++)
            tutti_mapping_give(self, g_array_index(most, int, i), TUTTI_ROLE_IGNORED);
    }
}

/* How much evidence it takes to believe that `column` holds the answers of the model `stem`. */
static TuttiAnswer
evidence_needed(const TuttiMapping *self, guint column, const char *stem, gboolean is_only_model)
{
    const TuttiName *name = &self->names[column];
    const char *text = self->table->columns[column].name;
    const char *own = name->kind == TUTTI_NAME_MODEL ? text : name->model;

    if (name->kind == TUTTI_NAME_TARGET && is_only_model && self->truth >= 0 &&
        tutti_name_hints(text, TUTTI_HINT_ANSWER) &&
        !tutti_sketch_mirrors(&self->sketches[column], &self->sketches[self->truth]))
        return TUTTI_ANSWER_NO;
    if (name->kind == TUTTI_NAME_TARGET || (stem != NULL && g_str_has_prefix(text, stem)))
        return TUTTI_ANSWER_PERHAPS;
    /* Two good models may well agree on every row. */
    if (own != NULL && tutti_name_kind(&(TuttiColumn){(char *)own, TRUE}) == TUTTI_NAME_MODEL)
        return TUTTI_ANSWER_SURELY + 1;
    return self->roles[column].role == TUTTI_ROLE_PREDICTION && own == NULL &&
                   self->sketches[column].n_present >= TUTTI_FEW_ROWS
               ? TUTTI_ANSWER_PERHAPS
               : TUTTI_ANSWER_SURELY;
}

static gboolean
holds_loose_labels(const TuttiMapping *self, guint column)
{
    for (guint m = 0; self->roles[column].role == TUTTI_ROLE_PREDICTION && m < self->models->len;
         m++) {
        const TuttiModelColumns *model = self->models->pdata[m];

        if (model->prediction == (int)column)
            return !self->chosen[column] && model->confidence < 0 && model->probabilities->len == 0;
    }
    return tutti_mapping_is_open(self, column);
}

static void
claim_answers(TuttiMapping *self, const TuttiModelColumns *model, const TuttiChances *chances)
{
    const char *stem = self->roles[chances->column].model;
    gboolean has_label = model->prediction >= 0 && model->probabilities->len > 0;

    for (guint i = 0; i < self->table->n_columns; i++) {
        const char *target = self->names[chances->column].target;
        TuttiAnswer needed;

        if (!self->sketches[i].whole || !holds_loose_labels(self, i) ||
            (has_label && self->taken[i]) ||
            (!tutti_sketch_fits(&chances->likeliest, &self->sketches[i]) &&
             self->names[i].kind != TUTTI_NAME_TARGET))
            continue;
        needed = target != NULL && tutti_table_find(self->table, target) == (int)i
                     ? TUTTI_ANSWER_PERHAPS
                     : evidence_needed(self, i, stem, self->models->len == 1);
        if (tutti_chances_answer(self, chances, i) < needed ||
            (needed == TUTTI_ANSWER_NO &&
             !tutti_sketch_fits(&self->sketches[i], &self->sketches[self->truth])))
            continue;
        tutti_mapping_assign(self, i, has_label ? TUTTI_ROLE_IGNORED : TUTTI_ROLE_PREDICTION,
                             has_label ? NULL : stem, NULL);
        if (self->roles[chances->column].class_name == NULL && !has_label)
            self->roles[chances->column].role =
                tutti_is_confidence(&self->sketches[i], &chances->top) ? TUTTI_ROLE_CONFIDENCE
                                                                       : TUTTI_ROLE_PROBABILITY;
        has_label = TRUE;
    }
}

static gboolean
equals_within_rounding(const TuttiSketch *self, const TuttiSketch *other)
{
    for (guint i = 0; i < self->n_values; i++)
        if (fabs(self->values[i] - other->values[i]) > tutti_rounding_allowance(1))
            return FALSE;
    return self->n_present >= TUTTI_FEW_ROWS;
}

static void
claim_confidence(TuttiMapping *self, const TuttiChances *chances)
{
    for (guint i = 0; i < self->table->n_columns; i++)
        if (i != chances->column && !self->chosen[i] && self->roles[i].class_name == NULL &&
            tutti_sketch_is_probability(&self->sketches[i]) && (int)i != self->truth &&
            !equals_within_rounding(&self->sketches[i], &chances->top) &&
            equals_within_rounding(&self->sketches[i], &chances->confidence))
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
}

/* A prediction is just as much a function of its error, so names or scale have to tell the two
 * apart. Positive where `column` is the error, negative where `source` is, and else 0. */
static int
compare_as_errors(const TuttiMapping *self, guint column, guint source, const TuttiSketch *truth)
{
    int order = standing(self, source) - standing(self, column);

    if (order == 0)
        order = extends_name(self, column, source) - extends_name(self, source, column);
    if (order == 0)
        order = tutti_sketch_fits(&self->sketches[source], truth) -
                tutti_sketch_fits(&self->sketches[column], truth);
    return order;
}

static void
claim_errors(TuttiMapping *self, guint source, const TuttiSketch *prediction,
             const TuttiSketch *truth, GArray *doubtful)
{
    for (guint i = self->table->n_columns, n_seen = 0; i-- > 0 && n_seen < MOST_COMPARED;) {
        int order;

        if (i == source || self->chosen[i] ||
            !(tutti_mapping_is_open(self, i) || self->roles[i].role == TUTTI_ROLE_PREDICTION))
            continue;
        n_seen++;
        if (!tutti_sketch_is_error(&self->sketches[i], truth, prediction))
            continue;
        order = compare_as_errors(self, i, source, truth);
        /* An error of another form, such as an absolute one, does not give the prediction back. */
        if (order > 0 ||
            (order == 0 && !tutti_sketch_is_error(prediction, truth, &self->sketches[i]))) {
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
        } else if (order == 0 && tutti_sketch_closeness(&self->sketches[i], truth) <=
                                     tutti_sketch_closeness(prediction, truth)) {
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
            self->taken[i] = FALSE;
            g_array_append_vals(doubtful, (guint[]){source, i}, 2);
        }
    }
}

void
tutti_claim_derived(TuttiMapping *self, const TuttiSketch *truth, TuttiTask task, GArray *doubtful)
{
    gboolean for_classes = task != TUTTI_TASK_REGRESSION && (truth == NULL || truth->whole);
    TuttiChances chances;

    for (guint m = 0; for_classes && m < self->models->len; m++) {
        if (tutti_model_chances(self, self->models->pdata[m], &chances) &&
            self->roles[chances.column].role >= TUTTI_ROLE_PREDICTION) {
            claim_confidence(self, &chances);
            claim_answers(self, self->models->pdata[m], &chances);
        }
    }
    tutti_mapping_gather_models(self);
    for (guint m = 0; truth != NULL && m < MIN(self->models->len, MOST_COMPARED); m++) {
        g_autoptr(GArray) columns = tutti_model_dup_columns(self->models->pdata[m]);
        TuttiSketch prediction = tutti_model_sketch(self, self->models->pdata[m]);
        guint source = g_array_index(columns, guint, 0);

        if (self->roles[source].role != TUTTI_ROLE_IGNORED)
            claim_errors(self, source, &prediction, truth, doubtful);
    }
    tutti_mapping_gather_models(self);
}
