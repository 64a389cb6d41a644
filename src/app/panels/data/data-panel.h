/* The rows, the columns and their distributions. */
#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_DATA_PANEL (tutti_data_panel_get_type())
G_DECLARE_FINAL_TYPE(TuttiDataPanel, tutti_data_panel, TUTTI, DATA_PANEL, TuttiPanel)
