/* A run of whole records that one thread parses. */
#pragma once

#include "engine/table/reader/layout.h"
#include "engine/table/reader/piece.h"

typedef struct {
    gsize count, first_line;
} TuttiOddRows;

typedef enum {
    TUTTI_ROWS_EMPTY,
    TUTTI_ROWS_SHORT,
    TUTTI_ROWS_HEADER,
    TUTTI_N_ODD_ROWS,
} TuttiOddRowKind;

typedef struct {
    const char *start, *end;
    gsize first_line, n_lines;

    TuttiPiece *pieces;
    GStringChunk *unquoted; /* The words that do not stand in the file as they are. */
    gsize n_rows;
    GArray *line_marks; /* With rows counted from the chunk's first. */
    GArray *empty_rows; /* guint32: for each that was skipped, the row after it; likewise. */
    TuttiOddRows odd[TUTTI_N_ODD_ROWS];
    GError *error;
    int is_parsed; /* Atomic. */
} TuttiChunk;

/* Needs `pieces`, `unquoted` and the arrays set up. On failure, sets `error`. */
void tutti_chunk_parse(TuttiChunk *self, const TuttiReadSource *source, const TuttiLayout *layout);
