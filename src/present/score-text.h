/* How scores, their differences and their intervals are written, wherever people read them. */
#pragma once

#include "engine/base/format.h"
#include "engine/inference/comparison.h"

/* Whether the metric is a share of rows, and so is written as a percentage. */
gboolean tutti_metric_is_percent(TuttiMetric metric);

/* The one way to write a value of `metric`, or of anything in its unit, such as Var(y) in that of
 * the MSE. All have the same decimals, which suit the scores of `comparison`; where that is NULL,
 * they suit the value. */
TuttiFigure tutti_format_metric(const TuttiComparison *comparison, TuttiMetric metric,
                                double value);
TuttiFigure tutti_format_score(const TuttiComparison *comparison, const TuttiEntry *entry,
                               TuttiMetric metric);

/* A difference in the comparison's metric, with its sign. Percentages differ by points. It has the
 * decimals of the scores, and more only if it would then read as 0. */
TuttiFigure tutti_format_difference(const TuttiComparison *comparison, double difference);

/* Whether a difference is large enough for the decimals of the scores. */
gboolean tutti_difference_shows(const TuttiComparison *comparison, double difference);

/* The interval of some score minus that of `reference`. */
char *tutti_interval_dup_text(const TuttiComparison *comparison, const double interval[2],
                              const TuttiEntry *reference);

/* What tutti_comparison_error_left() is a share of under `metric`, such as “MAE”. */
char *tutti_metric_dup_error_name(TuttiMetric metric);
