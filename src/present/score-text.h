/* How scores, their differences and their intervals are written, wherever people read them. */
#pragma once

#include "engine/base/format.h"
#include "engine/inference/comparison.h"

/* With as many decimals as every other score on that metric, so that a column of them lines up. */
TuttiFigure tutti_format_score(const TuttiComparison *comparison, const TuttiEntry *entry,
                               TuttiMetric metric);

/* With its sign and three significant digits, in the notation that suits the `largest` size among
 * the figures around it. */
TuttiFigure tutti_format_difference_beside(double difference, double largest);

/* The interval of some score minus that of `reference`, in the notation that suits its ends and
 * `largest`, which may be 0. */
char *tutti_interval_dup_text(const TuttiComparison *comparison, const double interval[2],
                              const TuttiEntry *reference, double largest);

/* What tutti_comparison_error_left() is a share of under `metric`, such as “MAE”. */
char *tutti_metric_dup_error_name(TuttiMetric metric);
