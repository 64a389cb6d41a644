/* The distinct words of a column, in order of first appearance. */
#pragma once

#include <glib.h>

typedef struct TuttiWordSlot TuttiWordSlot;

typedef struct {
    guint size;
    GStringChunk *strings;
    char **texts;
    guint32 *counts;
    gint32 *codes; /* For each row; -1 for a plain number. NULL until there is a word. */
    gsize n_cells;

    TuttiWordSlot *slots; /* Open addressing, at most half full. */
    gsize n_slots;
} TuttiWords;

void tutti_words_add(TuttiWords *self, gsize n_rows, gsize row, const char *text);

/* Adds a word for each row from `first` up to `end` whose number is NaN. `texts` holds them one
 * after another, each with its NUL. */
void tutti_words_add_all(TuttiWords *self, gsize n_rows, const double *numbers, gsize first,
                         gsize end, const char *texts);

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
