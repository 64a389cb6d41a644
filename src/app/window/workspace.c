#include "app/window/workspace.h"

#include "app/panels/bagging/bagging-pages.h"
#include "app/panels/baseline/baseline-panel.h"
#include "app/panels/boosting/boosting-panel.h"
#include "app/panels/data/data-panel.h"
#include "app/panels/explain/explain-pages.h"
#include "app/panels/predict/predict-pages.h"
#include "app/panels/voting/voting-pages.h"
#include "app/widgets/amend.h"
#include "app/window/sidebar/sidebar.h"

#include <glib/gi18n-lib.h>

/* With its shadow, a window this wide has room for the icons beside the panels' names. */
#define WIDE_SURFACE 1560

struct _TuttiWorkspace {
    AdwBin parent_instance;

    GtkWidget *side, *undo_button;
    AdwHeaderBar *header;
    AdwWindowTitle *title;
    GtkMenuButton *menu_button, *spare_menu_button, *terms_button;
    TuttiSidebar *sidebar;
    AdwViewSwitcher *switcher;
    AdwViewStack *stack;

    TuttiSession *session;
};

G_DEFINE_FINAL_TYPE(TuttiWorkspace, tutti_workspace, ADW_TYPE_BIN)

static const struct {
    const char *id, *title, *icon;
    GType (*get_type)(void);
    const TuttiPage *pages; /* In place of one type. */
} panels[] = {
    {"data", N_("Data"), "tutti-data-symbolic", tutti_data_panel_get_type},
    {"baseline", N_("Baseline"), "tutti-baseline-symbolic", tutti_baseline_panel_get_type},
    {"voting", N_("Voting"), "tutti-voting-symbolic", NULL, tutti_voting_pages},
    {"bagging", N_("Bagging"), "tutti-bagging-symbolic", NULL, tutti_bagging_pages},
    {"boosting", N_("Boosting"), "tutti-boosting-symbolic", tutti_boosting_panel_get_type},
    {"explain", N_("Explain"), "tutti-explain-symbolic", NULL, tutti_explain_pages},
    {"predict", N_("Predict"), "tutti-predict-symbolic", NULL, tutti_predict_pages},
};

static void
show_panel(TuttiWorkspace *self, const char *id)
{
    for (guint i = 0; i < G_N_ELEMENTS(panels); i++) {
        AdwBin *holder = ADW_BIN(adw_view_stack_get_child_by_name(self->stack, panels[i].id));
        gboolean wanted = g_str_equal(panels[i].id, id);

        if (wanted && panels[i].pages != NULL && adw_bin_get_child(holder) == NULL)
            adw_bin_set_child(holder, tutti_pages_new(panels[i].id, panels[i].icon, panels[i].pages,
                                                      self->session));
        tutti_panel_show_in(holder, wanted, panels[i].get_type, panels[i].icon, self->session);
    }
    adw_view_stack_set_visible_child_name(self->stack, id);
}

/* Without its page. */
static char *
dup_viewed_panel(TuttiWorkspace *self)
{
    const char *place = tutti_session_get_view(self->session)->panel;

    return place != NULL ? g_strndup(place, strcspn(place, "/")) : NULL;
}

static const char *
natural_panel(const TuttiComparison *comparison)
{
    if (comparison->combined->len > 0)
        return "voting";
    return comparison->singles->len > 0 && comparison->baseline != NULL ? "baseline" : "data";
}

static void
on_view_changed(TuttiWorkspace *self)
{
    g_autofree char *id = dup_viewed_panel(self);

    if (id == NULL || adw_view_stack_get_child_by_name(self->stack, id) == NULL)
        tutti_session_choose_panel(
            self->session, natural_panel(tutti_session_get_analysis(self->session)->comparison));
    else
        show_panel(self, id);
}

static void
name_undo_button(TuttiWorkspace *self)
{
    g_autofree char *step = tutti_session_dup_step_name(self->session, TUTTI_UNDO);
    g_autofree char *text = step != NULL ? g_strdup_printf(_("Undo: %s"), step) : NULL;

    gtk_widget_set_tooltip_text(self->undo_button, text != NULL ? text : _("Undo"));
}

static void
on_switched(TuttiWorkspace *self)
{
    const char *id = adw_view_stack_get_visible_child_name(self->stack);
    g_autofree char *viewed = self->session != NULL ? dup_viewed_panel(self) : NULL;

    if (self->session != NULL && id != NULL && g_strcmp0(id, viewed) != 0)
        tutti_session_choose_panel(self->session, id);
}

TuttiPanel *
tutti_workspace_get_panel(TuttiWorkspace *self)
{
    GtkWidget *child = adw_bin_get_child(ADW_BIN(adw_view_stack_get_visible_child(self->stack)));

    return TUTTI_IS_PAGES(child) ? tutti_pages_get_current(TUTTI_PAGES(child)) : TUTTI_PANEL(child);
}

static void
fill_glossary(GtkMenuButton *button, gpointer data)
{
    TuttiWorkspace *self = data;
    TuttiGlossary *glossary = TUTTI_GLOSSARY(gtk_menu_button_get_popover(button));
    TuttiPanel *panel = tutti_workspace_get_panel(self);

    tutti_glossary_clear(glossary);
    TUTTI_PANEL_GET_CLASS(panel)->explain(glossary,
                                          tutti_session_get_analysis(self->session)->comparison);
}

void
tutti_workspace_show_terms(TuttiWorkspace *self)
{
    gtk_menu_button_popup(self->terms_button);
}

void
tutti_workspace_set_title(TuttiWorkspace *self, const char *title)
{
    adw_window_title_set_title(self->title, title);
}

void
tutti_workspace_show_sidebar(TuttiWorkspace *self, gboolean shown)
{
    gtk_widget_set_visible(self->side, shown);
    gtk_widget_set_visible(GTK_WIDGET(self->spare_menu_button), !shown);
    adw_header_bar_set_show_start_title_buttons(self->header, !shown);
}

static void
fit_switcher(GdkSurface *surface, GParamSpec *spec, TuttiWorkspace *self)
{
    adw_view_switcher_set_policy(self->switcher, gdk_surface_get_width(surface) >= WIDE_SURFACE
                                                     ? ADW_VIEW_SWITCHER_POLICY_WIDE
                                                     : ADW_VIEW_SWITCHER_POLICY_NARROW);
}

static void
tutti_workspace_realize(GtkWidget *widget)
{
    GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(widget));

    GTK_WIDGET_CLASS(tutti_workspace_parent_class)->realize(widget);
    g_signal_connect_object(surface, "notify::width", G_CALLBACK(fit_switcher), widget, 0);
    fit_switcher(surface, NULL, TUTTI_WORKSPACE(widget));
}

static void
tutti_workspace_dispose(GObject *object)
{
    TuttiWorkspace *self = TUTTI_WORKSPACE(object);

    if (self->session != NULL)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(tutti_workspace_parent_class)->dispose(object);
}

static void
tutti_workspace_class_init(TuttiWorkspaceClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_workspace_dispose;
    widget_class->realize = tutti_workspace_realize;

    g_type_ensure(TUTTI_TYPE_GLOSSARY);
    g_type_ensure(TUTTI_TYPE_SIDEBAR);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("workspace.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, side);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, undo_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, header);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, title);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, menu_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, spare_menu_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, terms_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, sidebar);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, stack);
    gtk_widget_class_bind_template_child(widget_class, TuttiWorkspace, switcher);
    gtk_widget_class_bind_template_callback(widget_class, on_switched);
}

static void
tutti_workspace_init(TuttiWorkspace *self)
{
    tutti_widget_init_template(self);
    gtk_menu_button_set_create_popup_func(self->terms_button, fill_glossary, self, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(panels); i++)
        adw_view_stack_add_titled_with_icon(self->stack, adw_bin_new(), panels[i].id,
                                            _(panels[i].title), panels[i].icon);
}

TuttiWorkspace *
tutti_workspace_new(GMenuModel *main_menu)
{
    TuttiWorkspace *self = g_object_new(TUTTI_TYPE_WORKSPACE, NULL);

    gtk_menu_button_set_menu_model(self->menu_button, main_menu);
    gtk_menu_button_set_menu_model(self->spare_menu_button, main_menu);
    return self;
}

void
tutti_workspace_set_session(TuttiWorkspace *self, TuttiSession *session)
{
    self->session = g_object_ref(session);
    tutti_sidebar_set_session(self->sidebar, session);
    g_signal_connect_swapped(session, "view-changed", G_CALLBACK(on_view_changed), self);
    g_signal_connect_swapped(session, "settings-changed", G_CALLBACK(name_undo_button), self);
    on_view_changed(self);
    name_undo_button(self);
}
