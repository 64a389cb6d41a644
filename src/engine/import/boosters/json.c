#include "engine/import/boosters/json.h"

#include "engine/base/format.h"
#include "engine/base/memory.h"
#include "engine/table/double.h"

#include <math.h>

#define MOST_TEXTS (1 << 20)

double
tutti_ubjson_number(char marker, const char *bytes)
{
    union {
        guint64 bits;
        double real;
    } wide = {0};
    union {
        guint32 bits;
        float real;
    } narrow;

    for (gsize i = 0; i < tutti_ubjson_width(marker); i++)
        wide.bits = wide.bits << 8 | (guint8)bytes[i];
    narrow.bits = (guint32)wide.bits;
    switch (marker) {
    case 'i':
        return (gint8)wide.bits;
    case 'U':
        return (guint8)wide.bits;
    case 'I':
        return (gint16)wide.bits;
    case 'l':
        return (gint32)wide.bits;
    case 'L':
        return (double)(gint64)wide.bits;
    case 'd':
        return narrow.real;
    case 'D':
        return wide.real;
    default:
        return marker == 'T' || marker == 'F' ? (double)(marker == 'T') : NAN;
    }
}

const TuttiJson *
tutti_json_next(const TuttiJson *self, const TuttiJson *member)
{
    if (self == NULL)
        return NULL;
    member = member != NULL ? member + member->n_below + 1 : self + 1;
    return member <= self + self->n_below ? member : NULL;
}

const TuttiJson *
tutti_json_find(const TuttiJson *self, const char *path)
{
    gsize size = strcspn(path, "/");

    for (const TuttiJson *member = NULL; (member = tutti_json_next(self, member)) != NULL;)
        if (member->key_size == size && memcmp(member->key, path, size) == 0)
            return path[size] == '/' ? tutti_json_find(member, path + size + 1) : member;
    return NULL;
}

static const char *
read_flag(const char *at, const char *end, double *value)
{
    *value = *at == 't';
    for (const char *word = *at == 't' ? "true" : "false"; *word != '\0'; word++)
        if (at == end || *at++ != *word)
            return NULL;
    return at;
}

static gboolean
append_written(GArray *numbers, const char *at, const char *end)
{
    while (at < end) {
        double value;

        if (*at == ',' || *at == '[' || *at == ']' || g_ascii_isspace(*at)) {
            at++;
            continue;
        }
        at = *at == 't' || *at == 'f' ? read_flag(at, end, &value)
                                      : tutti_double_parse(at, end, '.', &value);
        if (at == NULL)
            return FALSE;
        g_array_append_val(numbers, value);
    }
    return TRUE;
}

static gboolean
append_numbers(GArray *numbers, const TuttiJson *self)
{
    gsize width = tutti_ubjson_width(self->marker), first = numbers->len;

    if (self->marker == '\0' || self->kind == TUTTI_JSON_STRING)
        return self->kind > TUTTI_JSON_ARRAY &&
               append_written(numbers, self->text, self->text + self->size);
    g_array_set_size(numbers, first + (width > 0 ? self->size / width : 1));
    for (gsize i = first; i < numbers->len; i++)
        g_array_index(numbers, double, i) =
            tutti_ubjson_number(self->marker, self->text + (i - first) * width);
    return TRUE;
}

GArray *
tutti_json_list_numbers(const TuttiJson *self)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));

    if (self == NULL || self->size > G_MAXINT32 ||
        !tutti_memory_check(2.0 * sizeof(double) * self->size, NULL))
        return NULL;
    if (self->kind != TUTTI_JSON_ARRAY && !append_numbers(numbers, self))
        return NULL;
    for (const TuttiJson *member = NULL; (member = tutti_json_next(self, member)) != NULL;)
        if (member->kind != TUTTI_JSON_NUMBER || !append_numbers(numbers, member))
            return NULL;
    return g_steal_pointer(&numbers);
}

double
tutti_json_to_number(const TuttiJson *self)
{
    g_autoptr(GArray) numbers = tutti_json_list_numbers(self);

    return numbers != NULL && numbers->len == 1 ? g_array_index(numbers, double, 0) : NAN;
}

/* The UTF-16 unit of an escape such as \u00e9 at `at`, or -1. */
static int
read_unit(const char *at, const char *end)
{
    int unit = 0;

    if (end - at < 6 || at[0] != '\\' || at[1] != 'u')
        return -1;
    for (int i = 2; i < 6 && unit >= 0; i++)
        unit = g_ascii_isxdigit(at[i]) ? unit * 16 + g_ascii_xdigit_value(at[i]) : -1;
    return unit;
}

static char *
unescape(const char *at, const char *end)
{
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    g_autoptr(GString) text = g_string_new(NULL);

    while (at < end) {
        int unit = read_unit(at, end), low = unit >> 10 == 0x36 ? read_unit(at + 6, end) : -1;

        if (low >= 0) {
            g_string_append_unichar(text, 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff));
            at += 12;
        } else if (unit >= 0) {
            g_string_append_unichar(text, unit);
            at += 6;
        } else if (*at == '\\' && at + 1 < end) {
            const char *letter = strchr(letters, at[1]);

            g_string_append_c(text, letter != NULL ? meanings[letter - letters] : at[1]);
            at += 2;
        } else {
            g_string_append_c(text, *at++);
        }
    }
    return g_utf8_make_valid(text->str, (gssize)text->len);
}

char *
tutti_json_dup_text(const TuttiJson *self)
{
    if (self == NULL || self->kind < TUTTI_JSON_STRING)
        return NULL;
    if (self->marker == '\0')
        return unescape(self->text, self->text + self->size);
    return self->kind == TUTTI_JSON_STRING
               ? g_utf8_make_valid(self->text, (gssize)self->size)
               : g_strdup(tutti_format_exact(tutti_json_to_number(self)).text);
}

char **
tutti_json_dup_texts(const TuttiJson *self)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    g_autoptr(GArray) numbers = NULL;

    if (self == NULL || (self->kind != TUTTI_JSON_ARRAY && self->kind != TUTTI_JSON_PACKED))
        return NULL;
    numbers = self->kind == TUTTI_JSON_PACKED ? tutti_json_list_numbers(self) : NULL;
    if (numbers != NULL && numbers->len > MOST_TEXTS)
        return NULL;
    for (guint i = 0; numbers != NULL && i < numbers->len; i++)
        g_strv_builder_add(texts, tutti_format_exact(g_array_index(numbers, double, i)).text);
    for (const TuttiJson *member = NULL; (member = tutti_json_next(self, member)) != NULL;) {
        g_autofree char *text = tutti_json_dup_text(member);

        if (text == NULL)
            return NULL;
        g_strv_builder_add(texts, text);
    }
    return g_strv_builder_end(texts);
}
