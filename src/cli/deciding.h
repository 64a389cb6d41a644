/* The options of `compare` about costs, thresholds and calibration, as they were typed. */
#pragma once

#include "engine/analysis/analysis.h"

typedef struct {
    char *cost_miss, *cost_false_alarm, *threshold, *act_on;
    char **calibrate;
} TuttiDecidingChoices;

gboolean tutti_deciding_apply(const TuttiDecidingChoices *self, TuttiSettings *settings,
                              GError **error);

/* What depends on the target and the members, once an analysis is begun. */
gboolean tutti_deciding_apply_members(const TuttiDecidingChoices *self, TuttiAnalysis *begun,
                                      GError **error);
