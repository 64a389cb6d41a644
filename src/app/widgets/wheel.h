#pragma once

#include <gtk/gtk.h>

/* GTK lets a scrolled area swallow the wheel even when it has nowhere to go. This makes the one
 * around `content` move the page that holds it instead. */
void tutti_pass_wheel_on(GtkWidget *content);

/* Scrolling a page must not move each slider that passes under the pointer. */
void tutti_ignore_wheel(GtkWidget *widget);
