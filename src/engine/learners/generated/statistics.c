/* Tries grids of several sizes on every pair of the leading features, and each category alone. One
 * is kept only if its cells predict the residuals of rows that they were not worked out from. */
#include "engine/learners/generated/pilot.h"
#include "engine/learners/held-out.h"

#include <math.h>

#define MOST_FEATURES 10
#define N_PARTS 16
#define KNOT_ROWS 8192
/* Trees single out fewer levels by themselves. */
#define FEWEST_LEVELS 16
/* The weight of the 0 that each cell's mean is drawn towards. */
#define PRIOR_WEIGHT 1
/* Of the squared t statistic. Trees rely heavily on a statistic, so a weak one does harm. */
#define LEAST_EVIDENCE 40

static const guint grid_sizes[] = {8, 32, 96, 256};

typedef struct {
    TuttiCoding coding;
    guint grid;     /* Among the sizes; -1 for a category, which suits any. */
    guint32 *codes; /* For each of the fit's rows. */
} Axis;

typedef struct {
    const Axis *axes[2];
    double evidence;
} Candidate;

typedef struct {
    double sum, weight;
} Cell;

typedef struct {
    const TuttiPilot *pilot;
    guint32 *order; /* The positions of the rows, part by part; the earliest first. */
    gsize starts[N_PARTS + 2];
} Search;

static void
axis_free(gpointer data)
{
    Axis *self = data;

    tutti_coding_clear(&self->coding);
    g_free(self->codes);
    g_free(self);
}

static Axis *
axis_new(const TuttiFit *fit, TuttiCoding coding, guint grid)
{
    Axis *self = g_new(Axis, 1);

    *self = (Axis){coding, grid, g_new(guint32, fit->rows.n)};
    for (gsize i = 0; i < fit->rows.n; i++)
        self->codes[i] = tutti_coding_apply(&coding, fit->dataset, tutti_rows_at(fit->rows, i));
    return self;
}

static void
add_axes(const TuttiFit *fit, guint index, GPtrArray *axes)
{
    const TuttiFeature *feature = &fit->dataset->features[index];
    g_autofree double *sample = g_new(double, 2 * KNOT_ROWS);

    if (feature->numbers == NULL)
        g_ptr_array_add(axes, axis_new(fit, (TuttiCoding){index, feature->n_levels + 1}, -1));
    for (guint grid = 0; feature->numbers != NULL && grid < G_N_ELEMENTS(grid_sizes); grid++) {
        gsize count = 0;

        for (gsize i = 0; i < fit->rows.n; i += fit->rows.n / KNOT_ROWS | 1)
            sample[count++] = feature->numbers[tutti_rows_at(fit->rows, i)];
        g_ptr_array_add(
            axes,
            axis_new(fit, tutti_coding_of_numbers(index, sample, count, grid_sizes[grid]), grid));
    }
}

static void
line_up_parts(Search *self)
{
    const TuttiFit *fit = self->pilot->fit;
    g_autofree guint8 *parts = tutti_fit_deal_parts(fit, N_PARTS, 0);
    gsize count = 0;

    for (guint turn = 0; turn <= N_PARTS; turn++) {
        for (guint32 i = 0; i < fit->rows.n; i++)
            if (parts[i] == N_PARTS - turn)
                self->order[count++] = i;
        self->starts[turn + 1] = count;
    }
}

static inline Cell *
cell_at(Cell *cells, const Candidate *candidate, gsize position)
{
    const Axis *const *axes = candidate->axes;

    return cells + axes[0]->codes[position] * (gsize)axes[1]->coding.n_codes +
           axes[1]->codes[position];
}

static void
add_rows(const Search *self, const Candidate *candidate, gsize begin, gsize end, double sign,
         Cell *cells)
{
    for (const guint32 *i = self->order + begin; i < self->order + end; i++) {
        Cell *cell = cell_at(cells, candidate, *i);
        double weight = sign * tutti_fit_weight(self->pilot->fit, *i);

        cell->sum += weight * self->pilot->residuals[*i];
        cell->weight += weight;
    }
}

static inline double
cell_mean(Cell cell)
{
    return cell.weight > 1e-9 ? cell.sum / (cell.weight + PRIOR_WEIGHT) : NAN;
}

/* Gives each row the mean of its cell without its own part. The result has all the rows. */
static Cell *
cross_fit(const Search *self, const Candidate *candidate, double *column)
{
    const TuttiFit *fit = self->pilot->fit;
    gboolean is_ordered = fit->folds != NULL && fit->folds->ordered;
    Cell *cells = g_new0(Cell, candidate->axes[0]->coding.n_codes *
                                   (gsize)candidate->axes[1]->coding.n_codes);

    if (!is_ordered)
        add_rows(self, candidate, 0, fit->rows.n, 1, cells);
    for (const gsize *start = self->starts; start <= self->starts + N_PARTS; start++) {
        if (!is_ordered)
            add_rows(self, candidate, start[0], start[1], -1, cells);
        for (const guint32 *i = self->order + start[0]; i < self->order + start[1]; i++)
            column[*i] = cell_mean(*cell_at(cells, candidate, *i));
        add_rows(self, candidate, start[0], start[1], 1, cells);
    }
    return cells;
}

static void
try_pair(const Search *self, const Axis *first, const Axis *second, GArray *candidates)
{
    const TuttiFit *fit = self->pilot->fit;
    g_autofree double *column = g_new(double, fit->rows.n);
    Candidate candidate = {{first, second}};
    double sum = 0, squares = DBL_MIN;

    g_free(cross_fit(self, &candidate, column));
    for (gsize i = 0; i < fit->rows.n; i++) {
        double product = isnan(column[i]) ? 0 : column[i] * self->pilot->residuals[i];

        sum += tutti_fit_weight(fit, i) * product;
        squares += pow(tutti_fit_weight(fit, i) * product, 2);
    }
    candidate.evidence = sum * fabs(sum) / squares;
    if (candidate.evidence >= LEAST_EVIDENCE)
        g_array_append_val(candidates, candidate);
}

static gboolean
can_pair(const Axis *a, const Axis *b)
{
    return a->coding.feature != b->coding.feature &&
           (a->grid == b->grid || a->coding.knots == NULL || b->coding.knots == NULL) &&
           (double)a->coding.n_codes * b->coding.n_codes <= TUTTI_MAX_CELLS;
}

static int
compare_evidence(gconstpointer a, gconstpointer b)
{
    double first = ((const Candidate *)a)->evidence, second = ((const Candidate *)b)->evidence;

    return (first < second) - (first > second);
}

/* A category that is taken alone is paired with an axis of one code, which `axes` then holds. */
static GArray *
list_candidates(const Search *self, GPtrArray *axes)
{
    const TuttiFit *fit = self->pilot->fit;
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));

    for (guint i = 0; i < MIN(self->pilot->ranked->len, MOST_FEATURES); i++)
        add_axes(fit, g_array_index(self->pilot->ranked, guint, i), axes);
    for (guint j = 1; j < axes->len; j++)
        for (guint i = 0; i < j && !tutti_run_is_cancelled(fit->run); i++)
            if (can_pair(axes->pdata[i], axes->pdata[j]))
                try_pair(self, axes->pdata[i], axes->pdata[j], candidates);
    for (guint i = 0; i < fit->dataset->n_features && !tutti_run_is_cancelled(fit->run); i++) {
        if (fit->dataset->features[i].n_levels < FEWEST_LEVELS)
            continue;
        add_axes(fit, i, axes);
        g_ptr_array_add(axes, axis_new(fit, (TuttiCoding){i, 1}, -1));
        try_pair(self, axes->pdata[axes->len - 2], axes->pdata[axes->len - 1], candidates);
    }
    g_array_sort(candidates, compare_evidence);
    return candidates;
}

GPtrArray *
tutti_pilot_choose_statistics(const TuttiPilot *self, guint most, GArray *statistics)
{
    GPtrArray *columns = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) axes = g_ptr_array_new_with_free_func(axis_free);
    g_autofree guint32 *order = g_new(guint32, self->fit->rows.n);
    g_autoptr(GArray) candidates = NULL;
    Search search = {self, order};

    if (most == 0 || self->n_scores > 1)
        return columns;
    line_up_parts(&search);
    candidates = list_candidates(&search, axes);
    for (guint i = 0; i < MIN(most, candidates->len); i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        TuttiStatistic statistic = {{tutti_coding_copy(&candidate->axes[0]->coding),
                                     tutti_coding_copy(&candidate->axes[1]->coding)}};
        double *column = g_new(double, self->fit->rows.n);
        g_autofree Cell *cells = cross_fit(&search, candidate, column);

        statistic.cells = g_new(float, tutti_statistic_n_cells(&statistic));
        for (gsize j = 0; j < tutti_statistic_n_cells(&statistic); j++)
            statistic.cells[j] = (float)cell_mean(cells[j]);
        g_array_append_val(statistics, statistic);
        g_ptr_array_add(columns, column);
    }
    return columns;
}
