#include "engine/combine/tally.h"

#include "engine/model/vote.h"

#include <math.h>

/* The sums of a block stay in the processor's cache while each voter is added to them. */
#define BLOCK_CELLS 2048

const double *
tutti_count_weights(const TuttiCount *self, gsize row)
{
    return self->weights +
           (self->fold_of_row != NULL ? self->fold_of_row[row] * self->voters.n_voters : 0);
}

static inline void
add_scaled(const TuttiCount *self, guint voter, const double *restrict cells, guint width,
           gsize start, gsize end, double *restrict sums)
{
    const double *weights = self->weights + voter;
    guint n_voters = self->voters.n_voters;

    if (self->fold_of_row == NULL) {
        double weight = *weights;

        cells += start * width;
#pragma omp simd
        for (gsize i = 0; i < (end - start) * width; i++)
            sums[i] += weight * cells[i];
        return;
    }
    for (gsize row = start; row < end; row++, sums += width) {
        double weight = weights[self->fold_of_row[row] * n_voters];

        for (guint k = 0; k < width; k++)
            sums[k] += weight * cells[row * width + k];
    }
}

/* `sums` starts at row `start`. */
static void
sum_rows(const TuttiCount *self, gsize start, gsize end, double *restrict sums)
{
    guint n_classes = self->voters.of[0]->n_classes;

    memset(sums, 0, (end - start) * MAX(n_classes, 1) * sizeof *sums);
    for (guint voter = 0; voter < self->voters.n_voters; voter++) {
        const TuttiPredictions *given = self->voters.of[voter];

        if (n_classes == 0) {
            add_scaled(self, voter, given->values, 1, start, end, sums);
        } else if (self->tally == TUTTI_TALLY_VOTES || given->probabilities == NULL) {
            for (gsize row = start; row < end; row++)
                sums[(row - start) * n_classes + MAX(given->labels[row], 0)] +=
                    tutti_count_weights(self, row)[voter];
        } else if (n_classes == 2) {
            /* A constant width lets the compiler unroll the commonest case. */
            add_scaled(self, voter, given->probabilities, 2, start, end, sums);
        } else {
            add_scaled(self, voter, given->probabilities, n_classes, start, end, sums);
        }
    }
}

void
tutti_count_sums(const TuttiCount *self, gsize row, double *sums)
{
    sum_rows(self, row, row + 1, sums);
}

static gint32
break_tie(const TuttiVoters *voters, gsize row, const double *sums, guint n_classes)
{
    double lead = tutti_vote_lead(sums, n_classes), *support = g_newa0(double, n_classes);

    for (guint k = 0; k < n_classes; k++)
        for (guint voter = 0; sums[k] >= lead && voter < voters->n_voters; voter++)
            support[k] += tutti_predictions_probability(voters->of[voter], row, k);
    return (gint32)tutti_vote_winner(sums, support, n_classes);
}

static inline gint32
find_winner(const TuttiVoters *voters, gsize row, const double *sums, guint n_classes,
            gboolean *tie)
{
    gint32 leader = tutti_vote_sole_leader(sums, n_classes);

    *tie = leader < 0;
    return *tie ? break_tie(voters, row, sums, n_classes) : leader;
}

gint32
tutti_count_winner(const TuttiVoters *voters, gsize row, const double *sums, gboolean *tie)
{
    return find_winner(voters, row, sums, voters->of[0]->n_classes, tie);
}

/* The total of each set of weights that some row uses. */
static double *
totals_new(const TuttiCount *self)
{
    guint n_voters = self->voters.n_voters;
    gint32 last = 0;
    double *totals;

    for (gsize row = 0; self->fold_of_row != NULL && row < self->voters.of[0]->n_rows; row++)
        last = MAX(last, self->fold_of_row[row]);
    totals = g_new(double, last + 1);
    for (gint32 set = 0; set <= last; set++)
        totals[set] = tutti_weights_total(self->weights + set * n_voters, n_voters);
    return totals;
}

static inline double
total_at(const TuttiCount *self, const double *totals, gsize row)
{
    return totals[self->fold_of_row != NULL ? self->fold_of_row[row] : 0];
}

/* What a row's sums are divided by. Where they add up to the weights but for rounding, the weights'
 * own total keeps equal sums on different rows equal, and so tied in an AUC. */
static inline double
row_total(double of_weights, const double *sums, guint n_classes)
{
    double of_sums = tutti_weights_total(sums, n_classes);

    return of_sums > of_weights * TUTTI_VOTE_TIED && of_weights > of_sums * TUTTI_VOTE_TIED
               ? of_weights
               : of_sums;
}

static inline gsize
decide_classes(const TuttiCount *self, const double *totals, guint n_classes, gsize start,
               gsize end, TuttiPredictions *out)
{
    gsize n_ties = 0;

    sum_rows(self, start, end, out->probabilities + start * n_classes);
    for (gsize row = start; row < end; row++) {
        double *sums = out->probabilities + row * n_classes;
        double total = row_total(total_at(self, totals, row), sums, n_classes);
        gboolean tie;

        out->labels[row] = find_winner(&self->voters, row, sums, n_classes, &tie);
        n_ties += tie;
        for (guint k = 0; k < n_classes; k++)
            sums[k] = total > 0 ? sums[k] / total : 1.0 / n_classes;
    }
    return n_ties;
}

static void
average_values(const TuttiCount *self, const double *totals, gsize start, gsize end, double *values)
{
    sum_rows(self, start, end, values + start);
    for (gsize row = start; row < end; row++)
        values[row] /= total_at(self, totals, row);
}

gsize
tutti_count_all(const TuttiCount *self, TuttiPredictions *out, const TuttiRun *run)
{
    gsize n_rows = self->voters.of[0]->n_rows, ties = 0;
    guint n_classes = self->voters.of[0]->n_classes;
    gsize block_rows = MAX(BLOCK_CELLS / MAX(n_classes, 2), 1);
    g_autofree double *totals = totals_new(self);
    int n_threads = tutti_run_threads_for(run, n_rows * MAX(n_classes, 1) * self->voters.n_voters);

#pragma omp parallel for schedule(dynamic, 64) reduction(+ : ties) num_threads(n_threads)
    for (gsize start = 0; start < n_rows; start += block_rows) {
        gsize end = MIN(start + block_rows, n_rows);

        if (tutti_run_is_cancelled(run))
            continue;
        if (n_classes == 2)
            ties += decide_classes(self, totals, 2, start, end, out);
        else if (n_classes > 0)
            ties += decide_classes(self, totals, n_classes, start, end, out);
        else
            average_values(self, totals, start, end, out->values);
    }
    return ties;
}
