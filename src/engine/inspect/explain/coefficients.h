/* A linear model's coefficients in the user's units. For classes they are in log-odds. */
#pragma once

#include "engine/data/rows.h"
#include "engine/model/model.h"

typedef struct {
    guint feature;
    gboolean is_slope;
    gint32 code; /* Unless it is a slope: the category, or −1 for a missing cell. */

    /* For one unit more of a number. For a category, against the average row. */
    double value;
    /* What can be compared across columns: a slope times its column's standard deviation. */
    double effect;
} TuttiCoefficient;

/* TuttiCoefficient, from the one that moves `rows`, the training rows, the most.
 */
GArray *tutti_coefficients_new(const TuttiModel *model, guint output, const TuttiDataset *dataset,
                               TuttiRows rows, GError **error);
