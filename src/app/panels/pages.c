#include "app/panels/pages.h"

#include <glib/gi18n-lib.h>

struct _TuttiPages {
    GtkBox parent_instance;

    GtkWidget *bar;
    GtkStack *stack;

    const char *panel, *icon;
    const TuttiPage *pages;
    TuttiSession *session;
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(TuttiPages, tutti_pages, GTK_TYPE_BOX)

static void
update(TuttiPages *self)
{
    const TuttiAnalysis *analysis = tutti_session_get_analysis(self->session);
    const char *place = tutti_session_get_view(self->session)->panel;
    const char *named = place != NULL ? strchr(place, '/') : NULL;
    guint n_offered = 0;

    self->updating = TRUE;
    for (const TuttiPage *page = self->pages; page->id != NULL; page++) {
        GtkWidget *holder = gtk_stack_get_child_by_name(self->stack, page->id);
        gboolean suits = page->suits == NULL || page->suits(analysis);

        gtk_widget_set_visible(holder, suits);
        n_offered += suits;
        if (suits && named != NULL && g_str_has_prefix(place, self->panel) &&
            g_str_equal(named + 1, page->id))
            gtk_stack_set_visible_child(self->stack, holder);
    }
    gtk_widget_set_visible(self->bar, n_offered > 1);
    for (const TuttiPage *page = self->pages; page->id != NULL; page++) {
        GtkWidget *holder = gtk_stack_get_child_by_name(self->stack, page->id);

        tutti_panel_show_in(ADW_BIN(holder), holder == gtk_stack_get_visible_child(self->stack),
                            page->get_type, self->icon, self->session);
    }
    self->updating = FALSE;
}

static void
on_switched(TuttiPages *self)
{
    const char *id = gtk_stack_get_visible_child_name(self->stack);

    if (self->updating || self->session == NULL || id == NULL)
        return;

    g_autofree char *place = g_strconcat(self->panel, "/", id, NULL);

    tutti_session_choose_panel(self->session, place);
}

TuttiPanel *
tutti_pages_get_current(TuttiPages *self)
{
    return TUTTI_PANEL(adw_bin_get_child(ADW_BIN(gtk_stack_get_visible_child(self->stack))));
}

static void
tutti_pages_dispose(GObject *object)
{
    TuttiPages *self = TUTTI_PAGES(object);

    if (self->session != NULL)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(tutti_pages_parent_class)->dispose(object);
}

static void
tutti_pages_class_init(TuttiPagesClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = tutti_pages_dispose;
}

static void
tutti_pages_init(TuttiPages *self)
{
    self->stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                               "vhomogeneous", FALSE, NULL);
    self->bar = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", self->stack, "halign",
                             GTK_ALIGN_CENTER, "margin-top", 8, NULL);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_box_append(GTK_BOX(self), self->bar);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->stack));
    g_signal_connect_swapped(self->stack, "notify::visible-child", G_CALLBACK(on_switched), self);
}

GtkWidget *
tutti_pages_new(const char *panel, const char *icon, const TuttiPage *pages, TuttiSession *session)
{
    TuttiPages *self = g_object_new(TUTTI_TYPE_PAGES, NULL);

    self->panel = panel;
    self->icon = icon;
    self->pages = pages;
    for (; pages->id != NULL; pages++)
        gtk_stack_add_titled(self->stack, adw_bin_new(), pages->id, _(pages->title));
    /* Seven buttons of the usual width, or as wide as the widest, would not fit a small window. */
    gtk_box_layout_set_homogeneous(GTK_BOX_LAYOUT(gtk_widget_get_layout_manager(self->bar)), FALSE);
    for (GtkWidget *button = gtk_widget_get_first_child(self->bar); button != NULL;
         button = gtk_widget_get_next_sibling(button))
        gtk_widget_remove_css_class(button, "text-button");
    self->session = g_object_ref(session);
    g_signal_connect_swapped(session, "analysis-changed", G_CALLBACK(update), self);
    g_signal_connect_swapped(session, "view-changed", G_CALLBACK(update), self);
    update(self);
    return GTK_WIDGET(self);
}
