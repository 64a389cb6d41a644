/* The options of `compare` that say what the charts show, as they were typed. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/view.h"

typedef struct {
    char *member, *column, *row, *constant, *ensemble, *round, *features, *tree, *levels, *setting;
} TuttiShown;

/* `analysis` need only be begun, so that a slip costs no training. */
gboolean tutti_shown_apply(const TuttiShown *self, const TuttiAnalysis *analysis, TuttiView *view,
                           GError **error);

/* Once it is finished: whether the combiner or baseline that --member names is there. */
gboolean tutti_shown_check(const TuttiShown *self, const TuttiAnalysis *analysis,
                           const TuttiView *view, const TuttiRun *run, GError **error);
