#include "engine/learners/network/layers.h"

#include "engine/base/machine.h"

#define LANES 8
/* As many vectors as stay in registers. */
#define BLOCK_VECTORS 8
#define MOST_FACTORS 256

typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));

typedef struct {
    guint count;
    guint32 starts[MOST_FACTORS];
    float factors[MOST_FACTORS];
} Terms;

TuttiNetworkShape
tutti_network_shape(guint n_inputs, guint n_hidden, guint n_units, guint n_scores)
{
    TuttiNetworkShape self = {.n_layers = n_hidden + 1};

    for (guint i = 0; i < self.n_layers; i++) {
        guint n_outputs = ((i < n_hidden ? n_units : n_scores) + LANES - 1) / LANES * LANES;

        self.layers[i] = (TuttiDenseLayer){n_inputs, n_outputs, self.n_weights};
        self.n_weights += (gsize)n_inputs * n_outputs;
        self.widest = MAX(self.widest, n_outputs + LANES);
        n_inputs = n_outputs + 1;
    }
    return self;
}

TUTTI_INLINE void
add_block(const float *matrix, const Terms *terms, float *out, guint n_vectors)
{
    Vector sums[BLOCK_VECTORS];

#pragma GCC unroll 8
    for (guint v = 0; v < n_vectors; v++)
        sums[v] = ((Vector *)out)[v];
    for (guint i = 0; i < terms->count; i++) {
        const Vector *row = (const Vector *)(matrix + terms->starts[i]);

#pragma GCC unroll 8
        for (guint v = 0; v < n_vectors; v++)
            sums[v] += terms->factors[i] * row[v];
    }
#pragma GCC unroll 8
    for (guint v = 0; v < n_vectors; v++)
        ((Vector *)out)[v] = sums[v];
}

TUTTI_INLINE void
sum_rows_body(const float *matrix, guint width, const float *factors, gsize stride, guint count,
              float *out)
{
    Terms terms;

    memset(out, 0, width * sizeof *out);
    for (guint first = 0; first < count; first += MOST_FACTORS) {
        guint end = MIN(count, first + MOST_FACTORS), n_terms = 0, done = 0;

        for (guint i = first; i < end; i++) {
            terms.starts[n_terms] = i * width;
            terms.factors[n_terms] = factors[i * stride];
            n_terms += (tutti_float_bits(factors[i * stride]) & G_MAXINT32) != 0;
        }
        terms.count = n_terms;
        for (; done + BLOCK_VECTORS * LANES <= width; done += BLOCK_VECTORS * LANES)
            add_block(matrix + done, &terms, out + done, BLOCK_VECTORS);
        for (; done + BLOCK_VECTORS / 2 * LANES <= width; done += BLOCK_VECTORS / 2 * LANES)
            add_block(matrix + done, &terms, out + done, BLOCK_VECTORS / 2);
        for (; done < width; done += LANES)
            add_block(matrix + done, &terms, out + done, 1);
    }
}

TUTTI_KERNEL(sum_rows,
             (const float *matrix, guint width, const float *factors, gsize stride, guint count,
              float *out),
             (matrix, width, factors, stride, count, out))

void
tutti_sum_rows(const float *matrix, guint width, const float *factors, gsize stride, guint count,
               float *out)
{
    sum_rows(matrix, width, factors, stride, count, out);
}

const float *
tutti_network_score(const TuttiNetworkShape *self, const float *weights, const float *inputs,
                    float *room)
{
    for (guint i = 0; i < self->n_layers; i++) {
        const TuttiDenseLayer *layer = &self->layers[i];
        float *out = room + i % 2 * self->widest;

        sum_rows(weights + layer->start, layer->n_outputs, inputs, 1, layer->n_inputs, out);
        if (i + 1 < self->n_layers) {
#pragma omp simd
            for (guint j = 0; j < layer->n_outputs; j++)
                out[j] = out[j] > 0 ? out[j] : 0;
        }
        out[layer->n_outputs] = 1;
        inputs = out;
    }
    return inputs;
}
