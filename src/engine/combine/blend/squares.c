/* With weights w that sum to 1, a blend's squared error is wᵀGw, where G is the Gram matrix of the
 * members' errors. So one pass over each fold serves every fit. */
#include "engine/combine/blend/blend.h"
#include "engine/metrics/gram.h"

TuttiFoldRows
tutti_fold_rows(const TuttiFolds *folds)
{
    TuttiFoldRows self = {g_new(guint32, folds->n_rows), g_new0(gsize, folds->n_folds + 2)};

    for (gsize row = 0; row < folds->n_rows; row++)
        self.starts[folds->of_row[row] + 2]++;
    for (guint fold = 2; fold <= folds->n_folds; fold++)
        self.starts[fold] += self.starts[fold - 1];
    for (gsize row = 0; row < folds->n_rows; row++)
        self.rows[self.starts[folds->of_row[row] + 1]++] = row;
    return self;
}

void
tutti_fold_rows_clear(TuttiFoldRows *self)
{
    g_free(self->rows);
    g_free(self->starts);
}

typedef struct {
    const TuttiFitting *fitting;
    const guint32 *rows;
    guint width; /* Errors on each row: one for a number or two classes, else one for each class. */
} Errors;

static void
fill_errors(gconstpointer data, guint voter, gsize start, guint count, double *values)
{
    const Errors *self = data;
    const TuttiPredictions *given = self->fitting->voters.of[voter];
    const TuttiTarget *target = self->fitting->target;
    const guint32 *row = self->rows + start / self->width;
    guint first = target->n_classes == 2, k = first + start % self->width;

    if (target->task == TUTTI_TASK_REGRESSION) {
        for (guint i = 0; i < count; i++)
            values[i] = CLAMP(given->values[row[i]] - target->values[row[i]], -TUTTI_LARGEST_ERROR,
                              TUTTI_LARGEST_ERROR);
        return;
    }
    for (guint i = 0; i < count; i++) {
        values[i] =
            tutti_predictions_probability(given, *row, k) - (target->classes[*row] == (gint32)k);
        if (++k == target->n_classes) {
            k = first;
            row++;
        }
    }
}

/* Starts from the best single member, so that a wild one never enters the arithmetic. */
static void
solve(const double *gram, double *weights, guint n_voters)
{
    g_autofree double *gradient = NULL;
    guint best = 0;

    for (guint voter = 1; voter < n_voters; voter++)
        best = gram[voter * n_voters + voter] < gram[best * n_voters + best] ? voter : best;
    weights[best] = 1;
    gradient = g_memdup2(gram + best * n_voters, n_voters * sizeof *gram);
    tutti_simplex_minimize(gram, gradient, weights, n_voters, 1e-20);
}

void
tutti_blend_fit_squares(const TuttiFitting *fitting, double *weights, const TuttiRun *run)
{
    const TuttiFolds *folds = fitting->folds;
    guint n_voters = fitting->voters.n_voters, n_classes = fitting->target->n_classes;
    gsize size = (gsize)n_voters * n_voters;
    g_auto(TuttiFoldRows) order = tutti_fold_rows(folds);
    g_autofree double *fold_grams = g_new(double, folds->n_folds *size);
    g_autofree double *fit_grams = g_new0(double, (folds->n_folds + 1) * size);
    int n_threads = tutti_run_threads_for(run, folds->n_rows * size);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint fold = 0; fold < folds->n_folds; fold++) {
        Errors errors = {fitting, order.rows + order.starts[fold], n_classes > 2 ? n_classes : 1};
        gsize n_items = (order.starts[fold + 1] - order.starts[fold]) * errors.width;
        g_autofree double *gram = tutti_gram_new(fill_errors, &errors, n_voters, n_items, run);

        memcpy(fold_grams + fold * size, gram, size * sizeof *gram);
    }
    tutti_fits_gather(folds, fold_grams, size, fit_grams);
    for (guint set = 0; set <= folds->n_folds && !tutti_run_is_cancelled(run); set++) {
        /* No fold is empty, so only a first one can have nothing to learn from. */
        if (set > 0 || (!folds->ordered && folds->n_folds > 1))
            solve(fit_grams + set * size, weights + set * n_voters, n_voters);
    }
}
