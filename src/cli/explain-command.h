/* The options of `explain`, and what they name in the project. */
#pragma once

#include "cli/files.h"
#include "cli/reading.h"
#include "engine/analysis/apply.h"

typedef struct {
    char *project, *model, *data, *class, *contributions, *row, *threads;
    char **changes;
    gboolean json;
    TuttiFiles files;
    TuttiReading *reading;

    TuttiRun run;
    TuttiAnalysis *analysis;
    TuttiView view;
    TuttiApplied applied;  /* Of --data. */
    const TuttiJoin *join; /* Whose rows are explained. */
} TuttiExplainCommand;

/* Opens the project and any new rows, and sets the view. */
gboolean tutti_explain_command_prepare(TuttiExplainCommand *self, GError **error);
gboolean tutti_explain_command_check_predictor(const TuttiExplainCommand *self, GError **error);
