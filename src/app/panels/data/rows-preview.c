#include "app/panels/data/rows-preview.h"

#include "engine/analysis/changes/changed-join.h"

typedef struct {
    TuttiAnalysis *analysis;
    TuttiSettings *settings;
    TuttiPreviewFunc show;
} Request;

static void
request_free(gpointer data)
{
    g_autofree Request *request = data;

    tutti_analysis_unref(request->analysis);
    tutti_settings_free(request->settings);
}

static gpointer
preview(gpointer input, const TuttiRun *run, GError **error)
{
    Request *request = input;

    return tutti_analysis_preview_changes(request->analysis, request->settings);
}

static void
on_previewed(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    if (result != NULL)
        ((Request *)input)->show(owner, result);
}

void
tutti_rows_preview(TuttiJob *job, TuttiSession *session, TuttiPreviewFunc show)
{
    static const TuttiJobKind previewing = {preview, on_previewed, request_free,
                                            (GDestroyNotify)tutti_join_unref};
    TuttiAnalysis *analysis = tutti_session_get_analysis(session);

    tutti_job_cancel(job);
    if (tutti_session_is_busy(session) &&
        !tutti_changes_are_same(tutti_session_get_settings(session), analysis->settings))
        tutti_job_start(
            job, &previewing,
            g_memdup2(&(Request){tutti_analysis_ref(analysis), tutti_session_edit(session), show},
                      sizeof(Request)));
}
