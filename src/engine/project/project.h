/* A .tutti file: a whole analysis and its view. docs/project-format.md describes it. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/analysis/view.h"

#define TUTTI_PROJECT_SUFFIX ".tutti"

/* By its name, or else by its first bytes. */
gboolean tutti_path_is_project(const char *path);

/* Tells one saved version of a project from another; 0 for none. Take it before opening. */
guint64 tutti_project_read_stamp(const char *path);

/* Saves, unless the file is there and is no longer the version `stamp`: G_IO_ERROR_WRONG_ETAG. A
 * stamp of 0 replaces any version. It then becomes the new version's. It first fits
 * the final models that the analysis still lacks. */
gboolean tutti_project_update(const TuttiAnalysis *analysis, const TuttiView *view,
                              const char *path, guint64 *stamp, const TuttiRun *run,
                              GError **error);

TuttiAnalysis *tutti_project_open(const char *path, TuttiView *view, const TuttiRun *run,
                                  GError **error);
TuttiAnalysis *tutti_project_open_bytes(const char *path, GBytes *bytes, TuttiView *view,
                                        const TuttiRun *run, GError **error);
