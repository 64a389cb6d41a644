#include "engine/table/codecs/xml.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/table/codecs/prefetch.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>

#define MOST_DEPTH 200
/* libxml2 compares each attribute of an element with all the others. */
#define MOST_ATTRIBUTES 2000

typedef struct {
    TuttiXml xml;
    TuttiXmlFunc on_start, on_end;
    gpointer data;
    const char *name;
    xmlParserCtxt *context;
    TuttiPrefetch *input;
    gboolean has_advanced; /* A handler has run since the last bytes were read. */
    gsize n_signs;         /* The equals signs that were read while none ran. */
} Parser;

static void
refuse(Parser *self, const char *message)
{
    if (self->xml.error == NULL)
        tutti_fail(&self->xml.error, TUTTI_ERROR_LIMIT, message, self->name);
}

static void
refuse_shape(Parser *self)
{
    refuse(self, _("“%s” has XML that is nested too deeply or has too many attributes, as no "
                   "spreadsheet program writes it."));
}

static inline void
after_event(Parser *self)
{
    self->has_advanced = TRUE;
    if (self->xml.error != NULL || self->xml.is_done)
        xmlStopParser(self->context);
}

static void
on_element_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                 int n_namespaces, const xmlChar **namespaces, int n_attributes, int n_defaulted,
                 const xmlChar **attributes)
{
    Parser *self = data;

    self->xml.attributes = (const char *const *)attributes;
    self->xml.n_attributes = n_attributes;
    if (++self->xml.depth > MOST_DEPTH)
        refuse_shape(self);
    if (self->xml.error == NULL)
        self->on_start(&self->xml, (const char *)name, self->data);
    after_event(self);
}

static void
on_element_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    Parser *self = data;

    if (self->on_end != NULL && self->xml.error == NULL)
        self->on_end(&self->xml, (const char *)name, self->data);
    self->xml.depth--;
    after_event(self);
}

/* Stopping the parser from here would free the text that it is still reading. */
static void
on_text(void *data, const xmlChar *text, int length)
{
    Parser *self = data;

    self->has_advanced = TRUE;
    if (!self->xml.collects)
        return;
    if (self->xml.text->len + length > TUTTI_MAX_CELL_BYTES)
        refuse(self, _("A cell of “%s” is longer than the limit of 1 MiB."));
    else
        g_string_append_len(self->xml.text, (const char *)text, length);
}

static void
on_doctype(void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
    refuse(data, _("“%s” has XML with a document type, which could refer to other files and so is "
                   "not read. Save it again from Excel or LibreOffice."));
    after_event(data);
}

static void
ignore_error(void *data, xmlError *error)
{
}

static int
on_read(void *data, char *buffer, int size)
{
    Parser *self = data;
    gssize n_read = self->xml.error == NULL && self->context->wellFormed
                        ? tutti_prefetch_read(self->input, buffer, size, &self->xml.error)
                        : -1;

    if (self->has_advanced)
        self->n_signs = 0;
    for (gssize i = 0; i < n_read && !self->has_advanced; i++)
        self->n_signs += buffer[i] == '=';
    self->has_advanced = FALSE;
    if (self->n_signs > MOST_ATTRIBUTES)
        refuse_shape(self);
    return (int)n_read;
}

gboolean
tutti_xml_parse(TuttiArchive *archive, const char *member, TuttiXmlFunc on_start,
                TuttiXmlFunc on_end, gpointer data, GError **error)
{
    static gsize is_ready;
    xmlSAXHandler handlers = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_element_start,
        .endElementNs = on_element_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .internalSubset = on_doctype,
    };
    g_autoptr(GString) text = g_string_new(NULL);
    Parser self = {{text}, on_start, on_end, data, archive->book->source->name};
    gboolean is_whole;

    if (g_once_init_enter(&is_ready)) {
        xmlInitParser();
        g_once_init_leave(&is_ready, TRUE);
    }
    if (!tutti_archive_start(archive, tutti_archive_find(archive, member), error))
        return FALSE;
    self.input = tutti_prefetch_new(archive);
    self.context =
        xmlCreateIOParserCtxt(&handlers, &self, on_read, NULL, &self, XML_CHAR_ENCODING_NONE);
    /* With no DTD, the only entities to replace are the five of XML itself. */
    xmlCtxtUseOptions(self.context, XML_PARSE_NONET | XML_PARSE_NOENT);
    xmlSetStructuredErrorFunc(NULL, (xmlStructuredErrorFunc)ignore_error);
    is_whole = xmlParseDocument(self.context) == 0 || self.xml.is_done;
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(self.context);
    tutti_prefetch_free(self.input);
    if (self.xml.error == NULL)
        return is_whole || tutti_fail_damaged(self.name, error);
    g_propagate_error(error, self.xml.error);
    return FALSE;
}

TuttiXmlValue
tutti_xml_get(const TuttiXml *self, const char *name)
{
    for (int i = 0; i < self->n_attributes; i++)
        if (g_str_equal(tutti_xml_name_at(self, i), name))
            return tutti_xml_value_at(self, i);
    return (TuttiXmlValue){"", 0};
}

char *
tutti_xml_dup(const TuttiXml *self, const char *name)
{
    TuttiXmlValue value = tutti_xml_get(self, name);

    return g_strndup(value.start, value.length);
}

gboolean
tutti_xml_is_true(const TuttiXml *self, const char *name)
{
    TuttiXmlValue value = tutti_xml_get(self, name);

    return tutti_xml_value_is(value, "1") || tutti_xml_value_is(value, "true");
}

guint32
tutti_xml_count(TuttiXmlValue value, guint32 fallback)
{
    guint64 count = 0;

    for (gsize i = 0; i < value.length; i++) {
        if ((guchar)(value.start[i] - '0') > 9)
            return fallback;
        count = MIN(10 * count + (value.start[i] - '0'), G_MAXINT32);
    }
    return value.length > 0 ? count : fallback;
}
