#include "charts/kinds/diagnosis/slice-plot.h"

/* The plot is cut into tiles of about the size of a name, and each is probed at a few places. */
#define N_COLUMNS 12
#define N_ROWS 12
#define N_PROBES 5
#define LEAST_FILLED 0.6

/* In dots that a name may cover rather than lie half outside its region. */
#define COST_OF_STRAYING 40

typedef struct {
    double cost, x, y; /* The place is in shares of the axes. */
} Place;

static gint32
answer_at(const TuttiCells *cells, double x, double y)
{
    return cells->groups[(gsize)(y * cells->n_y) * cells->n_x + (gsize)(x * cells->n_x)];
}

static double
share_filled(const TuttiCells *cells, int column, int row, gint32 answer)
{
    int n_alike = 0;

    for (int i = 0; i < N_PROBES; i++)
        for (int j = 0; j < N_PROBES; j++)
            n_alike += answer_at(cells, (column + (i + 0.5) / N_PROBES) / N_COLUMNS,
                                 (row + (j + 0.5) / N_PROBES) / N_ROWS) == answer;
    return (double)n_alike / (N_PROBES * N_PROBES);
}

static void
count_dots(const TuttiSlice *slice, guint counts[N_ROWS][N_COLUMNS])
{
    const TuttiSliceAxis *x = &slice->x, *y = &slice->y;

    for (gsize i = 0; i < slice->n_dots; i++) {
        double column = (slice->dot_x[i] - x->min) / (x->max - x->min) * N_COLUMNS;
        double row = (slice->dot_y[i] - y->min) / (y->max - y->min) * N_ROWS;

        if (column >= 0 && column < N_COLUMNS && row >= 0 && row < N_ROWS)
            counts[(int)row][(int)column]++;
    }
}

/* For each class, the tile within its region that has the fewest dots, and then lies nearest to the
 * middle. */
static Place *
find_places(const TuttiCells *cells, guint n_classes, guint n_dots[N_ROWS][N_COLUMNS])
{
    Place *best = g_new(Place, n_classes);

    for (guint k = 0; k < n_classes; k++)
        best[k] = (Place){INFINITY, NAN, NAN};
    for (int row = 0; row < N_ROWS; row++) {
        for (int column = 0; column < N_COLUMNS; column++) {
            double x = (column + 0.5) / N_COLUMNS, y = (row + 0.5) / N_ROWS;
            gint32 k = answer_at(cells, x, y);
            double filled = share_filled(cells, column, row, k);
            double cost =
                n_dots[row][column] + 2 * COST_OF_STRAYING * (1 - filled) + hypot(x - 0.5, y - 0.5);

            if (filled >= LEAST_FILLED && cost < best[k].cost)
                best[k] = (Place){cost, x, y};
        }
    }
    return best;
}

void
tutti_plot_name_regions(TuttiPlot *plot, const TuttiSlice *slice, const TuttiCells *cells)
{
    guint n_classes = slice->plan->train->target->n_classes, n_dots[N_ROWS][N_COLUMNS] = {{0}};
    g_autofree Place *places = NULL;

    count_dots(slice, n_dots);
    places = find_places(cells, n_classes, n_dots);
    for (guint k = 0; k < n_classes; k++)
        tutti_plot_add_callout(
            plot, &(TuttiCallout){.x = cells->x_min + places[k].x * (cells->x_max - cells->x_min),
                                  .y = cells->y_min + places[k].y * (cells->y_max - cells->y_min),
                                  .text = cells->group_names[k],
                                  .bare = TRUE});
}
