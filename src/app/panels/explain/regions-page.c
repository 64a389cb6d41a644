#include "app/panels/explain/regions-page.h"

#include "app/panels/feature-chooser.h"
#include "app/widgets/amend.h"
#include "charts/kinds/diagnosis/kinds.h"
#include "engine/analysis/regions.h"

struct _TuttiRegionsPage {
    TuttiExplainPage parent_instance;

    TuttiFeatureChooser *features;
};

G_DEFINE_FINAL_TYPE(TuttiRegionsPage, tutti_regions_page, TUTTI_TYPE_EXPLAIN_PAGE)

static void
show(TuttiExplainPage *page, TuttiAnalysis *analysis, const TuttiView *view,
     const TuttiEntry *entry)
{
    tutti_feature_chooser_show(TUTTI_REGIONS_PAGE(page)->features,
                               tutti_panel_get_session(TUTTI_PANEL(page)), analysis->plan->train,
                               tutti_analysis_natural_features(analysis));
}

static void
tutti_regions_page_class_init(TuttiRegionsPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_EXPLAIN_PAGE_CLASS(klass)->show = show;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->why_not = tutti_regions_chart.why_not;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->shows_all = TRUE;
    g_type_ensure(TUTTI_TYPE_FEATURE_CHOOSER);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("regions-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiRegionsPage, features);
}

static void
tutti_regions_page_init(TuttiRegionsPage *self)
{
    tutti_widget_init_template(self);
}
