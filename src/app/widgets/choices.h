/* The items of a GtkDropDown or an AdwComboRow, as plain text. A drop-down shortens long items,
 * but one with the style class "whole", as for models, takes all the room that there is first. */
#pragma once

#include <gtk/gtk.h>

/* `labels` is NULL-terminated. The list is replaced only if it differs, so that an open pop-up
 * stays open. A negative `selected` selects the first. */
void tutti_choices_show(gpointer chooser, const char *const *labels, int selected);

/* NULL where there are no items. */
const char *tutti_choices_get_label(gpointer chooser);
