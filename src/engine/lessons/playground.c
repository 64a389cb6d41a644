#include "engine/lessons/playground.h"

#include "engine/base/sum.h"
#include "engine/combine/combination.h"
#include "engine/inference/interval.h"
#include "engine/learners/builtin.h"
#include "engine/learners/trees/trees.h"
#include "engine/metrics/loss.h"
#include "engine/model/predictor.h"
#include "engine/validation/cross-validate.h"

#include <glib/gi18n-lib.h>

#define SIDE_CELLS 120

static TuttiTarget *
make_target(const TuttiSketch *sketch)
{
    const char *names[TUTTI_SKETCH_CLASSES + 1] = {"A", "B"};
    TuttiTarget *target;

    for (guint i = 0; i < sketch->n; i++)
        if (sketch->classes[i] == 2)
            names[2] = "C";
    target = tutti_target_new("y", sketch->n, sketch->is_curve ? NULL : names);
    for (guint i = 0; i < sketch->n; i++)
        if (sketch->is_curve)
            target->values[i] = sketch->y[i];
        else
            target->classes[i] = sketch->classes[i];
    target->n_known = sketch->n;
    return target;
}

/* Each class is dealt to the folds in the order of drawing, so a new point moves no other. */
static void
lay_out(TuttiPlayground *self, const TuttiSketch *sketch)
{
    g_autoptr(TuttiTarget) target = make_target(sketch);
    TuttiDataset *points = tutti_dataset_new_empty(sketch->n, sketch->is_curve ? 1 : 2, target);
    guint counts[TUTTI_SKETCH_CLASSES] = {0}, n_ample = 0;
    guint32 rows[TUTTI_SKETCH_MOST_POINTS];

    for (guint i = 0; i < points->n_features; i++)
        points->features[i] =
            (TuttiFeature){g_strdup(i == 0 ? "x" : "y"),
                           tutti_dataset_keep(points, g_memdup2(i == 0 ? sketch->x : sketch->y,
                                                                sizeof sketch->x))};
    self->plan = (TuttiPlan){.train = points,
                             .scored = points,
                             .folds = tutti_folds_new(sketch->n, TUTTI_PLAYGROUND_FOLDS)};
    for (guint i = 0; i < sketch->n; i++) {
        guint turn = counts[sketch->classes[i]]++;

        rows[i] = i;
        self->plan.folds->of_row[i] = (gint32)(turn % TUTTI_PLAYGROUND_FOLDS);
        n_ample += turn + 1 == TUTTI_PLAYGROUND_FOLDS;
    }
    self->is_fitted = n_ample >= (sketch->is_curve ? 1 : 2);
    self->slice = tutti_slice_make_square(&self->plan, TUTTI_SKETCH_SIDE,
                                          (TuttiRows){rows, sketch->n}, SIDE_CELLS);
    tutti_slice_place_dots(&self->slice, rows, NULL, sketch->n);
}

static void
name_players(TuttiPlayed *players, gboolean is_curve)
{
    players[TUTTI_PLAYER_SVM].learner = &tutti_learner_svm;
    players[TUTTI_PLAYER_TREE].learner = &tutti_learner_tree;
    players[TUTTI_PLAYER_BAYES].learner = is_curve ? &tutti_learner_linear : &tutti_learner_bayes;
    players[TUTTI_PLAYER_HARD_VOTE].combiner =
        tutti_combiner_find(is_curve ? "median" : "hard-vote");
    players[TUTTI_PLAYER_SOFT_VOTE].combiner =
        tutti_combiner_find(is_curve ? "average" : "soft-vote");
    for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++)
        players[i].title = _(i < TUTTI_PLAYGROUND_MEMBERS ? players[i].learner->title
                                                          : players[i].combiner->title);
}

/* The mean and variance of a member's loss on the points, which are its last rows, less that of
 * `other`, which may be NULL. */
static TuttiMoments
measure_loss(const TuttiPlayground *self, const TuttiMember *member, const TuttiMember *other)
{
    const TuttiTarget *target = self->plan.train->target;
    TuttiMeasure measure = target->n_classes > 0 ? TUTTI_MEASURE_SHARE_WRONG : TUTTI_MEASURE_MSE;
    gsize first = member->predictions.n_rows - target->n_rows;
    double losses[TUTTI_SKETCH_MOST_POINTS] = {0};

    for (gsize i = 0; i < target->n_rows; i++) {
        double truth = tutti_truth_at(target, i);

        losses[i] = tutti_prediction_loss(&member->predictions, first + i, truth, measure);
        if (other != NULL)
            losses[i] -= tutti_prediction_loss(&other->predictions, first + i, truth, measure);
    }
    return tutti_moments(losses, target->n_rows);
}

static void
score(const TuttiPlayground *self, TuttiPlayed *played)
{
    played->training_error = measure_loss(self, played->answers, NULL).mean;
    played->held_out_error = measure_loss(self, played->held_out, NULL).mean;
}

static void
played_clear(TuttiPlayed *self)
{
    g_clear_pointer(&self->answers, tutti_member_unref);
    g_clear_pointer(&self->held_out, tutti_member_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiPlayed, played_clear)

static gboolean
train(const TuttiPlayground *self, const TuttiRecipe *recipe, const TuttiDataset *questions,
      TuttiPlayed *played, const TuttiRun *run, GError **error)
{
    const TuttiDataset *points = self->plan.train;
    g_autoptr(TuttiModel) model =
        tutti_model_fit(&(TuttiFit){points, {.n = points->n_rows}, NULL, recipe, 0, run}, error);
    g_auto(TuttiValidated) validated = {0};

    if (model == NULL || !tutti_cross_validate(&self->plan, recipe, 0, run, &validated, error))
        return FALSE;
    played->held_out = tutti_member_ref(validated.member);
    played->answers = tutti_member_new(recipe->name, TUTTI_SOURCE_TRAINED, questions->n_rows,
                                       points->target->n_classes, TRUE);
    if (!tutti_model_fill_member(model, questions, (TuttiRows){.n = questions->n_rows},
                                 played->answers, run, error))
        return FALSE;
    score(self, played);
    return TRUE;
}

static gboolean
train_members(TuttiPlayground *self, const TuttiRun *run, GError **error)
{
    for (TuttiPlayer i = 0; i < TUTTI_PLAYGROUND_MEMBERS; i++) {
        g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(self->players[i].learner, NULL);

        if (i == TUTTI_PLAYER_TREE)
            tutti_recipe_set_number(recipe, "depth", self->depth);
        if (!train(self, recipe, self->slice.questions, &self->players[i], run, error))
            return FALSE;
        if (self->players[i].held_out_error < self->players[self->best_member].held_out_error)
            self->best_member = i;
    }
    return TRUE;
}

static gboolean
sweep_depths(TuttiPlayground *self, const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiRecipe) recipe = tutti_recipe_new(&tutti_learner_tree, NULL);

    for (guint i = 0; i < TUTTI_PLAYGROUND_DEEPEST; i++) {
        g_auto(TuttiPlayed) tree = {0};

        tutti_recipe_set_number(recipe, "depth", i + 1);
        if (!train(self, recipe, self->plan.train, &tree, run, error))
            return FALSE;
        self->training[i] = tree.training_error;
        self->held_out[i] = tree.held_out_error;
    }
    return TRUE;
}

/* These votes learn nothing from the truth, so they need no cross-fitting. */
static void
vote(TuttiPlayground *self, TuttiPlayed *played, const TuttiRun *run)
{
    const TuttiPredictions *answers[TUTTI_PLAYGROUND_MEMBERS], *held_out[TUTTI_PLAYGROUND_MEMBERS];
    TuttiFitting fitting = {
        {TUTTI_PLAYGROUND_MEMBERS, held_out}, self->plan.train->target, self->plan.folds};
    g_autoptr(TuttiCombination) combination = NULL;

    for (TuttiPlayer i = 0; i < TUTTI_PLAYGROUND_MEMBERS; i++) {
        answers[i] = &self->players[i].answers->predictions;
        held_out[i] = &self->players[i].held_out->predictions;
    }
    combination = tutti_combination_fit(played->combiner, &fitting, run);
    played->held_out = tutti_combination_predict(combination, &fitting.voters, NULL, NULL, run);
    played->answers = tutti_combination_predict(
        combination, &(TuttiVoters){TUTTI_PLAYGROUND_MEMBERS, answers}, NULL, NULL, run);
    score(self, played);
}

static void
judge_votes(TuttiPlayground *self)
{
    const TuttiPlayed *players = self->players;
    TuttiMoments gain;

    self->best_vote = players[TUTTI_PLAYER_SOFT_VOTE].held_out_error <
                              players[TUTTI_PLAYER_HARD_VOTE].held_out_error
                          ? TUTTI_PLAYER_SOFT_VOTE
                          : TUTTI_PLAYER_HARD_VOTE;
    gain =
        measure_loss(self, players[self->best_member].held_out, players[self->best_vote].held_out);
    self->vote_is_clearly_better =
        gain.mean >
        TUTTI_NORMAL_OF_ONE_END * sqrt(gain.variance / (double)(self->plan.train->n_rows - 1));
}

static void
mark_contested(TuttiPlayground *self)
{
    const gint32 *first = self->players[0].answers->predictions.labels;

    self->contested = g_new0(guint8, self->slice.n_cells);
    for (TuttiPlayer i = 1; i < TUTTI_PLAYGROUND_MEMBERS; i++)
        for (gsize cell = 0; cell < self->slice.n_cells; cell++)
            self->contested[cell] |=
                self->players[i].answers->predictions.labels[cell] != first[cell];
}

TuttiPlayground *
tutti_playground_new(const TuttiSketch *sketch, const TuttiRun *run, GError **error)
{
    /* Each fit is over before a second thread would have woken. */
    TuttiRun alone = tutti_run_quiet(run, 1);
    g_autoptr(TuttiPlayground) self = g_new0(TuttiPlayground, 1);

    name_players(self->players, sketch->is_curve);
    self->is_curve = sketch->is_curve;
    self->depth = CLAMP(sketch->depth, 1, TUTTI_PLAYGROUND_DEEPEST);
    lay_out(self, sketch);
    if (!self->is_fitted)
        return g_steal_pointer(&self);
    if (!train_members(self, &alone, error) || !sweep_depths(self, &alone, error))
        return NULL;
    for (TuttiPlayer i = TUTTI_PLAYGROUND_MEMBERS; i < TUTTI_N_PLAYERS; i++)
        vote(self, &self->players[i], &alone);
    judge_votes(self);
    if (!sketch->is_curve)
        mark_contested(self);
    return tutti_run_check(run, error) ? g_steal_pointer(&self) : NULL;
}

void
tutti_playground_free(TuttiPlayground *self)
{
    for (TuttiPlayer i = 0; i < TUTTI_N_PLAYERS; i++)
        played_clear(&self->players[i]);
    tutti_slice_clear(&self->slice);
    tutti_folds_unref(self->plan.folds);
    tutti_dataset_unref(self->plan.train);
    g_free(self->contested);
    g_free(self);
}
