/* Telling the user how something went. All text is plain, never markup. */
#pragma once

#include <adwaita.h>

/* In the window that holds `widget`, or the one that its dialog belongs to. */
void tutti_toast(GtkWidget *widget, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Withdraws the last toast on that `topic`, which must be static, and shows `toast` unless it is
 * NULL. Takes `toast`. `widget` must be in a window. */
void tutti_toast_replace(GtkWidget *widget, const char *topic, AdwToast *toast);
AdwToast *tutti_toast_new(const char *text);

void tutti_show_message(GtkWidget *widget, const char *heading, const char *text);

/* A dialog with `heading` over the error's message. Says nothing of a cancellation. */
void tutti_show_error(GtkWidget *widget, const char *heading, const GError *error);
