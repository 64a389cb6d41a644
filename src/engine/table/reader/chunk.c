#include "engine/table/reader/chunk.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/table/double.h"
#include "engine/table/reader/lines.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A double holds every whole number of this many digits. */
#define MOST_PLAIN_DIGITS 15
#define BYTES_BETWEEN_CHECKS (1 << 20)
#define MOST_MISSES 8
#define LINES_BETWEEN_RETRIES 64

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

static inline void
store_word(TuttiPiece *piece, gsize row, const char *text, gsize length)
{
    GString *words = piece->words;

    if (words == NULL)
        words = piece->words = g_string_new(NULL);
    if (words->len + length + 1 < words->allocated_len) {
        memcpy(words->str + words->len, text, length);
        words->len += length;
    } else {
        g_string_append_len(words, text, (gssize)length);
    }
    g_string_append_c(words, '\0');
    piece->numbers[row] = NAN;
}

/* The end of a cell that has nothing to unquote or trim, or NULL. */
static inline const char *
find_bare_end(const char *start, const char *end, char separator)
{
    const char *at = start;

    for (; at < end && *at != separator && !tutti_is_line_end(*at); at++)
        if (*at == '"')
            return NULL;
    return at - start <= TUTTI_MAX_CELL_BYTES && tutti_cell_is_tidy(start, at) ? at : NULL;
}

/* Most lines are a full row of bare cells, where each number is found by parsing it; that is three
 * times as fast as splitting first. Returns where the next line starts, or NULL for a line that is
 * not like that. */
static const char *
read_bare_line(TuttiChunk *self, const TuttiLayout *layout, const char *at, TuttiSpan *words)
{
    const char *start = at, *stop = at;
    gboolean has_words = FALSE;

    for (guint column = 0; column < layout->n_columns; column++, at = stop + 1) {
        TuttiPiece *piece = &self->pieces[column];
        double value;

        stop = tutti_double_parse(at, self->end, layout->decimal_mark, &value);
        if (stop == NULL || stop == self->end || stop - at > TUTTI_MAX_CELL_BYTES ||
            (*stop != layout->separator && !tutti_is_line_end(*stop)) ||
            !is_plain(piece, at, stop, value, layout->decimal_mark)) {
            stop = find_bare_end(at, self->end, layout->separator);
            if (stop == NULL || stop - start > G_MAXINT32)
                return NULL;
            words[column] = (TuttiSpan){at - start, stop - at};
            has_words = TRUE;
            value = NAN;
        }
        if (stop == self->end || (*stop == layout->separator) == (column + 1 == layout->n_columns))
            return NULL;
        piece->numbers[self->n_rows] = value;
    }
    if (stop - start < layout->n_columns)
        return NULL;
    for (guint column = 0; column < layout->n_columns && has_words; column++)
        if (isnan(self->pieces[column].numbers[self->n_rows]))
            store_word(&self->pieces[column], self->n_rows, start + words[column].offset,
                       words[column].length);
    return tutti_skip_line_end(stop, self->end);
}

/* Whether a bare line might be the header again. */
static inline gboolean
starts_like_header(const TuttiLayout *layout, const char *at, const char *end)
{
    const TuttiRecord *header = layout->header;

    for (guint column = 0; header != NULL && column < MIN(header->n_cells, 2); column++) {
        for (const char *name = header->cells[column]; *name != '\0'; name++)
            if (at == end || *at++ != *name)
                return FALSE;
        at += at < end;
    }
    return header != NULL;
}

static void
store_cells(TuttiChunk *self, const TuttiLayout *layout, const TuttiSplitter *splitter)
{
    for (guint column = 0; column < layout->n_columns; column++) {
        TuttiPiece *piece = &self->pieces[column];
        const char *text = tutti_splitter_cell(splitter, column);
        const char *end = column < splitter->n_cells ? text + splitter->cells[column].length : text;
        double value;

        if (piece->numbers == NULL)
            continue;
        if (tutti_double_parse(text, end, layout->decimal_mark, &value) == end &&
            is_plain(piece, text, end, value, layout->decimal_mark))
            piece->numbers[self->n_rows] = value;
        else
            store_word(piece, self->n_rows, text, end - text);
    }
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
    g_autofree TuttiSpan *words = g_new0(TuttiSpan, layout->n_columns);
    gboolean can_be_bare = layout->decimal_mark != layout->separator;
    guint n_misses = 0;

    for (guint column = 0; column < layout->n_columns; column++)
        can_be_bare &= self->pieces[column].numbers != NULL;

    tutti_splitter_init(&splitter, source, layout->separator);
    while (at < self->end) {
        gboolean try_bare = can_be_bare &&
                            (n_misses < MOST_MISSES || line % LINES_BETWEEN_RETRIES == 0) &&
                            !starts_like_header(layout, at, self->end);
        const char *next = try_bare ? read_bare_line(self, layout, at, words) : NULL;

        n_misses = next != NULL ? 0 : n_misses + 1;
        if (next != NULL) {
            add_row(self, line++, &expected_line);
        } else {
            next = tutti_splitter_read(&splitter, at, &self->error);
            if (next == NULL || !check_width(layout, &splitter, line, &self->error))
                return;
            if (is_row(self, layout, &splitter, line)) {
                store_cells(self, layout, &splitter);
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
