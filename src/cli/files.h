/* The options of `compare` that name files to write, and what the charts in them show. */
#pragma once

#include "charts/chart.h"

typedef struct {
    char *save, *predictions, *scores, *disagreements, *report, *steps, *row_weights;
    char **charts;
    char *size, *dpi;
    gboolean dark;
    char *member, *column, *row, *constant, *ensemble, *round, *features;
} TuttiFiles;

/* Finds what slips it can before the work, and asks `settings` for what the files need. `project`
 * is the one that was opened, or NULL; only --save may replace it. */
gboolean tutti_files_prepare(const TuttiFiles *self, const char *project, const GPtrArray *inputs,
                             TuttiSettings *settings, GError **error);

gboolean tutti_files_adjust_view(const TuttiFiles *self, const TuttiAnalysis *analysis,
                                 TuttiView *view, GError **error);
gboolean tutti_files_write(const TuttiFiles *self, TuttiAnalysis *analysis, const TuttiView *view,
                           const TuttiRun *run, GError **error);
