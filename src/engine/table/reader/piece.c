/* Most words repeat. Each piece counts the repeats as it meets them, on its own thread and while
 * the text is in the cache, so that the column's dictionary sees a word about once per chunk. */
#include "engine/table/reader/piece.h"

#include <math.h>

#define MOST_RECENT_BITS 11
#define QUIET_NAN G_GUINT64_CONSTANT(0x7ff8000000000000)

typedef union {
    double number;
    guint64 bits;
} Cell;

void
tutti_piece_init(TuttiPiece *self, const TuttiDraft *draft, gsize first_row, gsize most_rows)
{
    *self = (TuttiPiece){
        .numbers = draft->column->numbers + first_row,
        .is_typed = draft->is_typed,
        .exact = draft->exact,
        .point_zero = draft->point_zero,
        .recent_shift = 32 - MIN(g_bit_storage(most_rows), MOST_RECENT_BITS),
    };
}

void
tutti_piece_clear(TuttiPiece *self)
{
    g_clear_pointer(&self->mentions, g_free);
    g_clear_pointer(&self->recent, g_free);
}

static G_GNUC_NO_INLINE void
make_room(TuttiPiece *self)
{
    self->most_mentions = 4 * self->most_mentions + 4;
    self->mentions = g_renew(TuttiMention, self->mentions, self->most_mentions);
    if (self->recent == NULL)
        self->recent = g_new0(guint32, (gsize)1 << (32 - self->recent_shift));
}

void
tutti_piece_store_word(TuttiPiece *self, gsize row, const char *text, gsize length,
                       GStringChunk *storage)
{
    TuttiMention word = tutti_mention(text, length);
    guint32 *recent;

    if (self->n_mentions == self->most_mentions)
        make_room(self);
    recent = &self->recent[word.hash >> self->recent_shift];
    if (self->n_mentions > 0 && tutti_mention_equal(&self->mentions[*recent], &word)) {
        self->mentions[*recent].count++;
    } else {
        if (storage != NULL)
            word.text = g_string_chunk_insert_len(storage, text, (gssize)length);
        *recent = self->n_mentions++;
        self->mentions[*recent] = word;
    }
    self->numbers[row] = (Cell){.bits = QUIET_NAN | *recent}.number;
}

void
tutti_piece_gather(TuttiPiece *self, gsize n_rows, TuttiDraft *draft, gsize most_rows)
{
    gsize first_row = draft->column->n_rows;
    double *numbers = draft->column->numbers + first_row;

    if (numbers != self->numbers)
        memmove(numbers, self->numbers, n_rows * sizeof(double));
    draft->column->n_rows += n_rows;
    draft->has_fraction |= self->has_fraction;
    draft->has_sure |= self->has_sure;
    draft->has_unsure |= self->has_unsure;
    if (self->n_mentions > 0) {
        tutti_words_add(&draft->words, most_rows, self->mentions, self->n_mentions);
        for (gsize row = 0; row < n_rows; row++)
            if (isnan(numbers[row]))
                draft->words.codes[first_row + row] =
                    self->mentions[(guint32)(Cell){numbers[row]}.bits].code;
    }
    tutti_piece_clear(self);
}
