/* A GIO module that the driver loads into the window, so that its clicks land.
 *
 * Since 4.10, GTK gives a widget's accessible position by adding up each ancestor's offset within
 * its parent's content box. That leaves out every padding and border on the way, and nothing that
 * can be read from outside makes up for it. */
#include <gtk/gtk.h>

/* GIO forgets a module that adds no types, and LeakSanitizer would report it. */
static GIOModule *volatile resident;

#if GTK_CHECK_VERSION(4, 10, 0)
static gboolean (*get_bounds_in_content)(GtkAccessible *, int *, int *, int *, int *);

static gboolean
get_bounds(GtkAccessible *self, int *x, int *y, int *width, int *height)
{
    GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(self));
    graphene_rect_t border;

    if (!get_bounds_in_content(self, x, y, width, height))
        return FALSE;
    if (parent != NULL && gtk_widget_compute_bounds(parent, parent, &border)) {
        *x -= (int)border.origin.x;
        *y -= (int)border.origin.y;
    }
    return TRUE;
}
#endif

void
g_io_module_load(GIOModule *module)
{
#if GTK_CHECK_VERSION(4, 10, 0)
    gpointer widget_class = g_type_class_ref(GTK_TYPE_WIDGET);
    GtkAccessibleInterface *accessible =
        g_type_interface_peek(widget_class, g_type_from_name("GtkAccessible"));

    get_bounds_in_content = accessible->get_bounds;
    accessible->get_bounds = get_bounds;
#endif
    resident = module;
    g_type_module_use(G_TYPE_MODULE(module));
}

void
g_io_module_unload(GIOModule *module)
{
}
