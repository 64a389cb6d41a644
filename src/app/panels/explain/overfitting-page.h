#pragma once

#include "app/panels/explain/explain-page.h"

#define TUTTI_TYPE_OVERFITTING_PAGE (tutti_overfitting_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiOverfittingPage, tutti_overfitting_page, TUTTI, OVERFITTING_PAGE,
                     TuttiExplainPage)
