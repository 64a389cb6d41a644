/* Lays its children out in a line at their natural widths, and goes on in the next where there is
 * no room, so that no control is squeezed. */
#pragma once

#include <gtk/gtk.h>

#define TUTTI_TYPE_WRAP_BOX (tutti_wrap_box_get_type())
G_DECLARE_FINAL_TYPE(TuttiWrapBox, tutti_wrap_box, TUTTI, WRAP_BOX, GtkBox)
