/* `last-value`, the baseline of a forecast: things stay as they last were. */
#pragma once

#include "engine/model/member.h"
#include "engine/validation/plan.h"

/* For each row, the latest earlier truth of its series that the horizon allows; their mean or
 * commonest class where several rows share that time. A series' first row gets that of all series,
 * and a row with nothing before it the whole table's. The rows are the scored ones. NULL unless the
 * plan is in time order. */
TuttiMember *tutti_last_value(const TuttiPlan *plan);
