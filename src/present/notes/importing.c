/* Notes about model outputs and how they were joined. */
#include "present/notes/words.h"

const TuttiNoteWords tutti_importing_notes[] = {
    {"successor-paired", N_("“%1$s” was taken as the new predictions of “%2$s”.")},
    {"successor-has-labels",
     N_("“%s” has only labels, though its model was compared with probabilities. Each label counts "
        "as certain, which may change a blend.")},
    {"rows-left-empty", NN_("%s row is left empty, since a model has no prediction for it.",
                            "%s rows are left empty, since a model has no prediction for them.")},
    {"rows-missing", NN_("“%1$s” is missing %2$s row of “%3$s”, the one on line %4$s.",
                         "“%1$s” is missing %2$s rows of “%3$s”, the first on line %4$s.")},
    {"joined-by-order",
     N_("Files that share no id column were matched row by row, in their order.")},
    {"joined-by-columns",
     N_("The rows of “%1$s” were matched to those of “%2$s” by the columns that both have.")},
    {"ids-are-row-numbers", N_("The ids in “%1$s” were taken as row numbers of “%2$s”.")},
    {"positive-class", N_("A single probability was taken as that of the class “%s”.")},
    {"confidence-only", N_("“%s” gives the probability of its predicted class only, so it votes "
                           "with its labels alone.")},
    {"classes-by-number", N_("Classes given as numbers were taken in sorted order, from 0 for "
                             "“%1$s” to %2$s for “%3$s”.")},
    {"class-taken-as", N_("“%1$s” was taken as the class “%2$s”.")},
    {"unknown-class",
     N_("Line %1$s of “%2$s” predicts “%3$s”, which is the true class of no row.")},
    {"ids-matched-loosely", N_("The ids of “%1$s” were matched to those of “%2$s” without their "
                               "leading zeros or apostrophes.")},
    {"folds-unusable", N_("The column “%1$s” of “%2$s” was not used for folds, since it does not "
                          "put every row in one of 2 to %3$s folds.")},
    {"folds-differ", N_("“%1$s” has other folds than “%2$s”, whose folds are used. Fitted weights "
                        "are judged most fairly where all models share their folds.")},
    {"truth-guessed", N_("The column “%1$s” of “%2$s” was taken as the true values.")},
    {"columns-not-models", NN_("In “%1$s”, %2$s column was not taken as a model: %3$s",
                               "In “%1$s”, %2$s columns were not taken as models: %3$s")},
    /* Only projects saved by earlier versions hold this one. */
    {"training-rows-scored",
     N_("The column “%1$s” of “%2$s” marks training rows, and they are scored too. If the model "
        "learned from them, remove them: they flatter it.")},
    {"predicts-logarithm", N_("“%1$s” seems to predict the logarithm of “%2$s”. Its scores mean "
                              "little until both are on one scale.")},
    {"long-table", N_("Each value of the column “%s” was taken as a model.")},
    {"probabilities-scaled",
     NN_("In “%1$s”, the probabilities of %2$s row were scaled to add up to 1.",
         "In “%1$s”, the probabilities of %2$s rows were scaled to add up to 1.")},
    {"probabilities-stacked",
     N_("Each %s lines add up to 1, and were taken as one row’s probabilities.")},
    {"classes-by-codes",
     N_("The true values in “%1$s” show what its numbers for classes mean: %2$s.")},
    {"choice-with-truth", N_("“%1$s” holds the true values. Models: %2$s")},
    {"choice-without-truth", N_("No column holds the true values. Models: %s")},
    {"choice-of-target", N_("It predicts the column “%1$s” of “%2$s”.")},
    {"choice-of-no-target", N_("What it predicts is not in “%s”.")},
    {"choice-of-class", N_("“%1$s” is the probability of “%2$s”.")},
    {"new-rows-kept", N_("“%s” holds the rows to predict, and is kept for Apply.")},
    {"new-outputs-kept",
     NN_("%1$s file predicts new rows, and is kept for Apply: “%2$s”.",
         "%1$s files, such as “%2$s”, predict new rows, and are kept for Apply.")},
    {"test-file-found", N_("“%s” was taken as the test file.")},
    {"target-absent", N_("“%1$s” was taken as the target, since “%2$s” lacks it.")},
    {"features-absent", N_("The columns that “%s” lacks are switched off as features.")},
    {"file-left-out",
     N_("“%s” was left out, as it holds neither the data nor a model’s predictions.")},
    {"recommended-applied", N_("The recommended model, “%s”, is applied.")},
    {NULL},
};
