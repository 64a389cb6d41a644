/* The options of `compare` that name files to write. */
#pragma once

#include "charts/report/report.h"
#include "cli/shown.h"
#include "present/export/export.h"

typedef struct {
    char *save, *predictions, *scores, *disagreements, *report, *steps, *row_weights;
    char **charts, **include;
    char *size, *dpi, *section_list;
    gboolean dark;
    TuttiShown shown;
    guint64 stamp; /* The version that was opened, where --save is to replace it. */

    /* What tutti_files_prepare() makes of the options. */
    GArray *wanted;
    TuttiExtras extras;
    TuttiPicture picture;
    TuttiSectionSet sections;
    gboolean takes_output; /* One of the files is standard output. */
} TuttiFiles;

/* Finds what slips it can before the work, and asks `settings` for what the files need. `project`
 * is the one that was opened, or NULL; only --save may replace it. `prints` says that other results
 * need standard output. */
gboolean tutti_files_prepare(TuttiFiles *self, const char *project, const GPtrArray *inputs,
                             gboolean prints, TuttiSettings *settings, GError **error);

gboolean tutti_files_write(const TuttiFiles *self, TuttiAnalysis *analysis, const TuttiView *view,
                           const TuttiRun *run, GError **error);
void tutti_files_clear(TuttiFiles *self);
