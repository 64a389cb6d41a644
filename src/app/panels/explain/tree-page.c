#include "app/panels/explain/tree-page.h"

#include "app/widgets/amend.h"
#include "app/widgets/chart/chart-request.h"
#include "charts/kinds/diagnosis/kinds.h"

struct _TuttiTreePage {
    TuttiExplainPage parent_instance;

    GtkSpinButton *tree, *levels;
    GtkWidget *tree_box;
    TuttiJob *counting;
};

G_DEFINE_FINAL_TYPE(TuttiTreePage, tutti_tree_page, TUTTI_TYPE_EXPLAIN_PAGE)

static void
on_number_chosen(TuttiTreePage *self, GtkSpinButton *button)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    TuttiView view;

    if (tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        return;
    view = *tutti_session_get_view(session);
    *(button == self->tree ? &view.tree : &view.tree_levels) =
        gtk_spin_button_get_value_as_int(button);
    tutti_session_set_view(session, &view);
}

/* The fold's model may have to be fitted again before its trees can be counted. */
static gpointer
count_trees(gpointer input, const TuttiRun *run, GError **error)
{
    const TuttiChartRequest *request = input;

    return GSIZE_TO_POINTER(tutti_view_count_trees(request->analysis, &request->view, run, error));
}

static void
show_count(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiTreePage *self = owner;

    gtk_widget_set_visible(self->tree_box, GPOINTER_TO_SIZE(result) > 1);
    g_signal_handlers_block_by_func(self->tree, on_number_chosen, self);
    gtk_spin_button_set_range(self->tree, 1, (double)MAX(GPOINTER_TO_SIZE(result), 1));
    gtk_spin_button_set_value(self->tree, ((TuttiChartRequest *)input)->view.tree);
    g_signal_handlers_unblock_by_func(self->tree, on_number_chosen, self);
}

static void
show(TuttiExplainPage *page, TuttiAnalysis *analysis, const TuttiView *view,
     const TuttiEntry *entry)
{
    static const TuttiJobKind counting = {count_trees, show_count, tutti_chart_request_free};
    TuttiTreePage *self = TUTTI_TREE_PAGE(page);

    gtk_spin_button_set_range(self->levels, 1, TUTTI_MOST_TREE_LEVELS);
    gtk_spin_button_set_value(self->levels,
                              view->tree_levels > 0 ? view->tree_levels : TUTTI_USUAL_TREE_LEVELS);
    tutti_job_start(self->counting, &counting,
                    tutti_chart_request_new(&tutti_tree_chart, analysis, view));
}

static void
tutti_tree_page_dispose(GObject *object)
{
    g_clear_pointer(&TUTTI_TREE_PAGE(object)->counting, tutti_job_free);
    G_OBJECT_CLASS(tutti_tree_page_parent_class)->dispose(object);
}

static void
tutti_tree_page_class_init(TuttiTreePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_tree_page_dispose;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->show = show;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->why_not = tutti_tree_chart.why_not;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->suits = tutti_trained_has_trees;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->has_row = TRUE;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->may_lack_row = TRUE;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("tree-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiTreePage, tree);
    gtk_widget_class_bind_template_child(widget_class, TuttiTreePage, tree_box);
    gtk_widget_class_bind_template_child(widget_class, TuttiTreePage, levels);
    gtk_widget_class_bind_template_callback(widget_class, on_number_chosen);
}

static void
tutti_tree_page_init(TuttiTreePage *self)
{
    self->counting = tutti_job_new(self);
    tutti_widget_init_template(self);
}
