#include "engine/model/predictor.h"

#include "engine/base/memory.h"

void
tutti_member_set_prediction(TuttiMember *member, gsize row, const double *prediction)
{
    TuttiPredictions *to = &member->predictions;

    if (to->n_classes == 0) {
        to->values[row] = *prediction;
        return;
    }
    memcpy(to->probabilities + row * to->n_classes, prediction, to->n_classes * sizeof(double));
    to->labels[row] = (gint32)tutti_most_probable(prediction, to->n_classes);
}

gboolean
tutti_model_fill_member(const TuttiModel *model, const TuttiDataset *dataset, TuttiRows rows,
                        TuttiMember *member, const TuttiRun *run, GError **error)
{
    g_autofree double *out = g_malloc_n(rows.n, model->n_outputs * sizeof *out);

    if (!tutti_model_predict(model, dataset, rows, out, run, error))
        return FALSE;
    for (gsize i = 0; i < rows.n; i++)
        tutti_member_set_prediction(member, tutti_rows_at(rows, i), out + i * model->n_outputs);
    return TRUE;
}

gpointer
tutti_predictor_new(gsize size, const TuttiPredictorClass *klass, const char *name,
                    TuttiSchema *schema)
{
    TuttiPredictor *self = g_atomic_rc_box_alloc0(size);

    self->klass = klass;
    self->name = g_strdup(name);
    self->schema = tutti_schema_ref(schema);
    return self;
}

static TuttiMember *
predict_with_model(const TuttiPredictor *self, const TuttiDataset *dataset, const TuttiRun *run,
                   GError **error)
{
    g_autoptr(TuttiMember) member = NULL;

    if (!tutti_memory_check(2.0 * dataset->n_rows * self->model->n_outputs * sizeof(double), error))
        return NULL;
    member = tutti_member_new(self->name, TUTTI_SOURCE_TRAINED, dataset->n_rows,
                              self->schema->n_classes, TRUE);
    if (!tutti_model_fill_member(self->model, dataset, (TuttiRows){.n = dataset->n_rows}, member,
                                 run, error))
        return NULL;
    return g_steal_pointer(&member);
}

TuttiPredictor *
tutti_predictor_new_for_model(const char *name, TuttiSchema *schema, TuttiModel *model)
{
    static const TuttiPredictorClass klass = {predict_with_model};
    TuttiPredictor *self = tutti_predictor_new(sizeof *self, &klass, name, schema);

    self->model = tutti_model_ref(model);
    return self;
}

TuttiMember *
tutti_predictor_predict(const TuttiPredictor *self, const TuttiDataset *dataset,
                        const TuttiRun *run, GError **error)
{
    g_return_val_if_fail(dataset->n_features == self->schema->n_features, NULL);
    return self->klass->predict(self, dataset, run, error);
}

TuttiMember *
tutti_predictor_predict_table(const TuttiPredictor *self, TuttiTable *table, GPtrArray *notes,
                              const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiDataset) dataset =
        tutti_dataset_new_matched(self->schema, table, NULL, notes, error);

    return dataset != NULL ? tutti_predictor_predict(self, dataset, run, error) : NULL;
}

TuttiPredictor *
tutti_predictor_ref(TuttiPredictor *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
predictor_clear(gpointer data)
{
    TuttiPredictor *self = data;

    if (self->klass->clear != NULL)
        self->klass->clear(self);
    g_clear_pointer(&self->model, tutti_model_unref);
    tutti_schema_unref(self->schema);
    g_free(self->name);
}

void
tutti_predictor_unref(TuttiPredictor *self)
{
    g_atomic_rc_box_release_full(self, predictor_clear);
}
