/* Records split into cells. */
#pragma once

#include "engine/table/reader/source.h"
#include "engine/table/reader/syntax.h"

typedef struct {
    guint32 offset, length : 31, is_quoted : 1;
} TuttiSpan;

/* Holds the cells of the record that it read last. */
typedef struct {
    const TuttiReadSource *source;
    TuttiSyntax syntax;
    char *text;
    gsize size, capacity;
    TuttiSpan *cells;
    guint n_cells, n_allocated;
    guint n_filled; /* Cells that are not empty. */
    guint n_lines;
} TuttiSplitter;

void tutti_splitter_init(TuttiSplitter *self, const TuttiReadSource *source, TuttiSyntax syntax);
void tutti_splitter_clear(TuttiSplitter *self);

/* Reads the record at `start` and returns where the next one starts, or NULL with an error. */
const char *tutti_splitter_read(TuttiSplitter *self, const char *start, GError **error);

/* Without the spaces around it; empty past the last cell. */
static inline const char *
tutti_splitter_cell(const TuttiSplitter *self, guint index)
{
    return index < self->n_cells ? self->text + self->cells[index].offset : "";
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSplitter, tutti_splitter_clear)

/* A record that is kept, for working out the layout. */
typedef struct {
    const char *start, *next;
    char **cells; /* NULL-terminated. */
    guint n_cells, n_filled;
} TuttiRecord;

static inline const char *
tutti_record_cell(const TuttiRecord *self, guint index)
{
    return index < self->n_cells ? self->cells[index] : "";
}

/* Up to `max_records` of TuttiRecord from `start` on; fewer if they are very long. On an error,
 * those before it are returned as well. */
GPtrArray *tutti_records_read(const TuttiReadSource *source, TuttiSyntax syntax, const char *start,
                              guint max_records, GError **error);

TuttiSyntax tutti_read_source_syntax(const TuttiReadSource *self, char separator);

/* The line, from 1, that holds `at`. It counts from the start, so keep it out of loops. */
gsize tutti_read_source_line(const TuttiReadSource *self, const char *at);

gboolean tutti_read_source_fail_quote(const TuttiReadSource *self, const char *open_quote,
                                      GError **error);
