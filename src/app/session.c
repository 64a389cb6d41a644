#include "app/session.h"

struct _TuttiSession {
    GObject parent_instance;

    TuttiAnalysis *analysis;
    TuttiAnalysis *settled; /* The last one that was not partial, to go back to. */
    TuttiSettings *latest;
    TuttiView view;

    TuttiJob *job;
    gboolean live;      /* Whether the running step is part of a drag. */
    gboolean replacing; /* Whether it is to replace what is open, and has shown nothing yet. */
    gboolean dirty, settled_dirty;
    char *project_path;
    guint n_documents;
};

G_DEFINE_FINAL_TYPE(TuttiSession, tutti_session, G_TYPE_OBJECT)

enum {
    ANALYSIS_CHANGED,
    VIEW_CHANGED,
    SETTINGS_CHANGED,
    STATE_CHANGED,
    FAILED,
    N_SIGNALS,
};

static guint signals[N_SIGNALS];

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
    self->latest->with_studies = TRUE;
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

static void
announce_settings(TuttiSession *self)
{
    g_signal_emit(self, signals[SETTINGS_CHANGED], 0);
    g_signal_emit(self, signals[STATE_CHANGED], 0);
}

static void
begin_document(TuttiSession *self, const TuttiView *view, const char *path)
{
    g_free(self->project_path);
    self->project_path = g_strdup(path);
    self->n_documents++;
    self->view = *view;
    self->dirty = FALSE;
    settle(self);
}

static void
take_analysis(TuttiSession *self, const Step *step, TuttiAnalysis *analysis)
{
    /* A row number means nothing in another table. */
    if (self->analysis != NULL && self->analysis->join->table != analysis->join->table)
        self->view.row = -1;
    if (self->analysis != NULL && self->analysis->join->target != analysis->join->target)
        self->view.constant = NAN;
    keep(&self->analysis, analysis);

    if (self->replacing) {
        begin_document(self, &step->view, NULL);
        set_latest(self, tutti_settings_copy(step->settings));
    }
    self->dirty |= step->is_edit;
}

static void
announce_analysis(TuttiSession *self)
{
    g_signal_emit(self, signals[ANALYSIS_CHANGED], 0);
    g_signal_emit(self, signals[VIEW_CHANGED], 0);
    announce_settings(self);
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
    take_analysis(owner, input, result);
    announce_analysis(owner);
}

/* Partial results may stand only if they add members and lack none that were there before. */
static gboolean
may_stand(TuttiSession *self)
{
    if (self->analysis == self->settled)
        return TRUE;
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
    self->view.row = -1;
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
    if (!tutti_job_is_busy(self->job))
        settle(self);
    if (changed)
        announce_analysis(self);
    else
        announce_settings(self);
    if (result == NULL)
        g_signal_emit(self, signals[FAILED], 0, error, step->settings, step->is_edit);
}

static const TuttiJobKind analysing = {
    .work = analyse,
    .done = on_analysed,
    .interim = on_partial,
    .free_input = step_free,
    .free_result = (GDestroyNotify)tutti_analysis_unref,
};

static void
submit(TuttiSession *self, TuttiSettings *settings, gboolean live)
{
    Step *step = g_new0(Step, 1);
    gboolean training = tutti_session_is_training(self);

    if (self->analysis != self->settled && may_stand(self))
        settle(self);
    set_latest(self, settings);
    step->settings = tutti_settings_copy(settings);
    step->previous = tutti_analysis_ref(self->analysis);
    step->is_edit = TRUE;

    if (live && self->live && !training)
        tutti_job_queue(self->job, &analysing, step);
    else
        tutti_job_start(self->job, &analysing, step);
    self->live = live;
    self->replacing = FALSE;
    announce_settings(self);
}

void
tutti_session_submit(TuttiSession *self, TuttiSettings *settings)
{
    g_return_if_fail(self->analysis != NULL);
    submit(self, settings, FALSE);
}

void
tutti_session_submit_live(TuttiSession *self, TuttiSettings *settings)
{
    g_return_if_fail(self->analysis != NULL);
    submit(self, settings, TRUE);
}

void
tutti_session_replace(TuttiSession *self, TuttiSettings *settings, const TuttiView *view)
{
    Step *step = g_new0(Step, 1);

    tutti_session_cancel(self);
    settings->with_studies = TRUE;
    step->settings = settings;
    step->view = *view;
    self->live = FALSE;
    self->replacing = TRUE;
    tutti_job_start(self->job, &analysing, step);
    g_signal_emit(self, signals[STATE_CHANGED], 0);
}

void
tutti_session_adopt(TuttiSession *self, TuttiAnalysis *analysis, const TuttiView *view,
                    const char *path)
{
    tutti_job_cancel(self->job);
    keep(&self->analysis, analysis);
    begin_document(self, view, path);
    announce_analysis(self);
}

void
tutti_session_cancel(TuttiSession *self)
{
    if (!tutti_job_is_busy(self->job))
        return;
    tutti_job_cancel(self->job);

    gboolean changed = go_back(self);

    settle(self);
    if (changed)
        announce_analysis(self);
    else
        announce_settings(self);
}

TuttiAnalysis *
tutti_session_get_lasting(TuttiSession *self)
{
    return may_stand(self) ? self->analysis : self->settled;
}

TuttiAnalysis *
tutti_session_get_analysis(TuttiSession *self)
{
    return self->analysis;
}

const TuttiView *
tutti_session_get_view(TuttiSession *self)
{
    return &self->view;
}

static gboolean
views_equal(const TuttiView *a, const TuttiView *b)
{
    return a->panel == b->panel && a->member == b->member && a->all_members == b->all_members &&
           a->column == b->column && a->row == b->row &&
           (a->constant == b->constant || (isnan(a->constant) && isnan(b->constant))) &&
           a->boosted == b->boosted && a->bagged == b->bagged && a->round == b->round &&
           a->feature_x == b->feature_x && a->feature_y == b->feature_y;
}

void
tutti_session_set_view(TuttiSession *self, const TuttiView *view)
{
    if (views_equal(&self->view, view))
        return;
    self->view = *view;
    g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

void
tutti_session_choose_row(TuttiSession *self, gssize row)
{
    TuttiView view = self->view;

    view.row = row;
    tutti_session_set_view(self, &view);
}

const TuttiSettings *
tutti_session_get_settings(TuttiSession *self)
{
    return self->latest;
}

TuttiSettings *
tutti_session_edit(TuttiSession *self)
{
    g_return_val_if_fail(self->latest != NULL, NULL);
    return tutti_settings_copy(self->latest);
}

const TuttiJob *
tutti_session_get_job(TuttiSession *self)
{
    return self->job;
}

gboolean
tutti_session_is_busy(TuttiSession *self)
{
    return tutti_job_is_busy(self->job);
}

gboolean
tutti_session_is_training(TuttiSession *self)
{
    return self->analysis != NULL && self->analysis->trained->len < self->latest->recipes->len;
}

gboolean
tutti_session_is_dirty(TuttiSession *self)
{
    return self->dirty;
}

void
tutti_session_mark_saved(TuttiSession *self, const TuttiAnalysis *saved, const char *path)
{
    g_free(self->project_path);
    self->project_path = g_strdup(path);
    self->dirty = saved != self->analysis;
    self->settled_dirty = saved != self->settled;
    g_signal_emit(self, signals[STATE_CHANGED], 0);
}

guint
tutti_session_get_document(TuttiSession *self)
{
    return self->n_documents;
}

const char *
tutti_session_get_project_path(TuttiSession *self)
{
    return self->project_path;
}

static void
tutti_session_finalize(GObject *object)
{
    TuttiSession *self = TUTTI_SESSION(object);

    tutti_job_free(self->job);
    keep(&self->analysis, NULL);
    keep(&self->settled, NULL);
    tutti_free_later(self->latest, (GDestroyNotify)tutti_settings_free);
    g_free(self->project_path);
    G_OBJECT_CLASS(tutti_session_parent_class)->finalize(object);
}

static void
tutti_session_class_init(TuttiSessionClass *klass)
{
    static const char *const plain[] = {
        [ANALYSIS_CHANGED] = "analysis-changed",
        [VIEW_CHANGED] = "view-changed",
        [SETTINGS_CHANGED] = "settings-changed",
        [STATE_CHANGED] = "state-changed",
    };

    G_OBJECT_CLASS(klass)->finalize = tutti_session_finalize;
    for (guint i = 0; i < G_N_ELEMENTS(plain); i++)
        signals[i] = g_signal_new(plain[i], TUTTI_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
    signals[FAILED] =
        g_signal_new("failed", TUTTI_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                     G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_POINTER, G_TYPE_BOOLEAN);
}

static void
tutti_session_init(TuttiSession *self)
{
    self->view = TUTTI_VIEW_INIT;
    self->job = tutti_job_new(self);
}

TuttiSession *
tutti_session_new(void)
{
    return g_object_new(TUTTI_TYPE_SESSION, NULL);
}
