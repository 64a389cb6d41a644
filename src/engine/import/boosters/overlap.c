/* Each leaf records how much of the training data reached it. Other rows from the same source fill
 * the leaves in the same proportions, but only up to sampling noise. Shared rows show in three
 * ways, each of which must be too much for chance:
 *
 * - Equal: every leaf has exactly its cover. These are the training rows.
 * - Nested: no leaf has less than its cover, or none has more. The file holds the training rows and
 *   others, or only some of them.
 * - Too alike: the splits' shares differ by less than sampling noise. With k rows in common among n
 *   and m, their variance is 1 − 2k / (n + m) of what it would be. This survives row sampling.
 *
 * Two things make unseen rows too alike as well, and are discounted: a stratified split, which
 * evens out the classes, and a feature that is even by design, such as the hour of the day. */
#include "engine/import/boosters/overlap.h"

#include "engine/base/random.h"
#include "engine/import/boosters/thresholds.h"
#include "engine/table/levels.h"

#define MOST_TREES 256
#define FEWEST_TREES 8
/* Rows times trees. */
#define MOST_STEPS 30000000

/* Minus the logarithm of the chance that unseen rows would do as much: 1 in 3,000 by bounds
 * that are far from tight. */
#define CONVINCING 8
/* The same for equal covers in every tree, given that even the totals are equal. */
#define CONVINCING_IF_EQUAL 3
/* Of the variance. Nearer to 1, the approximations here matter. */
#define MOST_VARIANCE_LEFT 0.8
#define LEAST_VARIANCE_LEFT 0.01
#define LARGEST_SQUARE 9
#define FEWEST_ON_A_SIDE 2
/* XGBoost's covers are sums of floats. */
#define ROUNDING 1e-3

#define MOST_EVEN_LEVELS 400
#define N_DRAWS 64
#define DRAWN_ROWS 2000

typedef struct {
    TuttiReplay replay;
    guint n_classes;
    double *class_sizes;
    guint8 *evenness; /* By feature: 0 until it is known, then 1 + whether it is even. */
    float *noise;     /* N_DRAWS normal numbers for each drawn row. */

    gboolean is_equal, is_nested;
    double equal_in_all, equal_in_best; /* Evidence, in all trees and in the best one. */
    double expected_breaks;             /* Of the nesting, by unseen rows. */
    double squares, expected_squares;
    /* Trees repeat each other's splits. What these sums of squares do under random row weights
     * shows how many independent ones there are. */
    double drawn_squares[N_DRAWS];
} Evidence;

static void
evidence_clear(Evidence *self)
{
    tutti_replay_clear(&self->replay);
    g_free(self->class_sizes);
    g_free(self->evenness);
    g_free(self->noise);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evidence, evidence_clear)

/* Its few values are more equally common than chance makes them, or its many lie on a grid. Rows
 * that are fewer than the training rows may be a random part of an even design. */
static gboolean
column_is_even(const TuttiColumn *column, gboolean may_be_part)
{
    g_autoptr(TuttiLevels) levels = tutti_column_levels(column, MOST_EVEN_LEVELS);
    double n = (double)(column->n_rows - column->n_missing), sum = 0;
    double low = INFINITY, high = -INFINITY;

    for (guint i = 0; levels != NULL && i < levels->n_levels; i++)
        sum += pow((double)levels->counts[i] - n / levels->n_levels, 2) / (n / levels->n_levels);
    if (levels != NULL && (n > levels->n_levels || column->numbers == NULL))
        return sum < (may_be_part ? 2 : 0.25) * (levels->n_levels - 1.0);
    for (gsize row = 0; column->numbers != NULL && row < column->n_rows; row++) {
        low = fmin(low, column->numbers[row]);
        high = fmax(high, column->numbers[row]);
        sum += isnan(column->numbers[row]) ? 0 : column->numbers[row];
    }
    return fabs(sum / n - (low + high) / 2) < 0.001 * (high - low) / sqrt(n);
}

static gboolean
split_is_even(Evidence *self, guint32 node)
{
    const TuttiTrial *trial = &self->replay.trial;
    guint feature = tutti_ensemble_rule(trial->ensemble, self->replay.tree, node).feature;
    const TuttiTable *table = trial->dataset->table;

    if (self->evenness[feature] == 0) {
        int column = tutti_table_find(table, trial->dataset->features[feature].column);

        self->evenness[feature] =
            1 + (column >= 0 &&
                 column_is_even(&table->columns[column],
                                !self->is_equal && self->replay.open[0] < self->replay.trained[0]));
    }
    return self->evenness[feature] == 2;
}

/* For each node, each class's open cover and then N_DRAWS sums with random row weights. */
static double *
sum_by_node(const Evidence *self)
{
    const TuttiReplay *replay = &self->replay;
    const gint32 *classes = replay->trial.dataset->target->classes;
    gsize width = self->n_classes + N_DRAWS, n_drawn = MIN(replay->n_rows, DRAWN_ROWS);
    double *sums = g_new0(double, replay->tree->n_nodes *width);

    for (gsize i = 0; self->n_classes > 0 && i < replay->n_rows; i++)
        sums[replay->nodes[i] * width + classes[replay->rows[i]]] += replay->weights[i];
    for (gsize drawn = 0; drawn < n_drawn; drawn++) {
        gsize i = drawn * replay->n_rows / n_drawn;
        double *own = sums + replay->nodes[i] * width + self->n_classes;

        for (gsize k = 0; k < N_DRAWS; k++)
            own[k] += replay->weights[i] * self->noise[drawn * N_DRAWS + k];
    }
    for (guint32 node = replay->tree->n_nodes; node-- > 0;) {
        gint32 left = replay->tree->nodes[node].left;

        for (gsize k = 0; left >= 0 && k < width; k++)
            sums[node * width + k] = sums[left * width + k] + sums[(left + 1) * width + k];
    }
    return sums;
}

/* The chance that unseen rows would break the nesting at a leaf. */
static double
chance_of_break(const TuttiReplay *replay, guint32 leaf)
{
    double share = replay->open[0] / (replay->open[0] + replay->trained[0]);
    double both = replay->open[leaf] + replay->trained[leaf];
    double weight = replay->open_squares[leaf] / replay->open[leaf];
    double margin =
        (both * fabs(2 * share - 1) + weight) / sqrt(4 * both * weight * share * (1 - share));

    return tutti_tree_is_leaf(replay->tree, leaf) && margin >= 0 ? erfc(margin / G_SQRT2) / 2 : 0;
}

/* Returns the evidence that the split gives if it is matched exactly. */
static double
weigh_split(Evidence *self, guint32 node, const TuttiParting *parting, const double *sums)
{
    gsize width = self->n_classes + N_DRAWS;
    guint32 left = self->replay.tree->nodes[node].left;
    double squares[N_DRAWS] = {0}, size = 0, free_share = 1;

    for (gsize k = 0; k < width; k++) {
        double own = sums[left * width + k] - parting->share * sums[node * width + k];

        if (k >= self->n_classes)
            size += (squares[k - self->n_classes] = own * own) / N_DRAWS;
        else if (self->class_sizes[k] > 0)
            free_share -= own * own / self->class_sizes[k] / parting->spread;
    }
    free_share = MAX(free_share, 0);
    if (!split_is_even(self, node)) {
        self->expected_breaks += free_share * (chance_of_break(&self->replay, left) +
                                               chance_of_break(&self->replay, left + 1));
        if (parting->fewest >= FEWEST_ON_A_SIDE && size > 0) {
            self->squares += MIN(parting->gap * parting->gap / parting->variance, LARGEST_SQUARE);
            self->expected_squares += free_share;
            for (gsize k = 0; k < N_DRAWS; k++)
                self->drawn_squares[k] += free_share * squares[k] / size;
        }
    }
    return log1p(4 * G_PI * free_share * parting->spread *
                 pow(self->replay.open[node] / self->replay.open_squares[node], 2)) /
           2;
}

static void
weigh_tree(Evidence *self)
{
    const TuttiReplay *replay = &self->replay;
    double direction = replay->open[0] >= replay->trained[0] ? 1 : -1, equal_in_tree = 0;
    g_autofree double *sums = sum_by_node(self);

    for (guint32 node = 0; node < replay->tree->n_nodes; node++) {
        double excess = replay->open[node] - replay->trained[node];
        double rounding =
            MIN(ROUNDING * (replay->trained[node] + 1), 0.1 + 1e-5 * replay->trained[node]);
        TuttiParting parting;

        self->is_equal &= fabs(excess) <= rounding;
        self->is_nested &= direction * excess >= -rounding;
        if (tutti_replay_compare(replay, node, &parting))
            equal_in_tree += weigh_split(self, node, &parting, sums);
    }
    self->equal_in_all += equal_in_tree;
    self->equal_in_best = MAX(self->equal_in_best, equal_in_tree);
}

static gboolean
is_convincing(const Evidence *self, gboolean is_last)
{
    double variance = 0, n_independent, independent_share, left;

    for (gsize k = 0; k < N_DRAWS; k++)
        variance += pow(self->drawn_squares[k] - self->expected_squares, 2) / (N_DRAWS - 1);
    independent_share = variance > 0 ? MIN(2 * self->expected_squares / variance, 1) : 0;
    if (self->is_equal && MAX(self->equal_in_best, self->equal_in_all * independent_share) >
                              (is_last ? CONVINCING_IF_EQUAL : CONVINCING))
        return TRUE;
    if (self->is_nested && self->expected_breaks * independent_share > CONVINCING)
        return TRUE;

    /* XGBoost's covers include row weights, and small ones would pass for few, noisy rows. */
    if (!(variance > 0) ||
        (self->replay.trial.booster->objective->library == TUTTI_LIBRARY_XGBOOST &&
         !self->is_nested))
        return FALSE;
    n_independent = self->expected_squares * independent_share;
    left = MAX(self->squares / self->expected_squares, LEAST_VARIANCE_LEFT);
    /* Chernoff's bound on the lower tail of a chi-square. */
    return left < MOST_VARIANCE_LEFT && n_independent / 2 * (left - 1 - log(left)) > CONVINCING;
}

TuttiOverlap
tutti_trial_find_overlap(const TuttiTrial *trial, const TuttiRun *run)
{
    const TuttiTarget *target = trial->dataset->target;
    g_auto(Evidence) self = {tutti_replay_begin(trial, G_MAXSIZE),
                             target->n_classes,
                             g_new0(double, target->n_classes + 1),
                             g_new0(guint8, trial->dataset->n_features),
                             g_new(float, (gsize)DRAWN_ROWS *N_DRAWS),
                             .is_equal = TRUE,
                             .is_nested = TRUE};
    gsize n_rows = self.replay.n_rows;
    gsize n_trees =
        MIN(trial->ensemble->n_trees, CLAMP(MOST_STEPS / (n_rows + 1), FEWEST_TREES, MOST_TREES));
    TuttiRandom random = {1};

    for (gsize i = 0; i < MIN(n_rows, DRAWN_ROWS) * N_DRAWS; i++)
        self.noise[i] = (float)tutti_random_normal(&random);
    for (gsize i = 0; self.n_classes > 0 && i < n_rows; i++)
        self.class_sizes[target->classes[self.replay.rows[i]]]++;

    /* It is judged after each tree, since dart's later covers cannot be worked out again. */
    for (gsize done = 1; done <= n_trees && !tutti_run_is_cancelled(run); done++) {
        tutti_replay_step(&self.replay);
        weigh_tree(&self);
        if (is_convincing(&self, done == n_trees))
            return self.is_equal ? TUTTI_OVERLAP_ALL : TUTTI_OVERLAP_SOME;
    }
    return tutti_replay_weigh_thresholds(&self.replay) > CONVINCING ? TUTTI_OVERLAP_SOME
                                                                    : TUTTI_OVERLAP_NONE;
}
