/* The distinct words of a column, in order of first appearance. */
#pragma once

#include "engine/table/reader/mention.h"
#include "engine/table/slots.h"

typedef struct {
    guint size;
    GStringChunk *strings;
    char **texts; /* With room for one more. */
    guint32 *counts;
    gint32 *codes; /* For each row; -1 for a plain number. NULL until there is a word. */
    gsize n_cells;

    TuttiSlots index; /* Of each word's code plus one. */
} TuttiWords;

/* Counts the mentions and sets their codes, which the caller then gives to their rows. */
void tutti_words_add(TuttiWords *self, gsize most_rows, TuttiMention *mentions, gsize n_mentions);

gboolean tutti_words_contain(const TuttiWords *self, const char *text);
void tutti_words_clear(TuttiWords *self);

static inline const char *
tutti_words_text(const TuttiWords *self, guint code)
{
    return self->texts[code];
}

static inline guint32
tutti_words_count(const TuttiWords *self, guint code)
{
    return self->counts[code];
}

static inline guint
tutti_words_size(const TuttiWords *self)
{
    return self->size;
}
