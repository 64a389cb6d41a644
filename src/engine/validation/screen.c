#include "engine/validation/screen.h"

#include <math.h>

/* Enough to tell a shuffled count to ten million from a measurement, and quick on any table. */
#define MAX_SCREENED_ROWS 20000

/* With fewer rows than this, values that all differ are no surprise. */
#define MIN_ROWS_TO_JUDGE 20

/* Whole numbers drawn at random from a range of R collide about n² / 2R times. Where this many
 * collisions are due and none occurs, the numbers were handed out, not measured. */
#define IMPLAUSIBLE_COLLISIONS 15

typedef enum {
    NAME_PLAIN,
    NAME_SUGGESTS_ID, /* Such as "no" or "key", which measurements are called too. */
    NAME_SAYS_ID,
} NameHint;

typedef struct {
    gsize n_rows;   /* Looked at. */
    gsize n_values; /* Not missing. */
    gsize n_steps;  /* Values that are one more than the one before. */
    gsize n_rises;  /* Values that are more than the one before. */
    double min, max;
} Wholes;

/* "PassengerId" and "passenger_id" give "id"; "humid" stays whole. */
static char *
dup_last_word(const char *name)
{
    const char *end = name + strlen(name), *start;

    while (end > name && (g_ascii_ispunct(end[-1]) || g_ascii_isspace(end[-1])))
        end--;
    for (start = end; start > name && g_ascii_isalpha(start[-1]); start--) {
        if (start < end && g_ascii_isupper(*start) && g_ascii_islower(start[-1]))
            break;
    }
    return g_ascii_strdown(start, end - start);
}

static NameHint
hint_from_name(const TuttiColumn *column)
{
    static const char *const ids[] = {"id",    "pid",    "uid",        "uuid",      "guid",
                                      "rowid", "userid", "customerid", "patientid", NULL};
    static const char *const maybe[] = {"no",  "nr",  "num",  "number", "key",
                                        "idx", "row", "code", "serial", NULL};
    static const char *const counters[] = {"index", "rownames", "unnamed: 0", "#", NULL};
    static const char *const korean[] = {"번호", "아이디", "순번", "연번", "학번", "사번", NULL};
    g_autofree char *name = g_ascii_strdown(column->name, -1);
    g_autofree char *word = dup_last_word(column->name);

    if (!column->named)
        return NAME_PLAIN;
    if (g_strv_contains(ids, word) || g_strv_contains(counters, name) ||
        g_str_has_prefix(name, "id_") || g_str_has_prefix(name, "id "))
        return NAME_SAYS_ID;
    for (guint i = 0; korean[i] != NULL; i++) {
        if (g_str_has_suffix(name, korean[i]))
            return NAME_SAYS_ID;
    }
    return g_strv_contains(maybe, word) ? NAME_SUGGESTS_ID : NAME_PLAIN;
}

/* One value and blanks is not constant: that is how people write yes and no. */
static gboolean
is_constant(const TuttiColumn *column)
{
    if (column->n_missing > 0)
        return column->n_missing == column->n_rows;
    for (gsize row = 1; row < column->n_rows; row++) {
        if (column->codes != NULL ? column->codes[row] != column->codes[0]
                                  : column->numbers[row] != column->numbers[0])
            return FALSE;
    }
    return TRUE;
}

/* FALSE unless the first rows hold whole numbers only. */
static gboolean
measure_wholes(const TuttiColumn *column, Wholes *wholes)
{
    double previous = NAN;

    *wholes = (Wholes){MIN(column->n_rows, MAX_SCREENED_ROWS), .min = INFINITY, .max = -INFINITY};
    for (gsize row = 0; row < wholes->n_rows; row++) {
        double value = column->numbers[row];

        if (isnan(value))
            continue;
        if (value != floor(value))
            return FALSE;
        wholes->n_values++;
        wholes->n_steps += value == previous + 1;
        wholes->n_rises += value > previous;
        wholes->min = MIN(wholes->min, value);
        wholes->max = MAX(wholes->max, value);
        previous = value;
    }
    return wholes->n_values > 0;
}

/* Whether at least `n_wanted` of the values differ. */
static gboolean
has_distinct(const TuttiColumn *column, const Wholes *wholes, gsize n_wanted)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
    gsize n_repeats = 0;

    for (gsize row = 0; row < wholes->n_rows && n_repeats + n_wanted <= wholes->n_values; row++) {
        if (!isnan(column->numbers[row]))
            n_repeats += !g_hash_table_add(seen, &column->numbers[row]);
    }
    return n_repeats + n_wanted <= wholes->n_values;
}

/* Files that were joined or thinned out still count up nearly everywhere. Hours of the day do too,
 * but they keep starting over. */
static gboolean
counts_rows(const Wholes *wholes)
{
    double n = wholes->n_values;

    if (n < MIN_ROWS_TO_JUDGE)
        return n >= 3 && wholes->n_steps == n - 1 && (wholes->min == 0 || wholes->min == 1);
    return wholes->n_steps >= 0.9 * n && wholes->max - wholes->min + 1 >= n / 2;
}

/* An id that repeats, such as a patient's over several visits, is an id still. One with few values,
 * such as a shop's, is a category. */
static gsize
distinct_in_named_id(gsize n_values)
{
    return MIN(n_values, MAX(n_values / 10, MIN_ROWS_TO_JUDGE));
}

/* Whether values that all differ would be packed too tightly for a measurement. A column with a
 * name of its own gets the benefit of the doubt unless it rises down the file or has few gaps. */
static gboolean
is_packed(const TuttiColumn *column, const Wholes *wholes)
{
    double n = wholes->n_values, range = wholes->max - wholes->min + 1;

    if (range <= 1.25 * (column->n_rows - column->n_missing))
        return TRUE;
    return (!column->named || wholes->n_rises >= 0.9 * n) &&
           n * n / (2 * range) >= IMPLAUSIBLE_COLLISIONS;
}

static TuttiUse
screen_numbers(const TuttiColumn *column, NameHint hint)
{
    Wholes wholes;

    if (!measure_wholes(column, &wholes))
        return TUTTI_USE_FEATURE;

    /* Years count up too, and are a real measurement. */
    if (hint == NAME_PLAIN && wholes.min >= 1500 && wholes.max <= 2100)
        return TUTTI_USE_FEATURE;
    if (counts_rows(&wholes))
        return TUTTI_USE_ROW_NUMBER;
    if (hint == NAME_SAYS_ID)
        return has_distinct(column, &wholes, distinct_in_named_id(wholes.n_values))
                   ? TUTTI_USE_ID
                   : TUTTI_USE_FEATURE;
    if (wholes.n_values < MIN_ROWS_TO_JUDGE ||
        (hint == NAME_PLAIN && !is_packed(column, &wholes)) ||
        !has_distinct(column, &wholes, wholes.n_values))
        return TUTTI_USE_FEATURE;
    return wholes.max - wholes.min < column->n_rows ? TUTTI_USE_ROW_NUMBER : TUTTI_USE_ID;
}

static gboolean
is_prose(const TuttiColumn *column)
{
    guint n_looked_at = MIN(column->n_levels, 100), n_with_spaces = 0;

    for (guint level = 0; level < n_looked_at; level++)
        n_with_spaces += strchr(column->levels[level], ' ') != NULL;
    return 2 * n_with_spaces > n_looked_at;
}

TuttiUse
tutti_screen_column(const TuttiColumn *column)
{
    gsize n_values = column->n_rows - column->n_missing;
    NameHint hint = hint_from_name(column);

    if (is_constant(column))
        return TUTTI_USE_CONSTANT;
    if (column->type == TUTTI_COLUMN_NUMBER)
        return screen_numbers(column, hint);
    if (column->type == TUTTI_COLUMN_DATE)
        return TUTTI_USE_FEATURE;
    if (hint == NAME_SAYS_ID && column->n_levels >= distinct_in_named_id(n_values))
        return TUTTI_USE_ID;
    if (column->type == TUTTI_COLUMN_TEXT || (column->n_levels == n_values && n_values > 2))
        return is_prose(column) ? TUTTI_USE_FREE_TEXT : TUTTI_USE_ID;
    return TUTTI_USE_FEATURE;
}

gboolean
tutti_screen_rises(const TuttiColumn *column)
{
    Wholes wholes;

    return column->type == TUTTI_COLUMN_NUMBER && measure_wholes(column, &wholes) &&
           wholes.n_values >= MIN_ROWS_TO_JUDGE && wholes.n_rises >= 0.9 * wholes.n_values;
}
