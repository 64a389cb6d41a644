/* A column of ids is a million new words, each a cache miss in a hash table. A GHashTable takes
 * them one at a time; this table prefetches for a batch, so that they overlap. */
#include "engine/table/reader/words.h"

#include "engine/base/memory.h"

#include <math.h>

#define FEWEST_SLOTS 16
#define WORDS_PER_BATCH 32

struct TuttiWordSlot {
    guint32 hash;
    guint32 number; /* The word's code plus one; 0 in an empty slot. */
};

typedef struct {
    const char *text;
    gsize length, row;
    guint32 hash;
} Word;

static inline guint64
mix(guint64 hash, guint64 bits)
{
    hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static inline Word
make_word(const char *text, gsize row)
{
    gsize length = strlen(text), at = 0;
    guint64 hash = 0, bits;

    for (; at + sizeof bits <= length; at += sizeof bits) {
        memcpy(&bits, text + at, sizeof bits);
        hash = mix(hash, bits);
    }
    for (bits = 0; at < length; at++)
        bits = bits << 8 | (guchar)text[at];
    return (Word){text, length, row, (guint32)(mix(mix(hash, bits), length) >> 32)};
}

/* By the high bits, so that growing writes the new table from front to back. */
static inline gsize
home_of(const TuttiWords *self, guint32 hash)
{
    return (guint64)hash * self->n_slots >> 32;
}

/* The slot that holds the word, or the empty one where it belongs. */
static inline TuttiWordSlot *
find_slot(const TuttiWords *self, const Word *word)
{
    for (gsize place = home_of(self, word->hash);; place = (place + 1) & (self->n_slots - 1)) {
        TuttiWordSlot *slot = &self->slots[place];

        if (slot->number == 0 ||
            (slot->hash == word->hash && strcmp(self->texts[slot->number - 1], word->text) == 0))
            return slot;
    }
}

static void
grow(TuttiWords *self)
{
    g_autofree TuttiWordSlot *old = self->slots;
    gsize n_old = self->n_slots;

    self->n_slots = MAX(2 * n_old, FEWEST_SLOTS);
    self->slots = tutti_memory_prefer_large_pages(g_new0(TuttiWordSlot, self->n_slots),
                                                  self->n_slots * sizeof *old);
    self->texts = g_renew(char *, self->texts, self->n_slots / 2);
    self->counts = g_renew(guint32, self->counts, self->n_slots / 2);
    for (gsize i = 0; i < n_old; i++) {
        gsize place = home_of(self, old[i].hash);

        if (old[i].number == 0)
            continue;
        while (self->slots[place].number != 0)
            place = (place + 1) & (self->n_slots - 1);
        self->slots[place] = old[i];
    }
}

static void
start(TuttiWords *self, gsize n_rows)
{
    if (self->codes != NULL)
        return;
    self->strings = g_string_chunk_new(CLAMP(n_rows, 64, 4096));
    self->codes = memset(g_new(gint32, n_rows), 0xff, n_rows * sizeof(gint32));
    grow(self);
}

static inline void
add_word(TuttiWords *self, const Word *word)
{
    TuttiWordSlot *slot = find_slot(self, word);

    if (slot->number == 0) {
        self->texts[self->size] =
            g_string_chunk_insert_len(self->strings, word->text, (gssize)word->length);
        self->counts[self->size++] = 0;
        *slot = (TuttiWordSlot){word->hash, self->size};
    }
    self->codes[word->row] = (gint32)slot->number - 1;
    self->counts[slot->number - 1]++;
    self->n_cells++;
    if (self->size == self->n_slots / 2)
        grow(self);
}

void
tutti_words_add(TuttiWords *self, gsize n_rows, gsize row, const char *text)
{
    Word word = make_word(text, row);

    start(self, n_rows);
    add_word(self, &word);
}

void
tutti_words_add_all(TuttiWords *self, gsize n_rows, const double *numbers, gsize first, gsize end,
                    const char *texts)
{
    for (gsize row = first; row < end;) {
        Word batch[WORDS_PER_BATCH];
        guint count = 0;

        for (; row < end && count < WORDS_PER_BATCH; row++) {
            if (!isnan(numbers[row]))
                continue;
            start(self, n_rows);
            batch[count] = make_word(texts, row);
            __builtin_prefetch(&self->slots[home_of(self, batch[count].hash)]);
            texts += batch[count++].length + 1;
        }
        for (guint i = 0; i < count; i++)
            add_word(self, &batch[i]);
    }
}

gboolean
tutti_words_contain(const TuttiWords *self, const char *text)
{
    Word word = make_word(text, 0);

    return self->size > 0 && find_slot(self, &word)->number != 0;
}

void
tutti_words_clear(TuttiWords *self)
{
    g_clear_pointer(&self->strings, g_string_chunk_free);
    g_free(self->texts);
    g_free(self->counts);
    g_free(self->codes);
    g_free(self->slots);
    *self = (TuttiWords){0};
}
