/* Finds the column that names who or what was measured, where each was measured several times. */
#pragma once

#include "engine/validation/plan.h"

typedef struct {
    int column;      /* -1 for none. */
    double likeness; /* Of the targets of one subject: see likeness.h. */
} TuttiSubjects;

/* `series_column` names the series of a panel, or is -1. */
TuttiSubjects tutti_subjects_find(const TuttiPlanRequest *request, int series_column,
                                  const TuttiRun *run);
