/* Notes about XGBoost and LightGBM files. Most follow the model's name. */
#include "present/notes/words.h"

const TuttiNoteWords tutti_model_file_notes[] = {
    {"model-in-sample",
     N_("Its trees show that it was trained on rows of “%s”, so it has no score and no vote here. "
        "To score it, give it only rows that it has not seen, such as a test file. If these rows "
        "are new to it, say so in its menu, or with --model-held-out.")},
    {"model-said-held-out",
     N_("It is scored on your word that it has not seen the rows of “%s”, though its trees suggest "
        "that it has. If it has, its score is too good.")},
    {"model-classes",
     N_("The file does not name its classes. Going by its predictions, they are, in order: %s.")},
    {"model-features-by-order",
     N_("The file does not name its features. These columns fit its trees, in order: %s.")},
    {"model-features-unused",
     N_("The data lacks features that its trees never ask about, which changes nothing: %s.")},
    {"model-categories-sorted", N_("The file does not name the categories of “%s”. They are "
                                   "numbered in sorted order, as pandas does.")},
    {"model-codes-missing",
     N_("Its trees show that the codes for “missing” in “%s” were missing in training too.")},
    {"model-rounds-skipped", NN_("The %s round after its best one is not used.",
                                 "The %s rounds after its best one are not used.")},
    {"model-zeros-missing", N_("It sends a 0 the same way as a missing value.")},
    {"model-without-intervals", N_("“%s” has no held-out errors to make intervals from.")},
    {"target-no-feature", N_("“%s” was taken as the target, since no model file learns from it.")},
    /* Translators: %s is one or more whole sentences that say why. */
    {"model-left-out", N_("A model file in the folder was left out. %s")},
    {NULL},
};
