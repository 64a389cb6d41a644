#include "engine/table/formats/cells.h"

#include "engine/base/error.h"
#include "engine/table/double.h"
#include "engine/table/reader/cell.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#include <time.h>

/* A double holds every number of this many digits. */
#define MOST_PLAIN_DIGITS 15
#define FIRST_SECOND (-62135596800.0) /* Of the year 1, and of the year 10000. */
#define LAST_SECOND 253402300800.0

void
tutti_grid_add_number(TuttiGrid *self, TuttiPlace place, double value)
{
    char digits[TUTTI_DOUBLE_TEXT_SIZE];

    if (isfinite(value))
        tutti_grid_add_typed(self, place, digits, tutti_double_print(value, digits) - digits);
    else
        tutti_grid_add_missing(self, place);
}

/* Excel writes 5.1 as 5.0999999999999996. */
static gboolean
ends_in_noise(const char *end)
{
    return end[-3] == end[-4] && (end[-3] == '0' || end[-3] == '9');
}

/* Whether the digits can stay as they are. Whole numbers do however long, since they may be ids. */
static gboolean
is_tidy(const char *at, const char *end)
{
    const char *first = at += at < end && *at == '-', *point = NULL;

    if (end - first > MOST_PLAIN_DIGITS + 1 && memchr(first, '.', end - first) != NULL &&
        (end - first > TUTTI_DOUBLE_TEXT_SIZE || ends_in_noise(end)))
        return FALSE;
    for (; at < end; at++) {
        if (*at == '.' && point == NULL && at > first)
            point = at;
        else if ((guchar)(*at - '0') > 9)
            return FALSE;
    }
    return first < end && (*first != '0' || first + 1 == (point != NULL ? point : end)) &&
           (point == NULL || end[-1] > '0');
}

void
tutti_grid_add_digits(TuttiGrid *self, TuttiPlace place, const char *digits, gsize length)
{
    double value;

    if (is_tidy(digits, digits + length))
        tutti_grid_add_typed(self, place, digits, length);
    else if (tutti_double_parse(digits, digits + length, '.', &value) == digits + length)
        tutti_grid_add_number(self, place, value);
    else
        tutti_grid_add_text(self, place, digits, length);
}

void
tutti_grid_add_padded(TuttiGrid *self, TuttiPlace place, double value, int width)
{
    char digits[TUTTI_DOUBLE_TEXT_SIZE];

    if (value >= 0 && value < 1e15 && value == floor(value) && width < (int)sizeof digits)
        tutti_grid_add_typed(self, place, digits,
                             g_snprintf(digits, sizeof digits, "%0*.0f", width, value));
    else
        tutti_grid_add_number(self, place, value);
}

static int
print_clock(char *out, gsize size, const char *lead, gint64 milliseconds)
{
    int length = g_snprintf(out, size, "%s%02" G_GINT64_FORMAT ":%02d:%02d.%03d", lead,
                            milliseconds / 3600000, (int)(milliseconds / 60000 % 60),
                            (int)(milliseconds / 1000 % 60), (int)(milliseconds % 1000));

    return milliseconds % 1000 == 0 ? length - (int)strlen(".000") : length;
}

void
tutti_grid_add_date(TuttiGrid *self, TuttiPlace place, double seconds)
{
    double milliseconds = round(seconds * 1000);
    double days = floor(milliseconds / (1000 * TUTTI_SECONDS_PER_DAY));
    time_t midnight;
    struct tm parts;
    char text[64];
    int length;

    if (!(seconds >= FIRST_SECOND && seconds < LAST_SECOND)) {
        tutti_grid_add_error(self, place, "#NUM!");
        return;
    }
    midnight = (time_t)(days * TUTTI_SECONDS_PER_DAY);
    milliseconds -= 1000 * (double)midnight;
    gmtime_r(&midnight, &parts);
    length = g_snprintf(text, sizeof text, "%04d-%02d-%02d", parts.tm_year + 1900, parts.tm_mon + 1,
                        parts.tm_mday);
    if (milliseconds > 0)
        length += print_clock(text + length, sizeof text - length, " ", (gint64)milliseconds);
    tutti_grid_add_typed(self, place, text, length);
}

void
tutti_grid_add_time(TuttiGrid *self, TuttiPlace place, double seconds)
{
    char text[64];

    if (fabs(seconds) < LAST_SECOND)
        tutti_grid_add_typed(
            self, place, text,
            print_clock(text, sizeof text, seconds < 0 ? "-" : "", llround(fabs(seconds) * 1000)));
    else
        tutti_grid_add_missing(self, place);
}

void
tutti_grid_add_iso_date(TuttiGrid *self, TuttiPlace place, const char *text)
{
    TuttiDateReadings readings;

    if (tutti_date_parse(text, &readings))
        tutti_grid_add_date(self, place, readings.seconds[TUTTI_ORDER_YMD]);
    else
        tutti_grid_add_text(self, place, text, strlen(text));
}

void
tutti_grid_add_boolean(TuttiGrid *self, TuttiPlace place, gboolean value)
{
    const char *text = value ? "TRUE" : "FALSE";

    tutti_grid_add_typed(self, place, text, strlen(text));
}

void
tutti_grid_add_error(TuttiGrid *self, TuttiPlace place, const char *text)
{
    text = *text == '#' && tutti_cell_is_missing(text) ? text : "#N/A";
    tutti_grid_add_text(self, place, text, strlen(text));
}

gboolean
tutti_fail_encoding(const char *name, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_ENCODING,
                      _("The text in “%s” cannot be read as it stands. Choose the encoding that "
                        "the file was saved in."),
                      name);
}

void
tutti_grid_add_unchecked(TuttiGrid *self, TuttiPlace place, const char *text, gsize length)
{
    const char *end;

    /* A field of a fixed width may end in the middle of a letter. */
    if (g_utf8_validate_len(text, length, &end) ||
        g_utf8_get_char_validated(end, text + length - end) == (gunichar)-2)
        tutti_grid_add_text(self, place, text, end - text);
    else if (!self->is_done)
        self->is_done = !tutti_fail_encoding(self->source->name, &self->error);
}
