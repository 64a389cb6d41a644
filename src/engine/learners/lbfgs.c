#include "engine/learners/lbfgs.h"

#define HISTORY 10
#define MAX_STEPS 1000
#define FIRST_REFRESH 8
#define MAX_HALVINGS 40
#define SUFFICIENT_GAIN 1e-4

G_STATIC_ASSERT(TUTTI_LBFGS_ARRAYS == 2 * HISTORY + 4);

typedef struct {
    const TuttiObjective *objective;
    double *gradient, *direction, *next_x, *next_gradient;
    double *moves, *changes; /* Rings of past steps, and of what they did to the gradient. */
    double curvatures[HISTORY];
    guint n_remembered;
    double scale; /* How far the preconditioner was off in the last step. */
} Search;

static double
dot(const double *a, const double *b, gsize n)
{
    double sum = 0;

#pragma omp simd reduction(+ : sum)
    for (gsize i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

static void
add_scaled(double *to, double factor, const double *from, gsize n)
{
    for (gsize i = 0; i < n; i++)
        to[i] += factor * from[i];
}

/* The two-loop recursion. The direction points uphill. */
static void
find_direction(Search *self)
{
    gsize n = self->objective->n;
    guint depth = MIN(self->n_remembered, HISTORY);
    double shares[HISTORY];

    memcpy(self->direction, self->gradient, n * sizeof(double));
    for (guint back = 1; back <= depth; back++) {
        guint at = (self->n_remembered - back) % HISTORY;

        shares[at] = dot(self->moves + at * n, self->direction, n) / self->curvatures[at];
        add_scaled(self->direction, -shares[at], self->changes + at * n, n);
    }
    self->objective->precondition(self->direction, self->objective->data);
    for (gsize i = 0; i < n; i++)
        self->direction[i] *= self->scale;
    for (guint back = depth; back >= 1; back--) {
        guint at = (self->n_remembered - back) % HISTORY;
        double share = dot(self->changes + at * n, self->direction, n) / self->curvatures[at];

        add_scaled(self->direction, shares[at] - share, self->moves + at * n, n);
    }
}

/* Halves the step until it gains a fair part of what `slope` promises. */
static gboolean
find_step(Search *self, const double *x, double slope, double *value, const TuttiRun *run)
{
    const TuttiObjective *objective = self->objective;
    double step = 1;

    for (guint i = 0; i < MAX_HALVINGS && !tutti_run_is_cancelled(run); i++) {
        double next;

        memcpy(self->next_x, x, objective->n * sizeof(double));
        add_scaled(self->next_x, -step, self->direction, objective->n);
        next = objective->evaluate(self->next_x, self->next_gradient, objective->data);
        if (next <= *value - SUFFICIENT_GAIN * step * slope) {
            *value = next;
            return TRUE;
        }
        step /= 2;
    }
    return FALSE;
}

/* FALSE where the function has become too flat to measure. */
static gboolean
take_step(Search *self, double *x)
{
    gsize n = self->objective->n;
    guint at = self->n_remembered++ % HISTORY;
    double *move = self->moves + at * n, *change = self->changes + at * n;

    for (gsize i = 0; i < n; i++) {
        move[i] = self->next_x[i] - x[i];
        self->direction[i] = change[i] = self->next_gradient[i] - self->gradient[i];
        x[i] = self->next_x[i];
        self->gradient[i] = self->next_gradient[i];
    }
    self->curvatures[at] = dot(move, change, n);
    self->objective->precondition(self->direction, self->objective->data);
    self->scale = self->curvatures[at] / dot(change, self->direction, n);
    return self->curvatures[at] > 0;
}

gboolean
tutti_lbfgs_minimize(const TuttiObjective *objective, double *x, const TuttiRun *run)
{
    gsize n = objective->n;
    g_autofree double *memory = g_malloc_n(n, TUTTI_LBFGS_ARRAYS * sizeof(double));
    Search self = {objective,
                   memory,
                   memory + n,
                   memory + 2 * n,
                   memory + 3 * n,
                   memory + 4 * n,
                   memory + (4 + HISTORY) * n,
                   .scale = 1};
    double value = objective->evaluate(x, self.gradient, objective->data);

    for (guint step = 0; step < MAX_STEPS; step++) {
        double slope;

        if (objective->refresh != NULL && step >= FIRST_REFRESH && (step & (step - 1)) == 0) {
            objective->refresh(x, objective->data);
            self.n_remembered = 0;
            self.scale = 1;
        }
        find_direction(&self);
        slope = dot(self.gradient, self.direction, n);
        if (slope <= objective->tolerance || !find_step(&self, x, slope, &value, run) ||
            !take_step(&self, x))
            return TRUE;
        tutti_run_report(run, step / (step + 10.0));
    }
    return FALSE;
}
