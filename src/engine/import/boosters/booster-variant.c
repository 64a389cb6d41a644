/* The trees are stored, not the file, which may name folders and is several times the size. */
#include "engine/import/boosters/booster.h"

#include "engine/base/variant.h"

#define NODE_TYPE "(iiuudd)"

static const char *const library_ids[] = {"xgboost", "lightgbm", NULL};

static GVariant *
feature_to_variant(const TuttiBoosterFeature *feature)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);

    tutti_variant_put_string(&record, "name", feature->name);
    if (feature->levels != NULL)
        tutti_variant_put(&record, "levels",
                          g_variant_new_strv((const char *const *)feature->levels, -1));
    tutti_variant_put(&record, "low", g_variant_new_double(feature->low));
    tutti_variant_put(&record, "high", g_variant_new_double(feature->high));
    return g_variant_builder_end(&record);
}

GVariant *
tutti_booster_to_variant(const TuttiBooster *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder features = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));
    GVariantBuilder levels = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aas"));

    for (guint i = 0; i < self->n_features; i++)
        g_variant_builder_add_value(&features, feature_to_variant(&self->features[i]));
    for (guint i = 0; i < self->loose_levels->len; i++)
        g_variant_builder_add(&levels, "^as", self->loose_levels->pdata[i]);
    tutti_variant_put_string(&record, "library", library_ids[self->objective->library]);
    tutti_variant_put_string(&record, "objective", self->objective->id);
    tutti_variant_put(&record, "setting", g_variant_new_double(self->setting));
    tutti_variant_put(&record, "rate", g_variant_new_double(self->rate));
    tutti_variant_put(&record, "features", g_variant_builder_end(&features));
    tutti_variant_put(&record, "loose-levels", g_variant_builder_end(&levels));
    tutti_variant_put(&record, "parallel", g_variant_new_uint32(self->n_parallel));
    tutti_variant_put(&record, "skipped", g_variant_new_uint32(self->n_skipped));
    tutti_variant_put_array(&record, "start", "d", self->start, self->n_scores);
    tutti_variant_put(&record, "nodes",
                      g_variant_new_fixed_array(G_VARIANT_TYPE(NODE_TYPE), self->nodes->data,
                                                self->nodes->len, sizeof(TuttiBoosterNode)));
    tutti_variant_put_array(&record, "ends", "u", self->ends->data, self->ends->len);
    tutti_variant_put_array(&record, "codes", "u", self->codes->data, self->codes->len);
    return g_variant_builder_end(&record);
}

static gboolean
read_features(TuttiBooster *self, GVariant *features, GVariant *levels)
{
    for (guint i = 0; i < self->n_features; i++) {
        g_autoptr(GVariant) record = g_variant_get_child_value(features, i);
        TuttiBoosterFeature *feature = &self->features[i];

        tutti_variant_read(record, "name", "s", &feature->name);
        tutti_variant_read(record, "levels", "^as", &feature->levels);
        tutti_variant_read(record, "low", "d", &feature->low);
        tutti_variant_read(record, "high", "d", &feature->high);
        if ((feature->name == NULL) != (self->features[0].name == NULL))
            return FALSE;
    }
    for (gsize i = 0; levels != NULL && i < MIN(g_variant_n_children(levels), self->n_features);
         i++) {
        char **names;

        g_variant_get_child(levels, i, "^as", &names);
        g_ptr_array_add(self->loose_levels, names);
    }
    return TRUE;
}

static gboolean
read_trees(TuttiBooster *self, GVariant *record)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, "nodes", "a" NODE_TYPE);
    g_autoptr(GVariant) codes = tutti_variant_get(record, "codes", "au");
    g_autofree guint32 *ends = NULL;
    const TuttiBoosterNode *nodes;
    gsize n_nodes, n_codes;
    guint n_trees = 0;

    if (stored == NULL)
        return FALSE;
    if (codes != NULL) {
        const guint32 *items = g_variant_get_fixed_array(codes, &n_codes, sizeof *items);

        g_array_append_vals(self->codes, items, MIN(n_codes, G_MAXINT32));
    }
    nodes = g_variant_get_fixed_array(stored, &n_nodes, sizeof *nodes);
    ends = tutti_variant_dup_indices(record, "ends", n_nodes + 1, &n_trees);
    for (guint i = 0, first = 0; ends != NULL && i < n_trees; first = ends[i++])
        if (!tutti_booster_add_tree(self, nodes + first, ends[i] - first))
            return FALSE;
    return self->nodes->len > self->ends->len;
}

TuttiBooster *
tutti_booster_from_variant(GVariant *record)
{
    g_autoptr(GVariant) features = tutti_variant_get(record, "features", "aa{sv}");
    g_autoptr(GVariant) levels = tutti_variant_get(record, "loose-levels", "aas");
    g_autoptr(GVariant) start = tutti_variant_get(record, "start", "ad");
    g_autoptr(TuttiBooster) self = NULL;
    g_autofree char *id = NULL;
    const TuttiObjective *objective;

    tutti_variant_read(record, "objective", "s", &id);
    objective = tutti_objective_find(tutti_variant_read_id(record, "library", library_ids), id);
    if (objective != NULL && features != NULL && start != NULL)
        self = tutti_booster_new(objective, (double)g_variant_n_children(features),
                                 (double)g_variant_n_children(start));
    if (self == NULL)
        return NULL;
    for (guint i = 0; i < self->n_scores; i++)
        g_variant_get_child(start, i, "d", &self->start[i]);
    tutti_variant_read(record, "setting", "d", &self->setting);
    tutti_variant_read(record, "rate", "d", &self->rate);
    tutti_variant_read(record, "parallel", "u", &self->n_parallel);
    tutti_variant_read(record, "skipped", "u", &self->n_skipped);
    return read_features(self, features, levels) && read_trees(self, record) &&
                   tutti_booster_is_whole(self)
               ? g_steal_pointer(&self)
               : NULL;
}
