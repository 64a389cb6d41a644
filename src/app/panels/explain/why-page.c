#include "app/panels/explain/why-page.h"

#include "app/widgets/amend.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/saving.h"
#include "engine/base/error.h"
#include "present/export/contributions.h"
#include "present/findings-explain.h"

#include <glib/gi18n-lib.h>

struct _TuttiWhyPage {
    TuttiExplainPage parent_instance;
};

G_DEFINE_FINAL_TYPE(TuttiWhyPage, tutti_why_page, TUTTI_TYPE_EXPLAIN_PAGE)

typedef struct {
    TuttiAnalysis *analysis;
    TuttiView view;
} Export;

static void
export_free(gpointer data)
{
    tutti_analysis_unref(((Export *)data)->analysis);
    g_free(data);
}

/* In probabilities, like the chart beside the button. */
static gboolean
write_contributions(gpointer input, const char *path, const TuttiRun *run, GError **error)
{
    const Export *self = input;
    const char *why_not = tutti_why_not_explained(self->analysis, &self->view);
    TuttiRun explaining = tutti_run_part(run, 0, 0.95, NULL),
             writing = tutti_run_part(run, 0.95, 1, NULL);
    g_autoptr(TuttiContributions) all = NULL;

    if (why_not != NULL)
        return tutti_fail(error, TUTTI_ERROR_INPUT, "%s", why_not);
    all = tutti_explain_scored(self->analysis, tutti_explained_entry(self->analysis, &self->view),
                               tutti_explained_class(self->analysis, &self->view, TRUE), FALSE,
                               G_MAXSIZE, &explaining, error);
    return all != NULL &&
           tutti_export_contributions(self->analysis->join, all, path, &writing, error);
}

static void
save(GtkWidget *widget, const char *path)
{
    static const TuttiSaver saver = {write_contributions, export_free};
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(widget));
    Export export = {tutti_analysis_ref(tutti_session_get_analysis(session)),
                     *tutti_session_get_view(session)};

    tutti_save(widget, &saver, g_memdup2(&export, sizeof export), path);
}

static void
on_export(GtkWidget *widget)
{
    tutti_choose_to_save(widget, _("Export Every Row’s Contributions"), "contributions.csv", save);
}

static void
tutti_why_page_class_init(TuttiWhyPageClass *klass)
{
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->has_class = TRUE;
    TUTTI_EXPLAIN_PAGE_CLASS(klass)->has_row = TRUE;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(klass), TUTTI_UI("why-page.ui"));
    gtk_widget_class_bind_template_callback(GTK_WIDGET_CLASS(klass), on_export);
}

static void
tutti_why_page_init(TuttiWhyPage *self)
{
    tutti_widget_init_template(self);
}
