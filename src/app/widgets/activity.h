/* Runs jobs side by side, and shows the latest one's progress with a Cancel button once it has
 * taken long enough to be noticed.
 *
 * Signal "idle" (no arguments): the jobs that it started have all ended. */
#pragma once

#include "app/core/session.h"

#include <adwaita.h>

#define TUTTI_TYPE_ACTIVITY (tutti_activity_get_type())
G_DECLARE_FINAL_TYPE(TuttiActivity, tutti_activity, TUTTI, ACTIVITY, AdwBin)

/* Also shows, and cancels, what `session` computes. */
void tutti_activity_follow(TuttiActivity *self, TuttiSession *session);

/* Also shows, and cancels, a job that another owns, until it ends. NULL lets go of it at once. */
void tutti_activity_watch(TuttiActivity *self, TuttiJob *job);

/* `title` is shown while the work names no stage. `owner` must hold the activity as a child. */
void tutti_activity_start(TuttiActivity *self, gpointer owner, const char *title,
                          const TuttiJobKind *kind, gpointer input);

/* A NULL `kind` stands for all that it started. */
gboolean tutti_activity_is_running(TuttiActivity *self, const TuttiJobKind *kind);
void tutti_activity_stop(TuttiActivity *self, const TuttiJobKind *kind);

/* As the Cancel button does: stops the job that is shown. */
void tutti_activity_cancel(TuttiActivity *self);
