/* Where a member fails and whether it overfits, as translated plain text in the data's numbers. */
#pragma once

#include "engine/inspect/breakdown.h"
#include "engine/inspect/fit-curve.h"

/* Takes both, and puts `detail`, which may be NULL, on a line of its own. */
char *tutti_findings_stack(char *headline, char *detail);

/* The first weak segment of the member called `name`, or that there is none. */
char *tutti_finding_weak_segments(const TuttiBreakdown *found, const char *name);

/* A weak segment, and on a second line its errors against the other rows and the baseline. */
char *tutti_finding_segment(const TuttiBreakdown *found, const TuttiSegment *segment,
                            const char *name);

/* How the segments were found and checked; NULL where none were looked for. */
char *tutti_finding_segment_search(const TuttiBreakdown *found);

/* The values of a feature with the most and the least error. */
char *tutti_finding_error_by_feature(const TuttiBreakdown *bands);

/* The setting's title, and one of its values. */
char *tutti_varied_dup_title(const TuttiVaried *setting);
const char *tutti_varied_value_title(const TuttiVaried *setting, const char *value);

/* Whether the member called `name` overfits or underfits, and where the best value lies. */
char *tutti_finding_validation_curve(const TuttiFitCurve *curve, const TuttiVaried *setting,
                                     const char *name);
char *tutti_finding_learning_curve(const TuttiFitCurve *curve, const char *name);

/* The folds, and the sample if there is one. */
char *tutti_finding_curve_rows(const TuttiFitCurve *curve, const TuttiPlan *plan);
