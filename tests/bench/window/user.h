/* What a user does to the window, done from within its process. */
#pragma once

#include <gtk/gtk.h>

/* The first mapped widget of that type at or under `widget`. There must be one. */
gpointer user_find(gpointer widget, const char *type_name);

/* The chart card of that kind, scrolled into sight; NULL where the panel shows none. */
GtkWidget *user_find_chart(gpointer window, const char *kind);

/* Sends real pointer and key events, which wait for the main loop. */
void user_xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* At shares of the widget's width and height. */
void user_point_at(GtkWidget *widget, double across, double down);

/* Activates an action that asks for a file name and answers it. The meter starts at the answer. */
void user_save(gpointer widget, const char *action, const char *name);
