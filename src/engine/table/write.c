#include "engine/table/write.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/table/double.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MOST_XLSX_ROWS 1048576
#define MOST_XLSX_COLUMNS 16384

void
tutti_csv_append_number(GString *out, double value)
{
    char digits[TUTTI_DOUBLE_TEXT_SIZE];

    if (isfinite(value))
        g_string_append_len(out, digits, tutti_double_print(value, digits) - digits);
}

static const char *
skip_spaces(const char *text)
{
    while (g_ascii_isspace(*text))
        text++;
    return text;
}

static gboolean
is_signed_number(const char *text)
{
    const char *end = text + strlen(text);
    double value;

    return (*text == '-' || *text == '+') && text[1] != '-' &&
           tutti_double_parse(text + 1, end, '.', &value) == end && isfinite(value);
}

static gboolean
starts_like_formula(const char *text)
{
    text = skip_spaces(text);
    return *text != '\0' && strchr("=+-@", *text) != NULL && !is_signed_number(text);
}

/* Calls need brackets, links to other programs and sheets need | or !, and sums need an operator.
 */
static gboolean
is_formula(const char *text)
{
    text = skip_spaces(text);
    return starts_like_formula(text) && (*text == '=' || strpbrk(text + 1, "(|!=+*^&") != NULL);
}

static void
append_quoted(GString *out, const char *text, gboolean guarded, char separator)
{
    /* A spreadsheet may split at any usual separator, which would start a new, unguarded cell. */
    const char special[] = {'"', '\n', '\r', '\t', ',', ';', separator, '\0'};
    gsize length = strlen(text);

    if (strpbrk(text, special) == NULL && *text != ' ' &&
        (length == 0 || text[length - 1] != ' ')) {
        if (guarded)
            g_string_append_c(out, '\'');
        g_string_append_len(out, text, length);
        return;
    }
    g_string_append(out, guarded ? "\"'" : "\"");
    for (; *text != '\0'; text++) {
        if (*text == '"')
            g_string_append_c(out, '"');
        g_string_append_c(out, *text);
    }
    g_string_append_c(out, '"');
}

void
tutti_csv_append_text(GString *out, const char *text, char separator)
{
    if (text != NULL)
        append_quoted(out, text, starts_like_formula(text), separator);
}

void
tutti_csv_append_verbatim(GString *out, const char *text, char separator)
{
    if (text != NULL)
        append_quoted(out, text, is_formula(text), separator);
}

void
tutti_csv_append_cell(GString *out, const TuttiColumn *column, gsize row, char separator)
{
    if (tutti_column_is_missing(column, row))
        return;
    if (column->codes != NULL)
        tutti_csv_append_verbatim(out, column->levels[column->codes[row]], separator);
    else if (column->spelling_codes != NULL && column->spelling_codes[row] >= 0)
        tutti_csv_append_verbatim(out, column->spellings[column->spelling_codes[row]], separator);
    else
        tutti_column_append_text(column, row, out);
}

gboolean
tutti_csv_is_guarded(const char *cell)
{
    return *cell == '\'' && starts_like_formula(cell + 1);
}

gboolean
tutti_xlsx_check_size(gsize n_rows, guint n_columns, GError **error)
{
    return (n_rows < MOST_XLSX_ROWS && n_columns <= MOST_XLSX_COLUMNS) ||
           tutti_fail(error, TUTTI_ERROR_LIMIT,
                      _("The table does not fit in an Excel sheet, which holds %1$s rows and %2$s "
                        "columns. Save it as CSV instead."),
                      tutti_format_count(MOST_XLSX_ROWS).text,
                      tutti_format_count(MOST_XLSX_COLUMNS).text);
}
