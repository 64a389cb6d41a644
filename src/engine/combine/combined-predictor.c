#include "engine/combine/combined-predictor.h"

typedef struct {
    TuttiPredictor predictor;
    TuttiCombination *combination;
    GPtrArray *voters;
} Combined;

/* Models that different releases fitted may take different features from one table. */
static TuttiMember *
ask(const Combined *self, const TuttiPredictor *voter, const TuttiDataset *dataset,
    const TuttiRun *run, GError **error)
{
    return tutti_schema_equal(voter->schema, self->predictor.schema)
               ? tutti_predictor_predict(voter, dataset, run, error)
               : tutti_predictor_predict_table(voter, dataset->table, NULL, run, error);
}

static TuttiMember *
combined_predict(const TuttiPredictor *predictor, const TuttiDataset *dataset, const TuttiRun *run,
                 GError **error)
{
    const Combined *self = (const Combined *)predictor;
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
    return tutti_combination_apply(self->combination, answers, &counting, error);
}

static void
combined_clear(TuttiPredictor *predictor)
{
    Combined *self = (Combined *)predictor;

    tutti_combination_unref(self->combination);
    g_ptr_array_unref(self->voters);
}

TuttiPredictor *
tutti_predictor_new_combined(TuttiCombination *combination, GPtrArray *voters)
{
    static const TuttiPredictorClass klass = {combined_predict, combined_clear};
    const TuttiPredictor *first = voters->pdata[0];
    Combined *self =
        tutti_predictor_new(sizeof *self, &klass, combination->combiner->id, first->schema);

    self->combination = tutti_combination_ref(combination);
    self->voters = g_ptr_array_ref(voters);
    return &self->predictor;
}
