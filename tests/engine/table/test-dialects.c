/* Random tables, written in random dialects, must read back with the same values. */
#include "engine/base/random.h"
#include "reading.h"

#include <math.h>

#define N_SEEDS 1500
#define MOST_COLUMNS 7

typedef enum {
    CENTS,
    WHOLE,
    LABEL,
    DAY,
    SERIAL,
    N_KINDS
} Kind;

typedef struct {
    TuttiRandom random;
    char separator, decimal_mark;
    const char *line_end, *missing;
    gboolean quote_all, padded, grouped, trailing, gaps;
    guint n_rows, n_columns;
    Kind kinds[MOST_COLUMNS];
    int *values; /* Row by row; G_MININT where missing. */
    gsize *lines, line;
    GString *text;
} Sheet;

static const char *const labels[] = {"red",        "a, b", "say \"hi\"", "x;y|z",
                                     "two\nlines", "서울", "None"};

static guint
below(Sheet *self, guint bound)
{
    return tutti_random_below(&self->random, bound);
}

static char *
spell_number(const Sheet *self, int whole, int cents, gboolean negative)
{
    GString *out = g_string_new(negative ? "-" : "");

    if (self->grouped && whole >= 1000)
        g_string_append_printf(out, "%d%c%03d", whole / 1000, self->decimal_mark == ',' ? '.' : ',',
                               whole % 1000);
    else
        g_string_append_printf(out, "%d", whole);
    if (cents >= 0)
        g_string_append_printf(out, "%c%02d", self->decimal_mark, cents);
    return g_string_free(out, FALSE);
}

static char *
spell(const Sheet *self, Kind kind, int value)
{
    if (value == G_MININT)
        return g_strdup(self->missing);
    if (kind == CENTS)
        return spell_number(self, ABS(value) / 100, ABS(value) % 100, value < 0);
    if (kind == WHOLE)
        return spell_number(self, ABS(value), -1, value < 0);
    if (kind == LABEL)
        return g_strdup(labels[ABS(value) % G_N_ELEMENTS(labels)]);
    if (kind == DAY)
        return g_strdup_printf("1970-01-%02d", ABS(value) % 28 + 1);
    return g_strdup_printf("0090071992547%08d", ABS(value));
}

static void
write_cell(Sheet *self, guint column, const char *cell)
{
    g_autoptr(GString) escaped = g_string_new(cell);
    gboolean quoted =
        self->quote_all || strpbrk(cell, (char[]){'"', '\n', self->separator, 0}) != NULL;

    g_string_replace(escaped, "\"", "\"\"", 0);
    if (column > 0)
        g_string_append_printf(self->text, "%c%s", self->separator, self->padded ? " " : "");
    g_string_append_printf(self->text, quoted ? "\"%s\"" : "%s", escaped->str);
    self->line += strchr(cell, '\n') != NULL;
}

static void
end_line(Sheet *self, gboolean in_table)
{
    if (in_table && self->trailing)
        g_string_append_c(self->text, self->separator);
    g_string_append(self->text, self->line_end);
    self->line++;
}

static void
write_rows(Sheet *self)
{
    for (guint row = 0; row < self->n_rows; row++) {
        if (self->gaps && below(self, 10) == 0)
            end_line(self, FALSE);
        self->lines[row] = self->line;
        for (guint column = 0; column < self->n_columns; column++) {
            int *value = &self->values[row * self->n_columns + column];
            g_autofree char *cell = NULL;

            /* The first column is complete, so no row is empty and the decimal mark shows. */
            *value = column > 0 && row > 0 && below(self, 8) == 0
                         ? G_MININT
                         : (int)below(self, 900000) - 300000;
            cell = spell(self, self->kinds[column], *value);
            write_cell(self, column, cell);
        }
        end_line(self, TRUE);
    }
}

static void
write_sheet(Sheet *self)
{
    self->text = g_string_new(below(self, 4) == 0 ? "\357\273\277" : "");
    self->line = 1;
    if (below(self, 4) == 0) {
        g_string_append(self->text, "Figures for the year");
        end_line(self, FALSE);
        end_line(self, FALSE);
    }
    for (guint column = 0; column < self->n_columns; column++) {
        self->kinds[column] = column == 0 ? CENTS : below(self, N_KINDS);
        write_cell(self, column, (char[]){'v', (char)('a' + column), '\0'});
    }
    end_line(self, TRUE);
    write_rows(self);
    if (below(self, 4) == 0)
        g_string_append(self->text, "Source: made up");
}

static void
choose_dialect(Sheet *self)
{
    self->separator = ",;\t|"[below(self, 4)];
    self->decimal_mark = ".,"[below(self, 2)];
    self->line_end = (const char *[]){"\n", "\r\n", "\r"}[below(self, 3)];
    self->missing = (const char *[]){"", "NA", "?", "#N/A"}[below(self, 4)];
    self->quote_all = below(self, 4) == 0;
    self->padded = below(self, 4) == 0;
    self->grouped = below(self, 3) == 0;
    self->trailing = below(self, 5) == 0;
    self->gaps = below(self, 4) == 0;
}

static void
check_cell(const Sheet *self, const TuttiColumn *column, gsize row, Kind kind, int value)
{
    g_autofree char *found = tutti_column_dup_text(column, row);
    g_autofree char *written = spell(self, kind, value);

    if (value == G_MININT) {
        g_assert_true(tutti_column_is_missing(column, row));
    } else if (kind == LABEL || kind == SERIAL) {
        g_assert_nonnull(column->codes);
        g_assert_cmpstr(found, ==, written);
    } else {
        g_assert_cmpint(column->type, ==, kind == DAY ? TUTTI_COLUMN_DATE : TUTTI_COLUMN_NUMBER);
        g_assert_cmpfloat(column->numbers[row], ==,
                          kind == DAY ? ABS(value) % 28 * 86400
                                      : value / (kind == CENTS ? 100.0 : 1));
    }
}

static void
check_seed(guint64 seed, guint fewest_rows)
{
    Sheet sheet = {{seed}};
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiTable) table = NULL;

    choose_dialect(&sheet);
    sheet.n_rows = fewest_rows + below(&sheet, 30);
    sheet.n_columns = 2 + below(&sheet, MOST_COLUMNS - 1);
    sheet.values = g_new0(int, sheet.n_rows *sheet.n_columns);
    sheet.lines = g_new0(gsize, sheet.n_rows);
    write_sheet(&sheet);
    if (g_test_verbose())
        g_test_message("%.2000s", sheet.text->str);

    table = reading_try(sheet.text->str, NULL, 1 + (int)(seed % 3), &error);
    g_assert_no_error(error);
    g_assert_cmpuint(table->n_rows, ==, sheet.n_rows);
    g_assert_cmpuint(table->n_columns, ==, sheet.n_columns);
    g_assert_true(table->dialect.separator == sheet.separator);
    g_assert_true(table->dialect.decimal_mark == sheet.decimal_mark);
    for (guint row = 0; row < sheet.n_rows; row++) {
        g_assert_cmpuint(tutti_table_line(table, row), ==, sheet.lines[row]);
        for (guint column = 0; column < sheet.n_columns; column++)
            check_cell(&sheet, &table->columns[column], row, sheet.kinds[column],
                       sheet.values[row * sheet.n_columns + column]);
    }
    g_string_free(sheet.text, TRUE);
    g_free(sheet.values);
    g_free(sheet.lines);
}

static void
test_small(void)
{
    for (guint64 seed = 0; seed < N_SEEDS; seed++)
        check_seed(seed, 3);
}

/* These are cut into a body and a tail, at every kind of place. */
static void
test_middling(void)
{
    for (guint64 seed = 0; seed < 60; seed++)
        check_seed(N_SEEDS + seed, 900);
}

static void
test_many_chunks(void)
{
    for (guint64 seed = 0; seed < 3; seed++)
        check_seed(2 * N_SEEDS + seed, 60000);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/dialects/small", test_small);
    g_test_add_func("/table/dialects/middling", test_middling);
    g_test_add_func("/table/dialects/many-chunks", test_many_chunks);
    return g_test_run();
}
