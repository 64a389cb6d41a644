/* Each model against guessing the mean. */
#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_BASELINE_PANEL (tutti_baseline_panel_get_type())
G_DECLARE_FINAL_TYPE(TuttiBaselinePanel, tutti_baseline_panel, TUTTI, BASELINE_PANEL, TuttiPanel)
