#include "engine/inspect/explain/tree-steps.h"

#include <math.h>

#define NEWTON_ROUNDS 8

typedef struct {
    double t[TUTTI_MOST_QUADRATURE_NODES], weight[TUTTI_MOST_QUADRATURE_NODES];
} Quadrature;

/* A split on the path to the one that is being visited. */
typedef struct {
    TuttiTreeStep step;
    guint n_players; /* On the path so far. */
    guint8 next_side;
} Frame;

typedef struct TuttiTreeScratch {
    gsize node_room, factor_room;
    Frame *path;
    double *passed;       /* By node: the a of its parent's player, once that is passed. */
    double *before;       /* By split's node: the a of its own player, on arrival. */
    double *shares;       /* By node: of its parent's cover. */
    guint32 *last, *slot; /* By player: the depth of its last split, and its slot plus 1. */
    Quadrature rules[TUTTI_MOST_QUADRATURE_NODES + 1];
} Scratch;

/* The roots of the Legendre polynomial of degree `n`, by Newton's method, moved to [0, 1]. */
static void
find_rule(Quadrature *rule, guint n)
{
    for (guint i = 0; i < n; i++) {
        double x = cos(G_PI * (i + 0.75) / (n + 0.5)), slope = 1;

        for (int round = 0; round < NEWTON_ROUNDS; round++) {
            double value = x, previous = 1;

            for (guint k = 2; k <= n; k++) {
                double next = ((2.0 * k - 1) * x * value - (k - 1.0) * previous) / k;

                previous = value;
                value = next;
            }
            slope = n * (x * value - previous) / (x * x - 1);
            x -= value / slope;
        }
        rule->t[i] = (1 + x) / 2;
        rule->weight[i] = 1 / ((1 - x * x) * slope * slope);
    }
}

static void
make_room(TuttiTreeSteps *self, guint n_players, gsize n_nodes)
{
    Scratch *scratch = self->scratch;

    if (scratch == NULL) {
        scratch = self->scratch = g_new0(Scratch, 1);
        scratch->last = g_new0(guint32, n_players + 1);
        scratch->slot = g_new0(guint32, n_players + 1);
        self->players = g_new(guint, n_players + 1);
    }
    if (n_nodes <= scratch->node_room)
        return;
    scratch->node_room = n_nodes;
    scratch->path = g_renew(Frame, scratch->path, n_nodes / 2 + 1);
    scratch->passed = g_renew(double, scratch->passed, n_nodes);
    scratch->before = g_renew(double, scratch->before, n_nodes);
    scratch->shares = g_renew(double, scratch->shares, n_nodes);
    self->steps = g_renew(TuttiTreeStep, self->steps, n_nodes);
    self->values = g_renew(double, self->values, n_nodes / 2 + 1);
}

static double
leaf_value(const TuttiTree *tree, guint32 leaf, guint output, gboolean by_vote)
{
    TuttiLeafValue own = tree->leaves[leaf];

    if (tree->n_classes == 0)
        return own.value;
    if (by_vote || own.n_shares == 0)
        return own.top_class == output;
    for (gsize i = own.first_share; i < (gsize)own.first_share + own.n_shares; i++)
        if (tree->share_classes[i] == output)
            return tree->shares[i];
    return 0;
}

/* Sets the nodes' shares, and the mean and scale of the leaves' values. */
static void
weigh(TuttiTreeSteps *self, const TuttiTree *tree)
{
    /* It holds the covers until the shares are known. */
    g_autofree double *means = tutti_tree_dup_covers(tree);
    double *shares = self->scratch->shares;

    for (guint32 left = 1; left < tree->n_nodes; left += 2) {
        double total = means[left] + means[left + 1];

        shares[left] = total > 0 ? means[left] / total : 0.5;
        shares[left + 1] = total > 0 ? means[left + 1] / total : 0.5;
    }
    for (guint32 node = tree->n_nodes; node-- > 0;) {
        gint32 left = tree->nodes[node].left;

        means[node] = left < 0 ? self->values[~left]
                               : means[left] + shares[left + 1] * (means[left + 1] - means[left]);
    }
    self->mean = means[0];
    self->scale = 0;
    for (guint32 leaf = 0; leaf < tutti_tree_n_leaves(tree); leaf++)
        self->scale = MAX(self->scale, fabs(self->values[leaf] - self->mean));
}

/* Puts `node` on the path at `depth`, and lists its step down. */
static void
enter(TuttiTreeSteps *self, const TuttiTree *tree, guint32 node, guint player, guint32 depth,
      guint32 split)
{
    Scratch *scratch = self->scratch;
    Frame *path = scratch->path;
    guint32 left = tree->nodes[node].left, earlier = scratch->last[player];
    guint8 leaves = tutti_tree_is_leaf(tree, left) | tutti_tree_is_leaf(tree, left + 1) << 1;
    double before =
        earlier == 0
            ? 1
            : scratch
                  ->passed[tree->nodes[path[earlier].step.node].left + path[earlier].next_side - 1];

    if (scratch->slot[player] == 0) {
        self->players[self->n_slots++] = player;
        scratch->slot[player] = self->n_slots;
    }
    path[depth] = (Frame){{node, split, depth, earlier, scratch->slot[player] - 1,
                           leaves == 3 ? TUTTI_STEP_TWIG : TUTTI_STEP_DOWN,
                           path[depth - 1].next_side - 1, path[earlier].next_side, leaves},
                          path[depth - 1].n_players + (earlier == 0)};
    self->steps[self->n_steps++] = path[depth].step;
    scratch->last[player] = depth;
    scratch->before[node] = before;
    scratch->passed[left] = before * scratch->shares[left];
    scratch->passed[left + 1] = before * scratch->shares[left + 1];
    self->depth = MAX(self->depth, depth);
    self->n_nodes =
        MAX(self->n_nodes, MIN((path[depth].n_players + 1) / 2, TUTTI_MOST_QUADRATURE_NODES));
}

static void
list_steps(TuttiTreeSteps *self, const TuttiShapley *job, const TuttiEnsemble *ensemble,
           const TuttiTree *tree)
{
    Scratch *scratch = self->scratch;
    guint32 depth = 0, n_splits = 0;

    /* The root is the left child of a frame that every row passes to the left. */
    scratch->path[0] = (Frame){0};
    do {
        Frame *top = &scratch->path[depth];
        guint32 child = depth > 0 ? tree->nodes[top->step.node].left + top->next_side : 0;

        if (top->next_side++ == 2) {
            scratch->last[self->players[top->step.slot]] = top->step.earlier;
            if (top->step.kind == TUTTI_STEP_DOWN) {
                top->step.kind = TUTTI_STEP_UP;
                self->steps[self->n_steps++] = top->step;
            }
            depth--;
        } else if (!tutti_tree_is_leaf(tree, child)) {
            guint feature = ensemble->tables[tree->nodes[child].table].feature;

            enter(self, tree, child, job->player_of_feature[feature], ++depth, n_splits++);
        }
    } while (depth > 0);
    for (guint slot = 0; slot < self->n_slots; slot++)
        scratch->slot[self->players[slot]] = 0;
}

/* Of the edge to `child`, which is on `side`. `next` are the child's own factors if it is a split.
 */
static inline void
fill_edge(const TuttiTreeSteps *self, const TuttiTree *tree, const TuttiTreeStep *step, guint side,
          TuttiFactors *own, TuttiFactors *next)
{
    const Scratch *scratch = self->scratch;
    const Quadrature *rule = &scratch->rules[self->n_nodes];
    guint32 child = tree->nodes[step->node].left + side;
    double before = scratch->before[step->node], after = scratch->passed[child];
    double value = next == NULL
                       ? (self->values[tutti_tree_leaf_at(tree, child)] - self->mean) / self->scale
                       : 0;
    guint with = TUTTI_CASE_LEFT + side, against = TUTTI_CASE_RIGHT - side;

    for (guint q = 0; q < self->n_nodes; q++) {
        double t = rule->t[q], rest = 1 - t, g = t + rest * after,
               per_old = 1 / (t + rest * before);
        double old_slope = (1 - before) * per_old, ratios[3], slopes[3];

        ratios[TUTTI_CASE_STRAYED] = scratch->shares[child];
        ratios[with] = g * per_old;
        ratios[against] = rest * after * per_old;
        slopes[TUTTI_CASE_STRAYED] = 0;
        slopes[with] = rule->weight[q] * ((1 - after) / g - old_slope);
        slopes[against] = rule->weight[q] * (-1 / rest - old_slope);
        for (guint c = 0; c < 3; c++) {
            double carried = next == NULL ? ratios[c] * value : 1;

            own[q].sum[side].of_case[c] = (float)carried;
            own[q].gain[side].of_case[c] = (float)(carried * slopes[c]);
            if (next != NULL)
                next[q].arrive.of_case[c] = (float)ratios[c];
        }
    }
}

static void
fill_factors(TuttiTreeSteps *self, const TuttiTree *tree)
{
    Scratch *scratch = self->scratch;
    gsize n = self->n_nodes, wanted = tree->n_nodes / 2 * n;

    if (scratch->rules[n].t[0] == 0)
        find_rule(&scratch->rules[n], n);
    if (wanted > scratch->factor_room) {
        g_free(self->factors);
        self->factors = g_new0(TuttiFactors, scratch->factor_room = wanted);
    }
    for (gsize q = 0; q < n; q++)
        self->factors[q].arrive = (TuttiCaseTable){{1, 1, 1}};
    for (const TuttiTreeStep *step = self->steps; step < self->steps + self->n_steps; step++) {
        const TuttiTreeStep *parent = &scratch->path[step->depth - 1].step;
        TuttiFactors *own = self->factors + step->split * n;

        if (step->kind == TUTTI_STEP_UP)
            continue;
        scratch->path[step->depth].step = *step;
        if (step->depth > 1)
            fill_edge(self, tree, parent, step->side, self->factors + parent->split * n, own);
        if (step->leaves & 1)
            fill_edge(self, tree, step, 0, own, NULL);
        if (step->leaves & 2)
            fill_edge(self, tree, step, 1, own, NULL);
        for (gsize q = 0; step->kind == TUTTI_STEP_TWIG && q < n; q++)
            for (guint c = 0; c < 3; c++) {
                own[q].sum[0].of_case[c] += own[q].sum[1].of_case[c];
                own[q].gain[0].of_case[c] += own[q].gain[1].of_case[c];
            }
    }
}

void
tutti_tree_steps_fill(TuttiTreeSteps *self, const TuttiShapley *job, const TuttiAdditive *sum,
                      gsize index, const TuttiTree *tree)
{
    double weight = job->weight * sum->weights[index];

    make_room(self, job->n_players, tree->n_nodes);
    self->n_steps = self->n_nodes = self->depth = self->n_slots = 0;
    for (guint32 leaf = 0; leaf < tutti_tree_n_leaves(tree); leaf++)
        self->values[leaf] = weight * leaf_value(tree, leaf, job->output, sum->by_vote);
    weigh(self, tree);
    if (self->scale > 0) {
        list_steps(self, job, sum->ensemble, tree);
        fill_factors(self, tree);
    }
}

void
tutti_tree_steps_clear(TuttiTreeSteps *self)
{
    if (self->scratch == NULL)
        return;
    g_free(self->scratch->path);
    g_free(self->scratch->passed);
    g_free(self->scratch->before);
    g_free(self->scratch->shares);
    g_free(self->scratch->last);
    g_free(self->scratch->slot);
    g_free(self->scratch);
    g_free(self->steps);
    g_free(self->factors);
    g_free(self->players);
    g_free(self->values);
}
