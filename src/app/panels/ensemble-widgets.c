#include "app/panels/ensemble-widgets.h"

#include "app/widgets/choices.h"
#include "app/widgets/saving.h"
#include "present/export/steps.h"
#include "present/export/table-file.h"

#include <glib/gi18n-lib.h>

void
tutti_ensemble_set_empty(TuttiPanel *panel, const TuttiAnalysis *analysis,
                         const TuttiEmptyState *state)
{
    TuttiEmptyState no_data = {_("No Data to Train On"),
                               _("This panel follows a model that is trained here, which takes a "
                                 "dataset with features and a target."),
                               _("Add _Dataset…"), "win.add-dataset"};

    tutti_panel_set_empty(panel, analysis->plan != NULL ? state : &no_data);
}

void
tutti_ensemble_explain(TuttiGlossary *glossary, const TuttiComparison *comparison)
{
    tutti_glossary_add(
        glossary, _("Held-out rows"),
        _("Rows that were kept out of training, so they show how the model does on new data."));
    if (comparison->target->task == TUTTI_TASK_CLASSIFICATION) {
        tutti_glossary_add_rule(glossary, tutti_combiner_find("hard-vote"));
        tutti_glossary_add_rule(glossary, tutti_combiner_find("soft-vote"));
    }
}

static GPtrArray *
list_family(const TuttiAnalysis *analysis, TuttiFamily family)
{
    GPtrArray *fits = tutti_analysis_list_fits(analysis);

    for (guint i = fits->len; i-- > 0;)
        if (tutti_recipe_family(((TuttiTrained *)fits->pdata[i])->recipe) != family)
            g_ptr_array_remove_index(fits, i);
    return fits;
}

void
tutti_ensemble_choices_show(GtkDropDown *chooser, const TuttiAnalysis *analysis,
                            const TuttiTrained *shown)
{
    g_autoptr(GPtrArray) fits = list_family(analysis, tutti_recipe_family(shown->recipe));
    g_autofree const char **titles = g_new0(const char *, fits->len + 1);
    guint selected = 0;

    for (guint i = 0; i < fits->len; i++)
        titles[i] = tutti_analysis_title(analysis, ((TuttiTrained *)fits->pdata[i])->recipe->name);
    g_ptr_array_find(fits, shown, &selected);
    tutti_choices_show(chooser, titles, (int)selected);
}

void
tutti_ensemble_choose(TuttiPanel *panel, GtkDropDown *chooser, TuttiFamily family)
{
    g_autoptr(GPtrArray) fits =
        list_family(tutti_session_get_analysis(tutti_panel_get_session(panel)), family);
    guint chosen = gtk_drop_down_get_selected(chooser);

    if (chosen < fits->len)
        tutti_panel_choose(panel,
                           family == TUTTI_FAMILY_BAGGED ? offsetof(TuttiView, bagged)
                                                         : offsetof(TuttiView, boosted),
                           ((TuttiTrained *)fits->pdata[chosen])->recipe->name);
}

typedef struct {
    TuttiTrained *trained;
    TuttiJoin *training;
    guint round;
} Export;

static void
export_free(gpointer data)
{
    Export *self = data;

    tutti_trained_unref(self->trained);
    tutti_join_unref(self->training);

    g_free(self);
}

static gboolean
write_csv(gpointer input, const char *path, const TuttiRun *run, GError **error)
{
    Export *self = input;
    const TuttiStudy *study = tutti_trained_measure_study(self->trained, run, error);
    g_autoptr(GString) text = NULL;

    if (study == NULL)
        return FALSE;
    text = self->round > 0
               ? tutti_study_weights_csv(study, self->training,
                                         tutti_study_step(study, self->round), run, error)
               : tutti_study_steps_csv(study);
    return text != NULL && tutti_table_file_replace(path, text, run, error);
}

void
tutti_ensemble_export(TuttiPanel *panel, const TuttiTrained *trained, guint round, const char *path)
{
    static const TuttiSaver saver = {write_csv, export_free};
    TuttiAnalysis *analysis = tutti_session_get_analysis(tutti_panel_get_session(panel));

    if (trained == NULL)
        return;

    Export export = {tutti_trained_ref((TuttiTrained *)trained),
                     tutti_join_ref(analysis->training_join), round};

    tutti_save(GTK_WIDGET(panel), &saver, g_memdup2(&export, sizeof export), path);
}

char *
tutti_ensemble_file_name(const TuttiTrained *trained, const char *what)
{
    return g_strdup_printf("%s-%s.csv", trained->recipe->name, what);
}
