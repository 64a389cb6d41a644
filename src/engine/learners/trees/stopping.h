/* Early stopping: follows a model's loss on rows that it is not trained on. */
#pragma once

#include "engine/learners/trees/binned.h"
#include "engine/learners/trees/boosted.h"

typedef struct {
    TuttiFit training; /* The fit in which the rows set aside have no weight. */
    TuttiFit testing;
    TuttiBinned binned;
    guint patience;
    double *scores, *predictions;
    guint best_rounds;
    double best_loss;
} TuttiStopping;

/* Sets aside that part of the rows. NULL where there are too few. */
TuttiStopping *tutti_stopping_new(const TuttiFit *fit, guint part, guint n_parts);
void tutti_stopping_free(TuttiStopping *self);

/* Call once the model has its starting scores. `cuts` are those that it is trained on. */
gboolean tutti_stopping_begin(TuttiStopping *self, TuttiBoosted *model, const TuttiCuts *cuts,
                              GError **error);

/* Call after each round. FALSE once patience has run out. */
gboolean tutti_stopping_go_on(TuttiStopping *self, const TuttiBoosted *model);

/* Takes the model back to its best round. FALSE if that is its last. */
gboolean tutti_stopping_rewind(const TuttiStopping *self, TuttiBoosted *model);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiStopping, tutti_stopping_free)
