/* What comes of acting on an entry's answers, where there are two classes. */
#pragma once

#include "engine/base/format.h"
#include "engine/inference/comparison.h"
#include "engine/metrics/actions.h"

/* The entry's own, or the 0.5 that the most probable class amounts to. */
double tutti_entry_threshold(const TuttiEntry *entry);
TuttiFigure tutti_format_threshold(double threshold);

/* How many rows are acted on, and how many of the positive ones that finds. */
char *tutti_finding_actions(const TuttiComparison *comparison, const TuttiEntry *entry,
                            TuttiActions actions);

/* What that costs in all, against acting on every row and on none. NULL without costs. */
char *tutti_finding_costs(TuttiActions actions, TuttiCosts costs);

/* Where the entry's threshold lies and why. NULL where it has none. */
char *tutti_finding_threshold(const TuttiComparison *comparison, const TuttiEntry *entry);

/* Its log loss against the baseline's, where it is calibrated or badly needs to be; else NULL. */
char *tutti_finding_calibration(const TuttiComparison *comparison, const TuttiEntry *entry);

/* The first three, for the recommended entry. NULL unless the user has chosen how to act. */
char *tutti_finding_decision(const TuttiComparison *comparison);
