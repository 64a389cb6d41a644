#pragma once

#include "app/panels/explain/explain-page.h"

#define TUTTI_TYPE_REGIONS_PAGE (tutti_regions_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiRegionsPage, tutti_regions_page, TUTTI, REGIONS_PAGE, TuttiExplainPage)
