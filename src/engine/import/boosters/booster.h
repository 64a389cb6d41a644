/* The trees of an XGBoost or LightGBM file, in one form, before they have met any data. Immutable
 * once read. */
#pragma once

#include "engine/import/boosters/objective.h"

/* The bits of a split's `flags`. */
enum {
    TUTTI_SPLIT_MISSING_RIGHT = 1,
    TUTTI_SPLIT_ZERO_IS_MISSING = 2,
    TUTTI_SPLIT_ON_CODES = 4,
};

typedef struct {
    gint32 left, right; /* Within its tree. `left` is below 0 in a leaf. */
    guint32 feature, flags;
    /* A leaf's answer; or the highest number that goes left; or the place in the booster's `codes`
     * of the categories that go right. */
    double value;
    double cover; /* Of a leaf. */
} TuttiBoosterNode;

typedef struct {
    char *name;       /* NULL where the model has no names. */
    char **levels;    /* The name of each code; NULL where the file does not say. */
    double low, high; /* LightGBM's range of training values; else NaN. */
    guint32 flags;    /* Those of all its splits together. */
    gboolean is_used;
} TuttiBoosterFeature;

typedef struct {
    const TuttiObjective *objective;
    double setting; /* The objective's own, such as Tweedie's power. */
    double rate;    /* 1 where the file does not say. */
    guint n_features;
    TuttiBoosterFeature *features;
    /* Lists of names, one for each column that was a pandas category, in order. LightGBM does not
     * say which columns those were. */
    GPtrArray *loose_levels;

    guint n_scores;   /* 1, or the number of classes. The trees take them in turn. */
    double *start;    /* For each score. */
    guint n_parallel; /* So many turns were grown at once, as a forest. */
    guint n_skipped;  /* Rounds that the file has after its best. */

    GArray *nodes; /* TuttiBoosterNode, each tree breadth first, with children side by side. */
    GArray *ends;  /* guint32: where each tree's nodes end. */
    GArray *codes; /* guint32: lists of a count and so many codes. */
} TuttiBooster;

/* With blank features and no trees. NULL where a count is no whole number within the limits. */
TuttiBooster *tutti_booster_new(const TuttiObjective *objective, double n_features,
                                double n_scores);

/* Adds the tree whose root is the first of `nodes`, in whatever order they are. FALSE unless it is
 * sound. */
gboolean tutti_booster_add_tree(TuttiBooster *self, const TuttiBoosterNode *nodes, gsize n_nodes);
/* Whether the trees make whole rounds, and the other figures are in range. */
gboolean tutti_booster_is_whole(const TuttiBooster *self);

const TuttiBoosterNode *tutti_booster_tree(const TuttiBooster *self, guint tree, guint *n_nodes);

static inline const guint32 *
tutti_booster_codes_of(const TuttiBooster *self, const TuttiBoosterNode *split, guint *n_codes)
{
    const guint32 *list = &g_array_index(self->codes, guint32, (gsize)split->value);

    *n_codes = list[0];
    return list + 1;
}

/* For project files. NULL unless the untrusted record is sound. */
GVariant *tutti_booster_to_variant(const TuttiBooster *self);
TuttiBooster *tutti_booster_from_variant(GVariant *record);

TuttiBooster *tutti_booster_ref(TuttiBooster *self);
void tutti_booster_unref(TuttiBooster *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiBooster, tutti_booster_unref)
