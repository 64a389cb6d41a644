#include "engine/learners/trees/binned.h"

#include "engine/base/memory.h"

static TuttiInput *
list_inputs(const TuttiDataset *dataset)
{
    TuttiInput *inputs = g_new(TuttiInput, dataset->n_features);

    for (guint i = 0; i < dataset->n_features; i++) {
        const TuttiFeature *feature = &dataset->features[i];

        inputs[i] = (TuttiInput){feature->numbers, feature->codes, feature->n_levels};
    }
    return inputs;
}

static TuttiInputs
select_inputs(const TuttiDataset *dataset, const TuttiInput *features, TuttiRows rows)
{
    /* Rows ascend, so these are all the first ones, which are quicker to read without an index. */
    gboolean are_first = rows.n == 0 || tutti_rows_at(rows, rows.n - 1) == rows.n - 1;

    return (TuttiInputs){features, dataset->n_features, are_first ? NULL : rows.index, rows.n};
}

static void
take_rows(TuttiBinned *self, const TuttiFit *fit)
{
    const TuttiTarget *target = fit->dataset->target;
    guint32 *index = g_new(guint32, fit->rows.n);
    gsize n = 0;

    self->n_classes = target->n_classes;
    self->positions = g_new(guint32, fit->rows.n);
    self->weights = g_new(double, fit->rows.n);
    if (target->n_classes > 0)
        self->classes = g_new(gint32, fit->rows.n);
    else
        self->values = g_new(double, fit->rows.n);

    for (gsize i = 0; i < fit->rows.n; i++) {
        index[n] = tutti_rows_at(fit->rows, i);
        self->positions[n] = i;
        self->weights[n] = tutti_fit_weight(fit, i);
        if (target->n_classes > 0)
            self->classes[n] = target->classes[index[n]];
        else
            self->values[n] = target->values[index[n]];
        n += self->weights[n] > 0;
    }
    self->rows = (TuttiRows){index, n};
}

gboolean
tutti_binned_init(TuttiBinned *self, const TuttiFit *fit, const TuttiCuts *cuts, double work_bytes,
                  GError **error)
{
    const TuttiDataset *dataset = fit->dataset;
    double row_bytes = dataset->n_features + 2 * sizeof(guint32) + 2 * sizeof(double);
    g_autofree TuttiInput *features = list_inputs(dataset);
    TuttiInputs inputs;

    if (!tutti_memory_check((double)fit->rows.n * row_bytes + work_bytes, error))
        return FALSE;
    take_rows(self, fit);
    inputs = select_inputs(dataset, features, self->rows);
    if (cuts == NULL)
        cuts = self->cuts = tutti_cuts_new(&inputs, self->spacing, fit->run);
    self->bins = tutti_bins_new(cuts, &inputs, fit->run);
    return tutti_run_check(fit->run, error);
}

void
tutti_binned_clear(TuttiBinned *self)
{
    g_free((gpointer)self->rows.index);
    g_free(self->positions);
    g_free(self->weights);
    g_free(self->values);
    g_free(self->classes);
    g_clear_pointer(&self->bins, tutti_bins_free);
    g_free(self->cuts);
}
