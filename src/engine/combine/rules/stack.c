#include "engine/combine/stack/stack.h"
#include "engine/base/variant.h"
#include "engine/combine/rules/rules.h"

#include <math.h>

#define BLOCK_ROWS 1024

typedef struct {
    TuttiCombination parent;
    double *models;
} Stack;

static gsize
count_numbers(const TuttiCombination *self)
{
    return (self->n_folds + (gsize)1) * tutti_stack_model_size(self->n_voters, self->n_classes);
}

const double *
tutti_stack_get_model(const TuttiCombination *self, gint32 fold)
{
    if (self->combiner != &tutti_stack)
        return NULL;
    return ((const Stack *)self)->models +
           (fold >= 0 ? (guint)fold : self->n_folds) *
               tutti_stack_model_size(self->n_voters, self->n_classes);
}

static gboolean
are_copies(const TuttiVoters *voters)
{
    const TuttiPredictions *first = voters->of[0];

    for (guint voter = 1; voter < voters->n_voters; voter++) {
        for (gsize row = 0; row < first->n_rows; row++) {
            if (first->n_classes == 0
                    ? first->values[row] != voters->of[voter]->values[row]
                    : tutti_predictions_probability(first, row, 0) !=
                              tutti_predictions_probability(voters->of[voter], row, 0) ||
                          first->labels[row] != voters->of[voter]->labels[row])
                return FALSE;
        }
    }
    return TRUE;
}

static void
fit(TuttiCombination *self, const TuttiFitting *fitting, const TuttiRun *run)
{
    gsize size = tutti_stack_model_size(self->n_voters, self->n_classes);
    double *models = ((Stack *)self)->models = g_new(double, count_numbers(self));

    for (gsize i = 0; i < count_numbers(self); i++)
        models[i] = i % size < self->n_voters ? 1.0 / self->n_voters : 0;
    /* Correcting one model's bias would pass for a gain from combining. */
    if (are_copies(&fitting->voters))
        return;
    if (self->n_classes == 0)
        tutti_stack_fit_linear(fitting, models, run);
    else
        tutti_stack_fit_logistic(fitting, models, run);
}

TuttiCombination *
tutti_stack_fit_elsewhere(const TuttiVoters *voters, const TuttiTarget *target, guint n_folds,
                          const TuttiRun *run)
{
    g_autoptr(TuttiFolds) whole = tutti_folds_new(target->n_rows, 1);
    gsize size = tutti_stack_model_size(voters->n_voters, target->n_classes);
    g_autofree double *fitted = NULL;
    Stack *self;

    memset(whole->of_row, 0, target->n_rows * sizeof *whole->of_row);
    self =
        (Stack *)tutti_combination_fit(&tutti_stack, &(TuttiFitting){*voters, target, whole}, run);
    fitted = self->models;
    self->parent.n_folds = n_folds;
    self->models = g_new(double, count_numbers(&self->parent));
    for (gsize i = 0; i <= n_folds; i++)
        memcpy(self->models + i * size, fitted + size, size * sizeof *fitted);
    return &self->parent;
}

static void
predict_row(const double *model, const TuttiVoters *voters, gsize row, double *logs,
            TuttiPredictions *out)
{
    if (out->n_classes > 0) {
        double *probabilities = out->probabilities + row * out->n_classes;

        tutti_stack_predict_classes(model, voters, row, logs, probabilities);
        out->labels[row] = (gint32)tutti_most_probable(probabilities, out->n_classes);
        return;
    }
    out->values[row] = model[voters->n_voters];
    for (guint voter = 0; voter < voters->n_voters; voter++)
        out->values[row] += model[voter] * voters->of[voter]->values[row];
}

static gsize
predict(const TuttiCombination *self, const TuttiVoters *voters, const gint32 *fold_of_row,
        TuttiPredictions *out, const TuttiRun *run)
{
    gsize row_size = (gsize)self->n_voters * MAX(self->n_classes, 1);
    int n_threads = tutti_run_threads_for(run, out->n_rows * row_size);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (gsize start = 0; start < out->n_rows; start += BLOCK_ROWS) {
        g_autofree double *logs = g_new(double, row_size);
        gsize end = tutti_run_is_cancelled(run) ? start : MIN(start + BLOCK_ROWS, out->n_rows);

        for (gsize row = start; row < end; row++)
            predict_row(tutti_stack_get_model(self, fold_of_row != NULL ? fold_of_row[row] : -1),
                        voters, row, logs, out);
    }
    return 0;
}

static void
store(const TuttiCombination *self, GVariantBuilder *record)
{
    tutti_variant_put_array(record, "coefficients", "d", ((const Stack *)self)->models,
                            count_numbers(self));
}

static gboolean
restore(TuttiCombination *self, GVariant *record)
{
    const double *models = ((Stack *)self)->models =
        tutti_variant_dup_array(record, "coefficients", "d", count_numbers(self));

    for (gsize i = 0; models != NULL && i < count_numbers(self); i++)
        if (!isfinite(models[i]))
            return FALSE;
    return models != NULL;
}

static void
clear(TuttiCombination *self)
{
    g_free(((Stack *)self)->models);
}

static const TuttiCombinationClass stack_class = {
    .size = sizeof(Stack),
    .fit = fit,
    .predict = predict,
    .store = store,
    .restore = restore,
    .clear = clear,
};

const TuttiCombiner tutti_stack = {
    .id = "stack",
    .title = N_("Stacking"),
    .help =
        N_("A linear or logistic model that learns from the models’ predictions. Unlike a blend, "
           "it can shift, stretch or subtract them. Each row is scored by one fitted without "
           "it."),
    .task = TUTTI_TASK_GUESS,
    .klass = &stack_class,
    .needs_truth = TRUE,
    .may_be_absent = TRUE,
};
