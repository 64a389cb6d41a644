#include "app/panels/predict/new-rows-page.h"

#include <glib/gi18n-lib.h>

struct _TuttiNewRowsPage {
    TuttiPanel parent_instance;
};

G_DEFINE_FINAL_TYPE(TuttiNewRowsPage, tutti_new_rows_page, TUTTI_TYPE_PANEL)

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    tutti_panel_set_empty(
        panel, &(TuttiEmptyState){_("Apply to New Data"),
                                  _("Predict rows whose answer you do not know yet. The result is "
                                    "a CSV file in the same order, with the same ids."),
                                  _("_Apply to New Data…"), "win.apply"});
    return FALSE;
}

static void
tutti_new_rows_page_class_init(TuttiNewRowsPageClass *klass)
{
    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->explain = tutti_glossary_add_scores;
}

static void
tutti_new_rows_page_init(TuttiNewRowsPage *self)
{
}
