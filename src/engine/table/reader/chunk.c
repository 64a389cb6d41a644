#include "engine/table/reader/chunk.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/table/double.h"
#include "engine/table/reader/lines.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A double holds every whole number of this many digits. */
#define MOST_PLAIN_DIGITS 15
#define BYTES_BETWEEN_CHECKS (1 << 20)

/* Whether printing the value gives the text back. */
static inline gboolean
is_plain_whole(const TuttiPiece *piece, const char *start, const char *end)
{
    start += *start == '-';
    if (piece->point_zero) {
        if (end - start < 3 || end[-2] != '.' || end[-1] != '0')
            return FALSE;
        end -= 2;
    }
    if (end - start > MOST_PLAIN_DIGITS || (*start == '0' && end - start > 1))
        return FALSE;
    while (start < end && g_ascii_isdigit(*start))
        start++;
    return start == end;
}

static gboolean
could_be_thousands(const char *start, const char *end, char mark)
{
    start += *start == '-';
    return end - start >= 5 && end - start <= 7 && end[-4] == mark && *start != '0' &&
           g_ascii_isdigit(end[-2]) && g_ascii_isdigit(end[-3]);
}

/* Whether a cell that is a number can do without its text. */
static inline gboolean
is_plain(TuttiPiece *piece, const char *start, const char *end, double value, char mark)
{
    if (piece->has_sure)
        return isfinite(value);
    if (is_plain_whole(piece, start, end))
        return TRUE;
    if (piece->exact || !isfinite(value) || value == floor(value))
        return FALSE;
    piece->has_fraction = TRUE;
    if (could_be_thousands(start, end, mark))
        piece->has_unsure = TRUE;
    else
        piece->has_sure = memchr(start, mark, end - start) != NULL;
    return TRUE;
}

/* A line of nothing but plain numbers needs no splitting: each number ends at a separator. Returns
 * where the next line starts, or NULL if the line is not like that. */
static const char *
read_plain_line(TuttiChunk *self, const TuttiLayout *layout, const char *at)
{
    for (guint column = 0;; column++) {
        TuttiPiece *piece = &self->pieces[column];
        double value;
        const char *stop = tutti_double_parse(at, self->end, layout->decimal_mark, &value);
        gboolean last = column + 1 == layout->n_columns;

        if (stop == NULL || stop == self->end ||
            (last ? !tutti_is_line_end(*stop) : *stop != layout->separator) ||
            piece->numbers == NULL || !is_plain(piece, at, stop, value, layout->decimal_mark))
            return NULL;
        piece->numbers[self->n_rows] = value;
        if (last)
            return tutti_skip_line_end(stop, self->end);
        at = stop + 1;
    }
}

/* Returns whether all cells were plain numbers. */
static gboolean
store_cells(TuttiChunk *self, const TuttiLayout *layout, const TuttiSplitter *splitter)
{
    gboolean all_plain = TRUE;

    for (guint column = 0; column < layout->n_columns; column++) {
        TuttiPiece *piece = &self->pieces[column];
        const char *text = tutti_splitter_cell(splitter, column);
        const char *end = column < splitter->n_cells ? text + splitter->cells[column].length : text;
        double value;

        if (piece->numbers == NULL)
            continue;
        if (tutti_double_parse(text, end, layout->decimal_mark, &value) != end ||
            !is_plain(piece, text, end, value, layout->decimal_mark)) {
            if (piece->words == NULL)
                piece->words = g_string_new(NULL);
            g_string_append_len(piece->words, text, end + 1 - text);
            value = NAN;
            all_plain = FALSE;
        }
        piece->numbers[self->n_rows] = value;
    }
    return all_plain;
}

static gboolean
repeats_header(const TuttiLayout *layout, const TuttiSplitter *splitter)
{
    const TuttiRecord *header = layout->header;

    if (header == NULL || header->n_cells != splitter->n_cells)
        return FALSE;
    for (guint column = 0; column < header->n_cells; column++)
        if (!g_str_equal(header->cells[column], tutti_splitter_cell(splitter, column)))
            return FALSE;
    /* A row may well equal a header of numbers, or a lone word above other words. */
    return layout->sample.n_typed > 0
               ? tutti_sample_fit(&layout->sample, header).n_alien > 0
               : header->n_cells > 1 || splitter->source->part_sizes->len > 1;
}

static gboolean
check_width(const TuttiLayout *layout, const TuttiSplitter *splitter, gsize line, GError **error)
{
    for (guint column = layout->n_columns; column < splitter->n_cells; column++)
        if (splitter->cells[column].length > 0)
            return tutti_fail(error, TUTTI_ERROR_DIALECT,
                              _("Line %1$s of “%2$s” has %3$s cells where the table has %4$s. Put "
                                "quotation marks around a cell that holds the separator, or choose "
                                "another separator or header line."),
                              tutti_format_count(line).text, splitter->source->name,
                              tutti_format_count(splitter->n_cells).text,
                              tutti_format_count(layout->n_columns).text);
    return TRUE;
}

static void
count_odd(TuttiChunk *self, TuttiOddRowKind kind, gsize line)
{
    if (self->odd[kind].count++ == 0)
        self->odd[kind].first_line = line;
}

static gboolean
is_row(TuttiChunk *self, const TuttiLayout *layout, const TuttiSplitter *splitter, gsize line)
{
    if (splitter->n_filled == 0) {
        count_odd(self, TUTTI_ROWS_EMPTY, line);
        return layout->n_columns == 1;
    }
    if (repeats_header(layout, splitter)) {
        count_odd(self, TUTTI_ROWS_HEADER, line);
        return FALSE;
    }
    if (splitter->n_cells < layout->n_columns &&
        (layout->header == NULL || layout->has_row_names ||
         *tutti_record_cell(layout->header, splitter->n_cells) != '\0'))
        count_odd(self, TUTTI_ROWS_SHORT, line);
    return TRUE;
}

static void
add_row(TuttiChunk *self, gsize line, gsize *expected_line)
{
    if (line != *expected_line)
        g_array_append_vals(self->line_marks, &(TuttiLineMark){self->n_rows, line}, 1);
    *expected_line = line + 1;
    self->n_rows++;
}

void
tutti_chunk_parse(TuttiChunk *self, const TuttiReadSource *source, const TuttiLayout *layout)
{
    g_auto(TuttiSplitter) splitter = {0};
    const char *at = self->start, *checked = at;
    gsize line = self->first_line, expected_line = 0;
    gboolean try_plain = FALSE;

    tutti_splitter_init(&splitter, source, layout->separator);
    while (at < self->end) {
        const char *next = try_plain ? read_plain_line(self, layout, at) : NULL;

        if (next != NULL) {
            add_row(self, line++, &expected_line);
        } else {
            next = tutti_splitter_read(&splitter, at, &self->error);
            if (next == NULL || !check_width(layout, &splitter, line, &self->error))
                return;
            if (is_row(self, layout, &splitter, line)) {
                try_plain = store_cells(self, layout, &splitter) &&
                            layout->decimal_mark != layout->separator;
                add_row(self, line, &expected_line);
            }
            line += splitter.n_lines;
        }
        at = next;
        if (at - checked > BYTES_BETWEEN_CHECKS) {
            if (!tutti_run_check(source->run, &self->error))
                return;
            checked = at;
        }
    }
}
