/* Changes the chosen row's values, and shows how every model's answer moves. */
#pragma once

#include "app/panels/explain/explain-page.h"

#define TUTTI_TYPE_WHAT_IF_PAGE (tutti_what_if_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiWhatIfPage, tutti_what_if_page, TUTTI, WHAT_IF_PAGE, TuttiExplainPage)
