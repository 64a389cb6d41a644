/* How many standard errors wide an interval must be. */
#pragma once

#include <glib.h>

/* The value that Student's t exceeds as rarely as a normal variable exceeds `normal`. */
double tutti_student_quantile(double normal, double degrees_of_freedom);
