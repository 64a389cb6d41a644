/* The arithmetic behind the squares, row by row, as a picture. */
#include "charts/layers/table.h"
#include "charts/lessons/by-hand.h"
#include "charts/model.h"

#include <glib/gi18n-lib.h>

#define N_COLUMNS 5

static void
fill_row(TuttiChart *chart, TuttiTextCell *cells, const double *values)
{
    for (guint k = 0; k < N_COLUMNS; k++)
        if (!isnan(values[k]))
            cells[k] = (TuttiTextCell){
                values[k], tutti_chart_print(chart, "%s", tutti_format_by_hand(values[k]).text)};
}

void
tutti_squares_add_table(TuttiChart *chart, const char *title, const TuttiHandSample *rows)
{
    const char *columns[N_COLUMNS + 1] = {_("Actual"), _("Predicted"), _("Error"), _("Error²"),
                                          _("(Actual − mean)²")};
    const char *names[TUTTI_SAMPLE_MOST_ROWS + 2] = {NULL};
    TuttiTextCell cells[(TUTTI_SAMPLE_MOST_ROWS + 1) * N_COLUMNS] = {0}, *row = cells;
    TuttiHandScores scores = tutti_hand_sample_score(rows);

    for (guint i = 0; i < rows->n_rows; i++, row += N_COLUMNS) {
        names[i] = tutti_chart_print(chart, "%u", i + 1);
        fill_row(chart, row,
                 (double[]){rows->actual[i], rows->predicted[i], scores.error[i],
                            scores.squared_error[i], scores.squared_deviation[i]});
    }
    names[rows->n_rows] = _("Mean");
    fill_row(chart, row, (double[]){scores.mean, NAN, NAN, scores.mse, scores.variance});
    row[3].working = _("MSE");
    row[4].working = _("Variance");
    row[3].marked = row[4].marked = TRUE;
    tutti_chart_add_table(chart, title, &(TuttiTextTable){names, columns, cells, 1});
}
