/* How many standard errors wide an interval must be. */
#pragma once

#include <glib.h>

/* The value that Student's t exceeds as rarely as a normal variable exceeds `normal`. */
double tutti_student_quantile(double normal, double degrees_of_freedom);

/* Take `size` normal variables with this covariance, and each difference between one of the first
 * `n_first` and one of the rest, in its own standard deviations. This is the bound that all of
 * them keep at once with probability `level`, found by simulation with a fixed seed. */
double tutti_simultaneous_quantile(const double *covariance, guint size, guint n_first,
                                   double level);
