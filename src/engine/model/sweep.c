#include "engine/model/sweep.h"

#include "engine/base/machine.h"

/* A row's leaf must fit in a byte. */
#define MAX_LEAVES 256

/* Which of a split's children are leaves. */
enum {
    LEFT_LEAF = 1,
    RIGHT_LEAF = 2,
};

/* A split. Each comes after those below it, and the left ones first. */
struct TuttiSweep {
    guint16 node;
    guint8 kind;
    guint8 leaf; /* The first child that is one. */
};

static TuttiSweep *
plan_below(const TuttiTree *tree, guint32 node, TuttiSweep *next)
{
    guint32 left = tree->nodes[node].left;
    TuttiSweep sweep = {node};

    if (tutti_tree_is_leaf(tree, node))
        return next;
    next = plan_below(tree, left + 1, plan_below(tree, left, next));
    sweep.kind = tutti_tree_is_leaf(tree, left) * LEFT_LEAF +
                 tutti_tree_is_leaf(tree, left + 1) * RIGHT_LEAF;
    sweep.leaf = tutti_tree_leaf_at(tree, sweep.kind & LEFT_LEAF ? left : left + 1);
    *next = sweep;
    return next + 1;
}

void
tutti_tree_plan_sweeps(TuttiTree *self)
{
    if (self->n_nodes == 1 || tutti_tree_n_leaves(self) > MAX_LEAVES)
        return;
    self->sweeps = g_new(TuttiSweep, self->n_nodes / 2);
    plan_below(self, 0, self->sweeps);
}

#ifdef __x86_64__
#include <immintrin.h>

#define N_VECTORS (TUTTI_RANK_BATCH / 32)

/* For a number, what is added to the ranks and what they are then compared with. For a category,
 * the halves of its set. */
typedef struct {
    __m256i first, second;
} Test;

TUTTI_VECTOR_TARGET TUTTI_INLINE Test
load_test(const TuttiTree *tree, const TuttiNode *node, gboolean is_category)
{
    guint shift = 128 - node->missing_right; /* AVX2 compares only signed bytes. */
    const __m128i *set;

    if (!is_category)
        return (Test){_mm256_set1_epi8((char)shift), _mm256_set1_epi8((char)(node->rank + shift))};
    set = (const __m128i *)tutti_tree_set_of(tree, node);
    return (Test){_mm256_broadcastsi128_si256(_mm_loadu_si128(set)),
                  _mm256_broadcastsi128_si256(_mm_loadu_si128(set + 1))};
}

TUTTI_VECTOR_TARGET TUTTI_INLINE __m256i
find_right(Test test, __m256i ranks, gboolean is_category)
{
    __m256i index, byte, bit;

    if (!is_category)
        return _mm256_cmpgt_epi8(_mm256_add_epi8(ranks, test.first), test.second);
    index = _mm256_and_si256(_mm256_srli_epi16(ranks, 3), _mm256_set1_epi8(15));
    byte = _mm256_blendv_epi8(_mm256_shuffle_epi8(test.first, index),
                              _mm256_shuffle_epi8(test.second, index), ranks);
    bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((gint64)0x8040201008040201U),
                              _mm256_and_si256(ranks, _mm256_set1_epi8(7)));
    return _mm256_cmpeq_epi8(_mm256_and_si256(byte, bit), bit);
}

/* `at` holds the leaves of the latest subtree, and the stack those of left sides that wait. */
TUTTI_VECTOR_TARGET TUTTI_INLINE __m256i *
apply(const TuttiTree *tree, TuttiSweep sweep, const __m256i *ranks, __m256i *at, __m256i *top,
      gboolean is_category)
{
    Test test = load_test(tree, &tree->nodes[sweep.node], is_category);
    __m256i leaf = _mm256_set1_epi8((char)sweep.leaf);

#define FOR_EACH_VECTOR(statement)                                                                 \
    _Pragma("GCC unroll 8") for (guint i = 0; i < N_VECTORS; i++)                                  \
    {                                                                                              \
        __m256i right = find_right(test, _mm256_loadu_si256(ranks + i), is_category);              \
        statement;                                                                                 \
    }
    if (sweep.kind == LEFT_LEAF + RIGHT_LEAF) {
        FOR_EACH_VECTOR(top[i] = at[i]; at[i] = _mm256_sub_epi8(leaf, right))
        return top + N_VECTORS;
    }
    if (sweep.kind == 0) {
        top -= N_VECTORS;
        FOR_EACH_VECTOR(at[i] = _mm256_blendv_epi8(top[i], at[i], right))
    } else if (sweep.kind == LEFT_LEAF) {
        FOR_EACH_VECTOR(at[i] = _mm256_blendv_epi8(leaf, at[i], right))
    } else {
        FOR_EACH_VECTOR(at[i] = _mm256_blendv_epi8(at[i], leaf, right))
    }
    return top;
}

TUTTI_VECTOR_TARGET void
tutti_tree_sweep(const TuttiTree *self, const guint8 *ranks, gsize stride, gsize n_rows,
                 guint8 *leaves)
{
    const TuttiTree tree = *self;
    const TuttiSweep *end = tree.sweeps + tree.n_nodes / 2;
    __m256i stack[MAX_LEAVES / 2 * N_VECTORS];

    for (gsize done = 0; done < n_rows; done += TUTTI_RANK_BATCH) {
        __m256i at[N_VECTORS] = {0}, *top = stack;

        for (const TuttiSweep *sweep = tree.sweeps; sweep < end; sweep++) {
            const TuttiNode *node = &tree.nodes[sweep->node];
            const __m256i *own = (const __m256i *)(ranks + node->table * stride + done);

            top = node->is_category ? apply(&tree, *sweep, own, at, top, TRUE)
                                    : apply(&tree, *sweep, own, at, top, FALSE);
        }
#pragma GCC unroll 8
        for (guint i = 0; i < N_VECTORS; i++)
            _mm256_storeu_si256((__m256i *)(leaves + done) + i, at[i]);
    }
}
#else
void
tutti_tree_sweep(const TuttiTree *self, const guint8 *ranks, gsize stride, gsize n_rows,
                 guint8 *leaves)
{
    g_assert_not_reached();
}
#endif
