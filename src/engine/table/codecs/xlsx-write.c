/* A workbook of one sheet, made from CSV as table/write.h writes it. */
#include "engine/table/codecs/codecs.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/table/codecs/archive.h"
#include "engine/table/double.h"
#include "engine/table/reader/syntax.h"
#include "engine/table/write.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xlsxwriter.h>

#define MOST_CELL_LETTERS 32767
/* Excel keeps this many digits, and shows no more than the second number unless it is told to. */
#define MOST_DIGITS 15
#define MOST_SHOWN_DIGITS 11
#define ROWS_BETWEEN_CHECKS 1024

typedef struct {
    gboolean is_text;
    gsize width;
} Column;

typedef struct {
    const GString *csv;
    const TuttiRun *run;
    GArray *columns;
    GString *cell;
    gsize n_rows;
    lxw_worksheet *sheet;
    lxw_format *heading, *text, *whole;
} Writer;

typedef gboolean (*CellFunc)(Writer *self, gsize row, guint column, GError **error);

/* Calls `step` with each cell that is not empty in `cell`. */
static gboolean
for_each_cell(Writer *self, CellFunc step, GError **error)
{
    const TuttiSyntax syntax = {',', '"'};
    const char *at = self->csv->str, *end = at + self->csv->len;
    gsize row = 0;

    for (guint column = 0; at < end; at++) {
        TuttiCellText cell;

        at = tutti_cell_scan(&cell, at, end, syntax);
        g_return_val_if_fail(at != NULL, FALSE);
        g_string_set_size(self->cell, cell.end - cell.start);
        g_string_truncate(self->cell,
                          tutti_cell_unescape(&cell, syntax, self->cell->str) - self->cell->str);
        if (self->cell->len > 0 && !step(self, row, column, error))
            return FALSE;
        column = *at == ',' ? column + 1 : 0;
        if (column > 0 || ++row % ROWS_BETWEEN_CHECKS != 0)
            continue;
        if (self->sheet != NULL)
            tutti_run_report(self->run, (double)row / (double)self->n_rows / 2);
        if (!tutti_run_check(self->run, error))
            return FALSE;
    }
    self->n_rows = row;
    return TRUE;
}

static gsize
count_whole_digits(const char *text)
{
    const char *digits = text + (*text == '-');
    gsize count = strspn(digits, "0123456789");

    return digits[count] == '\0' ? count : 0;
}

/* Whether a spreadsheet would give the same digits back, as it would not for 007 or 1e5. The first
 * column holds the ids, where only whole numbers are safe from rounding. */
static gboolean
is_number(const GString *cell, guint column)
{
    char printed[TUTTI_DOUBLE_TEXT_SIZE];
    gsize n_digits = count_whole_digits(cell->str);
    double value;

    return n_digits <= MOST_DIGITS && (column > 0 || n_digits > 0) &&
           tutti_double_parse(cell->str, cell->str + cell->len, '.', &value) ==
               cell->str + cell->len &&
           isfinite(value) && tutti_double_print(value, printed) == printed + cell->len &&
           memcmp(printed, cell->str, cell->len) == 0;
}

static gboolean
survey_cell(Writer *self, gsize row, guint index, GError **error)
{
    Column *column;

    if (!tutti_xlsx_check_size(row, index + 1, error))
        return FALSE;
    if (self->cell->len > MOST_CELL_LETTERS &&
        g_utf8_strlen(self->cell->str, -1) > MOST_CELL_LETTERS)
        return tutti_fail(error, TUTTI_ERROR_LIMIT,
                          _("A cell in row %1$s is longer than Excel’s limit of %2$s characters. "
                            "Save the table as CSV instead."),
                          tutti_format_count(row + 1).text,
                          tutti_format_count(MOST_CELL_LETTERS).text);
    if (index >= self->columns->len)
        g_array_set_size(self->columns, index + 1);
    column = &g_array_index(self->columns, Column, index);
    column->is_text = column->is_text || (row > 0 && !is_number(self->cell, index));
    if (row == 0 || column->is_text || count_whole_digits(self->cell->str) > 0)
        column->width = MAX(column->width, self->cell->len);
    return TRUE;
}

/* Excel reads _x0041_ as A, and the library takes text between <r> and </r> for XML. */
static void
escape(GString *cell)
{
    if (strstr(cell->str, "_x") != NULL) {
        g_autoptr(GRegex) lookalike = g_regex_new("_(?=x[[:xdigit:]]{4}_)", G_REGEX_RAW, 0, NULL);
        g_autofree char *escaped =
            g_regex_replace_literal(lookalike, cell->str, -1, 0, "_x005F_", 0, NULL);

        g_string_assign(cell, escaped);
    }
    if (g_str_has_prefix(cell->str, "<r>"))
        g_string_replace(cell, "<", "_x003C_", 1);
}

static gboolean
fail_to_make(const char *cause, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_INPUT, _("The workbook could not be made: %s"), cause);
}

static gboolean
write_cell(Writer *self, gsize row, guint column, GError **error)
{
    GString *cell = self->cell;
    lxw_error status;
    double value;

    if (row > 0 && !g_array_index(self->columns, Column, column).is_text) {
        tutti_double_parse(cell->str, cell->str + cell->len, '.', &value);
        status = worksheet_write_number(
            self->sheet, row, column, value,
            count_whole_digits(cell->str) > MOST_SHOWN_DIGITS ? self->whole : NULL);
    } else {
        /* A cell of text is never run, so it needs no guard. */
        g_string_erase(cell, 0, tutti_csv_is_guarded(cell->str));
        escape(cell);
        status = worksheet_write_string(self->sheet, row, column, cell->str,
                                        row == 0 ? self->heading : self->text);
    }
    return status == LXW_NO_ERROR || fail_to_make(lxw_strerror(status), error);
}

static gboolean
fill_workbook(Writer *self, lxw_workbook *workbook, GError **error)
{
    self->sheet = workbook_add_worksheet(workbook, NULL);
    if (self->sheet == NULL)
        return fail_to_make(lxw_strerror(LXW_ERROR_CREATING_TMPFILE), error);
    format_set_bold(self->heading = workbook_add_format(workbook));
    format_set_num_format(self->text = workbook_add_format(workbook), "@");
    format_set_num_format(self->whole = workbook_add_format(workbook), "0");
    worksheet_freeze_panes(self->sheet, 1, 0);
    for (guint i = 0; i < self->columns->len; i++)
        worksheet_set_column(self->sheet, i, i,
                             CLAMP(g_array_index(self->columns, Column, i).width + 2, 12, 40),
                             NULL);
    return for_each_cell(self, write_cell, error) &&
           (!ferror(self->sheet->optimize_tmpfile) || fail_to_make(g_strerror(ENOSPC), error));
}

/* The library writes only to a path. Its draft is kept in memory, so none is ever left behind. */
static GBytes *
write_workbook(Writer *self, int descriptor, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    lxw_workbook_options options = {TRUE, (char *)g_get_tmp_dir(),
                                    self->csv->len > G_MAXUINT32 / 32};
    lxw_workbook *workbook = workbook_new_opt(path, &options);
    lxw_error status;
    char *contents;
    gsize size;

    if (!fill_workbook(self, workbook, error)) {
        if (self->sheet != NULL)
            fclose(self->sheet->optimize_tmpfile);
        lxw_workbook_free(workbook);
        return NULL;
    }
    status = workbook_close(workbook);
    if (status != LXW_NO_ERROR) {
        fail_to_make(lxw_strerror(status), error);
        return NULL;
    }
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size)
                                                              : NULL;
}

/* The library does not notice when the disk fills up under the sheet's temporary file. */
static gboolean
is_whole(GBytes *bytes)
{
    static const char last[] = "</worksheet>";
    TuttiReadSource source = {.name = ""};
    TuttiBook book = {&source, .most_bytes = G_MAXUINT64};
    g_auto(TuttiArchive) archive = {0};
    char block[1 << 14];
    gssize size = 1;

    if (!tutti_archive_open(&archive, &book, bytes, NULL) ||
        !tutti_archive_start(&archive, tutti_archive_find(&archive, "xl/worksheets/sheet1.xml"),
                             NULL))
        return FALSE;
    while (size > 0 && archive.left > sizeof block)
        size = tutti_archive_read(&archive, block, MIN(sizeof block, archive.left - sizeof block),
                                  NULL);
    size = tutti_archive_read(&archive, block, sizeof block, NULL);
    return size > 0 && memmem(block, size, last, strlen(last)) != NULL;
}

GBytes *
tutti_codec_write_xlsx(const GString *csv, const TuttiRun *run, GError **error)
{
    g_autoptr(GArray) columns = g_array_new(FALSE, TRUE, sizeof(Column));
    g_autoptr(GString) cell = g_string_new(NULL);
    Writer self = {csv, run, columns, cell};
    locale_t earlier;
    GBytes *bytes;
    int descriptor;

    if (!for_each_cell(&self, survey_cell, error))
        return NULL;
    descriptor = memfd_create("workbook", MFD_CLOEXEC);
    if (descriptor < 0) {
        fail_to_make(g_strerror(errno), error);
        return NULL;
    }
    /* The library prints numbers with the locale's decimal mark. */
    earlier = uselocale(newlocale(LC_NUMERIC_MASK, "C", duplocale(LC_GLOBAL_LOCALE)));
    bytes = write_workbook(&self, descriptor, error);
    freelocale(uselocale(earlier));
    close(descriptor);
    if (bytes != NULL && !is_whole(bytes)) {
        fail_to_make(g_strerror(ENOSPC), error);
        g_clear_pointer(&bytes, g_bytes_unref);
    }
    return bytes;
}
