/* What a long computation needs from its caller: a way to be stopped, a way to report progress,
 * and a number of threads. Every function here accepts NULL: no stopping, no reports, all cores. */
#pragma once

#include <gio/gio.h>

/* May be called from several threads at once. `stage` is translated, and may be NULL. */
typedef void (*TuttiProgressFunc)(double fraction, const char *stage, gpointer user_data);

typedef struct {
    GCancellable *cancellable;
    int n_threads; /* 0 for all cores. */
    TuttiProgressFunc progress;
    gpointer progress_data;
    const char *stage;
    double before, after; /* The shares of the whole job that lie outside this part. */
} TuttiRun;

/* The part of `run` between two fractions of its progress. A NULL `stage` keeps the present one. */
TuttiRun tutti_run_part(const TuttiRun *self, double from, double to, const char *stage);

/* For work that is one of many running side by side: `n_threads` threads and no reports. */
TuttiRun tutti_run_quiet(const TuttiRun *self, int n_threads);

int tutti_run_threads(const TuttiRun *self);

/* Fewer for a loop of few `steps`, each a few nanoseconds: on a busy machine, waiting for a thread
 * can take milliseconds. */
int tutti_run_threads_for(const TuttiRun *self, gsize steps);

void tutti_run_report(const TuttiRun *self, double fraction);
gboolean tutti_run_is_cancelled(const TuttiRun *self);

/* FALSE, with G_IO_ERROR_CANCELLED, once the run has been cancelled. */
gboolean tutti_run_check(const TuttiRun *self, GError **error);
