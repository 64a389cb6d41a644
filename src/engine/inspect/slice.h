/* A picture of what a model predicts along one or two features: a grid of cells for it to answer,
 * and rows as dots over them.
 *
 * No such picture of a model of more features agrees with its dots, whether the others are held
 * fixed or averaged out. So what is drawn is always a model of the shown features alone, fitted
 * again if need be, with its own scores. */
#pragma once

#include "engine/data/rows.h"
#include "engine/learners/recipe.h"
#include "engine/model/member.h"
#include "engine/validation/plan.h"

/* Across, then up. They are the same where one is shown, as for a target of numbers. */
typedef struct {
    guint x, y;
} TuttiFeaturePair;

/* Every feature, from the one that tells most about the target of `rows` by itself. */
guint *tutti_slice_rank_features(const TuttiDataset *train, TuttiRows rows, guint64 seed);

/* Those that tell most about the target by themselves. The plan must have features. */
TuttiFeaturePair tutti_slice_find_features(const TuttiPlan *plan);

/* The features of those names, else the `natural` ones. */
TuttiFeaturePair tutti_slice_choose_features(const TuttiDataset *train, TuttiFeaturePair natural,
                                             const char *name_x, const char *name_y);

/* Whether the dataset has no other features, so that its own models can be drawn. */
static inline gboolean
tutti_slice_is_whole(const TuttiDataset *train, TuttiFeaturePair shown)
{
    return train->n_features == (shown.x == shown.y ? 1 : 2);
}

/* With only the shown features. `dataset` must outlive it. */
TuttiDataset *tutti_dataset_new_narrowed(const TuttiDataset *dataset, TuttiFeaturePair shown);

typedef struct {
    const TuttiFeature *feature; /* NULL where the axis is the target's. */
    guint n_cells;
    double min, max; /* The outer edges. Category i lies at i. */
    double jitter;   /* How far dots are moved, where many rows share a value. */
} TuttiSliceAxis;

typedef struct {
    const TuttiPlan *plan;
    TuttiSliceAxis x, y;
    gsize n_cells; /* y.n_cells rows of x.n_cells. */
    /* What a model is asked: the shown features of each cell, and then of some held-out rows. */
    TuttiDataset *questions;
    TuttiSample held_out;

    gsize n_dots;
    guint32 *rows;
    double *dot_x, *dot_y;
    gint32 *classes; /* NULL for numbers. */
    double *sizes;   /* NULL where all are alike. */
} TuttiSlice;

/* With no dots yet. The axes have room for the training rows `spanned` but for far outliers, and
 * `side` cells along each number of a map of classes. `held_out` are scored rows with a truth. */
TuttiSlice tutti_slice_make(const TuttiPlan *plan, TuttiFeaturePair shown, TuttiRows spanned,
                            TuttiRows held_out, guint side);

/* The same for a plan of only one or two numbers, with both axes from 0 to `length`. */
TuttiSlice tutti_slice_make_square(const TuttiPlan *plan, double length, TuttiRows held_out,
                                   guint side);

/* Of these training rows, in any order, those that have a place on the axes. `sizes` may be NULL.
 */
void tutti_slice_place_dots(TuttiSlice *self, const guint32 *rows, const double *sizes, gsize n);
void tutti_slice_clear(TuttiSlice *self);

/* A model's answers to a slice's questions. Its scores are accuracy, or R². */
typedef struct {
    TuttiMember *answers;
    double
        on_dots; /* Of the picture itself: each dot gets the answer of the cell that it lies in. */
    double held_out;
} TuttiSliceFit;

/* Takes `answers`. */
TuttiSliceFit tutti_slice_score(const TuttiSlice *self, TuttiMember *answers);
void tutti_slice_fit_clear(TuttiSliceFit *self);

/* The middle of a cell. */
static inline double
tutti_slice_axis_at(const TuttiSliceAxis *self, guint cell)
{
    return self->min + (self->max - self->min) * (cell + 0.5) / self->n_cells;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSlice, tutti_slice_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSliceFit, tutti_slice_fit_clear)
