/* Three unlike learners and their votes on a sketch. What is drawn learns from all the points; the
 * held-out error is by five-fold cross-validation. Errors are the share wrong, or the MSE. */
#pragma once

#include "engine/combine/combiner.h"
#include "engine/inspect/slice.h"
#include "engine/lessons/sketch.h"

#define TUTTI_PLAYGROUND_FOLDS 5
#define TUTTI_PLAYGROUND_DEEPEST 10

typedef enum {
    TUTTI_PLAYER_SVM,
    TUTTI_PLAYER_TREE,
    TUTTI_PLAYER_BAYES,     /* On a curve, linear regression. */
    TUTTI_PLAYER_HARD_VOTE, /* The median. */
    TUTTI_PLAYER_SOFT_VOTE, /* The average. */
    TUTTI_N_PLAYERS,
} TuttiPlayer;

#define TUTTI_PLAYGROUND_MEMBERS TUTTI_PLAYER_HARD_VOTE

typedef struct {
    const char *title;             /* Translated. */
    const TuttiLearner *learner;   /* NULL for a vote. */
    const TuttiCombiner *combiner; /* NULL for a member. */
    TuttiMember *answers;          /* To the slice's questions: its cells, and then the points. */
    TuttiMember *held_out;         /* For each point, by models that never saw it. */
    double training_error, held_out_error;
} TuttiPlayed;

/* Immutable. */
typedef struct {
    TuttiPlan plan;
    TuttiSlice slice;
    gboolean is_curve;
    guint depth;

    /* Whether every fold has a point of the curve, or of each of two classes. If not, the players
     * are only named. */
    gboolean is_fitted;
    TuttiPlayed players[TUTTI_N_PLAYERS];
    TuttiPlayer best_member, best_vote;
    gboolean vote_is_clearly_better; /* Of those two, by more than chance. */
    guint8 *contested;               /* For classes: the cells on which the members differ. */
    /* The tree's errors, from depth 1. */
    double training[TUTTI_PLAYGROUND_DEEPEST], held_out[TUTTI_PLAYGROUND_DEEPEST];
} TuttiPlayground;

TuttiPlayground *tutti_playground_new(const TuttiSketch *sketch, const TuttiRun *run,
                                      GError **error);
void tutti_playground_free(TuttiPlayground *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiPlayground, tutti_playground_free)
