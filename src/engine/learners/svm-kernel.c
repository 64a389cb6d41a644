#include "engine/learners/svm-kernel.h"

#include "engine/learners/decay.h"

#define TILE 32

/* Where the tiles hold coordinate `j` of a point that has `width` of them. */
static inline gsize
tiled(gsize point, gsize j, gsize width)
{
    return (point - point % TILE) * width + j * TILE + point % TILE;
}

TuttiKernel
tutti_kernel_new(const TuttiSvmSpace *space, TuttiRows chosen)
{
    TuttiKernel self = {chosen.n, (chosen.n + TILE - 1) / TILE * TILE, space->encoder->n_numbers,
                        space->encoder->n_groups, (float)space->gamma};

    self.tiles.numbers = g_new0(float, 1 + self.stride * self.n_numbers);
    self.tiles.slots = g_new0(gint32, 1 + self.stride * self.n_groups);
    for (gsize i = 0; i < chosen.n; i++) {
        TuttiEncodedRows point =
            tutti_encoded_rows_from(&space->points, space->encoder, tutti_rows_at(chosen, i));

        for (gsize j = 0; j < self.n_numbers; j++)
            self.tiles.numbers[tiled(i, j, self.n_numbers)] = point.numbers[j];
        for (gsize g = 0; g < self.n_groups; g++)
            self.tiles.slots[tiled(i, g, self.n_groups)] = point.slots[g];
    }
    return self;
}

void
tutti_kernel_copy_points(const TuttiKernel *self, TuttiEncodedRows out)
{
    for (gsize i = 0; i < self->n_points; i++) {
        for (gsize j = 0; j < self->n_numbers; j++)
            *out.numbers++ = self->tiles.numbers[tiled(i, j, self->n_numbers)];
        for (gsize g = 0; g < self->n_groups; g++)
            *out.slots++ = self->tiles.slots[tiled(i, g, self->n_groups)];
    }
}

TUTTI_INLINE void
measure_tile_body(const TuttiKernel *self, gsize first, const float *numbers, const gint32 *slots,
                  float *restrict out)
{
    const float *column = self->tiles.numbers + first * self->n_numbers;
    const gint32 *group = self->tiles.slots + first * self->n_groups;
    float squares[TILE] = {0}, gamma = self->gamma;
    gint32 n_unshared[TILE] = {0};

    for (gsize j = 0; j < self->n_numbers; j++, column += TILE) {
#pragma omp simd
        for (gsize i = 0; i < TILE; i++)
            squares[i] += (column[i] - numbers[j]) * (column[i] - numbers[j]);
    }
    for (gsize g = 0; g < self->n_groups; g++, group += TILE) {
#pragma omp simd
        for (gsize i = 0; i < TILE; i++)
            n_unshared[i] += -(group[i] != slots[g]) & ((group[i] >= 0) + (slots[g] >= 0));
    }
    for (gsize i = 0; i < TILE; i++)
        out[i] = tutti_decay(gamma * (squares[i] + (float)n_unshared[i]));
}

TUTTI_KERNEL(measure_tile,
             (const TuttiKernel *self, gsize first, const float *numbers, const gint32 *slots,
              float *out),
             (self, first, numbers, slots, out))

void
tutti_kernel_evaluate(const TuttiKernel *self, const TuttiEncodedRows *points, TuttiRows rows,
                      float *out)
{
    for (gsize first = 0; first < self->stride; first += TILE)
        for (gsize i = 0; i < rows.n; i++)
            measure_tile(self, first, points->numbers + tutti_rows_at(rows, i) * self->n_numbers,
                         points->slots + tutti_rows_at(rows, i) * self->n_groups,
                         out + i * self->stride + first);
}

/* Eight sums side by side, in the same order on every processor. */
TUTTI_INLINE void
weigh_body(const float *coefficients, const float *closeness, gsize n, double *sum)
{
    double sums[8] = {0};
    gsize i = 0;

    for (; i + G_N_ELEMENTS(sums) <= n; i += G_N_ELEMENTS(sums)) {
#pragma omp simd
        for (gsize k = 0; k < G_N_ELEMENTS(sums); k++)
            sums[k] += coefficients[i + k] * closeness[i + k];
    }
    for (*sum = 0; i < n; i++)
        *sum += coefficients[i] * closeness[i];
    for (gsize k = 0; k < G_N_ELEMENTS(sums); k++)
        *sum += sums[k];
}

TUTTI_KERNEL(weigh, (const float *coefficients, const float *closeness, gsize n, double *sum),
             (coefficients, closeness, n, sum))

double
tutti_kernel_weigh(const float *coefficients, const float *closeness, gsize n)
{
    double sum;

    weigh(coefficients, closeness, n, &sum);
    return sum;
}

void
tutti_kernel_clear(TuttiKernel *self)
{
    tutti_encoded_rows_clear(&self->tiles);
}
