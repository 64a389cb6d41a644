/* Whether a column is predicted as a number or as classes. */
#pragma once

#include "engine/base/note.h"
#include "engine/table/table.h"

typedef enum {
    TUTTI_TASK_GUESS, /* Only in settings. */
    TUTTI_TASK_REGRESSION,
    TUTTI_TASK_CLASSIFICATION,
} TuttiTask;

/* By its name, and by whether it has a few whole numbers that recur. */
TuttiTask tutti_task_guess(const TuttiColumn *column);

/* For a target that no predictions say more about: few numbers that thin out as counts do are no
 * classes. Where the evidence is weak, `doubt` is set to a note that says so; it may be NULL. */
TuttiTask tutti_task_decide(const TuttiColumn *column, TuttiNote **doubt);

/* "regression" or "classification". */
const char *tutti_task_id(TuttiTask task);
