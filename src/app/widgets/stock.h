/* What GTK's own widgets lack. */
#pragma once

#include <gtk/gtk.h>

/* For screen readers, in place of any name that the widget has from a label beside it. */
void tutti_widget_set_spoken_name(gpointer widget, const char *format, ...) G_GNUC_PRINTF(2, 3);
void tutti_widget_set_description(gpointer widget, const char *description);

void tutti_widget_set_css_class(gpointer widget, const char *name, gboolean wanted);

/* The first widget of that type at or under `widget`, or NULL. */
gpointer tutti_widget_find(GtkWidget *widget, GType type);

/* Removes every row after the first `n_kept`. */
void tutti_list_box_truncate(GtkListBox *list, guint n_kept);
