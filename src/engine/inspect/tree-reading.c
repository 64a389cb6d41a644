#include "engine/inspect/tree-reading.h"

#include "engine/learners/bagging-mix.h"
#include "engine/learners/trees/forest-model.h"
#include "engine/metrics/scores.h"

#include <float.h>

#define MOST_DIGITS 15

/* Of a feature's numbers, around a threshold. */
typedef struct {
    double least, below, above, most;
    gboolean has_missing;
} Neighbours;

static const TuttiEnsemble *
find_ensemble(const TuttiModel *model)
{
    const TuttiForest *forest = tutti_forest_from_model(model);
    const TuttiBoosted *boosted = tutti_boosted_from_model(model);

    if (forest != NULL)
        return &forest->ensemble;
    return boosted != NULL ? &boosted->ensemble : NULL;
}

/* The models that vote in a mix, or else the model itself. */
static const TuttiModel *
find_part(const TuttiModel *model, guint index)
{
    if (model->klass != &tutti_mix_class)
        return index == 0 ? model : NULL;
    return index < model->n_bags ? ((const TuttiMix *)model)->bags[index] : NULL;
}

static gsize
count_own_trees(const TuttiModel *part)
{
    return find_ensemble(part) != NULL ? find_ensemble(part)->n_trees : 0;
}

gsize
tutti_model_count_trees(const TuttiModel *model)
{
    gsize n = 0;

    for (guint i = 0; find_part(model, i) != NULL; i++)
        n += count_own_trees(find_part(model, i));
    return n;
}

TuttiTreeReading
tutti_tree_reading_make(const TuttiModel *model, gsize index, const TuttiDataset *dataset,
                        TuttiRows rows)
{
    const TuttiModel *part = find_part(model, 0);
    const TuttiBoosted *boosted;
    TuttiTreeReading self = {.dataset = dataset, .class_index = -1};

    for (guint i = 1; index >= count_own_trees(part); part = find_part(model, i++))
        index -= count_own_trees(part);
    self.ensemble = find_ensemble(part);
    self.tree = &self.ensemble->trees[index];
    self.counts = g_new0(double, tutti_tree_n_leaves(self.tree));
    boosted = tutti_boosted_from_model(part);
    if (boosted != NULL) {
        self.round = index / boosted->n_trees + 1;
        self.link = boosted->link;
        self.adds = boosted->scheme == TUTTI_SCHEME_GRADIENT;
        if (self.adds && boosted->n_classes > 0)
            self.class_index = boosted->n_trees > 1 ? (int)(index % boosted->n_trees) : 1;
    }

    /* A bagged tree's covers count its draws. A boosted tree's may be any weights. */
    self.of_draws = boosted == NULL && model->n_bags > 0 && self.tree->covers != NULL;
    for (guint32 leaf = 0; self.of_draws && leaf < tutti_tree_n_leaves(self.tree); leaf++)
        self.counts[leaf] = self.tree->covers[leaf];
    for (gsize i = 0; !self.of_draws && i < rows.n; i++)
        self.counts[tutti_ensemble_find_leaf(self.ensemble, self.tree, dataset->features,
                                             tutti_rows_at(rows, i))]++;
    return self;
}

void
tutti_tree_reading_clear(TuttiTreeReading *self)
{
    g_free(self->counts);
}

TuttiBranch
tutti_tree_read_branch(const TuttiTreeReading *self, guint32 node)
{
    const TuttiTree *tree = self->tree;
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autofree double *sums = g_new0(double, tree->n_classes + 1);
    TuttiBranch branch = {0};
    double total = 0;

    g_array_append_val(waiting, node);
    for (guint i = 0, level_end = 1; i < waiting->len; i++) {
        guint32 at = g_array_index(waiting, guint32, i), leaf = tutti_tree_leaf_at(tree, at);
        double weight;

        if (i == level_end) {
            level_end = waiting->len;
            branch.depth++;
        }
        if (!tutti_tree_is_leaf(tree, at)) {
            g_array_append_vals(waiting, (gint32[]){tree->nodes[at].left, tree->nodes[at].left + 1},
                                2);
            branch.n_questions++;
            continue;
        }
        /* A leaf has its answer even if no row reaches it. */
        weight = at == node ? 1 : tree->covers != NULL ? tree->covers[leaf] : self->counts[leaf];
        if (tree->n_classes > 0)
            tutti_tree_add_shares(tree, leaf, weight, sums);
        else
            sums[0] += weight * tree->leaves[leaf].value;
        branch.n_rows += self->counts[leaf];
        total += weight;
    }
    branch.answer =
        tree->n_classes > 0 ? tutti_most_probable(sums, tree->n_classes) : sums[0] / total;
    if (tree->n_classes > 0 && tutti_tree_is_leaf(tree, node))
        branch.answer = tree->leaves[tutti_tree_leaf_at(tree, node)].top_class;
    branch.share = tree->n_classes > 0 ? sums[(guint)branch.answer] / total : NAN;
    return branch;
}

static void
find_neighbours(Neighbours *self, const TuttiDataset *dataset, const TuttiRule *rule)
{
    for (gsize row = 0; dataset != NULL && row < dataset->n_rows; row++) {
        double value = tutti_feature_at(&dataset->features[rule->feature], row);

        self->has_missing |= isnan(value) != 0;
        self->least = value < self->least ? value : self->least;
        self->most = value > self->most ? value : self->most;
        self->below = value <= rule->threshold && value > self->below ? value : self->below;
        self->above = value > rule->threshold && value < self->above ? value : self->above;
    }
}

/* Between whole numbers, “up to 23” says more than “up to 23.5”. */
static double
round_threshold(double threshold, const Neighbours *near)
{
    int top = (int)floor(log10(MAX(fabs(threshold), DBL_MIN)));

    if (near->below == floor(near->below) && near->above == floor(near->above) &&
        floor(threshold) >= near->below && near->above - near->below >= 1)
        return floor(threshold);
    for (int digits = 3; digits <= MOST_DIGITS; digits++) {
        double power = pow(10, MAX(digits - 1 - top, 0)),
               rounded = round(threshold * power) / power;

        /* XGBoost's thresholds lie just below a row's value. */
        if (rounded >= near->above)
            rounded = floor(threshold * power) / power;
        if (rounded >= near->below && rounded < near->above)
            return rounded;
    }
    return threshold;
}

/* Names the side that has the fewer categories. Returns whether that is the right one. */
static gboolean
list_levels(const TuttiTreeReading *self, guint32 node, const TuttiRule *rule, GArray **levels)
{
    g_autoptr(GArray) left = g_array_new(FALSE, FALSE, sizeof(gint32));
    g_autoptr(GArray) right = g_array_new(FALSE, FALSE, sizeof(gint32));
    gboolean names_right;

    for (gint32 code = 0; code < (gint32)self->dataset->features[rule->feature].n_levels; code++)
        g_array_append_val(
            tutti_ensemble_goes_right(self->ensemble, self->tree, node, code) ? right : left, code);
    names_right = left->len == right->len ? !rule->missing_right : right->len < left->len;
    *levels = g_array_ref(names_right ? right : left);
    return names_right;
}

TuttiQuestion
tutti_tree_read_question(const TuttiTreeReading *self, guint32 node, const TuttiDataset *also)
{
    TuttiRule rule = tutti_ensemble_rule(self->ensemble, self->tree, node);
    Neighbours near = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    TuttiQuestion question = {rule.feature};
    gboolean yes_is_right = FALSE;

    find_neighbours(&near, self->dataset, &rule);
    find_neighbours(&near, also != self->dataset ? also : NULL, &rule);
    if (rule.is_category) {
        yes_is_right = list_levels(self, node, &rule, &question.levels);
        question.kind = TUTTI_QUESTION_AMONG;
    } else if (near.below == near.least && near.above == near.most) {
        question.kind = TUTTI_QUESTION_EQUAL;
        question.value = near.least;
    } else if (isfinite(near.above) &&
               near.above - rule.threshold < FLT_EPSILON * fabs(near.above) &&
               near.above - rule.threshold < (rule.threshold - near.below) / 2) {
        question.kind = TUTTI_QUESTION_BELOW;
        question.value = near.above;
    } else {
        question.value = round_threshold(rule.threshold, &near);
    }
    if (rule.is_category ? question.levels->len == 0 && yes_is_right == rule.missing_right
                         : isinf(rule.threshold) != 0) {
        question.kind = TUTTI_QUESTION_MISSING;
        yes_is_right = rule.missing_right;
    }
    question.yes = self->tree->nodes[node].left + yes_is_right;
    question.no = self->tree->nodes[node].left + !yes_is_right;
    question.has_missing = near.has_missing && question.kind != TUTTI_QUESTION_MISSING;
    question.missing_is_yes = rule.missing_right == yes_is_right;
    return question;
}

void
tutti_question_clear(TuttiQuestion *self)
{
    g_clear_pointer(&self->levels, g_array_unref);
}

GArray *
tutti_tree_read_path(const TuttiTreeReading *self, const TuttiDataset *dataset, gsize row)
{
    GArray *path = g_array_new(FALSE, FALSE, sizeof(guint32));
    guint32 node = 0;

    while (!tutti_tree_is_leaf(self->tree, node)) {
        guint feature = tutti_ensemble_rule(self->ensemble, self->tree, node).feature;

        g_array_append_val(path, node);
        node = self->tree->nodes[node].left +
               tutti_ensemble_goes_right(self->ensemble, self->tree, node,
                                         tutti_feature_at(&dataset->features[feature], row));
    }
    return g_array_append_val(path, node);
}
