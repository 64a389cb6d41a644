#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "app/widgets/chart/chart-view-private.h"
#include "app/widgets/stock.h"
#include "charts/region.h"

#include <glib/gi18n-lib.h>

/* How long a card that is scrolled out of sight waits for a slider to come to rest. */
#define POSTPONE_MS 250

enum {
    PROP_KIND = 1,
};

G_DEFINE_FINAL_TYPE(TuttiChartView, tutti_chart_view, ADW_TYPE_BIN)

static guint finding_signal;

static gpointer
build_chart(gpointer input, const TuttiRun *run, GError **error)
{
    TuttiChart *chart = tutti_chart_request_build(input, run, error);

    if (chart != NULL && !tutti_run_is_cancelled(run))
        tutti_chart_prepare(chart);
    return chart;
}

static void
show_chart(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiChartView *self = owner;
    const char *finding = result != NULL  ? tutti_chart_get_subtitle(result)
                          : error != NULL ? error->message
                                          : NULL;
    gboolean leads = g_signal_has_handler_pending(self, finding_signal, 0, FALSE);

    tutti_chart_view_stop_waiting(self);
    if (self->session != NULL && tutti_job_is_busy(self->building))
        tutti_chart_view_await(self);
    g_signal_emit(self, finding_signal, 0, finding);
    if (result != NULL)
        tutti_chart_avoid_repeating(result, leads ? finding : self->finding);
    gtk_widget_action_set_enabled(owner, "chart.list-rows",
                                  result != NULL && tutti_chart_has_rows(result));
    tutti_chart_area_take_chart(self->area, result);
    if (self->session != NULL)
        tutti_chart_area_mark(self->area, tutti_session_get_view(self->session));
    gtk_label_set_text(self->failure, error != NULL ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->failure), error != NULL);
    gtk_widget_set_visible(self->busy, FALSE);
}

static const TuttiJobKind building = {build_chart, show_chart, tutti_chart_request_free,
                                      (GDestroyNotify)tutti_chart_free};

static void
forget_request(TuttiChartView *self)
{
    g_clear_handle_id(&self->postponed, g_source_remove);
    if (self->requested != NULL)
        tutti_free_later(g_steal_pointer(&self->requested), tutti_chart_request_free);
}

static void
forget_chart(TuttiChartView *self)
{
    forget_request(self);
    tutti_chart_view_stop_waiting(self);
    tutti_job_cancel(self->building);
    tutti_chart_area_take_chart(self->area, NULL);
}

void
tutti_chart_view_rebuild(gpointer data)
{
    TuttiChartView *self = data;
    TuttiAnalysis *analysis = tutti_session_get_analysis(self->session);
    const TuttiView *view = tutti_session_get_view(self->session);
    const TuttiChartRequest *last = self->requested;
    gboolean same_rows = last != NULL && last->analysis->join == analysis->join;
    /* A weight or a round may be under a dragged slider, whose every stop is worth showing. */
    gboolean same_axes = same_rows && (tutti_chart_request_compare(last, view) &
                                       ~(TUTTI_USES_ROUND | TUTTI_USES_WHAT_IF)) == 0;

    self->postponed = 0;
    if (!same_rows) {
        tutti_chart_area_take_chart(self->area, NULL);
        gtk_widget_set_visible(self->busy, TRUE);
    }
    if (!same_axes)
        tutti_chart_area_set_zoom(self->area, TUTTI_ZOOM_INIT);
    forget_request(self);
    self->requested = tutti_chart_request_new(self->kind, analysis, view);
    (same_axes ? tutti_job_queue : tutti_job_start)(
        self->building, &building, tutti_chart_request_new(self->kind, analysis, view));
    tutti_chart_view_await(self);
}

static gboolean
is_in_sight(GtkWidget *widget)
{
    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    graphene_rect_t bounds;

    if (scroller == NULL || !gtk_widget_compute_bounds(widget, scroller, &bounds))
        return TRUE;
    return bounds.origin.y + bounds.size.height >= 0 &&
           bounds.origin.y <= (float)gtk_widget_get_height(scroller);
}

static void
refresh(TuttiChartView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    TuttiAnalysis *analysis =
        self->session != NULL ? tutti_session_get_analysis(self->session) : NULL;
    const TuttiView *view = analysis != NULL ? tutti_session_get_view(self->session) : NULL;
    gboolean drawable =
        analysis != NULL && self->kind != NULL && self->kind->why_not(analysis, view) == NULL;

    g_clear_handle_id(&self->postponed, g_source_remove);
    /* Its panel is measuring, and hides the old chart if that takes long. */
    if (self->requested != NULL && gtk_widget_get_mapped(widget) &&
        tutti_chart_kind_awaits_study(self->kind, analysis, view))
        return;
    gtk_widget_set_visible(widget, drawable);
    if (drawable && self->requested != NULL && self->requested->analysis == analysis &&
        tutti_chart_request_compare(self->requested, view) == 0)
        tutti_chart_area_mark(self->area, view);
    else if (!drawable || !gtk_widget_get_mapped(widget))
        forget_chart(self);
    else if (self->requested != NULL && !is_in_sight(widget))
        self->postponed = g_timeout_add_once(POSTPONE_MS, tutti_chart_view_rebuild, self);
    else
        tutti_chart_view_rebuild(self);
}

void
tutti_chart_view_set_session(TuttiChartView *self, TuttiSession *session)
{
    g_return_if_fail(TUTTI_IS_CHART_VIEW(self));
    g_return_if_fail(self->session == NULL || self->session == session);

    if (!g_set_object(&self->session, session))
        return;
    g_signal_connect_object(session, "analysis-changed", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "view-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
}

void
tutti_chart_view_set_finding(TuttiChartView *self, const char *finding)
{
    g_return_if_fail(TUTTI_IS_CHART_VIEW(self));

    g_free(self->finding);
    self->finding = g_strdup(finding);
}

static void
on_row_chosen(TuttiChartView *self, gint64 row)
{
    tutti_session_choose_row(self->session, row);
}

static void
on_rows_chosen(TuttiChartView *self, TuttiRowSet *rows)
{
    tutti_session_choose_rows(self->session, tutti_row_set_ref(rows));
}

static void
on_node_toggled(TuttiChartView *self, const char *toggled)
{
    TuttiView view = *tutti_session_get_view(self->session);

    view.tree_toggled = g_intern_string(toggled);
    tutti_session_set_view(self->session, &view);
}

static void
on_constant_moved(TuttiChartView *self, double constant)
{
    TuttiView view = *tutti_session_get_view(self->session);

    view.constant = constant;
    tutti_session_set_view(self->session, &view);
}

static void
zoom_in(GtkWidget *widget, const char *name, GVariant *parameter)
{
    tutti_chart_area_zoom(TUTTI_CHART_VIEW(widget)->area, NAN, NAN, TUTTI_ZOOM_STEP);
}

static void
zoom_out(GtkWidget *widget, const char *name, GVariant *parameter)
{
    tutti_chart_area_zoom(TUTTI_CHART_VIEW(widget)->area, NAN, NAN, 1 / TUTTI_ZOOM_STEP);
}

static void
reset_zoom(GtkWidget *widget, const char *name, GVariant *parameter)
{
    tutti_chart_area_set_zoom(TUTTI_CHART_VIEW(widget)->area, TUTTI_ZOOM_INIT);
}

static void
list_rows(GtkWidget *widget, const char *name, GVariant *parameter)
{
    tutti_chart_area_choose_rows(TUTTI_CHART_VIEW(widget)->area, NULL);
}

static void
set_kind(TuttiChartView *self, const TuttiChartKind *kind)
{
    g_return_if_fail(kind != NULL);

    self->kind = kind;
    gtk_label_set_text(self->help, _(self->kind->help));
    tutti_widget_set_spoken_name(self, "%s", _(self->kind->title));
    tutti_widget_set_spoken_name(self->area, "%s", _(self->kind->title));
    /* Every card has the same buttons. */
    tutti_widget_set_description(self->export_button, _(self->kind->title));
    tutti_widget_set_description(self->fill_button, _(self->kind->title));
    tutti_widget_set_description(gtk_widget_get_first_child(self->about_button),
                                 _(self->kind->help));
    forget_chart(self);
    if (kind->build_from == NULL)
        refresh(self);
}

void
tutti_chart_view_show_state(TuttiChartView *self, const TuttiChartKind *kind, GBytes *state)
{
    if (kind != self->kind) {
        set_kind(self, kind);
        tutti_chart_area_set_zoom(self->area, TUTTI_ZOOM_INIT);
    }
    tutti_chart_view_magnify(self);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    forget_request(self);
    self->requested = tutti_chart_request_new_for_state(kind, state);
    tutti_job_queue(self->building, &building, tutti_chart_request_new_for_state(kind, state));
    if (tutti_chart_view_is_filling(self))
        tutti_chart_view_show_state(self->large, kind, g_bytes_ref(state));
    g_bytes_unref(state);
}

void
tutti_chart_view_allow_edits(TuttiChartView *self, TuttiEditFunc edit, gpointer data)
{
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(GTK_WIDGET(self->help))),
                       _("By keyboard, the arrow keys move a ring. Enter clicks there, and Shift "
                         "with an arrow drags."));
    tutti_chart_area_allow_edits(self->area);
    g_signal_connect_swapped(self->area, "edited", G_CALLBACK(edit), data);
}

static void
tutti_chart_view_set_property(GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
    set_kind(TUTTI_CHART_VIEW(object), tutti_chart_kind_find(g_value_get_string(value), NULL));
}

static void
tutti_chart_view_get_property(GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
    const TuttiChartKind *kind = TUTTI_CHART_VIEW(object)->kind;

    g_value_set_string(value, kind != NULL ? kind->id : NULL);
}

static void
tutti_chart_view_map(GtkWidget *widget)
{
    TuttiChartView *self = TUTTI_CHART_VIEW(widget);

    GTK_WIDGET_CLASS(tutti_chart_view_parent_class)->map(widget);
    if (self->requested == NULL && self->session != NULL)
        tutti_chart_view_rebuild(self);
}

static void
tutti_chart_view_unmap(GtkWidget *widget)
{
    tutti_chart_view_leave_stage(TUTTI_CHART_VIEW(widget));
    GTK_WIDGET_CLASS(tutti_chart_view_parent_class)->unmap(widget);
}

static void
tutti_chart_view_dispose(GObject *object)
{
    TuttiChartView *self = TUTTI_CHART_VIEW(object);

    tutti_chart_view_drop_stage(self);
    forget_request(self);
    tutti_chart_view_stop_waiting(self);
    self->activity = NULL;
    if (self->session != NULL)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    g_clear_pointer(&self->finding, g_free);
    g_clear_pointer(&self->building, tutti_job_free);

    g_clear_pointer(&self->copying, tutti_job_free);
    G_OBJECT_CLASS(tutti_chart_view_parent_class)->dispose(object);
}

static void
install_zoom_actions(GtkWidgetClass *widget_class)
{
    gtk_widget_class_install_action(widget_class, "chart.zoom-in", NULL, zoom_in);
    gtk_widget_class_install_action(widget_class, "chart.zoom-out", NULL, zoom_out);
    gtk_widget_class_install_action(widget_class, "chart.reset-zoom", NULL, reset_zoom);

    /* A menu shows the binding that was added last. */
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_KP_Add, 0, "chart.zoom-in", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_equal, 0, "chart.zoom-in", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_plus, 0, "chart.zoom-in", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_KP_Subtract, 0, "chart.zoom-out",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_minus, 0, "chart.zoom-out", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_0, 0, "chart.reset-zoom", NULL);
}

static void
tutti_chart_view_class_init(TuttiChartViewClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->set_property = tutti_chart_view_set_property;
    object_class->get_property = tutti_chart_view_get_property;
    object_class->dispose = tutti_chart_view_dispose;
    widget_class->map = tutti_chart_view_map;
    widget_class->unmap = tutti_chart_view_unmap;
    g_object_class_install_property(
        object_class, PROP_KIND,
        g_param_spec_string("kind", NULL, NULL, NULL, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

    finding_signal = g_signal_new("finding-changed", TUTTI_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0,
                                  NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

    g_type_ensure(TUTTI_TYPE_CHART_AREA);
    gtk_widget_class_set_css_name(widget_class, "chartview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("chart-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiChartView, area);
    gtk_widget_class_bind_template_child(widget_class, TuttiChartView, tools);
    gtk_widget_class_bind_template_child(widget_class, TuttiChartView, export_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiChartView, fill_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiChartView, about_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiChartView, busy);
    gtk_widget_class_bind_template_child(widget_class, TuttiChartView, help);
    gtk_widget_class_bind_template_child(widget_class, TuttiChartView, failure);
    gtk_widget_class_bind_template_callback(widget_class, on_row_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_rows_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_node_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_constant_moved);
    gtk_widget_class_install_action(widget_class, "chart.list-rows", NULL, list_rows);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_l, 0, "chart.list-rows", NULL);
    install_zoom_actions(widget_class);
    tutti_chart_view_install_export_actions(widget_class);
    tutti_chart_view_install_fill_actions(widget_class);
}

static void
tutti_chart_view_init(TuttiChartView *self)
{
    self->building = tutti_job_new(self);

    self->copying = tutti_job_new(self);
    tutti_widget_init_template(self);
    tutti_chart_area_set_corner(self->area, self->tools);
}
