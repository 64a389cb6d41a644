/* Notes about predicting new rows. */
#include "present/notes/words.h"

const TuttiNoteWords tutti_predicting_notes[] = {
    {"too-few-for-interval",
     N_("There are no intervals: a level of %3$s needs at least %1$s held-out predictions with a "
        "true value, and there are %2$s. Ask for a lower level, or add rows.")},
    {"intervals-in-time", N_("The intervals come from past errors. If the series changes, or the "
                             "rows lie far ahead, they "
                             "hold fewer true values than their level.")},
    {"new-classes-unscored",
     NN_("%1$s row is not scored, since its “%2$s” is no class of the training data.",
         "%1$s rows are not scored, since their “%2$s” is no class of the training data.")},
    {NULL},
};
