#include "engine/import/boosters/replay.h"

#include "engine/data/rows.h"
#include "engine/import/boosters/trees.h"

#define MISFIT_ROWS 4000
/* Late trees have fitted their own rows, so any others weigh differently there. */
#define MISFIT_TREES 16

TuttiReplay
tutti_replay_begin(const TuttiTrial *trial, gsize most_rows)
{
    const TuttiTarget *target = trial->dataset->target;
    gsize n_scores = trial->booster->n_scores, n = 0;
    g_autofree guint32 *known = g_new(guint32, target->n_rows + 1);
    g_auto(TuttiSample) sample = {0};
    TuttiReplay self = {*trial};

    for (gsize row = 0; row < target->n_rows; row++)
        if (tutti_target_is_known(target, row))
            known[n++] = row;
    sample = tutti_sample_rows((TuttiRows){known, n}, most_rows, 1);
    self.n_rows = n = sample.rows.n;
    self.rows = g_memdup2(sample.rows.index, n * sizeof *self.rows);
    self.router = tutti_router_new(trial->ensemble, trial->dataset, (TuttiRows){self.rows, n});
    self.scores = g_new(double, n *n_scores);
    self.predictions = g_new(double, n *n_scores);
    self.nodes = g_new(guint32, n);
    self.weights = g_new(double, n);
    for (gsize i = 0; i < n * n_scores; i++)
        self.scores[i] = trial->booster->start[i % n_scores];
    return self;
}

static void
predict(TuttiReplay *self)
{
    gsize n_scores = self->trial.booster->n_scores;

    for (gsize i = 0; i < self->n_rows * n_scores; i += n_scores)
        tutti_booster_finish_row(
            self->trial.booster,
            memcpy(self->predictions + i, self->scores + i, n_scores * sizeof(double)));
}

static void
weigh_rows(TuttiReplay *self)
{
    const TuttiBooster *booster = self->trial.booster;
    const TuttiTarget *target = self->trial.dataset->target;
    gsize n_scores = booster->n_scores;

    if (booster->objective->curvature != NULL &&
        self->n_done % (n_scores * booster->n_parallel) == 0)
        predict(self);
    for (gsize i = 0; i < self->n_rows; i++) {
        double truth = tutti_truth_at(target, self->rows[i]), weight = 1;

        if (booster->objective->curvature != NULL)
            weight = booster->objective->curvature(
                self->predictions[i * n_scores + self->n_done % n_scores],
                target->n_classes > 0 ? truth == self->trial.second_class : truth,
                booster->setting);
        self->weights[i] = weight > 0 && weight < G_MAXFLOAT ? weight : 0;
    }
}

/* Leaves each row's leaf in `nodes`. */
static void
add_tree(TuttiReplay *self)
{
    gsize n_scores = self->trial.booster->n_scores, score = self->n_done % n_scores;

    self->tree = &self->trial.ensemble->trees[self->n_done++];
    tutti_tree_route(self->tree, self->router, 0, self->n_rows, self->nodes);
    for (gsize i = 0; i < self->n_rows; i++)
        self->scores[i * n_scores + score] += self->tree->leaves[self->nodes[i]].value;
}

gboolean
tutti_replay_step(TuttiReplay *self)
{
    g_autofree guint32 *node_of_leaf = NULL;
    const TuttiTree *tree;

    if (self->n_done == self->trial.ensemble->n_trees)
        return FALSE;
    weigh_rows(self);
    add_tree(self);
    tree = self->tree;
    g_free(self->trained);
    g_free(self->open);
    self->trained = tutti_tree_dup_covers(tree);
    self->open = g_new0(double, 2 * (gsize)tree->n_nodes);
    self->open_squares = self->open + tree->n_nodes;
    node_of_leaf = g_new0(guint32, tutti_tree_n_leaves(tree));
    for (guint32 node = 0; node < tree->n_nodes; node++)
        if (tutti_tree_is_leaf(tree, node))
            node_of_leaf[tutti_tree_leaf_at(tree, node)] = node;
    for (gsize i = 0; i < self->n_rows; i++) {
        self->nodes[i] = node_of_leaf[self->nodes[i]];
        self->open[self->nodes[i]] += self->weights[i];
        self->open_squares[self->nodes[i]] += self->weights[i] * self->weights[i];
    }
    for (guint32 node = tree->n_nodes; node-- > 0;) {
        gint32 left = tree->nodes[node].left;

        if (left >= 0) {
            self->open[node] = self->open[left] + self->open[left + 1];
            self->open_squares[node] = self->open_squares[left] + self->open_squares[left + 1];
        }
    }
    return TRUE;
}

void
tutti_replay_finish(TuttiReplay *self)
{
    while (self->n_done < self->trial.ensemble->n_trees)
        add_tree(self);
    predict(self);
}

/* What a typical row at `node` weighs; that of its `parent` where no open row gets there. */
static double
typical_weight(const TuttiReplay *self, guint32 node, guint32 parent)
{
    node = self->open[node] > 0 ? node : parent;
    return self->open_squares[node] / self->open[node];
}

gboolean
tutti_replay_compare(const TuttiReplay *self, guint32 node, TuttiParting *parting)
{
    gint32 left = self->tree->nodes[node].left;
    double open = self->open[node], trained = self->trained[node], share, weights[2];

    if (left < 0 || !(open > 0 && trained > 0))
        return FALSE;
    share = (self->open[left] + self->trained[left]) / (open + trained);
    weights[0] = typical_weight(self, left, node);
    weights[1] = typical_weight(self, left + 1, node);
    parting->share = share;
    parting->gap = self->open[left] / open - self->trained[left] / trained;
    parting->spread = open * share * (1 - share) * (weights[0] * (1 - share) + weights[1] * share);
    parting->variance = parting->spread / open * (1 / open + 1 / trained);
    parting->fewest = MIN(open, trained) * MIN(share / weights[0], (1 - share) / weights[1]);
    return parting->variance > 0;
}

double
tutti_trial_misfit(const TuttiTrial *trial, int feature)
{
    g_auto(TuttiReplay) self = tutti_replay_begin(trial, MISFIT_ROWS);
    double excess = 0, total = 0;

    for (guint n_trees = 0; n_trees < MISFIT_TREES && tutti_replay_step(&self);) {
        double earlier = total;

        for (guint32 node = 0; node < self.tree->n_nodes; node++) {
            TuttiParting parting;
            double weight;

            if (!tutti_replay_compare(&self, node, &parting) ||
                (feature >= 0 &&
                 (int)tutti_ensemble_rule(trial->ensemble, self.tree, node).feature != feature))
                continue;
            weight = self.trained[node] / self.trained[0];
            /* Twice the variance, so that a few rows are not taken for a misfit. */
            excess += weight * (parting.gap * parting.gap - 2 * parting.variance) /
                      (parting.share * (1 - parting.share) + parting.gap * parting.gap);
            total += weight;
        }
        n_trees += total > earlier;
    }
    return total > 0 ? excess / total : 0;
}

void
tutti_replay_clear(TuttiReplay *self)
{
    g_clear_pointer(&self->router, tutti_router_free);
    g_free(self->rows);
    g_free(self->scores);
    g_free(self->predictions);
    g_free(self->nodes);
    g_free(self->weights);
    g_free(self->trained);
    g_free(self->open);
}
