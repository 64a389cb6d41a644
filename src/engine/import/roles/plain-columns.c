/* Tells predictions, the truth and features apart by their values, where names do not. */
#include "engine/import/roles/mapping.h"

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

/* The last column that is unlike the truth, and so shows that the file holds features; or -1. */
static int
find_last_feature(const TuttiMapping *self, const TuttiSketch *truth)
{
    for (guint i = self->table->n_columns; i-- > 0;)
        if (could_be_model(self, i) && self->names[i].kind != TUTTI_NAME_MODEL &&
            !fits(self, i, truth))
            return (int)i;
    return -1;
}

/* The truth and then only numbers, half of them like it: the others are poor models, not features.
 */
static gboolean
holds_only_models(const TuttiMapping *self, const TuttiSketch *truth)
{
    int balance = 0;

    for (guint i = 0; i < self->table->n_columns; i++) {
        if (!could_be_model(self, i))
            continue;
        if ((int)i < self->truth || self->table->columns[i].type != TUTTI_COLUMN_NUMBER)
            return FALSE;
        balance += fits(self, i, truth) ? 1 : -1;
    }
    return balance >= 0;
}

static void
claim_whole_model(TuttiMapping *self, guint column)
{
    tutti_mapping_assign(self, column, TUTTI_ROLE_PREDICTION, self->table->columns[column].name,
                         NULL);
}

/* Beside named predictions, another column is a model only if it is named for a method, or repeats
 * the truth's own words in a file that has no features. */
void
tutti_mapping_claim_further_models(TuttiMapping *self, const TuttiColumn *truth_values)
{
    TuttiSketch truth = tutti_sketch_column(truth_values);
    gboolean takes_words = truth.labels != NULL && find_last_feature(self, &truth) < 0;

    for (guint i = 0; i < self->table->n_columns; i++)
        if (could_be_model(self, i) &&
            (self->names[i].kind == TUTTI_NAME_MODEL ||
             (takes_words && (int)i > self->truth && self->table->columns[i].codes != NULL)) &&
            fits(self, i, &truth))
            claim_whole_model(self, i);
}

/* A column with no telling name is a model if it looks like the truth. Where the file holds
 * features as well, it must also follow another model, or come after them and the truth, unless
 * that would leave no model. */
static void
claim_by_values(TuttiMapping *self, const TuttiColumn *truth_values)
{
    TuttiSketch sketch =
        truth_values != NULL ? tutti_sketch_column(truth_values) : (TuttiSketch){0};
    const TuttiSketch *truth = truth_values != NULL ? &sketch : NULL;
    int last_feature = find_last_feature(self, truth),
        only_open = tutti_mapping_find_only_open(self);
    int bounds[] = {last_feature >= 0 ? MAX(last_feature, self->truth) : -1, self->truth};
    gboolean takes_numbers = truth != NULL && (truth->labels == NULL || truth->n_labels == 2);
    gboolean takes_all = holds_only_models(self, truth);
    guint n_claimed = 0;

    for (guint pass = 0; pass < G_N_ELEMENTS(bounds) && n_claimed == 0; pass++) {
        for (guint i = 0; i < self->table->n_columns; i++) {
            gboolean is_method = self->names[i].kind == TUTTI_NAME_MODEL;
            gboolean follows_model = i > 0 && self->roles[i - 1].role == TUTTI_ROLE_PREDICTION;

            if (!could_be_model(self, i))
                continue;
            if (takes_all || (int)i == only_open ||
                (is_method && takes_numbers && self->table->columns[i].numbers != NULL) ||
                ((is_method || follows_model || (int)i > bounds[pass]) && fits(self, i, truth))) {
                claim_whole_model(self, i);
                n_claimed++;
            }
        }
    }
}

/* Tools put the truth just before their predictions. */
static int
find_open_before_predictions(const TuttiMapping *self)
{
    int found = -1;

    for (guint i = 0; i < self->table->n_columns && self->roles[i].role < TUTTI_ROLE_PREDICTION;
         i++)
        if (!self->taken[i])
            found = (int)i;
    return found;
}

void
tutti_mapping_guess_truth_by_values(TuttiMapping *self, const TuttiSketch *prediction)
{
    int column = tutti_guess_truth(self->table, self->taken, find_open_before_predictions(self),
                                   prediction, NULL);

    if (column < 0 &&
        tutti_column_suits(self->table, tutti_mapping_find_only_open(self), prediction))
        column = tutti_mapping_find_only_open(self);
    if (column < 0)
        column = tutti_mapping_find_kind(self, TUTTI_NAME_TARGET);
    self->truth_guessed = column >= 0 && self->names[column].kind != TUTTI_NAME_TARGET;
    tutti_mapping_give(self, column, TUTTI_ROLE_TRUTH);
}

/* The one column of two values among nothing but probabilities, unless it only rounds them. */
static int
find_truth_of_chances(const TuttiMapping *self)
{
    int truth = -1, first = -1;
    TuttiSketch sketch;

    for (guint i = 0; i < self->table->n_columns; i++) {
        if (!could_be_model(self, i))
            continue;
        sketch = tutti_sketch_column(&self->table->columns[i]);
        if (sketch.shares && !sketch.whole)
            first = first < 0 ? (int)i : first;
        else if (truth < 0 && sketch.n_distinct == 2 && sketch.whole &&
                 self->names[i].kind == TUTTI_NAME_UNKNOWN)
            truth = (int)i;
        else
            return -1;
    }
    if (truth < 0 || first < 0)
        return -1;
    sketch = tutti_sketch_column(&self->table->columns[first]);
    return tutti_sketch_correlation(&sketch, &self->table->columns[truth], NULL) > 0.3 &&
                   !tutti_sketch_decides(&sketch, &self->table->columns[truth])
               ? truth
               : -1;
}

static void
guess_truth_beside_models(TuttiMapping *self, int method)
{
    int truth = find_truth_of_chances(self);

    if (truth < 0 && method >= 0) {
        g_autofree gboolean *taken = g_memdup2(self->taken, self->table->n_columns * sizeof *taken);
        TuttiSketch sketch = tutti_sketch_column(&self->table->columns[method]);

        for (guint i = 0; i < self->table->n_columns; i++)
            taken[i] |= self->names[i].kind == TUTTI_NAME_MODEL;
        truth = tutti_guess_truth(self->table, taken, -1, &sketch, NULL);
    }
    tutti_mapping_give(self, truth, TUTTI_ROLE_TRUTH);
    self->truth_guessed = truth >= 0;
}

void
tutti_mapping_claim_unnamed(TuttiMapping *self, const TuttiMappingContext *context)
{
    int method = tutti_mapping_find_kind(self, TUTTI_NAME_MODEL);
    gboolean holds_truth = tutti_file_is_named_as_truth(self->table) && method < 0;

    if (self->truth < 0 && holds_truth && context->truth == NULL)
        tutti_mapping_give(self, tutti_guess_target(self->table, self->taken), TUTTI_ROLE_TRUTH);
    if (holds_truth && self->truth >= 0 && self->names[self->truth].kind != TUTTI_NAME_TRUTH)
        return;
    if (self->truth < 0 && tutti_mapping_find_only_open(self) < 0)
        tutti_mapping_give(self, tutti_mapping_find_kind(self, TUTTI_NAME_TARGET),
                           TUTTI_ROLE_TRUTH);
    if (tutti_mapping_truth(self, context) == NULL && !context->without_truth)
        guess_truth_beside_models(self, method);
    claim_by_values(self, tutti_mapping_truth(self, context));
    tutti_mapping_gather_models(self);
    /* A submission gives its prediction the name of the target. */
    if (self->models->len == 0 && self->truth >= 0 && !self->chosen[self->truth] &&
        self->names[self->truth].kind != TUTTI_NAME_TRUTH &&
        (context->truth != NULL || tutti_mapping_find_kind(self, TUTTI_NAME_UNKNOWN) < 0))
        tutti_mapping_give(self, self->truth, TUTTI_ROLE_PREDICTION);
}
