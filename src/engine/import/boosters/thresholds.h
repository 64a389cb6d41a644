#pragma once

#include "engine/import/boosters/replay.h"

/* How strongly the trees' thresholds suggest that the replay's rows include all the training rows:
 * minus the logarithm of the chance that other rows would do as much. */
double tutti_replay_weigh_thresholds(const TuttiReplay *replay);
