#include "engine/table/reader/decode.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/table/formats/format.h"
#include "engine/table/reader/lines.h"

#include <glib/gi18n-lib.h>

#define BLOCK_BYTES (1 << 20)

typedef struct {
    char *data;
    gsize size, capacity;
} Buffer;

static void
buffer_clear(Buffer *self)
{
    g_free(self->data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Buffer, buffer_clear)

static GBytes *
buffer_finish(Buffer *self)
{
    return g_bytes_new_take(g_realloc(g_steal_pointer(&self->data), self->size), self->size);
}

gboolean
tutti_read_source_check_size(const TuttiReadSource *self, guint64 size, GError **error)
{
    return size <= TUTTI_MAX_FILE_BYTES ||
           tutti_fail(error, TUTTI_ERROR_LIMIT,
                      _("“%1$s” holds more than %2$s GiB of text, which is the limit."), self->name,
                      tutti_format_count(TUTTI_MAX_FILE_BYTES >> 30).text);
}

/* Makes room for one more block. */
static gboolean
reserve(const TuttiReadSource *self, Buffer *buffer, GError **error)
{
    gsize capacity = buffer->capacity + buffer->capacity / 2 + BLOCK_BYTES;

    if (!tutti_run_check(self->run, error) ||
        !tutti_read_source_check_size(self, buffer->size, error))
        return FALSE;
    if (buffer->capacity - buffer->size >= BLOCK_BYTES)
        return TRUE;
    /* Growing may copy, and the table will need about as much again. */
    if (!tutti_memory_check(capacity, error))
        return FALSE;
    buffer->data = g_realloc(buffer->data, capacity);
    buffer->capacity = capacity;
    return TRUE;
}

static gboolean
is_enough_for_preview(const TuttiReadSource *self, gsize size)
{
    return self->options->max_rows > 0 && size > TUTTI_PREVIEW_BYTES;
}

GBytes *
tutti_read_source_drain(TuttiReadSource *self, GInputStream *stream, GError **error)
{
    g_auto(Buffer) buffer = {0};
    gssize n_read;

    do {
        if (!reserve(self, &buffer, error))
            return NULL;
        n_read = g_input_stream_read(stream, buffer.data + buffer.size, BLOCK_BYTES,
                                     self->run != NULL ? self->run->cancellable : NULL, error);
        if (n_read < 0)
            return NULL;
        buffer.size += n_read;
    } while (n_read > 0);
    return buffer_finish(&buffer);
}

static gboolean
starts_with(GBytes *bytes, const char *magic)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);

    return size >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

/* A converter stream would stop, with no error, after the first of several joined gzip files. */
static GBytes *
gunzip(TuttiReadSource *self, GBytes *bytes, GError **error)
{
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_auto(Buffer) buffer = {0};
    GConverterResult result = G_CONVERTER_CONVERTED;
    gsize left, n_read, n_written;
    const char *data = g_bytes_get_data(bytes, &left);

    while ((left > 0 || result != G_CONVERTER_FINISHED) &&
           !is_enough_for_preview(self, buffer.size)) {
        if (result == G_CONVERTER_FINISHED)
            g_converter_reset(G_CONVERTER(zlib));
        if (!reserve(self, &buffer, error))
            return NULL;
        result = g_converter_convert(G_CONVERTER(zlib), data, MIN(left, BLOCK_BYTES),
                                     buffer.data + buffer.size, BLOCK_BYTES, G_CONVERTER_NO_FLAGS,
                                     &n_read, &n_written, NULL);
        if (result == G_CONVERTER_ERROR) {
            tutti_fail(error, TUTTI_ERROR_INPUT,
                       _("The compressed file “%s” is damaged or cut short."), self->name);
            return NULL;
        }
        data += n_read;
        left -= n_read;
        buffer.size += n_written;
        /* Tapes and some copying tools pad a file with zeros. */
        for (; result == G_CONVERTER_FINISHED && left > 0 && *data == '\0'; left--)
            data++;
    }
    return buffer_finish(&buffer);
}

GBytes *
tutti_read_source_gunzip(TuttiReadSource *self, GBytes *bytes, GError **error)
{
    return starts_with(bytes, "\037\213") ? gunzip(self, bytes, error) : g_bytes_ref(bytes);
}

static gboolean
check_not_binary(const TuttiReadSource *self, GBytes *bytes, GError **error)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    const TuttiFileFormat *format = tutti_file_format_of_bytes(data, size);

    return format->kind == TUTTI_FILE_TEXT || tutti_file_format_refuse(format, self->name, error);
}

static gboolean
fail_encoding(const TuttiReadSource *self, const char *start, const char *fault, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_ENCODING,
                      _("Line %1$s of “%2$s” is not %3$s text. Choose the encoding that the file "
                        "was saved in, or save it again as CSV in UTF-8."),
                      tutti_format_count(tutti_count_line_ends(start, fault) + 1).text, self->name,
                      self->options->encoding != NULL ? self->options->encoding : "UTF-8");
}

static GBytes *
convert(const TuttiReadSource *self, GBytes *bytes, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *text = NULL;
    gsize size, n_read = 0, n_written;
    const char *data = g_bytes_get_data(bytes, &size);

    if (!tutti_memory_check(3.0 * size, error))
        return NULL;
    text = g_convert(data, (gssize)size, "UTF-8", self->options->encoding, &n_read, &n_written,
                     &failure);
    if (text != NULL && (n_read == size || self->partial))
        return g_bytes_new_take(g_steal_pointer(&text), n_written);
    if (g_error_matches(failure, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
        tutti_fail(error, TUTTI_ERROR_USAGE, _("“%s” is not the name of an encoding."),
                   self->options->encoding);
    else
        fail_encoding(self, data, data + n_read, error);
    return NULL;
}

static gboolean
is_ascii(const char *start, const char *end)
{
    guint8 bits = 0;

    /* A NUL wraps round and sets the high bit too. */
    for (const guint8 *at = (const guint8 *)start; at < (const guint8 *)end; at++)
        bits |= *at | (guint8)(*at - 1);
    return bits < 0x80;
}

/* The first byte of the character in which a block starts. */
static gsize
block_start(const char *text, gsize size, gsize block)
{
    gsize offset = MIN(block * BLOCK_BYTES, size);

    for (int i = 0; i < 3 && offset > 0 && offset < size && (text[offset] & 0xc0) == 0x80; i++)
        offset--;
    return offset;
}

static gboolean
validate(TuttiReadSource *self, const char *text, gsize size, GError **error)
{
    gsize n_blocks = size / BLOCK_BYTES + 1, fault = size;
    int n_threads = n_blocks > 2 ? tutti_run_threads(self->run) : 1;
    gboolean has_backslash = FALSE;

#pragma omp parallel for num_threads(n_threads) reduction(min : fault) reduction(| : has_backslash)
    for (gsize block = 0; block < n_blocks; block++) {
        const char *start = text + block_start(text, size, block);
        const char *end = text + block_start(text, size, block + 1);

        if (fault >= size && !tutti_run_is_cancelled(self->run) && !is_ascii(start, end) &&
            !g_utf8_validate_len(start, end - start, &end))
            fault = MIN(fault, (gsize)(end - text));
        has_backslash |= memchr(start, '\\', end - start) != NULL;
    }
    self->has_backslash = has_backslash;
    return tutti_run_check(self->run, error) &&
           (fault >= size || fail_encoding(self, text, text + fault, error));
}

static void
replace(GBytes **bytes, GBytes *with)
{
    g_bytes_unref(*bytes);
    *bytes = with;
}

GBytes *
tutti_read_source_decode(TuttiReadSource *self, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) text = NULL;
    const char *data;
    gsize size, skipped;

    text = tutti_read_source_gunzip(self, bytes, error);
    if (text == NULL || !check_not_binary(self, text, error))
        return NULL;
    if (is_enough_for_preview(self, g_bytes_get_size(text))) {
        replace(&text, g_bytes_new_from_bytes(text, 0, TUTTI_PREVIEW_BYTES));
        self->partial = TRUE;
    }
    if (!tutti_read_source_check_size(self, g_bytes_get_size(text), error))
        return NULL;
    if (self->options->encoding != NULL && g_bytes_get_size(text) > 0)
        replace(&text, convert(self, text, error));
    if (text == NULL)
        return NULL;

    data = g_bytes_get_data(text, &size);
    while (self->partial && size > 0 && data[size - 1] != '\n' && data[size - 1] != '\r')
        size--;
    if (size > 0 && !validate(self, data, size, error))
        return NULL;
    skipped = size > 0 && starts_with(text, "\357\273\277") ? 3 : 0;
    return g_bytes_new_from_bytes(text, skipped, size - skipped);
}
