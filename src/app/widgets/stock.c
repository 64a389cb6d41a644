#include "app/widgets/stock.h"

void
tutti_widget_set_spoken_name(gpointer widget, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);

    g_autofree char *name = g_strdup_vprintf(format, arguments);

    va_end(arguments);
    gtk_accessible_reset_relation(widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
tutti_widget_set_description(gpointer widget, const char *description)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
}

void
tutti_widget_set_css_class(gpointer widget, const char *name, gboolean wanted)
{
    if (wanted)
        gtk_widget_add_css_class(widget, name);
    else
        gtk_widget_remove_css_class(widget, name);
}

gpointer
tutti_widget_find(GtkWidget *widget, GType type)
{
    gpointer found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
         child = gtk_widget_get_next_sibling(child))
        found = tutti_widget_find(child, type);
    return found;
}

void
tutti_list_box_truncate(GtkListBox *list, guint n_kept)
{
    GtkListBoxRow *row;

    while ((row = gtk_list_box_get_row_at_index(list, (int)n_kept)) != NULL)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}
