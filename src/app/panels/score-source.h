#pragma once

#include "app/widgets/table-source.h"
#include "present/score-table.h"

/* The score table, for a table view. */
TuttiTableSource *tutti_score_source_new(TuttiComparison *comparison, TuttiScoreLayout layout);
