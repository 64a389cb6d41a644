#include "app/widgets/activity.h"

#include "app/core/ui.h"
#include "app/widgets/amend.h"
#include "present/findings.h"
#include "present/score-text.h"

#include <glib/gi18n-lib.h>

#define TICK_MILLISECONDS 80
#define QUIET_MICROSECONDS 250000
/* Before this much time and progress, the time left would be a wild guess. */
#define LEAST_SECONDS_SPENT 1
#define LEAST_PROGRESS 0.05

typedef struct {
    TuttiJob *job;
    const TuttiJobKind *kind;
    char *title;
} Task;

struct _TuttiActivity {
    AdwBin parent_instance;

    GtkLabel *label, *outlook;
    GtkProgressBar *bar;

    TuttiSession *session;
    TuttiJob *watched;
    GArray *tasks;
    guint timer_id;
    gint64 busy_since;
    gint64 started; /* When the progress last began anew. */
    double fraction;
};

G_DEFINE_FINAL_TYPE(TuttiActivity, tutti_activity, ADW_TYPE_BIN)

static guint idle_signal;

static void
task_clear(gpointer data)
{
    Task *task = data;

    tutti_job_free(task->job);
    g_free(task->title);
}

static Task *
task_at(TuttiActivity *self, guint index)
{
    return &g_array_index(self->tasks, Task, index);
}

static char *
dup_time_left(TuttiActivity *self, double fraction)
{
    double spent, left;

    if (fraction < self->fraction)
        self->started = g_get_monotonic_time();
    self->fraction = fraction;
    spent = (double)(g_get_monotonic_time() - self->started) / G_USEC_PER_SEC;
    if (spent < LEAST_SECONDS_SPENT || fraction < LEAST_PROGRESS)
        return NULL;
    left = spent * (1 - fraction) / fraction;
    return left < 90 ? g_strdup_printf(_("About %.0f s left."),
                                       left < 10 ? ceil(left) : 5 * round(left / 5))
                     : g_strdup_printf(_("About %.0f min left."), left / 60);
}

static char *
dup_best_so_far(TuttiActivity *self, const TuttiJob *job)
{
    const TuttiAnalysis *analysis = self->session != NULL &&
                                            job == tutti_session_get_job(self->session) &&
                                            tutti_session_is_training(self->session)
                                        ? tutti_session_get_analysis(self->session)
                                        : NULL;
    const TuttiComparison *comparison = analysis != NULL ? analysis->comparison : NULL;

    if (comparison == NULL || comparison->recommended == NULL || comparison->baseline == NULL)
        return NULL;
    /* Translators: a metric's name and a score. */
    return g_strdup_printf(
        _("Best %1$s so far: %2$s."), _(tutti_metric_info(comparison->metric)->title),
        tutti_format_score(comparison, comparison->recommended, comparison->metric).text);
}

static void
show_progress(TuttiActivity *self, const TuttiJob *job, const char *title)
{
    g_autofree char *stage = NULL;
    double fraction = tutti_job_get_progress(job, &stage);
    g_autofree char *outlook =
        tutti_findings_join(dup_best_so_far(self, job), dup_time_left(self, fraction));

    gtk_label_set_text(self->label, stage != NULL ? stage : title);
    gtk_label_set_text(self->outlook, outlook != NULL ? outlook : "");
    gtk_widget_set_visible(GTK_WIDGET(self->outlook), outlook != NULL);
    if (fraction > 0)
        gtk_progress_bar_set_fraction(self->bar, fraction);
    else
        gtk_progress_bar_pulse(self->bar);
    if (g_get_monotonic_time() - self->busy_since > QUIET_MICROSECONDS)
        gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

static gboolean
on_tick(gpointer data)
{
    g_autoptr(TuttiActivity) self = g_object_ref(data);
    gboolean had_tasks = self->tasks->len > 0 || self->watched != NULL;

    for (guint i = self->tasks->len; i-- > 0;)
        if (!tutti_job_is_busy(task_at(self, i)->job))
            g_array_remove_index(self->tasks, i);

    if (self->tasks->len > 0) {
        const Task *latest = task_at(self, self->tasks->len - 1);

        show_progress(self, latest->job, latest->title);
        return G_SOURCE_CONTINUE;
    }
    if (self->watched != NULL && tutti_job_is_busy(self->watched)) {
        show_progress(self, self->watched, _("Working it out…"));
        return G_SOURCE_CONTINUE;
    }
    self->watched = NULL;
    if (self->session != NULL && tutti_session_is_busy(self->session)) {
        show_progress(self, tutti_session_get_job(self->session), _("Comparing"));
    } else {
        gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
        g_clear_handle_id(&self->timer_id, g_source_remove);
    }
    if (had_tasks)
        g_signal_emit(self, idle_signal, 0);
    return G_SOURCE_CONTINUE;
}

static void
wake(TuttiActivity *self)
{
    if (self->timer_id != 0)
        return;
    self->started = self->busy_since = g_get_monotonic_time();
    self->timer_id = g_timeout_add(TICK_MILLISECONDS, on_tick, self);
}

/* A stream of quick results, as from a slider, is not a wait. */
static void
restart_quiet_time(TuttiActivity *self)
{
    self->busy_since = g_get_monotonic_time();
}

void
tutti_activity_follow(TuttiActivity *self, TuttiSession *session)
{
    self->session = g_object_ref(session);
    g_signal_connect_swapped(session, "state-changed", G_CALLBACK(wake), self);
    g_signal_connect_swapped(session, "analysis-changed", G_CALLBACK(restart_quiet_time), self);
}

void
tutti_activity_watch(TuttiActivity *self, TuttiJob *job)
{
    self->watched = job;
    if (job != NULL) {
        wake(self);
        return;
    }
    restart_quiet_time(self);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

void
tutti_activity_start(TuttiActivity *self, gpointer owner, const char *title,
                     const TuttiJobKind *kind, gpointer input)
{
    Task task = {tutti_job_new(owner), kind, g_strdup(title)};

    tutti_job_start(task.job, kind, input);
    g_array_append_val(self->tasks, task);
    wake(self);
}

gboolean
tutti_activity_is_running(TuttiActivity *self, const TuttiJobKind *kind)
{
    for (guint i = 0; i < self->tasks->len; i++)
        if ((kind == NULL || task_at(self, i)->kind == kind) &&
            tutti_job_is_busy(task_at(self, i)->job))
            return TRUE;
    return FALSE;
}

void
tutti_activity_stop(TuttiActivity *self, const TuttiJobKind *kind)
{
    for (guint i = 0; i < self->tasks->len; i++)
        if (kind == NULL || task_at(self, i)->kind == kind)
            tutti_job_cancel(task_at(self, i)->job);
}

void
tutti_activity_cancel(TuttiActivity *self)
{
    if (self->tasks->len > 0)
        tutti_job_cancel(task_at(self, self->tasks->len - 1)->job);
    else if (self->watched != NULL)
        tutti_job_cancel(self->watched);
    else if (self->session != NULL)
        tutti_session_cancel(self->session);
}

static void
tutti_activity_dispose(GObject *object)
{
    TuttiActivity *self = TUTTI_ACTIVITY(object);

    if (self->session != NULL)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    g_clear_handle_id(&self->timer_id, g_source_remove);
    g_clear_pointer(&self->tasks, g_array_unref);
    G_OBJECT_CLASS(tutti_activity_parent_class)->dispose(object);
}

static void
tutti_activity_class_init(TuttiActivityClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = tutti_activity_dispose;
    idle_signal = g_signal_new("idle", TUTTI_TYPE_ACTIVITY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, TUTTI_UI("activity.ui"));
    gtk_widget_class_bind_template_child(widget_class, TuttiActivity, label);
    gtk_widget_class_bind_template_child(widget_class, TuttiActivity, outlook);
    gtk_widget_class_bind_template_child(widget_class, TuttiActivity, bar);
    gtk_widget_class_bind_template_callback(widget_class, tutti_activity_cancel);
}

static void
tutti_activity_init(TuttiActivity *self)
{
    self->tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    g_array_set_clear_func(self->tasks, task_clear);
    tutti_widget_init_template(self);
}
