/* Notes about features, folds, fits and scores. */
#include "present/notes/words.h"

const TuttiNoteWords tutti_training_notes[] = {
    {"rows-left-out", NN_("%1$s of the %2$s rows of %3$s is left out of training and scoring.",
                          "%1$s of the %2$s rows of %3$s are left out of training and scoring.")},
    {"cells-corrected", NN_("%s cell is corrected.", "%s cells are corrected.")},
    {"changes-lapsed", NN_("%s change to the rows no longer fits its file and is not applied.",
                           "%s changes to the rows no longer fit their file and are not applied.")},
    {"new-rows-outside",
     NN_("%1$s new row does not meet “%2$s”. It is predicted, but the scores do not speak for it.",
         "%1$s new rows do not meet “%2$s”. They are predicted, but the scores do not speak for "
         "them.")},
    {"one-outvotes-all", N_("Under “%1$s”, %2$s alone outvotes all the other models.")},
    {"no-weights", N_("Under “%s” no model has any weight, so all count alike.")},
    {"rows-without-target",
     NN_("%s row has no target and is not scored.", "%s rows have no target and are not scored.")},
    {"rows-without-prediction",
     NN_("%s row lacks some model’s prediction and is left out for all.",
         "%s rows lack some model’s prediction and are left out for all.")},
    {"error-overflows",
     N_("On row %1$s, %2$s predicts %3$s where the true value is %4$s. That error is too large to "
        "be squared, so there is no MSE, RMSE or R² for it.")},
    {"unseen-categories",
     NN_("%1$s row has a category in “%2$s” that the training data lacks; it counts as missing.",
         "%1$s rows have a category in “%2$s” that the training data lacks; these count as "
         "missing.")},
    {"not-converged",
     N_("The fit had not quite settled when it stopped. A larger penalty would help.")},
    {"trained-on-sample", NN_("It was trained on a random sample of %s row, because its time grows "
                              "with the square of their number.",
                              "It was trained on a random sample of %s rows, because its time "
                              "grows with the square of their number.")},
    {"stopped-perfect", N_("Boosting stopped at round %s, whose tree made no error.")},
    {"stopped-at-half", N_("Boosting stopped because the weighted error of round %s reached 0.5.")},
    {"stopped-at-chance", N_("Boosting stopped because round %s did no better than chance.")},
    {"stopped-without-split", N_("Boosting stopped because round %s found no split worth making.")},
    {"stopped-early", N_("Boosting ends at round %s, which best predicted the rows set aside.")},
    {"too-few-to-stop-early", N_("There are too few rows to set some aside for stopping early.")},
    {"copies-share-fold", N_("Some rows are copies of others. Copies share a fold, so that no "
                             "model is scored on a row that it learned from.")},
    {"rows-without-time", NN_("%1$s row has no “%2$s” and is in no fold.",
                              "%1$s rows have no “%2$s” and are in no fold.")},
    /* Translators: in these six, %s is a list of one or more columns. */
    {"row-numbers-left-out", N_("Row numbers are left out of the features: %s.")},
    {"ids-left-out", N_("Ids are left out of the features: %s.")},
    {"free-text-left-out", N_("Free text is left out of the features: %s.")},
    {"constants-left-out", N_("Columns that never change are left out of the features: %s.")},
    {"target-copies-left-out",
     N_("Columns that repeat the target are left out of the features: %s.")},
    {"gives-away", N_("One column alone nearly gives away the target: %s. Switch it off if it "
                      "would not be known in time to predict.")},
    {"rare-classes",
     NN_("%1$s class has fewer rows than there are folds, which is too few to learn it well: %2$s.",
         "%1$s classes have fewer rows than there are folds, which is too few to learn them well: "
         "%2$s.")},
    {"failed-to-train", N_("“%1$s” could not be trained. %2$s")},
    {"failed-by-usage", N_("“%1$s” could not be trained. %2$s")},
    {"failed-to-study", N_("The rounds or members of “%1$s” could not be measured. %2$s")},
    {"failed-to-measure", N_("Bias and variance could not be measured. %s")},
    {"metric-dropped", N_("The metric “%s” does not suit the new target, so the default is used.")},
    {"learner-dropped", N_("“%s” cannot predict the new target, and is set aside.")},
    {NULL},
};
