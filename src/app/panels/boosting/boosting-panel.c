#include "app/panels/boosting/boosting-panel.h"

#include "app/panels/boosting/round-player.h"
#include "app/panels/ensemble-widgets.h"
#include "app/panels/feature-chooser.h"
#include "app/panels/row-list.h"
#include "app/panels/study-gate.h"
#include "app/widgets/amend.h"
#include "app/widgets/choices.h"
#include "app/widgets/file-dialog.h"
#include "charts/kinds/diagnosis/kinds.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "engine/inspect/boosting.h"
#include "present/round-story.h"

#include <glib/gi18n-lib.h>

struct _TuttiBoostingPanel {
    TuttiPanel parent_instance;

    TuttiStudyGate *gate;
    GtkWidget *body;
    GtkDropDown *model, *tree_class;
    TuttiFeatureChooser *feature_chooser;
    TuttiRoundPlayer *player;
    GtkWidget *story, *features, *class_box, *errors, *main_errors, *adaboost_offer;
    GtkLabel *rule, *formula, *effect;
    TuttiRowList *heaviest;
};

G_DEFINE_FINAL_TYPE(TuttiBoostingPanel, tutti_boosting_panel, TUTTI_TYPE_PANEL)

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    const TuttiTrained *natural = tutti_view_boosted(analysis, &TUTTI_VIEW_INIT);

    if (natural == NULL) {
        tutti_ensemble_set_empty(
            panel, analysis,
            &(TuttiEmptyState){
                _("No Boosted Model Yet"),
                tutti_why_not_studied(
                    analysis, TUTTI_FAMILY_BOOSTED,
                    _("Boosting adds small trees one after another, each correcting "
                      "the ones before. Train one to watch it learn, round by round.")),
                _("_Train AdaBoost"), "win.train-learner::adaboost"});
        return FALSE;
    }
    gtk_widget_set_visible(TUTTI_BOOSTING_PANEL(panel)->adaboost_offer,
                           !tutti_is_adaboost(natural));
    return TRUE;
}

/* Gradient boosting of several classes grows a tree for each in every round. */
static void
show_classes(TuttiBoostingPanel *self, const TuttiStudy *study, const TuttiView *view)
{
    gboolean has_several = study->n_steps > 0 && study->boosting->boosted->n_trees > 1;

    gtk_widget_set_visible(self->class_box, has_several);
    if (has_several)
        tutti_choices_show(self->tree_class,
                           (const char *const *)study->plan->train->target->class_names,
                           (int)tutti_view_tree_of_round(study, view));
}

static void
show_round(TuttiBoostingPanel *self, TuttiStudy *study, guint round)
{
    g_auto(TuttiRoundStory) story = tutti_round_story(study, round);

    tutti_round_player_show(self->player, round, study->n_steps, tutti_study_best_step(study));
    gtk_label_set_text(self->rule, story.rule);
    gtk_label_set_text(self->formula, story.formula);
    gtk_label_set_text(self->effect, story.effect);
    if (tutti_boosting_reweights(study))
        tutti_row_list_show_heaviest(self->heaviest, tutti_panel_get_session(TUTTI_PANEL(self)),
                                     study, round);
}

static void
show_study(TuttiBoostingPanel *self, TuttiStudy *study, const char *name, const TuttiView *view)
{
    gboolean has_rounds = study->n_steps > 0;
    gboolean has_weights = has_rounds && tutti_boosting_reweights(study);
    g_autofree char *finding = tutti_finding_study(study, name, view->round);
    g_autofree char *rows = tutti_finding_rows(study), *stop = tutti_finding_stop(study);
    g_autofree char *detail = g_strjoin(" ", rows, stop, NULL);

    tutti_panel_set_finding(TUTTI_PANEL(self), finding, detail);
    gtk_widget_set_visible(GTK_WIDGET(self->player), has_rounds);
    gtk_widget_set_visible(self->story, has_rounds);
    gtk_widget_set_visible(self->features, has_rounds && !study->plan->is_for_file);
    /* A model file has no map, so its errors take that place. */
    gtk_widget_set_visible(self->main_errors, study->plan->is_for_file);
    gtk_widget_set_visible(self->errors, !study->plan->is_for_file);
    gtk_widget_set_visible(GTK_WIDGET(self->heaviest), has_weights);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "boosting.export-weights", has_weights);
    show_classes(self, study, view);
    if (!has_rounds)
        return;
    tutti_feature_chooser_show(self->feature_chooser, tutti_panel_get_session(TUTTI_PANEL(self)),
                               study->plan->train, study->boosting->natural_features);
    show_round(self, study, tutti_study_step(study, view->round));
}

static void
choose_round(TuttiPanel *panel, guint round)
{
    TuttiSession *session = tutti_panel_get_session(panel);
    TuttiView view = *tutti_session_get_view(session);

    view.round = round;
    tutti_session_set_view(session, &view);
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiBoostingPanel *self = TUTTI_BOOSTING_PANEL(panel);
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    TuttiStudy *study = tutti_study_gate_ask(self->gate, trained, self->body);

    /* Until a round is chosen, exports show the last; but the story is told from the first. */
    if (view->round == 0)
        choose_round(panel, 1);
    tutti_ensemble_choices_show(self->model, analysis, trained);
    if (study != NULL) {
        show_study(self, study, tutti_analysis_title(analysis, trained->recipe->name), view);
    } else if (!gtk_widget_get_visible(self->body)) {
        tutti_round_player_pause(self->player);
        gtk_widget_set_visible(GTK_WIDGET(self->player), FALSE);
    }
}

/* NULL where the member has gone, as it may while a file dialog is open. */
static const TuttiTrained *
shown_member(gpointer panel)
{
    TuttiSession *session = tutti_panel_get_session(panel);

    return tutti_view_boosted(tutti_session_get_analysis(session), tutti_session_get_view(session));
}

static void
on_round_chosen(TuttiBoostingPanel *self)
{
    if (!tutti_panel_is_refreshing(TUTTI_PANEL(self)))
        choose_round(TUTTI_PANEL(self), tutti_round_player_get_round(self->player));
}

static void
on_model_chosen(TuttiBoostingPanel *self)
{
    tutti_ensemble_choose(TUTTI_PANEL(self), self->model, TUTTI_FAMILY_BOOSTED);
}

static void
on_class_chosen(TuttiBoostingPanel *self)
{
    tutti_panel_choose(TUTTI_PANEL(self), offsetof(TuttiView, shown_class),
                       tutti_choices_get_label(self->tree_class));
}

static void
save_rounds(GtkWidget *widget, const char *path)
{
    tutti_ensemble_export(TUTTI_PANEL(widget), shown_member(widget), 0, path);
}

static void
save_weights(GtkWidget *widget, const char *path)
{
    const TuttiView *view = tutti_session_get_view(tutti_panel_get_session(TUTTI_PANEL(widget)));
    const TuttiTrained *trained = shown_member(widget);

    if (trained != NULL && tutti_is_adaboost(trained))
        tutti_ensemble_export(TUTTI_PANEL(widget), trained, view->round ?: G_MAXUINT, path);
}

static void
export_rounds(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *name = tutti_ensemble_file_name(shown_member(widget), "rounds");

    tutti_choose_to_save(widget, _("Export the Rounds"), name, save_rounds);
}

static void
export_weights(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *name = tutti_ensemble_file_name(shown_member(widget), "row-weights");

    tutti_round_player_pause(TUTTI_BOOSTING_PANEL(widget)->player);
    tutti_choose_to_save(widget, _("Export the Row Weights"), name, save_weights);
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    tutti_glossary_add(
        glossary, _("Round"),
        _("One step of boosting: a small tree is added that corrects the ones before."));
    tutti_glossary_add(glossary, _("Row weight"),
                       _("How much a row counts when AdaBoost fits the next tree. It grows when "
                         "the row is predicted badly."));
    tutti_glossary_add(glossary, _("Weighted error"),
                       _("A round’s error, with each row counted by its weight."));
    tutti_glossary_add(glossary, _("α (alpha)"),
                       _("The weight of a round’s vote in the ensemble. The smaller its weighted "
                         "error, the larger α."));
    tutti_glossary_add(glossary, _("Residual"),
                       _("The actual value minus the prediction so far. Gradient boosting fits "
                         "each tree to these."));
    tutti_ensemble_explain(glossary, comparison);
}

static void
tutti_boosting_panel_class_init(TuttiBoostingPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;

    gtk_widget_class_install_action(widget_class, "boosting.export-rounds", NULL, export_rounds);
    gtk_widget_class_install_action(widget_class, "boosting.export-weights", NULL, export_weights);

    g_type_ensure(TUTTI_TYPE_FEATURE_CHOOSER);
    g_type_ensure(TUTTI_TYPE_ROUND_PLAYER);
    g_type_ensure(TUTTI_TYPE_ROW_LIST);
    g_type_ensure(TUTTI_TYPE_STUDY_GATE);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("boosting-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, gate);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, body);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, feature_chooser);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, tree_class);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, player);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, story);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, features);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, class_box);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, errors);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, main_errors);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, adaboost_offer);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, rule);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, formula);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, effect);
    gtk_widget_class_bind_template_child(widget_class, TuttiBoostingPanel, heaviest);
    gtk_widget_class_bind_template_callback(widget_class, on_round_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_class_chosen);
}

static void
tutti_boosting_panel_init(TuttiBoostingPanel *self)
{
    tutti_widget_init_template(self);
}
