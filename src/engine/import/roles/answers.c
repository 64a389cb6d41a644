/* Finds the columns that are a function of a model's own outputs, and so belong to that model. */
#include "engine/base/format.h"
#include "engine/import/roles/claims.h"
#include "engine/import/roles/model-columns.h"

/* How much evidence it takes to believe that `column` holds the answers of the model `stem`. */
static TuttiAnswer
evidence_needed(const TuttiMapping *self, guint column, const char *stem, gboolean is_only_model)
{
    const TuttiName *name = &self->names[column];
    const char *text = self->table->columns[column].name;
    const char *own = name->kind == TUTTI_NAME_MODEL ? text : name->model;

    if (name->kind == TUTTI_NAME_TARGET && is_only_model && self->truth >= 0 &&
        tutti_name_hints(text, TUTTI_HINT_ANSWER))
        return TUTTI_ANSWER_NO;
    if (name->kind == TUTTI_NAME_TARGET || (stem != NULL && g_str_has_prefix(text, stem)))
        return TUTTI_ANSWER_PERHAPS;
    /* Two good models may well agree on every row. */
    if (tutti_name_is_method(own) || (own != NULL && tutti_name_is_method(stem)))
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

/* Whether the labels are the upper one just where `chances` pass a half. */
static gboolean
is_rounded(const TuttiSketch *labels, const TuttiSketch *chances)
{
    for (guint i = 0; i < labels->n_values; i++)
        if (labels->values[i] == labels->max ? chances->values[i] < 0.5 : chances->values[i] > 0.5)
            return FALSE;
    return TRUE;
}

/* The truth under a second name is a cut of any probability that ranks the rows rightly, and as the
 * model's vote would hide its mistakes. */
static gboolean
is_truth_again(const TuttiMapping *self, guint column, const TuttiChances *chances)
{
    const TuttiSketch *labels = &self->sketches[column];

    return !self->taken[column] && self->truth >= 0 &&
           tutti_sketch_mirrors(labels, &self->sketches[self->truth]) &&
           !tutti_is_confidence(labels, &chances->top) && !is_rounded(labels, &chances->top);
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
            (has_label && self->taken[i]) || is_truth_again(self, i, chances) ||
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

/* A model may give its labels both in words and in numbers, and must not vote twice. */
static void
claim_respelling(TuttiMapping *self, guint label)
{
    const TuttiSketch *words = &self->sketches[label];

    if (words->labels == NULL || words->n_distinct < 2 || words->n_present < TUTTI_FEW_ROWS ||
        tutti_name_is_method(self->roles[label].model))
        return;
    for (guint i = 0; i < self->table->n_columns; i++) {
        const TuttiSketch *numbers = &self->sketches[i];

        if (self->roles[i].role != TUTTI_ROLE_PREDICTION || numbers->labels != NULL ||
            !numbers->whole || !tutti_sketch_mirrors(words, numbers))
            continue;
        if (holds_loose_labels(self, label))
            tutti_mapping_give(self, (int)label, TUTTI_ROLE_IGNORED);
        else if (holds_loose_labels(self, i) && !tutti_name_is_method(self->roles[i].model))
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
        return;
    }
}

/* As a model of its own, the column after the labels would never once give the first class. */
static gboolean
precedes_confidence(const TuttiMapping *self, guint label)
{
    const TuttiSketch *labels = &self->sketches[label], *next = labels + 1;

    return label + 1 < self->table->n_columns && !self->chosen[label + 1] &&
           self->roles[label + 1].role == TUTTI_ROLE_PREDICTION &&
           self->names[label + 1].kind == TUTTI_NAME_UNKNOWN && next->n_present >= TUTTI_FEW_ROWS &&
           tutti_sketch_is_probability(next) && tutti_is_confidence(labels, next) &&
           !tutti_names_are_siblings(&self->table->columns[label],
                                     &self->table->columns[label + 1]);
}

/* A model with labels alone may have its probability under a name that does not say so. */
static void
claim_sources(TuttiMapping *self, guint label)
{
    const TuttiSketch *labels = &self->sketches[label];
    const char *stem = self->roles[label].model;

    if (precedes_confidence(self, label)) {
        tutti_mapping_assign(self, label + 1, TUTTI_ROLE_CONFIDENCE, stem, NULL);
        return;
    }
    for (guint i = self->table->n_columns, n_seen = 0; i-- > 0 && n_seen < TUTTI_MOST_COMPARED;) {
        const TuttiSketch *other = &self->sketches[i];
        gboolean is_namesake = stem != NULL && g_str_has_prefix(self->table->columns[i].name, stem);
        TuttiAnswer answer;

        if (!tutti_mapping_is_open(self, i) || !tutti_sketch_is_probability(other))
            continue;
        n_seen++;
        answer = tutti_sketch_answers(labels, other, other);
        if (is_namesake
                ? answer >= TUTTI_ANSWER_PERHAPS
                : answer == TUTTI_ANSWER_SURELY && is_rounded(labels, other) &&
                      self->names[i].kind != TUTTI_NAME_MODEL && !tutti_name_is_method(stem)) {
            tutti_mapping_assign(self, i, TUTTI_ROLE_PROBABILITY, stem, NULL);
            return;
        }
    }
}

/* A single probability that is high where the label is the first class is that class's. */
static void
name_contrary_class(TuttiMapping *self, const TuttiModelColumns *model)
{
    const TuttiSketch *labels = &self->sketches[model->prediction];
    guint column = g_array_index(model->probabilities, guint, 0);

    if (self->roles[column].class_name != NULL || self->chosen[column] ||
        !tutti_sketch_is_binary(labels) ||
        tutti_sketch_correlation(labels, &self->sketches[column]) > -TUTTI_CONTRARY)
        return;
    self->roles[column].class_name =
        g_strdup(labels->labels != NULL ? labels->labels[0] : tutti_format_exact(labels->min).text);
}

void
tutti_claim_answers(TuttiMapping *self)
{
    TuttiChances chances;

    for (guint m = 0; m < self->models->len; m++) {
        if (tutti_model_chances(self, self->models->pdata[m], &chances) &&
            self->roles[chances.column].role >= TUTTI_ROLE_PREDICTION) {
            claim_confidence(self, &chances);
            claim_answers(self, self->models->pdata[m], &chances);
        }
    }
    tutti_mapping_gather_models(self);
    for (guint m = 0; m < MIN(self->models->len, TUTTI_MOST_COMPARED); m++) {
        const TuttiModelColumns *model = self->models->pdata[m];

        if (model->prediction < 0 || !self->sketches[model->prediction].whole)
            continue;
        claim_respelling(self, model->prediction);
        if (self->roles[model->prediction].role != TUTTI_ROLE_PREDICTION)
            continue;
        if (model->probabilities->len == 0 && model->confidence < 0)
            claim_sources(self, model->prediction);
        else if (model->probabilities->len == 1)
            name_contrary_class(self, model);
    }
    tutti_mapping_gather_models(self);
}
