/* A .tutti file: a whole analysis and its view. docs/project-format.md describes it. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/view.h"

#define TUTTI_PROJECT_SUFFIX ".tutti"

/* First fits the final models that the analysis still lacks. */
gboolean tutti_project_save(const TuttiAnalysis *analysis, const TuttiView *view, const char *path,
                            const TuttiRun *run, GError **error);
TuttiAnalysis *tutti_project_open(const char *path, TuttiView *view, const TuttiRun *run,
                                  GError **error);
TuttiAnalysis *tutti_project_open_bytes(const char *path, GBytes *bytes, TuttiView *view,
                                        const TuttiRun *run, GError **error);
