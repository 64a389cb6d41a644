/* New rows' predictions as a table. */
#pragma once

#include "engine/analysis/apply.h"

/* The columns of a prediction. */
typedef enum {
    TUTTI_APPLY_LAYOUT_FULL, /* The answer under the model's name, then each class's probability. */
    TUTTI_APPLY_LAYOUT_ANSWER, /* Only the answer, under the target's name. */
    /* Of two classes, the positive one's probability under the target's name; of more, each one's
     * under its own name. */
    TUTTI_APPLY_LAYOUT_PROBABILITIES,
    TUTTI_APPLY_LAYOUT_AUTO, /* Whichever of those two the metric scores. */
} TuttiApplyLayout;

typedef struct {
    TuttiApplyLayout layout;
    gboolean with_inputs, without_intervals;
    gboolean with_warnings; /* A last column that says why a row is marked. */
    gboolean ranked;        /* The strongest first, with their ranks; else in input order. */
} TuttiApplyOutput;

/* What TUTTI_APPLY_LAYOUT_AUTO comes to. */
TuttiApplyLayout tutti_apply_layout_for_metric(TuttiMetric metric);

/* With the ids as written, and in input order an empty line for each empty row. */
gboolean tutti_export_applied(const TuttiAnalysis *analysis, const TuttiApplied *applied,
                              const TuttiApplyOutput *output, const char *path, const TuttiRun *run,
                              GError **error);
