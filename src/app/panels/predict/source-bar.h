/* The ways in for new rows: files, drops, the clipboard and typing. They go in the settings. */
#pragma once

#include "app/widgets/activity.h"

#define TUTTI_TYPE_SOURCE_BAR (tutti_source_bar_get_type())
G_DECLARE_FINAL_TYPE(TuttiSourceBar, tutti_source_bar, TUTTI, SOURCE_BAR, GtkBox)

/* Offers what a model needs: rows, imported members' predictions, or both. The bar is in a panel,
 * in a window, whose `activity` shows the reading. */
void tutti_source_bar_offer(TuttiSourceBar *self, gboolean rows, gboolean outputs,
                            TuttiActivity *activity);

void tutti_source_bar_paste(TuttiSourceBar *self);

/* `value` holds a GdkFileList. FALSE for what is the window's to open, such as a project. */
gboolean tutti_source_bar_take_drop(TuttiSourceBar *self, const GValue *value);
