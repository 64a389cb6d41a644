/* JSON and its binary twin UBJSON, as a flat list of values that point into the input. A model is
 * nearly all arrays of numbers, so such an array is one value, and is read only when asked for. */
#pragma once

#include <glib.h>

typedef enum {
    TUTTI_JSON_OBJECT,
    TUTTI_JSON_ARRAY,
    TUTTI_JSON_PACKED, /* An array of numbers or flags. */
    TUTTI_JSON_STRING,
    TUTTI_JSON_NUMBER, /* Or a flag, or null. */
} TuttiJsonKind;

/* Its members follow it directly. */
typedef struct {
    const char *key, *text;
    gsize size;
    guint32 key_size;
    guint32 n_below; /* Its members, theirs, and so on. */
    guint8 kind;
    char marker; /* UBJSON's type of a string, a number or packed numbers; 0 in JSON. */
} TuttiJson;

/* The outermost value, to be freed with g_free(). NULL where the input is damaged, or, with `error`
 * set, too large. */
TuttiJson *tutti_json_parse(const char *text, gsize size, GError **error);
TuttiJson *tutti_ubjson_parse(const char *bytes, gsize size, GError **error);

/* All that follows takes NULL for a value that is absent, and gives NULL or NaN for one of another
 * kind. */

/* `path` is keys joined by "/". */
const TuttiJson *tutti_json_find(const TuttiJson *self, const char *path);
/* The member after `member`, or the first where that is NULL. */
const TuttiJson *tutti_json_next(const TuttiJson *self, const TuttiJson *member);

/* XGBoost writes its settings as strings, such as "3" and "[5E-1,2E-1]". These read them too. */
double tutti_json_to_number(const TuttiJson *self);
/* Of doubles. */
GArray *tutti_json_list_numbers(const TuttiJson *self);

/* As valid UTF-8. A number is spelled out. */
char *tutti_json_dup_text(const TuttiJson *self);
char **tutti_json_dup_texts(const TuttiJson *self);

/* The bytes in a UBJSON number of that type; 0 for any other type. */
static inline gsize
tutti_ubjson_width(char marker)
{
    switch (marker) {
    case 'i':
    case 'U':
        return 1;
    case 'I':
        return 2;
    case 'l':
    case 'd':
        return 4;
    case 'L':
    case 'D':
        return 8;
    default:
        return 0;
    }
}

double tutti_ubjson_number(char marker, const char *bytes);
