/* LightGBM's text: lines of KEY=VALUE about the model, then a block of them for each tree. */
#include "engine/import/boosters/parsers.h"

#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/table/label.h"

/* What LightGBM writes for infinity. */
#define ENDLESS 1e300

enum {
    LEFT,
    RIGHT,
    FEATURE,
    THRESHOLD,
    DECISION,
    VALUE,
    COUNT,
    STARTS,
    WORDS,
    N_LISTS
};

static const char *const list_keys[N_LISTS] = {
    "left_child=", "right_child=", "split_feature=",  "threshold=",     "decision_type=",
    "leaf_value=", "leaf_count=",  "cat_boundaries=", "cat_threshold=",
};

/* A decision has two flags, and above them what counts as missing. */
enum {
    IS_CATEGORY = 1,
    MISSING_LEFT = 2
};
enum {
    NOTHING_MISSING,
    ZERO_MISSING,
    NAN_MISSING
};

typedef struct {
    const char *at, *end;
} Span;

static gboolean
next_line(Span *text, Span *line)
{
    const char *feed;

    if (text->at == text->end)
        return FALSE;
    feed = memchr(text->at, '\n', text->end - text->at);
    *line = (Span){text->at, feed != NULL ? feed : text->end};
    line->end -= line->end > line->at && line->end[-1] == '\r';
    text->at = feed != NULL ? feed + 1 : text->end;
    return TRUE;
}

static gboolean
starts_with(Span line, const char *prefix)
{
    return (gsize)(line.end - line.at) >= strlen(prefix) &&
           memcmp(line.at, prefix, strlen(prefix)) == 0;
}

/* What follows `key` on the first line that starts with it; both ends are NULL without one. */
static Span
find_line(Span text, const char *key)
{
    for (Span line; next_line(&text, &line);)
        if (starts_with(line, key))
            return (Span){line.at + strlen(key), line.end};
    return (Span){0};
}

/* The lines before the next tree, or before the trees' end. Moves `text` past the line that ends
 * them, and tells whether a tree follows. */
static Span
take_block(Span *text, gboolean *has_next)
{
    const char *start = text->at;

    for (Span line; next_line(text, &line);) {
        *has_next = starts_with(line, "Tree=");
        if (*has_next || starts_with(line, "end of trees"))
            return (Span){start, line.at};
    }
    *has_next = FALSE;
    return (Span){0};
}

static TuttiJson
as_packed(Span value)
{
    return (TuttiJson){.text = value.at, .size = value.end - value.at, .kind = TUTTI_JSON_PACKED};
}

static double
find_number(Span text, const char *key)
{
    Span value = find_line(text, key);
    TuttiJson packed = as_packed(value);

    return value.at != NULL ? tutti_json_to_number(&packed) : NAN;
}

static char **
dup_words(Span text, const char *key)
{
    Span value = find_line(text, key);
    g_autofree char *line =
        value.at != NULL ? g_utf8_make_valid(value.at, value.end - value.at) : g_strdup("");

    return g_strsplit(line, " ", TUTTI_MAX_COLUMNS + 1);
}

/* The categories that go left, as bits in words of 32. Splits take the words in turn. */
static gboolean
read_codes(TuttiBooster *self, const TuttiTreeLists *lists, gint32 set, gint32 *n_words_used)
{
    gint32 first = tutti_as_index(tutti_tree_lists_get(lists, STARTS, set));
    gint32 end = tutti_as_index(tutti_tree_lists_get(lists, STARTS, (gsize)set + 1));
    guint place = self->codes->len;

    if (first < 0 || end < first || end - first > G_MAXINT32 / 32 ||
        (gsize)(end - first) > tutti_tree_lists_count(lists, WORDS) - *n_words_used)
        return FALSE;
    *n_words_used += end - first;
    g_array_set_size(self->codes, place + 1);
    for (gint32 i = first; i < end; i++) {
        double word = tutti_tree_lists_get(lists, WORDS, i);

        if (!(word >= 0 && word <= G_MAXUINT32))
            return FALSE;
        for (guint32 bits = (guint32)word; bits != 0; bits &= bits - 1)
            g_array_append_vals(self->codes, &(guint32){(i - first) * 32 + __builtin_ctz(bits)}, 1);
    }
    g_array_index(self->codes, guint32, place) = self->codes->len - place - 1;
    return TRUE;
}

/* The file numbers its leaves apart, from −1 down. Here they follow the splits. */
static gint32
read_child(const TuttiTreeLists *lists, guint side, gsize split)
{
    double child = tutti_tree_lists_get(lists, side, split);

    return tutti_as_index(child < 0 ? tutti_tree_lists_count(lists, LEFT) - child - 1 : child);
}

static gboolean
read_split(TuttiBooster *self, const TuttiTreeLists *lists, gsize i, gint32 *n_words_used,
           TuttiBoosterNode *node)
{
    gint32 left = read_child(lists, LEFT, i), right = read_child(lists, RIGHT, i);
    gint32 feature = tutti_as_index(tutti_tree_lists_get(lists, FEATURE, i));
    gint32 decision = tutti_as_index(tutti_tree_lists_get(lists, DECISION, i));
    double threshold = tutti_tree_lists_get(lists, THRESHOLD, i);
    gint32 missing = decision >> 2 & 3;

    if (left < 0 || right < 0 || decision < 0 || (guint)feature >= self->n_features)
        return FALSE;
    if (decision & IS_CATEGORY) {
        *node = (TuttiBoosterNode){right, left, feature, TUTTI_SPLIT_ON_CODES, self->codes->len};
        return read_codes(self, lists, tutti_as_index(threshold), n_words_used);
    }
    *node =
        (TuttiBoosterNode){left, right, feature, 0, threshold >= ENDLESS ? INFINITY : threshold};
    /* Where training had no missing value, one counts as 0. */
    if (missing == NOTHING_MISSING ? threshold < 0 : !(decision & MISSING_LEFT))
        node->flags |= TUTTI_SPLIT_MISSING_RIGHT;
    if (missing == ZERO_MISSING)
        node->flags |= TUTTI_SPLIT_ZERO_IS_MISSING;
    return TRUE;
}

static gboolean
read_tree(TuttiBooster *self, Span block, GError **error)
{
    g_auto(TuttiTreeLists) lists = {0};
    g_autofree TuttiBoosterNode *nodes = NULL;
    gint32 n_words_used = 0;
    gsize n_splits;

    if (find_number(block, "is_linear=") > 0)
        return tutti_refuse_booster(error, "linear_tree") != NULL;
    for (guint list = 0; list < N_LISTS; list++) {
        Span value = find_line(block, list_keys[list]);
        TuttiJson packed = as_packed(value);

        lists.of[list] = tutti_json_list_numbers(value.at != NULL ? &packed : NULL);
    }
    n_splits = tutti_tree_lists_count(&lists, LEFT);
    if (tutti_tree_lists_count(&lists, VALUE) != n_splits + 1 ||
        !tutti_memory_check(6.0 * n_splits * sizeof *nodes, error))
        return FALSE;
    nodes = g_new(TuttiBoosterNode, 2 * n_splits + 1);
    for (gsize i = 0; i < n_splits; i++)
        if (!read_split(self, &lists, i, &n_words_used, &nodes[i]))
            return FALSE;
    for (gsize i = 0; i <= n_splits; i++)
        nodes[n_splits + i] =
            (TuttiBoosterNode){-1, -1, .value = tutti_tree_lists_get(&lists, VALUE, i),
                               .cover = fmax(tutti_tree_lists_get(&lists, COUNT, i), 0)};
    return tutti_booster_add_tree(self, nodes, 2 * n_splits + 1);
}

/* The intercept is folded into the first tree, or into each of a forest's. It is taken out again,
 * so that a replay starts from the baseline. */
static gboolean
settle_leaves(TuttiBooster *self, double scale)
{
    for (guint tree = 0; tree < self->ends->len; tree++) {
        guint n_nodes;
        TuttiBoosterNode *nodes = (TuttiBoosterNode *)tutti_booster_tree(self, tree, &n_nodes);
        double sum = 0, cover = 0, mean;

        for (guint i = 0; i < n_nodes; i++) {
            sum += nodes[i].left < 0 ? nodes[i].value * nodes[i].cover : 0;
            cover += nodes[i].left < 0 ? nodes[i].cover : 0;
        }
        mean = tree / self->n_scores < self->n_parallel && cover > 0 ? sum / cover : 0;
        self->start[tree % self->n_scores] += mean * scale;
        for (guint i = 0; i < n_nodes; i++)
            if (nodes[i].left < 0)
                nodes[i].value = (nodes[i].value - mean) * scale;
    }
    return scale > 0 && scale <= G_MAXINT16;
}

/* A number's training values are given as [LOW:HIGH], and a category's as CODE:CODE:… */
static void
read_range(TuttiBoosterFeature *feature, char *info)
{
    TuttiJson packed = as_packed((Span){g_strdelimit(info, ":", ' '), info + strlen(info)});
    g_autoptr(GArray) values = tutti_json_list_numbers(&packed);

    for (guint i = 0; values != NULL && i < values->len; i++) {
        double value = g_array_index(values, double, i);

        feature->low = fmin(feature->low, *info == '[' ? value : 0);
        feature->high = fmax(feature->high, value);
    }
}

static gboolean
read_features(TuttiBooster *self, Span header, Span trailer, GError **error)
{
    g_auto(GStrv) names = dup_words(header, "feature_names=");
    g_auto(GStrv) infos = dup_words(header, "feature_infos=");
    Span pandas = find_line(trailer, "pandas_categorical:");
    g_autofree TuttiJson *lists = NULL;

    if (g_strv_length(names) != self->n_features || g_strv_length(infos) != self->n_features)
        return FALSE;
    for (guint i = 0; i < self->n_features; i++) {
        self->features[i].name = g_strdup(names[i]);
        read_range(&self->features[i], infos[i]);
    }
    if (pandas.at == NULL)
        return TRUE;
    lists = tutti_json_parse(pandas.at, pandas.end - pandas.at, error);
    for (const TuttiJson *list = NULL; (list = tutti_json_next(lists, list)) != NULL;) {
        char **levels =
            self->loose_levels->len < self->n_features ? tutti_json_dup_texts(list) : NULL;

        if (levels == NULL)
            return FALSE;
        g_ptr_array_add(self->loose_levels, levels);
    }
    return lists != NULL;
}

TuttiBooster *
tutti_lightgbm_read(const char *text, gsize size, const TuttiRun *run, GError **error)
{
    gboolean has_tree;
    Span rest = {text, text + size}, header = take_block(&rest, &has_tree);
    g_auto(GStrv) words = dup_words(header, "objective=");
    const TuttiObjective *objective = tutti_objective_find(TUTTI_LIBRARY_LIGHTGBM, words[0]);
    g_autoptr(TuttiBooster) self = NULL;
    double scale = 1;

    if (header.at == NULL)
        return NULL;
    if (objective == NULL)
        return tutti_refuse_booster(error, words[0] != NULL ? words[0] : "custom objective");
    for (char **word = words + 1; *word != NULL; word++) {
        if (g_str_equal(*word, "sqrt"))
            return tutti_refuse_booster(error, "reg_sqrt");
        if (g_str_has_prefix(*word, "sigmoid:"))
            scale = tutti_label_number(*word + strlen("sigmoid:"));
    }
    self = tutti_booster_new(objective, find_number(header, "max_feature_idx=") + 1,
                             find_number(header, "num_tree_per_iteration="));
    while (self != NULL && has_tree) {
        Span block = take_block(&rest, &has_tree);

        if (block.at == NULL || !tutti_run_check(run, error) || !read_tree(self, block, error))
            return NULL;
    }
    if (self == NULL || !read_features(self, header, rest, error))
        return NULL;
    if (find_line(header, "average_output").at != NULL)
        self->n_parallel = MAX(self->ends->len / self->n_scores, 1);
    else if (find_number(rest, "[learning_rate:") > 0)
        self->rate = find_number(rest, "[learning_rate:");
    return settle_leaves(self, scale / self->n_parallel) ? g_steal_pointer(&self) : NULL;
}
