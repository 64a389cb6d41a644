/* Why combining helps or does not. These need two voters or more, take a pass over all rows, and
 * give NULL on cancelling. The results are freed with g_free(). */
#pragma once

#include "engine/inference/comparison.h"

/* Voters × voters: the correlation of their errors, which are residuals for numbers, and for
 * classes the probability not given to the true class. NaN for a voter whose error never varies.
 * Needs a truth. */
double *tutti_error_correlation_new(const TuttiComparison *comparison, const TuttiRun *run,
                                    GError **error);

/* Voters × voters, with or without a truth: the share of rows on which two give the same label,
 * or the correlation of their values. */
double *tutti_agreement_new(const TuttiComparison *comparison, const TuttiRun *run, GError **error);

/* The share of rows on which all voters give the same label. */
double tutti_unanimous_share(const TuttiComparison *comparison);

/* For each voter: the metric of the plain combination without it, minus the metric with it. Needs
 * a truth. */
double *tutti_leave_one_out_new(const TuttiComparison *comparison, const TuttiRun *run,
                                GError **error);
