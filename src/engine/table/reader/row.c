#include "engine/table/reader/row.h"

#include "engine/base/limits.h"
#include "engine/table/double.h"

#include <math.h>

/* A double holds every whole number of this many digits. */
#define MOST_PLAIN_DIGITS 15

/* Where a cell may end. With no separator, only at `end`. */
typedef struct {
    const char *end;
    char separator, decimal_mark;
} Bounds;

static inline gboolean
ends_cell(Bounds bounds, const char *at)
{
    return at == bounds.end ||
           (bounds.separator != '\0' && (*at == bounds.separator || tutti_is_line_end(*at)));
}

/* Reads a whole number if printing it would give the text back, and returns where it ends. */
static inline const char *
read_plain_whole(const TuttiPiece *piece, const char *at, const char *end, double *value)
{
    gboolean negative = *at == '-';
    const char *digits = at + negative;
    guint64 size = 0;

    for (at = digits; at < end && (guchar)(*at - '0') < 10; at++)
        size = 10 * size + (guchar)(*at - '0');
    if (at == digits || at - digits > MOST_PLAIN_DIGITS || (*digits == '0' && at - digits > 1))
        return NULL;
    *value = (double)(gint64)size * (1 - 2 * negative);
    if (!piece->point_zero)
        return at;
    return end - at >= 2 && at[0] == '.' && at[1] == '0' ? at + 2 : NULL;
}

static gboolean
could_be_thousands(const char *start, const char *end, char mark)
{
    start += *start == '-';
    return end - start >= 5 && end - start <= 7 && end[-4] == mark && *start != '0' &&
           g_ascii_isdigit(end[-2]) && g_ascii_isdigit(end[-3]);
}

/* Stores a cell that is a number which can do without its text, and returns where it ends. */
G_ALWAYS_INLINE static inline const char *
store_plain(TuttiPiece *piece, gsize row, const char *at, Bounds bounds)
{
    double *value = &piece->numbers[row];
    const char *stop;

    if (!piece->has_sure) {
        stop = at < bounds.end ? read_plain_whole(piece, at, bounds.end, value) : NULL;
        if (stop != NULL && ends_cell(bounds, stop))
            return stop;
        if (piece->exact || at == bounds.end || *at > '9')
            return NULL;
    }
    stop = tutti_double_parse(at, bounds.end, bounds.decimal_mark, value);
    if (stop == NULL || !ends_cell(bounds, stop) || !isfinite(*value))
        return NULL;
    if (piece->has_sure)
        return stop;
    if (*value == floor(*value) && !(piece->is_typed && memchr(at, 'e', stop - at) != NULL))
        return NULL;
    piece->has_fraction = TRUE;
    if (!piece->is_typed && could_be_thousands(at, stop, bounds.decimal_mark))
        piece->has_unsure = TRUE;
    else
        piece->has_sure = memchr(at, bounds.decimal_mark, stop - at) != NULL;
    return stop;
}

static inline void
store_cell(const TuttiLateCell *cell, gsize row, char decimal_mark, GStringChunk *storage)
{
    const char *start = cell->text.start, *end = cell->text.end;

    /* A workbook's text may be a number under either decimal mark, which its column must judge. */
    cell->piece->after_word =
        (cell->piece->is_typed && cell->text.is_quoted) ||
        store_plain(cell->piece, row, start, (Bounds){end, '\0', decimal_mark}) == NULL;
    if (cell->piece->after_word)
        tutti_piece_store_word(cell->piece, row, start, end - start, storage);
}

/* Finds the text of a cell that can stay where it is, and returns where the cell ends, or NULL. */
static inline const char *
find_cell(TuttiCellText *cell, const char *at, const char *end, TuttiSyntax syntax)
{
    const char *stop = tutti_cell_scan(cell, at, end, syntax);

    if (stop == NULL || cell->has_escape || cell->has_line_end)
        return NULL;
    /* Most cells begin and end with a letter or digit, and are tidy already. */
    if (cell->start < cell->end &&
        ((gint8)*cell->start <= ',' || *cell->start == '=' || (gint8)cell->end[-1] <= ' '))
        tutti_cell_tidy(cell, syntax);
    return stop;
}

const char *
tutti_row_read_simple(TuttiChunk *chunk, const TuttiLayout *layout, const char *at,
                      TuttiLateCell *late)
{
    const TuttiSyntax syntax = layout->syntax;
    const Bounds bounds = {chunk->end, syntax.separator, layout->decimal_mark};
    const gboolean numbers_end_themselves = bounds.decimal_mark != bounds.separator;
    const TuttiPiece *last = &chunk->pieces[layout->n_columns - 1];
    const gsize row = chunk->n_rows;
    const char *start = at, *stop = at;
    guint n_late = 0, n_empty = 0;

    for (TuttiPiece *piece = chunk->pieces; piece <= last; piece++, at = stop + 1) {
        while (at < bounds.end && *at == ' ' && bounds.separator != ' ')
            at++;
        if (at == bounds.end)
            return NULL;
        stop = numbers_end_themselves && !piece->after_word ? store_plain(piece, row, at, bounds)
                                                            : NULL;
        if (stop == NULL) {
            late[n_late].piece = piece;
            stop = find_cell(&late[n_late].text, at, bounds.end, syntax);
            if (stop == NULL)
                return NULL;
            n_empty += late[n_late].text.start == late[n_late].text.end;
            n_late++;
        }
        if (stop == bounds.end || (*stop == bounds.separator) == (piece == last))
            return NULL;
    }
    if (n_empty == layout->n_columns || stop - start > TUTTI_MAX_CELL_BYTES)
        return NULL;
    for (guint i = 0; i < n_late; i++)
        store_cell(&late[i], row, bounds.decimal_mark, NULL);
    return tutti_skip_line_end(stop, bounds.end);
}

void
tutti_row_store_split(TuttiChunk *chunk, const TuttiLayout *layout, const TuttiSplitter *splitter)
{
    for (guint column = 0; column < layout->n_columns; column++) {
        const char *text = tutti_splitter_cell(splitter, column);
        TuttiSpan span = column < splitter->n_cells ? splitter->cells[column] : (TuttiSpan){0};

        if (chunk->pieces[column].numbers != NULL)
            store_cell(&(TuttiLateCell){&chunk->pieces[column],
                                        {text, text + span.length, .is_quoted = span.is_quoted}},
                       chunk->n_rows, layout->decimal_mark, chunk->unquoted);
    }
}
