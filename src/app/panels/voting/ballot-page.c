#include "app/panels/voting/ballot-page.h"

#include "app/panels/voting/voting-answers.h"
#include "app/panels/voting/voting-pages.h"
#include "app/panels/voting/weight-card.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/table-view.h"
#include "charts/kinds/ballot.h"
#include "charts/kinds/kinds.h"
#include "engine/inspect/ballot.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

struct _TuttiBallotPage {
    TuttiPanel parent_instance;

    GtkDropDown *rule;
    GtkLabel *place, *rows_summary;
    TuttiWeightCard *weights;
    TuttiTableView *answers;
    GtkCheckButton *all_rows;
    GtkWidget *bold_note;

    TuttiJob *job;
    TuttiAnalysis *listed; /* The one whose rows are in the table. */
    GArray *disputed;      /* Its positions on which the rules disagree. */
};

G_DEFINE_FINAL_TYPE(TuttiBallotPage, tutti_ballot_page, TUTTI_TYPE_PANEL)

/* The positions in the table; NULL for all rows. */
static GArray *
listed_positions(TuttiBallotPage *self)
{
    return self->disputed->len == 0 || gtk_check_button_get_active(self->all_rows) ? NULL
                                                                                   : self->disputed;
}

static gssize
table_row_of(TuttiBallotPage *self, gssize position)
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
show_chosen_row(TuttiBallotPage *self)
{
    TuttiComparison *comparison = self->listed->comparison;
    gssize row = tutti_session_get_view(tutti_panel_get_session(TUTTI_PANEL(self)))->row;
    gssize position = self->disputed->len > 0 ? g_array_index(self->disputed, guint32, 0) : 0;
    gssize listed =
        table_row_of(self, row >= 0 ? tutti_comparison_position(comparison, row) : position);
    g_autofree char *place =
        listed >= 0 && listed_positions(self) != NULL
            ? g_strdup_printf(_("Disputed row %1$s of %2$s"), tutti_format_count(listed + 1).text,
                              tutti_format_count(self->disputed->len).text)
            : NULL;

    tutti_table_view_select(self->answers, listed);
    gtk_label_set_text(self->place, place != NULL ? place : "");
}

static void
show_rows(TuttiBallotPage *self)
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
forget_rows(TuttiBallotPage *self)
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
    TuttiBallotPage *self = owner;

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
    TuttiBallotPage *self = TUTTI_BALLOT_PAGE(panel);
    TuttiComparison *comparison = analysis->comparison;

    tutti_weight_card_show(self->weights, tutti_panel_get_session(panel));
    gtk_widget_set_visible(self->bold_note,
                           comparison->baseline != NULL && comparison->target->n_classes > 0);
    tutti_job_start(self->job, &listing, tutti_analysis_ref(analysis));
    return TRUE;
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiBallotPage *self = TUTTI_BALLOT_PAGE(panel);
    const GPtrArray *rules = analysis->comparison->combined;
    const char *why_not = tutti_ballot_chart.why_not(analysis, view);
    g_autofree const char **titles = g_new0(const char *, rules->len + 1);

    for (guint i = 0; i < rules->len; i++)
        titles[i] = tutti_entry_title(rules->pdata[i]);
    tutti_choices_show(self->rule, titles, (int)tutti_view_rule(analysis->comparison, view));
    if (why_not != NULL)
        tutti_panel_set_finding(panel, why_not, NULL);
    if (self->listed == analysis)
        show_chosen_row(self);
}

/* The finding is the table's, and under it is what its rule does. */
static void
on_finding_changed(TuttiPanel *panel, const char *finding)
{
    TuttiSession *session = tutti_panel_get_session(panel);
    const TuttiComparison *comparison = tutti_session_get_analysis(session)->comparison;
    guint index = tutti_view_rule(comparison, tutti_session_get_view(session));
    const TuttiCombiner *rule;

    if (finding == NULL || index >= comparison->combined->len)
        return;
    rule = ((TuttiEntry *)comparison->combined->pdata[index])->combiner;
    tutti_panel_set_finding(panel, finding,
                            rule->is_manual && comparison->baseline != NULL
                                ? _("The verdict leaves your weights out, because a score that you "
                                    "tune by eye looks better than it is.")
                                : _(rule->help));
}

static void
on_rule_chosen(TuttiPanel *panel, GParamSpec *spec, GtkDropDown *chooser)
{
    const GPtrArray *rules =
        tutti_session_get_analysis(tutti_panel_get_session(panel))->comparison->combined;
    guint chosen = gtk_drop_down_get_selected(chooser);

    if (chosen < rules->len)
        tutti_panel_choose(panel, offsetof(TuttiView, rule),
                           ((TuttiEntry *)rules->pdata[chosen])->combiner->id);
}

/* `row` is among those in the table, and goes round at its ends. */
static void
choose_listed_row(TuttiBallotPage *self, gssize row)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    const GArray *positions;
    gssize n_rows;

    if (self->listed == NULL || self->listed->join != tutti_session_get_analysis(session)->join)
        return;
    positions = listed_positions(self);
    n_rows = (gssize)(positions != NULL ? positions->len : self->listed->comparison->n_rows);
    row = (row + n_rows) % n_rows;
    tutti_session_choose_row(
        session, self->listed->comparison
                     ->rows[positions != NULL ? g_array_index(positions, guint32, row) : row]);
}

static void
on_row_chosen(TuttiBallotPage *self)
{
    if (tutti_table_view_get_selected(self->answers) >= 0)
        choose_listed_row(self, tutti_table_view_get_selected(self->answers));
}

static void
on_previous(TuttiBallotPage *self)
{
    choose_listed_row(self, MAX(tutti_table_view_get_selected(self->answers), 0) - 1);
}

static void
on_next(TuttiBallotPage *self)
{
    choose_listed_row(self, tutti_table_view_get_selected(self->answers) + 1);
}

static void
on_all_rows_toggled(TuttiBallotPage *self)
{
    if (self->listed != NULL)
        show_rows(self);
}

static void
tutti_ballot_page_dispose(GObject *object)
{
    TuttiBallotPage *self = TUTTI_BALLOT_PAGE(object);

    g_clear_pointer(&self->job, tutti_job_free);
    forget_rows(self);
    G_OBJECT_CLASS(tutti_ballot_page_parent_class)->dispose(object);
}

static void
tutti_ballot_page_class_init(TuttiBallotPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_ballot_page_dispose;
    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = tutti_voting_explain;

    g_type_ensure(TUTTI_TYPE_WEIGHT_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("ballot-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotPage, bold_note);
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotPage, weights);
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotPage, answers);
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotPage, rows_summary);
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotPage, all_rows);
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotPage, rule);
    gtk_widget_class_bind_template_child(widget_class, TuttiBallotPage, place);
    gtk_widget_class_bind_template_callback(widget_class, on_finding_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_rule_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_previous);
    gtk_widget_class_bind_template_callback(widget_class, on_next);
    gtk_widget_class_bind_template_callback(widget_class, on_row_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_all_rows_toggled);
}

static void
tutti_ballot_page_init(TuttiBallotPage *self)
{
    self->job = tutti_job_new(self);
    tutti_widget_init_template(self);
}
