#include "engine/learners/trees/loss.h"

#include "engine/base/machine.h"
#include "engine/base/sum.h"
#include "engine/learners/decay.h"
#include "engine/tree/crew.h"

#include <float.h>
#include <math.h>

#define BLOCK_ROWS 1024

typedef struct {
    const TuttiLoss *loss;
    guint score;
    TuttiSlope *slopes;
} Request;

TUTTI_INLINE void
soften_body(const TuttiLoss *self, gsize first, gsize n)
{
    double tops[BLOCK_ROWS];
    float totals[BLOCK_ROWS];

    for (gsize i = 0; i < n; i++) {
        tops[i] = -DBL_MAX;
        totals[i] = 0;
    }
    for (gsize score = 0; score < self->n_scores; score++) {
        const double *scores = self->scores + score * self->n_rows + first;

        for (gsize i = 0; i < n; i++)
            tops[i] = MAX(scores[i], tops[i]);
    }
    for (gsize score = 0; score < self->n_scores; score++) {
        const double *scores = self->scores + score * self->n_rows + first;
        float *probabilities = self->probabilities + score * self->n_rows + first;

        for (gsize i = 0; i < n; i++)
            totals[i] += probabilities[i] = tutti_decay((float)(scores[i] - tops[i]));
    }
    for (gsize score = 0; score < self->n_scores; score++) {
        float *probabilities = self->probabilities + score * self->n_rows + first;

        for (gsize i = 0; i < n; i++)
            probabilities[i] /= totals[i];
    }
}

TUTTI_KERNEL(soften, (const TuttiLoss *self, gsize first, gsize n), (self, first, n))

static guint
count_blocks(const TuttiLoss *self)
{
    return (self->n_rows + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

static void
soften_block(gpointer data, guint block)
{
    const TuttiLoss *self = data;
    gsize first = (gsize)block * BLOCK_ROWS;

    soften(self, first, MIN(BLOCK_ROWS, self->n_rows - first));
}

void
tutti_loss_begin_round(const TuttiLoss *self, guint n_threads)
{
    if (self->n_scores > 1)
        tutti_tasks_run(n_threads, count_blocks(self), soften_block, (gpointer)self);
}

TUTTI_INLINE void
squared_slopes(TuttiLoss loss, gsize first, gsize end, TuttiSlope *restrict slopes)
{
    for (gsize row = first; row < end; row++) {
        float miss = (float)((loss.scores[row] - loss.values[row]) * loss.per_unit);

        slopes[row] = (TuttiSlope){miss * loss.weights[row], loss.weights[row]};
    }
}

/* Works from the smaller of the two probabilities, which keeps its digits near certainty. */
TUTTI_INLINE void
logistic_slopes(TuttiLoss loss, gsize first, gsize end, TuttiSlope *restrict slopes)
{
    for (gsize row = first; row < end; row++) {
        float score = (float)loss.scores[row], odds = tutti_decay(score);
        float smaller = odds / (1 + odds), weight = loss.weights[row];
        gint32 likelier = (gint32)(~(guint32)tutti_float_bits(score) >> 31);
        float gradient = (float)(likelier - loss.classes[row]) - copysignf(smaller, score);

        slopes[row] = (TuttiSlope){gradient * weight, smaller * (1 - smaller) * weight};
    }
}

TUTTI_INLINE void
softmax_slopes(TuttiLoss loss, gint32 score, gsize first, gsize end, TuttiSlope *restrict slopes)
{
    const float *probabilities = loss.probabilities + score * loss.n_rows;

    for (gsize row = first; row < end; row++) {
        float p = probabilities[row], weight = loss.weights[row];
        float truth = tutti_bits_float(tutti_float_bits(1) & -(loss.classes[row] == score));

        slopes[row] =
            (TuttiSlope){(p - truth) * weight, loss.hessian_factor * p * (1 - p) * weight};
    }
}

TUTTI_INLINE void
find_slopes_body(const Request *request, gsize first, gsize end)
{
    const TuttiLoss *loss = request->loss;

    if (loss->n_classes == 0)
        squared_slopes(*loss, first, end, request->slopes);
    else if (loss->n_scores == 1)
        logistic_slopes(*loss, first, end, request->slopes);
    else
        softmax_slopes(*loss, (gint32)request->score, first, end, request->slopes);
}

TUTTI_KERNEL(find_slopes, (const Request *request, gsize first, gsize end), (request, first, end))

static void
find_block_slopes(gpointer data, guint block)
{
    const Request *request = data;
    gsize first = (gsize)block * BLOCK_ROWS;

    find_slopes(request, first, MIN(first + BLOCK_ROWS, request->loss->n_rows));
}

void
tutti_loss_find_slopes(const TuttiLoss *self, guint score, TuttiSlope *slopes, guint n_threads)
{
    Request request = {self, score, slopes};

    tutti_tasks_run(n_threads, count_blocks(self), find_block_slopes, &request);
}

double
tutti_loss_measure(const TuttiBinned *binned, const double *predictions)
{
    TuttiSum total = {0};

    for (gsize row = 0; row < binned->rows.n; row++) {
        double loss;

        if (binned->n_classes > 0)
            loss =
                -log(MAX(predictions[row * binned->n_classes + binned->classes[row]], DBL_EPSILON));
        else
            loss = pow(predictions[row] - binned->values[row], 2);
        tutti_sum_add(&total, binned->weights[row] * loss);
    }
    return tutti_sum_get(&total);
}
