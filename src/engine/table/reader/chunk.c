#include "engine/table/reader/chunk.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/table/reader/row.h"

#include <glib/gi18n-lib.h>

#define BYTES_BETWEEN_CHECKS (1 << 20)
#define MOST_MISSES 8
#define LINES_BETWEEN_RETRIES 64

/* Whether a line might be the header again, passing over whatever could be a quote or a space. */
static inline gboolean
starts_like_header(const TuttiLayout *layout, const char *at, const char *end)
{
    const TuttiRecord *header = layout->header;

    for (guint column = 0; header != NULL && column < MIN(header->n_cells, 2); column++) {
        for (const char *name = header->cells[column];; name++) {
            while (at < end && *at != *name && *at != layout->syntax.separator &&
                   !tutti_is_line_end(*at) && ((gint8)*at <= ' ' || *at == '"'))
                at++;
            if (*name == '\0')
                break;
            if (at == end || *at++ != *name)
                return FALSE;
        }
        at += at < end;
    }
    return header != NULL;
}

static gboolean
repeats_header(const TuttiLayout *layout, const TuttiSplitter *splitter)
{
    const TuttiRecord *header = layout->header;

    if (header == NULL || header->n_cells != splitter->n_cells)
        return FALSE;
    for (guint column = 0; column < header->n_cells; column++)
        if (!g_str_equal(header->cells[column], tutti_splitter_cell(splitter, column)))
            return FALSE;
    /* A row may well equal a header of numbers, or a lone word above other words. */
    return layout->sample.n_typed > 0
               ? tutti_record_sample_match_kinds(&layout->sample, header).n_alien > 0
               : header->n_cells > 1 || splitter->source->part_sizes->len > 1;
}

static gboolean
check_width(const TuttiLayout *layout, const TuttiSplitter *splitter, gsize line, GError **error)
{
    for (guint column = layout->n_columns; column < splitter->n_cells; column++)
        if (splitter->cells[column].length > 0)
            return tutti_fail(error, TUTTI_ERROR_DIALECT,
                              _("Line %1$s of “%2$s” has %3$s cells where the table has %4$s. Put "
                                "quotation marks around a cell that holds the separator, or choose "
                                "another separator or header line."),
                              tutti_format_count(line).text, splitter->source->name,
                              tutti_format_count(splitter->n_cells).text,
                              tutti_format_count(layout->n_columns).text);
    return TRUE;
}

static void
count_odd(TuttiChunk *self, TuttiOddRowKind kind, gsize line)
{
    if (self->odd[kind].count++ == 0)
        self->odd[kind].first_line = line;
}

static gboolean
is_row(TuttiChunk *self, const TuttiLayout *layout, const TuttiSplitter *splitter, gsize line)
{
    if (tutti_read_source_keeps(splitter->source, line))
        return TRUE;
    if (splitter->n_filled == 0) {
        count_odd(self, TUTTI_ROWS_EMPTY, line);
        if (layout->n_columns > 1)
            g_array_append_vals(self->empty_rows, &(guint32){self->n_rows}, 1);
        return layout->n_columns == 1;
    }
    if (repeats_header(layout, splitter)) {
        count_odd(self, TUTTI_ROWS_HEADER, line);
        return FALSE;
    }
    if (splitter->n_cells < layout->n_columns &&
        (layout->header == NULL || layout->has_row_names ||
         *tutti_record_cell(layout->header, splitter->n_cells) != '\0'))
        count_odd(self, TUTTI_ROWS_SHORT, line);
    return TRUE;
}

static void
add_row(TuttiChunk *self, gsize line, gsize *expected_line)
{
    if (line != *expected_line)
        g_array_append_vals(self->line_marks, &(TuttiLineMark){self->n_rows, line}, 1);
    *expected_line = line + 1;
    self->n_rows++;
}

void
tutti_chunk_parse(TuttiChunk *self, const TuttiReadSource *source, const TuttiLayout *layout)
{
    g_auto(TuttiSplitter) splitter = {0};
    const char *at = self->start, *checked = at;
    gsize line = self->first_line, expected_line = 0;
    g_autofree TuttiLateCell *late = g_new(TuttiLateCell, layout->n_columns);
    gboolean all_wanted = TRUE;
    guint n_misses = 0;

    for (guint column = 0; column < layout->n_columns; column++)
        all_wanted &= self->pieces[column].numbers != NULL;

    tutti_splitter_init(&splitter, source, layout->syntax);
    while (at < self->end) {
        gboolean try_simple = all_wanted &&
                              (n_misses < MOST_MISSES || line % LINES_BETWEEN_RETRIES == 0) &&
                              !starts_like_header(layout, at, self->end);
        const char *next = try_simple ? tutti_row_read_simple(self, layout, at, late) : NULL;

        n_misses = next != NULL ? 0 : n_misses + 1;
        if (next != NULL) {
            add_row(self, line++, &expected_line);
        } else {
            next = tutti_splitter_read(&splitter, at, &self->error);
            if (next == NULL || !check_width(layout, &splitter, line, &self->error))
                return;
            if (is_row(self, layout, &splitter, line)) {
                tutti_row_store_split(self, layout, &splitter);
                add_row(self, line, &expected_line);
            }
            line += splitter.n_lines;
        }
        at = next;
        if (at - checked > BYTES_BETWEEN_CHECKS) {
            if (!tutti_run_check(source->run, &self->error))
                return;
            checked = at;
        }
    }
}
