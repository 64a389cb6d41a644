/* A cut through a boosted model along two features, or along one for numbers, with the training
 * rows over it. The other features are averaged out, as dependence.h tells. */
#pragma once

#include "engine/inspect/boosting.h"

typedef struct {
    guint feature;
    guint n_cells;
    double min, max; /* The outer edges, the same in every round. Category i lies at i. */
    double jitter;   /* How far dots are moved, where many rows share a value. */
} TuttiSliceAxis;

typedef struct {
    TuttiSliceAxis x, y; /* For numbers, `y` is the target: one cell, and no feature. */
    double *answers;     /* y.n_cells rows of x.n_cells: a value, or a class's number. */
    guint n_averaged;    /* Rows that the other features are averaged over; 0 if there are none. */
    double mean;         /* For numbers: that of the training rows. */

    /* The shown rows and the round's heaviest, the lightest first; NaN where a value is missing. */
    gsize n_dots;
    gsize n_sampled; /* Without the heaviest that were added. */
    guint32 *rows;
    double *dot_x, *dot_y;
    gint32 *classes;    /* NULL for numbers. */
    double *times_even; /* Each row's weight over an even share; NULL in gradient boosting. */
} TuttiSlice;

/* The features of those names, else natural ones. The two differ unless there is only one. */
void tutti_slice_choose_features(const TuttiStudy *study, const char *name_x, const char *name_y,
                                 guint *x, guint *y);

TuttiSlice tutti_slice(const TuttiStudy *study, guint round, guint x, guint y, const TuttiRun *run);

/* The same, with `side` cells along each number of a map of classes. */
TuttiSlice tutti_slice_sized(const TuttiStudy *study, guint round, guint x, guint y, guint side,
                             const TuttiRun *run);
void tutti_slice_clear(TuttiSlice *self);

/* The middle of a cell. */
static inline double
tutti_slice_axis_at(const TuttiSliceAxis *self, guint cell)
{
    return self->min + (self->max - self->min) * (cell + 0.5) / self->n_cells;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSlice, tutti_slice_clear)
