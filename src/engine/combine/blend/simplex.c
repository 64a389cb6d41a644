/* Each step moves weight between two members, by exactly as much as helps. That keeps the weights
 * valid throughout and inverts no matrix, so members that are copies of each other do no harm. */
#include "engine/combine/blend/blend.h"

#define MOST_STEPS 50000

typedef struct {
    guint from, to;
    double amount, fall;
} Move;

static Move
best_move(const double *hessian, const double *gradient, const double *weights, guint size)
{
    Move best = {0};
    guint to = 0;

    for (guint i = 1; i < size; i++)
        to = gradient[i] < gradient[to] ? i : to;
    for (guint from = 0; from < size; from++) {
        double slope = gradient[from] - gradient[to], amount, fall;
        double curvature =
            hessian[from * size + from] + hessian[to * size + to] - 2 * hessian[from * size + to];

        if (weights[from] == 0 || !(slope > 0))
            continue;
        amount = curvature * weights[from] > slope ? slope / curvature : weights[from];
        fall = amount * (slope - amount * curvature / 2);
        if (fall > best.fall)
            best = (Move){from, to, amount, fall};
    }
    return best;
}

double
tutti_simplex_minimize(const double *hessian, double *gradient, double *weights, guint size,
                       double negligible)
{
    double fallen = 0;

    for (int step = 0; step < MOST_STEPS; step++) {
        Move move = best_move(hessian, gradient, weights, size);

        if (move.fall <= negligible * fallen)
            break;
        fallen += move.fall;
        weights[move.from] -= move.amount;
        weights[move.to] += move.amount;
        for (guint i = 0; i < size; i++)
            gradient[i] +=
                move.amount * (hessian[move.to * size + i] - hessian[move.from * size + i]);
    }
    return fallen;
}
