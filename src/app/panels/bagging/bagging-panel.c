#include "app/panels/bagging/bagging-panel.h"

#include "app/panels/ensemble-widgets.h"
#include "app/panels/row-list.h"
#include "app/panels/study-gate.h"
#include "app/widgets/amend.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/stock.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "engine/analysis/edits.h"

#include <glib/gi18n-lib.h>

struct _TuttiBaggingPanel {
    TuttiPanel parent_instance;

    TuttiStudyGate *gate;
    GtkWidget *body;
    GtkDropDown *model;
    TuttiRowList *disputed;
    GtkButton *measure;
    GtkMenuButton *learners_button;
    GtkBox *learners;
};

G_DEFINE_FINAL_TYPE(TuttiBaggingPanel, tutti_bagging_panel, TUTTI_TYPE_PANEL)

static void
show_measuring(TuttiBaggingPanel *self)
{
    gboolean on =
        tutti_session_get_settings(tutti_panel_get_session(TUTTI_PANEL(self)))->with_bias_variance;

    gtk_button_set_label(self->measure,
                         on ? _("_Stop Measuring") : _("Mea_sure Bias and Variance"));
    tutti_widget_set_css_class(self->measure, "suggested-action", !on);
}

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
    show_measuring(TUTTI_BAGGING_PANEL(panel));
    return TRUE;
}

static void
show_view(TuttiPanel *panel, TuttiAnalysis *analysis, const TuttiView *view)
{
    TuttiBaggingPanel *self = TUTTI_BAGGING_PANEL(panel);
    const TuttiTrained *trained = tutti_view_bagged(analysis, view);
    TuttiStudy *study = tutti_study_gate_ask(self->gate, trained, self->body);
    g_autofree char *finding = NULL, *out_of_bag = NULL, *rows = NULL, *detail = NULL;

    tutti_ensemble_choices_show(self->model, analysis, trained);
    if (study == NULL)
        return;
    finding = tutti_finding_study(study, trained->recipe->name);
    out_of_bag = tutti_finding_out_of_bag(study);
    rows = tutti_finding_rows(study);
    detail = g_strjoin(" ", out_of_bag, rows, NULL);
    tutti_panel_set_finding(panel, finding, detail);
    tutti_row_list_show_disputed(self->disputed, tutti_panel_get_session(panel), study);
}

static void
on_model_chosen(TuttiBaggingPanel *self)
{
    tutti_ensemble_choose(TUTTI_PANEL(self), self->model, offsetof(TuttiView, bagged));
}

static void
on_measure(TuttiBaggingPanel *self)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    TuttiSettings *settings = tutti_session_edit(session);

    tutti_edit_bias_variance(settings, !settings->with_bias_variance);
    tutti_session_submit(session, settings);
    show_measuring(self);
}

static void
on_learner_toggled(TuttiBaggingPanel *self, GtkCheckButton *button)
{
    const TuttiRecipe *recipe = g_object_get_data(G_OBJECT(button), "recipe");
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    TuttiSettings *settings = tutti_session_edit(session);
    g_autoptr(GPtrArray) chosen = tutti_recipes_copy(settings->bias_variance_recipes);
    guint index;

    if (tutti_recipes_find(chosen, recipe->name, &index))
        g_ptr_array_remove_index(chosen, index);
    if (gtk_check_button_get_active(button)) {
        g_ptr_array_add(chosen, tutti_recipe_copy(recipe));
        tutti_edit_bias_variance(settings, TRUE);
    }
    tutti_edit_bias_variance_recipes(settings, chosen);
    tutti_session_submit(session, settings);
    show_measuring(self);
}

/* Takes `recipe`, and adds it unless there is one of its name. */
static void
offer(GPtrArray *recipes, TuttiRecipe *recipe)
{
    if (tutti_recipes_find(recipes, recipe->name, NULL))
        tutti_recipe_free(recipe);
    else
        g_ptr_array_add(recipes, recipe);
}

/* The trained members with their own settings, what was picked before, and every other learner. */
static GPtrArray *
list_offers(const TuttiSettings *settings)
{
    GPtrArray *recipes = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recipe_free);

    for (guint i = 0; i < settings->recipes->len; i++)
        offer(recipes, tutti_recipe_copy(settings->recipes->pdata[i]));
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++)
        offer(recipes, tutti_recipe_new(*learner, NULL));
    for (guint i = 0; i < settings->bias_variance_recipes->len; i++)
        offer(recipes, tutti_recipe_copy(settings->bias_variance_recipes->pdata[i]));
    return recipes;
}

static void
list_learners(GtkMenuButton *menu_button, gpointer data)
{
    TuttiBaggingPanel *self = data;
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    const TuttiSettings *settings = tutti_session_get_settings(session);
    TuttiTask task = tutti_session_get_analysis(session)->join->target->task;
    g_autoptr(GPtrArray) recipes = list_offers(settings);
    GtkWidget *button;

    while ((button = gtk_widget_get_first_child(GTK_WIDGET(self->learners))) != NULL)
        gtk_box_remove(self->learners, button);
    for (guint i = 0; i < recipes->len; i++) {
        const TuttiRecipe *recipe = recipes->pdata[i];

        if (!tutti_task_allows(recipe->learner->only_for, task))
            continue;
        button = gtk_check_button_new_with_label(recipe->name);
        gtk_widget_set_tooltip_text(button, _(recipe->learner->title));
        gtk_check_button_set_active(
            GTK_CHECK_BUTTON(button),
            tutti_recipes_find(settings->bias_variance_recipes, recipe->name, NULL));
        g_object_set_data_full(G_OBJECT(button), "recipe", tutti_recipe_copy(recipe),
                               (GDestroyNotify)tutti_recipe_free);
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_learner_toggled), self);
        gtk_box_append(self->learners, button);
    }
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
on_export(TuttiBaggingPanel *self)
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
    tutti_glossary_add(glossary, _("Bias"),
                       _("The error that a learner makes on average, whichever rows it learns "
                         "from. Boosting lowers it."));
    tutti_glossary_add(glossary, _("Variance"),
                       _("The error that comes from learning a little differently on each sample "
                         "of rows. Bagging lowers it."));
}

static void
tutti_bagging_panel_class_init(TuttiBaggingPanelClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->show_view = show_view;
    TUTTI_PANEL_CLASS(klass)->explain = explain;

    g_type_ensure(TUTTI_TYPE_ROW_LIST);
    g_type_ensure(TUTTI_TYPE_STUDY_GATE);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("bagging-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiBaggingPanel, gate);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaggingPanel, body);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaggingPanel, model);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaggingPanel, disputed);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaggingPanel, measure);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaggingPanel, learners_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiBaggingPanel, learners);
    gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_measure);

    gtk_widget_class_bind_template_callback(widget_class, on_export);
}

static void
tutti_bagging_panel_init(TuttiBaggingPanel *self)
{

    tutti_widget_init_template(self);
    gtk_menu_button_set_create_popup_func(self->learners_button, list_learners, self, NULL);
}
