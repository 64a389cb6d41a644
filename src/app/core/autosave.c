#include "app/core/autosave.h"

/* The pause before a write is so many times as long as the last write took, within these bounds. */
#define PAUSE_RATIO 10
#define SHORTEST_PAUSE_MS 1000
#define LONGEST_PAUSE_MS 60000

struct TuttiAutosave {
    TuttiSession *session;
    TuttiAutosaveFailedFunc on_failed;
    gpointer owner;

    TuttiRecovery *recovery; /* NULL while nothing is unsaved. */
    gboolean is_behind, has_failed;
    guint64 stamp; /* The one last written. */
    TuttiJob *job;
    guint timer_id, pause_ms;
    gint64 start_time;
};

typedef struct {
    TuttiRecovery *recovery;
    char *name;
    TuttiWork work;
} Copy;

static void
copy_free(gpointer data)
{
    g_autofree Copy *self = data;

    tutti_recovery_unref(self->recovery);
    tutti_work_clear(&self->work);
    g_free(self->name);
}

static gpointer
write_copy(gpointer input, const TuttiRun *run, GError **error)
{
    Copy *copy = input;
    TuttiRun quiet = tutti_run_quiet(run, 1);

    tutti_recovery_write(copy->recovery, copy->name, &copy->work, &quiet, error);
    return NULL;
}

static void update(TuttiAutosave *self);

static void
on_written(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiAutosave *self = owner;
    gint64 taken_ms = (g_get_monotonic_time() - self->start_time) / G_TIME_SPAN_MILLISECOND;

    self->pause_ms = CLAMP(PAUSE_RATIO * taken_ms, SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS);
    if (error != NULL) {
        self->is_behind = TRUE;
        self->pause_ms = LONGEST_PAUSE_MS;
        if (!self->has_failed)
            self->on_failed(self->owner, error);
    }
    self->has_failed = error != NULL;
    update(self);
}

static void
start_writing(gpointer data)
{
    static const TuttiJobKind writing = {write_copy, on_written, copy_free};
    TuttiAutosave *self = data;
    Copy copy = {
        .recovery = tutti_recovery_ref(self->recovery),
        .name = tutti_session_dup_name(self->session),
        .work.analysis = tutti_analysis_ref(tutti_session_get_lasting(self->session)),
        .work.view = *tutti_session_get_view(self->session),
        .work.project_path = g_strdup(tutti_session_get_project_path(self->session)),
        .work.stamp = tutti_session_get_stamp(self->session),
    };

    self->timer_id = 0;
    self->is_behind = FALSE;
    self->stamp = copy.work.stamp;
    self->start_time = g_get_monotonic_time();
    tutti_job_start(self->job, &writing, g_memdup2(&copy, sizeof copy));
}

static void
discard(TuttiAutosave *self)
{
    g_clear_handle_id(&self->timer_id, g_source_remove);
    tutti_job_cancel(self->job);
    self->pause_ms = SHORTEST_PAUSE_MS;
    if (self->recovery != NULL)
        tutti_recovery_discard(self->recovery);
    tutti_free_later(g_steal_pointer(&self->recovery), (GDestroyNotify)tutti_recovery_unref);
}

static void
update(TuttiAutosave *self)
{
    if (!tutti_session_is_dirty(self->session)) {
        discard(self);
        return;
    }
    self->is_behind |=
        self->recovery == NULL || self->stamp != tutti_session_get_stamp(self->session);
    if (self->recovery == NULL)
        self->recovery = tutti_recovery_new();
    /* A running timer is not put back, or steady editing would never be kept. */
    if (self->is_behind && self->timer_id == 0 && !tutti_job_is_busy(self->job))
        self->timer_id = g_timeout_add_once(self->pause_ms, start_writing, self);
}

static void
on_analysis_changed(TuttiAutosave *self)
{
    self->is_behind = TRUE;
}

TuttiAutosave *
tutti_autosave_new(TuttiSession *session, TuttiAutosaveFailedFunc on_failed, gpointer owner)
{
    TuttiAutosave *self = g_new0(TuttiAutosave, 1);

    *self = (TuttiAutosave){g_object_ref(session), on_failed, owner, .job = tutti_job_new(self),
                            .pause_ms = SHORTEST_PAUSE_MS};
    g_signal_connect_swapped(session, "analysis-changed", G_CALLBACK(on_analysis_changed), self);
    g_signal_connect_swapped(session, "state-changed", G_CALLBACK(update), self);
    return self;
}

void
tutti_autosave_free(TuttiAutosave *self)
{
    discard(self);
    tutti_job_free(self->job);
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_object_unref(self->session);
    g_free(self);
}

void
tutti_autosave_resume(TuttiAutosave *self, TuttiRecovery *recovery, TuttiWork *work)
{
    tutti_session_adopt(self->session, g_steal_pointer(&work->analysis), &work->view,
                        work->project_path, work->stamp);
    self->recovery = tutti_recovery_ref(recovery);
    self->stamp = work->stamp;
    self->is_behind = FALSE;
    tutti_session_mark_saved(self->session, NULL, work->project_path, work->stamp);
}
