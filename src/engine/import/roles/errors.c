/* Finds the columns that are a function of the truth and a prediction, and so are no models. */
#include "engine/import/roles/claims.h"
#include "engine/import/roles/model-columns.h"

/* A prediction is just as much a function of its error, so names or scale have to tell the two
 * apart. Positive where `column` is the error, negative where `source` is, and else 0. */
static int
compare_as_errors(const TuttiMapping *self, guint column, guint source, const TuttiSketch *truth)
{
    int order = tutti_mapping_standing(self, source) - tutti_mapping_standing(self, column);

    if (order == 0)
        order = tutti_mapping_extends_name(self, column, source) -
                tutti_mapping_extends_name(self, source, column);
    if (order == 0)
        order = tutti_sketch_fits(&self->sketches[source], truth) -
                tutti_sketch_fits(&self->sketches[column], truth);
    return order;
}

static void
claim_errors_of(TuttiMapping *self, guint source, const TuttiSketch *prediction,
                const TuttiSketch *truth, GArray *doubtful)
{
    for (guint i = self->table->n_columns, n_seen = 0; i-- > 0 && n_seen < TUTTI_MOST_COMPARED;) {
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
tutti_claim_errors(TuttiMapping *self, const TuttiSketch *truth, GArray *doubtful)
{
    for (guint m = 0; truth != NULL && m < MIN(self->models->len, TUTTI_MOST_COMPARED); m++) {
        g_autoptr(GArray) columns = tutti_model_dup_columns(self->models->pdata[m]);
        TuttiSketch prediction = tutti_model_sketch(self, self->models->pdata[m]);
        guint source = g_array_index(columns, guint, 0);

        if (self->roles[source].role != TUTTI_ROLE_IGNORED)
            claim_errors_of(self, source, &prediction, truth, doubtful);
    }
    tutti_mapping_gather_models(self);
}
