/* What a recovery file shares with a project. `origin` is the record that only the former has. */
#pragma once

#include "engine/base/file.h"
#include "engine/project/project.h"

/* Fits nothing, and leaves `file` to be finished. `origin` may be NULL or floating. */
gboolean tutti_project_write(const TuttiAnalysis *analysis, const TuttiView *view, GVariant *origin,
                             TuttiReplacement *file, const TuttiRun *run, GError **error);
TuttiAnalysis *tutti_project_restore(const char *folder, GBytes *bytes, TuttiView *view,
                                     GVariant **origin, const TuttiRun *run, GError **error);
