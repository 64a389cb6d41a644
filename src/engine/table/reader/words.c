#include "engine/table/reader/words.h"

#include "engine/base/memory.h"

#define FEWEST_WORDS 4
/* This many words with no repeat are ids, and the table grows at once to hold one for each row. */
#define FEWEST_FOR_IDS 16384
#define LOOKAHEAD 16

static inline gboolean
spells(const TuttiMention *word, const char *text)
{
    return strncmp(text, word->text, word->length) == 0 && text[word->length] == '\0';
}

/* The slot that holds the word, or the empty one where it belongs. */
static inline TuttiSlot *
find_slot(const TuttiWords *self, const TuttiMention *word)
{
    TuttiSlot *slot = NULL;

    do
        slot = tutti_slots_next(&self->index, word->hash, slot);
    while (slot->number != 0 && !spells(word, self->texts[slot->number - 1]));
    return slot;
}

static gpointer
enlarge(gpointer memory, gsize size)
{
    return tutti_memory_prefer_large_pages(g_realloc(memory, size), size);
}

/* Makes room for more than `n_words`. */
static void
grow(TuttiWords *self, gsize n_words)
{
    tutti_slots_grow(&self->index, n_words);
    self->texts = enlarge(self->texts, self->index.n_slots / 2 * sizeof *self->texts);
    self->counts = enlarge(self->counts, self->index.n_slots / 2 * sizeof *self->counts);
}

static inline void
add_mention(TuttiWords *self, gsize most_rows, TuttiMention *word)
{
    TuttiSlot *slot = find_slot(self, word);

    if (slot->number == 0) {
        self->texts[self->size] =
            g_string_chunk_insert_len(self->strings, word->text, word->length);
        self->counts[self->size++] = 0;
        *slot = (TuttiSlot){word->hash, self->size};
    }
    word->code = (gint32)slot->number - 1;
    self->counts[word->code] += word->count;
    self->n_cells += word->count;
    if (self->size == self->index.n_slots / 2)
        grow(self,
             self->size >= FEWEST_FOR_IDS && self->size == self->n_cells ? most_rows : self->size);
}

void
tutti_words_add(TuttiWords *self, gsize most_rows, TuttiMention *mentions, gsize n_mentions)
{
    if (self->codes == NULL) {
        gsize size = most_rows * sizeof(gint32);

        self->strings = g_string_chunk_new(CLAMP(most_rows, 64, 1 << 16));
        self->codes = memset(tutti_memory_new_large(size), 0xff, size);
        grow(self, FEWEST_WORDS);
    }
    for (gsize i = 0; i < n_mentions; i++) {
        if (i + LOOKAHEAD < n_mentions)
            tutti_slots_prefetch(&self->index, mentions[i + LOOKAHEAD].hash);
        add_mention(self, most_rows, &mentions[i]);
    }
}

gboolean
tutti_words_contain(const TuttiWords *self, const char *text)
{
    TuttiMention word = tutti_mention(text, strlen(text));

    return self->size > 0 && find_slot(self, &word)->number != 0;
}

void
tutti_words_clear(TuttiWords *self)
{
    g_clear_pointer(&self->strings, g_string_chunk_free);
    g_free(self->texts);
    g_free(self->counts);
    g_free(self->codes);
    g_free(self->index.slots);
    *self = (TuttiWords){0};
}
