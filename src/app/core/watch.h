/* Notices when a file of the open analysis has changed on disk. */
#pragma once

#include "app/core/session.h"

typedef struct TuttiWatch TuttiWatch;

/* Tells of each new version of a file once. `changed` holds one TuttiTable or more, or is NULL when
 * other files are open and what was told no longer holds. */
typedef void (*TuttiWatchFunc)(gpointer owner, const GPtrArray *changed);

TuttiWatch *tutti_watch_new(TuttiSession *session, TuttiWatchFunc on_change, gpointer owner);
void tutti_watch_free(TuttiWatch *self);

/* Looks at the files now, since a network's folder does not say when they change. */
void tutti_watch_check(TuttiWatch *self);
