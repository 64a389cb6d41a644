#include "engine/table/typed.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/table/answers.h"
#include "engine/table/conform.h"
#include "engine/table/label.h"
#include "engine/table/reader/cell.h"

#include <glib/gi18n-lib.h>

#define DAY 86400

/* The reader takes 2024 and 2024-03 for other things, but of dates they name a period. */
static gboolean
read_period(TuttiTypedValue *self, const char *text)
{
    if (!g_regex_match_simple("^[1-9][0-9]{3}(-(0[1-9]|1[0-2]))?$", text, 0, 0))
        return FALSE;

    int month = text[4] != '\0' ? (int)g_ascii_strtoll(text + 5, NULL, 10) : 0;
    g_autoptr(GDateTime) start =
        g_date_time_new_utc((int)g_ascii_strtoll(text, NULL, 10), MAX(month, 1), 1, 0, 0, 0);
    g_autoptr(GDateTime) end = g_date_time_add_months(start, month > 0 ? 1 : 12);

    self->number = (double)g_date_time_to_unix(start);
    self->last = end != NULL ? nextafter((double)g_date_time_to_unix(end), -INFINITY) : INFINITY;
    return TRUE;
}

static gboolean
read_date(TuttiTypedValue *self, const TuttiColumn *column, const char *text, GError **error)
{
    if (read_period(self, text))
        return TRUE;
    self->number = self->last = tutti_date_read(text, column->notation.date_order);
    if (strchr(text, ':') == NULL && fmod(self->number, DAY) == 0)
        self->last = nextafter(self->number + DAY, -INFINITY);
    return !isnan(self->number) ||
           tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("“%1$s” holds dates, and “%2$s” is not clearly one. Write it like "
                        "2024-01-31."),
                      column->name, text);
}

static gboolean
read_number(TuttiTypedValue *self, const TuttiTable *table, const TuttiColumn *column,
            const char *text, GError **error)
{
    const TuttiNotation *notation = &column->notation;
    TuttiAmount amount;
    gboolean is_amount = tutti_amount_parse(text, &amount);
    g_autofree char *unit = is_amount ? tutti_amount_dup_unit(text) : NULL;

    if (!is_amount || (unit != NULL && g_strcmp0(unit, notation->unit) != 0))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%1$s” holds numbers, and “%2$s” is not one in its units."),
                          column->name, text);
    /* Such a file's 1.125 is over a thousand, but Tutti itself shows decimal points. */
    if (table->dialect.decimal_mark == ',' && strchr(text, '.') != NULL &&
        fabs(amount.with_comma - amount.with_point) > 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("%1$s has decimal commas, so “%2$s” could be read in two ways. Write "
                            "it without a point."),
                          table->name, text);
    self->number = tutti_amount_value(&amount, table->dialect.decimal_mark);
    /* Without its sign, a percentage shows itself by being larger than any share. */
    if (notation->is_share && (unit != NULL || fabs(self->number) > MAX(notation->max, 1)))
        self->number /= 100;
    self->last = self->number;
    return TRUE;
}

gboolean
tutti_typed_value_read(TuttiTypedValue *self, const TuttiTable *table, const TuttiColumn *column,
                       const char *text, GError **error)
{
    const char *const *levels = (const char *const *)column->levels;

    *self = (TuttiTypedValue){FALSE, NAN, NAN, -1};
    if (column->codes != NULL) {
        self->level = tutti_label_find(levels, column->n_levels, text);
        if (self->level < 0)
            self->level = tutti_answer_find(levels, column->n_levels, text);
        self->is_missing = self->level < 0 && tutti_cell_is_missing(text);
        return TRUE;
    }
    self->is_missing = tutti_notation_means_missing(&column->notation, text);
    if (self->is_missing)
        return TRUE;
    return column->type == TUTTI_COLUMN_DATE ? read_date(self, column, text, error)
                                             : read_number(self, table, column, text, error);
}

char *
tutti_typed_value_dup_text(const TuttiTable *table, const TuttiColumn *column, gsize row)
{
    char *text = tutti_column_dup_text(column, row);

    if (column->type == TUTTI_COLUMN_NUMBER && table->dialect.decimal_mark == ',' &&
        tutti_label_number(text) == column->numbers[row])
        g_strdelimit(text, ".", ',');
    return text;
}
