#include "app/panels/predict/ranked-list.h"

#include "app/panels/panel.h"
#include "app/widgets/file-dialog.h"
#include "app/widgets/saving.h"
#include "charts/kinds/new-row.h"
#include "present/export/applied.h"

#include <glib/gi18n-lib.h>

typedef struct {
    TuttiAnalysis *analysis;
    const TuttiEntry *entry;
} Listing;

static gboolean
write_list(gpointer input, const char *path, const TuttiRun *run, GError **error)
{
    const Listing *self = input;
    g_auto(TuttiApplied) applied = tutti_applied_from_held_out(self->analysis, self->entry);
    TuttiApplyOutput output = {TUTTI_APPLY_LAYOUT_FULL, .ranked = TRUE,
                               .with_inputs = self->analysis->settings->data != NULL};

    return tutti_export_applied(self->analysis, &applied, &output, path, run, error);
}

static void
listing_free(gpointer data)
{
    g_autofree Listing *self = data;

    tutti_analysis_unref(self->analysis);
}

static void
start_writing(GtkWidget *page, const char *path)
{
    static const TuttiSaver saver = {write_list, listing_free};
    TuttiSession *session = tutti_panel_get_session(TUTTI_PANEL(page));
    TuttiAnalysis *analysis = tutti_session_get_analysis(session);
    Listing listing = {analysis,
                       tutti_applied_entry(analysis->comparison, tutti_session_get_view(session))};

    if (listing.entry == NULL)
        return;
    tutti_analysis_ref(analysis);
    tutti_save(page, &saver, g_memdup2(&listing, sizeof listing), path);
}

void
tutti_page_export_ranked(GtkWidget *page)
{
    tutti_choose_to_save(page, _("Export Predictions"), "ranked.csv", start_writing);
}
