/* The dataset, the target, the task and the metric. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_SETUP_LIST (tutti_setup_list_get_type())
G_DECLARE_FINAL_TYPE(TuttiSetupList, tutti_setup_list, TUTTI, SETUP_LIST, AdwBin)

/* The list edits `session`, which must outlive it. */
void tutti_setup_list_show(TuttiSetupList *self, TuttiSession *session);
