#pragma once

#include "app/panels/explain/explain-page.h"

#define TUTTI_TYPE_TREE_PAGE (tutti_tree_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiTreePage, tutti_tree_page, TUTTI, TREE_PAGE, TuttiExplainPage)
