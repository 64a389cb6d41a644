#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_BAGGING_PANEL (tutti_bagging_panel_get_type())
G_DECLARE_FINAL_TYPE(TuttiBaggingPanel, tutti_bagging_panel, TUTTI, BAGGING_PANEL, TuttiPanel)
