#include "app/panels/bagging/bias-variance-page.h"

#include "app/widgets/amend.h"
#include "engine/analysis/edits.h"
#include "engine/learners/titles.h"
#include "present/findings-bias-variance.h"
#include "present/findings-ensembles.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

/* Each is retrained many times, so only the first few of the user's models are measured unasked. */
#define MOST_OFFERED 5

struct _TuttiBiasVariancePage {
    TuttiPanel parent_instance;

    GtkMenuButton *learners_button;
    GtkBox *learners;
};

G_DEFINE_FINAL_TYPE(TuttiBiasVariancePage, tutti_bias_variance_page, TUTTI_TYPE_PANEL)

static gboolean
show_analysis(TuttiPanel *panel, TuttiAnalysis *analysis)
{
    g_autofree char *finding = NULL, *detail = NULL;

    if (analysis->bias_variance == NULL || analysis->plan == NULL) {
        tutti_panel_set_empty(
            panel,
            &(TuttiEmptyState){
                _("Is the Error Bias or Variance?"),
                _("Your models are retrained on many samples, beside a deep tree and a stump with "
                  "and without an ensemble. That splits each one’s error into bias and variance."),
                _("Mea_sure Bias and Variance"), "bias-variance.measure"});
        return FALSE;
    }
    finding = tutti_finding_bias_variance(analysis->bias_variance);
    detail = tutti_findings_join(tutti_finding_least_bias_and_variance(analysis->bias_variance),
                                 tutti_finding_fold(analysis->plan));
    tutti_panel_set_finding(panel, finding, detail);
    return TRUE;
}

static void
measure(GtkWidget *widget, const char *action, GVariant *parameter)
{
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(widget));
    TuttiSettings *settings = tutti_session_edit(session);
    g_autoptr(GPtrArray) own = tutti_recipes_copy(settings->recipes);

    g_ptr_array_set_size(own, (int)MIN(own->len, MOST_OFFERED));
    tutti_edit_bias_variance_recipes(settings, own);
    tutti_edit_bias_variance(settings, TRUE);
    tutti_session_submit(session, settings);
}

static void
on_stop(TuttiPanel *panel)
{
    TuttiSession *session = tutti_panel_get_session(panel);
    TuttiSettings *settings = tutti_session_edit(session);

    tutti_edit_bias_variance(settings, FALSE);
    tutti_session_submit(session, settings);
}

static void
on_learner_toggled(TuttiBiasVariancePage *self, GtkCheckButton *button)
{
    const TuttiRecipe *recipe = g_object_get_data(G_OBJECT(button), "recipe");
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    TuttiSettings *settings = tutti_session_edit(session);
    g_autoptr(GPtrArray) chosen = tutti_recipes_copy(settings->bias_variance_recipes);
    guint index;

    if (tutti_recipes_find(chosen, recipe->name, &index))
        g_ptr_array_remove_index(chosen, index);
    if (gtk_check_button_get_active(button))
        g_ptr_array_add(chosen, tutti_recipe_copy(recipe));
    tutti_edit_bias_variance_recipes(settings, chosen);
    tutti_session_submit(session, settings);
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
    TuttiBiasVariancePage *self = data;
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(self));
    const TuttiSettings *settings = tutti_session_get_settings(session);
    TuttiTask task = tutti_session_get_analysis(session)->join->target->task;
    g_autoptr(GPtrArray) recipes = list_offers(settings);
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    GtkWidget *button;

    tutti_recipes_add_titles(recipes, task, titles);
    while ((button = gtk_widget_get_first_child(GTK_WIDGET(self->learners))) != NULL)
        gtk_box_remove(self->learners, button);
    for (guint i = 0; i < recipes->len; i++) {
        const TuttiRecipe *recipe = recipes->pdata[i];

        if (!tutti_task_allows(recipe->learner->only_for, task))
            continue;
        button = gtk_check_button_new_with_label(titles->pdata[i]);
        gtk_check_button_set_active(
            GTK_CHECK_BUTTON(button),
            tutti_recipes_find(settings->bias_variance_recipes, recipe->name, NULL));
        g_object_set_data_full(G_OBJECT(button), "recipe", tutti_recipe_copy(recipe),
                               (GDestroyNotify)tutti_recipe_free);
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_learner_toggled), self);
        gtk_box_append(self->learners, button);
    }
}

static void
explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    tutti_glossary_add(glossary, _("Bias"),
                       _("The error that a learner makes on average, whichever rows it learns "
                         "from. Boosting lowers it."));
    tutti_glossary_add(glossary, _("Variance"),
                       _("The error that comes from learning a little differently on each sample "
                         "of rows. Bagging lowers it."));
}

static void
tutti_bias_variance_page_class_init(TuttiBiasVariancePageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    TUTTI_PANEL_CLASS(klass)->show_analysis = show_analysis;
    TUTTI_PANEL_CLASS(klass)->explain = explain;

    gtk_widget_class_install_action(widget_class, "bias-variance.measure", NULL, measure);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("bias-variance-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiBiasVariancePage, learners_button);
    gtk_widget_class_bind_template_child(widget_class, TuttiBiasVariancePage, learners);
    gtk_widget_class_bind_template_callback(widget_class, on_stop);
}

static void
tutti_bias_variance_page_init(TuttiBiasVariancePage *self)
{
    tutti_widget_init_template(self);
    gtk_menu_button_set_create_popup_func(self->learners_button, list_learners, self, NULL);
}
