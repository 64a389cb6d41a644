/* What is open and how it is scored: the dataset, the target, the members and the notes. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_SIDEBAR (tutti_sidebar_get_type())
G_DECLARE_FINAL_TYPE(TuttiSidebar, tutti_sidebar, TUTTI, SIDEBAR, AdwBin)

void tutti_sidebar_set_session(TuttiSidebar *self, TuttiSession *session);
