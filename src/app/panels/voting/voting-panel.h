#pragma once

#include "app/panels/panel.h"

#define TUTTI_TYPE_VOTING_PANEL (tutti_voting_panel_get_type())
G_DECLARE_FINAL_TYPE(TuttiVotingPanel, tutti_voting_panel, TUTTI, VOTING_PANEL, TuttiPanel)
