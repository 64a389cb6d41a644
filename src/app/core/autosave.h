/* Keeps a session's unsaved work in a recovery file, in the background, and removes the file once
 * nothing is unsaved. Main thread only. */
#pragma once

#include "app/core/session.h"
#include "engine/project/recovery.h"

typedef struct TuttiAutosave TuttiAutosave;

/* Called for the first of a run of failures. */
typedef void (*TuttiAutosaveFailedFunc)(gpointer owner, const GError *error);

TuttiAutosave *tutti_autosave_new(TuttiSession *session, TuttiAutosaveFailedFunc on_failed,
                                  gpointer owner);

/* Removes the recovery file. */
void tutti_autosave_free(TuttiAutosave *self);

/* Shows `work`, whose analysis it takes, as unsaved, and carries on with its recovery file. */
void tutti_autosave_resume(TuttiAutosave *self, TuttiRecovery *recovery, TuttiWork *work);
