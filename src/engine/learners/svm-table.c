#include "engine/learners/svm-table.h"

#include "engine/base/memory.h"
#include "engine/learners/lanes.h"

#include <math.h>

/* Below this many numbers, filling the table costs as much as it saves. A category costs libsvm as
 * much as several numbers, since its lists then differ from point to point. */
#define LEAST_WIDTH 64
#define WIDTH_OF_CATEGORY 4

#define PANEL 8 /* Points that are stored together, by column. */
#define BAND 32 /* Points that stay in the cache while all earlier ones pass. */

typedef gint64 Mask __attribute__((vector_size(sizeof(TuttiLanes))));

typedef struct {
    gsize n_points, n_numbers, width;
    double gamma;
    double *panels;  /* The numbers, then the slots; NaN where no slot is on. */
    double *squares; /* Of each point's length. */
    struct svm_node *nodes;
} Table;

gboolean
tutti_svm_table_pays(const TuttiSvmSpace *space, gsize n_chosen)
{
    double n_numbers = space->encoder->n_numbers, n_groups = space->encoder->n_groups;
    double point_bytes =
        sizeof(struct svm_node) * (n_chosen + 1.0) + sizeof(double) * (n_numbers + n_groups);

    return n_numbers + WIDTH_OF_CATEGORY * n_groups >= LEAST_WIDTH &&
           point_bytes * (double)n_chosen <= space->most_table_bytes;
}

static double *
values_of(const Table *self, gsize point)
{
    return self->panels + (point - point % PANEL) * self->width + point % PANEL;
}

static void
pack(const Table *self, const TuttiEncodedRows *points, gsize from, gsize to)
{
    gsize n_groups = self->width - self->n_numbers;
    double *value = values_of(self, to);

    for (gsize j = 0; j < self->n_numbers; j++, value += PANEL) {
        *value = points->numbers[from * self->n_numbers + j];
        self->squares[to] += *value * *value;
    }
    for (gsize g = 0; g < n_groups; g++, value += PANEL) {
        gint32 slot = points->slots[from * n_groups + g];

        *value = slot >= 0 ? (double)slot : NAN;
        self->squares[to] += slot >= 0;
    }
}

/* The dot products of TUTTI_LANES points from `own` on with the panel at `other`. */
TUTTI_INLINE void
multiply_body(const Table *self, const double *own, const double *other, double (*dots)[PANEL])
{
    const Mask one = (Mask)((TuttiLanes){0} + 1);
    TuttiLanes sums[TUTTI_LANES][PANEL / TUTTI_LANES] = {{{0}}};
    gsize j = 0;

    for (; j < self->n_numbers; j++)
        for (gsize i = 0; i < TUTTI_LANES; i++)
            for (gsize k = 0; k < PANEL / TUTTI_LANES; k++)
                sums[i][k] +=
                    own[j * PANEL + i] * TUTTI_LANES_AT(&other[j * PANEL + k * TUTTI_LANES]);
    for (; j < self->width; j++)
        for (gsize i = 0; i < TUTTI_LANES; i++)
            for (gsize k = 0; k < PANEL / TUTTI_LANES; k++)
                sums[i][k] +=
                    (TuttiLanes)(one & (own[j * PANEL + i] ==
                                        TUTTI_LANES_AT(&other[j * PANEL + k * TUTTI_LANES])));
    for (gsize i = 0; i < TUTTI_LANES; i++)
        for (gsize k = 0; k < PANEL / TUTTI_LANES; k++)
            TUTTI_LANES_AT(&dots[i][k * TUTTI_LANES]) = sums[i][k];
}

TUTTI_KERNEL(multiply,
             (const Table *self, const double *own, const double *other, double (*dots)[PANEL]),
             (self, own, other, dots))

static void
fill_block(const Table *self, gsize first, gsize other)
{
    gsize stride = self->n_points + 1;
    double dots[TUTTI_LANES][PANEL];

    multiply(self, values_of(self, first), values_of(self, other), dots);
    for (gsize a = first; a < MIN(first + TUTTI_LANES, self->n_points); a++) {
        for (gsize b = other; b < MIN(other + PANEL, a + 1); b++) {
            double closeness = exp(-self->gamma * (self->squares[a] + self->squares[b] -
                                                   2 * dots[a - first][b - other]));

            self->nodes[a * stride + b + 1] = (struct svm_node){(int)b + 1, closeness};
            self->nodes[b * stride + a + 1] = (struct svm_node){(int)a + 1, closeness};
        }
    }
}

struct svm_node *
tutti_svm_table_new(const TuttiSvmSpace *space, const guint32 *chosen, gsize n_chosen,
                    const TuttiRun *run)
{
    gsize n_numbers = space->encoder->n_numbers, width = n_numbers + space->encoder->n_groups;
    g_autofree double *panels = g_new0(double, (n_chosen + PANEL) * width);
    g_autofree double *squares = g_new0(double, n_chosen);
    Table self = {n_chosen,
                  n_numbers,
                  width,
                  space->gamma,
                  panels,
                  squares,
                  tutti_memory_new_large(n_chosen * (n_chosen + 1) * sizeof(struct svm_node))};

    for (gsize i = 0; i < n_chosen; i++)
        pack(&self, &space->points, chosen[i], i);

#pragma omp parallel for schedule(dynamic) num_threads(tutti_run_threads(run))
    for (gsize band = 0; band < n_chosen; band += BAND) {
        gsize end = MIN(band + BAND, n_chosen);

        for (gsize other = 0; other < end && !tutti_run_is_cancelled(run); other += PANEL)
            for (gsize first = band; first < end; first += TUTTI_LANES)
                fill_block(&self, first, other);
        for (gsize i = band; i < end && !tutti_run_is_cancelled(run); i++)
            self.nodes[i * (n_chosen + 1)] = (struct svm_node){0, (double)i + 1};
    }
    return self.nodes;
}
