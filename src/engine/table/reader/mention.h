/* A word where it stands in the file, with what makes it quick to compare. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    const char *text;   /* Not terminated. */
    guint64 head, tail; /* With the length, these tell apart all words of up to 16 bytes. */
    guint32 length, hash;
    guint32 count; /* The cells that it stands for. */
    gint32 code;   /* Set by tutti_words_add(). */
} TuttiMention;

static inline guint64
tutti_mention_load(const char *bytes, gsize size)
{
    guint64 bits = 0;

    memcpy(&bits, bytes, size);
    return bits;
}

static inline guint64
tutti_mention_mix(guint64 hash, guint64 bits)
{
    hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static inline TuttiMention
tutti_mention(const char *text, gsize length)
{
    TuttiMention self = {text, .length = length, .count = 1};
    guint64 hash = length;

    if (length >= 8) {
        self.head = tutti_mention_load(text, 8);
        self.tail = tutti_mention_load(text + length - 8, 8);
        for (gsize at = 8; at + 8 < length; at += 8)
            hash = tutti_mention_mix(hash, tutti_mention_load(text + at, 8));
    } else if (length >= 4) {
        self.head = tutti_mention_load(text, 4);
        self.tail = tutti_mention_load(text + length - 4, 4);
    } else if (length > 0) {
        self.head = (guchar)text[0] << 8 | (guchar)text[length / 2] << 16;
        self.tail = (guchar)text[length - 1];
    }
    self.hash = tutti_mention_mix(tutti_mention_mix(hash, self.head), self.tail) >> 32;
    return self;
}

static inline gboolean
tutti_mention_equal(const TuttiMention *a, const TuttiMention *b)
{
    return a->head == b->head && a->tail == b->tail && a->length == b->length &&
           (a->length <= 16 || memcmp(a->text, b->text, a->length) == 0);
}
