#include "engine/base/variant.h"
#include "engine/learners/trees/binned.h"
#include "engine/learners/trees/boosted-private.h"
#include "engine/learners/trees/params.h"
#include "engine/tree/store.h"

#include <math.h>

static const char *const scheme_ids[] = {
    [TUTTI_SCHEME_SAMME] = "samme",
    [TUTTI_SCHEME_R2] = "adaboost-r2",
    [TUTTI_SCHEME_GRADIENT] = "gradient",
    NULL,
};

static const char *const stop_ids[] = {
    [TUTTI_STOP_NONE] = "none",         [TUTTI_STOP_PERFECT] = "perfect",
    [TUTTI_STOP_TOO_WEAK] = "too-weak", [TUTTI_STOP_NO_SPLIT] = "no-split",
    [TUTTI_STOP_HELD_OUT] = "held-out", NULL,
};

static GVariant *
round_to_variant(const TuttiRound *round, guint n_trees)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder trees = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < n_trees; i++)
        g_variant_builder_add_value(&trees, tutti_tree_to_variant(&round->trees[i]));
    tutti_variant_put(&record, "trees", g_variant_builder_end(&trees));
    tutti_variant_put(&record, "alpha", g_variant_new_double(round->alpha));
    tutti_variant_put(&record, "error", g_variant_new_double(round->error));
    tutti_variant_put(&record, "largest-miss", g_variant_new_double(round->largest_miss));
    return g_variant_builder_end(&record);
}

GVariant *
tutti_boosted_to_variant(const TuttiBoosted *self)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder rounds = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aa{sv}"));

    for (guint i = 0; i < self->n_rounds; i++)
        g_variant_builder_add_value(&rounds, round_to_variant(&self->rounds[i], self->n_trees));
    tutti_variant_put_string(&record, "scheme", scheme_ids[self->scheme]);
    tutti_variant_put_string(&record, "stop", stop_ids[self->stop]);
    tutti_variant_put(&record, "rate", g_variant_new_double(self->rate));
    tutti_variant_put(&record, "classes-present", g_variant_new_uint32(self->n_present));
    tutti_variant_put(&record, "cuts", tutti_cuts_to_variant(self->cuts));
    tutti_variant_put(&record, "rounds", g_variant_builder_end(&rounds));
    tutti_variant_put_array(&record, "start", "d", self->start, self->n_scores);
    tutti_variant_put_array(&record, "gains", "d", self->gains, self->cuts->n_features);
    tutti_variant_put_array(&record, "held-out", "u", self->held_out.index, self->held_out.n);
    return g_variant_builder_end(&record);
}

/* -1 where the record has none of `ids`. */
static int
read_id(GVariant *record, const char *key, const char *const *ids)
{
    g_autofree char *id = NULL;

    tutti_variant_read(record, key, "s", &id);
    for (int i = 0; ids[i] != NULL; i++)
        if (g_strcmp0(id, ids[i]) == 0)
            return i;
    return -1;
}

static gboolean
read_numbers(GVariant *record, const char *key, double *out, gsize n, double least)
{
    g_autofree double *numbers = tutti_variant_dup_array(record, key, "d", n);

    for (gsize i = 0; numbers != NULL && i < n; i++) {
        if (!isfinite(numbers[i]) || numbers[i] < least)
            return FALSE;
        out[i] = numbers[i];
    }
    return numbers != NULL;
}

static gboolean
read_held_out(TuttiBoosted *self, GVariant *record, const TuttiDataset *dataset)
{
    g_autoptr(GVariant) stored = tutti_variant_get(record, "held-out", "au");
    TuttiRows *rows = &self->held_out;

    if (stored == NULL)
        return TRUE;
    rows->n = g_variant_n_children(stored);
    rows->index = tutti_variant_dup_array(record, "held-out", "u", rows->n);
    for (gsize i = 0; i < rows->n; i++)
        if (rows->index[i] >= dataset->n_rows || (i > 0 && rows->index[i] <= rows->index[i - 1]) ||
            !tutti_target_is_known(dataset->target, rows->index[i]))
            return FALSE;
    return TRUE;
}

static gboolean
read_round(TuttiBoosted *self, GVariant *record)
{
    g_autoptr(GVariant) trees = tutti_variant_get(record, "trees", "aa{sv}");
    TuttiRound *round = tutti_boosted_open_round(self);
    guint n_classes = self->scheme == TUTTI_SCHEME_SAMME ? self->n_classes : 0;

    if (trees == NULL || g_variant_n_children(trees) != self->n_trees ||
        !tutti_variant_read(record, "alpha", "d", &round->alpha) ||
        !tutti_variant_read(record, "error", "d", &round->error) ||
        !tutti_variant_read(record, "largest-miss", "d", &round->largest_miss))
        return FALSE;
    for (guint i = 0; i < self->n_trees; i++) {
        g_autoptr(GVariant) tree = g_variant_get_child_value(trees, i);

        if (!tutti_tree_from_variant(&round->trees[i], tree, self->cuts, n_classes))
            return FALSE;
    }
    return isfinite(round->alpha) && round->alpha > 0 && round->largest_miss >= 0 &&
           (self->scheme == TUTTI_SCHEME_GRADIENT || (round->error >= 0 && round->error <= 1));
}

static gboolean
read_model(TuttiBoosted *self, GVariant *record, GVariant *rounds, const TuttiDataset *dataset)
{
    g_autoptr(GVariant) cuts = tutti_variant_get(record, "cuts", "a{sv}");
    g_autofree TuttiInput *features = tutti_dataset_list_inputs(dataset);
    double least_start = self->scheme == TUTTI_SCHEME_SAMME ? 0 : -INFINITY;
    int stop = read_id(record, "stop", stop_ids);

    self->cuts = tutti_cuts_from_variant(cuts, features, dataset->n_features);
    if (self->cuts == NULL || stop < 0 || !tutti_variant_read(record, "rate", "d", &self->rate) ||
        !tutti_variant_read(record, "classes-present", "u", &self->n_present) ||
        !isfinite(self->rate) || self->n_present > self->n_classes ||
        !read_numbers(record, "start", self->start, self->n_scores, least_start) ||
        !read_numbers(record, "gains", self->gains, dataset->n_features, 0) ||
        !read_held_out(self, record, dataset))
        return FALSE;
    for (gsize i = 0; i < g_variant_n_children(rounds); i++) {
        g_autoptr(GVariant) round = g_variant_get_child_value(rounds, i);

        if (!read_round(self, round))
            return FALSE;
    }
    tutti_boosted_stop(self, stop);
    return TRUE;
}

TuttiModel *
tutti_boosted_from_variant(GVariant *variant, const TuttiDataset *dataset, GError **error)
{
    g_autoptr(GVariant) rounds = tutti_variant_get(variant, "rounds", "aa{sv}");
    g_autoptr(TuttiModel) model = NULL;
    guint n_classes = dataset->target->n_classes;
    int scheme = read_id(variant, "scheme", scheme_ids);
    TuttiBoosted *self;

    if (rounds == NULL || g_variant_n_children(rounds) > TUTTI_MAX_TREES || scheme < 0 ||
        scheme == (n_classes > 0 ? TUTTI_SCHEME_R2 : TUTTI_SCHEME_SAMME) ||
        dataset->n_features == 0)
        return tutti_variant_damaged(error, "model");
    self = tutti_boosted_new(scheme, n_classes, dataset->n_features, g_variant_n_children(rounds));
    model = &self->model;
    if (!read_model(self, variant, rounds, dataset))
        return tutti_variant_damaged(error, "model");
    return g_steal_pointer(&model);
}
