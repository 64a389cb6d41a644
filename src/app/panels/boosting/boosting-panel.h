#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_BOOSTING_PANEL (tutti_boosting_panel_get_type())
G_DECLARE_FINAL_TYPE(TuttiBoostingPanel, tutti_boosting_panel, TUTTI, BOOSTING_PANEL, TuttiPanel)
