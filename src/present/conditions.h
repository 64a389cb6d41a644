/* Features' values, and conditions on them, in the user's names and units. */
#pragma once

#include "engine/inspect/breakdown.h"
#include "engine/inspect/tree-reading.h"

/* A number, a date, or the name of a category, a month or a weekday. NaN is missing. */
char *tutti_feature_dup_value(const TuttiFeature *feature, double value);

/* Without the feature's name: “60 or more”. */
char *tutti_condition_dup_values(const TuttiCondition *self);

/* “age is 60 or more and city is Seoul”. */
char *tutti_segment_dup_words(const TuttiSegment *self);

/* “age ≤ 23?”, with at most `most_levels` categories named. */
char *tutti_question_dup_words(const TuttiQuestion *self, const TuttiDataset *dataset,
                               guint most_levels);
