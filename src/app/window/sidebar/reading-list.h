/* Says how each file of outputs was read, and opens its column roles. */
#pragma once

#include "engine/analysis/analysis.h"

#include <adwaita.h>

#define TUTTI_TYPE_READING_LIST (tutti_reading_list_get_type())
G_DECLARE_FINAL_TYPE(TuttiReadingList, tutti_reading_list, TUTTI, READING_LIST, AdwBin)

void tutti_reading_list_show(TuttiReadingList *self, const TuttiAnalysis *analysis);
