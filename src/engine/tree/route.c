/* Sends rows down a tree. The portable way walks several rows at a time, so that their waits for
 * memory overlap. With AVX2 a small tree is swept instead: every split is applied to 32 rows an
 * instruction, and moves on those that have reached it. */
#include "engine/tree/machine.h"
#include "engine/tree/tree.h"

#define N_WALKERS 16

TUTTI_INLINE guint32
step(const TuttiTree *tree, const TuttiNode *node, guint8 bin, gboolean has_sets)
{
    gboolean right = tutti_node_sends_right(node, bin);

    if (has_sets) {
        guint32 set = node->set & -(guint32)node->is_category;

        right |= tutti_bin_set_has(&tree->sets[set], bin) & node->is_category;
    }
    return node->left + right;
}

TUTTI_INLINE void
walk(const TuttiTree *tree, const TuttiBins *bins, gsize first_row, gsize n_rows, guint32 *leaves,
     gboolean has_sets)
{
    for (gsize done = 0; done < n_rows; done += N_WALKERS) {
        const guint8 *columns = bins->columns + first_row + done;
        guint32 at[N_WALKERS] = {0};
        guint32 moved;

        do {
            moved = 0;
#pragma GCC unroll 16
            for (guint i = 0; i < N_WALKERS; i++) {
                const TuttiNode *node = &tree->nodes[at[i]];
                guint32 next =
                    step(tree, node, columns[node->feature * bins->stride + i], has_sets);

                moved |= next ^ at[i];
                at[i] = next;
            }
        } while (moved != 0);
        memcpy(leaves + done, at, MIN(N_WALKERS, n_rows - done) * sizeof *at);
    }
}

#ifdef __x86_64__
#include <immintrin.h>

/* A row's node must fit in a byte. */
#define MAX_SWEPT_NODES 255
#define N_VECTORS (TUTTI_BINS_PADDING / 32)

/* Each byte is repeated four times, since broadcasting a word from memory is a plain load. */
typedef struct {
    const guint8 *column;
    const TuttiBinSet *set;
    gint32 node, left, shift, limit;
} Sweep;

static gint32
repeat_byte(guint value)
{
    return (gint32)((value & 0xff) * 0x01010101U);
}

static guint
plan_sweeps(const TuttiTree *tree, const TuttiBins *bins, gsize first_row, Sweep *sweeps)
{
    guint n_sweeps = 0;

    for (guint32 i = 0; i < tree->n_nodes; i++) {
        const TuttiNode *node = &tree->nodes[i];
        guint shift = 128 - node->missing_right; /* AVX2 compares only signed bytes. */

        sweeps[n_sweeps] = (Sweep){
            .column = tutti_bins_column(bins, node->feature) + first_row,
            .set = node->is_category ? &tree->sets[node->set] : NULL,
            .node = repeat_byte(i),
            .left = repeat_byte(node->left),
            .shift = repeat_byte(shift),
            .limit = repeat_byte(node->last_left + shift),
        };
        n_sweeps += node->left != i;
    }
    return n_sweeps;
}

TUTTI_VECTOR_TARGET TUTTI_INLINE __m256i
in_set(const TuttiBinSet *set, __m256i bins)
{
    __m256i low = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)set->bits));
    __m256i high = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)set->bits + 1));
    __m256i index = _mm256_and_si256(_mm256_srli_epi16(bins, 3), _mm256_set1_epi8(15));
    __m256i byte =
        _mm256_blendv_epi8(_mm256_shuffle_epi8(low, index), _mm256_shuffle_epi8(high, index), bins);
    __m256i bit = _mm256_shuffle_epi8(_mm256_set1_epi64x((gint64)0x8040201008040201U),
                                      _mm256_and_si256(bins, _mm256_set1_epi8(7)));

    return _mm256_cmpeq_epi8(_mm256_and_si256(byte, bit), bit);
}

TUTTI_VECTOR_TARGET TUTTI_INLINE void
apply_sweep(const Sweep *sweep, gsize offset, __m256i *at, gboolean is_category)
{
    __m256i node = _mm256_set1_epi32(sweep->node), left = _mm256_set1_epi32(sweep->left);
    __m256i shift = _mm256_set1_epi32(sweep->shift), limit = _mm256_set1_epi32(sweep->limit);

#pragma GCC unroll 4
    for (guint i = 0; i < N_VECTORS; i++) {
        __m256i bins = _mm256_loadu_si256((const __m256i *)(sweep->column + offset) + i);
        __m256i right = is_category ? in_set(sweep->set, bins)
                                    : _mm256_cmpgt_epi8(_mm256_add_epi8(bins, shift), limit);

        at[i] =
            _mm256_blendv_epi8(at[i], _mm256_sub_epi8(left, right), _mm256_cmpeq_epi8(at[i], node));
    }
}

TUTTI_VECTOR_TARGET static void
sweep_tree(const TuttiTree *tree, const TuttiBins *bins, gsize first_row, gsize n_rows,
           guint32 *leaves)
{
    Sweep sweeps[MAX_SWEPT_NODES];
    guint n_sweeps = plan_sweeps(tree, bins, first_row, sweeps);

    for (gsize done = 0; done < n_rows; done += TUTTI_BINS_PADDING) {
        __m256i at[N_VECTORS] = {0};
        guint8 ends[TUTTI_BINS_PADDING];
        gsize n = MIN(TUTTI_BINS_PADDING, n_rows - done);

        for (const Sweep *sweep = sweeps; sweep < sweeps + n_sweeps; sweep++) {
            if (sweep->set != NULL)
                apply_sweep(sweep, done, at, TRUE);
            else
                apply_sweep(sweep, done, at, FALSE);
        }
#pragma GCC unroll 4
        for (guint i = 0; i < N_VECTORS; i++)
            _mm256_storeu_si256((__m256i *)ends + i, at[i]);
        for (gsize i = 0; i < n; i++)
            leaves[done + i] = ends[i];
    }
}
#endif

void
tutti_tree_route(const TuttiTree *self, const TuttiBins *bins, gsize first_row, gsize n_rows,
                 guint32 *leaves)
{
#ifdef __x86_64__
    if (tutti_vectors_enabled && self->n_nodes <= MAX_SWEPT_NODES) {
        sweep_tree(self, bins, first_row, n_rows, leaves);
        return;
    }
#endif
    if (self->n_sets > 0)
        walk(self, bins, first_row, n_rows, leaves, TRUE);
    else
        walk(self, bins, first_row, n_rows, leaves, FALSE);
}
