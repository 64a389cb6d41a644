#include "engine/learners/svm-platt.h"

#include "engine/learners/lbfgs.h"
#include "engine/learners/svm-kernel.h"

#include <math.h>

#define N_FOLDS 3

/* Two numbers need no more evidence than this, and more would cost as much as the fit itself. */
#define ENOUGH_DECISIONS 1000
#define MAX_TRAINING_POINTS 4000

/* Where a class has too few points to hold any out: the margin, at 1, stands for 88%. */
#define DEFAULT_SLOPE 2

typedef struct {
    double *decisions, *truths;
    guint n, n_positive;
} HeldOut;

/* The points come shuffled within each class, so dealing them in turn makes seeded, stratified
 * folds. Copies of a point stay together. FALSE where a class has only one point. */
static gboolean
deal_folds(const guint32 *chosen, const double *truths, guint n_chosen, guint8 *folds)
{
    guint n_points = 0, n_positive = 0;

    for (guint i = 0; i < n_chosen; i++) {
        if (i == 0 || chosen[i] != chosen[i - 1]) {
            n_points++;
            n_positive += truths[i] > 0;
        }
        folds[i] = n_points % N_FOLDS;
    }
    return n_positive > 1 && n_points - n_positive > 1;
}

/* Writes a machine's decision for each of `rows`. */
static void
decide(const TuttiSvmSpace *space, const TuttiKernel *kernel, const double *coefficients,
       double offset, TuttiRows rows, double *decisions, const TuttiRun *run)
{
    g_autofree float *closeness = g_new0(float, TUTTI_KERNEL_ROWS * kernel->stride);

    for (gsize start = 0; start < rows.n && !tutti_run_is_cancelled(run);
         start += TUTTI_KERNEL_ROWS) {
        TuttiRows block = {rows.index + start, MIN(rows.n - start, TUTTI_KERNEL_ROWS)};

        tutti_kernel_evaluate(kernel, &space->points, block, closeness);
        for (gsize row = 0; row < block.n; row++) {
            decisions[start + row] = offset;
            for (gsize i = 0; i < kernel->n_points; i++)
                decisions[start + row] += coefficients[i] * closeness[row * kernel->stride + i];
        }
    }
}

static gboolean
hold_out(const TuttiSvmSpace *space, const guint32 *chosen, const double *truths, guint n_chosen,
         const guint8 *folds, guint fold, HeldOut *held, const TuttiRun *run, GError **error)
{
    g_autofree guint32 *points = g_new(guint32, n_chosen);
    g_autofree double *signs = g_new(double, n_chosen);
    g_autofree double *coefficients = g_new0(double, n_chosen);
    g_auto(TuttiKernel) kernel = {0};
    double share = MIN(1, (double)MAX_TRAINING_POINTS / n_chosen), due = 0, offset;
    guint n = 0;

    for (guint i = 0; i < n_chosen; i++) {
        if (folds[i] == fold)
            continue;
        due += share;
        if (due >= n + 1 || n == 0 || truths[i] != signs[n - 1]) {
            points[n] = chosen[i];
            signs[n++] = truths[i];
        }
    }
    if (!tutti_svm_solve(space, points, signs, n, coefficients, &offset, run, error))
        return FALSE;

    kernel = tutti_kernel_new(space, (TuttiRows){points, n});
    n = 0;
    for (guint i = 0; i < n_chosen; i++) {
        if (folds[i] != fold)
            continue;
        held->n_positive += truths[i] > 0;
        held->truths[held->n + n] = truths[i];
        points[n++] = chosen[i];
    }
    decide(space, &kernel, coefficients, offset, (TuttiRows){points, n}, held->decisions + held->n,
           run);
    held->n += n;
    return TRUE;
}

/* Log loss against targets just short of 0 and 1, which keeps a perfect split finite. */
static double
evaluate(const double *x, double *gradient, gpointer data)
{
    const HeldOut *held = data;
    double high = (held->n_positive + 1.0) / (held->n_positive + 2);
    double low = 1.0 / (held->n - held->n_positive + 2), loss = 0;

    gradient[0] = gradient[1] = 0;
    for (guint i = 0; i < held->n; i++) {
        double logit = x[0] * held->decisions[i] + x[1], shares[] = {0, logit};
        double target = held->truths[i] > 0 ? high : low, top;
        double total = tutti_softmax_and_sum(shares, 2, &top);

        loss += top + log(total) - target * logit;
        gradient[0] += (shares[1] - target) * held->decisions[i];
        gradient[1] += shares[1] - target;
    }
    return loss;
}

static void
precondition(double *vector, gpointer data)
{
    const HeldOut *held = data;

    vector[0] *= 4.0 / held->n;
    vector[1] *= 4.0 / held->n;
}

gboolean
tutti_svm_calibrate(const TuttiSvmSpace *space, const guint32 *chosen, const double *truths,
                    guint n_chosen, TuttiSigmoid *sigmoid, const TuttiRun *run, GError **error)
{
    g_autofree guint8 *folds = g_new0(guint8, n_chosen);
    g_autofree double *memory = g_malloc_n(n_chosen, 2 * sizeof(double));
    HeldOut held = {memory, memory + n_chosen};
    double x[] = {DEFAULT_SLOPE, 0};

    *sigmoid = (TuttiSigmoid){DEFAULT_SLOPE, 0};
    if (!deal_folds(chosen, truths, n_chosen, folds))
        return TRUE;
    for (guint fold = 0; fold < N_FOLDS && held.n < ENOUGH_DECISIONS; fold++) {
        if (!hold_out(space, chosen, truths, n_chosen, folds, fold, &held, run, error))
            return FALSE;
    }
    if (!tutti_run_check(run, error))
        return FALSE;
    tutti_lbfgs_minimize(&(TuttiObjective){2, evaluate, precondition, &held, 1e-6}, x, NULL);

    /* On very few points, holding one out tips the machine against its class, and the fitted slope
     * would turn every decision round. Only the classes' shares are then to be trusted. */
    if (x[0] > 0)
        *sigmoid = (TuttiSigmoid){x[0], x[1]};
    else
        *sigmoid =
            (TuttiSigmoid){1e-3, log((held.n_positive + 1.0) / (held.n - held.n_positive + 1))};
    return TRUE;
}
