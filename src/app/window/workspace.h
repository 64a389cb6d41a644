/* The sidebar and the panels of an open analysis. */
#pragma once

#include "app/panels/panel.h"

#include <adwaita.h>

#define TUTTI_TYPE_WORKSPACE (tutti_workspace_get_type())
G_DECLARE_FINAL_TYPE(TuttiWorkspace, tutti_workspace, TUTTI, WORKSPACE, AdwBin)

TuttiWorkspace *tutti_workspace_new(GMenuModel *main_menu);

/* Once, when the session has an analysis, and before any of the calls below. */
void tutti_workspace_set_session(TuttiWorkspace *self, TuttiSession *session);

void tutti_workspace_set_title(TuttiWorkspace *self, const char *title);
void tutti_workspace_show_sidebar(TuttiWorkspace *self, gboolean shown);
void tutti_workspace_show_terms(TuttiWorkspace *self);

/* The one on screen. */
TuttiPanel *tutti_workspace_get_panel(TuttiWorkspace *self);
