#include "engine/import/boosters/trees.h"

#include "engine/base/memory.h"
#include "engine/metrics/sort.h"
#include "engine/model/model.h"
#include "engine/model/sweep.h"
#include "engine/table/levels.h"

/* Any table of this many thresholds is valid, whether or not the last is infinite. */
#define TABLE_SIZE (TUTTI_MAX_RANK - 1)

/* What the splits on one feature ask about. */
typedef struct {
    guint place;         /* In the schema. */
    const double *codes; /* Of each level, ascending; NULL for a number. */
    guint n_levels;
    guint8 *is_listed; /* By level: whether a split may send it another way than a missing one. */
    gboolean lists_all;
    GArray *values; /* The thresholds, or the listed levels. */
    guint first_table;
} Asked;

typedef struct {
    const TuttiBooster *booster;
    Asked *asked; /* By the booster's feature. */
    TuttiEnsemble *ensemble;
} Builder;

static void
builder_clear(Builder *self)
{
    for (guint i = 0; i < self->booster->n_features; i++) {
        g_free(self->asked[i].is_listed);
        g_clear_pointer(&self->asked[i].values, g_array_unref);
    }
    g_free(self->asked);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builder, builder_clear)

typedef void (*LevelFunc)(const Asked *asked, guint level, gpointer data);

/* An ordered category is split like a number, on its codes. */
static void
visit_right_levels(const Builder *self, const TuttiBoosterNode *split, LevelFunc visit,
                   gpointer data)
{
    const Asked *asked = &self->asked[split->feature];
    const guint32 *codes;
    guint n_codes;

    if (!(split->flags & TUTTI_SPLIT_ON_CODES)) {
        for (guint level = 0; level < asked->n_levels; level++)
            if (split->flags & TUTTI_SPLIT_ZERO_IS_MISSING && asked->codes[level] == 0
                    ? split->flags & TUTTI_SPLIT_MISSING_RIGHT
                    : asked->codes[level] > split->value)
                visit(asked, level, data);
        return;
    }
    codes = tutti_booster_codes_of(self->booster, split, &n_codes);
    for (guint i = 0; i < n_codes; i++)
        for (guint level = tutti_lower_bound(asked->codes, asked->n_levels, codes[i]);
             level < asked->n_levels && asked->codes[level] == codes[i]; level++)
            visit(asked, level, data);
}

static void
list_level(const Asked *asked, guint level, gpointer data)
{
    asked->is_listed[level] = TRUE;
}

static void
gather(Builder *self, const TuttiBoosterNode *split)
{
    Asked *asked = &self->asked[split->feature];

    if (asked->codes == NULL)
        g_array_append_val(asked->values, split->value);
    else if (split->flags & TUTTI_SPLIT_MISSING_RIGHT)
        asked->lists_all = TRUE;
    else if (!asked->lists_all)
        visit_right_levels(self, split, list_level, NULL);
}

static void
add_tables(GArray *tables, Asked *asked, gboolean zero_is_missing)
{
    gboolean is_category = asked->codes != NULL;
    guint n_kept = 0;
    double *values;

    for (guint level = 0; level < asked->n_levels; level++)
        if (asked->lists_all || asked->is_listed[level])
            g_array_append_vals(asked->values, &(double){level}, 1);
    g_array_sort(asked->values, tutti_compare_doubles);
    values = (double *)asked->values->data;
    for (guint i = 0; i < asked->values->len; i++)
        if (n_kept == 0 || values[i] > values[n_kept - 1])
            values[n_kept++] = values[i];
    g_array_set_size(asked->values, n_kept);
    asked->first_table = tables->len;
    if (is_category)
        g_array_append_vals(
            tables, (TuttiSplitTable[]){tutti_split_table_make(asked->place, TRUE, values, n_kept)},
            1);
    for (guint first = 0; !is_category && first < n_kept; first += TABLE_SIZE) {
        TuttiSplitTable table = tutti_split_table_make(asked->place, FALSE, values + first,
                                                       MIN(TABLE_SIZE, n_kept - first));

        table.zero_is_missing = zero_is_missing;
        g_array_append_val(tables, table);
    }
}

typedef struct {
    const TuttiSplitTable *table;
    guint8 *bits;
} Set;

static void
add_to_set(const Asked *asked, guint level, gpointer data)
{
    const Set *set = data;
    guint32 rank = tutti_split_table_rank_level(set->table, (gint32)level);

    set->bits[rank / 8] |= 1 << rank % 8;
}

static void
build_split(const Builder *self, TuttiTree *tree, const TuttiBoosterNode *split, TuttiNode *node,
            guint32 *n_filled)
{
    const Asked *asked = &self->asked[split->feature];
    guint missing_right = split->flags & TUTTI_SPLIT_MISSING_RIGHT;
    Set set = {&self->ensemble->tables[asked->first_table]};

    if (asked->codes == NULL) {
        guint rank =
            tutti_lower_bound((double *)asked->values->data, asked->values->len, split->value);

        *node = (TuttiNode){split->left, rank % TABLE_SIZE + 1, missing_right,
                            .table = asked->first_table + rank / TABLE_SIZE};
        if (tree->set_starts != NULL)
            tree->set_starts[split->left / 2] = tree->n_set_bytes;
        return;
    }
    *node = (TuttiNode){split->left, .table = asked->first_table};
    tree->set_starts[split->left / 2] = *n_filled;
    set.bits = tree->sets + *n_filled;
    set.bits[0] = missing_right << TUTTI_RANK_MISSING;
    visit_right_levels(self, split, add_to_set, &set);
    tutti_node_use_set(node, set.bits, set.table->n_values);
    *n_filled += tutti_split_table_set_size(set.table);
}

static gsize
count_set_bytes(const Builder *self, const TuttiBoosterNode *nodes, gsize n_nodes)
{
    gsize bytes = 0;

    for (gsize i = 0; i < n_nodes; i++)
        if (nodes[i].left >= 0 && self->asked[nodes[i].feature].codes != NULL)
            bytes += tutti_split_table_set_size(
                &self->ensemble->tables[self->asked[nodes[i].feature].first_table]);
    return bytes;
}

static TuttiTree
build_tree(const Builder *self, const TuttiBoosterNode *nodes, guint n_nodes)
{
    TuttiTree tree = {.n_nodes = n_nodes, .n_set_bytes = count_set_bytes(self, nodes, n_nodes)};
    guint32 n_filled = 0;
    gint32 n_leaves = 0;

    tree.nodes = g_new(TuttiNode, n_nodes);
    tree.leaves = g_new(TuttiLeafValue, tutti_tree_n_leaves(&tree));
    tree.covers = g_new(float, tutti_tree_n_leaves(&tree));
    if (tree.n_set_bytes > 0) {
        tree.sets = g_malloc0((gsize)tree.n_set_bytes + TUTTI_SET_PADDING);
        tree.set_starts = g_new(guint32, n_nodes / 2);
    }
    for (guint i = 0; i < n_nodes; i++) {
        if (nodes[i].left >= 0) {
            build_split(self, &tree, &nodes[i], &tree.nodes[i], &n_filled);
            continue;
        }
        tree.leaves[n_leaves].value = nodes[i].value;
        tree.covers[n_leaves] = (float)nodes[i].cover;
        tree.nodes[i] = (TuttiNode){~n_leaves++};
    }
    tutti_tree_plan_sweeps(&tree);
    return tree;
}

gboolean
tutti_booster_build_trees(const TuttiFeatureMap *map, guint most_trees, TuttiEnsemble *ensemble,
                          GError **error)
{
    const TuttiBooster *booster = map->booster;
    const TuttiBoosterNode *nodes = (const TuttiBoosterNode *)booster->nodes->data;
    g_auto(Builder) self = {booster, g_new0(Asked, booster->n_features), ensemble};
    GArray *tables = g_array_new(FALSE, FALSE, sizeof(TuttiSplitTable));
    guint n_trees = MIN(most_trees, booster->ends->len);
    guint n_nodes = g_array_index(booster->ends, guint32, n_trees - 1);
    gsize set_bytes;

    for (guint i = 0; i < map->schema->n_features; i++) {
        guint n_levels = map->schema->features[i].n_levels;

        self.asked[map->features[i]] =
            (Asked){i, map->codes->pdata[i], n_levels, g_new0(guint8, n_levels),
                    .values = g_array_new(FALSE, FALSE, sizeof(double))};
    }
    for (guint i = 0; i < n_nodes; i++)
        if (nodes[i].left >= 0)
            gather(&self, &nodes[i]);
    for (guint i = 0; i < map->schema->n_features; i++)
        add_tables(tables, &self.asked[map->features[i]],
                   (booster->features[map->features[i]].flags & TUTTI_SPLIT_ZERO_IS_MISSING) != 0);
    *ensemble = (TuttiEnsemble){.n_tables = tables->len};
    ensemble->tables = (TuttiSplitTable *)g_array_free(tables, FALSE);

    /* A tree counts the bytes of its sets in 32 bits. */
    set_bytes = count_set_bytes(&self, nodes, n_nodes);
    if (!tutti_memory_check(set_bytes > G_MAXINT32 ? G_MAXDOUBLE : set_bytes + 32.0 * n_nodes,
                            error))
        return FALSE;
    ensemble->trees = g_new(TuttiTree, n_trees);
    while (ensemble->n_trees < n_trees) {
        const TuttiBoosterNode *own = tutti_booster_tree(booster, ensemble->n_trees, &n_nodes);

        ensemble->trees[ensemble->n_trees++] = build_tree(&self, own, n_nodes);
    }
    return TRUE;
}

void
tutti_booster_finish_row(const TuttiBooster *booster, double *scores)
{
    if (booster->n_scores > 1)
        tutti_softmax(scores, booster->n_scores);
    else
        *scores = tutti_link_undo(booster->objective->link, *scores);
}
