#include "engine/tree/newton-search.h"

#include "engine/base/machine.h"
#include "engine/base/random.h"
#include "engine/tree/crew.h"

#include <math.h>

/* With this many rows each, threads do better to sum their own rows for all features and merge
 * than to share the features and all read every row. */
#define MIN_SHARD_ROWS 2048
/* Rows times features, or bins, that are worth a thread. */
#define MIN_PARALLEL_WORK 4096

/* `summed` gets its histogram from its rows, and `derived`, if any, from its parent's. */
typedef struct {
    TuttiNewtonSearch *search;
    const TuttiGrower *grower;
    TuttiLeaf *summed, *derived;
    gboolean by_shard;
    guint n_tasks;
    TuttiDivision best[TUTTI_MAX_SHARDS][2];
} Step;

static gsize
n_cells(guint n_features)
{
    return (gsize)n_features * TUTTI_HISTOGRAM_STRIDE;
}

gsize
tutti_newton_search_leaf_memory(guint n_features)
{
    return n_cells(n_features) * sizeof(TuttiPacked);
}

static TuttiPacked *
shard_histogram(const Step *step, guint shard)
{
    gsize size = n_cells(step->grower->bins->cuts->n_features);

    return shard == 0 ? step->summed->memory : step->search->by_shard + (shard - 1) * size;
}

static void
add_shard(const Step *step, guint shard, TuttiPacked *histogram, guint first, guint end)
{
    guint32 begin = step->summed->ranges[shard].begin;

    tutti_histogram_add_rows(histogram, step->search->panels, first, end,
                             step->grower->rows + begin, step->summed->ranges[shard].end - begin,
                             step->search->gradients, step->grower->run);
}

static void
sum_shard(gpointer data, guint shard)
{
    const Step *step = data;
    const TuttiCuts *cuts = step->grower->bins->cuts;

    tutti_histogram_clear(shard_histogram(step, shard), cuts, 0, cuts->n_features);
    add_shard(step, shard, shard_histogram(step, shard), 0, cuts->n_features);
}

static void
sum_features(const Step *step, guint first, guint end)
{
    const TuttiCuts *cuts = step->grower->bins->cuts;
    TuttiPacked *histogram = step->summed->memory;

    if (step->by_shard) {
        for (guint shard = 1; shard < step->grower->n_shards; shard++)
            tutti_histogram_add(histogram, shard_histogram(step, shard), cuts, first, end);
        return;
    }
    tutti_histogram_clear(histogram, cuts, first, end);
    for (guint shard = 0; shard < step->grower->n_shards; shard++)
        add_shard(step, shard, histogram, first, end);
}

static gboolean
has_rows_to_split(const TuttiNewtonSearch *self, const TuttiLeaf *leaf)
{
    return leaf != NULL && leaf->n_rows >= 2 * (gsize)self->min_leaf;
}

/* FALSE where the leaf is too light to split. `feature` is one that has been cumulated. */
static gboolean
find_terms(const Step *step, const TuttiLeaf *leaf, guint feature, TuttiNewtonTerms *terms)
{
    const TuttiPacked *cells = (TuttiPacked *)leaf->memory + n_cells(feature);
    gint32 hessian;

    *terms = step->search->terms;
    terms->total = cells[step->grower->bins->cuts->features[feature].n_bins - 1];
    terms->seed = tutti_seed_derive(terms->seed, leaf->node);
    hessian = tutti_packed_hessian(terms->total);
    terms->hessian_per_row = (double)hessian / (double)leaf->n_rows;
    if (step->search->min_leaf > 1)
        terms->min_hessian = MAX(terms->min_hessian,
                                 (gint32)((step->search->min_leaf - 0.5) * terms->hessian_per_row));
    return hessian / 2 >= terms->min_hessian;
}

static void
search_leaf(const Step *step, const TuttiLeaf *leaf, guint first, guint end, TuttiDivision *best)
{
    const gboolean *allowed = step->search->features;
    TuttiNewtonTerms terms;

    if (!has_rows_to_split(step->search, leaf) || !find_terms(step, leaf, first, &terms))
        return;
    for (guint feature = first; feature < end; feature++)
        if (allowed == NULL || allowed[feature])
            tutti_newton_split(&terms, (TuttiPacked *)leaf->memory + n_cells(feature),
                               step->grower->bins->cuts, feature, best);
}

/* Takes a panel's features at a time, so that their cells are searched while in the cache. */
static void
search_features(gpointer data, guint task)
{
    Step *step = data;
    const TuttiCuts *cuts = step->grower->bins->cuts;
    guint first = tutti_part_begin(cuts->n_features, step->n_tasks, task);
    guint last = tutti_part_begin(cuts->n_features, step->n_tasks, task + 1);
    TuttiDivision best[2] = {0};

    while (first < last) {
        guint end = MIN(last, (first / TUTTI_PANEL_WIDTH + 1) * TUTTI_PANEL_WIDTH);

        sum_features(step, first, end);
        if (tutti_run_is_cancelled(step->grower->run))
            break;
        tutti_histogram_cumulate(step->summed->memory, cuts, first, end);
        search_leaf(step, step->summed, first, end, &best[0]);
        if (has_rows_to_split(step->search, step->derived)) {
            tutti_histogram_subtract(step->derived->memory, step->summed->memory, cuts, first, end);
            search_leaf(step, step->derived, first, end, &best[1]);
        }
        first = end;
    }
    memcpy(step->best[task], best, sizeof best);
}

static void
search(TuttiCriterion *criterion, TuttiGrower *grower, TuttiLeaf *parent, TuttiLeaf *const *leaves)
{
    TuttiNewtonSearch *self = (TuttiNewtonSearch *)criterion;
    const TuttiCuts *cuts = grower->bins->cuts;
    guint n_shards = grower->n_shards;
    Step step = {.search = self, .grower = grower, .summed = leaves[0], .n_tasks = 1};

    if (parent != NULL) {
        guint smaller = leaves[1]->n_rows < leaves[0]->n_rows;
        gpointer unused = leaves[!smaller]->memory;

        step.summed = leaves[smaller];
        step.derived = leaves[!smaller];
        step.derived->memory = parent->memory;
        parent->memory = unused;
        if (!has_rows_to_split(self, step.derived))
            return;
    }

    step.by_shard = n_shards > 1 && step.summed->n_rows >= (gsize)n_shards * MIN_SHARD_ROWS;
    if (step.by_shard)
        tutti_tasks_run(n_shards, n_shards, sum_shard, &step);
    if (cuts->n_features * (step.summed->n_rows + TUTTI_MAX_BINS) >= MIN_PARALLEL_WORK)
        step.n_tasks = n_shards;
    tutti_tasks_run(n_shards, step.n_tasks, search_features, &step);

    for (guint task = 0; task < step.n_tasks; task++) {
        tutti_division_keep_best(&step.summed->best, &step.best[task][0]);
        if (step.derived != NULL)
            tutti_division_keep_best(&step.derived->best, &step.best[task][1]);
    }
}

void
tutti_newton_search_init(TuttiNewtonSearch *self, const TuttiPanels *panels, guint n_shards)
{
    gsize size = tutti_newton_search_leaf_memory(panels->bins->cuts->n_features);

    *self = (TuttiNewtonSearch){
        .criterion = {.search = search},
        .panels = panels,
        .min_leaf = 1,
        .by_shard = tutti_pages_new((n_shards - 1) * size),
    };
}

void
tutti_newton_search_clear(TuttiNewtonSearch *self)
{
    g_aligned_free(self->by_shard);
}
