/* Computing the next analysis, and going back to the last whole one where that fails. */
#include "app/core/session-private.h"

#include "engine/base/memory.h"

/* For what the history keeps besides the analysis on screen. */
#define MOST_HISTORY_BYTES (512 << 20)

typedef struct {
    TuttiSettings *settings;
    TuttiAnalysis *previous;
    gboolean is_edit;
    TuttiView view; /* To begin with, unless it is an edit. */
} Step;

static void
step_free(gpointer data)
{
    g_autofree Step *step = data;

    tutti_settings_free(step->settings);
    g_clear_pointer(&step->previous, tutti_analysis_unref);
}

/* Takes `analysis`. */
static void
keep(TuttiAnalysis **slot, TuttiAnalysis *analysis)
{
    tutti_free_later(*slot, (GDestroyNotify)tutti_analysis_unref);
    *slot = analysis;
}

static void
set_latest(TuttiSession *self, TuttiSettings *settings)
{
    tutti_free_later(self->latest, (GDestroyNotify)tutti_settings_free);
    self->latest = settings;
}

/* Makes the analysis on screen the one that later failures go back to. */
static void
settle(TuttiSession *self)
{
    self->replacing = FALSE;
    self->settled_dirty = self->dirty;
    if (self->analysis == NULL)
        return;
    keep(&self->settled, tutti_analysis_ref(self->analysis));
    set_latest(self, tutti_settings_copy(self->analysis->settings));
}

static double
history_budget(void)
{
    return MIN(MOST_HISTORY_BYTES, (double)tutti_memory_available() / 4);
}

/* The latest settings have their whole analysis. */
static void
arrive(TuttiSession *self)
{
    tutti_history_settle(self->history, self->analysis, history_budget());
    self->dirty = !tutti_history_is_saved(self->history);
    settle(self);
}

/* They never will, and what is on screen stays. */
static void
give_up(TuttiSession *self, gboolean failed)
{
    if (self->history != NULL) {
        tutti_history_give_up(self->history, failed, self->analysis, history_budget());
        /* A partial analysis may have been saved before it had a place in the history. */
        if (tutti_history_is_saved(self->history) == self->dirty)
            tutti_history_mark_saved(self->history, self->dirty ? NULL : self->analysis);
    }
    settle(self);
}

static void
announce(TuttiSession *self, gboolean analysis_changed)
{
    if (analysis_changed) {
        g_signal_emit_by_name(self, "analysis-changed");
        g_signal_emit_by_name(self, "view-changed");
    }
    g_signal_emit_by_name(self, "settings-changed");
    g_signal_emit_by_name(self, "state-changed");
}

/* A row number means nothing in another table. */
static void
forget_rows(TuttiSession *self)
{
    self->view.row = -1;
    g_clear_pointer(&self->chosen_rows, tutti_row_set_unref);
}

static void
begin_document(TuttiSession *self, const TuttiSettings *settings, const TuttiView *view,
               const char *path)
{
    g_clear_pointer(&self->history, tutti_history_free);
    self->history = tutti_history_new(settings);
    g_free(self->project_path);
    self->project_path = g_strdup(path);
    self->n_documents++;
    forget_rows(self);
    self->view = *view;
    self->dirty = FALSE;
    settle(self);
}

static void
show_analysis(TuttiSession *self, TuttiAnalysis *analysis)
{
    if (self->analysis != NULL && !tutti_analysis_has_same_rows(self->analysis, analysis))
        forget_rows(self);
    if (self->analysis != NULL && self->analysis->join->target != analysis->join->target)
        self->view.constant = NAN;
    keep(&self->analysis, analysis);
}

static void
take_analysis(TuttiSession *self, const Step *step, TuttiAnalysis *analysis)
{
    show_analysis(self, analysis);
    if (self->replacing) {
        begin_document(self, step->settings, &step->view, NULL);
        set_latest(self, tutti_settings_copy(step->settings));
    }
    self->dirty |= step->is_edit;
}

static void
post_partial(TuttiAnalysis *partial, gpointer run)
{
    tutti_job_post(run, tutti_analysis_ref(partial));
}

static gpointer
analyse(gpointer input, const TuttiRun *run, GError **error)
{
    Step *step = input;

    return tutti_analysis_new(step->settings, step->previous, post_partial, (gpointer)run, run,
                              error);
}

static void
on_partial(gpointer owner, gpointer input, gpointer result)
{
    TuttiSession *self = owner;
    GPtrArray *outputs;

    take_analysis(self, input, result);

    /* The analysis may have split a long table, and edits must find the parts that are shown. */
    outputs = self->latest->outputs;
    g_ptr_array_set_size(outputs, 0);
    for (guint i = 0; i < self->analysis->settings->outputs->len; i++)
        g_ptr_array_add(outputs, tutti_outputs_ref(self->analysis->settings->outputs->pdata[i]));
    announce(self, TRUE);
}

/* Partial results may stand only if they add members and lack none that were there before.
 * Half an undo or redo would be a new step, and so cost the steps after it. */
static gboolean
may_stand(TuttiSession *self)
{
    if (self->analysis == self->settled)
        return TRUE;
    if (self->retracing)
        return FALSE;
    for (guint i = 0; i < self->settled->trained->len; i++) {
        const TuttiTrained *earlier = self->settled->trained->pdata[i];

        if (tutti_analysis_find_trained(self->analysis, earlier->recipe->name) == NULL)
            return FALSE;
    }
    return self->analysis->trained->len > self->settled->trained->len;
}

static gboolean
go_back(TuttiSession *self)
{
    if (may_stand(self))
        return FALSE;
    forget_rows(self);
    self->dirty = self->settled_dirty;
    keep(&self->analysis, tutti_analysis_ref(self->settled));
    return TRUE;
}

static void
on_analysed(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    TuttiSession *self = owner;
    const Step *step = input;
    gboolean changed = result != NULL || go_back(self);

    if (result != NULL)
        take_analysis(self, step, result);
    if (!tutti_job_is_busy(self->job) && result != NULL)
        arrive(self);
    else if (!tutti_job_is_busy(self->job))
        give_up(self, TRUE);
    announce(self, changed);
    if (result == NULL)
        g_signal_emit_by_name(self, "failed", error, step->settings, step->is_edit);
    else
        g_signal_emit_by_name(self, "computed");
}

static const TuttiJobKind analysing = {
    .work = analyse,
    .done = on_analysed,
    .interim = on_partial,
    .free_input = step_free,
    .free_result = (GDestroyNotify)tutti_analysis_unref,
};

static void
submit(TuttiSession *self, TuttiSettings *settings, gboolean live, gboolean retracing)
{
    Step *step = g_new0(Step, 1);
    gboolean training = tutti_session_is_training(self);

    if (self->analysis != self->settled && may_stand(self))
        settle(self);
    set_latest(self, settings);
    step->settings = tutti_settings_copy(settings);
    step->previous = tutti_analysis_ref(self->analysis);
    step->is_edit = TRUE;
    if (!retracing)
        tutti_history_push(self->history, settings, live);

    if (live && self->live && !training)
        tutti_job_queue(self->job, &analysing, step);
    else
        tutti_job_start(self->job, &analysing, step);
    self->live = live;
    self->retracing = retracing;
    self->replacing = FALSE;
    announce(self, FALSE);
}

void
tutti_session_submit(TuttiSession *self, TuttiSettings *settings)
{
    g_return_if_fail(self->analysis != NULL);
    submit(self, settings, FALSE, FALSE);
}

void
tutti_session_submit_live(TuttiSession *self, TuttiSettings *settings)
{
    g_return_if_fail(self->analysis != NULL);
    submit(self, settings, TRUE, FALSE);
}

void
tutti_session_step(TuttiSession *self, TuttiDirection direction)
{
    TuttiAnalysis *kept = tutti_history_move(self->history, direction);

    if (kept == NULL) {
        submit(self, tutti_settings_copy(tutti_history_peek(self->history, 0)), FALSE, TRUE);
        return;
    }
    tutti_job_cancel(self->job);
    show_analysis(self, tutti_analysis_ref(kept));
    arrive(self);
    announce(self, TRUE);
}

void
tutti_session_replace(TuttiSession *self, TuttiSettings *settings, const TuttiView *view)
{
    Step *step = g_new0(Step, 1);

    tutti_session_cancel(self);
    step->settings = settings;
    step->view = *view;
    self->live = self->retracing = FALSE;
    self->replacing = TRUE;
    tutti_job_start(self->job, &analysing, step);
    g_signal_emit_by_name(self, "state-changed");
}

void
tutti_session_adopt(TuttiSession *self, TuttiAnalysis *analysis, const TuttiView *view,
                    const char *path, guint64 stamp)
{
    self->stamp = stamp;
    tutti_job_cancel(self->job);
    keep(&self->analysis, analysis);
    begin_document(self, analysis->settings, view, path);
    arrive(self);
    announce(self, TRUE);
}

void
tutti_session_cancel(TuttiSession *self)
{
    if (!tutti_job_is_busy(self->job))
        return;
    tutti_job_cancel(self->job);

    gboolean changed = go_back(self);

    give_up(self, FALSE);
    announce(self, changed);
}

TuttiAnalysis *
tutti_session_get_lasting(TuttiSession *self)
{
    return may_stand(self) ? self->analysis : self->settled;
}
