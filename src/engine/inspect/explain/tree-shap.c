/* Runs a tree's steps (tree-steps.h) for a block of rows at a time, eight to a vector. A row's
 * result does not depend on the rows beside it. */
#include "engine/base/machine.h"
#include "engine/base/memory.h"
#include "engine/inspect/explain/tree-steps.h"
#include "engine/learners/jobs.h"
#include "engine/model/router.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define LANES 8
#define BLOCK_ROWS 128
#define BLOCK_VECTORS (BLOCK_ROWS / LANES)

/* Each chunk makes every tree's steps anew. */
#define MOST_CHUNK_ROWS 4096

/* Sums in floats move to doubles this often, before small terms start to be lost in them. */
#define STEPS_PER_FLUSH 512

typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef gint32 Ints __attribute__((vector_size(LANES * sizeof(gint32))));
typedef Floats Line[BLOCK_VECTORS];

/* Writes each row's entry of a table. */
typedef void (*PickFunc)(Floats *out, const TuttiCaseTable *table, const Ints *cases);

typedef struct {
    const TuttiShapley *job;
    const TuttiEnsemble *ensemble;
    const TuttiTree *tree;
    const TuttiTreeSteps *steps;
    const TuttiRouter *router;
    gsize chunk_start, first, n_rows; /* `first` is in the chunk. */

    /* By depth: the cases, then for each node the product and both sides' H. Then each slot's gain.
     */
    Line *lines;
    gsize room;
} Block;

typedef struct {
    const TuttiShapley *job;
    const TuttiAdditive *sum;
    const TuttiTree *trees;
    gsize chunk;
} Work;

TUTTI_INLINE gsize
count_level_lines(const TuttiTreeSteps *steps)
{
    return 1 + 3 * (gsize)steps->n_nodes;
}

TUTTI_INLINE Line *
level_at(const Block *self, gsize depth)
{
    return self->lines + depth * count_level_lines(self->steps);
}

static void
find_sides_slowly(const Block *self, guint32 node, gint32 *cases)
{
    const TuttiRouter *router = self->router;
    const TuttiNode *split = &self->tree->nodes[node];
    const TuttiFeature *feature =
        &self->job->dataset->features[self->ensemble->tables[split->table].feature];

    for (gsize i = 0; router->ranks != NULL && i < self->n_rows; i++)
        cases[i] = TUTTI_CASE_LEFT +
                   tutti_set_has(tutti_tree_set_of(self->tree, split),
                                 router->ranks[split->table * router->stride + self->first + i]);
    for (gsize i = 0; router->ranks == NULL && i < self->n_rows; i++) {
        gsize row = tutti_rows_at(self->job->rows, self->chunk_start + self->first + i);

        cases[i] =
            TUTTI_CASE_LEFT + tutti_ensemble_goes_right(self->ensemble, self->tree, node,
                                                        split->is_category ? feature->codes[row]
                                                                           : feature->numbers[row]);
    }
    for (gsize i = self->n_rows; i % LANES != 0; i++)
        cases[i] = TUTTI_CASE_STRAYED;
}

TUTTI_INLINE void
find_cases(const Block *self, const TuttiTreeStep *step, gsize n_vectors, Ints *cases)
{
    const TuttiRouter *router = self->router;
    TuttiNode split = self->tree->nodes[step->node];
    const Ints *earlier = (const Ints *)level_at(self, step->earlier);

    if (router->ranks == NULL || split.is_category) {
        find_sides_slowly(self, step->node, (gint32 *)cases);
    } else {
        const guint8 *restrict ranks = router->ranks + split.table * router->stride + self->first;
        gint32 *restrict sides = (gint32 *)cases;

        for (gsize i = 0; i < BLOCK_ROWS; i++)
            sides[i] = (guint8)(TUTTI_CASE_LEFT + tutti_node_sends_right(&split, ranks[i]));
    }
    for (gsize v = 0; step->earlier > 0 && v < n_vectors; v++)
        cases[v] &= earlier[v] == step->earlier_case;
}

TUTTI_INLINE void
take_step(const Block *self, const TuttiTreeStep *step, gsize n_vectors, PickFunc pick)
{
    gsize n_nodes = self->steps->n_nodes;
    Line *above = level_at(self, step->depth - 1), *own = level_at(self, step->depth);
    Floats *gains = level_at(self, self->steps->depth + 1)[step->slot];
    const Ints *cases = (const Ints *)own, *cases_above = (const Ints *)above;
    const TuttiFactors *factors = self->steps->factors + step->split * n_nodes;
    TuttiStepKind kind = step->kind;

    if (kind != TUTTI_STEP_UP)
        find_cases(self, step, n_vectors, (Ints *)own);
    for (gsize q = 0; q < n_nodes; q++, factors++) {
        Floats *product = own[1 + 3 * q], *product_above = above[1 + 3 * q];
        Floats *out = above[2 + 3 * q + step->side], a, b, c, d;
        const Floats *left = step->leaves & 1 ? product : own[2 + 3 * q];
        const Floats *right = step->leaves & 2 ? product : own[3 + 3 * q];
        TuttiFactors f = *factors;

        for (gsize v = 0; kind == TUTTI_STEP_DOWN && v < n_vectors; v++) {
            pick(&a, &f.arrive, &cases_above[v]);
            product[v] = product_above[v] * a;
        }
        for (gsize v = 0; kind == TUTTI_STEP_TWIG && v < n_vectors; v++) {
            pick(&a, &f.arrive, &cases_above[v]);
            pick(&b, &f.sum[0], &cases[v]);
            pick(&c, &f.gain[0], &cases[v]);
            a *= product_above[v];
            out[v] = a * b;
            gains[v] += a * c;
        }
        for (gsize v = 0; kind == TUTTI_STEP_UP && v < n_vectors; v++) {
            Floats x = left[v], y = right[v];

            pick(&a, &f.sum[0], &cases[v]);
            pick(&b, &f.sum[1], &cases[v]);
            pick(&c, &f.gain[0], &cases[v]);
            pick(&d, &f.gain[1], &cases[v]);
            out[v] = x * a + y * b;
            gains[v] += x * c + y * d;
        }
    }
}

TUTTI_INLINE void
flush(const Block *self)
{
    const TuttiTreeSteps *steps = self->steps;
    Line *gains = level_at(self, steps->depth + 1);
    double scale = steps->scale;

    for (guint slot = 0; slot < steps->n_slots; slot++) {
        const float *own = (const float *)gains[slot];
        double *values = self->job->values + steps->players[slot] * self->job->rows.n +
                         self->chunk_start + self->first;

        for (gsize i = 0; i < self->n_rows; i++)
            values[i] += scale * own[i];
    }
}

TUTTI_INLINE void
run_steps(const Block *self, gsize n_vectors, PickFunc pick)
{
    const TuttiTreeSteps *steps = self->steps;
    gsize stretch = MAX(STEPS_PER_FLUSH, 4 * steps->n_slots);

    for (gsize first = 0; first < steps->n_steps; first += stretch) {
        memset(level_at(self, steps->depth + 1), 0, steps->n_slots * sizeof(Line));
        for (gsize i = first; i < MIN(first + stretch, steps->n_steps); i++)
            take_step(self, &steps->steps[i], n_vectors, pick);
        flush(self);
    }
}

static inline void
pick_by_lane(Floats *out, const TuttiCaseTable *table, const Ints *cases)
{
    for (int lane = 0; lane < LANES; lane++)
        (*out)[lane] = table->of_case[(*cases)[lane]];
}

#ifdef __x86_64__
TUTTI_VECTOR_TARGET static inline void
pick_at_once(Floats *out, const TuttiCaseTable *table, const Ints *cases)
{
    __m128 half = _mm_loadu_ps(table->of_case);

    *out = _mm256_permutevar_ps(_mm256_set_m128(half, half), (__m256i)*cases);
}
#else
#define pick_at_once pick_by_lane
#endif

/* A whole block has loops of a known length. */
TUTTI_VECTOR_TARGET static void
run_in_vectors(const Block *self, gsize n_vectors)
{
    if (n_vectors == BLOCK_VECTORS)
        run_steps(self, BLOCK_VECTORS, pick_at_once);
    else
        run_steps(self, n_vectors, pick_at_once);
}

static gboolean
prepare_lines(Block *self, GError **error)
{
    const TuttiTreeSteps *steps = self->steps;
    gsize wanted = (steps->depth + 1) * count_level_lines(steps) + steps->n_slots;

    if (wanted > self->room) {
        if (!tutti_memory_check(2.0 * wanted * sizeof(Line), error))
            return FALSE;
        g_aligned_free(self->lines);
        self->lines = g_aligned_alloc(self->room = 2 * wanted, sizeof(Line), sizeof(Line));
    }
    /* Above the root, every product is 1. */
    memset(self->lines, 0, sizeof(Line));
    for (gsize q = 0; q < steps->n_nodes; q++)
        for (gsize v = 0; v < BLOCK_VECTORS; v++)
            self->lines[1 + 3 * q][v] = (Floats){0} + 1;
    return TRUE;
}

static void
add_tree(Block *self, guint32 *leaves)
{
    gsize n_rows = self->router->n_rows;

    tutti_tree_route(self->tree, self->router, 0, n_rows, leaves);
    for (gsize i = 0; i < n_rows; i++)
        self->job->totals[self->chunk_start + i] += self->steps->values[leaves[i]];
    if (self->chunk_start == 0)
        *self->job->base += self->steps->mean;
    for (self->first = 0; self->first < n_rows; self->first += BLOCK_ROWS) {
        self->n_rows = MIN(BLOCK_ROWS, n_rows - self->first);
        if (tutti_vectors_enabled)
            run_in_vectors(self, (self->n_rows + LANES - 1) / LANES);
        else
            run_steps(self, (self->n_rows + LANES - 1) / LANES, pick_by_lane);
    }
}

static gboolean
add_chunk(guint index, const TuttiRun *run, gpointer data, GError **error)
{
    const Work *work = data;
    const TuttiShapley *job = work->job;
    const TuttiEnsemble *ensemble = work->sum->ensemble;
    gsize first = MIN(index * work->chunk, job->rows.n),
          n_rows = MIN(work->chunk, job->rows.n - first);
    g_auto(TuttiRouter) router =
        tutti_router_make(ensemble, job->dataset, job->rows, first, n_rows);
    g_autofree guint32 *leaves = g_new(guint32, n_rows);
    g_auto(TuttiTreeSteps) steps = {0};
    Block block = {job, ensemble, .steps = &steps, .router = &router, .chunk_start = first};
    gboolean sound = TRUE;

    for (gsize i = 0; sound && n_rows > 0 && i < ensemble->n_trees; i++) {
        if (work->sum->weights[i] == 0)
            continue;
        block.tree = &work->trees[i];
        tutti_tree_steps_fill(&steps, job, work->sum, i, block.tree);
        sound = tutti_run_check(run, error) && prepare_lines(&block, error);
        if (sound)
            add_tree(&block, leaves);
        tutti_run_report(run, (i + 1.0) / (double)ensemble->n_trees);
    }
    g_aligned_free(block.lines);
    return sound;
}

/* Gives each of `trees` that lacks covers those of the background, which the result holds. */
static GPtrArray *
count_covers(const TuttiShapley *job, const TuttiEnsemble *ensemble, TuttiTree *trees,
             const TuttiRun *run)
{
    GPtrArray *counted = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(TuttiRouter) router = NULL;
    g_autofree guint32 *leaves = NULL;

    for (TuttiTree *tree = trees; tree < trees + ensemble->n_trees && !tutti_run_is_cancelled(run);
         tree++) {
        if (tree->covers != NULL)
            continue;
        if (router == NULL) {
            router = tutti_router_new(ensemble, job->background, job->background_rows);
            leaves = g_new(guint32, router->n_rows + 1);
        }
        tree->covers = g_new0(float, tutti_tree_n_leaves(tree));
        g_ptr_array_add(counted, tree->covers);
        tutti_tree_route(tree, router, 0, router->n_rows, leaves);
        for (gsize i = 0; i < router->n_rows; i++)
            tree->covers[leaves[i]]++;
    }
    return counted;
}

gboolean
tutti_shapley_add_trees(const TuttiShapley *self, const TuttiAdditive *sum, const TuttiRun *run,
                        GError **error)
{
    g_autofree TuttiTree *trees =
        g_memdup2(sum->ensemble->trees, sum->ensemble->n_trees * sizeof *trees);
    G_GNUC_UNUSED g_autoptr(GPtrArray) counted = count_covers(self, sum->ensemble, trees, run);
    gsize n_threads = tutti_run_threads(run), n = self->rows.n;
    gsize n_chunks = ((n - 1) / (MOST_CHUNK_ROWS * n_threads) + 1) * n_threads;
    Work work = {self, sum, trees, ((n - 1) / (n_chunks * LANES) + 1) * LANES};

    return tutti_run_check(run, error) &&
           tutti_jobs_run(n_chunks, TRUE, add_chunk, &work, run, error);
}
