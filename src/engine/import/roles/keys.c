/* Finds the columns that say which row is meant, and so are neither truth nor model. */
#include "engine/import/roles/claims.h"
#include "engine/import/roles/guess.h"
#include "engine/table/twins.h"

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

/* Whether it holds each number from 0 or 1 to the last row once, in any order. */
static gboolean
numbers_rows(const TuttiMapping *self, guint index)
{
    const TuttiSketch *sketch = &self->sketches[index];
    double n_rows = (double)self->table->n_rows;

    return self->names[index].kind == TUTTI_NAME_UNKNOWN && sketch->labels == NULL &&
           n_rows >= 2 * TUTTI_FEW_ROWS && sketch->min >= 0 && sketch->max <= n_rows &&
           tutti_column_is_unique(&self->table->columns[index]);
}

/* Then a good prediction may well look like the rows' numbers. */
static gboolean
truth_is_unique(const TuttiMapping *self, const TuttiMappingContext *context)
{
    int named = MAX(tutti_mapping_find_kind(self, TUTTI_NAME_TRUTH),
                    tutti_mapping_find_kind(self, TUTTI_NAME_TARGET));
    const TuttiColumn *truth = named >= 0 ? &self->table->columns[named] : context->truth;

    return truth != NULL && tutti_column_is_unique(truth);
}

static void
claim_marks(TuttiMapping *self, guint column)
{
    TuttiNameKind kind = self->names[column].kind;
    const TuttiSketch *sketch = &self->sketches[column];

    /* Splits that are numbered are folds. */
    if (kind == TUTTI_NAME_SPLIT && sketch->labels == NULL && sketch->n_distinct > 2)
        kind = TUTTI_NAME_FOLD;
    if (kind == TUTTI_NAME_FOLD && self->fold < 0)
        tutti_mapping_give(self, (int)column, TUTTI_ROLE_FOLD);
    else if (kind == TUTTI_NAME_REPEAT && self->repeat < 0)
        tutti_mapping_give(self, (int)column, TUTTI_ROLE_REPEAT);
    else if (kind == TUTTI_NAME_SPLIT && self->split < 0)
        tutti_mapping_give(self, (int)column, TUTTI_ROLE_SPLIT);
    else if (kind == TUTTI_NAME_FOLD || tutti_column_is_position(self->table, column))
        tutti_mapping_give(self, (int)column, TUTTI_ROLE_IGNORED);
}

/* Columns that the dataset has too are its features, unless nothing else would be left. Until the
 * target is known, one that is named like a truth may be it. */
static void
pass_over_features(TuttiMapping *self, const TuttiMappingContext *context)
{
    g_autofree int *twins = tutti_find_twins(self->table, context->data);
    gboolean has_own = FALSE;

    for (guint i = 0; i < self->table->n_columns; i++) {
        if (twins[i] >= 0 && !context->data->columns[twins[i]].named)
            twins[i] = -1;
        has_own |= twins[i] < 0 && !self->taken[i] && self->names[i].kind != TUTTI_NAME_TRUTH;
    }
    for (guint i = 0; i < self->table->n_columns; i++) {
        TuttiNameKind kind = self->names[i].kind;

        if (twins[i] < 0 || self->taken[i])
            continue;
        if (context->target != NULL
                ? has_own || kind < TUTTI_NAME_PREDICTION
                : has_own && kind != TUTTI_NAME_TRUTH && kind != TUTTI_NAME_TARGET)
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
    }
}

void
tutti_claim_keys(TuttiMapping *self, const TuttiMappingContext *context)
{
    int target = tutti_mapping_find_target(self, context);

    if (target >= 0)
        self->taken[target] = TRUE;
    for (guint i = 0; i < self->table->n_columns; i++)
        if (!self->taken[i])
            claim_marks(self, i);
    if (self->id < 0)
        tutti_mapping_give(self, tutti_guess_id(self->table, self->taken), TUTTI_ROLE_ID);
    if (self->id < 0 && first_is_key(self, context))
        tutti_mapping_give(self, 0, TUTTI_ROLE_ID);
    /* A name such as `paid` only ends like an id's. */
    for (guint i = 0; i < self->table->n_columns; i++)
        if (self->names[i].kind == TUTTI_NAME_POSSIBLE_ID && (int)i != self->id &&
            !tutti_column_could_be_id(self->table, i))
            self->names[i].kind = TUTTI_NAME_UNKNOWN;
    for (guint i = 0; self->table->n_columns > 1 && i < self->table->n_columns; i++)
        if (!self->taken[i] && numbers_rows(self, i) && !truth_is_unique(self, context))
            tutti_mapping_give(self, (int)i, TUTTI_ROLE_IGNORED);
    if (context->data != NULL)
        pass_over_features(self, context);
    if (target >= 0)
        self->taken[target] = self->chosen[target];
}
