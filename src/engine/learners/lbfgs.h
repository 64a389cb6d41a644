/* Minimises a smooth convex function by preconditioned limited-memory BFGS. */
#pragma once

#include "engine/base/run.h"

/* How many arrays of `n` doubles the search allocates. */
#define TUTTI_LBFGS_ARRAYS 24

typedef struct {
    gsize n;
    double (*evaluate)(const double *x, double *gradient, gpointer data);
    /* Divides `vector` by a guess at the Hessian. A right guess finds the minimum in one step. */
    void (*precondition)(double *vector, gpointer data);
    gpointer data;
    double tolerance; /* Stop once a step promises to gain less than this. */
    /* Optional. Renews the guess at `x`, after 8, 16, 32… steps. */
    void (*refresh)(const double *x, gpointer data);
} TuttiObjective;

/* Moves `x` to the minimum. FALSE where it ran out of steps; it also stops once cancelled. */
gboolean tutti_lbfgs_minimize(const TuttiObjective *objective, double *x, const TuttiRun *run);
