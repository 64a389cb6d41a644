/* A run of whole records that one thread parses. */
#pragma once

#include "engine/table/reader/draft.h"
#include "engine/table/reader/layout.h"

/* One column of one chunk. */
typedef struct {
    double *numbers; /* The chunk's part of the column; NULL if the column is not wanted. */
    GString *words;  /* For each NaN in `numbers`, its text and a NUL. */
    guint8 exact, point_zero, has_fraction, has_sure, has_unsure; /* As in TuttiDraft. */
} TuttiPiece;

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
    gsize n_rows;
    GArray *line_marks; /* With rows counted from the chunk's first. */
    TuttiOddRows odd[TUTTI_N_ODD_ROWS];
    GError *error;
} TuttiChunk;

/* Needs `pieces` and `line_marks` set up. On failure, sets `error`. */
void tutti_chunk_parse(TuttiChunk *self, const TuttiReadSource *source, const TuttiLayout *layout);
