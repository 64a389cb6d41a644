#include "engine/table/label.h"

#include "engine/table/double.h"

#include <math.h>

/* Beyond this, a double cannot tell neighbouring whole numbers apart. */
#define LARGEST_EXACT 0x1p53

static gboolean
as_number(const char *text, double *value)
{
    const char *end = text + strlen(text);

    return tutti_double_parse(text, end, '.', value) == end && isfinite(*value);
}

static gboolean
is_blank(gunichar letter)
{
    return g_unichar_isspace(letter) || g_unichar_type(letter) == G_UNICODE_FORMAT;
}

/* A space between digits stays, since “1 2” is not “12”. */
static char *
without_spaces(const char *text)
{
    GString *out = g_string_sized_new(strlen(text));
    gboolean after_space = FALSE;

    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        gboolean blank = is_blank(letter);

        if (after_space && g_ascii_isdigit(*at) && out->len > 0 &&
            g_ascii_isdigit(out->str[out->len - 1]))
            g_string_append_c(out, ' ');
        if (!blank)
            g_string_append_unichar(out, letter);
        after_space = blank;
    }
    if (out->len > 1 && out->str[out->len - 1] == '.' && out->str[out->len - 2] != '.')
        g_string_truncate(out, out->len - 1);
    return g_string_free(out, FALSE);
}

char *
tutti_label_key_with_case(const char *label)
{
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    g_autofree char *normal = g_utf8_normalize(valid, -1, G_NORMALIZE_ALL_COMPOSE);
    g_autofree char *key = without_spaces(normal);
    char digits[TUTTI_DOUBLE_TEXT_SIZE];
    double value;

    if (as_number(key, &value) && fabs(value) < LARGEST_EXACT)
        return g_strndup(digits, tutti_double_print(value + 0.0, digits) - digits);
    return g_steal_pointer(&key);
}

char *
tutti_label_key(const char *label)
{
    g_autofree char *key = tutti_label_key_with_case(label);

    return g_str_is_ascii(key) ? g_ascii_strdown(key, -1) : g_utf8_casefold(key, -1);
}

int
tutti_label_compare(const char *a, const char *b)
{
    double a_value, b_value;
    gboolean a_is_number = as_number(a, &a_value), b_is_number = as_number(b, &b_value);

    if (a_is_number != b_is_number)
        return a_is_number ? -1 : 1;
    if (a_is_number && a_value != b_value)
        return a_value < b_value ? -1 : 1;
    return strcmp(a, b);
}

static int
find_by_key(const char *const *labels, guint n_labels, const char *label,
            char *(*make_key)(const char *))
{
    g_autofree char *wanted = make_key(label);

    for (guint i = 0; i < n_labels; i++) {
        g_autofree char *key = make_key(labels[i]);

        if (g_str_equal(key, wanted))
            return (int)i;
    }
    return -1;
}

int
tutti_label_find(const char *const *labels, guint n_labels, const char *label)
{
    int found;

    for (guint i = 0; i < n_labels; i++)
        if (g_str_equal(labels[i], label))
            return (int)i;
    found = find_by_key(labels, n_labels, label, tutti_label_key_with_case);
    return found >= 0 ? found : find_by_key(labels, n_labels, label, tutti_label_key);
}

gboolean
tutti_name_suggests_id(const char *name)
{
    static GRegex *pattern;

    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern,
                          g_regex_new("(?i:(^|[ _.-])(id|uid|uuid|guid)$|^id[ _.-]|^(key|rownames|"
                                      "(row|user|passenger|customer|item|image|sample)id)$)|"
                                      "[^A-Z](Id|ID)$|(아이디|번호)$",
                                      0, 0, NULL));
    return g_utf8_validate(name, -1, NULL) && g_regex_match(pattern, name, 0, NULL);
}

double
tutti_label_number(const char *text)
{
    const char *end = text + strlen(text);
    double value;

    return tutti_double_parse(text, end, '.', &value) == end && isfinite(value) ? value : NAN;
}
