/* A window holds one analysis. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_WINDOW (tutti_window_get_type())
G_DECLARE_FINAL_TYPE(TuttiWindow, tutti_window, TUTTI, WINDOW, AdwApplicationWindow)

TuttiWindow *tutti_window_new(GtkApplication *application);

/* `files` holds GFile: a project, or a dataset and model outputs. */
void tutti_window_open_files(TuttiWindow *self, GListModel *files);

/* Asks about the work that a crash left unsaved, if there is any. */
void tutti_window_offer_recovery(TuttiWindow *self);
