#include "app/panels/voting/voting-panel.h"

#include "app/panels/score-source.h"
#include "app/panels/voting/ballot-card.h"
#include "app/panels/voting/voting-answers.h"
#include "app/panels/voting/weight-card.h"
#include "app/widgets/amend.h"
#include "app/widgets/table-view.h"
#include "present/changes.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

/* With so few rows the scores say little, and the ballots are the point. */
#define MOST_ROWS_OF_AN_EXERCISE 10

struct _TuttiVotingPanel {
    TuttiPanel parent_instance;

    GtkWidget *caution;
    GtkLabel *majority;
    GtkBox *sections;
    GtkWidget *agreement, *scores_section, *rows_section, *bold_note;
    TuttiWeightCard *weights;
    TuttiTableView *scores, *answers;
    GtkLabel *rows_summary;
    GtkCheckButton *all_rows;
    TuttiBallotCard *ballot;

    TuttiJob *job;
    TuttiAnalysis *listed; /* The one whose rows are in the table. */
    GArray *disputed;      /* Its positions on which the rules disagree. */
};

G_DEFINE_FINAL_TYPE(TuttiVotingPanel, tutti_voting_panel, TUTTI_TYPE_PANEL)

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
show_verdict(TuttiVotingPanel *self, const TuttiComparison *comparison)
{
    gboolean judged = comparison->verdict.outcome != TUTTI_OUTCOME_NONE;
    g_autofree char *finding =
        judged ? tutti_finding_outcome(comparison) : tutti_finding_voting(comparison);
    g_autofree char *evidence = judged ? tutti_findings_join(tutti_finding_evidence(comparison),
                                                             tutti_finding_advice(comparison))
                                       : NULL;
    g_autofree char *majority = judged && comparison->n_rows > MOST_ROWS_OF_AN_EXERCISE
                                    ? tutti_finding_majority(comparison)
                                    : NULL;

    tutti_panel_set_finding(TUTTI_PANEL(self), finding, evidence);
    gtk_label_set_text(self->majority, majority != NULL ? majority : "");
    gtk_widget_set_visible(self->caution, majority != NULL);
}

/* The positions in the table; NULL for all rows. */
static GArray *
listed_positions(TuttiVotingPanel *self)
{
    return self->disputed->len == 0 || gtk_check_button_get_active(self->all_rows) ? NULL
                                                                                   : self->disputed;
}

static gssize
table_row_of(TuttiVotingPanel *self, gssize position)
{
    const GArray *positions = listed_positions(self);

    for (guint row = 0; positions != NULL && row < positions->len; row++) {
        if (g_array_index(positions, guint32, row) == position)
            return row;
    }
    return positions != NULL ? -1 : position;
}

/* Until a row is chosen, the first disputed one stands in, as it does in the ballot's chart. */
static void
show_chosen_row(TuttiVotingPanel *self)
{
    TuttiComparison *comparison = self->listed->comparison;
    gssize row = tutti_session_get_view(tutti_panel_get_session(TUTTI_PANEL(self)))->row;
    gssize position = self->disputed->len > 0 ? g_array_index(self->disputed, guint32, 0) : 0;

    if (row >= 0)
        position = tutti_comparison_position(comparison, row);
    tutti_table_view_select(self->answers, table_row_of(self, position));
    gtk_widget_set_visible(GTK_WIDGET(self->ballot), position >= 0);
    if (position >= 0) {
        g_autoptr(TuttiBallot) ballot = tutti_ballot_new(comparison, position);
        g_autofree char *name = tutti_row_dup_title(self->listed->join, comparison->rows[position]);

        tutti_ballot_card_show(self->ballot, ballot, name);
    }
}

static void
show_rows(TuttiVotingPanel *self)
{
    g_autofree char *summary =
        tutti_finding_disagreements(self->listed->comparison, self->disputed->len);

    gtk_label_set_text(self->rows_summary, summary);
    gtk_widget_set_visible(GTK_WIDGET(self->all_rows),
                           self->disputed->len > 0 &&
                               self->disputed->len < self->listed->comparison->n_rows);
    tutti_table_view_set_source(self->answers,
                                tutti_voting_answers_new(self->listed, listed_positions(self)));
    show_chosen_row(self);
}

static void
forget_rows(TuttiVotingPanel *self)
{
    tutti_free_later(g_steal_pointer(&self->listed), (GDestroyNotify)tutti_analysis_unref);
    g_clear_pointer(&self->disputed, g_array_unref);
}

static gpointer
find_disputed(gpointer analysis, const TuttiRun *run, GError **error)
{
    return tutti_disagreements_new(((TuttiAnalysis *)analysis)->comparison);
}

static void
on_disputed_found(gpointer owner, gpointer analysis, gpointer disputed, const GError *error)
{
    TuttiVotingPanel *self = owner;

    forget_rows(self);
    self->listed = tutti_analysis_ref(analysis);
    self->disputed = disputed;
    show_rows(self);
}

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    static const TuttiJobKind listing = {find_disputed, on_disputed_found,
                                         (GDestroyNotify)tutti_analysis_unref,
                                         (GDestroyNotify)g_array_unref};
    TuttiVotingPanel *self = TUTTI_VOTING_PANEL(panel);
    TuttiComparison *comparison = analysis->comparison;

    if (explain_emptiness(panel, analysis)) {
        tutti_job_cancel(self->job);
        forget_rows(self);
        tutti_table_view_set_source(self->scores, NULL);
        tutti_table_view_set_source(self->answers, NULL);
        return FALSE;
    }
    show_verdict(self, comparison);
    tutti_weight_card_show(self->weights, tutti_panel_get_session(panel));
    tutti_table_view_set_source(
        self->scores, tutti_score_source_new(tutti_panel_get_session(panel), TUTTI_SCORES_VOTING));
    gtk_widget_set_visible(self->scores_section, comparison->baseline != NULL);
    gtk_widget_set_visible(self->bold_note,
                           comparison->baseline != NULL && comparison->target->n_classes > 0);
    gtk_widget_set_visible(self->agreement, comparison->baseline == NULL);
    gtk_box_reorder_child_after(self->sections, self->rows_section,
                                comparison->n_rows > MOST_ROWS_OF_AN_EXERCISE ? self->scores_section
                                                                              : NULL);
    tutti_job_start(self->job, &listing, tutti_analysis_ref(analysis));
    return TRUE;
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiVotingPanel *self = TUTTI_VOTING_PANEL(panel);

    if (self->listed == analysis)
        show_chosen_row(self);
}

static void
on_row_chosen(TuttiVotingPanel *self)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    gssize row = tutti_table_view_get_selected(self->answers);
    const GArray *positions;

    if (row < 0 || self->listed == NULL ||
        self->listed->join != tutti_session_get_analysis(session)->join)
        return;
    positions = listed_positions(self);
    tutti_session_choose_row(
        session, self->listed->comparison
                     ->rows[positions != NULL ? g_array_index(positions, guint32, row) : row]);
}

static void
on_all_rows_toggled(TuttiVotingPanel *self)
{
    if (self->listed != NULL)
        show_rows(self);
}

static void
tutti_voting_panel_dispose(GObject *object)
{
    TuttiVotingPanel *self = TUTTI_VOTING_PANEL(object);

    g_clear_pointer(&self->job, tutti_job_free);
    forget_rows(self);
    G_OBJECT_CLASS(tutti_voting_panel_parent_class)->dispose(object);
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    for (const TuttiCombiner *const *rule = tutti_combiners(); *rule != NULL; rule++)
        if (tutti_task_allows((*rule)->task, comparison->target->task))
            tutti_glossary_add_rule(glossary, *rule);
    if (comparison->target->task == TUTTI_TASK_CLASSIFICATION)
        tutti_glossary_add(glossary, _("Ties"),
                           _("Rows on which two classes came out level. The one with more "
                             "probability in all then wins, or else the first."));
    tutti_glossary_add_scores(glossary, comparison);
}

static void
tutti_voting_panel_class_init(TuttiVotingPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_voting_panel_dispose;
    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;

    g_type_ensure(TUTTI_TYPE_BALLOT_CARD);
    g_type_ensure(TUTTI_TYPE_WEIGHT_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("voting-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, caution);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, majority);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, sections);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, agreement);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, scores_section);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, rows_section);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, bold_note);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, weights);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, scores);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, answers);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, rows_summary);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, all_rows);
    gtk_widget_class_bind_template_child(widget_class, TuttiVotingPanel, ballot);
    gtk_widget_class_bind_template_callback(widget_class, on_row_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_all_rows_toggled);
}

static void
tutti_voting_panel_init(TuttiVotingPanel *self)
{
    self->job = tutti_job_new(self);
    tutti_widget_init_template(self);
}
