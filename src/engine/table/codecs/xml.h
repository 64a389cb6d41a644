/* The XML members of an archive, element by element. A document with a DTD is refused, so there is
 * never an entity to expand or a link to follow. */
#pragma once

#include "engine/table/codecs/archive.h"

#include <string.h>

typedef struct TuttiXml TuttiXml;

/* `name` has no prefix. */
typedef void (*TuttiXmlFunc)(TuttiXml *xml, const char *name, gpointer data);

struct TuttiXml {
    GString *text;     /* What was collected, until a handler empties it. */
    gboolean collects; /* For the handlers to set. */
    guint depth;       /* Of the element at hand; the root's is 1. */
    GError *error;     /* A handler may set this, */
    gboolean is_done;  /* or this, to end the parsing. */

    /* Of an element that starts: for each its name, prefix, namespace, value and value's end. */
    const char *const *attributes;
    int n_attributes;
};

/* `on_end` may be NULL. */
gboolean tutti_xml_parse(TuttiArchive *archive, const char *member, TuttiXmlFunc on_start,
                         TuttiXmlFunc on_end, gpointer data, GError **error);

/* An attribute's value, which is not terminated. It is empty where there is none. */
typedef struct {
    const char *start;
    gsize length;
} TuttiXmlValue;

static inline TuttiXmlValue
tutti_xml_value_at(const TuttiXml *self, int index)
{
    const char *const *attribute = self->attributes + 5 * (gsize)index;

    return (TuttiXmlValue){attribute[3], attribute[4] - attribute[3]};
}

static inline const char *
tutti_xml_name_at(const TuttiXml *self, int index)
{
    return self->attributes[5 * (gsize)index];
}

static inline gboolean
tutti_xml_value_is(TuttiXmlValue value, const char *text)
{
    return value.length == strlen(text) && memcmp(value.start, text, value.length) == 0;
}

TuttiXmlValue tutti_xml_get(const TuttiXml *self, const char *name);
char *tutti_xml_dup(const TuttiXml *self, const char *name);
gboolean tutti_xml_is_true(const TuttiXml *self, const char *name);

/* The whole number that the value spells, or `fallback`. One that is too large is G_MAXINT32. */
guint32 tutti_xml_count(TuttiXmlValue value, guint32 fallback);
