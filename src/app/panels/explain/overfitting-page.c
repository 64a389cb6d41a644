#include "app/panels/explain/overfitting-page.h"

#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "charts/kinds/diagnosis/kinds.h"
#include "present/findings-diagnosis.h"

struct _TuttiOverfittingPage {
    TuttiExplainPage parent_instance;

    GtkDropDown *setting;
};

G_DEFINE_FINAL_TYPE(TuttiOverfittingPage, tutti_overfitting_page, TUTTI_TYPE_EXPLAIN_PAGE)

static GArray *
list_settings(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return tutti_recipe_list_varied(
        tutti_view_trained(analysis, view, tutti_trained_can_vary)->recipe,
        analysis->comparison->target->task);
}

static void
show(TuttiExplainPage *page, TuttiAnalysis *analysis, const TuttiView *view,
     const TuttiEntry *entry)
{
    g_autoptr(GArray) settings = list_settings(analysis, view);
    const TuttiVaried *all = (const TuttiVaried *)settings->data;
    g_auto(GStrv) titles = g_new0(char *, settings->len + 1);

    for (guint i = 0; i < settings->len; i++)
        titles[i] = tutti_varied_dup_title(&all[i]);
    tutti_choices_show(TUTTI_OVERFITTING_PAGE(page)->setting, (const char *const *)titles,
                       (int)(tutti_varied_choose(settings, view->setting) - all));
}

static void
on_setting_chosen(TuttiOverfittingPage *self)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    guint chosen = gtk_drop_down_get_selected(self->setting);
    g_autoptr(GArray) settings = NULL;

    if (tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        return;
    settings = list_settings(tutti_session_get_analysis(session), tutti_session_get_view(session));
    tutti_panel_choose(TUTTI_PANEL(self), offsetof(TuttiView, setting),
                       g_array_index(settings, TuttiVaried, chosen).id);
}

static void
tutti_overfitting_page_class_init(TuttiOverfittingPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_EXPLAIN_PAGE_CLASS(klass)->show = show;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->why_not = tutti_overfitting_chart.why_not;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->suits = tutti_trained_can_vary;
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("overfitting-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiOverfittingPage, setting);
    gtk_widget_class_bind_template_callback(widget_class, on_setting_chosen);
}

static void
tutti_overfitting_page_init(TuttiOverfittingPage *self)
{
    tutti_widget_init_template(self);
}
