/* One round of boosting, told in translated plain text. */
#pragma once

#include "engine/inspect/study.h"

typedef struct {
    char *rule;    /* What the round's tree asks. */
    char *formula; /* Its weight in the ensemble, worked out in numbers. */
    char *effect;  /* What that does to the row weights, or to the training error. */
} TuttiRoundStory;

TuttiRoundStory tutti_round_story(const TuttiStudy *study, guint round);
void tutti_round_story_clear(TuttiRoundStory *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiRoundStory, tutti_round_story_clear)
