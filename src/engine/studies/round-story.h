/* One round of boosting, told in translated plain text. */
#pragma once

#include "engine/studies/study.h"

typedef struct {
    char *rule;    /* What the round's tree asks. */
    char *formula; /* Its weight in the ensemble, worked out in numbers. */
    char *effect;  /* What that does to the row weights, or to the training error. */
} TuttiRoundStory;

TuttiRoundStory tutti_round_story(const TuttiStudy *study, guint round);
void tutti_round_story_clear(TuttiRoundStory *self);

/* How the features other than `x` and `y` are held in a slice; NULL where none of them matters. */
char *tutti_finding_held_features(const TuttiStudy *study, guint x, guint y);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiRoundStory, tutti_round_story_clear)
