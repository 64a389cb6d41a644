/* Which rows to act on, where there are two classes. */
#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_THRESHOLD_PAGE (tutti_threshold_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiThresholdPage, tutti_threshold_page, TUTTI, THRESHOLD_PAGE, TuttiPanel)

gboolean tutti_threshold_page_suits(const TuttiAnalysis *analysis);
