#pragma once

#include "app/core/session.h"
#include "app/widgets/table-source.h"
#include "present/score-table.h"

/* The score table of the open analysis, for a table view. */
TuttiTableSource *tutti_score_source_new(TuttiSession *session, TuttiScoreLayout layout);
