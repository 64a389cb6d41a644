#pragma once

#include "engine/validation/plan.h"

/* Fills the plan's `uses`, once it has its `choice`, and notes them. */
void tutti_plan_decide_uses(TuttiPlan *self, const TuttiRun *run);
void tutti_plan_note_rare_classes(TuttiPlan *self);

/* “a”, “b”, …: the columns that have this use. NULL where there are none. */
char *tutti_plan_list_columns(const TuttiPlan *self, TuttiUse use);
