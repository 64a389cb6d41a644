#include "engine/tree/cart.h"

#include "engine/base/machine.h"
#include "engine/base/random.h"
#include "engine/tree/cart-few.h"
#include "engine/tree/crew.h"

/* Rows times features that are worth another thread: in a tree, and in one of its leaves. */
#define MIN_THREAD_WORK 262144
#define MIN_PARALLEL_WORK 2048
#define NO_CLASS G_MAXUINT16

struct TuttiCart {
    TuttiCriterion criterion;
    const TuttiCartSettings *settings;
    TuttiGrower *grower;
    guint n_threads;
    guint8 *cells; /* For each thread. */
    guint32 *features;

    /* Of the tree being grown. */
    const double *weights;
    TuttiRandom random;
    gsize n_rows;
    double *gains;
    TuttiTree tree;

    /* Of the leaf being searched. */
    TuttiCartLeaf leaf;
    double origin; /* What its values are measured from. */
    guint n_present;
    guint16 *present;  /* Its classes, as they are met. */
    guint16 *place_of; /* Each class's place among those. */
    guint n_drawn;
    TuttiDivision found[TUTTI_MAX_SHARDS];
};

/* These two fill in `leaf` from its rows, and return whether their targets differ. */
TUTTI_INLINE gboolean
gather_values(TuttiCart *self, gboolean are_classes)
{
    const double *values = self->settings->values, *weights = self->weights;
    const gint32 *classes = self->settings->classes;
    const guint32 *rows = self->leaf.rows;
    TuttiMass *masses = self->leaf.masses;
    gsize n_rows = self->leaf.n_rows;
    /* Measuring from a value in the leaf keeps the digits that tell its rows apart. */
    double origin = are_classes ? classes[rows[0]] : values[rows[0]];
    TuttiMass total = {0};
    gboolean differ = FALSE;

    for (gsize i = 0; i < n_rows; i++) {
        double value = (are_classes ? classes[rows[i]] : values[rows[i]]) - origin;

        masses[i] = (TuttiMass){weights[rows[i]], weights[rows[i]] * value};
        total += masses[i];
        differ |= value != 0;
    }
    self->origin = origin;
    self->leaf.total = total;
    self->leaf.gain_factor = are_classes ? 2 : 1;
    return differ;
}

static gboolean
gather_classes(TuttiCart *self)
{
    TuttiCartLeaf *leaf = &self->leaf;
    guint n_present = 0;

    for (gsize i = 0; i < leaf->n_rows; i++) {
        gint32 class_index = self->settings->classes[leaf->rows[i]];
        double weight = self->weights[leaf->rows[i]];
        guint16 place = self->place_of[class_index];

        if (G_UNLIKELY(place == NO_CLASS)) {
            place = self->place_of[class_index] = n_present++;
            self->present[place] = class_index;
            leaf->class_weights[place] = 0;
        }
        leaf->classes[i] = place;
        leaf->class_weights[place] += weight;
        leaf->masses[i] = (TuttiMass){weight, weight * place};
    }
    leaf->total = (TuttiMass){0};
    for (guint place = 0; place < n_present; place++) {
        self->place_of[self->present[place]] = NO_CLASS;
        leaf->total += (TuttiMass){1, place} * leaf->class_weights[place];
    }
    self->n_present = n_present;
    leaf->n_classes = n_present > 2 ? n_present : 0;
    leaf->gain_factor = n_present > 2 ? 1 : 2;
    return n_present > 1;
}

static gboolean
gather(TuttiCart *self)
{
    if (self->settings->n_classes == 0)
        return gather_values(self, FALSE);
    return self->settings->n_classes == 2 ? gather_values(self, TRUE) : gather_classes(self);
}

static void
fill_class_leaf(TuttiCart *self, TuttiLeafValue *leaf)
{
    const double *weights = self->leaf.class_weights;
    guint top = 0;

    leaf->first_share = self->grower->shares->len;
    leaf->n_shares = self->n_present > 1 ? self->n_present : 0;
    for (guint place = 0; place < leaf->n_shares; place++) {
        double share = weights[place] / self->leaf.total[0];

        g_array_append_val(self->grower->share_classes, self->present[place]);
        g_array_append_val(self->grower->shares, share);
        if (weights[place] > weights[top] ||
            (weights[place] == weights[top] && self->present[place] < self->present[top]))
            top = place;
    }
    leaf->top_class = self->present[top];
}

static void
fill_leaf(TuttiCart *self, TuttiGrowingNode *draft, gboolean is_mixed)
{
    TuttiLeafValue *leaf = &draft->leaf;

    draft->cover = (float)MIN(self->leaf.total[0], G_MAXFLOAT);
    if (self->settings->n_classes == 0) {
        leaf->value = self->origin + self->leaf.total[1] / self->leaf.total[0];
    } else if (self->settings->n_classes == 2 && !is_mixed) {
        leaf->top_class = (guint16)self->origin;
    } else {
        if (self->settings->n_classes == 2)
            gather_classes(self);
        fill_class_leaf(self, leaf);
    }
}

/* Moves features from those not yet drawn to the places from `first` up to `end`. */
static void
draw_features(TuttiCart *self, guint first, guint end)
{
    guint n_features = self->leaf.bins->cuts->n_features;
    guint32 *features = self->features;
    TuttiRandom random = self->random;

    for (guint place = first; place < end; place++) {
        guint other = place + tutti_random_below(&random, n_features - place);
        guint32 feature = features[other];

        features[other] = features[place];
        features[place] = feature;
    }
    self->random = random;
}

static void
search_features(const TuttiCart *self, guint first, guint end, gpointer cells, TuttiDivision *best)
{
    if (tutti_cart_leaf_has_few(&self->leaf)) {
        tutti_cart_split_few(&self->leaf, self->features + first, end - first, cells, best);
        return;
    }
    for (guint place = first; place < end && !tutti_run_is_cancelled(self->grower->run);
         place += TUTTI_CART_FEATURES_AT_ONCE)
        tutti_cart_split(&self->leaf, self->features + place,
                         MIN(TUTTI_CART_FEATURES_AT_ONCE, end - place), cells, best);
}

static void
search_share(gpointer data, guint task)
{
    TuttiCart *self = data;
    TuttiDivision best = {0};

    search_features(self, tutti_part_begin(self->n_drawn, self->n_threads, task),
                    tutti_part_begin(self->n_drawn, self->n_threads, task + 1),
                    self->cells + task * tutti_cart_split_memory(self->settings->n_classes), &best);
    self->found[task] = best;
}

static void
find_division(TuttiCart *self, TuttiDivision *best)
{
    guint n_features = self->leaf.bins->cuts->n_features, n_tried = self->settings->n_tried;

    self->n_drawn = n_tried > 0 ? MIN(n_tried, n_features) : n_features;
    /* Any feature that parts two rows is as good as another. */
    if (self->leaf.n_rows == 2)
        self->n_drawn = 1;
    draw_features(self, 0, self->n_drawn);
    if (self->leaf.n_rows * self->n_drawn < MIN_PARALLEL_WORK ||
        tutti_cart_leaf_has_few(&self->leaf)) {
        search_features(self, 0, self->n_drawn, self->cells, best);
    } else {
        tutti_tasks_run(self->n_threads, self->n_threads, search_share, self);
        for (guint task = 0; task < self->n_threads; task++)
            tutti_division_keep_best(best, &self->found[task]);
    }
    /* Where none of those drawn can split the leaf, more are drawn. */
    for (guint place = self->n_drawn; !best->found && place < n_features; place++) {
        draw_features(self, place, place + 1);
        search_features(self, place, place + 1, self->cells, best);
    }
}

static void
search(TuttiCriterion *criterion, TuttiGrower *grower, TuttiLeaf *parent, TuttiLeaf *const *leaves)
{
    TuttiCart *self = (TuttiCart *)criterion;

    for (guint i = 0; i < (parent != NULL ? 2 : 1); i++) {
        TuttiLeaf *leaf = leaves[i];
        gboolean is_mixed;

        self->leaf.rows = grower->rows + leaf->ranges[0].begin;
        self->leaf.n_rows = leaf->n_rows;
        is_mixed = gather(self);
        if (is_mixed && leaf->may_split && leaf->n_rows >= 2 * (gsize)self->leaf.min_leaf)
            find_division(self, &leaf->best);
        if (leaf->best.found)
            self->leaf.matters[leaf->best.feature] |= leaf->best.proves;
        else
            fill_leaf(self, &g_array_index(grower->drafts, TuttiGrowingNode, leaf->node), is_mixed);
    }
}

TuttiCart *
tutti_cart_new(const TuttiBins *bins, const TuttiCartSettings *settings, const TuttiRun *run)
{
    TuttiCart *self = g_new0(TuttiCart, 1);
    guint n_classes = settings->n_classes;
    gsize cells_size;

    self->criterion = (TuttiCriterion){.search = search, .fills_leaves = TRUE};
    self->settings = settings;
    self->grower = tutti_grower_new(bins, 1, 0, run);
    self->n_threads = CLAMP(bins->n_rows * bins->cuts->n_features / MIN_THREAD_WORK, 1,
                            (guint)MIN(tutti_run_threads(run), TUTTI_MAX_SHARDS));
    cells_size = self->n_threads * tutti_cart_split_memory(n_classes);
    self->cells = memset(tutti_pages_new(cells_size), 0, cells_size);
    self->features = g_new(guint32, bins->cuts->n_features);
    self->leaf = (TuttiCartLeaf){
        .bins = bins,
        .min_leaf = MAX(settings->min_leaf, 1),
        .masses = tutti_pages_new(bins->n_rows * sizeof(TuttiMass)),
        .classes = g_new(guint16, n_classes > 0 ? bins->n_rows : 0),
        .class_weights = g_new(double, n_classes),
        .matters = g_new0(gboolean, bins->cuts->n_features),
    };
    self->present = g_new(guint16, n_classes);
    self->place_of = g_new(guint16, n_classes);
    for (guint c = 0; c < n_classes; c++)
        self->place_of[c] = NO_CLASS;
    return self;
}

void
tutti_cart_free(TuttiCart *self)
{
    tutti_grower_free(self->grower);
    g_aligned_free(self->cells);
    g_aligned_free(self->leaf.masses);
    g_free(self->features);
    g_free(self->leaf.classes);
    g_free(self->leaf.matters);
    g_free(self->leaf.class_weights);
    g_free(self->present);
    g_free(self->place_of);
    g_free(self);
}

double
tutti_cart_memory(gsize n_rows, guint n_classes, guint n_threads)
{
    return (double)n_rows *
               (sizeof(TuttiMass) + 3 * sizeof(guint32) + 2 * sizeof(TuttiGrowingNode)) +
           (double)tutti_cart_split_memory(n_classes) * n_threads;
}

static void
grow(gpointer data)
{
    TuttiCart *self = data;
    TuttiPolicy policy = {.max_depth = self->settings->max_depth};

    self->tree =
        tutti_grower_grow(self->grower, &self->criterion, policy, self->n_rows, self->gains);
    self->tree.n_classes = self->settings->n_classes;
}

TuttiTree
tutti_cart_grow(TuttiCart *self, const double *weights, guint64 seed, double *gains)
{
    const TuttiBins *bins = self->leaf.bins;
    gsize n_rows = 0;

    for (guint feature = 0; feature < bins->cuts->n_features; feature++)
        self->features[feature] = feature;
    for (gsize row = 0; row < bins->n_rows; row++) {
        self->grower->rows[n_rows] = row;
        n_rows += weights[row] > 0;
    }
    self->weights = weights;
    self->random = (TuttiRandom){seed};
    self->n_rows = n_rows;
    self->gains = gains;
    tutti_crew_lead(self->n_threads, grow, self);
    return self->tree;
}
