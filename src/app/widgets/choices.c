#include "app/widgets/choices.h"

#include "app/widgets/stock.h"

/* In letters. */
#define LONGEST_KEPT 28

static gboolean
holds(GtkStringList *list, const char *const *labels)
{
    guint i = 0;

    while (labels[i] != NULL && g_strcmp0(gtk_string_list_get_string(list, i), labels[i]) == 0)
        i++;
    return labels[i] == NULL && i == g_list_model_get_n_items(G_LIST_MODEL(list));
}

static void
on_setup(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL));
}

static void
on_bind(GtkListItemFactory *factory, GtkListItem *item, GtkWidget *drop_down)
{
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
    gboolean whole = gtk_widget_has_css_class(drop_down, "whole");
    gboolean fits = whole && g_utf8_strlen(text, -1) <= LONGEST_KEPT;

    g_object_set(gtk_list_item_get_child(item), "label", text, "ellipsize",
                 fits ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                 whole ? -1 : LONGEST_KEPT, NULL);
}

/* Left alone, a drop-down grows as wide as a long name, and the window with it. */
static void
ellipsize_button(GtkDropDown *drop_down)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), drop_down);
    gtk_drop_down_set_list_factory(drop_down, gtk_drop_down_get_factory(drop_down));
    gtk_drop_down_set_factory(drop_down, factory);
}

static gboolean
go_to_chosen(GtkWidget *list, GdkFrameClock *clock, gpointer chooser)
{
    guint chosen;

    if (gtk_widget_get_height(list) == 0)
        return G_SOURCE_CONTINUE;
    g_object_get(chooser, "selected", &chosen, NULL);
    if (chosen == GTK_INVALID_LIST_POSITION)
        return G_SOURCE_REMOVE;
    gtk_selection_model_select_item(gtk_list_view_get_model(GTK_LIST_VIEW(list)), chosen, TRUE);
    gtk_widget_activate_action(list, "list.scroll-to-item", "u", chosen);
    for (GtkWidget *row = gtk_widget_get_first_child(list); row != NULL;
         row = gtk_widget_get_next_sibling(row))
        if ((gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED) != 0)
            gtk_widget_grab_focus(row);
    return G_SOURCE_REMOVE;
}

static void
on_list_shown(GtkWidget *list, gpointer chooser)
{
    gtk_widget_add_tick_callback(list, go_to_chosen, chooser, NULL);
}

/* GTK opens the list at its top, however far down the chosen item is. */
static void
open_at_chosen(gpointer chooser)
{
    GtkWidget *popover = tutti_widget_find(chooser, GTK_TYPE_POPOVER);

    g_signal_connect(tutti_widget_find(popover, GTK_TYPE_LIST_VIEW), "map",
                     G_CALLBACK(on_list_shown), chooser);
}

void
tutti_choices_show(gpointer chooser, const char *const *labels, int selected)
{
    g_autoptr(GtkStringList) list = NULL;

    g_object_get(chooser, "model", &list, NULL);
    if (list == NULL)
        open_at_chosen(chooser);
    if (list == NULL && GTK_IS_DROP_DOWN(chooser))
        ellipsize_button(chooser);
    if (list == NULL || !holds(list, labels)) {
        g_autoptr(GtkStringList) fresh = gtk_string_list_new(labels);

        g_object_set(chooser, "model", fresh, NULL);
    }
    if (labels[0] != NULL)
        g_object_set(chooser, "selected", MAX(selected, 0), NULL);
}

const char *
tutti_choices_get_label(gpointer chooser)
{
    g_autoptr(GObject) item = NULL;

    g_object_get(chooser, "selected-item", &item, NULL);
    return GTK_IS_STRING_OBJECT(item) ? gtk_string_object_get_string(GTK_STRING_OBJECT(item))
                                      : NULL;
}
