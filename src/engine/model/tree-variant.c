#include "engine/model/tree-variant.h"

#include "engine/base/variant.h"
#include "engine/model/sweep.h"

#include <float.h>
#include <math.h>

#define SHARE_TOLERANCE 1e-6

/* Adds an array that the caller then fills. */
static gpointer
put_blank(GVariantBuilder *record, const char *key, const char *type, gsize size)
{
    gpointer items = g_malloc(size);

    tutti_variant_put(
        record, key,
        g_variant_new_from_data(G_VARIANT_TYPE(type), items, size, TRUE, g_free, items));
    return items;
}

static void
put_nodes(const TuttiTree *self, GVariantBuilder *record)
{
    gsize n_splits = self->n_nodes / 2;
    guint32 *left = put_blank(record, "left", "au", self->n_nodes * sizeof *left);
    guint32 *tables = put_blank(record, "table", "au", n_splits * sizeof *tables);
    guint8 *ranks = put_blank(record, "rank", "ay", n_splits);
    guint8 *missing_right = put_blank(record, "missing-right", "ay", n_splits);

    for (guint32 i = 0; i < self->n_nodes; i++) {
        TuttiNode node = self->nodes[i];

        left[i] = MAX(node.left, 0);
        if (node.left < 0)
            continue;
        tables[node.left / 2] = node.table;
        ranks[node.left / 2] = node.is_category ? 0 : node.rank;
        missing_right[node.left / 2] = node.missing_right;
    }
}

static void
put_classes(const TuttiTree *self, GVariantBuilder *record)
{
    gsize n_leaves = tutti_tree_n_leaves(self);
    guint16 *classes = put_blank(record, "class", "aq", n_leaves * sizeof *classes);
    guint16 *counts = put_blank(record, "share-count", "aq", n_leaves * sizeof *counts);
    guint16 *share_classes =
        put_blank(record, "share-class", "aq", self->n_shares * sizeof *share_classes);
    double *shares = put_blank(record, "share", "ad", self->n_shares * sizeof *shares);

    for (gsize i = 0; i < n_leaves; i++) {
        TuttiLeafValue leaf = self->leaves[i];

        classes[i] = leaf.top_class;
        counts[i] = leaf.n_shares;
        for (gsize k = 0; k < leaf.n_shares; k++) {
            *share_classes++ = self->share_classes[leaf.first_share + k];
            *shares++ = self->shares[leaf.first_share + k];
        }
    }
}

GVariant *
tutti_tree_to_variant(const TuttiTree *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    put_nodes(self, &record);
    tutti_variant_lend_array(&record, "set-start", "u", self->set_starts, self->n_nodes / 2);
    tutti_variant_lend_array(&record, "sets", "y", self->sets, self->n_set_bytes);
    if (self->n_classes > 0)
        put_classes(self, &record);
    else
        tutti_variant_lend_array(&record, "value", "d", self->leaves, tutti_tree_n_leaves(self));
    /* GVariant has no single-precision type, so these are stored as their 32 bits. */
    tutti_variant_lend_array(&record, "cover", "u", self->covers, tutti_tree_n_leaves(self));
    return g_variant_builder_end(&record);
}

/* A stored array, read where it lies. */
typedef struct {
    GVariant *owner;
    gconstpointer items;
    gsize n;
} Array;

static void
array_clear(Array *self)
{
    g_clear_pointer(&self->owner, g_variant_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Array, array_clear)

/* Empty where the key is absent. */
static Array
get_array(GVariant *record, const char *key, const char *type, gsize item_size)
{
    Array self = {tutti_variant_get(record, key, type)};

    if (self.owner != NULL)
        self.items = g_variant_get_fixed_array(self.owner, &self.n, item_size);
    return self;
}

static gboolean
read_sets(TuttiTree *self, GVariant *record)
{
    g_auto(Array) sets = get_array(record, "sets", "ay", 1);

    if (sets.n == 0 || sets.n > G_MAXUINT32 || self->n_nodes == 1)
        return TRUE;
    self->n_set_bytes = sets.n;
    self->sets = memcpy(g_malloc0(sets.n + TUTTI_SET_PADDING), sets.items, sets.n);
    self->set_starts = tutti_variant_dup_array(record, "set-start", "u", self->n_nodes / 2);
    return self->set_starts != NULL;
}

static gboolean
read_test(TuttiTree *self, TuttiNode *node, const TuttiSplitTable *table)
{
    if (!table->is_category && self->set_starts != NULL)
        self->set_starts[node->left / 2] = self->n_set_bytes;
    if (!table->is_category)
        return node->rank >= 1 && node->rank <= table->n_values;
    if (self->set_starts == NULL ||
        self->set_starts[node->left / 2] + tutti_split_table_set_size(table) > self->n_set_bytes)
        return FALSE;
    tutti_node_use_set(node, tutti_tree_set_of(self, node), table->n_values);
    return TRUE;
}

/* Each pair of children has one parent, which comes before it, so there is no circle to walk in. */
static gboolean
read_nodes(TuttiTree *self, GVariant *record, const TuttiSplitTable *tables, guint n_tables)
{
    g_auto(Array) lefts = get_array(record, "left", "au", sizeof(guint32));
    g_auto(Array) owners = get_array(record, "table", "au", sizeof(guint32));
    g_auto(Array) ranks = get_array(record, "rank", "ay", 1);
    g_auto(Array) sides = get_array(record, "missing-right", "ay", 1);
    gsize n_splits = lefts.n / 2;
    g_autofree guint8 *has_parent = g_new0(guint8, n_splits + 1);
    gint32 n_leaves = 0;

    if (lefts.n % 2 == 0 || lefts.n > G_MAXINT32 || owners.n != n_splits || ranks.n != n_splits ||
        sides.n != n_splits)
        return FALSE;
    self->n_nodes = lefts.n;
    self->nodes = g_new(TuttiNode, lefts.n);
    if (!read_sets(self, record))
        return FALSE;
    for (guint32 i = 0; i < self->n_nodes; i++) {
        guint32 left = ((const guint32 *)lefts.items)[i], split = left / 2, table;

        if (left == 0) {
            self->nodes[i] = (TuttiNode){~n_leaves++};
            continue;
        }
        if (left <= i || left % 2 == 0 || split >= n_splits || has_parent[split]++ > 0)
            return FALSE;
        table = ((const guint32 *)owners.items)[split];
        self->nodes[i] = (TuttiNode){(gint32)left, ((const guint8 *)ranks.items)[split],
                                     ((const guint8 *)sides.items)[split] != 0, .table = table};
        if (table >= n_tables || !read_test(self, &self->nodes[i], &tables[table]))
            return FALSE;
    }
    return (gsize)n_leaves == n_splits + 1;
}

static gboolean
shares_are_sound(const TuttiTree *self, TuttiLeafValue leaf)
{
    double total = 0;

    for (gsize i = leaf.first_share; i < (gsize)leaf.first_share + leaf.n_shares; i++) {
        if (self->share_classes[i] >= self->n_classes || self->shares[i] < 0)
            return FALSE;
        total += self->shares[i];
    }
    return leaf.n_shares == 0 || fabs(total - 1) < SHARE_TOLERANCE;
}

static gboolean
read_classes(TuttiTree *self, GVariant *record)
{
    g_auto(Array) classes = get_array(record, "class", "aq", sizeof(guint16));
    g_auto(Array) counts = get_array(record, "share-count", "aq", sizeof(guint16));
    gsize n_leaves = tutti_tree_n_leaves(self), n_shares = 0;

    if (classes.n != n_leaves || counts.n != n_leaves)
        return FALSE;
    self->leaves = g_new(TuttiLeafValue, n_leaves);
    for (gsize i = 0; i < n_leaves; n_shares += self->leaves[i++].n_shares)
        self->leaves[i] = (TuttiLeafValue){.first_share = n_shares,
                                           .n_shares = ((const guint16 *)counts.items)[i],
                                           .top_class = ((const guint16 *)classes.items)[i]};
    self->n_shares = n_shares;
    self->share_classes = tutti_variant_dup_array(record, "share-class", "q", n_shares);
    self->shares = tutti_variant_dup_array(record, "share", "d", n_shares);
    if (n_shares > G_MAXUINT32 || self->share_classes == NULL || self->shares == NULL)
        return FALSE;
    for (gsize i = 0; i < n_leaves; i++)
        if (self->leaves[i].top_class >= self->n_classes ||
            !shares_are_sound(self, self->leaves[i]))
            return FALSE;
    return TRUE;
}

static gboolean
read_covers(TuttiTree *self, GVariant *record)
{
    self->covers = tutti_variant_dup_array(record, "cover", "u", tutti_tree_n_leaves(self));
    for (gsize i = 0; self->covers != NULL && i < tutti_tree_n_leaves(self); i++)
        if (!(self->covers[i] >= 0 && self->covers[i] <= FLT_MAX))
            return FALSE;
    return TRUE;
}

gboolean
tutti_tree_from_variant(TuttiTree *self, GVariant *record, const TuttiSplitTable *tables,
                        guint n_tables, guint n_classes)
{
    *self = (TuttiTree){.n_classes = n_classes};
    if (!read_nodes(self, record, tables, n_tables) || !read_covers(self, record))
        return FALSE;
    tutti_tree_plan_sweeps(self);
    if (n_classes > 0)
        return read_classes(self, record);
    self->leaves = tutti_variant_dup_array(record, "value", "d", tutti_tree_n_leaves(self));
    return self->leaves != NULL;
}
