#include "app/panels/panel.h"

#include "app/panels/first-screen.h"
#include "app/widgets/amend.h"
#include "app/widgets/card-grid.h"
#include "app/widgets/chart/chart-page.h"
#include "app/widgets/feedback.h"
#include "app/widgets/swatch.h"
#include "app/widgets/table-view.h"
#include "app/widgets/wrap-box.h"
#include "present/scope.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkWidget *page, *waiting;
    GtkScrolledWindow *scroller;
    AdwBin *sight;
    GtkBox *top, *first, *content;
    GtkLabel *finding, *detail, *scope, *leak;
    AdwStatusPage *empty;
    GtkButton *empty_button;

    TuttiSession *session;
    GPtrArray *charts; /* TuttiChartView. */
    guint document;
    gboolean analysis_stale, was_busy, filled, refreshing;
} TuttiPanelPrivate;

static void buildable_init(GtkBuildableIface *iface);
static GtkBuildableIface *parent_buildable;

// clang-format off
G_DEFINE_ABSTRACT_TYPE_WITH_CODE(TuttiPanel, tutti_panel, ADW_TYPE_BIN,
                                 G_ADD_PRIVATE(TuttiPanel)
                                 G_IMPLEMENT_INTERFACE(GTK_TYPE_BUILDABLE, buildable_init))
// clang-format on

/* What a panel lacks may be on its way, and then it must not offer to train it. */
static void
show_page(TuttiPanelPrivate *priv)
{
    gboolean training = tutti_session_is_training(priv->session);

    gtk_widget_set_visible(priv->page, priv->filled);
    gtk_widget_set_visible(priv->waiting, !priv->filled && training);
    gtk_widget_set_visible(GTK_WIDGET(priv->empty), !priv->filled && !training);
}

/* Takes `text`, which may be NULL. */
static void
show_sentence(GtkLabel *label, char *text)
{
    gtk_label_set_text(label, text != NULL ? text : "");
    gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
    g_free(text);
}

/* What was scrolled to or searched for in one file means nothing in the next. */
static void
start_over(GtkWidget *widget)
{
    if (TUTTI_IS_TABLE_VIEW(widget)) {
        tutti_table_view_start_over(TUTTI_TABLE_VIEW(widget));
        return;
    }
    if (GTK_IS_SCROLLED_WINDOW(widget))
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(widget)),
                                 0);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
        start_over(child);
}

static void
refresh(TuttiPanel *self)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);
    TuttiPanelClass *klass = TUTTI_PANEL_GET_CLASS(self);

    if (priv->session == NULL || priv->refreshing || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    TuttiAnalysis *analysis = tutti_session_get_analysis(priv->session);

    if (analysis == NULL)
        return;
    if (priv->document != tutti_session_get_document(priv->session))
        start_over(GTK_WIDGET(self));
    priv->document = tutti_session_get_document(priv->session);
    priv->refreshing = TRUE;
    if (priv->analysis_stale) {
        priv->analysis_stale = FALSE;
        priv->filled = klass->show_analysis(self, analysis);
        show_sentence(priv->scope, klass->states_scope ? tutti_finding_scope(analysis) : NULL);
        show_sentence(priv->leak, klass->has_no_scores ? NULL : tutti_finding_leak(analysis));
    }
    show_page(priv);
    if (priv->filled && klass->show_view != NULL)
        klass->show_view(self, analysis, tutti_session_get_view(priv->session));
    priv->refreshing = FALSE;
}

static void
on_analysis_changed(TuttiPanel *self)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);

    priv->analysis_stale = TRUE;
    priv->was_busy = FALSE;
    refresh(self);
}

/* A step that ends without a new analysis was taken back, and the controls must follow. */
static void
on_state_changed(TuttiPanel *self)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);
    gboolean busy = tutti_session_is_busy(priv->session);

    if (priv->was_busy && !busy)
        on_analysis_changed(self);
    priv->was_busy = busy;
    show_page(priv);
}

static void
set_session(TuttiPanel *self, TuttiSession *session)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);

    priv->session = g_object_ref(session);
    g_signal_connect_object(session, "analysis-changed", G_CALLBACK(on_analysis_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "state-changed", G_CALLBACK(on_state_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "view-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    priv->charts = tutti_page_list_charts(GTK_WIDGET(self));
    for (guint i = 0; i < priv->charts->len; i++) {
        /* A chart that is ready before the finding leaves out its footer all the same. */
        tutti_chart_view_set_finding(priv->charts->pdata[i], "");
        tutti_chart_view_set_session(priv->charts->pdata[i], session);
        tutti_chart_view_add_controls(priv->charts->pdata[i], GTK_WIDGET(priv->top));
    }
    on_analysis_changed(self);
}

/* A panel that is not wanted is hidden as well as covered, or screen readers would still read it.
 */
void
tutti_panel_show_in(AdwBin *holder, gboolean wanted, GType (*get_type)(void), const char *icon,
                    TuttiSession *session)
{
    if (adw_bin_get_child(holder) != NULL) {
        gtk_widget_set_visible(adw_bin_get_child(holder), wanted);
    } else if (wanted) {
        TuttiPanel *self = g_object_new(get_type(), NULL);
        TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);

        set_session(self, session);
        adw_status_page_set_icon_name(priv->empty, icon);
        adw_bin_set_child(holder, GTK_WIDGET(self));
    }
}

TuttiSession *
tutti_panel_get_session(TuttiPanel *self)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);

    return priv->session;
}

void
tutti_panel_set_finding(TuttiPanel *self, const char *finding, const char *detail)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);
    g_autofree char *both = g_strjoin(" ", finding, detail, NULL);

    for (guint i = 0; i < priv->charts->len; i++)
        tutti_chart_view_set_finding(priv->charts->pdata[i], both);
    gtk_label_set_text(priv->finding, finding);
    show_sentence(priv->detail, g_strdup(detail));
}

void
tutti_panel_set_empty(TuttiPanel *self, const TuttiEmptyState *state)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);
    g_autofree char *reason = g_markup_escape_text(state->reason, -1);

    adw_status_page_set_title(priv->empty, state->title);
    adw_status_page_set_description(priv->empty, reason);
    gtk_widget_set_visible(GTK_WIDGET(priv->empty_button), state->action != NULL);
    if (state->action == NULL)
        return;

    g_autofree char *action = NULL;
    g_autoptr(GVariant) target = NULL;

    g_action_parse_detailed_name(state->action, &action, &target, NULL);
    /* An action must never meet a target that is meant for another. */
    g_object_set(priv->empty_button, "label", state->button, "action-name", NULL, "action-target",
                 target, "action-name", action, NULL);
}

void
tutti_panel_choose(TuttiPanel *self, gsize offset, const char *name)
{
    TuttiSession *session = tutti_panel_get_session(self);
    TuttiView view;

    if (tutti_panel_is_refreshing(self))
        return;
    view = *tutti_session_get_view(session);
    G_STRUCT_MEMBER(const char *, &view, offset) = g_intern_string(name);
    tutti_session_set_view(session, &view);
}

void
tutti_panel_export_chart(TuttiPanel *self)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);
    TuttiChartView *chart = tutti_page_find_foremost_chart(priv->scroller);

    if (chart != NULL)
        tutti_chart_view_export(chart);
    else
        tutti_toast(GTK_WIDGET(self), "%s", _("This panel has no chart yet"));
}

gboolean
tutti_panel_is_refreshing(TuttiPanel *self)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);

    return priv->refreshing || priv->session == NULL;
}

static void
add_child(GtkBuildable *buildable, GtkBuilder *builder, GObject *child, const char *type)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(TUTTI_PANEL(buildable));

    /* There is no content box yet while this class's own template is being built. */
    if (priv->content == NULL || !GTK_IS_WIDGET(child)) {
        parent_buildable->add_child(buildable, builder, child, type);
    } else if (g_strcmp0(type, "top") == 0) {
        gtk_box_append(priv->top, GTK_WIDGET(child));
        gtk_widget_set_visible(GTK_WIDGET(priv->top), TRUE);
    } else {
        gtk_box_append(type != NULL ? priv->content : priv->first, GTK_WIDGET(child));
    }
}

static void
buildable_init(GtkBuildableIface *iface)
{
    parent_buildable = g_type_interface_peek_parent(iface);
    iface->add_child = add_child;
}

static void
tutti_panel_map(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(tutti_panel_parent_class)->map(widget);
    refresh(TUTTI_PANEL(widget));
}

static void
tutti_panel_dispose(GObject *object)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(TUTTI_PANEL(object));

    if (priv->session != NULL)
        g_signal_handlers_disconnect_by_data(priv->session, object);
    g_clear_object(&priv->session);
    g_clear_pointer(&priv->charts, g_ptr_array_unref);
    G_OBJECT_CLASS(tutti_panel_parent_class)->dispose(object);
}

static void
tutti_panel_class_init(TuttiPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_panel_dispose;
    widget_class->map = tutti_panel_map;

    g_type_ensure(TUTTI_TYPE_CARD_GRID);
    g_type_ensure(TUTTI_TYPE_CHART_VIEW);
    g_type_ensure(TUTTI_TYPE_FIRST_SCREEN);
    g_type_ensure(TUTTI_TYPE_SWATCH);
    g_type_ensure(TUTTI_TYPE_TABLE_VIEW);
    g_type_ensure(TUTTI_TYPE_WRAP_BOX);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("panel.ui"));
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, page);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, waiting);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, top);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, scroller);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, content);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, sight);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, first);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, finding);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, detail);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, scope);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, leak);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, empty);
    gtk_widget_class_bind_template_child_private(widget_class, TuttiPanel, empty_button);
}

static void
tutti_panel_init(TuttiPanel *self)
{
    TuttiPanelPrivate *priv = tutti_panel_get_instance_private(self);

    tutti_widget_init_template(self);
    tutti_first_screen_follow(priv->sight);
}
