#include "engine/table/conform.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/note.h"
#include "engine/table/label.h"
#include "engine/table/reader/cell.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const TuttiColumn *column;
    const TuttiTable *table;
    const TuttiNotation *first;
    GPtrArray *notes;

    double *values; /* NULL while they are the column's own. */
    char *unit;
    gboolean is_share;
} Second;

static void
second_clear(Second *self)
{
    g_free(self->values);
    g_free(self->unit);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Second, second_clear)

static const double *
read_values(const Second *self)
{
    return self->values != NULL ? self->values : self->column->numbers;
}

static double *
edit_values(Second *self)
{
    if (self->values == NULL)
        self->values = g_memdup2(self->column->numbers, self->column->n_rows * sizeof(double));
    return self->values;
}

gboolean
tutti_notation_means_missing(const TuttiNotation *first, const char *text)
{
    return tutti_cell_is_no_number(text) ||
           (first->missing_words != NULL &&
            tutti_label_find((const char *const *)first->missing_words,
                             g_strv_length(first->missing_words), text) >= 0);
}

double
tutti_date_read(const char *text, TuttiDateOrder order)
{
    TuttiDateReadings readings;

    if (!tutti_date_parse(text, &readings))
        return NAN;
    if (!tutti_date_is_unsure(&readings))
        return fmax(fmax(readings.seconds[0], readings.seconds[1]), readings.seconds[2]);
    return order != TUTTI_DATES_GUESS ? readings.seconds[order - TUTTI_DATES_DAY_FIRST] : NAN;
}

static double
read_number(Second *self, const char *text)
{
    TuttiAmount amount;
    g_autofree char *unit = NULL;

    if (!tutti_amount_parse(text, &amount))
        return NAN;
    unit = tutti_amount_dup_unit(text);
    if (self->unit == NULL)
        self->unit = g_strdup(unit);
    return unit == NULL || g_str_equal(unit, self->unit)
               ? tutti_amount_value(&amount, self->table->dialect.decimal_mark)
               : NAN;
}

static gboolean
fail_cell(const Second *self, TuttiColumnType type, gsize row, const char *text, GError **error)
{
    TuttiDateReadings readings;

    return tutti_fail(
        error, TUTTI_ERROR_INPUT,
        type == TUTTI_COLUMN_NUMBER ? _("“%1$s” holds numbers in the training data, but line %2$s "
                                        "of %3$s has “%4$s” there.")
        : tutti_date_parse(text, &readings)
            ? _("In “%1$s”, line %2$s of %3$s has “%4$s”, which does not show whether the day or "
                "the "
                "month comes first. Choose the date order.")
            : _("“%1$s” holds dates in the training data, but line %2$s of %3$s has “%4$s” there."),
        self->column->name, tutti_format_count(tutti_table_line(self->table, row)).text,
        self->table->name, text);
}

/* A few rows may not have shown the column's type, nor the order of its dates. */
static gboolean
read_text(Second *self, TuttiColumnType type, GError **error)
{
    const TuttiColumn *column = self->column;
    g_autoptr(GString) text = g_string_new(NULL);

    self->values = g_new(double, column->n_rows);
    for (gsize row = 0; row < column->n_rows; row++) {
        tutti_column_append_text(column, row, g_string_truncate(text, 0));
        self->values[row] = type == TUTTI_COLUMN_DATE
                                ? tutti_date_read(text->str, self->first->date_order)
                                : read_number(self, text->str);
        if (isnan(self->values[row]) && !tutti_notation_means_missing(self->first, text->str))
            return fail_cell(self, type, row, text->str, error);
    }
    return TRUE;
}

/* The first file's codes are missing however seldom they come, and its values are never codes. */
static void
apply_codes(Second *self)
{
    const TuttiColumn *column = self->column;
    gsize n_hidden = 0;

    for (guint i = 0; column->hidden_cells != NULL && i < column->hidden_cells->len; i++) {
        double code = tutti_column_hidden_number(column, i);

        if (code >= self->first->min && code <= self->first->max) {
            edit_values(self)[g_array_index(column->hidden_cells, TuttiHiddenCell, i).row] = code;
            tutti_note(self->notes, "codes-are-values", tutti_arg_text(column->name),
                       tutti_arg_text(self->table->name), NULL);
        }
    }
    for (char **word = self->first->missing_words; word != NULL && *word != NULL; word++) {
        double code = tutti_label_number(*word);

        for (gsize row = 0; row < column->n_rows && !isnan(code); row++) {
            if (read_values(self)[row] == code) {
                edit_values(self)[row] = NAN;
                n_hidden++;
            }
        }
    }
    if (n_hidden > 0)
        tutti_note(self->notes, "codes-as-in-training", tutti_arg_text(column->name),
                   tutti_arg_text(self->table->name), tutti_arg_count(n_hidden), NULL);
}

/* By what factor a typical value is off, as a logarithm. Shares seldom pass 1. */
static double
misfit(const TuttiNotation *first, double typical)
{
    gboolean are_shares = first->min >= -1 && first->max <= 1;

    return fabs(log(typical / first->typical)) + (are_shares && typical > 1 ? log(100) : 0);
}

/* Its two readings are a thousandfold apart, so the first file's sizes tell which is meant. */
static void
settle_mark(Second *self)
{
    const TuttiColumn *column = self->column;
    g_autofree double *other = g_new(double, column->n_rows);
    double divisor = self->is_share ? 100 : 1;

    for (gsize row = 0; row < column->n_rows; row++) {
        gint32 spelling = column->spelling_codes != NULL ? column->spelling_codes[row] : -1;
        double value = read_values(self)[row];
        TuttiAmount amount;

        if (!isnan(value) && spelling >= 0 &&
            tutti_amount_parse(column->spellings[spelling], &amount))
            other[row] =
                tutti_amount_value(&amount, column->assumed_mark == ',' ? '.' : ',') / divisor;
        else
            other[row] = value != floor(value) ? round(1000 * value) : value;
    }
    if (misfit(self->first, tutti_typical_size(other, column->n_rows)) <
        misfit(self->first, tutti_typical_size(read_values(self), column->n_rows))) {
        g_free(self->values);
        self->values = g_steal_pointer(&other);
        tutti_note(self->notes, "mark-as-in-training", tutti_arg_text(column->name),
                   tutti_arg_text(self->table->name), NULL);
    }
}

/* Where only one file has the percent sign, the other's 45% may be written 45 or 0.45. */
static void
settle_percent(Second *self)
{
    gsize n_rows = self->column->n_rows;
    double typical = tutti_typical_size(read_values(self), n_rows), *values;
    gboolean to_share = self->first->is_share;

    if (!(misfit(self->first, to_share ? typical / 100 : typical * 100) <
          misfit(self->first, typical)))
        return;
    values = edit_values(self);
    for (gsize row = 0; row < n_rows; row++)
        values[row] = to_share ? values[row] / 100 : values[row] * 100;
    tutti_note(self->notes, "percent-as-in-training", tutti_arg_text(self->column->name),
               tutti_arg_text(self->table->name), NULL);
}

static gboolean
settle_numbers(Second *self, GError **error)
{
    const TuttiNotation *first = self->first;

    if (first->unit != NULL && self->unit != NULL && !g_str_equal(first->unit, self->unit))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%1$s” is in %2$s in the training data, but in %3$s in %4$s. Convert "
                            "one to the other's unit."),
                          self->column->name, first->unit, self->unit, self->table->name);
    apply_codes(self);
    if (first->typical > 0 && self->column->assumed_mark != '\0')
        settle_mark(self);
    if (first->typical > 0 && first->is_share != self->is_share)
        settle_percent(self);
    return TRUE;
}

gboolean
tutti_column_conform(const TuttiColumn *column, const TuttiTable *table, TuttiColumnType type,
                     const TuttiNotation *first, double **values, GPtrArray *notes, GError **error)
{
    g_auto(Second) self = {column,
                           table,
                           first,
                           notes,
                           .unit = g_strdup(column->notation.unit),
                           .is_share = column->notation.is_share};

    if ((column->type != type && !read_text(&self, type, error)) ||
        (type == TUTTI_COLUMN_NUMBER && !settle_numbers(&self, error)))
        return FALSE;
    *values = g_steal_pointer(&self.values);
    return TRUE;
}
