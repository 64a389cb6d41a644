#include "engine/import/boosters/booster.h"

#include "engine/base/limits.h"

/* No number of such answers overflows the floats that XGBoost adds them in. */
#define LARGEST_ANSWER 1e28
#define LARGEST_COVER 1e30

static gboolean
is_count(double value, guint most)
{
    return value >= 1 && value <= most && value == floor(value);
}

TuttiBooster *
tutti_booster_new(const TuttiObjective *objective, double n_features, double n_scores)
{
    gboolean is_softmax =
        objective->answers == TUTTI_ANSWERS_CLASSES && objective->link == TUTTI_LINK_NONE;
    TuttiBooster *self;

    if (!is_count(n_features, TUTTI_MAX_COLUMNS) || !is_count(n_scores, TUTTI_MAX_CLASSES) ||
        is_softmax != (n_scores > 1))
        return NULL;
    self = g_atomic_rc_box_new0(TuttiBooster);
    self->objective = objective;
    self->setting = self->rate = 1;
    self->n_features = (guint)n_features;
    self->features = g_new(TuttiBoosterFeature, self->n_features);
    for (guint i = 0; i < self->n_features; i++)
        self->features[i] = (TuttiBoosterFeature){.low = NAN, .high = NAN};
    self->loose_levels = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    self->n_scores = (guint)n_scores;
    self->start = g_new0(double, self->n_scores);
    self->n_parallel = 1;
    self->nodes = g_array_new(FALSE, FALSE, sizeof(TuttiBoosterNode));
    self->ends = g_array_new(FALSE, FALSE, sizeof(guint32));
    self->codes = g_array_new(FALSE, FALSE, sizeof(guint32));
    return self;
}

static gboolean
has_codes(const TuttiBooster *self, double place)
{
    return place >= 0 && place < self->codes->len &&
           g_array_index(self->codes, guint32, (gsize)place) < self->codes->len - (gsize)place;
}

/* The libraries decide once for each feature whether its zeros are missing. */
static gboolean
note_split(TuttiBooster *self, const TuttiBoosterNode *split)
{
    TuttiBoosterFeature *feature;

    if (split->feature >= self->n_features || isnan(split->value) ||
        (split->flags & TUTTI_SPLIT_ON_CODES && !has_codes(self, split->value)))
        return FALSE;
    feature = &self->features[split->feature];
    if (feature->is_used && (feature->flags ^ split->flags) & TUTTI_SPLIT_ZERO_IS_MISSING)
        return FALSE;
    feature->flags |= split->flags;
    feature->is_used = TRUE;
    return TRUE;
}

gboolean
tutti_booster_add_tree(TuttiBooster *self, const TuttiBoosterNode *nodes, gsize n_nodes)
{
    guint32 first = self->nodes->len, n_kept = 1;
    TuttiBoosterNode *kept;

    if (n_nodes == 0 || n_nodes > G_MAXINT32 - first)
        return FALSE;
    kept = &g_array_index(g_array_set_size(self->nodes, first + n_nodes), TuttiBoosterNode, first);
    kept[0] = nodes[0];
    for (guint32 i = 0; i < n_kept; i++) {
        TuttiBoosterNode *node = &kept[i];

        if (node->left < 0) {
            if (!(fabs(node->value) <= LARGEST_ANSWER && node->cover <= LARGEST_COVER))
                return FALSE;
            node->cover = MAX(node->cover, 0);
            continue;
        }
        /* A circle would run out of room. */
        if ((gsize)node->left >= n_nodes || (guint32)node->right >= n_nodes ||
            n_kept + 2 > n_nodes || !note_split(self, node))
            return FALSE;
        kept[n_kept] = nodes[node->left];
        kept[n_kept + 1] = nodes[node->right];
        node->left = (gint32)n_kept++;
        node->right = (gint32)n_kept++;
    }
    g_array_set_size(self->nodes, first + n_kept);
    g_array_append_val(self->ends, self->nodes->len);
    return TRUE;
}

gboolean
tutti_booster_is_whole(const TuttiBooster *self)
{
    for (guint i = 0; i < self->n_scores; i++)
        if (!(fabs(self->start[i]) <= LARGEST_ANSWER))
            return FALSE;
    return isfinite(self->rate) && self->n_scores > 0 && self->n_parallel > 0 &&
           self->ends->len % ((gsize)self->n_scores * self->n_parallel) == 0;
}

const TuttiBoosterNode *
tutti_booster_tree(const TuttiBooster *self, guint tree, guint *n_nodes)
{
    guint first = tree > 0 ? g_array_index(self->ends, guint32, tree - 1) : 0;

    *n_nodes = g_array_index(self->ends, guint32, tree) - first;
    return &g_array_index(self->nodes, TuttiBoosterNode, first);
}

TuttiBooster *
tutti_booster_ref(TuttiBooster *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
booster_clear(gpointer data)
{
    TuttiBooster *self = data;

    for (guint i = 0; i < self->n_features; i++) {
        g_free(self->features[i].name);
        g_strfreev(self->features[i].levels);
    }
    g_free(self->features);
    g_free(self->start);
    g_ptr_array_unref(self->loose_levels);
    g_array_unref(self->nodes);
    g_array_unref(self->ends);
    g_array_unref(self->codes);
}

void
tutti_booster_unref(TuttiBooster *self)
{
    g_atomic_rc_box_release_full(self, booster_clear);
}
