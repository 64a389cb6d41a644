#include "app/panels/baseline/baseline-panel.h"

#include "app/panels/score-source.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/table-view.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

struct _TuttiBaselinePanel {
    TuttiPanel parent_instance;

    GtkWidget *controls;
    GtkDropDown *model;
    GtkToggleButton *side_by_side;
    GtkWidget *working;
    GtkLabel *formula, *explanation;
    TuttiTableView *scores;
};

G_DEFINE_FINAL_TYPE(TuttiBaselinePanel, tutti_baseline_panel, TUTTI_TYPE_PANEL)

static gboolean
explain_emptiness(TuttiPanel *panel, const TuttiAnalysis *analysis)
{
    TuttiEmptyState state = {_("No Models Yet"),
                             _("Train some models, or add the predictions of your own, to see "
                               "how much better they do than guessing."),
                             _("_Train Models"), "win.train"};

    if (analysis->comparison->baseline == NULL)
        state = (TuttiEmptyState){_("Nothing to Score Against"),
                                  _("These files hold predictions but not the true values. Add "
                                    "the dataset that has them."),
                                  _("Add _Dataset…"), "win.add-dataset"};
    else if (analysis->comparison->singles->len > 0)
        return FALSE;
    tutti_panel_set_empty(panel, &state);
    return TRUE;
}

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    TuttiBaselinePanel *self = TUTTI_BASELINE_PANEL(panel);
    TuttiComparison *comparison = analysis->comparison;

    if (explain_emptiness(panel, analysis))
        return FALSE;
    gtk_widget_set_visible(self->controls, comparison->singles->len > 1);
    gtk_label_set_text(
        self->explanation,
        comparison->target->task == TUTTI_TASK_REGRESSION
            ? _("Always guessing the mean has a mean squared error (MSE) equal to the variance, "
                "Var(y). R² is the share of that error which the model removes: 1 is perfect, "
                "and below 0 is worse than guessing.")
            : _("The baseline always predicts each class’s share of the rows. The Brier score is "
                "the squared error of the probabilities, and this is the share of it that the "
                "model removes: 1 is perfect, and below 0 is worse than guessing."));
    tutti_table_view_set_source(self->scores, tutti_score_source_new(tutti_panel_get_session(panel),
                                                                     TUTTI_SCORES_BASELINE));
    return TRUE;
}

static guint
count_baselines(const TuttiComparison *comparison)
{
    return comparison->entries->len - comparison->singles->len - comparison->combined->len;
}

static void
show_choice(TuttiBaselinePanel *self, const TuttiComparison *comparison, const TuttiEntry *shown)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    guint n_baselines = count_baselines(comparison);
    guint position = 0;

    for (guint i = n_baselines; i < comparison->entries->len; i++)
        g_ptr_array_add(titles, (gpointer)tutti_entry_title(comparison->entries->pdata[i]));
    g_ptr_array_find(comparison->entries, shown, &position);
    tutti_choices_show(self->model, (const char *const *)titles->pdata,
                       (int)position - (int)n_baselines);
    tutti_table_view_select(self->scores, position);
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiBaselinePanel *self = TUTTI_BASELINE_PANEL(panel);
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *shown =
        view->member != NULL ? tutti_comparison_find(comparison, view->member) : NULL;

    if (shown == NULL)
        shown = tutti_comparison_leader(comparison);

    g_autofree char *finding = tutti_finding_headline(comparison, shown);
    g_autofree char *details = tutti_findings_join(tutti_finding_details(comparison, shown),
                                                   tutti_finding_majority(comparison));
    g_autofree char *formula = tutti_finding_worked_r2(comparison, shown);

    tutti_panel_set_finding(panel, finding, details);
    gtk_label_set_text(self->formula, formula != NULL ? formula : "");
    gtk_widget_set_visible(self->working, formula != NULL);
    gtk_toggle_button_set_active(self->side_by_side, view->all_members);
    show_choice(self, comparison, shown);
}

static void
choose_entry(TuttiBaselinePanel *self, gssize index, gboolean among_models)
{
    if (tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        return;

    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    const TuttiComparison *comparison = tutti_session_get_analysis(session)->comparison;

    if (among_models)
        index += count_baselines(comparison);
    if (index >= count_baselines(comparison) && index < comparison->entries->len)
        tutti_session_choose_member(
            session, ((TuttiEntry *)comparison->entries->pdata[index])->member->name);
}

static void
on_model_chosen(TuttiBaselinePanel *self)
{
    choose_entry(self, gtk_drop_down_get_selected(self->model), TRUE);
}

static void
on_score_chosen(TuttiBaselinePanel *self)
{
    choose_entry(self, tutti_table_view_get_selected(self->scores), FALSE);
}

static void
on_side_by_side_toggled(TuttiBaselinePanel *self)
{
    if (tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        return;

    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    TuttiView view = *tutti_session_get_view(session);

    view.all_members = gtk_toggle_button_get_active(self->side_by_side);
    tutti_session_set_view(session, &view);
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    tutti_glossary_add_scores(glossary, comparison);
    tutti_glossary_add(glossary, _("Error Left"),
                       _("How far a model is from a perfect score on the chosen metric, as a share "
                         "of how far the baseline is."));
}

static void
tutti_baseline_panel_class_init(TuttiBaselinePanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;
    TUTTI_PANEL_CLASS(klass)->states_scope = TRUE;

    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("baseline-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiBaselinePanel, controls);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaselinePanel, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaselinePanel, side_by_side);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaselinePanel, working);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaselinePanel, formula);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaselinePanel, explanation);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaselinePanel, scores);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_score_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_side_by_side_toggled);
}

static void
tutti_baseline_panel_init(TuttiBaselinePanel *self)
{
    tutti_widget_init_template(self);
}
