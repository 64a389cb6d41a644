/* A code is spelled like one, repeats, and lies far outside the other values. Each alone is common
 * in honest data: prices end in 9, and incomes are capped at 99999. */
#include "engine/table/reader/codes.h"

#include "engine/base/error.h"
#include "engine/table/reader/cell.h"

#include <glib/gi18n-lib.h>

/* In ranges of the other values. Without a long tail towards the code, one range is far. */
#define FAR_GAP 2
#define WILD_GAP 5
#define BLOCK_ROWS 32
/* A mean in the outer fifth of the range shows a long tail on the other side. */
#define TAILED_MEAN 0.2

typedef enum {
    LOOKS_ORDINARY,
    LOOKS_POSSIBLE,  /* 98, 77, −8, −1 or −200, which need more evidence. */
    LOOKS_LIKE_CODE, /* 99, 999.9, 9998, 888 or −9. */
} Looks;

static gboolean
repeats_digit(guint64 number, guint digit)
{
    while (number % 10 == digit)
        number /= 10;
    return number == 0;
}

static Looks
looks_of(double value)
{
    double size = fabs(value), cents = size * 100;
    guint64 whole = size < 1e15 ? (guint64)size : 0;

    if (value != -1 && (whole < 7 || (value > 0 && whole < 77)))
        return LOOKS_ORDINARY;
    if (size != (double)whole) {
        cents -= 100.0 * (double)whole;
        return repeats_digit(whole, 9) && (fabs(cents - 90) < 1e-3 || fabs(cents - 99) < 1e-3)
                   ? LOOKS_LIKE_CODE
                   : LOOKS_ORDINARY;
    }
    if (repeats_digit(whole, 9))
        return LOOKS_LIKE_CODE;
    if ((whole % 10 >= 6 && repeats_digit(whole / 10, 9)) || repeats_digit(whole, 8) ||
        repeats_digit(whole, 7))
        return whole > 100 ? LOOKS_LIKE_CODE : LOOKS_POSSIBLE;
    while (whole % 10 == 0)
        whole /= 10;
    /* −100 is left out, since it is a total loss in percent. */
    return value == -1 || (value < -100 && whole < 10) ? LOOKS_POSSIBLE : LOOKS_ORDINARY;
}

static inline void
add_to_ends(TuttiEnds *self, double value)
{
    if (value < self->low[1]) {
        self->low[1] = MAX(value, self->low[0]);
        self->low[0] = MIN(value, self->low[0]);
    }
    if (value > self->high[1]) {
        self->high[1] = MIN(value, self->high[0]);
        self->high[0] = MAX(value, self->high[0]);
    }
}

static TuttiSuspect *
find_suspect(TuttiEnds *self, double value)
{
    for (guint i = 0; i < self->n_suspects; i++)
        if (self->suspects[i].value == value)
            return &self->suspects[i];
    return NULL;
}

static G_GNUC_NO_INLINE void
add_outer(TuttiEnds *self, double value, gboolean is_guessing)
{
    TuttiSuspect *suspect = find_suspect(self, value);

    if (suspect != NULL)
        suspect->count++;
    else if (is_guessing && self->n_suspects < TUTTI_MOST_CODES &&
             looks_of(value) != LOOKS_ORDINARY)
        self->suspects[self->n_suspects++] = (TuttiSuspect){value, 1};
    else
        add_to_ends(self, value);
}

/* How far outside the other values it lies; not positive for one among them. */
static double
gap_of(const TuttiEnds *self, double value)
{
    return MAX(self->low[0] - value, value - self->high[0]);
}

static gboolean
is_lone_negative(const TuttiEnds *self, double value)
{
    return value < -1 && self->low[0] >= 0;
}

typedef struct {
    double mean;          /* As a share of the range, from its low end. */
    gboolean like_prices; /* Many end in 9, so one more is no surprise. */
} Others;

static Others
describe_others(const TuttiEnds *self, const TuttiColumn *column)
{
    double sum = 0, count = 0, n_nines = 0;

    for (gsize row = 0; row < column->n_rows; row++) {
        double value = column->numbers[row];

        if (value >= self->low[0] && value <= self->high[0]) {
            sum += value - self->low[0];
            count++;
            n_nines += value > 10 && value < 1e15 && (guint64)value % 10 == 9;
        }
    }
    return (Others){sum / count / (self->high[0] - self->low[0]), 3 * n_nines > count};
}

static gboolean
is_code(const TuttiEnds *self, const TuttiSuspect *suspect, const TuttiColumn *column)
{
    double value = suspect->value, gap = gap_of(self, value) / (self->high[0] - self->low[0]);
    Looks looks = looks_of(value);
    Others others;

    if (suspect->count < 2 || !(self->high[0] > self->low[0]))
        return FALSE;
    if (looks == LOOKS_POSSIBLE)
        return value < 0 && gap > FAR_GAP && (value < -1 || self->low[0] > 1);
    if (gap <= 1 && !is_lone_negative(self, value))
        return FALSE;
    others = describe_others(self, column);
    return !others.like_prices && (gap > FAR_GAP || is_lone_negative(self, value) ||
                                   (value > 0 ? others.mean : 1 - others.mean) > TAILED_MEAN);
}

/* For a value that is known to be in use as a code, or stands beside one as 998 does beside 999. */
static gboolean
lies_apart(const TuttiEnds *self, double value)
{
    return self->high[0] >= self->low[0] &&
           (is_lone_negative(self, value) || (gap_of(self, value) > self->high[0] - self->low[0] &&
                                              (value != -1 || self->low[0] > 1)));
}

/* Nearly every block does, and with no branch the test is vectorized. */
static inline gboolean
lies_within(const double *block, double low, double high)
{
    typedef double Pair __attribute__((vector_size(16)));
    typedef gint64 Flags __attribute__((vector_size(16)));
    Flags outside = {0};

    for (guint i = 0; i < BLOCK_ROWS; i += 2) {
        Pair values = {block[i], block[i + 1]};

        outside |= (values < low) | (values > high);
    }
    return (outside[0] | outside[1]) == 0;
}

void
tutti_ends_survey(TuttiEnds *self, const TuttiColumn *column, const double *chosen)
{
    gboolean has_code[2] = {FALSE, FALSE}; /* Below 0, and above. */

    *self = (TuttiEnds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const double *code = chosen; code != NULL && !isnan(*code); code++)
        self->suspects[self->n_suspects++] = (TuttiSuspect){*code, 0, TRUE};
    for (gsize start = 0; start < column->n_rows; start += BLOCK_ROWS) {
        gsize end = MIN(start + BLOCK_ROWS, column->n_rows);

        if (end - start == BLOCK_ROWS &&
            lies_within(&column->numbers[start], self->low[1], self->high[1]))
            continue;
        for (gsize row = start; row < end; row++)
            if (column->numbers[row] < self->low[1] || column->numbers[row] > self->high[1])
                add_outer(self, column->numbers[row], chosen == NULL);
    }
    for (guint i = 0; i < self->n_suspects && chosen == NULL; i++) {
        self->suspects[i].is_code = is_code(self, &self->suspects[i], column);
        has_code[self->suspects[i].value > 0] |= self->suspects[i].is_code;
    }
    for (TuttiSuspect *at = self->suspects; at < self->suspects + self->n_suspects; at++)
        at->is_code |= has_code[at->value > 0] && lies_apart(self, at->value);
}

void
tutti_ends_list_codes(const TuttiEnds *self, GArray *known)
{
    for (const TuttiSuspect *at = self->suspects; at < self->suspects + self->n_suspects; at++) {
        gboolean is_new = at->is_code;

        for (guint i = 0; i < known->len && is_new; i++)
            is_new = g_array_index(known, double, i) != at->value;
        if (is_new)
            g_array_append_vals(known, &at->value, 1);
    }
}

void
tutti_ends_accept_known(TuttiEnds *self, const GArray *known)
{
    for (guint i = 0; i < known->len; i++) {
        TuttiSuspect *suspect = find_suspect(self, g_array_index(known, double, i));

        if (suspect != NULL && lies_apart(self, suspect->value))
            suspect->is_code = TRUE;
    }
}

void
tutti_ends_settle(TuttiEnds *self)
{
    guint n_codes = 0;

    for (guint i = 0; i < self->n_suspects; i++) {
        TuttiSuspect suspect = self->suspects[i];

        if (suspect.is_code)
            self->suspects[n_codes++] = suspect;
        for (gsize k = 0; k < MIN(suspect.count, 2) && !suspect.is_code; k++)
            add_to_ends(self, suspect.value);
    }
    self->n_suspects = n_codes;
}

double
tutti_ends_find_wild(const TuttiEnds *self, double *low, double *high)
{
    gboolean is_high = self->high[0] - self->high[1] > self->low[1] - self->low[0];
    double value = is_high ? self->high[0] : self->low[0];

    *low = self->low[!is_high];
    *high = self->high[is_high];
    return *high > *low && MAX(*low - value, value - *high) > WILD_GAP * (*high - *low) ? value
                                                                                        : NAN;
}

double *
tutti_codes_parse(const char *list, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(list, ",; ", -1);
    g_autofree double *codes = g_new(double, TUTTI_MOST_CODES + 1);
    guint n_codes = 0;

    for (char **word = words; *word != NULL; word++) {
        TuttiAmount amount;

        if (**word == '\0' || g_ascii_strcasecmp(*word, "none") == 0)
            continue;
        if (n_codes == TUTTI_MOST_CODES || !tutti_amount_parse(*word, &amount) ||
            isnan(amount.with_point)) {
            tutti_fail(
                error, TUTTI_ERROR_USAGE,
                _("“%1$s” is not a list of up to %2$d numbers that stand for missing values, "
                  "such as -999,9999."),
                list, TUTTI_MOST_CODES);
            return NULL;
        }
        codes[n_codes++] = amount.with_point;
    }
    codes[n_codes] = NAN;
    return g_steal_pointer(&codes);
}
