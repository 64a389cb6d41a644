/* About how much memory settings and analyses hold. They share most of their parts, so each call
 * counts only those that are not yet in `seen`, a set of pointers, and adds them to it. */
#pragma once

#include "engine/analysis/analysis.h"

double tutti_settings_count_bytes(const TuttiSettings *self, GHashTable *seen);
double tutti_analysis_count_bytes(const TuttiAnalysis *self, GHashTable *seen);

/* What it takes besides to build the analysis's record for a project. */
double tutti_analysis_count_record_bytes(const TuttiAnalysis *self);
