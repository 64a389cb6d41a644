#include "engine/table/reader/records.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/limits.h"
#include "engine/base/memory.h"

#include <glib/gi18n-lib.h>

#define SAMPLE_BYTES (1 << 20)
#define FEWEST_SAMPLED 8

TuttiSyntax
tutti_read_source_syntax(const TuttiReadSource *self, char separator)
{
    if (self->twin_columns != NULL)
        return (TuttiSyntax){separator, TUTTI_TWIN_ESCAPE};
    return tutti_syntax_guess(separator, self->start, self->backslash, self->end);
}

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
tutti_splitter_init(TuttiSplitter *self, const TuttiReadSource *source, TuttiSyntax syntax)
{
    *self = (TuttiSplitter){.source = source, .syntax = syntax};
}

void
tutti_splitter_clear(TuttiSplitter *self)
{
    g_free(self->text);
    g_free(self->cells);
}

static gboolean
make_room(TuttiSplitter *self, gsize length, const char *record, GError **error)
{
    gsize needed = self->size + length + 1;

    if (self->n_cells == TUTTI_MAX_COLUMNS)
        return tutti_fail(error, TUTTI_ERROR_LIMIT,
                          _("Line %1$s of “%2$s” has more than %3$s columns, which is the limit."),
                          tutti_format_count(tutti_read_source_line(self->source, record)).text,
                          self->source->name, tutti_format_count(TUTTI_MAX_COLUMNS).text);
    /* Escapes can double a cell's length. */
    if (length > 2 * (gsize)TUTTI_MAX_CELL_BYTES || needed > G_MAXINT32)
        return fail_long_cell(self->source, record, error);
    if (needed > self->capacity) {
        if (needed > SAMPLE_BYTES && !tutti_memory_check(2.0 * needed, error))
            return FALSE;
        self->capacity = 2 * needed;
        self->text = g_realloc(self->text, self->capacity);
    }
    if (self->n_cells == self->n_allocated) {
        self->n_allocated = 2 * self->n_allocated + 16;
        self->cells = g_renew(TuttiSpan, self->cells, self->n_allocated);
    }
    return TRUE;
}

static gboolean
add_cell(TuttiSplitter *self, const TuttiCellText *written, const char *record, GError **error)
{
    TuttiCellText cell;

    if (!make_room(self, written->end - written->start, record, error))
        return FALSE;
    cell = (TuttiCellText){self->text + self->size,
                           tutti_cell_unescape(written, self->syntax, self->text + self->size)};
    if (cell.end - cell.start > TUTTI_MAX_CELL_BYTES)
        return fail_long_cell(self->source, record, error);
    tutti_cell_tidy(&cell, self->syntax);
    self->cells[self->n_cells++] =
        (TuttiSpan){cell.start - self->text, cell.end - cell.start, written->is_quoted};
    self->size = cell.end - self->text;
    self->text[self->size++] = '\0';
    self->n_filled += cell.end > cell.start;
    if (written->has_line_end)
        self->n_lines += tutti_count_line_ends(written->start, written->end);
    return TRUE;
}

const char *
tutti_splitter_read(TuttiSplitter *self, const char *start, GError **error)
{
    const char *end = self->source->end;

    self->size = self->n_cells = self->n_filled = 0;
    self->n_lines = 1;
    for (const char *at = start;; at++) {
        TuttiCellText cell;
        gboolean is_last;

        at = tutti_cell_scan(&cell, at, end, self->syntax);
        if (at == NULL) {
            tutti_read_source_fail_quote(self->source, cell.start - 1, error);
            return NULL;
        }
        is_last = at == end || *at != self->syntax.separator;
        /* A blank line has no cell, not even an empty one. */
        if (!(is_last && self->n_cells == 0 && cell.start == at) &&
            !add_cell(self, &cell, start, error))
            return NULL;
        if (is_last)
            return tutti_skip_line_end(at, end);
    }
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
tutti_records_read(const TuttiReadSource *source, TuttiSyntax syntax, const char *start,
                   guint max_records, GError **error)
{
    GPtrArray *records = g_ptr_array_new_with_free_func(g_free);
    g_auto(TuttiSplitter) splitter = {0};

    tutti_splitter_init(&splitter, source, syntax);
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
