#include "engine/base/run.h"

#include "engine/base/memory-limits.h"

#include <omp.h>

#define STEPS_PER_THREAD 32768

TuttiRun
tutti_run_part(const TuttiRun *self, double from, double to, const char *stage)
{
    TuttiRun part = self != NULL ? *self : (TuttiRun){0};
    double span = 1 - part.before - part.after;

    part.before += span * from;
    part.after += span * (1 - to);
    if (stage != NULL)
        part.stage = stage;
    return part;
}

TuttiRun
tutti_run_quiet(const TuttiRun *self, int n_threads)
{
    return (TuttiRun){.cancellable = self != NULL ? self->cancellable : NULL,
                      .n_threads = n_threads};
}

int
tutti_run_threads(const TuttiRun *self)
{
    int wanted = self != NULL && self->n_threads > 0 ? self->n_threads : omp_get_max_threads();

    return MIN(wanted, tutti_limits_most_threads());
}

int
tutti_run_threads_for(const TuttiRun *self, gsize steps)
{
    return (int)CLAMP(steps / STEPS_PER_THREAD, 1, (gsize)tutti_run_threads(self));
}

void
tutti_run_report(const TuttiRun *self, double fraction)
{
    if (self != NULL && self->progress != NULL)
        self->progress(self->before + fraction * (1 - self->before - self->after), self->stage,
                       self->progress_data);
}

gboolean
tutti_run_is_cancelled(const TuttiRun *self)
{
    return self != NULL && g_cancellable_is_cancelled(self->cancellable);
}

gboolean
tutti_run_check(const TuttiRun *self, GError **error)
{
    return self == NULL || !g_cancellable_set_error_if_cancelled(self->cancellable, error);
}
