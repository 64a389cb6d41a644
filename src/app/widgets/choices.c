#include "app/widgets/choices.h"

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
    gtk_list_item_set_child(item,
                            g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                         PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 28, NULL));
}

static void
on_bind(GtkListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

/* Left alone, a drop-down grows as wide as a long name, and the window with it. */
static void
ellipsize_button(GtkDropDown *drop_down)
{
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
    gtk_drop_down_set_list_factory(drop_down, gtk_drop_down_get_factory(drop_down));
    gtk_drop_down_set_factory(drop_down, factory);
}

void
tutti_choices_show(gpointer chooser, const char *const *labels, int selected)
{
    g_autoptr(GtkStringList) list = NULL;

    if (GTK_IS_DROP_DOWN(chooser) && gtk_drop_down_get_list_factory(chooser) == NULL)
        ellipsize_button(chooser);
    g_object_get(chooser, "model", &list, NULL);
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
    g_autoptr(GtkStringObject) item = NULL;

    g_object_get(chooser, "selected-item", &item, NULL);
    return item != NULL ? gtk_string_object_get_string(item) : NULL;
}
