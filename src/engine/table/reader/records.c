#include "engine/table/reader/records.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/table/reader/lines.h"

#include <glib/gi18n-lib.h>

/* Records are fed to libcsv in slices, so that one past a limit is refused early. */
#define SLICE_BYTES (1 << 16)
#define SAMPLE_BYTES (1 << 20)
#define FEWEST_SAMPLED 8

gsize
tutti_read_source_line(const TuttiReadSource *self, const char *at)
{
    return tutti_count_line_ends(self->start, at) + 1;
}

static gboolean
fail_long_cell(const TuttiReadSource *self, const char *at, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_LIMIT,
                      _("A cell on line %1$s of “%2$s” is longer than the limit of 1 MiB, or a "
                        "quotation mark there is never closed."),
                      tutti_format_count(tutti_read_source_line(self, at)).text, self->name);
}

gboolean
tutti_read_source_fail_quote(const TuttiReadSource *self, const char *open_quote, GError **error)
{
    if (self->end - open_quote > TUTTI_MAX_CELL_BYTES &&
        memchr(open_quote + 1, '"', TUTTI_MAX_CELL_BYTES) == NULL)
        return fail_long_cell(self, open_quote, error);
    return tutti_fail(error, TUTTI_ERROR_DIALECT,
                      _("The quotation mark on line %1$s of “%2$s” is not closed where its cell "
                        "ends. Close it, and write any quotation mark inside a cell twice."),
                      tutti_format_count(tutti_read_source_line(self, open_quote)).text,
                      self->name);
}

void
tutti_splitter_init(TuttiSplitter *self, const TuttiReadSource *source, char separator)
{
    *self = (TuttiSplitter){.source = source, .separator = separator};
    csv_init(&self->parser, 0);
    csv_set_delim(&self->parser, separator);
    csv_set_blk_size(&self->parser, SLICE_BYTES);
}

void
tutti_splitter_clear(TuttiSplitter *self)
{
    csv_free(&self->parser);
    g_free(self->text);
    g_free(self->cells);
}

static inline gboolean
is_space(const char *at)
{
    return (guchar)*at < 0x80 ? (guchar)*at <= ' '
                              : g_unichar_isspace(g_utf8_get_char(at)) ||
                                    g_utf8_get_char(at) == 0xfeff; /* Joined files keep a BOM. */
}

void
tutti_cell_trim(const char **start, const char **end)
{
    while (*start < *end && is_space(*start))
        *start = g_utf8_next_char(*start);
    while (*start < *end) {
        const char *last = (guchar)(*end)[-1] < 0x80 ? *end - 1 : g_utf8_prev_char(*end);

        if (!is_space(last))
            break;
        *end = last;
    }
}

static void
add_cell(void *data, size_t length, void *user_data)
{
    TuttiSplitter *self = user_data;
    const char *start = length > 0 ? data : "", *end = start + length;
    char *text = self->text + self->size;

    self->too_long |= length > TUTTI_MAX_CELL_BYTES;
    tutti_cell_trim(&start, &end);
    /* Exports write ="007" so that a spreadsheet keeps the zeros. */
    if (end - start > 3 && *start == '=' && start[1] == '"' &&
        memchr(start + 2, '"', end - start - 2) == end - 1) {
        start += 2;
        end--;
    }
    length = end - start;
    memcpy(text, start, length);
    text[length] = '\0';
    /* A spreadsheet that took the file for comma-separated pads its lines with commas. */
    if (*text == ',' && self->separator == ';' && strspn(text, ",") == length)
        text[length = 0] = '\0';
    if (self->n_cells == self->n_allocated) {
        self->n_allocated = 2 * self->n_allocated + 16;
        self->cells = g_renew(TuttiSpan, self->cells, self->n_allocated);
    }
    self->cells[self->n_cells++] = (TuttiSpan){self->size, length};
    self->size += length + 1;
    self->n_filled += length > 0;
}

static gboolean
check_limits(const TuttiSplitter *self, const char *start, GError **error)
{
    if (self->too_long || self->parser.entry_pos > TUTTI_MAX_CELL_BYTES + 1 ||
        self->size > G_MAXINT32)
        return fail_long_cell(self->source, start, error);
    if (self->n_cells > TUTTI_MAX_COLUMNS)
        return tutti_fail(error, TUTTI_ERROR_LIMIT,
                          _("Line %1$s of “%2$s” has more than %3$s columns, which is the limit."),
                          tutti_format_count(tutti_read_source_line(self->source, start)).text,
                          self->source->name, tutti_format_count(TUTTI_MAX_COLUMNS).text);
    return TRUE;
}

static gboolean
feed(TuttiSplitter *self, const char *start, gsize length, GError **error)
{
    gsize needed = self->size + self->parser.entry_pos + length + 2;

    if (needed > self->capacity) {
        if (!tutti_memory_check(2.0 * needed, error))
            return FALSE;
        self->capacity = 2 * needed;
        self->text = g_realloc(self->text, self->capacity);
    }
    csv_parse(&self->parser, start, length, add_cell, NULL, self);
    return TRUE;
}

const char *
tutti_splitter_read(TuttiSplitter *self, const char *start, GError **error)
{
    const char *end = self->source->end, *open_quote = NULL;
    const char *first_end = tutti_find_line_end(start, end);
    const char *stop = tutti_find_record_end(start, first_end, end, self->separator, &open_quote);

    if (stop == NULL) {
        tutti_read_source_fail_quote(self->source, open_quote, error);
        return NULL;
    }
    self->size = self->n_cells = self->n_filled = 0;
    self->n_lines = 1 + (stop > first_end ? tutti_count_line_ends(first_end, stop) : 0);
    for (const char *at = start; at < stop; at += MIN(stop - at, SLICE_BYTES))
        if (!feed(self, at, MIN(stop - at, SLICE_BYTES), error) ||
            !check_limits(self, start, error))
            return NULL;
    csv_fini(&self->parser, add_cell, NULL, self);
    return check_limits(self, start, error) ? tutti_skip_line_end(stop, end) : NULL;
}

static TuttiRecord *
keep_record(const TuttiSplitter *splitter, const char *start, const char *next)
{
    gsize list_size = (splitter->n_cells + 1) * sizeof(char *);
    TuttiRecord *self = g_malloc0(sizeof *self + list_size + splitter->size);
    char *text = (char *)(self + 1) + list_size;

    *self = (TuttiRecord){start, next, (char **)(self + 1), splitter->n_cells, splitter->n_filled};
    if (splitter->size > 0)
        memcpy(text, splitter->text, splitter->size);
    for (guint i = 0; i < self->n_cells; i++)
        self->cells[i] = text + splitter->cells[i].offset;
    return self;
}

GPtrArray *
tutti_records_read(const TuttiReadSource *source, char separator, const char *start,
                   guint max_records, GError **error)
{
    GPtrArray *records = g_ptr_array_new_with_free_func(g_free);
    g_auto(TuttiSplitter) splitter = {0};

    tutti_splitter_init(&splitter, source, separator);
    for (const char *at = start, *next; at < source->end && records->len < max_records; at = next) {
        if (records->len >= FEWEST_SAMPLED && at - start > SAMPLE_BYTES)
            break;
        next = tutti_splitter_read(&splitter, at, error);
        if (next == NULL)
            break;
        g_ptr_array_add(records, keep_record(&splitter, at, next));
    }
    return records;
}
