#include "engine/table/reader/syntax.h"

/* The two escapes are compared on this much text. */
#define JUDGED_BYTES (1 << 20)

char *
tutti_cell_unescape(const TuttiCellText *cell, TuttiSyntax syntax, char *out)
{
    if (!cell->has_escape)
        return mempcpy(out, cell->start, cell->end - cell->start);
    for (const char *at = cell->start; at < cell->end; at++) {
        at += tutti_is_escape(at, cell->end, syntax);
        *out++ = *at == TUTTI_TWIN_ESCAPE && *at == syntax.escape ? '\n' : *at;
    }
    return out;
}

static inline gboolean
is_space(const char *at)
{
    return (guchar)*at < 0x80 ? (guchar)*at <= ' '
                              : g_unichar_isspace(g_utf8_get_char(at)) ||
                                    g_utf8_get_char(at) == 0xfeff; /* Joined files keep a BOM. */
}

void
tutti_cell_tidy(TuttiCellText *cell, TuttiSyntax syntax)
{
    const char *start = cell->start, *end = cell->end, *rest;

    while (start < end && is_space(start))
        start = g_utf8_next_char(start);
    while (start < end) {
        const char *last = (guchar)end[-1] < 0x80 ? end - 1 : g_utf8_prev_char(end);

        if (!is_space(last))
            break;
        end = last;
    }
    /* Exports write ="007" so that a spreadsheet keeps the zeros. */
    if (end - start > 3 && *start == '=' && start[1] == '"' &&
        memchr(start + 2, '"', end - start - 2) == end - 1) {
        start += 2;
        end--;
    }
    /* A spreadsheet that took the file for comma-separated pads its lines with commas. */
    rest = start;
    while (syntax.separator == ';' && rest < end && *rest == ',')
        rest++;
    cell->start = start;
    cell->end = rest == end ? start : end;
}

gboolean
tutti_could_be_quoted(const char *line_end, const char *end, TuttiSyntax syntax)
{
    TuttiCellText cell;

    return line_end == end || tutti_cell_scan_quoted(&cell, line_end, end, syntax) != NULL;
}

/* Jumping from mark to mark is far quicker than scanning every cell. */
static gboolean
opens_cell(const char *quote, const char *start, TuttiSyntax syntax)
{
    while (quote > start && tutti_is_padding(quote[-1], syntax))
        quote--;
    return quote == start || quote[-1] == syntax.separator || tutti_is_line_end(quote[-1]);
}

const char *
tutti_find_record_end(const char *start, const char *target, const char *end, TuttiSyntax syntax,
                      const char **open_quote)
{
    const char *stop = tutti_find_line_end(target, end);
    const char *at = start, *quote;
    TuttiCellText cell;

    while ((quote = memchr(at, '"', stop - at)) != NULL) {
        at = opens_cell(quote, start, syntax)
                 ? tutti_cell_scan_quoted(&cell, quote + 1, end, syntax)
                 : quote + 1;
        if (at == NULL) {
            *open_quote = quote;
            return NULL;
        }
        if (at > stop)
            stop = tutti_find_line_end(at, end);
    }
    return stop;
}

/* The marks before `stop` that no careful writer would leave: stray, unclosed, or outside quotes.
 */
static guint
count_faults(const char *start, const char *stop, const char *end, TuttiSyntax syntax)
{
    guint n_faults = 0;

    for (const char *at = start; at < stop && (at = memchr(at, '"', stop - at)) != NULL;) {
        TuttiCellText cell;

        if (!opens_cell(at++, start, syntax))
            n_faults++;
        else if ((at = tutti_cell_scan_quoted(&cell, at, end, syntax)) == NULL)
            return G_MAXUINT;
        else
            n_faults += cell.has_stray;
    }
    return n_faults;
}

TuttiSyntax
tutti_syntax_guess(char separator, const char *start, const char *backslash, const char *end)
{
    const TuttiSyntax doubled = {separator, '"'}, escaped = {separator, '\\'};
    const char *from = backslash, *stop;

    while (from != NULL && (from + 1 == end || from[1] != '"'))
        from = memchr(from + 1, '\\', end - from - 1);
    if (from == NULL)
        return doubled;
    stop = from + MIN(end - from, JUDGED_BYTES);
    /* Only the file's start is sure to be outside quotes, but a far one takes long to come from. */
    if (from - start < JUDGED_BYTES)
        from = start;
    while (from > start && !tutti_is_line_end(from[-1]))
        from--;
    return count_faults(from, stop, end, escaped) < count_faults(from, stop, end, doubled)
               ? escaped
               : doubled;
}
