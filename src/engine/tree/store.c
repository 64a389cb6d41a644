#include "engine/tree/store.h"

#include "engine/base/variant.h"

#include <math.h>

/* A tree's nodes, an array for each field. */
typedef struct {
    guint32 *left, *features;
    guint8 *last_left, *missing_right;
    double *values; /* Of a leaf: its value, or its top class. */
    guint16 *n_shares;
} Columns;

static void
columns_clear(Columns *self)
{
    g_free(self->left);
    g_free(self->features);
    g_free(self->last_left);
    g_free(self->missing_right);
    g_free(self->values);
    g_free(self->n_shares);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Columns, columns_clear)

static gsize
count_items(GVariant *record, const char *key, const char *type)
{
    g_autoptr(GVariant) array = tutti_variant_get(record, key, type);

    return array != NULL ? g_variant_n_children(array) : 0;
}

GVariant *
tutti_cuts_to_variant(const TuttiCuts *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_autoptr(GArray) limits = g_array_sized_new(FALSE, FALSE, sizeof(double), 1);
    g_autofree guint8 *counts = g_new(guint8, self->n_features);

    for (guint i = 0; i < self->n_features; i++) {
        counts[i] = self->features[i].n_bins - 1;
        g_array_append_vals(limits, self->features[i].limits + 1, counts[i]);
    }
    tutti_variant_put_array(&record, "counts", "y", counts, self->n_features);
    tutti_variant_put_array(&record, "limits", "d", limits->data, limits->len);
    return g_variant_builder_end(&record);
}

static gboolean
read_feature_cuts(TuttiFeatureCuts *cuts, const TuttiInput *input, const double *limits,
                  guint n_limits)
{
    cuts->is_category = input->numbers == NULL;
    cuts->n_bins = n_limits + 1;
    cuts->limits[TUTTI_BIN_MISSING] = cuts->is_category ? -1 : -INFINITY;
    for (guint bin = 1; bin < TUTTI_MAX_BINS; bin++) {
        double limit = cuts->limits[bin] = bin <= n_limits ? limits[bin - 1] : INFINITY;

        if (!(limit >= cuts->limits[bin - 1]))
            return FALSE;
        if (cuts->is_category && bin <= n_limits && (limit < 0 || limit >= input->n_levels))
            return FALSE;
    }
    return cuts->is_category || cuts->limits[n_limits] == INFINITY;
}

TuttiCuts *
tutti_cuts_from_variant(GVariant *record, const TuttiInput *features, guint n_features)
{
    g_autofree guint8 *counts = tutti_variant_dup_array(record, "counts", "y", n_features);
    g_autofree double *limits = NULL;
    g_autofree TuttiCuts *self = NULL;
    gsize n_limits = 0;

    if (counts == NULL)
        return NULL;
    for (guint i = 0; i < n_features; i++)
        n_limits += counts[i];
    limits = tutti_variant_dup_array(record, "limits", "d", n_limits);
    if (limits == NULL)
        return NULL;

    self = g_malloc0(sizeof *self + n_features * sizeof *self->features);
    self->n_features = n_features;
    for (gsize i = 0, first = 0; i < n_features; first += counts[i++])
        if (!read_feature_cuts(&self->features[i], &features[i], limits + first, counts[i]))
            return NULL;
    return g_steal_pointer(&self);
}

/* Sets and shares are stored in the order of the nodes that use them. */
GVariant *
tutti_tree_to_variant(const TuttiTree *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    gsize n = self->n_nodes, n_sets = 0, n_shares = 0;
    g_auto(Columns) nodes = {g_new(guint32, n), g_new(guint32, n), g_new(guint8, n),
                             g_new(guint8, n),  g_new0(double, n), g_new0(guint16, n)};
    g_autofree TuttiBinSet *sets = g_new(TuttiBinSet, self->n_sets);
    g_autofree guint16 *classes = g_new(guint16, self->n_shares);
    g_autofree double *shares = g_new(double, self->n_shares);

    for (guint32 i = 0; i < n; i++) {
        const TuttiNode *node = &self->nodes[i];

        nodes.left[i] = node->left;
        nodes.features[i] = node->feature;
        nodes.last_left[i] = node->last_left;
        nodes.missing_right[i] = node->missing_right;
        if (node->is_category)
            sets[n_sets++] = self->sets[node->set];
        if (!tutti_tree_is_leaf(self, i))
            continue;
        nodes.values[i] = self->n_classes > 0 ? node->top_class : node->value;
        nodes.n_shares[i] = self->n_classes > 0 ? node->n_shares : 0;
        for (guint k = 0; k < nodes.n_shares[i]; k++, n_shares++) {
            classes[n_shares] = self->shares[node->first_share + k].class_index;
            shares[n_shares] = self->shares[node->first_share + k].share;
        }
    }
    tutti_variant_put_array(&record, "left", "u", nodes.left, n);
    tutti_variant_put_array(&record, "feature", "u", nodes.features, n);
    tutti_variant_put_array(&record, "last-left", "y", nodes.last_left, n);
    tutti_variant_put_array(&record, "missing-right", "y", nodes.missing_right, n);
    tutti_variant_put_array(&record, "value", "d", nodes.values, n);
    tutti_variant_put_array(&record, "share-count", "q", nodes.n_shares, n);
    tutti_variant_put_array(&record, "sets", "y", sets, n_sets * sizeof *sets);
    tutti_variant_put_array(&record, "share-class", "q", classes, n_shares);
    tutti_variant_put_array(&record, "share", "d", shares, n_shares);
    return g_variant_builder_end(&record);
}

static gboolean
read_leaf(TuttiTree *self, const Columns *nodes, guint32 i)
{
    TuttiNode *node = &self->nodes[i];
    double value = nodes->values[i];

    node->last_left = TUTTI_MAX_BINS - 1;
    if (self->n_classes == 0) {
        node->value = value;
        return isfinite(value);
    }
    if (!(value >= 0 && value < self->n_classes) ||
        nodes->n_shares[i] > G_MAXUINT32 - self->n_shares)
        return FALSE;
    node->top_class = (guint16)value;
    node->first_share = self->n_shares;
    node->n_shares = nodes->n_shares[i];
    self->n_shares += node->n_shares;
    return TRUE;
}

/* Children that come after their parent leave no way to walk in a circle. */
static gboolean
read_split(TuttiTree *self, const Columns *nodes, guint32 i, const TuttiCuts *cuts)
{
    TuttiNode *node = &self->nodes[i];

    if (node->left < i || node->left >= self->n_nodes - 1 || nodes->features[i] >= cuts->n_features)
        return FALSE;
    node->feature = nodes->features[i];
    node->missing_right = nodes->missing_right[i] != 0;
    node->last_left = nodes->last_left[i];
    if (cuts->features[node->feature].is_category)
        tutti_node_use_set(node, self->n_sets++, node->missing_right);
    return TRUE;
}

static gboolean
read_nodes(TuttiTree *self, GVariant *record, const TuttiCuts *cuts)
{
    gsize n = count_items(record, "left", "au");
    g_auto(Columns) nodes = {
        tutti_variant_dup_array(record, "left", "u", n),
        tutti_variant_dup_array(record, "feature", "u", n),
        tutti_variant_dup_array(record, "last-left", "y", n),
        tutti_variant_dup_array(record, "missing-right", "y", n),
        tutti_variant_dup_array(record, "value", "d", n),
        tutti_variant_dup_array(record, "share-count", "q", n),
    };
    g_autofree guint8 *has_parent = g_new0(guint8, n + 1);

    if (n == 0 || n > G_MAXINT32 || nodes.features == NULL || nodes.last_left == NULL ||
        nodes.missing_right == NULL || nodes.values == NULL || nodes.n_shares == NULL)
        return FALSE;
    self->n_nodes = n;
    self->nodes = g_new0(TuttiNode, n);
    for (guint32 i = 0; i < n; i++) {
        guint32 left = self->nodes[i].left = nodes.left[i];

        if (has_parent[i] != (i > 0))
            return FALSE;
        if (left == i ? !read_leaf(self, &nodes, i) : !read_split(self, &nodes, i, cuts))
            return FALSE;
        if (left != i && (has_parent[left]++ > 0 || has_parent[left + 1]++ > 0))
            return FALSE;
    }
    return TRUE;
}

static gboolean
read_shares(TuttiTree *self, GVariant *record)
{
    g_autofree guint16 *classes =
        tutti_variant_dup_array(record, "share-class", "q", self->n_shares);
    g_autofree double *shares = tutti_variant_dup_array(record, "share", "d", self->n_shares);

    if (classes == NULL || shares == NULL)
        return FALSE;
    self->shares = g_new(TuttiShare, self->n_shares);
    for (guint32 i = 0; i < self->n_shares; i++) {
        self->shares[i] = (TuttiShare){classes[i], shares[i]};
        if (classes[i] >= self->n_classes || !(shares[i] >= 0 && shares[i] <= 1))
            return FALSE;
    }
    return TRUE;
}

gboolean
tutti_tree_from_variant(TuttiTree *self, GVariant *record, const TuttiCuts *cuts, guint n_classes)
{
    *self = (TuttiTree){.n_classes = n_classes};
    if (!read_nodes(self, record, cuts))
        return FALSE;
    if (self->n_sets > 0)
        self->sets =
            tutti_variant_dup_array(record, "sets", "y", self->n_sets * sizeof *self->sets);
    return (self->n_sets == 0 || self->sets != NULL) &&
           (self->n_shares == 0 || read_shares(self, record));
}
