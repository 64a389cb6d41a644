#include "engine/data/filter.h"

#include "engine/base/error.h"
#include "engine/table/answers.h"
#include "engine/table/conform.h"
#include "engine/table/label.h"
#include "engine/table/typed.h"

#include <glib/gi18n-lib.h>

#define MOST_LISTED 30

const char *const tutti_operator_ids[] = {"=", "!=", "<", "<=", ">", ">=", NULL};

/* The longer spellings come first. */
static const struct {
    const char *text;
    TuttiOperator op;
} spellings[] = {
    {"==", TUTTI_EQUAL},    {"!=", TUTTI_UNEQUAL}, {"<>", TUTTI_UNEQUAL}, {"<=", TUTTI_AT_MOST},
    {">=", TUTTI_AT_LEAST}, {"≠", TUTTI_UNEQUAL},  {"≤", TUTTI_AT_MOST},  {"≥", TUTTI_AT_LEAST},
    {"=", TUTTI_EQUAL},     {"<", TUTTI_LESS},     {">", TUTTI_MORE},
};

void
tutti_filter_clear(TuttiFilter *self)
{
    g_clear_pointer(&self->column, g_free);
    g_clear_pointer(&self->value, g_free);
}

static char *
dup_unquoted(const char *text, gsize length)
{
    g_autofree char *bare = g_strstrip(g_strndup(text, length));
    gsize n = strlen(bare);

    if (n >= 2 && strchr("\"'`", *bare) != NULL && strchr(bare + 1, *bare) == bare + n - 1)
        return g_strstrip(g_strndup(bare + 1, n - 2));
    return g_steal_pointer(&bare);
}

static const TuttiColumn *
find_column(const TuttiTable *table, const char *name)
{
    int index = table != NULL ? tutti_table_find(table, name) : -1;

    return index >= 0 ? &table->columns[index] : NULL;
}

gboolean
tutti_filter_parse(TuttiFilter *self, const char *text, const TuttiTable *first,
                   const TuttiTable *second, GError **error)
{
    *self = (TuttiFilter){NULL};
    for (const char *at = text; *at != '\0'; at++) {
        gsize i = 0;

        while (i < G_N_ELEMENTS(spellings) && !g_str_has_prefix(at, spellings[i].text))
            i++;
        if (i == G_N_ELEMENTS(spellings))
            continue;

        g_autofree char *name = dup_unquoted(text, at - text);
        const char *rest = at + strlen(spellings[i].text);
        const TuttiColumn *column = find_column(first, name);

        column = column != NULL ? column : find_column(second, name);
        /* An unknown name is kept, so that sifting can say what the columns are. */
        if (column != NULL || (self->column == NULL && *name != '\0')) {
            tutti_filter_clear(self);
            *self = (TuttiFilter){g_strdup(column != NULL ? column->name : name), spellings[i].op,
                                  dup_unquoted(rest, strlen(rest))};
        }
    }
    return self->column != NULL ||
           tutti_fail(
               error, TUTTI_ERROR_USAGE,
               _("“%s” is no condition. Write a column, one of = != < <= > >=, and a value."),
               text);
}

char *
tutti_filter_dup_text(const TuttiFilter *self)
{
    return g_strjoin(" ", self->column, tutti_operator_ids[self->op],
                     *self->value != '\0' ? self->value : "NA", NULL);
}

static void
list_name(GString *list, const char *name, guint index)
{
    if (index <= MOST_LISTED)
        g_string_append_printf(list, index > 0 ? ", %s" : "%s", index < MOST_LISTED ? name : "…");
}

static gboolean
fail_column(const TuttiFilter *self, const TuttiTable *table, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < table->n_columns; i++)
        list_name(names, table->columns[i].name, i);
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("%1$s has no column “%2$s” to choose rows by. Its columns are: %3$s."),
                      table->name, self->column, names->str);
}

static gboolean
fail_level(const TuttiFilter *self, const TuttiColumn *column, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint i = 0; i < column->n_levels; i++)
        list_name(names, column->levels[i], i);
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("No row has “%1$s” in the column “%2$s”. Its values are: %3$s."),
                      self->value, column->name, names->str);
}

static gboolean
meets(TuttiOperator op, double cell, const TuttiTypedValue *value)
{
    gboolean equal = value->is_missing ? isnan(cell) : cell >= value->number && cell <= value->last;

    switch (op) {
    case TUTTI_EQUAL:
        return equal;
    case TUTTI_UNEQUAL:
        return !equal;
    case TUTTI_LESS:
        return cell < value->number;
    case TUTTI_AT_MOST:
        return cell <= value->last;
    case TUTTI_MORE:
        return cell > value->last;
    default:
        return cell >= value->number;
    }
}

/* With `codes`, `numbers` are those of the levels. */
static void
sift(TuttiSifting *self, TuttiOperator op, const double *numbers, const gint32 *codes,
     const TuttiTypedValue *value)
{
    self->n_failed = 0;
    for (gsize row = 0; row < self->table->n_rows; row++) {
        double cell = codes == NULL ? numbers[row] : codes[row] >= 0 ? numbers[codes[row]] : NAN;
        guint8 fails = !meets(op, cell, value);

        self->n_failed += fails;
        if (self->left_out != NULL)
            self->left_out[row] |= fails;
    }
}

/* A code such as −999 stands for a missing cell, but as a bound it is the number. */
static gboolean
take_as_bound(const TuttiFilter *self, TuttiTypedValue *value, GError **error)
{
    value->is_missing = FALSE;
    value->number = value->last = tutti_label_number(self->value);
    return !isnan(value->number) ||
           tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("“%s” needs a number or a date to compare with. Words and missing values "
                        "can only be compared by = and !=."),
                      tutti_operator_ids[self->op]);
}

static gboolean
sift_numbers(const TuttiFilter *self, TuttiSifting tables[2], const TuttiColumn *columns[2],
             int first, GError **error)
{
    const TuttiColumn *column = columns[first];
    g_autofree double *conformed = NULL;
    TuttiTypedValue value;

    if (!tutti_typed_value_read(&value, tables[first].table, column, self->value, error) ||
        (value.is_missing && self->op > TUTTI_UNEQUAL && !take_as_bound(self, &value, error)))
        return FALSE;
    sift(&tables[first], self->op, column->numbers, NULL, &value);
    if (first == 1 || columns[1] == NULL)
        return TRUE;
    if (!tutti_column_conform(columns[1], tables[1].table, column->type, &column->notation,
                              &conformed, NULL, error))
        return FALSE;
    sift(&tables[1], self->op, conformed != NULL ? conformed : columns[1]->numbers, NULL, &value);
    return TRUE;
}

/* Levels are compared by their places, or by their values where they are all numbers. `found` is
 * set where the column has the value. */
static gboolean
sift_words(const TuttiFilter *self, TuttiSifting *table, const TuttiColumn *column, gboolean *found,
           GError **error)
{
    gboolean ordered = self->op > TUTTI_UNEQUAL;
    g_autofree double *of_level = g_new(double, column->n_levels + 1);
    TuttiTypedValue value;

    for (guint i = 0; i < column->n_levels; i++) {
        of_level[i] = ordered ? tutti_label_number(column->levels[i]) : i;
        if (isnan(of_level[i]))
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("“%s” holds words, which can only be compared by = and !=."),
                              column->name);
    }
    /* A second file's few rows may all be numbers, and then none is this word. */
    if (!tutti_typed_value_read(&value, table->table, column, self->value, NULL))
        value.number = value.last =
            tutti_answer_read(self->value) >= 0 ? (double)tutti_answer_read(self->value) : NAN;
    else if (column->codes != NULL)
        value.number = value.last = value.level;
    value.is_missing |= value.level < 0 && g_ascii_strcasecmp(self->value, "missing") == 0;
    if (ordered && !take_as_bound(self, &value, error))
        return FALSE;
    *found |= ordered || value.is_missing || value.level >= 0;
    sift(table, self->op, column->codes != NULL ? of_level : column->numbers, column->codes,
         &value);
    return TRUE;
}

gboolean
tutti_filter_sift(const TuttiFilter *self, TuttiSifting tables[2], GError **error)
{
    const TuttiColumn *columns[] = {find_column(tables[0].table, self->column),
                                    find_column(tables[1].table, self->column)};
    int first = columns[0] != NULL ? 0 : 1;
    gboolean found = FALSE;

    tables[0].n_failed = tables[1].n_failed = -1;
    if (columns[first] == NULL)
        return fail_column(self, tables[0].table, error);
    if (columns[first]->numbers != NULL)
        return sift_numbers(self, tables, columns, first, error);
    for (int i = first; i < 2; i++)
        if (columns[i] != NULL && !sift_words(self, &tables[i], columns[i], &found, error))
            return FALSE;
    return found || fail_level(self, columns[first], error);
}
