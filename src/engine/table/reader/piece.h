/* One column of one chunk, as its cells are parsed. */
#pragma once

#include "engine/table/reader/draft.h"

typedef struct {
    double *numbers; /* The chunk's part of the column; NULL if the column is not wanted. */
    guint8 is_typed, exact, point_zero, has_fraction, has_sure, has_unsure; /* As in TuttiDraft. */
    guint8 after_word; /* The last cell was a word, so the next is likely to be one. */

    /* A word's row holds a NaN that points into `mentions`, which may list a word several times. */
    TuttiMention *mentions;
    guint32 n_mentions, most_mentions;
    guint32 *recent; /* By a hash of the word: where it was last listed. */
    guint8 recent_shift;
} TuttiPiece;

void tutti_piece_init(TuttiPiece *self, const TuttiDraft *draft, gsize first_row, gsize most_rows);
void tutti_piece_clear(TuttiPiece *self);

/* Stores a cell as a word. The text must last until the piece is gathered, unless there is
 * `storage` to copy it to. */
void tutti_piece_store_word(TuttiPiece *self, gsize row, const char *text, gsize length,
                            GStringChunk *storage);

/* Appends the piece's rows to the draft's column, which has room for `most_rows`, and clears it. */
void tutti_piece_gather(TuttiPiece *self, gsize n_rows, TuttiDraft *draft, gsize most_rows);
