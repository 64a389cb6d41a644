#include "engine/inspect/diversity.h"

#include "engine/base/memory.h"
#include "engine/base/sum.h"
#include "engine/inspect/ballot.h"
#include "engine/metrics/gram.h"

#include <math.h>

/* Each combination that is being scored takes a member's memory. */
#define MOST_AT_ONCE 4U

typedef struct {
    const TuttiVoters *voters;
    const TuttiTarget *target; /* NULL to correlate the values themselves. */
    double *means;
} Columns;

static void
fill_centred(gconstpointer data, guint voter, gsize start, guint count, double *values)
{
    const Columns *self = data;
    const TuttiPredictions *given = self->voters->of[voter];

    for (gsize row = start; row < start + count; row++) {
        double value;

        if (self->target == NULL)
            value = given->values[row];
        else if (given->n_classes == 0)
            value = self->target->values[row] - given->values[row];
        else
            value = 1 - tutti_predictions_probability(given, row, self->target->classes[row]);
        values[row - start] = value - self->means[voter];
    }
}

static double *
correlate(const TuttiVoters *voters, const TuttiTarget *target, const TuttiRun *run, GError **error)
{
    guint size = voters->n_voters;
    gsize n_rows = voters->of[0]->n_rows;
    g_autofree double *means = g_new0(double, size);
    g_autofree double *column = g_new(double, n_rows);
    g_autofree double *products = NULL;
    Columns columns = {voters, target, means};
    double *correlations;

    for (guint voter = 0; voter < size && !tutti_run_is_cancelled(run); voter++) {
        fill_centred(&columns, voter, 0, n_rows, column);
        means[voter] = tutti_moments(column, n_rows).mean;
    }
    products = tutti_gram_new(fill_centred, &columns, size, n_rows, run);
    if (!tutti_run_check(run, error))
        return NULL;
    correlations = g_new(double, size *size);
    for (guint a = 0; a < size; a++) {
        for (guint b = 0; b < size; b++) {
            double scale = sqrt(products[a * size + a]) * sqrt(products[b * size + b]);

            correlations[a * size + b] =
                scale > 0 ? CLAMP(products[a * size + b] / scale, -1, 1) : NAN;
        }
    }
    return correlations;
}

double *
tutti_error_correlation_new(const TuttiComparison *comparison, const TuttiRun *run, GError **error)
{
    g_return_val_if_fail(comparison->baseline != NULL && comparison->voters->len > 1, NULL);

    return correlate(&comparison->votes, comparison->target, run, error);
}

double *
tutti_agreement_new(const TuttiComparison *comparison, const TuttiRun *run, GError **error)
{
    const GPtrArray *voters = comparison->voters;
    guint size = voters->len;
    g_autofree double *shares = NULL;
    int n_threads = tutti_run_threads_for(run, comparison->n_rows * size);

    g_return_val_if_fail(size > 1, NULL);

    if (comparison->target->task == TUTTI_TASK_REGRESSION)
        return correlate(&comparison->votes, NULL, run, error);
    shares = g_new(double, size *size);
#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint a = 0; a < size; a++) {
        for (guint b = 0; b <= a && !tutti_run_is_cancelled(run); b++) {
            gsize n_apart = tutti_entries_count_differences(voters->pdata[a], voters->pdata[b]);

            shares[a * size + b] = shares[b * size + a] =
                (double)(comparison->n_rows - n_apart) / comparison->n_rows;
        }
    }
    return tutti_run_check(run, error) ? g_steal_pointer(&shares) : NULL;
}

double
tutti_unanimous_share(const TuttiComparison *comparison)
{
    const TuttiVoters *voters = &comparison->votes;
    gsize n_unanimous = 0;

    g_return_val_if_fail(comparison->target->task == TUTTI_TASK_CLASSIFICATION, NAN);

    for (gsize row = 0; row < comparison->n_rows; row++) {
        guint voter = 1;

        while (voter < voters->n_voters &&
               voters->of[voter]->labels[row] == voters->of[0]->labels[row])
            voter++;
        n_unanimous += voter >= voters->n_voters;
    }
    return (double)n_unanimous / comparison->n_rows;
}

static double
score_without(const TuttiComparison *comparison, const TuttiEntry *plain, guint left_out,
              const TuttiRun *run)
{
    const TuttiVoters *all = &comparison->votes;
    g_autofree const TuttiPredictions **others =
        g_memdup2(all->of, all->n_voters * sizeof *all->of);
    TuttiFitting fitting = {{all->n_voters - 1, others}, comparison->target, comparison->folds};
    g_autoptr(TuttiCombination) combination = NULL;
    g_autoptr(TuttiMember) combined = NULL;

    memmove(others + left_out, others + left_out + 1,
            (fitting.voters.n_voters - left_out) * sizeof *others);
    combination = tutti_combination_fit(plain->combiner, &fitting, run);
    combined = tutti_combination_predict(combination, &fitting.voters, NULL, NULL, run);
    return tutti_score_measure(comparison->target, &combined->predictions, comparison->metric, NULL,
                               run);
}

double *
tutti_leave_one_out_new(const TuttiComparison *comparison, const TuttiRun *run, GError **error)
{
    const TuttiEntry *plain = tutti_plain_combination(comparison);
    guint n_voters = comparison->voters->len,
          n_threads =
              MIN((guint)tutti_run_threads_for(run, comparison->n_rows * n_voters * n_voters),
                  MOST_AT_ONCE);
    g_autofree double *changes = g_new(double, n_voters);
    TuttiRun share = tutti_run_quiet(run, 1);

    g_return_val_if_fail(comparison->baseline != NULL && plain != NULL, NULL);

    if (!tutti_memory_check(
            n_threads * tutti_member_bytes(comparison->n_rows, comparison->target->n_classes + 2),
            error))
        return NULL;
#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint voter = 0; voter < n_voters; voter++) {
        if (tutti_run_is_cancelled(run))
            continue;
        changes[voter] =
            score_without(comparison, plain, voter, &share) - plain->scores.of[comparison->metric];
        tutti_run_report(run, (voter + 1.0) / n_voters);
    }
    return tutti_run_check(run, error) ? g_steal_pointer(&changes) : NULL;
}
