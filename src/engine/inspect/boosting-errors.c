/* The error after each round. Rows are replayed through all rounds in small blocks, whose totals
 * are added in order, so that the result does not depend on the number of threads. */
#include "engine/inspect/study-private.h"
#include "engine/metrics/scores.h"
#include "engine/model/vote.h"

#include <float.h>

#define MOST_TRAINING_ROWS 20000
#define MOST_HELD_OUT_ROWS 50000
#define BLOCK_CELLS 16384
#define FEWEST_BLOCK_ROWS 32
#define MOST_BLOCK_ROWS 512
#define BLOCKS_AT_ONCE 64

/* What is totalled for each round. */
typedef enum {
    OF_ENSEMBLE,
    OF_LEARNER, /* The round's own tree. */
    OF_EQUAL_VOTES,
    OF_MEAN,
    OF_SKILLED_MEAN, /* Weighted by `skills`. */
    N_TOTALS,
} Total;

typedef struct {
    const TuttiBoosted *boosted;
    const TuttiDataset *dataset;
    const double *skills; /* Each tree's accuracy or 1 / MSE; NULL to leave out the other rules. */
    const TuttiRun *run;
} Replay;

typedef struct {
    const TuttiRouter *router;
    const double *truths;
    double *totals[N_TOTALS];
} Block;

static void
replay_gradient(const Replay *replay, const Block *block)
{
    const TuttiBoosted *boosted = replay->boosted;
    guint n_classes = replay->dataset->target->n_classes;
    gsize n = block->router->n_rows;
    g_autofree double *scores = g_new(double, n * boosted->n_scores);
    g_autofree double *outputs = g_new(double, n * boosted->model.n_outputs);

    tutti_boosted_start_scores(boosted, n, scores);
    for (guint r = 0; r < boosted->n_rounds && !tutti_run_is_cancelled(replay->run); r++) {
        double total = 0;

        tutti_boosted_add_round(boosted, r, block->router, scores);
        tutti_boosted_predict_scores(boosted, scores, n, outputs);
        for (gsize i = 0; i < n; i++)
            total += n_classes > 0
                         ? tutti_log_loss(outputs[i * n_classes + (guint)block->truths[i]])
                         : tutti_squared_error(outputs[i], block->truths[i]);
        block->totals[OF_ENSEMBLE][r] = total;
    }
}

/* `tallies` holds a row's votes, summed probabilities and skill-weighted ones, in that order. */
static void
vote_other_ways(const Replay *replay, const Block *block, guint round, const guint32 *leaves,
                double *tallies)
{
    const TuttiTree *tree = replay->boosted->rounds[round].trees;
    gsize n_classes = tree->n_classes;

    for (gsize i = 0; i < block->router->n_rows; i++) {
        double *votes = tallies + 3 * n_classes * i, *sums = votes + n_classes;
        double *skilled = sums + n_classes, truth = block->truths[i];

        votes[tree->leaves[leaves[i]].top_class]++;
        tutti_tree_add_shares(tree, leaves[i], 1, sums);
        tutti_tree_add_shares(tree, leaves[i], replay->skills[round], skilled);
        block->totals[OF_EQUAL_VOTES][round] += tutti_vote_winner(votes, sums, n_classes) != truth;
        block->totals[OF_MEAN][round] += tutti_most_probable(sums, n_classes) != truth;
        block->totals[OF_SKILLED_MEAN][round] += tutti_most_probable(skilled, n_classes) != truth;
    }
}

static void
replay_samme(const Replay *replay, const Block *block)
{
    const TuttiBoosted *boosted = replay->boosted;
    gsize n = block->router->n_rows, n_classes = boosted->model.n_outputs;
    g_autofree guint32 *leaves = g_new(guint32, n), *leaders = g_new0(guint32, n);
    g_autofree double *scores = g_new0(double, n *n_classes);
    g_autofree double *tallies = replay->skills != NULL ? g_new0(double, 3 * n * n_classes) : NULL;

    for (guint r = 0; r < boosted->n_rounds && !tutti_run_is_cancelled(replay->run); r++) {
        const TuttiRound *round = &boosted->rounds[r];
        guint n_wrong = 0, n_own_wrong = 0;

        tutti_tree_route(round->trees, block->router, 0, n, leaves);
        for (gsize i = 0; i < n; i++) {
            guint vote = round->trees->leaves[leaves[i]].top_class, leader = leaders[i];
            double *row = scores + i * n_classes, score = row[vote] += round->alpha;

            /* Only the class that was voted for can take the lead. */
            leaders[i] =
                (score > row[leader]) | ((score == row[leader]) & (vote < leader)) ? vote : leader;
            n_wrong += leaders[i] != block->truths[i];
            n_own_wrong += vote != block->truths[i];
        }
        block->totals[OF_ENSEMBLE][r] = n_wrong;
        block->totals[OF_LEARNER][r] = n_own_wrong;
        if (tallies != NULL)
            vote_other_ways(replay, block, r, leaves, tallies);
    }
}

static void
add_median_errors(const TuttiBoosted *boosted, const double *values, double truth, double *medians,
                  double *totals)
{
    tutti_boosted_staged_medians(boosted, values, medians);
    for (guint r = 0; r < boosted->n_rounds; r++)
        totals[r] += tutti_squared_error(medians[r], truth);
}

static void
add_mean_errors(const Replay *replay, const Block *block, const double *values, double truth)
{
    double sum = 0, skilled_sum = 0, skill = 0;

    for (guint r = 0; r < replay->boosted->n_rounds; r++) {
        sum += values[r];
        skilled_sum += replay->skills[r] * values[r];
        skill += replay->skills[r];
        block->totals[OF_MEAN][r] += tutti_squared_error(sum / (r + 1), truth);
        block->totals[OF_SKILLED_MEAN][r] += tutti_squared_error(skilled_sum / skill, truth);
    }
}

static void
replay_r2(const Replay *replay, const Block *block)
{
    const TuttiBoosted *boosted = replay->boosted;
    gsize n = block->router->n_rows, n_rounds = boosted->n_rounds;
    g_autofree double *by_round = g_new(double, n_rounds *n);
    g_autofree double *values = g_new(double, n_rounds), *medians = g_new(double, n_rounds);
    g_autofree TuttiRound *equal_rounds = g_memdup2(boosted->rounds, n_rounds * sizeof(TuttiRound));
    TuttiBoosted equal = *boosted;

    equal.rounds = equal_rounds;
    for (gsize r = 0; r < n_rounds; r++) {
        equal_rounds[r].alpha = 1;
        tutti_tree_predict(boosted->rounds[r].trees, block->router, 0, n, by_round + r * n);
    }
    for (gsize i = 0; i < n && !tutti_run_is_cancelled(replay->run); i++) {
        double truth = block->truths[i];

        for (gsize r = 0; r < n_rounds; r++) {
            values[r] = by_round[r * n + i];
            block->totals[OF_LEARNER][r] += tutti_squared_error(values[r], truth);
        }
        add_median_errors(boosted, values, truth, medians, block->totals[OF_ENSEMBLE]);
        if (replay->skills != NULL) {
            add_median_errors(&equal, values, truth, medians, block->totals[OF_EQUAL_VOTES]);
            add_mean_errors(replay, block, values, truth);
        }
    }
}

static void
replay_block(const Replay *replay, TuttiRows rows, double *totals)
{
    g_autoptr(TuttiRouter) router =
        tutti_router_new(&replay->boosted->ensemble, replay->dataset, rows);
    g_autofree double *truths = g_new(double, rows.n);
    Block block = {router, truths};

    if (tutti_run_is_cancelled(replay->run))
        return;
    for (gsize i = 0; i < rows.n; i++)
        truths[i] = tutti_truth_at(replay->dataset->target, rows.index[i]);
    for (Total total = 0; total < N_TOTALS; total++)
        block.totals[total] = totals + (gsize)total * replay->boosted->n_rounds;
    if (replay->boosted->scheme == TUTTI_SCHEME_GRADIENT)
        replay_gradient(replay, &block);
    else if (replay->boosted->scheme == TUTTI_SCHEME_SAMME)
        replay_samme(replay, &block);
    else
        replay_r2(replay, &block);
}

/* The mean over `rows` of each total in each round, at [total × n_rounds + round]. */
static double *
replay_rows(const TuttiBoosted *boosted, const TuttiDataset *dataset, TuttiRows rows,
            const double *skills, const TuttiRun *run)
{
    TuttiRun alone = tutti_run_quiet(run, 1);
    Replay replay = {boosted, dataset, skills, &alone};
    gsize n_sums = (gsize)N_TOTALS * boosted->n_rounds;
    gsize size = CLAMP(BLOCK_CELLS / boosted->model.n_outputs, FEWEST_BLOCK_ROWS, MOST_BLOCK_ROWS);
    double *means = g_new0(double, n_sums);
    int n_threads = tutti_run_threads_for(run, rows.n * n_sums);

    for (gsize first = 0; first < rows.n; first += size * BLOCKS_AT_ONCE) {
        gsize n_blocks = MIN((rows.n - first + size - 1) / size, BLOCKS_AT_ONCE);
        g_autofree double *totals = g_new0(double, n_blocks *n_sums);

#pragma omp parallel for schedule(dynamic) num_threads(n_threads)
        for (gsize b = 0; b < n_blocks; b++) {
            gsize start = first + b * size;

            replay_block(&replay, (TuttiRows){rows.index + start, MIN(size, rows.n - start)},
                         totals + b * n_sums);
        }
        for (gsize i = 0; i < n_blocks * n_sums; i++)
            means[i % n_sums] += totals[i];
        tutti_run_report(run, MIN(1, (double)(first + size * n_blocks) / rows.n));
    }
    for (gsize i = 0; i < n_sums; i++)
        means[i] /= rows.n;
    return means;
}

static void
keep_curve(TuttiStudy *study, TuttiCurve curve, const double *means, Total total)
{
    memcpy(tutti_study_add_curve(study, curve), means + (gsize)total * study->n_steps,
           study->n_steps * sizeof(double));
}

/* Rows that early stopping set aside were not trained on. */
static TuttiRows
drop_rows(TuttiSample *sample, TuttiRows dropped)
{
    guint32 *index = (guint32 *)sample->rows.index;
    gsize n = 0;

    for (gsize i = 0; i < sample->rows.n; i++)
        if (tutti_rows_find(dropped, index[i]) < 0)
            index[n++] = index[i];
    return (TuttiRows){index, n};
}

/* Judged on the training rows, so that no weight sees the rows it is scored on. */
static double *
skills_new(const TuttiStudy *study, const double *training_means)
{
    const double *errors = training_means + (gsize)OF_LEARNER * study->n_steps;
    double *skills = g_new(double, study->n_steps);

    for (guint r = 0; r < study->n_steps; r++)
        skills[r] =
            study->measure == TUTTI_MEASURE_MSE ? 1 / MAX(errors[r], sqrt(DBL_MIN)) : 1 - errors[r];
    return skills;
}

static TuttiMeasure
measure_of(const TuttiStudy *study)
{
    if (study->plan->train->target->n_classes == 0)
        return TUTTI_MEASURE_MSE;
    return tutti_boosting_reweights(study) ? TUTTI_MEASURE_SHARE_WRONG : TUTTI_MEASURE_LOG_LOSS;
}

void
tutti_boosting_measure_errors(TuttiStudy *study, const TuttiRun *run)
{
    const TuttiBoosted *boosted = study->boosting->boosted;
    g_auto(TuttiMeasuredRows) rows =
        tutti_study_choose_rows(study, measure_of(study), MOST_TRAINING_ROWS, MOST_HELD_OUT_ROWS);
    gboolean of_numbers = study->measure == TUTTI_MEASURE_MSE;
    double middle = (double)study->n_training / (study->n_training + study->n_held_out);
    TuttiRun first = tutti_run_part(run, 0, middle, NULL),
             second = tutti_run_part(run, middle, 1, NULL);
    g_autofree double *training = NULL, *held_out = NULL, *skills = NULL;

    if (study->n_steps == 0) {
        tutti_study_add_curve(study, TUTTI_CURVE_TRAINING);
        tutti_study_add_curve(study, TUTTI_CURVE_HELD_OUT);
        return;
    }

    training = replay_rows(boosted, study->plan->train,
                           drop_rows(&rows.training, boosted->held_out), NULL, &first);
    skills = tutti_boosting_reweights(study) ? skills_new(study, training) : NULL;
    held_out = replay_rows(boosted, study->plan->scored, rows.held_out.rows, skills, &second);

    keep_curve(study, TUTTI_CURVE_TRAINING, training, OF_ENSEMBLE);
    keep_curve(study, TUTTI_CURVE_HELD_OUT, held_out, OF_ENSEMBLE);
    if (skills == NULL)
        return;
    keep_curve(study, of_numbers ? TUTTI_CURVE_MEDIAN : TUTTI_CURVE_HARD_VOTE, held_out,
               OF_EQUAL_VOTES);
    keep_curve(study, of_numbers ? TUTTI_CURVE_AVERAGE : TUTTI_CURVE_SOFT_VOTE, held_out, OF_MEAN);
    keep_curve(study, of_numbers ? TUTTI_CURVE_ERROR_WEIGHTED : TUTTI_CURVE_ACCURACY_WEIGHTED,
               held_out, OF_SKILLED_MEAN);
}
