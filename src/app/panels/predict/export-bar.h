/* The options and the buttons that export the new rows' answers.
 *
 * Signal "level-changed" (no arguments): the user chose another level for the intervals. */
#pragma once

#include "app/panels/predict/new-answers.h"

#include <gtk/gtk.h>

#define TUTTI_TYPE_EXPORT_BAR (tutti_export_bar_get_type())
G_DECLARE_FINAL_TYPE(TuttiExportBar, tutti_export_bar, TUTTI, EXPORT_BAR, GtkBox)

/* `answers` are computed, or NULL while there are none. The options follow them until the user has
 * chosen otherwise. */
void tutti_export_bar_show(TuttiExportBar *self, TuttiNewAnswers *answers);

/* Forgets the user's choices. */
void tutti_export_bar_start_over(TuttiExportBar *self);

double tutti_export_bar_get_level(TuttiExportBar *self);
