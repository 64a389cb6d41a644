/* From the mean baseline to the chosen row's prediction. */
#pragma once

#include "app/panels/explain/explain-page.h"

#define TUTTI_TYPE_WHY_PAGE (tutti_why_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiWhyPage, tutti_why_page, TUTTI, WHY_PAGE, TuttiExplainPage)
