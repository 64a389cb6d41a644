#include "engine/learners/hessian.h"

#include "engine/learners/lanes.h"

#include <lapacke.h>

#define MAX_EXACT_TERMS 300
#define BLOCK_ROWS 8
#define MAX_PARTS 16
#define MIN_PART_ROWS 1024

/* Keeps the factorisation going where features repeat each other and there is no penalty. */
#define JITTER 1e-9

struct TuttiHessian {
    guint n_terms, n_exact;
    /* The upper triangle of the exact terms, packed by column, then the others' diagonal. */
    double *cells;
};

/* LAPACK calls this on a bad argument. Its own version would bring in the Fortran runtime. */
void xerbla_(const char *routine, const int *argument, size_t length);

void
xerbla_(const char *routine, const int *argument, size_t length)
{
    g_critical("Bad argument %d to LAPACK's %.*s", *argument, (int)length, routine);
}

guint
tutti_count_parts(gsize n_rows)
{
    guint n_parts = 1;

    while (n_parts < MAX_PARTS && n_rows / n_parts >= 2 * MIN_PART_ROWS)
        n_parts *= 2;
    return n_parts;
}

static gsize
column_start(gsize term)
{
    return term * (term + 1) / 2;
}

static gsize
diagonal_at(const TuttiHessian *self, gsize term)
{
    return term < self->n_exact ? column_start(term) + term
                                : column_start(self->n_exact) + term - self->n_exact;
}

/* The intercept and the exact numbers of BLOCK_ROWS rows, which then pass over the cells once. */
typedef struct {
    gsize n_terms;
    double weights[BLOCK_ROWS];
    double values[BLOCK_ROWS][MAX_EXACT_TERMS];
} Block;

TUTTI_INLINE void
add_block_body(const Block *block, double *restrict cells)
{
    for (gsize term = 0; term < block->n_terms; cells += ++term) {
        double factors[BLOCK_ROWS];
        gsize j = 0;

        for (gsize i = 0; i < BLOCK_ROWS; i++)
            factors[i] = block->weights[i] * block->values[i][term];
        for (; j + TUTTI_LANES <= term + 1; j += TUTTI_LANES) {
            TuttiLanes sum = TUTTI_LANES_AT(cells + j);

            for (gsize i = 0; i < BLOCK_ROWS; i++)
                sum += factors[i] * TUTTI_LANES_AT(&block->values[i][j]);
            TUTTI_LANES_AT(cells + j) = sum;
        }
        for (; j <= term; j++)
            for (gsize i = 0; i < BLOCK_ROWS; i++)
                cells[j] += factors[i] * block->values[i][j];
    }
}

TUTTI_KERNEL(add_block, (const Block *block, double *cells), (block, cells))

static void
add_to_column(double *restrict column, double factor, const float *restrict numbers,
              guint n_numbers)
{
    column[0] += factor;
    for (guint j = 0; j < n_numbers; j++)
        column[j + 1] += factor * numbers[j];
}

/* All that add_block() leaves. */
static void
add_row(const TuttiHessian *self, double *cells, const TuttiEncoder *encoder, const float *numbers,
        const gint32 *slots, double weight)
{
    guint first_slot = 1 + encoder->n_numbers;

    for (gsize term = self->n_exact; term < first_slot; term++)
        cells[diagonal_at(self, term)] += weight * numbers[term - 1] * numbers[term - 1];
    for (guint g = 0; g < encoder->n_groups; g++) {
        guint term = first_slot + slots[g];

        if (slots[g] < 0)
            continue;
        cells[diagonal_at(self, term)] += weight;
        if (term >= self->n_exact)
            continue;
        add_to_column(cells + column_start(term), weight, numbers, encoder->n_numbers);
        for (guint other = 0; other < encoder->n_groups; other++) {
            if (slots[other] >= 0 && slots[other] < slots[g])
                cells[column_start(term) + first_slot + slots[other]] += weight;
        }
    }
}

static void
add_rows(const TuttiHessian *self, double *cells, const TuttiFit *fit, const TuttiEncoder *encoder,
         const TuttiEncodedRows *points, double curvature, gsize start, gsize end)
{
    Block block = {MIN(1 + encoder->n_numbers, self->n_exact)};

    for (; start < end && !tutti_run_is_cancelled(fit->run); start += BLOCK_ROWS) {
        memset(block.weights, 0, sizeof block.weights);
        for (gsize i = 0; i < MIN(end - start, BLOCK_ROWS); i++) {
            TuttiEncodedRows point = tutti_encoded_rows_from(points, encoder, start + i);

            block.weights[i] = curvature * tutti_fit_weight(fit, start + i);
            block.values[i][0] = 1;
            for (gsize term = 1; term < block.n_terms; term++)
                block.values[i][term] = point.numbers[term - 1];
            add_row(self, cells, encoder, point.numbers, point.slots, block.weights[i]);
        }
        add_block(&block, cells);
    }
}

TuttiHessian *
tutti_hessian_new(const TuttiFit *fit, const TuttiEncoder *encoder, const TuttiEncodedRows *points,
                  double curvature, double penalty)
{
    TuttiHessian *self = g_new0(TuttiHessian, 1);
    guint n_parts = tutti_count_parts(fit->rows.n);
    gsize n_cells;

    self->n_terms = 1 + encoder->n_numbers + encoder->n_slots;
    self->n_exact = MIN(self->n_terms, MAX_EXACT_TERMS);
    n_cells = diagonal_at(self, self->n_terms - 1) + 1;
    self->cells = g_malloc0_n(n_cells, n_parts * sizeof(double));

#pragma omp parallel for num_threads(tutti_run_threads(fit->run)) if (n_parts > 1)
    for (guint part = 0; part < n_parts; part++)
        add_rows(self, self->cells + part * n_cells, fit, encoder, points, curvature,
                 tutti_part_begin(fit->rows.n, n_parts, part),
                 tutti_part_begin(fit->rows.n, n_parts, part + 1));
    for (guint part = 1; part < n_parts; part++) {
        for (gsize i = 0; i < n_cells; i++)
            self->cells[i] += self->cells[part * n_cells + i];
    }
    for (guint term = 1; term < self->n_terms; term++) {
        double *cell = &self->cells[diagonal_at(self, term)];

        *cell += penalty + JITTER * *cell;
    }
    LAPACKE_dpptrf_work(LAPACK_COL_MAJOR, 'U', (int)self->n_exact, self->cells);
    return self;
}

void
tutti_hessian_solve(const TuttiHessian *self, double *vectors, guint n_vectors)
{
    LAPACKE_dpptrs_work(LAPACK_COL_MAJOR, 'U', (int)self->n_exact, (int)n_vectors, self->cells,
                        vectors, (int)self->n_terms);
    for (gsize v = 0; v < n_vectors; v++) {
        for (guint term = self->n_exact; term < self->n_terms; term++)
            vectors[v * self->n_terms + term] /= self->cells[diagonal_at(self, term)];
    }
}

void
tutti_hessian_free(TuttiHessian *self)
{
    g_free(self->cells);
    g_free(self);
}
