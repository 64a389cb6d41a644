#include "app/core/job.h"

#include "engine/base/memory.h"

#include <sys/resource.h>
#include <unistd.h>

#define WORKER_NICENESS 10
#define TIDY_AFTER_MS 500

typedef struct {
    TuttiJob *job; /* NULL once nobody wants the result. Main thread only. */
    const TuttiJobKind *kind;
    gpointer input, result;
    GError *error;
    GCancellable *cancellable;

    GMutex lock; /* Guards the progress. */
    double fraction;
    char *stage;
} Request;

struct TuttiJob {
    gpointer owner;
    Request *running, *waiting;
};

typedef struct {
    Request *request;
    gpointer result;
} Interim;

typedef struct {
    gpointer data;
    GDestroyNotify free_func;
} Garbage;

static guint n_threads_at_work, tidy_id; /* Main thread only. */

/* Work takes every core, and the window must still get its turn. On Linux this holds for the
 * calling thread and those that it starts. */
static void
give_way_to_window(void)
{
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + WORKER_NICENESS);
}

static void
collect_garbage(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Garbage *garbage = data;

    give_way_to_window();
    garbage->free_func(garbage->data);
    g_task_return_boolean(task, TRUE);
}

static void
on_collected(GObject *source, GAsyncResult *result, gpointer data)
{
    g_free(data);
    n_threads_at_work--;
}

void
tutti_free_later(gpointer data, GDestroyNotify free_func)
{
    if (data == NULL || free_func == NULL)
        return;

    Garbage *garbage = g_memdup2(&(Garbage){data, free_func}, sizeof *garbage);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_collected, garbage);

    n_threads_at_work++;
    g_task_set_task_data(task, garbage, NULL);
    g_task_run_in_thread(task, collect_garbage);
}

static void
return_freed(gpointer unused)
{
    tutti_memory_return_freed();
}

/* Each worker thread keeps a heap of its own, and with it all that was ever freed there. */
static void
tidy(gpointer unused)
{
    tidy_id = 0;
    if (n_threads_at_work == 0)
        tutti_free_later(&tidy_id, return_freed);
}

void
tutti_jobs_drain(void)
{
    while (n_threads_at_work > 0)
        g_main_context_iteration(NULL, TRUE);
}

static Request *
request_new(TuttiJob *job, const TuttiJobKind *kind, gpointer input)
{
    Request *self = g_atomic_rc_box_new0(Request);

    self->job = job;
    self->kind = kind;
    self->input = input;
    self->cancellable = g_cancellable_new();
    g_mutex_init(&self->lock);
    return self;
}

static void
request_clear(gpointer data)
{
    Request *self = data;

    tutti_free_later(self->input, self->kind->free_input);
    tutti_free_later(self->result, self->kind->free_result);
    g_clear_error(&self->error);
    g_object_unref(self->cancellable);
    g_mutex_clear(&self->lock);
    g_free(self->stage);
}

static void
request_unref(Request *self)
{
    g_atomic_rc_box_release_full(self, request_clear);
}

static void
note_progress(double fraction, const char *stage, gpointer data)
{
    Request *request = data;

    g_mutex_lock(&request->lock);
    request->fraction = fraction;
    if (g_strcmp0(stage, request->stage) != 0) {
        g_free(request->stage);
        request->stage = g_strdup(stage);
    }
    g_mutex_unlock(&request->lock);
}

static void
work_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Request *request = data;
    TuttiRun run = {
        .cancellable = request->cancellable, .progress = note_progress, .progress_data = request};

    give_way_to_window();
    tutti_memory_begin_job();
    request->result = request->kind->work(request->input, &run, &request->error);
    tutti_memory_end_job();
    g_task_return_boolean(task, TRUE);
}

static void launch(TuttiJob *self, Request *request);

static void
on_finished(GObject *source, GAsyncResult *result, gpointer data)
{
    Request *request = data;
    TuttiJob *self = g_steal_pointer(&request->job);

    n_threads_at_work--;
    g_clear_handle_id(&tidy_id, g_source_remove);
    tidy_id = g_timeout_add_once(TIDY_AFTER_MS, tidy, NULL);
    if (self != NULL) {
        self->running = NULL;
        /* The owner may free the job in `done`, so the job is not touched after it. */
        if (self->waiting != NULL)
            launch(self, g_steal_pointer(&self->waiting));
        request->kind->done(self->owner, request->input, g_steal_pointer(&request->result),
                            request->error);
    }
    request_unref(request);
}

static void
launch(TuttiJob *self, Request *request)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_finished, request);

    self->running = request;
    n_threads_at_work++;
    g_task_set_task_data(task, request, NULL);
    g_task_run_in_thread(task, work_in_thread);
}

static gboolean
deliver_interim(gpointer data)
{
    g_autofree Interim *interim = data;
    Request *request = interim->request;

    if (request->job != NULL)
        request->kind->interim(request->job->owner, request->input, interim->result);
    else
        tutti_free_later(interim->result, request->kind->free_result);
    request_unref(request);
    return G_SOURCE_REMOVE;
}

void
tutti_job_post(const TuttiRun *run, gpointer result)
{
    Interim interim = {g_atomic_rc_box_acquire(run->progress_data), result};

    g_idle_add_full(G_PRIORITY_DEFAULT, deliver_interim, g_memdup2(&interim, sizeof interim), NULL);
}

TuttiJob *
tutti_job_new(gpointer owner)
{
    TuttiJob *self = g_new0(TuttiJob, 1);

    self->owner = owner;
    return self;
}

void
tutti_job_free(TuttiJob *self)
{
    tutti_job_cancel(self);
    g_free(self);
}

void
tutti_job_cancel(TuttiJob *self)
{
    Request *running = g_steal_pointer(&self->running);

    g_clear_pointer(&self->waiting, request_unref);
    if (running != NULL) {
        running->job = NULL;
        g_cancellable_cancel(running->cancellable);
    }
}

void
tutti_job_start(TuttiJob *self, const TuttiJobKind *kind, gpointer input)
{
    tutti_job_cancel(self);
    launch(self, request_new(self, kind, input));
}

void
tutti_job_queue(TuttiJob *self, const TuttiJobKind *kind, gpointer input)
{
    if (self->running == NULL) {
        tutti_job_start(self, kind, input);
        return;
    }
    g_clear_pointer(&self->waiting, request_unref);
    self->waiting = request_new(self, kind, input);
}

gboolean
tutti_job_is_busy(const TuttiJob *self)
{
    return self->running != NULL;
}

double
tutti_job_get_progress(const TuttiJob *self, char **stage)
{
    *stage = NULL;
    if (self->running == NULL)
        return 0;

    g_mutex_lock(&self->running->lock);
    double fraction = self->running->fraction;
    *stage = g_strdup(self->running->stage);
    g_mutex_unlock(&self->running->lock);
    return fraction;
}
