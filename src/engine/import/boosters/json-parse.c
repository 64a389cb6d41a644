#include "engine/import/boosters/json.h"

#include "engine/base/memory.h"

/* A model nests eight deep. */
#define MOST_DEPTH 32
#define FIRST_ROOM 256

typedef struct {
    const char *at, *end;
    TuttiJson *values;
    gsize n_values, room;
    GError **error;
} Parser;

static gboolean
add(Parser *self, TuttiJson value)
{
    if (self->n_values == self->room) {
        self->room = MAX(2 * self->room, FIRST_ROOM);
        if (self->room > G_MAXUINT32 ||
            !tutti_memory_check(2.0 * self->room * sizeof value, self->error))
            return FALSE;
        self->values = g_renew(TuttiJson, self->values, self->room);
    }
    self->values[self->n_values++] = value;
    return TRUE;
}

static gboolean
is_among(char letter, const char *letters)
{
    return letter != '\0' && strchr(letters, letter) != NULL;
}

static gboolean
take(Parser *self, char expected)
{
    if (self->at == self->end || *self->at != expected)
        return FALSE;
    self->at++;
    return TRUE;
}

static gboolean
take_token(Parser *self, char expected)
{
    while (self->at < self->end && g_ascii_isspace(*self->at))
        self->at++;
    return take(self, expected);
}

/* After the opening quote. */
static gboolean
take_string(Parser *self, const char **text, gsize *size)
{
    *text = self->at;
    while (self->at < self->end && *self->at != '"')
        self->at += *self->at == '\\' && self->at + 1 < self->end ? 2 : 1;
    *size = self->at - *text;
    return take(self, '"');
}

/* After the opening bracket: the closing one, where only numbers can lie between. */
static const char *
find_packed_end(const Parser *self)
{
    const char *first = self->at, *close;

    while (first < self->end && g_ascii_isspace(*first))
        first++;
    if (first == self->end || strchr("[{\"", *first) != NULL)
        return NULL;
    close = memchr(first, ']', self->end - first);
    return close != NULL && memchr(first, '"', close - first) == NULL ? close : NULL;
}

static gboolean read_text(Parser *self, TuttiJson value, guint depth);

static gboolean
read_text_members(Parser *self, TuttiJson value, guint depth)
{
    char close = value.kind == TUTTI_JSON_OBJECT ? '}' : ']';
    gsize place = self->n_values;

    if (depth == MOST_DEPTH || !add(self, value))
        return FALSE;
    if (take_token(self, close))
        return TRUE;
    do {
        TuttiJson member = {0};
        gsize key_size = 0;

        if (close == '}' && !(take_token(self, '"') && take_string(self, &member.key, &key_size) &&
                              take_token(self, ':')))
            return FALSE;
        member.key_size = MIN(key_size, G_MAXUINT32);
        if (!read_text(self, member, depth + 1))
            return FALSE;
    } while (take_token(self, ','));
    self->values[place].n_below = self->n_values - place - 1;
    return take_token(self, close);
}

static gboolean
read_text(Parser *self, TuttiJson value, guint depth)
{
    if (take_token(self, '{'))
        return read_text_members(self, value, depth);
    if (take(self, '"')) {
        value.kind = TUTTI_JSON_STRING;
        return take_string(self, &value.text, &value.size) && add(self, value);
    }
    if (take(self, '[')) {
        const char *close = find_packed_end(self);

        value.kind = close != NULL ? TUTTI_JSON_PACKED : TUTTI_JSON_ARRAY;
        if (close == NULL)
            return read_text_members(self, value, depth);
        value.text = self->at;
        value.size = close - self->at;
        self->at = close + 1;
        return add(self, value);
    }
    value.kind = TUTTI_JSON_NUMBER;
    value.text = self->at;
    while (self->at < self->end && (g_ascii_isalnum(*self->at) || is_among(*self->at, "+-.")))
        self->at++;
    value.size = self->at - value.text;
    return value.size > 0 && add(self, value);
}

static gboolean
take_bytes(Parser *self, gsize size, const char **bytes)
{
    *bytes = self->at;
    if (size > (gsize)(self->end - self->at))
        return FALSE;
    self->at += size;
    return TRUE;
}

/* Whatever is counted takes a byte or more, so no count passes what is left of the input. */
static gboolean
take_count(Parser *self, gsize *count)
{
    const char *marker, *bytes;
    double number;

    if (!take_bytes(self, 1, &marker) || !take_bytes(self, tutti_ubjson_width(*marker), &bytes))
        return FALSE;
    number = tutti_ubjson_number(*marker, bytes);
    if (!(number >= 0 && number <= (double)(self->end - self->at)))
        return FALSE;
    *count = (gsize)number;
    return TRUE;
}

static gboolean read_binary(Parser *self, TuttiJson value, guint depth);

static gboolean
read_binary_members(Parser *self, TuttiJson value, guint depth)
{
    char close = value.kind == TUTTI_JSON_OBJECT ? '}' : ']';
    gboolean is_counted = take(self, '#');
    gsize place = self->n_values, count = 0;

    if (depth == MOST_DEPTH || (is_counted && !take_count(self, &count)) || !add(self, value))
        return FALSE;
    while (is_counted ? count-- > 0 : !take(self, close)) {
        TuttiJson member = {0};
        gsize key_size = 0;

        if (close == '}' &&
            !(take_count(self, &key_size) && take_bytes(self, key_size, &member.key)))
            return FALSE;
        member.key_size = MIN(key_size, G_MAXUINT32);
        if (!read_binary(self, member, depth + 1))
            return FALSE;
    }
    self->values[place].n_below = self->n_values - place - 1;
    return TRUE;
}

static gboolean
read_binary(Parser *self, TuttiJson value, guint depth)
{
    const char *marker;
    gsize count = 1;

    if (take(self, '{'))
        return read_binary_members(self, value, depth);
    value.kind = take(self, '[') ? TUTTI_JSON_ARRAY : TUTTI_JSON_NUMBER;
    if (value.kind == TUTTI_JSON_ARRAY && !take(self, '$'))
        return read_binary_members(self, value, depth);
    if (!take_bytes(self, 1, &marker))
        return FALSE;
    value.marker = *marker;
    value.size = tutti_ubjson_width(*marker);
    if (value.kind == TUTTI_JSON_ARRAY) {
        value.kind = TUTTI_JSON_PACKED;
        if (value.size == 0 || !take(self, '#') || !take_count(self, &count))
            return FALSE;
    } else if (*marker == 'S') {
        value.kind = TUTTI_JSON_STRING;
        if (!take_count(self, &value.size))
            return FALSE;
    } else if (value.size == 0 && !is_among(*marker, "TFZ")) {
        return FALSE;
    }
    value.size *= count;
    return take_bytes(self, value.size, &value.text) && add(self, value);
}

static TuttiJson *
parse(Parser self, gboolean (*read)(Parser *self, TuttiJson value, guint depth))
{
    if (!read(&self, (TuttiJson){0}, 0))
        g_clear_pointer(&self.values, g_free);
    return self.values;
}

TuttiJson *
tutti_json_parse(const char *text, gsize size, GError **error)
{
    return parse((Parser){text, text + size, .error = error}, read_text);
}

TuttiJson *
tutti_ubjson_parse(const char *bytes, gsize size, GError **error)
{
    return parse((Parser){bytes, bytes + size, .error = error}, read_binary);
}
