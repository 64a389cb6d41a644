/* A report to hand to someone else: a first page that stands alone, then sections on the
 * recommended model. */
#pragma once

#include "charts/report/sections.h"

/* One self-contained HTML file where `path` ends in .html or .htm, else a PDF. */
gboolean tutti_report_export(TuttiAnalysis *analysis, const TuttiView *view,
                             TuttiSectionSet sections, const char *path, const TuttiRun *run,
                             GError **error);
