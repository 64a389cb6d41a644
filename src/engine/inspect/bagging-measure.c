/* Adds a bagged model's members one at a time, and scores the ensemble after each. */
#include "engine/base/memory.h"
#include "engine/base/sum.h"
#include "engine/inspect/out-of-bag.h"
#include "engine/inspect/study-private.h"
#include "engine/metrics/scores.h"
#include "engine/model/vote.h"

#include <math.h>

#define MOST_ROWS 200000
#define MOST_TALLY_CELLS 4000000
#define MOST_KEPT_ANSWERS 500000
#define MOST_KEPT_ROWS 20000

/* The members' answers so far on some rows. */
typedef struct {
    const TuttiDataset *dataset;
    TuttiRows rows;
    guint n_outputs;
    double *sums, *votes; /* By row, one for each output. */
    guint32 *n_answers;
    gint32 *leaders; /* For classes: who leads each row's hard vote. */
    gint32 *soft_leaders;
    gint32 *kept_at; /* Each row's place in `kept`, or -1. */
    TuttiKeptRows *kept;
} Tally;

static Tally
tally_new(const TuttiStudy *study, const TuttiDataset *dataset, TuttiRows rows, TuttiKeptRows *kept)
{
    guint n_outputs = MAX(dataset->target->n_classes, 1);
    gsize most = CLAMP(MOST_KEPT_ANSWERS / study->n_steps, 1, MOST_KEPT_ROWS);
    g_auto(TuttiSample) sample = tutti_sample_rows(rows, most, study->plan->seed);
    Tally self = {
        .dataset = dataset,
        .rows = rows,
        .n_outputs = n_outputs,
        .sums = g_new0(double, rows.n *n_outputs),
        .votes = g_new0(double, rows.n *n_outputs),
        .n_answers = g_new0(guint32, rows.n),
        .leaders = g_new0(gint32, rows.n),
        .soft_leaders = g_new0(gint32, rows.n),
        .kept_at = g_new(gint32, rows.n),
        .kept = kept,
    };

    kept->rows = (TuttiRows){g_steal_pointer(&sample.rows.index), sample.rows.n};
    kept->aggregates = g_new(double, kept->rows.n + 1);
    kept->answers = g_new(float, kept->rows.n * study->n_steps + 1);
    for (gsize i = 0; i < kept->rows.n * study->n_steps; i++)
        kept->answers[i] = NAN;
    for (gsize i = 0; i < rows.n; i++)
        self.kept_at[i] = -1;
    for (gsize i = 0; i < kept->rows.n; i++)
        self.kept_at[sample.positions[i]] = i;
    return self;
}

static void
tally_clear(Tally *self)
{
    g_free(self->sums);
    g_free(self->votes);
    g_free(self->n_answers);
    g_free(self->leaders);
    g_free(self->soft_leaders);
    g_free(self->kept_at);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

/* Takes one member's output for the row at `position`, and returns its answer. */
static double
tally_add(Tally *self, gsize position, const double *output)
{
    guint n = self->n_outputs, vote;
    double *sums = self->sums + position * n, *votes = self->votes + position * n;

    self->n_answers[position]++;
    for (guint k = 0; k < n; k++)
        sums[k] += output[k];
    if (self->dataset->target->n_classes == 0)
        return output[0];
    vote = tutti_most_probable(output, n);
    votes[vote]++;
    self->leaders[position] = tutti_vote_winner(votes, sums, n);
    self->soft_leaders[position] = tutti_most_probable(sums, n);
    return vote;
}

static double
tally_answer(const Tally *self, gsize position, TuttiCurve rule)
{
    if (self->n_answers[position] == 0)
        return NAN;
    if (rule == TUTTI_CURVE_AVERAGE)
        return self->sums[position] / self->n_answers[position];
    return rule == TUTTI_CURVE_HARD_VOTE ? self->leaders[position] : self->soft_leaders[position];
}

static double
tally_loss(const Tally *self, gsize position, double answer)
{
    const TuttiTarget *target = self->dataset->target;

    return tutti_answer_loss(target, answer,
                             tutti_truth_at(target, tutti_rows_at(self->rows, position)));
}

/* Over the rows that have an answer; NaN while there are none. */
static double
tally_error(const Tally *self, TuttiCurve rule)
{
    double total = 0;
    gsize n = 0;

    for (gsize i = 0; i < self->rows.n; i++)
        if (self->n_answers[i] > 0) {
            total += tally_loss(self, i, tally_answer(self, i, rule));
            n++;
        }
    return n > 0 ? total / n : NAN;
}

static void
tally_keep_aggregates(const Tally *self, TuttiCurve rule)
{
    for (gsize i = 0; i < self->rows.n; i++)
        if (self->kept_at[i] >= 0)
            self->kept->aggregates[self->kept_at[i]] = tally_answer(self, i, rule);
}

/* Accuracy, or R² against the variance of the rows that have an answer. */
static double
tally_score(const Tally *self, TuttiCurve rule)
{
    const TuttiTarget *target = self->dataset->target;
    g_autofree double *truths = NULL;
    double variance;

    if (target->n_classes > 0)
        return 1 - tally_error(self, rule);
    truths = g_new(double, self->rows.n);
    for (gsize i = 0; i < self->rows.n; i++)
        truths[i] = self->n_answers[i] > 0 ? target->values[tutti_rows_at(self->rows, i)] : NAN;
    variance = tutti_moments(truths, self->rows.n).variance;
    return variance > 0 ? 1 - tally_error(self, rule) / variance : NAN;
}

/* Has `bag` answer for the tally's rows at `positions`, and returns its own error on them. */
static double
ask_member(Tally *tally, const TuttiModel *model, guint bag, TuttiRows positions,
           const TuttiRun *run)
{
    g_autofree guint32 *rows = g_new(guint32, positions.n + 1);
    g_autofree double *outputs = g_new0(double, positions.n * tally->n_outputs + 1);
    double total = 0;

    if (positions.n == 0)
        return NAN;
    for (gsize i = 0; i < positions.n; i++)
        rows[i] = tutti_rows_at(tally->rows, tutti_rows_at(positions, i));
    model->klass->predict_bag(model, bag, tally->dataset, (TuttiRows){rows, positions.n}, outputs,
                              run);
    for (gsize i = 0; i < positions.n; i++) {
        gsize position = tutti_rows_at(positions, i);
        double answer = tally_add(tally, position, outputs + i * tally->n_outputs);

        total += tally_loss(tally, position, answer);
        if (tally->kept_at[position] >= 0)
            tally->kept->answers[(gsize)tally->kept_at[position] * model->n_bags + bag] = answer;
    }
    return total / positions.n;
}

static void
add_out_of_bag(TuttiStudy *study, Tally *tally, TuttiOutOfBag *out_of_bag,
               const TuttiSample *sample, const TuttiModel *model, guint bag, const TuttiRun *run)
{
    TuttiBagging *self = study->bagging;
    gsize n_training = study->split.train.n, n_never = 0, n_unseen = 0;
    g_autofree guint32 *draws = g_new0(guint32, n_training);
    g_autofree guint32 *unseen = g_new(guint32, sample->rows.n + 1);
    g_autofree guint8 *is_new = NULL;

    model->klass->count_draws(model, bag, draws);
    is_new = tutti_out_of_bag_add(out_of_bag, draws);
    for (gsize i = 0; i < n_training; i++)
        n_never += draws[i] == 0;
    self->unseen_shares[bag] = (double)n_never / n_training;

    for (gsize i = 0; i < sample->rows.n; i++) {
        guint32 count = draws[sample->positions[i]];

        unseen[n_unseen] = i;
        n_unseen += is_new[sample->positions[i]];
        if (tally->kept_at[i] >= 0)
            self->draws[(gsize)tally->kept_at[i] * model->n_bags + bag] = MIN(count, G_MAXUINT8);
    }
    ask_member(tally, model, bag, (TuttiRows){unseen, n_unseen}, run);
    study->curves[TUTTI_CURVE_OUT_OF_BAG][bag] = tally_error(tally, self->rule);
}

static void
add_held_out(TuttiStudy *study, Tally *tally, const TuttiModel *model, guint bag,
             const TuttiRun *run)
{
    double own_error = ask_member(tally, model, bag, (TuttiRows){NULL, tally->rows.n}, run);

    study->bagging->single_error += own_error / model->n_bags;
    study->curves[TUTTI_CURVE_HELD_OUT][bag] = tally_error(tally, study->bagging->rule);
    for (TuttiCurve rule = TUTTI_CURVE_HARD_VOTE; rule <= TUTTI_CURVE_SOFT_VOTE; rule++)
        if (study->curves[rule] != NULL)
            study->curves[rule][bag] = tally_error(tally, rule);
}

static gboolean
add_members(TuttiStudy *study, const TuttiMeasuredRows *rows, const TuttiModel *model,
            const TuttiRun *run, GError **error)
{
    TuttiBagging *self = study->bagging;
    const TuttiPlan *plan = study->plan;
    TuttiRun quiet = tutti_run_quiet(run, tutti_run_threads(run));
    g_auto(Tally) training = tally_new(study, plan->train, rows->training.rows, &self->training);
    g_auto(Tally) held_out = tally_new(study, plan->scored, rows->held_out.rows, &self->held_out);
    g_auto(TuttiOutOfBag) out_of_bag = tutti_out_of_bag_new(plan, study->split.train, &quiet);
    gboolean fair;

    self->draws = g_new0(guint8, self->training.rows.n * model->n_bags);
    for (guint bag = 0; bag < model->n_bags; bag++) {
        add_out_of_bag(study, &training, &out_of_bag, &rows->training, model, bag, &quiet);
        add_held_out(study, &held_out, model, bag, &quiet);
        if (!tutti_run_check(run, error))
            return FALSE;
        tutti_run_report(run, (bag + 1.0) / model->n_bags);
    }
    tally_keep_aggregates(&training, self->rule);
    tally_keep_aggregates(&held_out, self->rule);
    fair = tutti_out_of_bag_is_fair(&out_of_bag);
    self->out_of_bag_score = fair ? tally_score(&training, self->rule) : NAN;
    for (guint bag = 0; !fair && bag < model->n_bags; bag++)
        study->curves[TUTTI_CURVE_OUT_OF_BAG][bag] = NAN;
    return TRUE;
}

static TuttiCurve
rule_of(const TuttiRecipe *recipe, TuttiTask task)
{
    if (task == TUTTI_TASK_REGRESSION)
        return TUTTI_CURVE_AVERAGE;
    return g_str_equal(tutti_recipe_text(recipe, "vote", task), "hard") ? TUTTI_CURVE_HARD_VOTE
                                                                        : TUTTI_CURVE_SOFT_VOTE;
}

gboolean
tutti_bagging_measure(TuttiStudy *study, const TuttiRecipe *recipe, const TuttiModel *model,
                      const TuttiRun *run, GError **error)
{
    const TuttiTarget *target = study->plan->train->target;
    gsize most = MIN(MOST_ROWS, MOST_TALLY_CELLS / model->n_outputs);
    g_auto(TuttiMeasuredRows) rows = tutti_study_choose_rows(
        study, target->n_classes > 0 ? TUTTI_MEASURE_SHARE_WRONG : TUTTI_MEASURE_MSE, most, most);

    if (!tutti_memory_check(3.0 * sizeof(double) * model->n_outputs *
                                (study->n_training + study->n_held_out),
                            error))
        return FALSE;

    study->n_steps = model->n_bags;
    study->bagging = g_new0(TuttiBagging, 1);
    study->bagging->rule = rule_of(recipe, target->task);
    study->bagging->unseen_shares = g_new0(double, model->n_bags);
    tutti_study_add_curve(study, TUTTI_CURVE_HELD_OUT);
    tutti_study_add_curve(study, TUTTI_CURVE_OUT_OF_BAG);
    if (target->n_classes > 0) {
        tutti_study_add_curve(study, TUTTI_CURVE_HARD_VOTE);
        tutti_study_add_curve(study, TUTTI_CURVE_SOFT_VOTE);
    }
    return add_members(study, &rows, model, run, error);
}
