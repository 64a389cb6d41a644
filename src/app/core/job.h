/* Work off the main thread, where the latest request wins. Use a job from the main thread only. */
#pragma once

#include "engine/base/run.h"

typedef struct TuttiJob TuttiJob;

typedef struct {
    /* Runs on another thread. `run` carries the cancellable and takes the progress. */
    gpointer (*work)(gpointer input, const TuttiRun *run, GError **error);

    /* Runs on the main thread and takes `result`; never for a cancelled or replaced request. */
    void (*done)(gpointer owner, gpointer input, gpointer result, const GError *error);

    /* Both may be NULL, and may run on any thread. */
    GDestroyNotify free_input, free_result;

    /* Optional: takes what tutti_job_post() sent, under the same rules as `done`. */
    void (*interim)(gpointer owner, gpointer input, gpointer result);
} TuttiJobKind;

/* The owner is not referenced: it frees the job in its dispose(), and is never called after. */
TuttiJob *tutti_job_new(gpointer owner);
void tutti_job_free(TuttiJob *self);

/* Cancels what is running and starts at once. `kind` must be static. Takes `input`. */
void tutti_job_start(TuttiJob *self, const TuttiJobKind *kind, gpointer input);

/* For drags: what is running finishes and is delivered, then only the latest request starts. */
void tutti_job_queue(TuttiJob *self, const TuttiJobKind *kind, gpointer input);

void tutti_job_cancel(TuttiJob *self);
gboolean tutti_job_is_busy(const TuttiJob *self);

/* The latest report of what is running. `stage` is set to a copy, or to NULL. */
double tutti_job_get_progress(const TuttiJob *self, char **stage);

/* From within `work`, with the `run` it was given: sends a result so far. Takes `result`. */
void tutti_job_post(const TuttiRun *run, gpointer result);

/* Frees on another thread, since returning gigabytes to the system stalls the main loop. */
void tutti_free_later(gpointer data, GDestroyNotify free_func);

/* Waits until no work is running, so that the program does not exit under it. */
void tutti_jobs_drain(void);
