#include "engine/table/reader/lines.h"

#include "engine/base/limits.h"

#define COUNTED_AT_ONCE 240

const char *
tutti_find_line_end(const char *at, const char *end)
{
    /* Short windows keep the search for one kind of line end from running far past the other. */
    while (at < end) {
        gsize window = MIN(end - at, 512);
        const char *feed = memchr(at, '\n', window);
        const char *carriage = memchr(at, '\r', feed != NULL ? (gsize)(feed - at) : window);

        if (carriage != NULL || feed != NULL)
            return carriage != NULL ? carriage : feed;
        at += window;
    }
    return end;
}

gsize
tutti_count_line_ends(const char *start, const char *end)
{
    gsize count = 0;

    /* Where every CR is followed by an LF, the LFs are the line ends; this loop is vectorized. */
    for (; end - start > COUNTED_AT_ONCE; start += COUNTED_AT_ONCE) {
        guint8 n_feeds = 0, has_lone_return = FALSE;

        for (int i = 0; i < COUNTED_AT_ONCE; i++) {
            n_feeds += start[i] == '\n';
            has_lone_return |= (start[i] == '\r') & (start[i + 1] != '\n');
        }
        if (has_lone_return)
            break;
        count += n_feeds;
    }
    for (; (start = tutti_find_line_end(start, end)) < end; count++)
        start = tutti_skip_line_end(start, end);
    return count;
}

static gboolean
is_padding(char byte, char separator)
{
    return (byte == ' ' || byte == '\t') && byte != separator;
}

/* Elsewhere a quotation mark is text, as in 5" disk. */
static gboolean
opens_cell(const char *quote, const char *start, char separator)
{
    while (quote > start && is_padding(quote[-1], separator))
        quote--;
    return quote == start || quote[-1] == separator || tutti_is_line_end(quote[-1]);
}

static const char *
skip_quoted_cell(const char *open, const char *end, char separator)
{
    const char *limit = open + MIN(end - open, 2 * (gssize)TUTTI_MAX_CELL_BYTES + 2);
    const char *at = open + 1;
    gboolean undoubled = FALSE;

    while (at < limit && (at = memchr(at, '"', limit - at)) != NULL) {
        if (++at < end && *at == '"') {
            at++;
            continue;
        }
        while (at < end && is_padding(*at, separator))
            at++;
        /* With undoubled marks inside, a cell of several lines has more likely swallowed rows. */
        if (at == end || *at == separator || tutti_is_line_end(*at))
            return undoubled && tutti_find_line_end(open, at) < at ? NULL : at;
        undoubled = TRUE;
    }
    return NULL;
}

gboolean
tutti_could_be_quoted(const char *line_end, const char *end, char separator)
{
    return line_end == end || skip_quoted_cell(line_end, end, separator) != NULL;
}

const char *
tutti_find_record_end(const char *start, const char *target, const char *end, char separator,
                      const char **open_quote)
{
    const char *stop = tutti_find_line_end(target, end);
    const char *at = start, *quote;

    while ((quote = memchr(at, '"', stop - at)) != NULL) {
        at = opens_cell(quote, start, separator) ? skip_quoted_cell(quote, end, separator)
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
