/* Looking up shuffled ids is bound by cache misses. A GHashTable takes them one at a time; this
 * table prefetches for a batch of rows, so that they overlap. */
#include "engine/import/join/id-index.h"

#include "engine/base/memory.h"
#include "engine/import/roles/classes.h"
#include "engine/table/label.h"

#include <math.h>

#define ROWS_PER_BLOCK 16384
#define ROWS_PER_BATCH 32
#define LARGEST_EXACT 0x1p53

/* The low bits of a key's hash. */
enum {
    KIND_NONE,
    KIND_WHOLE,
    KIND_TEXT,
    KIND_BITS = 2,
};

/* A missing id and an empty slot are all zeros. */
typedef struct {
    union {
        gint64 whole;
        const char *text;
    };
    guint32 hash, row;
} Key;

struct TuttiIdIndex {
    Key *slots; /* Open addressing; at least one is always empty. */
    guint shift;
    gsize mask;
    GStringChunk *strings;
    gboolean loose;
    guint32 fault, earlier;
};

typedef struct {
    guint count;
    Key keys[ROWS_PER_BATCH];
    GString *scratch[ROWS_PER_BATCH];
} Batch;

static inline Key
with_hash(Key key, guint64 bits, guint kind)
{
    guint64 mixed = (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U;

    key.hash = (guint32)(mixed >> (32 + KIND_BITS)) << KIND_BITS | kind;
    return key;
}

static inline gboolean
is_exact_whole(double value)
{
    return fabs(value) < LARGEST_EXACT && value == (double)(gint64)value;
}

static inline Key
key_of_whole(double value)
{
    return with_hash((Key){.whole = (gint64)value}, (gint64)value, KIND_WHOLE);
}

static gboolean
is_padded(const char *text)
{
    return text[0] == '0' && g_ascii_isdigit(text[1]);
}

/* Data frames write whole numbers as 7.0, and R writes 100000 as 1e+05. NaN for any other text. */
static double
parse_plain_number(const char *text)
{
    const char *digits = text + (*text == '-'), *rest = digits;

    while (g_ascii_isdigit(*rest))
        rest++;
    if (rest == digits || is_padded(digits) ||
        (*rest != '\0' && *rest != '.' && !g_str_has_prefix(rest, "e+")))
        return NAN;
    return tutti_label_number(text);
}

static Key
key_of_text(const char *text, gboolean loose)
{
    guint64 hash = 0xcbf29ce484222325U;
    double value;

    if (loose)
        for (text = tutti_label_unguarded(text); is_padded(text);)
            text++;
    value = parse_plain_number(text);
    if (is_exact_whole(value))
        return key_of_whole(value);
    for (const char *at = text; *at != '\0'; at++)
        hash = (hash ^ (guchar)*at) * 0x100000001b3U;
    return with_hash((Key){.text = text}, hash, KIND_TEXT);
}

static inline gboolean
matches_by_value(const TuttiColumn *ids, gsize row)
{
    return is_exact_whole(ids->numbers[row]) &&
           (ids->spelling_codes == NULL || ids->spelling_codes[row] < 0 ||
            ids->type == TUTTI_COLUMN_DATE || !is_padded(ids->spellings[ids->spelling_codes[row]]));
}

/* Lasts until `scratch` is used again. */
static inline Key
key_of(const TuttiColumn *ids, gsize row, gboolean loose, GString **scratch)
{
    if (ids->codes != NULL)
        return ids->codes[row] >= 0 ? key_of_text(ids->levels[ids->codes[row]], loose) : (Key){0};
    if (matches_by_value(ids, row))
        return key_of_whole(ids->numbers[row]);
    if (isnan(ids->numbers[row]))
        return (Key){0};
    *scratch = *scratch != NULL ? g_string_truncate(*scratch, 0) : g_string_new(NULL);
    tutti_column_append_text(ids, row, *scratch);
    return key_of_text((*scratch)->str, loose);
}

static inline Key *
first_slot(const TuttiIdIndex *self, const Key *key)
{
    return &self->slots[(guint64)key->hash >> self->shift];
}

/* The first slot from `slot` on that is empty or has the key's hash. */
static inline Key *
next_candidate(const TuttiIdIndex *self, const Key *key, const Key *slot)
{
    gsize place = (slot - self->slots) & self->mask;

    while (self->slots[place].hash != KIND_NONE && self->slots[place].hash != key->hash)
        place = (place + 1) & self->mask;
    return &self->slots[place];
}

/* The slot that holds `key`, or the empty one where it belongs. A missing id finds an empty one. */
static inline Key *
find_slot(const TuttiIdIndex *self, const Key *key)
{
    Key *slot = next_candidate(self, key, first_slot(self, key));

    while (slot->hash != KIND_NONE &&
           (key->hash & KIND_TEXT ? strcmp(slot->text, key->text) != 0 : slot->whole != key->whole))
        slot = next_candidate(self, key, slot + 1);
    return slot;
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
        self->keys[i] = key_of(ids, start + i, index->loose, &self->scratch[i]);
        __builtin_prefetch(first_slot(index, &self->keys[i]));
    }
}

static void
add_id(TuttiIdIndex *self, Key key, gsize row)
{
    Key *slot = find_slot(self, &key);

    if (key.hash != KIND_NONE && slot->hash == KIND_NONE) {
        *slot = key;
        slot->row = row;
        if (key.hash & KIND_TEXT)
            slot->text = g_string_chunk_insert(self->strings, key.text);
    } else if (self->fault == TUTTI_NO_ROW) {
        self->fault = row;
        self->earlier = key.hash != KIND_NONE ? slot->row : TUTTI_NO_ROW;
    }
}

TuttiIdIndex *
tutti_id_index_new(const TuttiColumn *ids, gboolean loose, const TuttiRun *run)
{
    TuttiIdIndex *self = g_new0(TuttiIdIndex, 1);
    guint n_bits = g_bit_storage(ids->n_rows + ids->n_rows / 2);
    g_auto(Batch) batch = {0};

    self->shift = 32 - n_bits;
    self->mask = ((gsize)1 << n_bits) - 1;
    self->slots =
        tutti_memory_prefer_large_pages(g_new0(Key, self->mask + 1), sizeof(Key) << n_bits);
    self->strings = g_string_chunk_new(1 << 16);
    self->loose = loose;
    self->fault = self->earlier = TUTTI_NO_ROW;
    for (gsize start = 0; start < ids->n_rows && !tutti_run_is_cancelled(run);
         start += ROWS_PER_BATCH) {
        batch_load(&batch, self, ids, start);
        for (guint i = 0; i < batch.count; i++)
            add_id(self, batch.keys[i], start + i);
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
    if (earlier != NULL)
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
        for (const Key *key = batch.keys; key < batch.keys + batch.count; key++)
            if (key->hash & KIND_TEXT)
                __builtin_prefetch(next_candidate(self, key, first_slot(self, key))->text);
        for (guint i = 0; i < batch.count; i++) {
            const Key *slot = find_slot(self, &batch.keys[i]);

            rows[start + i] = slot->hash != KIND_NONE ? slot->row : TUTTI_NO_ROW;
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

gsize
tutti_find_unmatched(const guint32 *rows, gsize n_rows, gsize n_indexed)
{
    g_autofree guint8 *used = g_new0(guint8, n_indexed + 1);
    gsize row = 0;

    while (row < n_rows && rows[row] != TUTTI_NO_ROW && used[rows[row]]++ == 0)
        row++;
    return row;
}

guint32 *
tutti_match_one_to_one(const TuttiColumn *ids, const TuttiColumn *other, gboolean loose,
                       const TuttiRun *run)
{
    g_autoptr(TuttiIdIndex) index = tutti_id_index_new(other, loose, run);
    g_autofree guint32 *rows = tutti_id_index_find_all(index, ids, run);

    return index->fault == TUTTI_NO_ROW &&
                   tutti_find_unmatched(rows, ids->n_rows, other->n_rows) == ids->n_rows
               ? g_steal_pointer(&rows)
               : NULL;
}
