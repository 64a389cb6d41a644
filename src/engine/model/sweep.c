#include "engine/model/sweep.h"

#include "engine/base/machine.h"

/* A row's exit must fit in a byte. */
#define MAX_EXITS 256
/* A split that less of the rows reach is quicker to walk them through. */
#define MIN_SHARE (1.0 / 160)
/* About how many splits are swept in the time that one row takes to walk as far. */
#define SWEEPS_PER_ROW 4

/* The bits of a sweep's kind. */
enum {
    LEFT_EXIT = 1,
    RIGHT_EXIT = 2,
    FEW_LEVELS = 4, /* A category whose ranks are all below 16. */
    MANY_LEVELS = 8,
};

/* The nodes that are swept or are exits, breadth first. */
typedef struct {
    guint n_nodes, n_exits;
    guint32 nodes[2 * MAX_EXITS - 1];
    guint16 left[2 * MAX_EXITS - 1]; /* The place of the left child; 0 for an exit. */
} Top;

static void
choose_top(const TuttiTree *tree, Top *top)
{
    g_autofree double *covers =
        tutti_tree_n_leaves(tree) > MAX_EXITS ? tutti_tree_dup_covers(tree) : NULL;

    top->n_exits = 0;
    top->n_nodes = 1;
    top->nodes[0] = 0;
    for (guint place = 0; place < top->n_nodes; place++) {
        guint32 node = top->nodes[place];

        top->left[place] = 0;
        if (tutti_tree_is_leaf(tree, node) || top->n_nodes == G_N_ELEMENTS(top->nodes) ||
            (covers != NULL && covers[node] < MIN_SHARE * covers[0]))
            continue;
        top->left[place] = top->n_nodes;
        top->nodes[top->n_nodes++] = tree->nodes[node].left;
        top->nodes[top->n_nodes++] = tree->nodes[node].left + 1;
    }
}

static guint8
number_exit(TuttiTree *tree, Top *top, guint place)
{
    if (tree->exit_nodes == NULL)
        return tutti_tree_leaf_at(tree, top->nodes[place]);
    tree->exit_nodes[top->n_exits] = top->nodes[place];
    return top->n_exits++;
}

/* Two exits of one split have consecutive numbers. */
static void
plan_split(TuttiTree *tree, Top *top, guint place)
{
    const TuttiNode *node = &tree->nodes[top->nodes[place]];
    guint shift = 128 - node->missing_right; /* AVX2 compares only signed bytes. */
    guint kind = node->rank < 16 ? FEW_LEVELS : MANY_LEVELS;
    TuttiSweep sweep = {node->table,
                        node->is_category ? tree->set_starts[node->left / 2] : 0,
                        node->is_category ? kind : 0,
                        0,
                        shift,
                        node->rank + shift};

    for (guint side = 0; side < 2; side++) {
        guint child = top->left[place] + side;
        guint8 number;

        if (top->left[child] > 0) {
            plan_split(tree, top, child);
            continue;
        }
        number = number_exit(tree, top, child);
        sweep.exit = sweep.kind & LEFT_EXIT ? sweep.exit : number;
        sweep.kind |= side == 0 ? LEFT_EXIT : RIGHT_EXIT;
    }
    tree->sweeps[tree->n_sweeps++] = sweep;
}

void
tutti_tree_plan_sweeps(TuttiTree *self)
{
    Top top;

    self->n_sweeps = 0;
    g_clear_pointer(&self->sweeps, g_free);
    g_clear_pointer(&self->exit_nodes, g_free);
    choose_top(self, &top);
    if (top.n_nodes == 1)
        return;
    self->sweeps = g_new(TuttiSweep, top.n_nodes / 2);
    if (top.n_nodes < self->n_nodes)
        self->exit_nodes = g_new(guint32, top.n_nodes / 2 + 1);
    plan_split(self, &top, 0);
}

gboolean
tutti_tree_should_sweep(const TuttiTree *self, gsize n_rows)
{
    return tutti_vectors_enabled && self->n_sweeps > 0 && n_rows * SWEEPS_PER_ROW >= self->n_sweeps;
}

#ifdef __x86_64__
#include <immintrin.h>

#define N_VECTORS (TUTTI_RANK_BATCH / 32)

/* For a number, what is added to the ranks and what they are then compared with. For few levels,
 * a byte for each rank, and for many, the halves of the set. */
typedef struct {
    __m256i first, second;
} Test;

/* All ones where the bit of `bytes` that `places` names is set. */
TUTTI_VECTOR_TARGET TUTTI_INLINE __m256i
test_bits(__m256i bytes, __m256i places)
{
    __m256i bits = _mm256_shuffle_epi8(_mm256_set1_epi64x((gint64)0x8040201008040201U), places);

    return _mm256_cmpeq_epi8(_mm256_and_si256(bytes, bits), bits);
}

TUTTI_VECTOR_TARGET TUTTI_INLINE Test
load_test(const TuttiSweep *sweep, const guint8 *sets, guint kind)
{
    const gint64 ones = 0x0101010101010101;
    const __m128i *set;
    __m256i low;

    if (kind < FEW_LEVELS)
        return (Test){_mm256_set1_epi8((char)sweep->shift), _mm256_set1_epi8((char)sweep->limit)};
    set = (const __m128i *)(sets + sweep->set_start);
    low = _mm256_broadcastsi128_si256(_mm_loadu_si128(set));
    if (kind & MANY_LEVELS)
        return (Test){low, _mm256_broadcastsi128_si256(_mm_loadu_si128(set + 1))};
    return (Test){test_bits(_mm256_shuffle_epi8(low, _mm256_set_epi64x(ones, 0, ones, 0)),
                            _mm256_set1_epi64x(0x0706050403020100))};
}

TUTTI_VECTOR_TARGET TUTTI_INLINE __m256i
find_right(Test test, __m256i ranks, guint kind)
{
    __m256i index;

    if (kind < FEW_LEVELS)
        return _mm256_cmpgt_epi8(_mm256_add_epi8(ranks, test.first), test.second);
    if (kind & FEW_LEVELS)
        return _mm256_shuffle_epi8(test.first, ranks);
    index = _mm256_and_si256(_mm256_srli_epi16(ranks, 3), _mm256_set1_epi8(15));
    return test_bits(_mm256_blendv_epi8(_mm256_shuffle_epi8(test.first, index),
                                        _mm256_shuffle_epi8(test.second, index), ranks),
                     _mm256_and_si256(ranks, _mm256_set1_epi8(7)));
}

/* `at` holds the exits of the latest subtree, and the stack those of left sides that wait. */
TUTTI_VECTOR_TARGET TUTTI_INLINE __m256i *
apply(const TuttiSweep *sweep, const guint8 *sets, const __m256i *ranks, __m256i *at, __m256i *top,
      guint kind)
{
    Test test = load_test(sweep, sets, kind);
    __m256i exit = _mm256_set1_epi8((char)sweep->exit);
    guint exits = kind & (LEFT_EXIT | RIGHT_EXIT);

#ifdef __OPTIMIZE__
    /* The compiler would load the ranks ahead of the choice of kind, and run out of registers. */
    __asm__ volatile("# %c1" : "+r"(ranks) : "i"(kind));
#endif
    top -= exits == 0 ? N_VECTORS : 0;
#pragma GCC unroll 8
    for (guint i = 0; i < N_VECTORS; i++) {
        __m256i right = find_right(test, _mm256_loadu_si256(ranks + i), kind);

        if (exits == 0) {
            at[i] = _mm256_blendv_epi8(top[i], at[i], right);
        } else if (exits == LEFT_EXIT) {
            at[i] = _mm256_blendv_epi8(exit, at[i], right);
        } else if (exits == RIGHT_EXIT) {
            at[i] = _mm256_blendv_epi8(at[i], exit, right);
        } else {
            *top++ = at[i];
            at[i] = _mm256_sub_epi8(exit, right);
        }
    }
    return top;
}

/* A switch would become an indirect jump, which is predicted far worse. */
TUTTI_VECTOR_TARGET TUTTI_INLINE __m256i *
apply_any(const TuttiSweep *sweep, const guint8 *sets, const __m256i *ranks, __m256i *at,
          __m256i *top, guint test)
{
    if (sweep->kind & LEFT_EXIT)
        return sweep->kind & RIGHT_EXIT
                   ? apply(sweep, sets, ranks, at, top, test | LEFT_EXIT | RIGHT_EXIT)
                   : apply(sweep, sets, ranks, at, top, test | LEFT_EXIT);
    return sweep->kind & RIGHT_EXIT ? apply(sweep, sets, ranks, at, top, test | RIGHT_EXIT)
                                    : apply(sweep, sets, ranks, at, top, test);
}

TUTTI_VECTOR_TARGET void
tutti_tree_sweep(const TuttiTree *self, const guint8 *ranks, gsize stride, gsize n_rows,
                 guint8 *exits)
{
    const TuttiSweep *first = self->sweeps, *end = first + self->n_sweeps;
    const guint8 *sets = self->sets;
    __m256i stack[MAX_EXITS / 2 * N_VECTORS];

    for (gsize done = 0; done < n_rows; done += TUTTI_RANK_BATCH) {
        __m256i at[N_VECTORS] = {0}, *top = stack;

        for (const TuttiSweep *sweep = first; sweep < end; sweep++) {
            const __m256i *own = (const __m256i *)(ranks + done + sweep->table * stride);

            if (sweep->kind < FEW_LEVELS)
                top = apply_any(sweep, sets, own, at, top, 0);
            else if (sweep->kind & FEW_LEVELS)
                top = apply_any(sweep, sets, own, at, top, FEW_LEVELS);
            else
                top = apply_any(sweep, sets, own, at, top, MANY_LEVELS);
        }
#pragma GCC unroll 8
        for (guint i = 0; i < N_VECTORS; i++)
            _mm256_storeu_si256((__m256i *)(exits + done) + i, at[i]);
    }
}
#else
void
tutti_tree_sweep(const TuttiTree *self, const guint8 *ranks, gsize stride, gsize n_rows,
                 guint8 *exits)
{
    g_assert_not_reached();
}
#endif
