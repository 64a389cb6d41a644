#include "app/panels/bagging/members-page.h"

#include "app/panels/ensemble-widgets.h"
#include "app/panels/row-list.h"
#include "app/panels/study-gate.h"
#include "app/widgets/amend.h"
#include "app/widgets/file-dialog.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

struct _TuttiMembersPage {
    TuttiPanel parent_instance;

    TuttiStudyGate *gate;
    GtkWidget *body;
    GtkDropDown *model;
    TuttiRowList *disputed;
};

G_DEFINE_FINAL_TYPE(TuttiMembersPage, tutti_members_page, TUTTI_TYPE_PANEL)

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    if (tutti_view_bagged(analysis, &TUTTI_VIEW_INIT) == NULL) {
        tutti_ensemble_set_empty(
            panel, analysis,
            &(TuttiEmptyState){
                _("No Bagged Model Yet"),
                tutti_why_not_studied(
                    analysis, TUTTI_FAMILY_BAGGED,
                    _("Bagging trains many members, each on its own random sample of "
                      "the rows, and lets them vote. Train one to see why that helps.")),
                _("_Train a Forest"), "win.train-learner::forest"});
        return FALSE;
    }
    return TRUE;
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiMembersPage *self = TUTTI_MEMBERS_PAGE(panel);
    const TuttiTrained *trained = tutti_view_bagged(analysis, view);
    TuttiStudy *study = tutti_study_gate_ask(self->gate, trained, self->body);
    g_autofree char *finding = NULL, *detail = NULL;

    tutti_ensemble_choices_show(self->model, analysis, trained);
    if (study == NULL)
        return;
    finding = tutti_finding_study(study, tutti_analysis_title(analysis, trained->recipe->name), 0);
    detail = tutti_findings_join(
        tutti_finding_mix(trained->recipe, study->n_steps),
        tutti_findings_join(tutti_finding_rows(study), tutti_finding_out_of_bag(study)));
    tutti_panel_set_finding(panel, finding, detail);
    tutti_row_list_show_disputed(self->disputed, tutti_panel_get_session(panel), study);
}

static void
on_model_chosen(TuttiMembersPage *self)
{
    tutti_ensemble_choose(TUTTI_PANEL(self), self->model, TUTTI_FAMILY_BAGGED);
}

/* NULL where the member has gone, as it may while a file dialog is open. */
static const TuttiTrained *
shown_member(gpointer panel)
{
    TuttiSession *session = tutti_panel_get_session(panel);

    return tutti_view_bagged(tutti_session_get_analysis(session), tutti_session_get_view(session));
}

static void
save_members(GtkWidget *widget, const char *path)
{
    tutti_ensemble_export(TUTTI_PANEL(widget), shown_member(widget), 0, path);
}

static void
on_export(TuttiMembersPage *self)
{
    g_autofree char *name = tutti_ensemble_file_name(shown_member(self), "members");

    tutti_choose_to_save(GTK_WIDGET(self), _("Export the Errors by Member"), name, save_members);
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    tutti_glossary_add(glossary, _("Bootstrap sample"),
                       _("Rows drawn at random and put back, so that some come several times and "
                         "others never. Each member learns from its own."));
    tutti_glossary_add(glossary, _("Out-of-bag"),
                       _("The rows that a member never drew. Asking each row only of those members "
                         "gives an honest score."));
    tutti_ensemble_explain(glossary, comparison);
}

static void
tutti_members_page_class_init(TuttiMembersPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;

    g_type_ensure(TUTTI_TYPE_ROW_LIST);
    g_type_ensure(TUTTI_TYPE_STUDY_GATE);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("members-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiMembersPage, gate);
    gtk_widget_class_bind_template_child(widget_class, TuttiMembersPage, body);
    gtk_widget_class_bind_template_child(widget_class, TuttiMembersPage, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiMembersPage, disputed);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_export);
}

static void
tutti_members_page_init(TuttiMembersPage *self)
{
    tutti_widget_init_template(self);
}
