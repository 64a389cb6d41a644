/* What `explain` prints. */
#pragma once

#include "engine/analysis/explain.h"
#include "engine/inspect/breakdown.h"

typedef struct {
    const TuttiAnalysis *analysis;
    const TuttiEntry *entry;
    guint output;
    const TuttiImportance *importance; /* May be NULL. */
    TuttiContributions *contributions; /* NULL where they are neither written nor in JSON. */
    double seconds;                    /* For computing those. */
    const TuttiBreakdown *segments;    /* May be NULL. */
    TuttiRowExplanation row;           /* All zero where no row is asked about. */
} TuttiExplainResult;

void tutti_explain_result_print_json(const TuttiExplainResult *self);
void tutti_explain_result_print_text(const TuttiExplainResult *self);
void tutti_explain_result_clear(TuttiExplainResult *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiExplainResult, tutti_explain_result_clear)
