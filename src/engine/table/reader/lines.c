#include "engine/table/reader/lines.h"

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
