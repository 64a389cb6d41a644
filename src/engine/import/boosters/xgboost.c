/* XGBoost's model, from its JSON or UBJSON. All its numbers are floats. */
#include "engine/import/boosters/parsers.h"

#include "engine/base/memory.h"

#include <float.h>

enum {
    LEFT,
    RIGHT,
    FEATURE,
    VALUE,
    MISSING_LEFT,
    COVER,
    CODES,
    CODED,
    CODE_COUNTS,
    N_LISTS
};

static const char *const list_keys[N_LISTS] = {
    "left_children", "right_children", "split_indices",    "split_conditions", "default_left",
    "sum_hessian",   "categories",     "categories_nodes", "categories_sizes",
};

static float
as_float(double value)
{
    return fabs(value) > FLT_MAX ? copysignf(FLT_MAX, value < 0 ? -1.0F : 1.0F) : (float)value;
}

/* XGBoost rounds a value to a float, and sends it left if that is below `condition`. This is the
 * highest double that it sends left. */
static double
highest_below(float condition)
{
    double middle = (nextafterf(condition, -FLT_MAX) + (double)condition) / 2;

    return (float)middle < condition ? middle : nextafter(middle, -INFINITY);
}

/* The listed categories go right. */
static gboolean
read_categories(TuttiBooster *self, const TuttiTreeLists *lists, TuttiBoosterNode *nodes)
{
    gsize next = 0;

    for (gsize i = 0; i < tutti_tree_lists_count(lists, CODED); i++) {
        gint32 node = tutti_as_index(tutti_tree_lists_get(lists, CODED, i));
        gint32 n_codes = tutti_as_index(tutti_tree_lists_get(lists, CODE_COUNTS, i));

        if ((gsize)node >= tutti_tree_lists_count(lists, LEFT) || n_codes < 0)
            return FALSE;
        if (nodes[node].left >= 0) {
            nodes[node].flags |= TUTTI_SPLIT_ON_CODES;
            nodes[node].value = self->codes->len;
        }
        g_array_append_val(self->codes, n_codes);
        while (n_codes-- > 0) {
            gint32 code = tutti_as_index(tutti_tree_lists_get(lists, CODES, next++));

            if (code < 0)
                return FALSE;
            g_array_append_val(self->codes, code);
        }
    }
    return TRUE;
}

static gboolean
read_tree(TuttiBooster *self, const TuttiJson *tree, float weight, GError **error)
{
    g_auto(TuttiTreeLists) lists = {0};
    g_autofree TuttiBoosterNode *nodes = NULL;
    gsize n_nodes;

    for (guint list = 0; list < N_LISTS; list++)
        lists.of[list] = tutti_json_list_numbers(tutti_json_find(tree, list_keys[list]));
    n_nodes = tutti_tree_lists_count(&lists, LEFT);
    for (guint list = RIGHT; list <= COVER; list++)
        if (tutti_tree_lists_count(&lists, list) != n_nodes)
            return FALSE;
    if (!tutti_memory_check(3.0 * n_nodes * sizeof *nodes, error))
        return FALSE;
    nodes = g_new(TuttiBoosterNode, n_nodes);
    for (gsize i = 0; i < n_nodes; i++) {
        float value = as_float(tutti_tree_lists_get(&lists, VALUE, i));
        gint32 left = tutti_as_index(tutti_tree_lists_get(&lists, LEFT, i));

        nodes[i] = (TuttiBoosterNode){
            left,
            tutti_as_index(tutti_tree_lists_get(&lists, RIGHT, i)),
            tutti_as_index(tutti_tree_lists_get(&lists, FEATURE, i)),
            tutti_tree_lists_get(&lists, MISSING_LEFT, i) == 0 ? TUTTI_SPLIT_MISSING_RIGHT : 0,
            left < 0 ? value * weight : highest_below(value),
            tutti_tree_lists_get(&lists, COVER, i),
        };
    }
    return read_categories(self, &lists, nodes) && tutti_booster_add_tree(self, nodes, n_nodes);
}

/* Within a round the file has all of a class's trees together; here the classes take turns. */
static gboolean
read_trees(TuttiBooster *self, const TuttiJson *model, const TuttiJson *dropout, double best_round,
           const TuttiRun *run, GError **error)
{
    const TuttiJson *listed = tutti_json_find(model, "trees");
    g_autoptr(GArray) scores = tutti_json_list_numbers(tutti_json_find(model, "tree_info"));
    g_autoptr(GArray) weights = tutti_json_list_numbers(dropout);
    g_autoptr(GPtrArray) trees = g_ptr_array_new();
    gsize n_round = (gsize)self->n_scores * self->n_parallel, n_rounds;
    gboolean is_dart = weights != NULL && weights->len > 0;

    for (const TuttiJson *tree = NULL; (tree = tutti_json_next(listed, tree)) != NULL;)
        g_ptr_array_add(trees, (gpointer)tree);
    if (scores == NULL || scores->len != trees->len || trees->len % n_round != 0 ||
        (is_dart && weights->len != trees->len))
        return FALSE;
    n_rounds = trees->len / n_round;
    if (best_round >= 0 && best_round < (double)n_rounds)
        self->n_skipped = n_rounds - (gsize)best_round - 1;
    for (gsize i = 0; i < (n_rounds - self->n_skipped) * n_round; i++) {
        gsize score = i % self->n_scores;
        gsize own = i - i % n_round + score * self->n_parallel + i % n_round / self->n_scores;

        if (g_array_index(scores, double, own) != (double)score || !tutti_run_check(run, error) ||
            !read_tree(self, trees->pdata[own],
                       is_dart ? as_float(g_array_index(weights, double, own)) : 1, error))
            return FALSE;
    }
    return TRUE;
}

/* Text is its bytes end to end, with where each name starts. NULL where there are no whole names.
 */
static char **
dup_levels(const TuttiJson *encoding)
{
    g_autoptr(GArray) starts = tutti_json_list_numbers(tutti_json_find(encoding, "offsets"));
    g_autoptr(GArray) bytes = tutti_json_list_numbers(tutti_json_find(encoding, "values"));
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GString) name = g_string_new(NULL);
    guint at = 0;

    if (bytes == NULL || bytes->len == 0)
        return NULL;
    if (starts == NULL)
        return tutti_json_dup_texts(tutti_json_find(encoding, "values"));
    for (guint i = 1; i < starts->len; i++) {
        g_string_truncate(name, 0);
        for (; at < bytes->len && at < g_array_index(starts, double, i); at++)
            g_string_append_c(name, (char)tutti_as_index(g_array_index(bytes, double, at) + 256));
        if (!g_utf8_validate_len(name->str, name->len, NULL))
            return NULL;
        g_strv_builder_add(names, name->str);
    }
    return at == bytes->len ? g_strv_builder_end(names) : NULL;
}

static gboolean
read_features(TuttiBooster *self, const TuttiJson *learner, const TuttiJson *model)
{
    g_auto(GStrv) names = tutti_json_dup_texts(tutti_json_find(learner, "feature_names"));
    const TuttiJson *encodings = tutti_json_find(model, "cats/enc"), *encoding = NULL;
    guint n_names = names != NULL ? g_strv_length(names) : 0;

    if (n_names != 0 && n_names != self->n_features)
        return FALSE;
    for (guint i = 0; i < n_names; i++)
        self->features[i].name = g_strdup(names[i]);
    for (guint i = 0;
         i < self->n_features && (encoding = tutti_json_next(encodings, encoding)) != NULL; i++)
        self->features[i].levels = dup_levels(encoding);
    return TRUE;
}

/* It is on the scale of the predictions, but for many classes. */
static gboolean
read_start(TuttiBooster *self, const TuttiJson *base_score)
{
    g_autoptr(GArray) given = tutti_json_list_numbers(base_score);

    if (given == NULL || (given->len != 1 && given->len != self->n_scores))
        return FALSE;
    for (guint i = 0; i < self->n_scores; i++) {
        float base = as_float(g_array_index(given, double, i % given->len));

        self->start[i] = self->objective->link == TUTTI_LINK_LOG     ? logf(base)
                         : self->objective->link == TUTTI_LINK_LOGIT ? -logf(1 / base - 1)
                                                                     : base;
    }
    return TRUE;
}

static double
find_number(const TuttiJson *object, const char *path, double otherwise)
{
    const TuttiJson *found = path != NULL ? tutti_json_find(object, path) : NULL;

    return found != NULL ? tutti_json_to_number(found) : otherwise;
}

/* Releases differ in where dart keeps its trees and their weights. */
static const TuttiJson *
find_either(const TuttiJson *object, const char *path, const char *other_path)
{
    const TuttiJson *found = tutti_json_find(object, path);

    return found != NULL ? found : tutti_json_find(object, other_path);
}

TuttiBooster *
tutti_xgboost_read(const TuttiJson *document, const TuttiRun *run, GError **error)
{
    const TuttiJson *learner = tutti_json_find(document, "learner");
    const TuttiJson *booster = tutti_json_find(learner, "gradient_booster");
    const TuttiJson *model = find_either(booster, "model", "gbtree/model");
    const TuttiJson *shape = tutti_json_find(learner, "learner_model_param");
    g_autofree char *kind = tutti_json_dup_text(tutti_json_find(booster, "name"));
    g_autofree char *id = tutti_json_dup_text(tutti_json_find(learner, "objective/name"));
    const TuttiObjective *objective = tutti_objective_find(TUTTI_LIBRARY_XGBOOST, id);
    g_autoptr(TuttiBooster) self = NULL;

    if (kind == NULL || id == NULL)
        return NULL;
    if (model == NULL) {
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("It holds settings but no trees. Save the model with save_model()."));
        return NULL;
    }
    if (!g_str_equal(kind, "gbtree") && !g_str_equal(kind, "dart"))
        return tutti_refuse_booster(error, kind);
    if (objective == NULL)
        return tutti_refuse_booster(error, id);
    if (find_number(shape, "num_target", 1) > 1)
        return tutti_refuse_booster(error, "multi-output");
    if (find_number(tutti_json_next(tutti_json_find(model, "trees"), NULL),
                    "tree_param/size_leaf_vector", 1) > 1)
        return tutti_refuse_booster(error, "multi_output_tree");

    self = tutti_booster_new(objective, find_number(shape, "num_feature", 0),
                             fmax(find_number(shape, "num_class", 1), 1));
    if (self == NULL)
        return NULL;
    self->setting = find_number(tutti_json_find(learner, "objective"), objective->setting, 1);
    self->n_parallel =
        MAX(tutti_as_index(find_number(model, "gbtree_model_param/num_parallel_tree", 1)), 1);
    return read_features(self, learner, model) &&
                   read_start(self, tutti_json_find(shape, "base_score")) &&
                   read_trees(self, model, find_either(booster, "weight_drop", "model/weight_drop"),
                              find_number(learner, "attributes/best_iteration", -1), run, error)
               ? g_steal_pointer(&self)
               : NULL;
}
