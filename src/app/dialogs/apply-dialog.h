/* Predicts new rows with a member or a combiner, and saves them as CSV. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_APPLY_DIALOG (tutti_apply_dialog_get_type())
G_DECLARE_FINAL_TYPE(TuttiApplyDialog, tutti_apply_dialog, TUTTI, APPLY_DIALOG, AdwWindow)

void tutti_apply_dialog_present(GtkWindow *parent, TuttiAnalysis *analysis);
