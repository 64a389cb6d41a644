#include "engine/learners/jobs.h"

#include "engine/base/memory.h"

#define MAX_SMALL_CELLS 4e6
#define STEPS_PER_JOB 1000

typedef struct {
    const TuttiRun *run;
    guint n_jobs;
    int steps; /* Of all jobs; atomic. */
} Progress;

typedef struct {
    Progress *whole;
    int steps; /* Atomic. */
} JobProgress;

static void
report_job(double fraction, const char *stage, gpointer data)
{
    JobProgress *job = data;
    int steps = (int)(fraction * STEPS_PER_JOB);
    int gain = steps - g_atomic_int_exchange(&job->steps, steps);
    int total = g_atomic_int_add(&job->whole->steps, gain) + gain;

    if (gain > 0)
        tutti_run_report(job->whole->run, (double)total / STEPS_PER_JOB / job->whole->n_jobs);
}

static gboolean
run_job(guint index, int n_threads, Progress *whole, TuttiJobFunc func, gpointer data,
        GError **error)
{
    JobProgress progress = {whole};
    TuttiRun run = tutti_run_quiet(whole->run, n_threads);

    run.progress = report_job;
    run.progress_data = &progress;
    if (!tutti_run_check(&run, error) || !func(index, &run, data, error))
        return FALSE;
    tutti_run_report(&run, 1);
    return TRUE;
}

gboolean
tutti_jobs_run(guint n_jobs, gboolean side_by_side, TuttiJobFunc func, gpointer data,
               const TuttiRun *run, GError **error)
{
    int n_threads = tutti_run_threads(run);
    guint n_left_over = n_jobs % n_threads;
    Progress whole = {run, n_jobs};
    GError *failure = NULL;
    guint n_shared = 0;

    /* A last wave that would leave half the threads idle runs in turn, on all of them. */
    if (side_by_side && n_threads > 1)
        n_shared = 2 * n_left_over <= (guint)n_threads ? n_jobs - n_left_over : n_jobs;

#pragma omp parallel for schedule(dynamic) num_threads(n_threads) if (n_shared > 0)
    for (guint i = 0; i < n_shared; i++) {
        GError *own = NULL;

        tutti_memory_begin_job();
        if (g_atomic_pointer_get(&failure) == NULL && !run_job(i, 1, &whole, func, data, &own) &&
            !g_atomic_pointer_compare_and_exchange(&failure, NULL, own))
            g_error_free(own);
        tutti_memory_end_job();
    }
    if (failure != NULL) {
        g_propagate_error(error, failure);
        return FALSE;
    }
    for (guint i = n_shared; i < n_jobs; i++) {
        if (!run_job(i, n_threads, &whole, func, data, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
tutti_dataset_is_small(const TuttiDataset *dataset)
{
    return (double)dataset->n_rows * dataset->n_features <= MAX_SMALL_CELLS;
}
