#include "app/panels/data/rows-source.h"

#include "engine/base/format.h"
#include "engine/inspect/row-error.h"

#include <glib/gi18n-lib.h>

/* What a column shows, if not one of the file's. */
enum {
    NUMBER = -1,
    TRUTH = -2,
    PREDICTION = -3,
    ERROR = -4,
};

typedef struct {
    TuttiAnalysis *analysis;
    TuttiJoin *join;
    const TuttiEntry *entry;
    GArray *columns; /* int. */
} Rows;

static void
rows_free(gpointer data)
{
    g_autofree Rows *self = data;

    tutti_analysis_unref(self->analysis);
    tutti_join_unref(self->join);
    g_array_unref(self->columns);
}

static double
answer_at(const double *values, const gint32 *classes, gsize row)
{
    return values != NULL ? values[row] : classes[row] >= 0 ? (double)classes[row] : NAN;
}

/* A number, or a class's. */
static double
value_of(const Rows *self, gsize row, int column)
{
    const TuttiTarget *truth = self->analysis->join->target;
    const TuttiComparison *comparison = self->analysis->comparison;

    if (column == TRUTH)
        return answer_at(truth->values, truth->classes, row);

    gssize position = self->entry != NULL ? tutti_comparison_position(comparison, row) : -1;
    const TuttiPredictions *given = position >= 0 ? &self->entry->member->predictions : NULL;

    if (given == NULL)
        return NAN;
    return column == PREDICTION ? answer_at(given->values, given->labels, position)
                                : tutti_row_error(comparison->target, given, position);
}

static void
append_value(const TuttiTarget *target, int column, double value, GString *out)
{
    if (isnan(value))
        return;
    if (target->n_classes == 0)
        g_string_append(out,
                        (column == TRUTH ? tutti_format_exact : tutti_format_number)(value).text);
    else if (column == ERROR)
        /* Translators: whether a row's predicted class is its true one. */
        g_string_append(out, value > 1 ? _("wrong") : _("right"));
    else
        g_string_append(out, target->class_names[(int)value]);
}

static void
cell(gpointer data, gsize row, guint index, GString *out)
{
    const Rows *self = data;
    const TuttiJoin *join = self->join;
    int column = g_array_index(self->columns, int, index);

    if (column >= 0)
        tutti_column_append_text(&join->table->columns[column], row, out);
    else if (column == NUMBER)
        g_string_append_printf(out, "%" G_GSIZE_FORMAT, row + 1);
    else
        append_value(self->analysis->join->target, column, value_of(self, row, column), out);
}

static double
number(gpointer data, gsize row, guint index)
{
    const Rows *self = data;
    int column = g_array_index(self->columns, int, index);

    if (column >= 0)
        return self->join->table->columns[column].numbers[row];
    if (column == NUMBER)
        return (double)row;
    return column == ERROR ? fabs(value_of(self, row, column)) : value_of(self, row, column);
}

static gboolean
is_corrected(gpointer data, gsize row, guint index)
{
    const Rows *self = data;
    const TuttiJoin *join = self->join;
    int column = g_array_index(self->columns, int, index);

    if (column < 0 || join->whole == NULL || join->whole->table == join->table)
        return FALSE;

    g_autofree char *now = tutti_column_dup_text(&join->table->columns[column], row);
    g_autofree char *as_read = tutti_column_dup_text(&join->whole->table->columns[column], row);

    return !g_str_equal(now, as_read);
}

static gboolean
is_left_out(gpointer data, gsize row)
{
    return tutti_join_leaves_out(((Rows *)data)->join, row);
}

static void
add(TuttiTableSource *source, int column, const char *title, const char *help, gboolean numeric)
{
    g_array_append_val(((Rows *)source->data)->columns, column);
    tutti_table_source_add_column(source, title, help, numeric);
}

static void
add_of_file(TuttiTableSource *source, const TuttiTable *table, int column)
{
    if (column >= 0)
        add(source, column, table->columns[column].name, NULL,
            table->columns[column].numbers != NULL);
}

/* The id and the truth come first with them, however wide the table is. */
static void
add_answers(TuttiTableSource *source, const TuttiJoin *join)
{
    gboolean of_numbers = join->target->n_classes == 0;

    add_of_file(source, join->table, join->id_column);
    add_of_file(source, join->table, join->target_column);
    if (join->target_column < 0 && join->target->n_known > 0)
        add(source, TRUTH, join->target->name, NULL, of_numbers);
    add(source, PREDICTION, _("Prediction"), _("What the chosen model predicts for the row."),
        of_numbers);
    if (join->target->n_known > 0)
        add(source, ERROR, _("Error"),
            of_numbers ? _("The actual value minus the prediction. It sorts by its size.")
                       : _("Whether the prediction is wrong. It sorts by how unlikely the model "
                           "thought the true class."),
            TRUE);
}

TuttiTableSource *
tutti_rows_source_new(TuttiAnalysis *analysis, TuttiJoin *rows, const TuttiEntry *entry,
                      gboolean with_answers)
{
    static const TuttiTableCells cells = {cell, number, is_corrected, rows_free, is_left_out};
    const TuttiJoin *join = analysis->join;
    Rows data = {tutti_analysis_ref(analysis), tutti_join_ref(rows), entry,
                 g_array_new(FALSE, FALSE, sizeof(int))};
    TuttiTableSource *source =
        tutti_table_source_new(&cells, g_memdup2(&data, sizeof data), join->table->n_rows);

    add(source, NUMBER, "#", _("Row number"), TRUE);
    if (with_answers)
        add_answers(source, join);
    for (int i = 0; i < (int)join->table->n_columns; i++)
        if (!with_answers || (i != join->id_column && i != join->target_column))
            add_of_file(source, join->table, i);
    return source;
}

int
tutti_rows_source_find_errors(const TuttiTableSource *source)
{
    const GArray *columns = ((Rows *)source->data)->columns;

    for (guint i = 0; i < columns->len; i++)
        if (g_array_index(columns, int, i) == ERROR)
            return (int)i;
    return -1;
}

int
tutti_rows_source_get_column(const TuttiTableSource *source, guint column)
{
    const GArray *columns = ((Rows *)source->data)->columns;

    return column < columns->len ? MAX(g_array_index(columns, int, column), -1) : -1;
}
