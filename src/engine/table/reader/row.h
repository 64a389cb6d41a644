/* The cells of one record, stored as the chunk's next row. */
#pragma once

#include "engine/table/reader/chunk.h"

/* A cell that waits for the rest of its line to prove simple. */
typedef struct {
    TuttiPiece *piece;
    TuttiCellText text;
} TuttiLateCell;

/* Most records are one line with a cell for each column, and nothing to undo but spaces or
 * a pair of quotes. These need no splitter, which copies every cell. Returns where the
 * next line starts, or NULL for any other line. `late` has room for a cell of each column. */
const char *tutti_row_read_simple(TuttiChunk *chunk, const TuttiLayout *layout, const char *at,
                                  TuttiLateCell *late);

void tutti_row_store_split(TuttiChunk *chunk, const TuttiLayout *layout,
                           const TuttiSplitter *splitter);
