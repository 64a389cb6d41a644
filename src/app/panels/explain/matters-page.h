/* Which columns a model relies on, and how. */
#pragma once

#include "app/panels/explain/explain-page.h"

#define TUTTI_TYPE_MATTERS_PAGE (tutti_matters_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiMattersPage, tutti_matters_page, TUTTI, MATTERS_PAGE, TuttiExplainPage)
