#include "engine/tree/crew.h"

#include "engine/base/machine.h"

#include <omp.h>

/* Each has a bit in `unclaimed`. */
#define MAX_THREADS 32
#define SPIN_MICROSECONDS 200
#define NAP_MICROSECONDS 50
/* How many times as long as a helper kept it waiting the leader then works alone. */
#define ALONE_FACTOR 8

/* The step stays as it is until all its parts are done. */
typedef struct {
    guint unclaimed, n_unfinished, dismissed; /* Atomic. */
    guint n_threads;
    gint64 alone_until;
    guint n_parts, n_tasks;
    TuttiTaskFunc func;
    gpointer data;
} Crew;

/* The crew that this thread leads, while it is free to take a step. */
static _Thread_local Crew *led_crew;

static void
wait_a_little(gint64 *since)
{
    gint64 now = g_get_monotonic_time();

    if (*since == 0)
        *since = now;
    else if (now - *since > SPIN_MICROSECONDS)
        g_usleep(NAP_MICROSECONDS);
}

static gboolean
claim_and_run(Crew *self, guint part)
{
    guint bit = 1U << part, end;

    if ((g_atomic_int_get(&self->unclaimed) & bit) == 0 ||
        (g_atomic_int_and(&self->unclaimed, ~bit) & bit) == 0)
        return FALSE;
    end = tutti_part_begin(self->n_tasks, self->n_parts, part + 1);
    for (guint task = tutti_part_begin(self->n_tasks, self->n_parts, part); task < end; task++)
        self->func(self->data, task);
    g_atomic_int_add(&self->n_unfinished, -1);
    return TRUE;
}

static void
help(Crew *self, guint part)
{
    gint64 idle_since = 0;

    while (!g_atomic_int_get(&self->dismissed)) {
        if (claim_and_run(self, part))
            idle_since = 0;
        else
            wait_a_little(&idle_since);
    }
}

void
tutti_crew_lead(guint n_threads, void (*work)(gpointer data), gpointer data)
{
    _Alignas(64) Crew crew = {.n_threads = MIN(n_threads, MAX_THREADS)};

    if (n_threads == 1 || led_crew != NULL) {
        work(data);
        return;
    }
#pragma omp parallel num_threads(crew.n_threads)
    if (omp_get_thread_num() == 0) {
        led_crew = &crew;
        work(data);
        led_crew = NULL;
        g_atomic_int_set(&crew.dismissed, TRUE);
    } else {
        help(&crew, omp_get_thread_num());
    }
}

static void
share_step(Crew *self, gint64 start)
{
    gint64 idle_since = 0, waited;

    g_atomic_int_set(&self->n_unfinished, self->n_parts);
    g_atomic_int_set(&self->unclaimed, G_MAXUINT32 >> (MAX_THREADS - self->n_parts));
    for (guint part = 0; part < self->n_parts; part++)
        claim_and_run(self, part);
    while (g_atomic_int_get(&self->n_unfinished) > 0)
        wait_a_little(&idle_since);

    /* A wait much longer than the work means that a helper lost its core to another program. */
    waited = g_get_monotonic_time() - idle_since;
    if (idle_since > 0 && waited > SPIN_MICROSECONDS + 2 * (idle_since - start))
        self->alone_until = idle_since + MIN(ALONE_FACTOR * waited, G_USEC_PER_SEC / 10);
}

void
tutti_tasks_run(guint n_threads, guint n_tasks, TuttiTaskFunc func, gpointer data)
{
    Crew *crew = n_threads > 1 && n_tasks > 1 ? g_steal_pointer(&led_crew) : NULL;
    gint64 now = crew != NULL ? g_get_monotonic_time() : 0;

    if (crew != NULL && now >= crew->alone_until) {
        crew->n_parts = MIN(MIN(n_threads, crew->n_threads), n_tasks);
        crew->n_tasks = n_tasks;
        crew->func = func;
        crew->data = data;
        share_step(crew, now);
    } else {
        for (guint task = 0; task < n_tasks; task++)
            func(data, task);
    }
    if (crew != NULL)
        led_crew = crew;
}
