#include "app/widgets/choices.h"

static gboolean
holds(GtkStringList *list, const char *const *labels)
{
    guint i = 0;

    while (labels[i] != NULL && g_strcmp0(gtk_string_list_get_string(list, i), labels[i]) == 0)
        i++;
    return labels[i] == NULL && i == g_list_model_get_n_items(G_LIST_MODEL(list));
}

void
tutti_choices_show(gpointer chooser, const char *const *labels, int selected)
{
    g_autoptr(GtkStringList) list = NULL;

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
