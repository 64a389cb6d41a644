#include "engine/combine/combined-predictor.h"

#include "engine/combine/weighted.h"

/* A model file has features of its own, and so may models that different releases fitted. */
static TuttiMember *
ask(const TuttiCombined *self, const TuttiPredictor *voter, const TuttiDataset *dataset,
    const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiDataset) part = NULL;

    if (!tutti_schema_equal(voter->schema, self->predictor.schema))
        dataset = part = tutti_dataset_new_part(dataset, self->predictor.schema, voter->schema);
    return tutti_predictor_predict(voter, dataset, run, error);
}

static TuttiMember *
combined_predict(const TuttiPredictor *predictor, const TuttiDataset *dataset, const TuttiRun *run,
                 GError **error)
{
    const TuttiCombined *self = (const TuttiCombined *)predictor;
    g_autoptr(GPtrArray) answers =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_member_unref);
    double n_steps = self->voters->len + 1;
    TuttiRun counting = tutti_run_part(run, self->voters->len / n_steps, 1, NULL);

    for (guint i = 0; i < self->voters->len; i++) {
        TuttiRun step = tutti_run_part(run, i / n_steps, (i + 1) / n_steps, NULL);
        TuttiMember *answer = ask(self, self->voters->pdata[i], dataset, &step, error);

        if (answer == NULL)
            return NULL;
        g_ptr_array_add(answers, answer);
    }
    return tutti_combination_apply_fold(self->combination, self->fold, answers, &counting, error);
}

static void
combined_clear(TuttiPredictor *predictor)
{
    TuttiCombined *self = (TuttiCombined *)predictor;

    tutti_combination_unref(self->combination);
    g_ptr_array_unref(self->voters);
}

TuttiPredictor *
tutti_predictor_new_combined(TuttiCombination *combination, gint32 fold, GPtrArray *voters)
{
    static const TuttiPredictorClass klass = {combined_predict, combined_clear};
    const TuttiPredictor *first = voters->pdata[0];
    TuttiCombined *self =
        tutti_predictor_new(sizeof *self, &klass, combination->combiner->id, first->schema);

    for (guint i = 1; i < voters->len; i++) {
        g_autoptr(TuttiSchema) so_far = self->predictor.schema;

        self->predictor.schema =
            tutti_schema_new_union(so_far, ((TuttiPredictor *)voters->pdata[i])->schema);
    }
    self->combination = tutti_combination_ref(combination);
    self->fold = fold;
    self->voters = g_ptr_array_ref(voters);
    return &self->predictor;
}

const TuttiCombined *
tutti_combined_from_predictor(const TuttiPredictor *predictor)
{
    return predictor->klass->predict == combined_predict ? (const TuttiCombined *)predictor : NULL;
}

double *
tutti_combined_dup_weights(const TuttiCombined *self)
{
    const TuttiCombination *combination = self->combination;
    guint n = combination->n_voters;
    TuttiCount count;
    double *weights, total;

    if (combination->combiner->tally != TUTTI_TALLY_MEAN)
        return NULL;
    count =
        tutti_weighted_count(combination, &(TuttiVoters){n}, self->fold >= 0 ? &self->fold : NULL);
    weights = g_memdup2(tutti_count_weights(&count, 0), n * sizeof *weights);
    total = tutti_weights_total(weights, n);
    for (guint i = 0; i < n; i++)
        weights[i] /= total;
    return weights;
}
