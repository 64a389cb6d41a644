/* Works out the rows that are left out and corrected, while scores and models take their time. */
#pragma once

#include "app/core/session.h"

/* Takes `rows`. */
typedef void (*TuttiPreviewFunc)(gpointer owner, TuttiJoin *rows);

/* Calls `show` with the job's owner, unless the analysis has the latest changes already. */
void tutti_rows_preview(TuttiJob *job, TuttiSession *session, TuttiPreviewFunc show);
