#include "user.h"

#include "meter.h"

#define DIALOG_MS 300

static GtkWidget *
search(GtkWidget *widget, const char *type_name, const char *kind)
{
    g_autofree char *own_kind = NULL;
    GtkWidget *found = NULL;

    if (!gtk_widget_get_mapped(widget))
        return NULL;
    if (g_str_equal(G_OBJECT_TYPE_NAME(widget), type_name)) {
        if (kind != NULL)
            g_object_get(widget, "kind", &own_kind, NULL);
        return g_strcmp0(kind, own_kind) == 0 ? widget : NULL;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
         child = gtk_widget_get_next_sibling(child))
        found = search(child, type_name, kind);
    return found;
}

gpointer
user_find(gpointer widget, const char *type_name)
{
    GtkWidget *found = search(widget, type_name, NULL);

    if (found == NULL)
        g_error("The window shows no %s", type_name);
    return found;
}

GtkWidget *
user_find_chart(gpointer window, const char *kind)
{
    GtkWidget *card = search(window, "TuttiChartView", kind);
    GtkWidget *page = card != NULL ? gtk_widget_get_ancestor(card, GTK_TYPE_SCROLLED_WINDOW) : NULL;
    graphene_rect_t bounds;

    if (page != NULL && gtk_widget_compute_bounds(card, page, &bounds)) {
        GtkAdjustment *scrolled = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(page));

        gtk_adjustment_set_value(scrolled, gtk_adjustment_get_value(scrolled) + bounds.origin.y);
    }
    return card;
}

void
user_xdotool(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *command = g_strconcat("xdotool ", words, NULL);
    g_auto(GStrv) argv = g_strsplit(command, " ", -1);
    g_autoptr(GError) error = NULL;

    /* With descriptors left open GLib does not fork, which would slow the next write to each page.
     */
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)argv, G_SUBPROCESS_FLAGS_INHERIT_FDS, &error);

    if (process == NULL || !g_subprocess_wait_check(process, NULL, &error))
        g_error("%s: %s", command, error->message);
}

/* With no window manager, the window lies in the screen's corner. */
void
user_point_at(GtkWidget *widget, double across, double down)
{
    graphene_rect_t box;

    if (gtk_widget_compute_bounds(widget, GTK_WIDGET(gtk_widget_get_root(widget)), &box))
        user_xdotool("mousemove %.0f %.0f", box.origin.x + across * box.size.width,
                     box.origin.y + down * box.size.height);
}

static gpointer
find_file_dialog(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (GList *link = windows; link != NULL; link = link->next)
        if (GTK_IS_FILE_CHOOSER(link->data) && gtk_widget_get_visible(link->data))
            return link->data;
    return NULL;
}

void
user_save(gpointer widget, const char *action, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, NULL), *bare = NULL;
    g_autoptr(GVariant) target = NULL;
    gpointer dialog;

    if (!g_action_parse_detailed_name(action, &bare, &target, NULL) ||
        !gtk_widget_activate_action_variant(widget, bare, target))
        g_error("There is no action %s", action);
    while ((dialog = find_file_dialog()) == NULL)
        g_main_context_iteration(NULL, TRUE);
    meter_wait(DIALOG_MS);
    gtk_file_chooser_set_current_name(dialog, path);
    meter_wait(DIALOG_MS);

    meter_start();
    gtk_dialog_response(dialog, GTK_RESPONSE_ACCEPT);
    /* The dialog checks the name before it answers, and that wait is not Tutti's. */
    while (find_file_dialog() != NULL) {
        g_main_context_iteration(NULL, TRUE);
        meter_start();
    }
}
