#include "app/widgets/row-model.h"

struct _TuttiRowModel {
    GObject parent_instance;

    guint n_rows, selected;
};

static GType
get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint
get_n_items(GListModel *model)
{
    return ((TuttiRowModel *)model)->n_rows;
}

static gpointer
get_item(GListModel *model, guint position)
{
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init(GListModelInterface *iface)
{
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

static gboolean
is_selected(GtkSelectionModel *model, guint position)
{
    return position == ((TuttiRowModel *)model)->selected;
}

static gboolean
select_item(GtkSelectionModel *model, guint position, gboolean unselect_rest)
{
    tutti_row_model_select((TuttiRowModel *)model, position);
    return TRUE;
}

static gboolean
unselect_item(GtkSelectionModel *model, guint position)
{
    if (is_selected(model, position))
        tutti_row_model_select((TuttiRowModel *)model, GTK_INVALID_LIST_POSITION);
    return TRUE;
}

static void
selection_model_init(GtkSelectionModelInterface *iface)
{
    iface->is_selected = is_selected;
    iface->select_item = select_item;
    iface->unselect_item = unselect_item;
}

// clang-format off
G_DEFINE_FINAL_TYPE_WITH_CODE(TuttiRowModel, tutti_row_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_model_init))
// clang-format on

/* Only the tail changes: told that rows were replaced, GTK would search all the new ones. */
void
tutti_row_model_resize(TuttiRowModel *self, guint n_rows)
{
    guint kept = MIN(self->n_rows, n_rows);
    guint removed = self->n_rows - kept;

    if (n_rows == self->n_rows)
        return;
    if (self->selected >= n_rows)
        self->selected = GTK_INVALID_LIST_POSITION;
    self->n_rows = n_rows;
    g_list_model_items_changed(G_LIST_MODEL(self), kept, removed, n_rows - kept);
}

guint
tutti_row_model_get_selected(TuttiRowModel *self)
{
    return self->selected;
}

void
tutti_row_model_select(TuttiRowModel *self, guint position)
{
    guint before = self->selected;

    if (position == before)
        return;
    self->selected = position;
    if (before < self->n_rows)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), before, 1);
    if (position < self->n_rows)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), position, 1);
}

/* Scrolled before it has a size, a list loses track of its rows. */
static gboolean
scroll_once_laid_out(GtkWidget *list, GdkFrameClock *clock, gpointer model)
{
    TuttiRowModel *self = model;

    if (gtk_widget_get_height(list) == 0)
        return G_SOURCE_CONTINUE;
    if (self->selected < self->n_rows)
        gtk_widget_activate_action(list, "list.scroll-to-item", "u", self->selected);
    return G_SOURCE_REMOVE;
}

void
tutti_row_model_reveal(TuttiRowModel *self, GtkListView *list)
{
    if (self->selected < self->n_rows && gtk_widget_is_visible(GTK_WIDGET(list)))
        gtk_widget_add_tick_callback(GTK_WIDGET(list), scroll_once_laid_out, g_object_ref(self),
                                     g_object_unref);
}

static void
tutti_row_model_class_init(TuttiRowModelClass *klass)
{
}

static void
tutti_row_model_init(TuttiRowModel *self)
{
    self->selected = GTK_INVALID_LIST_POSITION;
}
