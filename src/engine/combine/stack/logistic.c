/* Multinomial logistic regression with one coefficient for a voter, whatever the class. Only
 * differences between classes matter, so a row keeps its logarithms less those of class 0. */
#include "engine/combine/stack/stack.h"
#include "engine/data/rows.h"
#include "engine/learners/lbfgs.h"
#include "engine/metrics/gram.h"
#include "engine/model/model.h"

#include <lapacke.h>
#include <math.h>

/* A model has so few numbers that a sample of the rows settles them. */
#define MOST_ROWS_TIMES_CLASSES 100000
#define MOST_LOGS 4000000
#define LEAST_ROWS 2000

/* The curvature sets only the pace, not the end. */
#define MOST_HESSIAN_WORK 2e7

#define INTERCEPT_PENALTY 1.0
#define TOLERANCE 1e-4

typedef struct {
    const TuttiFitting *fitting;
    guint n_voters, n_classes;
    gsize n_rows, row_size;
    const guint32 *rows;
    double *logs; /* By row, then class from 1, then voter. */
} Sample;

typedef struct {
    const Sample *sample;
    GArray *rows; /* The sample's rows that this fit may learn from. */
    double *start, *penalties;
    double *hessian; /* The voters' packed and factorised, then the intercepts' diagonal. */
    double *scores;
} Problem;

static void
take_logs(const TuttiVoters *voters, gsize row, double *logs)
{
    for (guint voter = 0; voter < voters->n_voters; voter++) {
        const TuttiPredictions *given = voters->of[voter];
        double first = tutti_predictions_probability(given, row, 0) + TUTTI_STACK_FLOOR;

        for (guint k = 1; k < given->n_classes; k++)
            logs[(k - 1) * voters->n_voters + voter] =
                log((tutti_predictions_probability(given, row, k) + TUTTI_STACK_FLOOR) / first);
    }
}

static inline void
find_scores(const double *model, const double *logs, guint n_voters, guint n_classes,
            double *scores)
{
    memcpy(scores, model + n_voters, n_classes * sizeof *scores);
    for (guint k = 1; k < n_classes; k++)
        for (guint voter = 0; voter < n_voters; voter++)
            scores[k] += model[voter] * *logs++;
}

void
tutti_stack_predict_classes(const double *model, const TuttiVoters *voters, gsize row, double *logs,
                            double *probabilities)
{
    guint n_classes = voters->of[0]->n_classes;

    take_logs(voters, row, logs);
    find_scores(model, logs, voters->n_voters, n_classes, probabilities);
    tutti_softmax(probabilities, n_classes);
}

static double
evaluate(const double *model, double *gradient, gpointer data)
{
    const Problem *self = data;
    const Sample *sample = self->sample;
    guint n_voters = sample->n_voters, n_classes = sample->n_classes;
    double loss = 0, *scores = self->scores, top;

    for (guint i = 0; i < n_voters + n_classes; i++) {
        gradient[i] = self->penalties[i] * (model[i] - self->start[i]);
        loss += gradient[i] * (model[i] - self->start[i]) / 2;
    }
    for (guint i = 0; i < self->rows->len; i++) {
        gsize row = g_array_index(self->rows, guint32, i);
        const double *logs = sample->logs + row * sample->row_size;
        gint32 truth = sample->fitting->target->classes[sample->rows[row]];

        find_scores(model, logs, n_voters, n_classes, scores);
        loss -= scores[truth];
        loss += log(tutti_softmax_and_sum(scores, n_classes, &top));
        loss += top;
        scores[truth] -= 1;
        for (guint k = 0; k < n_classes; k++)
            gradient[n_voters + k] += scores[k];
        for (guint k = 1; k < n_classes; k++)
            for (guint voter = 0; voter < n_voters; voter++)
                gradient[voter] += scores[k] * *logs++;
    }
    return loss;
}

/* Adds `weight` times the covariance of the voters' logarithms under the row's probabilities. */
static void
add_curvature(Problem *self, const double *logs, double weight, double *means)
{
    guint n_voters = self->sample->n_voters, n_classes = self->sample->n_classes;
    double *chances = self->scores, *cell = self->hessian;

    find_scores(self->start, logs, n_voters, n_classes, chances);
    tutti_softmax(chances, n_classes);
    for (guint a = 0; a < n_voters; a++) {
        means[a] = 0;
        for (guint k = 1; k < n_classes; k++)
            means[a] += chances[k] * logs[(k - 1) * n_voters + a];
        for (guint b = 0; b <= a; b++, cell++) {
            *cell -= weight * means[a] * means[b];
            for (guint k = 1; k < n_classes; k++)
                *cell += weight * chances[k] * logs[(k - 1) * n_voters + a] *
                         logs[(k - 1) * n_voters + b];
        }
    }
    for (guint k = 0; k < n_classes; k++)
        cell[k] += weight * chances[k] * (1 - chances[k]);
}

/* A timid voter, whose probabilities barely move, needs a large coefficient to be heard. So its
 * penalty shrinks with the mean square of its logarithms, where that is below 1. */
static void
choose_penalties(Problem *self)
{
    const Sample *sample = self->sample;
    guint n_voters = sample->n_voters;
    double n_logs = (double)self->rows->len * (sample->n_classes - 1);

    for (guint i = 0; i < self->rows->len; i++) {
        const double *logs =
            sample->logs + g_array_index(self->rows, guint32, i) * sample->row_size;

        for (guint k = 1; k < sample->n_classes; k++)
            for (guint voter = 0; voter < n_voters; voter++, logs++)
                self->penalties[voter] += *logs * *logs / n_logs;
    }
    for (guint i = 0; i < n_voters + sample->n_classes; i++)
        self->penalties[i] =
            i < n_voters ? tutti_stack_penalty(n_voters) * CLAMP(self->penalties[i], 1e-6, 1)
                         : INTERCEPT_PENALTY;
}

static void
factorize_hessian(Problem *self)
{
    const Sample *sample = self->sample;
    guint n_voters = sample->n_voters;
    guint step =
        1 + (guint)((double)self->rows->len * sample->row_size * n_voters / MOST_HESSIAN_WORK);
    g_autofree double *means = g_new(double, n_voters);
    double *cell = self->hessian;

    for (guint i = 0; i < self->rows->len; i += step)
        add_curvature(self, sample->logs + g_array_index(self->rows, guint32, i) * sample->row_size,
                      step, means);
    for (guint i = 0; i < n_voters + sample->n_classes; i++) {
        cell += i < n_voters ? i : 0;
        *cell++ += self->penalties[i];
    }
    LAPACKE_dpptrf_work(LAPACK_COL_MAJOR, 'U', (int)n_voters, self->hessian);
}

static void
precondition(double *vector, gpointer data)
{
    const Problem *self = data;
    int n_voters = (int)self->sample->n_voters;

    LAPACKE_dpptrs_work(LAPACK_COL_MAJOR, 'U', n_voters, 1, self->hessian, vector, n_voters);
    for (guint k = 0; k < self->sample->n_classes; k++)
        vector[n_voters + k] /= self->hessian[n_voters * (n_voters + 1) / 2 + k];
}

static void
fit_model(const Sample *sample, guint fit, double *model, const TuttiRun *run)
{
    const TuttiFolds *folds = sample->fitting->folds;
    gsize size = tutti_stack_model_size(sample->n_voters, sample->n_classes);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autofree double *start = g_memdup2(model, size * sizeof *model);
    g_autofree double *penalties = g_new0(double, size);
    g_autofree double *hessian = g_new0(double, (gsize)sample->n_voters * sample->n_voters + size);
    g_autofree double *scores = g_new(double, sample->n_classes);
    Problem problem = {sample, rows, start, penalties, hessian, scores};

    for (guint32 row = 0; row < sample->n_rows; row++)
        if (tutti_fit_learns_from(folds, fit, folds->of_row[sample->rows[row]]))
            g_array_append_val(rows, row);
    choose_penalties(&problem);
    factorize_hessian(&problem);
    tutti_lbfgs_minimize(&(TuttiObjective){size, evaluate, precondition, &problem, TOLERANCE},
                         model, run);
}

void
tutti_stack_fit_logistic(const TuttiFitting *fitting, double *models, const TuttiRun *run)
{
    guint n_voters = fitting->voters.n_voters, n_classes = fitting->target->n_classes;
    gsize row_size = (gsize)n_voters * (n_classes - 1), n_rows = fitting->folds->n_rows;
    gsize most_rows = MIN(MOST_ROWS_TIMES_CLASSES / n_classes, MOST_LOGS / MAX(row_size, 1));
    TuttiSample drawn = tutti_sample_rows((TuttiRows){NULL, n_rows}, MAX(most_rows, LEAST_ROWS), 1);
    Sample sample = {fitting, n_voters, n_classes, drawn.rows.n, row_size, drawn.rows.index};
    g_autofree double *logs = sample.logs = g_new(double, sample.n_rows *row_size + 1);
    TuttiRun quiet = tutti_run_quiet(run, 1);
    int n_threads = tutti_run_threads_for(run, 100 * sample.n_rows * row_size);

    for (gsize i = 0; i < sample.n_rows; i++)
        take_logs(&fitting->voters, sample.rows[i], logs + i * row_size);
#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
    for (guint fit = 0; fit <= fitting->folds->n_folds; fit++)
        fit_model(&sample, fit, models + fit * tutti_stack_model_size(n_voters, n_classes), &quiet);
    tutti_sample_clear(&drawn);
}
