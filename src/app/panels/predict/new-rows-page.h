/* New rows beside a model's answers for them. */
#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_NEW_ROWS_PAGE (tutti_new_rows_page_get_type())
G_DECLARE_FINAL_TYPE(TuttiNewRowsPage, tutti_new_rows_page, TUTTI, NEW_ROWS_PAGE, TuttiPanel)
