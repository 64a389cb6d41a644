#pragma once

#include "app/widgets/table-source.h"
#include "engine/analysis/analysis.h"
#include "engine/inspect/ballot.h"

/* Each rule's answer on the scored rows at `positions`, or on all of them where that is NULL. */
TuttiTableSource *tutti_voting_answers_new(TuttiAnalysis *analysis, GArray *positions);
