#pragma once

#include "app/panels/explain/explain-page.h"

#define TUTTI_TYPE_FAILURES_PAGE (tutti_failures_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiFailuresPage, tutti_failures_page, TUTTI, FAILURES_PAGE, TuttiExplainPage)
