/* Finds the columns that enclose a prediction on every row, and so are its bounds. */
#include "engine/import/roles/claims.h"

static gboolean
could_be_bound(const TuttiMapping *self, guint column, guint centre)
{
    const TuttiColumn *columns = self->table->columns;
    const TuttiSketch *own = &self->sketches[column], *other = &self->sketches[centre];
    double correlation;

    if (self->chosen[column] || own->n_distinct < 3)
        return FALSE;
    if (tutti_name_hints(columns[column].name, TUTTI_HINT_QUANTILE))
        return TRUE;
    if (tutti_names_are_siblings(&columns[column], &columns[centre]))
        return FALSE;
    /* Models with different biases keep their order too. */
    if (self->names[column].kind == TUTTI_NAME_MODEL ||
        tutti_name_is_method(self->names[column].model) ||
        (self->names[column].model != NULL && self->names[centre].model != NULL))
        return tutti_mapping_extends_name(self, column, centre) ||
               (!tutti_name_is_method(self->names[column].model) &&
                tutti_name_hints(columns[column].name, TUTTI_HINT_BOUND) &&
                self->names[column].kind != TUTTI_NAME_MODEL);
    /* With no name to go by, a column that is merely shifted is a model with a bias. */
    correlation = tutti_sketch_correlation(own, other);
    return tutti_mapping_standing(self, column) <= tutti_mapping_standing(self, centre) &&
           (tutti_mapping_standing(self, centre) > 0 ||
            (correlation > 0.5 && correlation < 1 - 1e-9 &&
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

    for (guint i = self->table->n_columns; i-- > 0 && numbers->len < TUTTI_MOST_COMPARED;)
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
