/* A member's weak segments, as `explain` prints them. */
#pragma once

#include "cli/json.h"
#include "engine/inspect/breakdown.h"

void tutti_json_segments(JsonBuilder *json, const TuttiBreakdown *found);
void tutti_print_segments(const TuttiBreakdown *found, const char *name);
