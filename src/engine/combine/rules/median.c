#include "engine/combine/rules/rules.h"

#include <math.h>

/* The values of a block stay in the processor's cache while each voter is merged into them. */
#define BLOCK_ROWS 1024

/* Keeps the lower half of each row's values in order. Swapping by minimum and maximum has no
 * branch to mispredict, and runs on several rows at once. */
static void
take_medians(const TuttiVoters *voters, gsize start, gsize end, double *values)
{
    guint n_voters = voters->n_voters, n_kept = n_voters / 2 + 1;
    gsize count = end - start;
    g_autofree double *kept = g_new0(double, n_kept *count);
    double *restrict incoming = values + start;

    for (gsize i = 0; i < n_kept * count; i++)
        kept[i] = INFINITY;
    for (guint voter = 0; voter < n_voters; voter++) {
        memcpy(incoming, voters->of[voter]->values + start, count * sizeof *values);
        for (guint rank = 0; rank < MIN(voter + 1, n_kept); rank++) {
            double *restrict held = kept + rank * count;

#pragma omp simd
            for (gsize i = 0; i < count; i++) {
                double a = held[i], b = incoming[i];

                held[i] = a < b ? a : b;
                incoming[i] = a > b ? a : b;
            }
        }
    }
    for (gsize i = 0; i < count; i++)
        incoming[i] = (kept[(n_voters - 1) / 2 * count + i] + kept[n_voters / 2 * count + i]) / 2;
}

static gsize
predict(const TuttiCombination *self, const TuttiVoters *voters, const gint32 *fold_of_row,
        TuttiPredictions *out, const TuttiRun *run)
{
    int n_threads = tutti_run_threads_for(run, out->n_rows * voters->n_voters);

#pragma omp parallel for schedule(dynamic, 64) num_threads(n_threads)
    for (gsize start = 0; start < out->n_rows; start += BLOCK_ROWS) {
        if (!tutti_run_is_cancelled(run))
            take_medians(voters, start, MIN(start + BLOCK_ROWS, out->n_rows), out->values);
    }
    return 0;
}

static const TuttiCombinationClass median_class = {
    .size = sizeof(TuttiCombination),
    .predict = predict,
};

const TuttiCombiner tutti_median = {
    .id = "median",
    .title = N_("Median of models"),
    .help = N_(
        "The middle one of the models’ predictions, which a single wild model cannot drag away."),
    .task = TUTTI_TASK_REGRESSION,
    .klass = &median_class,
};
