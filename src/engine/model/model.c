#include "engine/model/model.h"

#include "engine/base/note.h"
#include "engine/metrics/scores.h"

#include <math.h>

gpointer
tutti_model_new(gsize size, const TuttiModelClass *klass, guint n_outputs)
{
    TuttiModel *self = g_atomic_rc_box_alloc0(size);

    self->klass = klass;
    self->n_outputs = n_outputs;
    self->notes = tutti_notes_new();
    return self;
}

gboolean
tutti_model_predict(const TuttiModel *self, const TuttiDataset *dataset, TuttiRows rows,
                    double *out, const TuttiRun *run, GError **error)
{
    if (rows.n > 0)
        self->klass->predict(self, dataset, rows, out, run);
    return tutti_run_check(run, error);
}

gsize
tutti_model_count_bytes(const TuttiModel *self)
{
    return self->klass->count_bytes(self);
}

TuttiModel *
tutti_model_ref(TuttiModel *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
model_clear(gpointer data)
{
    TuttiModel *self = data;

    if (self->klass->clear != NULL)
        self->klass->clear(self);
    g_ptr_array_unref(self->notes);
}

void
tutti_model_unref(TuttiModel *self)
{
    g_atomic_rc_box_release_full(self, model_clear);
}

double
tutti_softmax_and_sum(double *scores, guint n_classes, double *top)
{
    guint best = tutti_most_probable(scores, n_classes);
    double highest = scores[best], total = 1;

    /* The best class's exponential is 1, which for two classes halves the work. */
    scores[best] = 1;
    for (guint i = 0; i + 1 < n_classes; i++) {
        guint k = i + (i >= best);

        scores[k] = exp(scores[k] - highest);
        total += scores[k];
    }
    for (guint k = 0; k < n_classes; k++)
        scores[k] /= total;
    *top = highest;
    return total;
}

void
tutti_softmax(double *scores, guint n_classes)
{
    double top;

    tutti_softmax_and_sum(scores, n_classes, &top);
}
