#include "engine/project/migrate-trees.h"

#include "engine/base/variant.h"

#include <math.h>

#define SET_BYTES 32

/* Each feature's cuts become a table, so that a bin is a rank. */
typedef struct {
    gsize n_features;
    guint8 *counts;
    gboolean *is_category;
} Cuts;

static gsize
count_items(GVariant *record, const char *key, const char *type)
{
    g_autoptr(GVariant) array = tutti_variant_get(record, key, type);

    return array != NULL ? g_variant_n_children(array) : 0;
}

static void
copy_keys(GVariantBuilder *to, GVariant *from, const char *const *keys)
{
    for (; *keys != NULL; keys++) {
        g_autoptr(GVariant) value = tutti_variant_get(from, *keys, "*");

        tutti_variant_put(to, *keys, value);
    }
}

/* NULL where the record is damaged. Only a number's limits end with infinity. */
static GVariant *
migrate_cuts(GVariant *record, Cuts *cuts)
{
    gsize n_features = count_items(record, "counts", "ay"), n_limits = 0;
    g_autofree double *limits = NULL;
    GVariantBuilder tables;

    cuts->counts = tutti_variant_dup_array(record, "counts", "y", n_features);
    for (gsize i = 0; i < n_features; i++)
        n_limits += cuts->counts[i];
    limits = tutti_variant_dup_array(record, "limits", "d", n_limits);
    if (limits == NULL)
        return NULL;

    cuts->n_features = n_features;
    cuts->is_category = g_new(gboolean, n_features);
    g_variant_builder_init(&tables, G_VARIANT_TYPE("a(uad)"));
    for (gsize i = 0, first = 0; i < n_features; first += cuts->counts[i++]) {
        gsize n = cuts->counts[i];

        cuts->is_category[i] = n == 0 || limits[first + n - 1] != INFINITY;
        g_variant_builder_add(
            &tables, "(u@ad)", (guint32)i,
            g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, limits + first, n, sizeof *limits));
    }
    return g_variant_builder_end(&tables);
}

/* A leaf named itself as its child, and sets lay in the order of their nodes. */
static void
migrate_splits(GVariantBuilder *tree, GVariant *record, const guint32 *left, gsize n,
               const Cuts *cuts)
{
    g_autofree guint32 *features = tutti_variant_dup_array(record, "feature", "u", n);
    g_autofree guint8 *bins = tutti_variant_dup_array(record, "last-left", "y", n);
    g_autofree guint8 *sides = tutti_variant_dup_array(record, "missing-right", "y", n);
    g_autofree guint32 *children = g_new0(guint32, n), *tables = g_new0(guint32, n);
    g_autofree guint32 *set_starts = g_new0(guint32, n);
    g_autofree guint8 *ranks = g_new0(guint8, n), *missing_right = g_new0(guint8, n);
    guint32 n_sets = 0;

    if (features == NULL || bins == NULL || sides == NULL)
        return;
    for (gsize i = 0; i < n; i++) {
        guint32 split = left[i] / 2, feature = features[i];

        if (left[i] == i)
            continue;
        if (left[i] >= n || feature >= cuts->n_features)
            return;
        children[i] = left[i];
        tables[split] = feature;
        missing_right[split] = sides[i];
        if (cuts->is_category[feature])
            set_starts[split] = SET_BYTES * n_sets++;
        else
            ranks[split] = MIN(bins[i], cuts->counts[feature]);
    }
    tutti_variant_put_array(tree, "left", "u", children, n);
    tutti_variant_put_array(tree, "table", "u", tables, n / 2);
    tutti_variant_put_array(tree, "rank", "y", ranks, n / 2);
    tutti_variant_put_array(tree, "missing-right", "y", missing_right, n / 2);
    tutti_variant_put_array(tree, "set-start", "u", set_starts, n / 2);
}

/* Every node had a value, which in a tree of classes was the top class. */
static void
migrate_leaves(GVariantBuilder *tree, GVariant *record, const guint32 *left, gsize n,
               gboolean of_classes)
{
    g_autofree double *values = tutti_variant_dup_array(record, "value", "d", n);
    g_autofree guint16 *counts = tutti_variant_dup_array(record, "share-count", "q", n);
    g_autofree guint16 *classes = g_new(guint16, n);
    gsize n_leaves = 0;

    if (values == NULL || counts == NULL)
        return;
    for (gsize i = 0; i < n; i++) {
        values[n_leaves] = values[i];
        counts[n_leaves] = counts[i];
        classes[n_leaves] =
            values[i] >= 0 && values[i] < G_MAXUINT16 ? (guint16)values[i] : G_MAXUINT16;
        n_leaves += left[i] == i;
    }
    if (!of_classes) {
        tutti_variant_put_array(tree, "value", "d", values, n_leaves);
        return;
    }
    tutti_variant_put_array(tree, "class", "q", classes, n_leaves);
    tutti_variant_put_array(tree, "share-count", "q", counts, n_leaves);
    copy_keys(tree, record, (const char *const[]){"share-class", "share", NULL});
}

static GVariant *
migrate_tree(GVariant *record, const Cuts *cuts, gboolean of_classes)
{
    GVariantBuilder tree = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    gsize n = count_items(record, "left", "au");
    g_autofree guint32 *left = tutti_variant_dup_array(record, "left", "u", n);

    migrate_splits(&tree, record, left, n, cuts);
    migrate_leaves(&tree, record, left, n, of_classes);
    copy_keys(&tree, record, (const char *const[]){"sets", NULL});
    return g_variant_builder_end(&tree);
}

static GVariant *
migrate_trees(GVariant *rounds, const Cuts *cuts, gboolean of_classes)
{
    GVariantBuilder all = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (gsize r = 0; r < g_variant_n_children(rounds); r++) {
        g_autoptr(GVariant) round = g_variant_get_child_value(rounds, r);
        g_autoptr(GVariant) trees = tutti_variant_get(round, "trees", "aa{sv}");

        for (gsize i = 0; trees != NULL && i < g_variant_n_children(trees); i++) {
            g_autoptr(GVariant) tree = g_variant_get_child_value(trees, i);

            g_variant_builder_add_value(&all, migrate_tree(tree, cuts, of_classes));
        }
    }
    return g_variant_builder_end(&all);
}

static void
gather_figure(GVariantBuilder *model, GVariant *rounds, const char *key)
{
    GVariantBuilder figures = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("ad"));

    for (gsize r = 0; r < g_variant_n_children(rounds); r++) {
        g_autoptr(GVariant) round = g_variant_get_child_value(rounds, r);
        double figure = NAN;

        tutti_variant_read(round, key, "d", &figure);
        g_variant_builder_add(&figures, "d", figure);
    }
    tutti_variant_put(model, key, g_variant_builder_end(&figures));
}

GVariant *
tutti_migrate_boosted_trees(GVariant *model)
{
    static const char *const kept[] = {"scheme", "stop",     "rate", "classes-present",
                                       "start",  "held-out", NULL};
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_autoptr(GVariant) stored_cuts = tutti_variant_get(model, "cuts", "a{sv}");
    g_autoptr(GVariant) rounds = tutti_variant_get(model, "rounds", "aa{sv}");
    g_autofree char *scheme = NULL;
    Cuts cuts = {0};

    tutti_variant_read(model, "scheme", "s", &scheme);
    tutti_variant_put_string(&record, "kind", "boosted-trees");
    copy_keys(&record, model, kept);
    tutti_variant_put(&record, "tables", migrate_cuts(stored_cuts, &cuts));
    if (rounds != NULL) {
        tutti_variant_put(&record, "trees",
                          migrate_trees(rounds, &cuts, g_strcmp0(scheme, "samme") == 0));
        gather_figure(&record, rounds, "alpha");
        gather_figure(&record, rounds, "error");
        gather_figure(&record, rounds, "largest-miss");
    }
    g_free(cuts.counts);
    g_free(cuts.is_category);
    return g_variant_builder_end(&record);
}
