/* Sampling and finding rows, and reading their cells. */
#pragma once

#include "engine/data/dataset.h"

#include <math.h>

/* Some of a set of rows, each as likely as the next. */
typedef struct {
    TuttiRows rows;
    guint32 *positions; /* Of each among the rows it was taken from. */
} TuttiSample;

TuttiSample tutti_sample_rows(TuttiRows rows, gsize most, guint64 seed);
void tutti_sample_clear(TuttiSample *self);

/* Where `row` is among `rows`, or -1. */
gssize tutti_rows_find(TuttiRows rows, gssize row);

/* A row's value, or the number of its class. */
static inline double
tutti_truth_at(const TuttiTarget *target, gsize row)
{
    return target->n_classes > 0 ? target->classes[row] : target->values[row];
}

/* A row's number, or its category's code; NaN where it is missing. */
static inline double
tutti_feature_at(const TuttiFeature *feature, gsize row)
{
    if (feature->numbers != NULL)
        return feature->numbers[row];
    return feature->codes[row] >= 0 ? (double)feature->codes[row] : NAN;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSample, tutti_sample_clear)
