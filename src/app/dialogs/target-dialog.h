#pragma once

#include "app/core/session.h"

#include <gtk/gtk.h>

/* Asks what to predict, with the open analysis's guess preselected, and submits any other answer.
 */
void tutti_target_dialog_present(GtkWindow *parent, TuttiSession *session);
