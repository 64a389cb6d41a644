/* Notes about which rows are scored, and in which folds. */
#include "present/notes/words.h"

const TuttiNoteWords tutti_validating_notes[] = {
    {"alike-in-time",
     N_("Rows that are close in “%s” have alike targets, so each fold is predicted "
        "from earlier ones.")},
    {"alike-in-groups", N_("Rows with the same “%s” have alike targets, so they share a fold.")},
    {"unalike-in-time",
     N_("Rows that are close in “%s” are no more alike than others, so they can be shuffled.")},
    {"unalike-in-groups",
     N_("Rows with the same “%s” are no more alike than others, so they can be shuffled.")},
    {"rows-stand-alone", N_("No dates or repeated ids tie the rows together.")},
    {"folds-from-files", N_("The predictions came with their folds, and all models share them.")},
    {"imported-folds-unsound",
     N_("The folds in the files take no account of “%s”, so they are not used. Predictions that "
        "were made with them may score too well.")},
    {"earliest-unscored",
     NN_("The earliest %s row is only learned from, since nothing comes before it.",
         "The earliest %s rows are only learned from, since nothing comes before them.")},
    {"test-copies-unscored", NN_("%s test row is a copy of a training row and is not scored.",
                                 "%s test rows are copies of training rows and are not scored.")},
    {"training-rows-unscored",
     NN_("%1$s row that “%2$s” of “%3$s” marks as training is not scored.",
         "%1$s rows that “%2$s” of “%3$s” marks as training are not scored.")},
    {"repeats", NN_("%1$s row is predicted several times. All %2$s predictions are scored, and the "
                    "intervals count the row once.",
                    "%1$s rows are predicted several times. All %2$s predictions are scored, and "
                    "the intervals count each row once.")},
    {"beyond-horizon", NN_("%1$s row of %2$s, row %4$s, lies further beyond the known targets of "
                           "its series than the horizon of %3$s. Its earlier targets are stale or "
                           "missing, so the scores do not hold for it.",
                           "%1$s rows of %2$s, the first being row %4$s, lie further beyond the "
                           "known targets of their series than the horizon of %3$s. Their earlier "
                           "targets are stale or missing, so the scores do not hold for them.")},
    {"class-acted-on", N_("“%s” is the positive class: a miss is a row of it that is not found.")},
    {"target-parts-left-out",
     N_("Columns that together make up the target are left out of the features: %s.")},
    {"target-parts-kept", N_("Columns that together make up the target are features: %s.")},
    {NULL},
};
