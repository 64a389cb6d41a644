/* Where lines end. */
#pragma once

#include <glib.h>

static inline gboolean
tutti_is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Steps over the one line end at `at`: LF, CR, CR LF, or the CR CR LF of a twice-converted file. */
static inline const char *
tutti_skip_line_end(const char *at, const char *end)
{
    for (gsize n_returns = 0; n_returns < 3 && at + n_returns < end; n_returns++) {
        if (at[n_returns] == '\n')
            return at + n_returns + 1;
        if (at[n_returns] != '\r')
            break;
    }
    return at < end ? at + 1 : end;
}

/* The first line end from `at` on, or `end`. */
const char *tutti_find_line_end(const char *at, const char *end);
gsize tutti_count_line_ends(const char *start, const char *end);
