#pragma once

#include <glib.h>
#include <math.h>

/* The weight that SAMME gives a vote whose weighted error is `error`, before any learning rate. It
 * is infinite at 0, and not above 0 from 1 − 1 / `n_classes` on: callers stop at both. */
static inline double
tutti_samme_alpha(double error, guint n_classes)
{
    return log((1 - error) / error) + log(n_classes - 1.0);
}
