#include "app/panels/voting/verdict-page.h"

#include "app/panels/score-source.h"
#include "app/panels/voting/voting-pages.h"
#include "app/widgets/amend.h"
#include "app/widgets/table-view.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

/* With so few rows, that one class has most of them says nothing. */
#define FEW_ROWS 10

struct _TuttiVerdictPage {
    TuttiPanel parent_instance;

    GtkWidget *caution;
    GtkLabel *majority;
    GtkWidget *agreement, *scores_section;
    TuttiTableView *scores;
};

G_DEFINE_FINAL_TYPE(TuttiVerdictPage, tutti_verdict_page, TUTTI_TYPE_PANEL)

static gboolean
explain_emptiness(TuttiPanel *panel, const TuttiAnalysis *analysis)
{
    TuttiEmptyState state = {_("A Vote Needs Two Models"),
                             _("Add the predictions of more models to see whether combining them "
                               "helps."),
                             _("Add Model _Outputs…"), "win.add-outputs"};

    if (analysis->comparison->voters->len > 1)
        return FALSE;
    if (analysis->comparison->singles->len > 1) {
        state.reason = _("Tick at least two models in the sidebar.");
        state.action = NULL;
    } else if (analysis->plan != NULL) {
        state.reason = _("Train some models, or add the predictions of your own, to see whether "
                         "combining them helps.");
        state.button = _("_Train Models");
        state.action = "win.train";
    }
    tutti_panel_set_empty(panel, &state);
    return TRUE;
}

static void
show_verdict(TuttiVerdictPage *self, const TuttiComparison *comparison)
{
    gboolean judged = comparison->verdict.outcome != TUTTI_OUTCOME_NONE;
    g_autofree char *finding =
        judged ? tutti_finding_outcome(comparison) : tutti_finding_voting(comparison);
    g_autofree char *evidence = judged ? tutti_findings_join(tutti_finding_evidence(comparison),
                                                             tutti_finding_advice(comparison))
                                       : NULL;
    g_autofree char *majority =
        judged && comparison->n_rows > FEW_ROWS ? tutti_finding_majority(comparison) : NULL;

    tutti_panel_set_finding(TUTTI_PANEL(self), finding, evidence);
    gtk_label_set_text(self->majority, majority != NULL ? majority : "");
    gtk_widget_set_visible(self->caution, majority != NULL);
}

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    TuttiVerdictPage *self = TUTTI_VERDICT_PAGE(panel);
    TuttiComparison *comparison = analysis->comparison;

    if (explain_emptiness(panel, analysis)) {
        tutti_table_view_set_source(self->scores, NULL);
        return FALSE;
    }
    show_verdict(self, comparison);
    tutti_table_view_set_source(
        self->scores, tutti_score_source_new(tutti_panel_get_session(panel), TUTTI_SCORES_VOTING));
    gtk_widget_set_visible(self->scores_section, comparison->baseline != NULL);
    gtk_widget_set_visible(self->agreement, comparison->baseline == NULL);
    return TRUE;
}

static void
tutti_verdict_page_class_init(TuttiVerdictPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->explain = tutti_voting_explain;
    TUTTI_PANEL_CLASS(klass)->states_scope = TRUE;

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("verdict-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiVerdictPage, caution);
    gtk_widget_class_bind_template_child(widget_class, TuttiVerdictPage, majority);
    gtk_widget_class_bind_template_child(widget_class, TuttiVerdictPage, agreement);
    gtk_widget_class_bind_template_child(widget_class, TuttiVerdictPage, scores_section);
    gtk_widget_class_bind_template_child(widget_class, TuttiVerdictPage, scores);
}

static void
tutti_verdict_page_init(TuttiVerdictPage *self)
{
    tutti_widget_init_template(self);
}
