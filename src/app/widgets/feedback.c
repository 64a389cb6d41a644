#include "app/widgets/feedback.h"

#include "app/widgets/amend.h"

#include <glib/gi18n-lib.h>

static AdwToastOverlay *
find_overlay(GtkWidget *widget)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));

    while (window != NULL && !ADW_IS_APPLICATION_WINDOW(window))
        window = gtk_window_get_transient_for(window);
    if (window == NULL)
        return NULL;
    return ADW_TOAST_OVERLAY(adw_application_window_get_content(ADW_APPLICATION_WINDOW(window)));
}

AdwToast *
tutti_toast_new(const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    AdwToast *toast = adw_toast_new(markup);

    /* The latest news comes first. */
    adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
    adw_toast_set_timeout(toast, 3);
    return toast;
}

void
tutti_toast(GtkWidget *widget, const char *format, ...)
{
    AdwToastOverlay *overlay = find_overlay(widget);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    if (overlay != NULL)
        adw_toast_overlay_add_toast(overlay, tutti_toast_new(text));
}

static void
forget_toast(AdwToast *toast, GObject *overlay)
{
    g_object_set_data(overlay, g_object_get_data(G_OBJECT(toast), "topic"), NULL);
}

void
tutti_toast_replace(GtkWidget *widget, const char *topic, AdwToast *toast)
{
    AdwToastOverlay *overlay = find_overlay(widget);
    AdwToast *earlier = g_object_get_data(G_OBJECT(overlay), topic);

    if (earlier != NULL)
        adw_toast_dismiss(earlier);
    if (toast == NULL)
        return;
    g_object_set_data(G_OBJECT(overlay), topic, toast);
    g_object_set_data(G_OBJECT(toast), "topic", (gpointer)topic);
    g_signal_connect_object(toast, "dismissed", G_CALLBACK(forget_toast), overlay, 0);
    adw_toast_overlay_add_toast(overlay, toast);
    tutti_amend(gtk_widget_get_last_child(GTK_WIDGET(overlay)));
}

void
tutti_show_message(GtkWidget *widget, const char *heading, const char *text)
{
    g_autofree char *body = g_utf8_make_valid(text, -1);
    GtkWidget *dialog =
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(widget)), heading, body);

    adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
    adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
    gtk_window_present(tutti_amend(dialog));
}

void
tutti_show_error(GtkWidget *widget, const char *heading, const GError *error)
{
    if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        tutti_show_message(widget, heading, error->message);
}
