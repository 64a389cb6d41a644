#include "engine/learners/trees/boosted.h"

#include <float.h>
#include <math.h>

/* AdaBoost.R2 keeps every round's value for this many rows at a time. */
#define MEDIAN_ROWS TUTTI_RANK_BATCH
#define ROUNDS_PER_CHECK 32

typedef struct {
    double value, weight;
} Vote;

void
tutti_boosted_start_scores(const TuttiBoosted *self, gsize n_rows, double *scores)
{
    for (gsize score = 0; score < self->n_scores; score++) {
        double start = self->scheme == TUTTI_SCHEME_GRADIENT ? self->start[score] : 0;

        for (gsize row = 0; row < n_rows; row++)
            scores[score * n_rows + row] = start;
    }
}

/* `scores` are those of the `n_rows` from `first` on. */
static void
add_vote(const TuttiRound *round, const TuttiRouter *router, gsize first, gsize n_rows,
         double *scores)
{
    guint32 leaves[TUTTI_ROUTE_BLOCK];

    for (gsize done = 0; done < n_rows; done += TUTTI_ROUTE_BLOCK) {
        gsize n = MIN(TUTTI_ROUTE_BLOCK, n_rows - done);

        tutti_tree_route(round->trees, router, first + done, n, leaves);
        for (gsize i = 0; i < n; i++)
            scores[round->trees->leaves[leaves[i]].top_class * n_rows + done + i] += round->alpha;
    }
}

static void
add_as_floats(const TuttiTree *tree, const TuttiRouter *router, gsize first, gsize n_rows,
              double *sums)
{
    tutti_trees_add_values(tree, 1, 1, router, first, n_rows, sums);
#pragma omp simd
    for (gsize i = 0; i < n_rows; i++)
        sums[i] = (float)CLAMP(sums[i], -FLT_MAX, FLT_MAX);
}

static void
add_rounds(const TuttiBoosted *self, const TuttiRound *rounds, guint n_rounds,
           const TuttiRouter *router, gsize first, gsize n_rows, double *scores)
{
    if (self->adds_floats) {
        for (gsize i = 0; i < (gsize)n_rounds * self->n_trees; i++)
            add_as_floats(rounds->trees + i, router, first, n_rows,
                          scores + i % self->n_trees * n_rows);
        return;
    }
    for (guint i = 0; self->scheme == TUTTI_SCHEME_SAMME && i < n_rounds; i++)
        add_vote(&rounds[i], router, first, n_rows, scores);
    for (gsize score = 0; self->scheme == TUTTI_SCHEME_GRADIENT && score < self->n_scores; score++)
        tutti_trees_add_values(rounds->trees + score, n_rounds, self->n_trees, router, first,
                               n_rows, scores + score * n_rows);
}

void
tutti_boosted_add_round(const TuttiBoosted *self, guint round, const TuttiRouter *router,
                        double *scores)
{
    g_return_if_fail(self->scheme != TUTTI_SCHEME_R2 && round < self->n_rounds);

    add_rounds(self, &self->rounds[round], 1, router, 0, router->n_rows, scores);
}

static void
predict_classes(const TuttiBoosted *self, const double *scores, gsize stride, double *out)
{
    double total = 0;

    for (gsize c = 0; c < self->n_classes; c++)
        total += out[c] = scores[c * stride];
    if (self->scheme == TUTTI_SCHEME_GRADIENT) {
        tutti_softmax(out, self->n_classes);
        return;
    }
    for (gsize c = 0; c < self->n_classes; c++)
        out[c] = total > 0 ? out[c] / total : self->start[c];
}

void
tutti_boosted_predict_scores(const TuttiBoosted *self, const double *scores, gsize n_rows,
                             double *out)
{
    if (self->n_classes == 0) {
        for (gsize row = 0; row < n_rows; row++)
            out[row] = tutti_link_undo(self->link, scores[row]);
    } else if (self->n_scores < self->n_classes) {
        for (gsize row = 0; row < n_rows; row++) {
            double odds = exp(-fabs(scores[row])), likelier = 1 / (1 + odds);
            gsize second = scores[row] > 0;

            out[2 * row + second] = likelier;
            out[2 * row + 1 - second] = odds * likelier;
        }
    } else {
        for (gsize row = 0; row < n_rows; row++)
            predict_classes(self, scores + row, n_rows, out + row * self->n_classes);
    }
}

/* The lowest value at which the votes up to it have half of the weight. Each pass keeps the votes
 * on the median's side of one of them. */
static double
weighted_median(Vote *votes, gsize n_votes, double half)
{
    for (;;) {
        double pivot = votes[n_votes / 2].value, below = 0, level = 0;
        gboolean is_below;
        gsize n_kept = 0;

        for (gsize i = 0; i < n_votes; i++) {
            below += votes[i].weight * (votes[i].value < pivot);
            level += votes[i].weight * (votes[i].value == pivot);
        }
        is_below = below >= half;
        if (!is_below && below + level >= half)
            return pivot;
        half -= is_below ? 0 : below + level;
        for (gsize i = 0; i < n_votes; i++) {
            Vote vote = votes[i];

            votes[n_kept] = vote;
            n_kept += is_below ? vote.value < pivot : vote.value > pivot;
        }
        if (n_kept == 0)
            return pivot;
        n_votes = n_kept;
    }
}

void
tutti_boosted_staged_medians(const TuttiBoosted *self, const double *tree_values, double *by_round)
{
    g_autofree Vote *sorted = g_new(Vote, self->n_rounds);
    double total = 0, below = 0; /* The weight of the votes before the median's. */
    guint median = 0;

    for (guint round = 0; round < self->n_rounds; round++) {
        Vote vote = {tree_values[round], self->rounds[round].alpha};
        guint place = 0;

        for (guint span = round; span > 0; span /= 2)
            place += sorted[place + span / 2].value <= vote.value ? (span + 1) / 2 : 0;
        memmove(sorted + place + 1, sorted + place, (round - place) * sizeof *sorted);
        sorted[place] = vote;
        total += vote.weight;
        if (round > 0 && place <= median) {
            below += vote.weight;
            median++;
        }
        while (median > 0 && below >= total / 2)
            below -= sorted[--median].weight;
        while (median < round && below + sorted[median].weight < total / 2)
            below += sorted[median++].weight;
        by_round[round] = sorted[median].value;
    }
}

static void
predict_medians(const TuttiBoosted *self, guint n_rounds, const TuttiRouter *router, gsize first,
                gsize n_rows, double *out)
{
    g_autofree double *values = g_new(double, n_rounds *n_rows);
    g_autofree Vote *votes = g_new(Vote, n_rounds);
    double total = 0;

    for (gsize round = 0; round < n_rounds; round++) {
        tutti_tree_predict(self->rounds[round].trees, router, first, n_rows,
                           values + round * n_rows);
        total += self->rounds[round].alpha;
    }
    for (gsize row = 0; row < n_rows; row++) {
        for (gsize round = 0; round < n_rounds; round++)
            votes[round] = (Vote){values[round * n_rows + row], self->rounds[round].alpha};
        out[row] = n_rounds > 0 ? weighted_median(votes, n_rounds, total / 2) : self->start[0];
    }
}

static void
predict_sums(const TuttiBoosted *self, guint n_rounds, const TuttiRouter *router, gsize first,
             gsize n_rows, double *out, const TuttiRun *run)
{
    g_autofree double *scores = g_new(double, self->n_scores *n_rows);

    tutti_boosted_start_scores(self, n_rows, scores);
    for (guint round = 0; round < n_rounds && !tutti_run_is_cancelled(run);
         round += ROUNDS_PER_CHECK)
        add_rounds(self, &self->rounds[round], MIN(ROUNDS_PER_CHECK, n_rounds - round), router,
                   first, n_rows, scores);
    tutti_boosted_predict_scores(self, scores, n_rows, out);
}

void
tutti_boosted_predict(const TuttiBoosted *self, guint n_rounds, const TuttiRouter *router,
                      double *out, const TuttiRun *run)
{
    gboolean by_median = self->scheme == TUTTI_SCHEME_R2;
    gsize block = by_median ? MEDIAN_ROWS : TUTTI_ROUTE_BLOCK;
    int n_threads = tutti_run_threads_for(run, router->n_rows * n_rounds * self->n_trees);

    g_return_if_fail(n_rounds <= self->n_rounds);

#pragma omp parallel for num_threads(n_threads) schedule(dynamic) if (router->n_rows > block)
    for (gsize first = 0; first < router->n_rows; first += block) {
        gsize n_rows = MIN(block, router->n_rows - first);

        if (tutti_run_is_cancelled(run))
            continue;
        if (by_median)
            predict_medians(self, n_rounds, router, first, n_rows, out + first);
        else
            predict_sums(self, n_rounds, router, first, n_rows, out + first * self->model.n_outputs,
                         run);
    }
}
