/* Looking up shuffled ids is bound by cache misses. A GHashTable takes them one at a time; this
 * table prefetches for a batch of rows, so that they overlap. */
#include "engine/members/id-index.h"

#include <math.h>

#define ROWS_PER_BLOCK 16384
#define ROWS_PER_BATCH 32

typedef struct {
    char text[24];
} Digits;

typedef struct {
    const char *key; /* NULL in an empty slot. */
    guint32 hash, row;
} Slot;

struct TuttiIdIndex {
    Slot *slots; /* Open addressing; at least one is always empty. */
    gsize mask;
    GStringChunk *strings;
    guint32 fault, earlier;
};

typedef struct {
    guint count;
    const char *keys[ROWS_PER_BATCH]; /* NULL where the id is missing. */
    guint32 hashes[ROWS_PER_BATCH];
    Digits digits[ROWS_PER_BATCH];
    GString *scratch[ROWS_PER_BATCH];
} Batch;

static const char *
print_whole(gint64 value, Digits *buffer)
{
    char *start = buffer->text + sizeof buffer->text - 1;
    guint64 rest = ABS(value);

    *start = '\0';
    do
        *--start = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    if (value < 0)
        *--start = '-';
    return start;
}

static gboolean
matches_by_value(const TuttiColumn *ids, gsize row)
{
    double value = ids->numbers[row];
    const char *spelling = ids->spelling_codes != NULL && ids->spelling_codes[row] >= 0
                               ? ids->spellings[ids->spelling_codes[row]]
                               : "";

    if (value != floor(value) || fabs(value) >= 0x1p53)
        return FALSE;
    return ids->type == TUTTI_COLUMN_DATE || spelling[0] != '0' || !g_ascii_isdigit(spelling[1]);
}

/* Data frames write whole numbers as 7.0, and R writes 100000 as 1e+05. */
static const char *
key_of_text(const char *text, Digits *digits)
{
    const char *rest = text;
    double value;
    char *end;

    while (g_ascii_isdigit(*rest))
        rest++;
    if (rest == text || (*text == '0' && rest > text + 1) ||
        (*rest != '.' && !g_str_has_prefix(rest, "e+")))
        return text;
    value = g_ascii_strtod(text, &end);
    return *end == '\0' && value == floor(value) && value < 0x1p53
               ? print_whole((gint64)value, digits)
               : text;
}

/* Lasts until `digits` and `scratch` are used again. */
static const char *
key_of(const TuttiColumn *ids, gsize row, Digits *digits, GString *scratch)
{
    if (ids->codes != NULL)
        return ids->codes[row] >= 0 ? key_of_text(ids->levels[ids->codes[row]], digits) : NULL;
    if (isnan(ids->numbers[row]))
        return NULL;
    if (matches_by_value(ids, row))
        return print_whole((gint64)ids->numbers[row], digits);
    tutti_column_append_text(ids, row, g_string_truncate(scratch, 0));
    return scratch->str;
}

static guint32
hash_key(const char *key)
{
    guint64 hash = 0xcbf29ce484222325U;

    for (; *key != '\0'; key++)
        hash = (hash ^ (guchar)*key) * 0x100000001b3U;
    return (guint32)((hash * 0x9e3779b97f4a7c15U) >> 32);
}

/* The first slot from `place` on that is empty or has this hash. */
static gsize
next_candidate(const TuttiIdIndex *self, guint32 hash, gsize place)
{
    while (self->slots[place & self->mask].key != NULL &&
           self->slots[place & self->mask].hash != hash)
        place++;
    return place & self->mask;
}

/* The slot that holds `key`, or the empty one where it belongs. */
static Slot *
find_slot(const TuttiIdIndex *self, const char *key, guint32 hash)
{
    gsize place = next_candidate(self, hash, hash);

    while (self->slots[place].key != NULL && strcmp(self->slots[place].key, key) != 0)
        place = next_candidate(self, hash, place + 1);
    return &self->slots[place];
}

static void
batch_clear(Batch *self)
{
    for (guint i = 0; i < ROWS_PER_BATCH; i++)
        if (self->scratch[i] != NULL)
            g_string_free(self->scratch[i], TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, batch_clear)

static void
batch_load(Batch *self, const TuttiIdIndex *index, const TuttiColumn *ids, gsize start)
{
    self->count = MIN(ROWS_PER_BATCH, ids->n_rows - start);
    for (guint i = 0; i < self->count; i++) {
        if (self->scratch[i] == NULL)
            self->scratch[i] = g_string_new(NULL);
        self->keys[i] = key_of(ids, start + i, &self->digits[i], self->scratch[i]);
        self->hashes[i] = self->keys[i] != NULL ? hash_key(self->keys[i]) : 0;
        __builtin_prefetch(&index->slots[self->hashes[i] & index->mask]);
    }
}

static void
add_id(TuttiIdIndex *self, const char *key, guint32 hash, gsize row)
{
    Slot *slot = key != NULL ? find_slot(self, key, hash) : NULL;

    if (slot != NULL && slot->key == NULL) {
        *slot = (Slot){g_string_chunk_insert(self->strings, key), hash, row};
    } else if (self->fault == TUTTI_NO_ROW) {
        self->fault = row;
        self->earlier = slot != NULL ? slot->row : TUTTI_NO_ROW;
    }
}

TuttiIdIndex *
tutti_id_index_new(const TuttiColumn *ids, const TuttiRun *run)
{
    TuttiIdIndex *self = g_new0(TuttiIdIndex, 1);
    g_auto(Batch) batch = {0};

    self->mask = ((gsize)1 << g_bit_storage(ids->n_rows + ids->n_rows / 2)) - 1;
    self->slots = g_new0(Slot, self->mask + 1);
    self->strings = g_string_chunk_new(1 << 16);
    self->fault = self->earlier = TUTTI_NO_ROW;
    for (gsize start = 0; start < ids->n_rows && !tutti_run_is_cancelled(run);
         start += ROWS_PER_BATCH) {
        batch_load(&batch, self, ids, start);
        for (guint i = 0; i < batch.count; i++)
            add_id(self, batch.keys[i], batch.hashes[i], start + i);
    }
    return self;
}

void
tutti_id_index_free(TuttiIdIndex *self)
{
    g_string_chunk_free(self->strings);
    g_free(self->slots);
    g_free(self);
}

guint32
tutti_id_index_first_fault(const TuttiIdIndex *self, guint32 *earlier)
{
    *earlier = self->earlier;
    return self->fault;
}

static void
find_block(const TuttiIdIndex *self, const TuttiColumn *ids, gsize first, guint32 *rows)
{
    g_auto(Batch) batch = {0};

    for (gsize start = first; start < MIN(first + ROWS_PER_BLOCK, ids->n_rows);
         start += ROWS_PER_BATCH) {
        batch_load(&batch, self, ids, start);
        for (guint i = 0; i < batch.count; i++)
            __builtin_prefetch(
                self->slots[next_candidate(self, batch.hashes[i], batch.hashes[i])].key);
        for (guint i = 0; i < batch.count; i++) {
            const Slot *slot =
                batch.keys[i] != NULL ? find_slot(self, batch.keys[i], batch.hashes[i]) : NULL;

            rows[start + i] = slot != NULL && slot->key != NULL ? slot->row : TUTTI_NO_ROW;
        }
    }
}

guint32 *
tutti_id_index_find_all(const TuttiIdIndex *self, const TuttiColumn *ids, const TuttiRun *run)
{
    guint32 *rows = g_new0(guint32, ids->n_rows + 1);

#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(tutti_run_threads(run)) if (ids->n_rows > ROWS_PER_BLOCK)
    for (gsize start = 0; start < ids->n_rows; start += ROWS_PER_BLOCK)
        if (!tutti_run_is_cancelled(run))
            find_block(self, ids, start, rows);
    return rows;
}
