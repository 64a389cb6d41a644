#include "app/panels/predict/threshold-page.h"

#include "app/panels/predict/actions-card.h"
#include "app/panels/predict/policy-card.h"
#include "app/panels/predict/ranked-list.h"
#include "app/widgets/amend.h"
#include "app/widgets/chart/chart-area.h"
#include "app/widgets/chart/chart-request.h"
#include "app/widgets/choices.h"
#include "app/widgets/stock.h"
#include "charts/kinds/new-row.h"
#include "engine/analysis/deciding.h"
#include "engine/analysis/edits.h"
#include "engine/metrics/ranking.h"
#include "present/findings-deciding.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

/* A dragged threshold is rounded to this, which is finer than a pixel. */
#define THRESHOLD_STEPS 10000

struct _TuttiThresholdPage {
    TuttiPanel parent_instance;

    GtkDropDown *model, *positive;
    GtkCheckButton *calibrate;
    TuttiPolicyCard *policy;
    TuttiActionsCard *actions;
    GtkWidget *chart;

    /* The analysis may take seconds to catch up with a drag, and the ranking answers meanwhile. */
    TuttiJob *job;
    TuttiRanking *ranking;
    TuttiMember *ranked; /* The latest that the job was given. */
    gboolean was_shown;
};

G_DEFINE_FINAL_TYPE(TuttiThresholdPage, tutti_threshold_page, TUTTI_TYPE_PANEL)

gboolean
tutti_threshold_page_suits(const TuttiAnalysis *analysis)
{
    return analysis->comparison->target->n_classes == 2 && analysis->comparison->baseline != NULL;
}

static TuttiSession *
session_of(TuttiThresholdPage *self)
{
    return tutti_panel_get_session(TUTTI_PANEL(self));
}

static const TuttiEntry *
shown_entry(TuttiThresholdPage *self)
{
    return tutti_applied_entry(tutti_session_get_analysis(session_of(self))->comparison,
                               tutti_session_get_view(session_of(self)));
}

static gpointer
rank(gpointer input, const TuttiRun *run, GError **error)
{
    const TuttiChartRequest *request = input;
    const TuttiComparison *comparison = request->analysis->comparison;

    return tutti_ranking_new(comparison->target,
                             &tutti_applied_entry(comparison, &request->view)->member->predictions,
                             tutti_target_positive(comparison->target));
}

static void
take_ranking(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiThresholdPage *self = owner;

    g_free(self->ranking);
    self->ranking = result;
}

static void
keep_ranked(TuttiThresholdPage *self, TuttiAnalysis *analysis, const TuttiView *view,
            TuttiMember *member)
{
    static const TuttiJobKind ranking = {rank, take_ranking, tutti_chart_request_free, g_free};

    if (member == self->ranked)
        return;
    if (self->ranked != NULL && !g_str_equal(self->ranked->name, member->name))
        g_clear_pointer(&self->ranking, g_free);
    g_clear_pointer(&self->ranked, tutti_member_unref);
    self->ranked = tutti_member_ref(member);
    tutti_job_start(self->job, &ranking, tutti_chart_request_new(NULL, analysis, view));
}

static void
show_outcome(TuttiThresholdPage *self, const TuttiComparison *comparison, const TuttiEntry *entry)
{
    const TuttiActionPolicy *policy = &tutti_session_get_settings(session_of(self))->policy;
    gboolean has_threshold = entry->member->predictions.probabilities != NULL;
    gboolean is_ahead = !tutti_policy_equal(policy, &comparison->request.policy);
    double threshold =
        policy->cut == TUTTI_CUT_THRESHOLD ? policy->threshold : tutti_entry_threshold(entry);
    g_autofree char *finding = NULL, *detail = NULL;
    TuttiActions actions;

    if (!is_ahead || !has_threshold || self->ranking == NULL || policy->cut == TUTTI_CUT_NATURAL)
        actions = tutti_actions_count(comparison->target, entry->member->predictions.labels);
    else if (policy->cut == TUTTI_CUT_THRESHOLD)
        actions = tutti_ranking_act(self->ranking, threshold);
    else
        actions = tutti_ranking_act_on_top(self->ranking, policy->capacity);
    finding = tutti_finding_actions(comparison, entry, actions);
    detail =
        policy->costs.miss > 0
            ? tutti_finding_costs(actions, policy->costs)
            : g_strdup(_("Type what a miss costs, and the threshold moves to the least cost."));
    if (!has_threshold)
        detail = tutti_findings_join(
            detail,
            g_strdup(_("This model gives only labels, so its answers follow no threshold.")));
    else if (policy->cut == TUTTI_CUT_CAPACITY)
        detail = tutti_findings_join(detail, tutti_finding_threshold(comparison, entry));
    detail = tutti_findings_join(detail, tutti_finding_calibration(comparison, entry));
    tutti_panel_set_finding(TUTTI_PANEL(self), finding, detail);
    tutti_actions_card_show(self->actions, comparison, actions);
    tutti_policy_card_show(self->policy, session_of(self), threshold,
                           (guint64)tutti_actions_n_acted(actions));
}

/* The names of those that the switch is for: the entry itself, or a combiner's voters. */
static GPtrArray *
list_calibratable(const TuttiComparison *comparison, const TuttiEntry *entry)
{
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < comparison->singles->len; i++) {
        const TuttiEntry *single = comparison->singles->pdata[i];

        if ((entry->combiner != NULL ? single->voting : single == entry) &&
            single->member->predictions.probabilities != NULL)
            g_ptr_array_add(names, single->member->name);
    }
    return names;
}

static guint
count_baselines(const TuttiComparison *comparison)
{
    return comparison->entries->len - comparison->singles->len - comparison->combined->len;
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiThresholdPage *self = TUTTI_THRESHOLD_PAGE(panel);
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *entry = tutti_applied_entry(comparison, view);
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GPtrArray) names = list_calibratable(comparison, entry);
    gboolean is_calibrated = names->len > 0;
    guint position = 0;

    for (guint i = count_baselines(comparison); i < comparison->entries->len; i++)
        g_ptr_array_add(titles, (gpointer)tutti_entry_title(comparison->entries->pdata[i]));
    g_ptr_array_find(comparison->entries, entry, &position);
    tutti_choices_show(self->model, (const char *const *)titles->pdata,
                       (int)(position - count_baselines(comparison)));
    for (guint i = 0; i < names->len; i++)
        is_calibrated &= g_hash_table_contains(
            tutti_session_get_settings(session_of(self))->calibrated, names->pdata[i]);
    gtk_widget_set_sensitive(GTK_WIDGET(self->calibrate), names->len > 0);
    gtk_check_button_set_active(self->calibrate, is_calibrated);
    keep_ranked(self, analysis, view, entry->member);
    show_outcome(self, comparison, entry);
}

/* The chart's knob is the view's constant, and so follows an undo or a typed threshold too. */
static void
on_settings_changed(TuttiThresholdPage *self)
{
    const TuttiActionPolicy *policy = &tutti_session_get_settings(session_of(self))->policy;
    TuttiView view = *tutti_session_get_view(session_of(self));

    if (!tutti_threshold_page_suits(tutti_session_get_analysis(session_of(self))))
        return;
    view.constant = policy->cut == TUTTI_CUT_THRESHOLD ? policy->threshold : NAN;
    tutti_session_set_view(session_of(self), &view);
    tutti_session_show_view_again(session_of(self));
}

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    TuttiThresholdPage *self = TUTTI_THRESHOLD_PAGE(panel);
    const TuttiTarget *target = analysis->comparison->target;

    if (analysis->comparison->recommended == NULL || !tutti_threshold_page_suits(analysis)) {
        tutti_panel_set_empty(panel,
                              &(TuttiEmptyState){_("No Models Yet"),
                                                 _("Train some models, or add the predictions of "
                                                   "your own, to choose which rows to act on."),
                                                 _("_Train Models"), "win.train"});
        return FALSE;
    }
    tutti_choices_show(self->positive, (const char *const *)target->class_names,
                       (int)tutti_target_positive(target));

    /* There it also says whose a file's single probability is, and is chosen in the sidebar. */
    gtk_widget_set_sensitive(GTK_WIDGET(self->positive), analysis->join->positive_class < 0);
    if (!self->was_shown) {
        g_signal_connect_object(session_of(self), "settings-changed",
                                G_CALLBACK(on_settings_changed), self, G_CONNECT_SWAPPED);
        gtk_widget_grab_focus(GTK_WIDGET(self->policy));
    }
    self->was_shown = TRUE;
    return TRUE;
}

static void
choose_entry(TuttiThresholdPage *self, const TuttiEntry *entry)
{
    TuttiView view = *tutti_session_get_view(session_of(self));

    view.applied = g_intern_string(entry->member->name);
    tutti_session_set_view(session_of(self), &view);
}

static void
on_model_chosen(TuttiThresholdPage *self)
{
    if (tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        return;

    const TuttiComparison *comparison = tutti_session_get_analysis(session_of(self))->comparison;
    gsize index = (gsize)gtk_drop_down_get_selected(self->model) + count_baselines(comparison);

    if (index < comparison->entries->len)
        choose_entry(self, comparison->entries->pdata[index]);
}

/* This and the next change the scores, and another model must not take this one's place. */
static void
on_threshold_moved(TuttiThresholdPage *self, double threshold)
{
    TuttiSettings *settings = tutti_session_edit(session_of(self));

    choose_entry(self, shown_entry(self));
    tutti_edit_threshold(settings,
                         round(CLAMP(threshold, 0, 1) * THRESHOLD_STEPS) / THRESHOLD_STEPS);
    tutti_session_submit_live(session_of(self), settings);
}

static void
on_calibrate_toggled(TuttiThresholdPage *self)
{
    if (tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        return;

    TuttiSettings *settings = tutti_session_edit(session_of(self));
    const TuttiEntry *entry = shown_entry(self);
    g_autoptr(GPtrArray) names =
        list_calibratable(tutti_session_get_analysis(session_of(self))->comparison, entry);

    for (guint i = 0; i < names->len; i++)
        tutti_edit_calibrated(settings, names->pdata[i],
                              gtk_check_button_get_active(self->calibrate));
    choose_entry(self, entry);
    tutti_session_submit(session_of(self), settings);
}

static void
on_positive_chosen(TuttiThresholdPage *self)
{
    if (tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        return;

    TuttiSettings *settings = tutti_session_edit(session_of(self));

    tutti_edit_positive_class(settings, tutti_choices_get_label(self->positive));
    tutti_session_submit(session_of(self), settings);
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    tutti_glossary_add(glossary, _("Threshold"),
                       _("The probability from which a row is answered with the positive class, "
                         "and so acted on."));
    tutti_glossary_add(glossary, _("Miss"), _("A row of the positive class that is not acted on."));
    tutti_glossary_add(glossary, _("False Alarm"), _("A row of the other class that is acted on."));
    tutti_glossary_add_scores(glossary, comparison);
}

static void
tutti_threshold_page_dispose(GObject *object)
{
    TuttiThresholdPage *self = TUTTI_THRESHOLD_PAGE(object);

    g_clear_pointer(&self->job, tutti_job_free);
    g_clear_pointer(&self->ranking, g_free);
    g_clear_pointer(&self->ranked, tutti_member_unref);
    G_OBJECT_CLASS(tutti_threshold_page_parent_class)->dispose(object);
}

static void
tutti_threshold_page_class_init(TuttiThresholdPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_threshold_page_dispose;
    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;

    g_type_ensure(TUTTI_TYPE_ACTIONS_CARD);
    g_type_ensure(TUTTI_TYPE_POLICY_CARD);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("threshold-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiThresholdPage, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiThresholdPage, positive);
    gtk_widget_class_bind_template_child(widget_class, TuttiThresholdPage, calibrate);
    gtk_widget_class_bind_template_child(widget_class, TuttiThresholdPage, policy);
    gtk_widget_class_bind_template_child(widget_class, TuttiThresholdPage, actions);
    gtk_widget_class_bind_template_child(widget_class, TuttiThresholdPage, chart);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_positive_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_calibrate_toggled);
    gtk_widget_class_bind_template_callback(widget_class, tutti_page_export_ranked);
}

static void
tutti_threshold_page_init(TuttiThresholdPage *self)
{
    self->job = tutti_job_new(self);
    tutti_widget_init_template(self);
    g_signal_connect_swapped(tutti_widget_find(self->chart, TUTTI_TYPE_CHART_AREA),
                             "constant-moved", G_CALLBACK(on_threshold_moved), self);
}
