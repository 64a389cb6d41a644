/* Every exported table is made as CSV, and saved as a workbook where its name ends in .xlsx. */
#pragma once

#include "engine/base/run.h"

gboolean tutti_path_is_workbook(const char *path);

/* Replaces the file atomically. `csv` has its names in the first line, and commas. */
gboolean tutti_table_file_replace(const char *path, const GString *csv, const TuttiRun *run,
                                  GError **error);
