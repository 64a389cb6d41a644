/* The one grammar of cells and quotation marks. A cell is quoted if a mark opens it, after any
 * padding; elsewhere the mark is text, as in 5" disk. It closes at the first mark that is neither
 * escaped nor followed by more text. A record is a row of the file: one line, or several where a
 * quoted cell holds line breaks. Knowing where records end is what lets threads share a file. */
#pragma once

#include "engine/base/limits.h"
#include "engine/table/reader/lines.h"

#include <string.h>

/* The escape of a binary file's twin. Twice over it stands for a line break, so that the twin's
 * lines are the sheet's rows. */
#define TUTTI_TWIN_ESCAPE '\033'

typedef struct {
    char separator;
    char escape; /* Before a mark inside quotes: another mark, which always serves, or a backslash.
                  */
} TuttiSyntax;

/* A cell's text where it stands in the file, without its quotes. */
typedef struct {
    const char *start, *end;
    guint8 has_escape, has_line_end;
    guint8 has_stray; /* A mark inside the quotes that is not escaped. */
    guint8 is_quoted;
} TuttiCellText;

/* Chooses the escape that leaves fewer faults. `backslash` is the text's first, or NULL. */
TuttiSyntax tutti_syntax_guess(char separator, const char *start, const char *backslash,
                               const char *end);

/* Copies the text without its escapes, and returns where the copy ends. */
char *tutti_cell_unescape(const TuttiCellText *cell, TuttiSyntax syntax, char *out);

/* Drops the spaces, of any script, around the text, and what spreadsheets wrap or pad it with. */
void tutti_cell_tidy(TuttiCellText *cell, TuttiSyntax syntax);

/* Whether what follows a line end could be the rest of a well-formed quoted cell. */
gboolean tutti_could_be_quoted(const char *line_end, const char *end, TuttiSyntax syntax);

/* The first line end from `target` on that is outside quotes, or `end`. A record starts at `start`.
 * NULL, with `open_quote` set, where a quoted cell is never closed or is too long. */
const char *tutti_find_record_end(const char *start, const char *target, const char *end,
                                  TuttiSyntax syntax, const char **open_quote);

static inline gboolean
tutti_is_padding(char byte, TuttiSyntax syntax)
{
    return (byte == ' ' || byte == '\t') && byte != syntax.separator;
}

#define TUTTI_EACH_BYTE G_GUINT64_CONSTANT(0x0101010101010101)

/* Sets the high bit of the first byte that equals `byte`, and of none before it. */
static inline guint64
tutti_mark_byte(guint64 bytes, char byte)
{
    bytes ^= TUTTI_EACH_BYTE * (guchar)byte;
    return (bytes - TUTTI_EACH_BYTE) & ~bytes & (TUTTI_EACH_BYTE << 7);
}

/* The first `one`, `other` or line end, or else `end`, looking at eight bytes at a time. */
static inline const char *
tutti_find_stop(const char *at, const char *end, char one, char other)
{
    for (guint64 bytes, marks; end - at >= 8; at += 8) {
        memcpy(&bytes, at, 8);
        bytes = GUINT64_FROM_LE(bytes);
        marks = tutti_mark_byte(bytes, one) | tutti_mark_byte(bytes, other) |
                tutti_mark_byte(bytes, '\n') | tutti_mark_byte(bytes, '\r');
        if (marks != 0)
            return at + __builtin_ctzll(marks) / 8;
    }
    while (at < end && *at != one && *at != other && !tutti_is_line_end(*at))
        at++;
    return at;
}

static inline gboolean
tutti_is_escape(const char *at, const char *end, TuttiSyntax syntax)
{
    return end - at >= 2 &&
           (*at == '"' ? at[1] == '"' : *at == syntax.escape && (at[1] == '"' || at[1] == *at));
}

/* As tutti_cell_scan(), from just after the opening mark. */
G_ALWAYS_INLINE static inline const char *
tutti_cell_scan_quoted(TuttiCellText *cell, const char *at, const char *end, TuttiSyntax syntax)
{
    const char *limit = at + MIN(end - at, 2 * (gssize)TUTTI_MAX_CELL_BYTES + 1);

    *cell = (TuttiCellText){at, at, .is_quoted = TRUE};
    while (at < limit && (at = tutti_find_stop(at, limit, '"', syntax.escape)) < limit) {
        if (G_LIKELY(*at == '"' && at + 1 < end && at[1] == syntax.separator && !cell->has_stray)) {
            cell->end = at;
            return at + 1;
        }
        if (tutti_is_escape(at, end, syntax)) {
            cell->has_escape = TRUE;
            at += 2;
        } else if (*at != '"') {
            cell->has_line_end |= tutti_is_line_end(*at++);
        } else {
            cell->end = at++;
            while (at < end && tutti_is_padding(*at, syntax))
                at++;
            /* With stray marks inside, a cell of several lines has more likely swallowed rows. */
            if (at == end || *at == syntax.separator || tutti_is_line_end(*at))
                return cell->has_stray && cell->has_line_end ? NULL : at;
            cell->has_stray = TRUE;
        }
    }
    return NULL;
}

/* Returns the separator, line end or `end` that follows the cell at `at`, or NULL where its quotes
 * are never closed. */
G_ALWAYS_INLINE static inline const char *
tutti_cell_scan(TuttiCellText *cell, const char *at, const char *end, TuttiSyntax syntax)
{
    while (at < end && tutti_is_padding(*at, syntax))
        at++;
    if (at < end && *at == '"')
        return tutti_cell_scan_quoted(cell, at + 1, end, syntax);
    *cell = (TuttiCellText){at, tutti_find_stop(at, end, syntax.separator, syntax.separator)};
    return cell->end;
}
