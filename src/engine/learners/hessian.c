#include "engine/learners/hessian.h"

#include <lapacke.h>

#define MAX_EXACT_TERMS 300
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

static void
add_to_column(double *restrict column, double factor, const float *restrict numbers,
              guint n_numbers)
{
    column[0] += factor;
    for (guint j = 0; j < n_numbers; j++)
        column[j + 1] += factor * numbers[j];
}

static void
add_row(const TuttiHessian *self, double *cells, const TuttiEncoder *encoder, const float *numbers,
        const gint32 *slots, double weight)
{
    guint first_slot = 1 + encoder->n_numbers;

    cells[0] += weight;
    for (guint term = 1; term < first_slot; term++) {
        double value = weight * numbers[term - 1];

        if (term < self->n_exact)
            add_to_column(cells + column_start(term), value, numbers, term);
        else
            cells[diagonal_at(self, term)] += value * numbers[term - 1];
    }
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

TuttiHessian *
tutti_hessian_new(const TuttiFit *fit, const TuttiEncoder *encoder, const TuttiPoints *points,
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
    for (guint part = 0; part < n_parts; part++) {
        gsize end = fit->rows.n * (part + 1) / n_parts;

        for (gsize i = fit->rows.n * part / n_parts; i < end; i++) {
            if (i % 256 == 0 && tutti_run_is_cancelled(fit->run))
                break;
            add_row(self, self->cells + part * n_cells, encoder,
                    points->numbers + i * encoder->n_numbers, points->slots + i * encoder->n_groups,
                    curvature * tutti_fit_weight(fit, i));
        }
    }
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
