/* What `compare` writes to standard output. `ballot` may be NULL. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/inspect/ballot.h"

void tutti_result_print_text(const TuttiAnalysis *analysis, const TuttiBallot *ballot);
void tutti_result_print_json(const TuttiAnalysis *analysis, const TuttiBallot *ballot);
