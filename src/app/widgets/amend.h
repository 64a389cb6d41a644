/* What GTK 4.8 and libadwaita 1.2 leave undone for screen readers and for Korean text. Each of
 * Tutti's widgets asks for it as it is built; GTK's own dialogs are left as they are. */
#pragma once

#include <gtk/gtk.h>

/* gtk_widget_init_template(), and then tutti_amend(). */
void tutti_widget_init_template(gpointer self);

/* Amends `widget` and what it holds now, and returns it. A widget that is made in code needs this,
 * unless it is in a pop-up. */
gpointer tutti_amend(gpointer widget);
