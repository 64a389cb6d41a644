#include "engine/table/reader/cell.h"

#include "engine/table/double.h"

#include <math.h>

#define LONGEST_NUMBER 400
#define LONGEST_UNIT 15
#define LONGEST_WORD 9 /* Of those that mean “missing”. */
#define LONGEST_EXCERPT 40

static gboolean
is_one_of(const char *text, const char *const *words)
{
    char first = g_ascii_isupper(*text) ? *text - 'A' + 'a' : *text;

    if (strnlen(text, LONGEST_WORD + 1) > LONGEST_WORD)
        return FALSE;

    for (; *words != NULL; words++)
        if (first == **words && g_ascii_strcasecmp(text, *words) == 0)
            return TRUE;
    return FALSE;
}

gboolean
tutti_cell_is_missing(const char *text)
{
    /* Letter case counts where it makes a name: Na is sodium, and Nan and Null are people. */
    static const char *const exact[] = {"NA",   "na",   "NaN", "nan", "NAN",
                                        "NULL", "null", "NaT", NULL};
    static const char *const any_case[] = {
        "",     "?",      "-",   "--",    "–",     "—",      "n/a",     "n.a.",    "#n/a",   "#na",
        "<na>", "(null)", "\\n", "#num!", "#ref!", "#name?", "#div/0!", "#value!", "#null!", NULL,
    };

    return ((*text == 'N' || *text == 'n') && g_strv_contains(exact, text)) ||
           is_one_of(text, any_case);
}

gboolean
tutti_cell_is_no_number(const char *text)
{
    static const char *const words[] = {
        "na",  "nan",  "-nan", "null",     "none",      "nil", "missing", ".",    "..", "...",
        "inf", "-inf", "+inf", "infinity", "-infinity", "∞",   "-∞",      "없음", NULL,
    };

    /* Stata and SAS have a missing value for each letter, from .a to .z. */
    return tutti_cell_is_missing(text) || is_one_of(text, words) ||
           (*text == '.' && (g_ascii_isalpha(text[1]) || text[1] == '_') && text[2] == '\0');
}

char *
tutti_cell_excerpt(const char *text)
{
    g_autofree char *start = NULL;

    if (g_utf8_strlen(text, -1) <= LONGEST_EXCERPT)
        return g_strdelimit(g_strdup(text), "\r\n", ' ');
    start = g_utf8_substring(text, 0, LONGEST_EXCERPT);
    return g_strconcat(g_strdelimit(start, "\r\n", ' '), "…", NULL);
}

/* Turns full-width forms and typographic signs into ASCII. FALSE if `text` is too long. */
static gboolean
fold(const char *text, char out[LONGEST_NUMBER + 8])
{
    gsize length = 0;

    for (; *text != '\0' && length < LONGEST_NUMBER; text = g_utf8_next_char(text)) {
        gunichar letter = (guchar)*text < 0x80 ? (guchar)*text : g_utf8_get_char(text);

        if (letter < 0x80)
            out[length++] = (char)letter;
        else if (letter > 0xff00 && letter < 0xff5f)
            out[length++] = (char)(letter - 0xfee0);
        else if (letter == 0x2212 || letter == 0x2013)
            out[length++] = '-';
        else if (letter == 0x2019)
            out[length++] = '\'';
        else
            length += g_unichar_to_utf8(g_unichar_isspace(letter) ? ' ' : letter, out + length);
    }
    out[length] = '\0';
    return *text == '\0';
}

/* The length of the currency sign or code that `text` starts with, or 0. */
static gsize
currency_length(const char *text)
{
    static const char *const names[] = {"US$", "R$",  "USD", "EUR", "GBP", "KRW",
                                        "JPY", "CNY", "CHF", "원",  "円",  "元"};

    if (*text == '\0' || g_ascii_isdigit(*text))
        return 0;
    /* Korean and Japanese code pages put their currency sign where the backslash is. */
    if (*text == '\\' || g_unichar_type(g_utf8_get_char(text)) == G_UNICODE_CURRENCY_SYMBOL)
        return g_utf8_next_char(text) - text;
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        if (*text == *names[i] && g_str_has_prefix(text, names[i]))
            return strlen(names[i]);
    return 0;
}

static void
set_unit(TuttiAmount *self, TuttiUnitKind kind, const char *unit, gsize length)
{
    self->unit_kind = kind;
    self->unit = 1;
    for (gsize i = 0; i < length; i++)
        self->unit = self->unit * 33 + g_ascii_tolower(unit[i]);
}

static gboolean
take_sign(char **at, double *sign)
{
    if (**at != '-' && **at != '+')
        return FALSE;
    *sign = *(*at)++ == '-' ? -1 : *sign;
    return TRUE;
}

/* Steps over what comes before the digits. */
static char *
take_prefix(char *at, TuttiAmount *amount, double *sign)
{
    gsize length = strlen(at);
    gboolean has_sign;

    if (*at == '(' && at[length - 1] == ')') {
        at[length - 1] = '\0';
        at++;
        *sign = -1;
    }
    /* Weka stars the probability of the class that it chose. */
    at += *at == '*';
    has_sign = take_sign(&at, sign);
    length = currency_length(at);
    if (length > 0) {
        set_unit(amount, TUTTI_UNIT_CURRENCY, at, length);
        at += length;
        at += strspn(at, " ");
        if (!has_sign)
            take_sign(&at, sign);
    }
    return at;
}

static gboolean
take_suffix(const char *suffix, TuttiAmount *amount, double *sign)
{
    static const char *const attached[] = {"kg", "mg", "km", "cm", "mm", "ml", "ms", "lb", NULL};
    const char *unit = suffix + strspn(suffix, " ");
    gsize length = strlen(unit);

    if (length == 0 || g_str_equal(unit, "*"))
        return TRUE;
    if (g_str_equal(suffix, "-") && *sign > 0) {
        *sign = -1;
        return TRUE;
    }
    if (amount->unit_kind != TUTTI_UNIT_NONE || length > LONGEST_UNIT ||
        strpbrk(unit, "0123456789 ") != NULL)
        return FALSE;
    if (g_str_equal(unit, "%"))
        set_unit(amount, TUTTI_UNIT_PERCENT, unit, length);
    else if (currency_length(unit) == length)
        set_unit(amount, TUTTI_UNIT_CURRENCY, unit, length);
    else if ((guchar)*unit >= 0x80 || (unit > suffix && g_ascii_isalpha(*unit)) ||
             g_strv_contains(attached, unit))
        set_unit(amount, TUTTI_UNIT_OTHER, unit, length);
    return amount->unit_kind != TUTTI_UNIT_NONE;
}

static char *
find_digits_end(char *at)
{
    while (g_ascii_isdigit(*at) || *at == '.' || *at == ',' ||
           ((*at == ' ' || *at == '\'') && g_ascii_isdigit(at[1])))
        at++;
    if (*at == 'e' || *at == 'E') {
        char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');

        if (g_ascii_isdigit(*exponent))
            return exponent + strspn(exponent, "0123456789");
    }
    return at;
}

/* Copies the whole part without its thousands marks, and returns where it ends. NULL unless the
 * groups have three digits, or two as in India's 12,34,567. */
static const char *
copy_whole_part(const char *at, const char *end, char mark, char **out)
{
    gboolean can_group = *at != '0';
    char group_mark = '\0';
    gsize run = 0;

    for (; at < end && *at != mark && *at != 'e' && *at != 'E'; at++) {
        if (g_ascii_isdigit(*at)) {
            *(*out)++ = *at;
            run++;
            continue;
        }
        if (group_mark == '\0' ? !can_group || run < 1 || run > 3
                               : *at != group_mark || (run != 3 && (run != 2 || *at != ',')))
            return NULL;
        group_mark = *at;
        run = 0;
    }
    return group_mark == '\0' || run == 3 ? at : NULL;
}

static double
read_digits(const char *start, const char *end, char mark)
{
    char digits[LONGEST_NUMBER + 8], *out = digits;
    const char *rest = copy_whole_part(start, end, mark, &out);
    double value;

    if (rest == NULL)
        return NAN;
    out = mempcpy(out, rest, end - rest);
    return tutti_double_parse(digits, out, mark, &value) == out && isfinite(value) ? value : NAN;
}

gboolean
tutti_amount_parse(const char *text, TuttiAmount *amount)
{
    char folded[LONGEST_NUMBER + 8], *start, *end;
    double sign = 1;

    *amount = (TuttiAmount){NAN, NAN, TUTTI_UNIT_NONE, 0};
    if (!fold(text, folded))
        return FALSE;
    start = take_prefix(folded, amount, &sign);
    end = find_digits_end(start);
    if (end == start || !take_suffix(end, amount, &sign))
        return FALSE;
    amount->with_point = sign * read_digits(start, end, '.');
    amount->with_comma = sign * read_digits(start, end, ',');
    return !isnan(amount->with_point) || !isnan(amount->with_comma);
}

double
tutti_amount_value(const TuttiAmount *self, char mark)
{
    return isnan(self->with_point) || (mark == ',' && !isnan(self->with_comma)) ? self->with_comma
                                                                                : self->with_point;
}

char *
tutti_amount_dup_unit(const char *text)
{
    static const char *const same[][2] = {
        {"us$", "$"}, {"usd", "$"}, {"eur", "€"},  {"gbp", "£"}, {"krw", "₩"},
        {"원", "₩"},  {"￦", "₩"},  {"\\", "₩"},   {"jpy", "¥"}, {"円", "¥"},
        {"cny", "¥"}, {"元", "¥"},  {"lbs", "lb"},
    };
    char folded[LONGEST_NUMBER + 8], *unit = folded;
    TuttiAmount amount;
    double sign = 1;

    if (!tutti_amount_parse(text, &amount) || amount.unit_kind == TUTTI_UNIT_NONE)
        return NULL;
    fold(text, folded);
    unit += strspn(unit, "(*+-");
    if (currency_length(unit) > 0)
        unit[currency_length(unit)] = '\0';
    else
        unit = g_strchug(find_digits_end(take_prefix(folded, &amount, &sign)));
    for (guint i = 0; i < G_N_ELEMENTS(same); i++)
        if (g_ascii_strcasecmp(unit, same[i][0]) == 0)
            return g_strdup(same[i][1]);
    return g_ascii_strdown(unit, -1);
}
