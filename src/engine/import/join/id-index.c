/* Looking up shuffled ids is bound by cache misses, so each step is taken for a batch of rows. */
#include "engine/import/join/id-index.h"

#include "engine/base/memory.h"
#include "engine/import/roles/classes.h"
#include "engine/table/label.h"
#include "engine/table/reader/mention.h"
#include "engine/table/slots.h"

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

typedef union {
    gint64 whole;
    const char *text;
} Id;

/* A missing id is all zeros. */
typedef struct {
    Id id;
    guint32 hash;
} Key;

struct TuttiIdIndex {
    TuttiSlots rows;       /* Of each row plus one. */
    Id *ids;               /* For each row. */
    GStringChunk *strings; /* The text of ids that are numbers; NULL where the column holds text. */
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
    return with_hash((Key){.id.whole = (gint64)value}, (gint64)value, KIND_WHOLE);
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
    double value;

    if (loose)
        for (text = tutti_label_unguarded(text); is_padded(text);)
            text++;
    value = parse_plain_number(text);
    if (is_exact_whole(value))
        return key_of_whole(value);
    return with_hash((Key){.id.text = text}, tutti_mention(text, strlen(text)).hash, KIND_TEXT);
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

/* The slot that holds `key`, or the empty one where it belongs. A missing id finds an empty one.
 * The search begins with `slot`, the first that could be either. */
static inline TuttiSlot *
find_slot(const TuttiIdIndex *self, const Key *key, TuttiSlot *slot)
{
    for (; slot->number != 0; slot = tutti_slots_next(&self->rows, key->hash, slot)) {
        const Id *id = &self->ids[slot->number - 1];

        if (key->hash & KIND_TEXT ? g_str_equal(id->text, key->id.text)
                                  : id->whole == key->id.whole)
            break;
    }
    return slot;
}

static inline guint32
row_of(const TuttiSlot *slot)
{
    return slot->number != 0 ? slot->number - 1 : TUTTI_NO_ROW;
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
        tutti_slots_prefetch(&index->rows, self->keys[i].hash);
    }
}

static void
add_id(TuttiIdIndex *self, Key key, gsize row)
{
    TuttiSlot *slot = find_slot(self, &key, tutti_slots_next(&self->rows, key.hash, NULL));

    if (key.hash != KIND_NONE && slot->number == 0) {
        *slot = (TuttiSlot){key.hash, row + 1};
        self->ids[row] = key.id;
        if (key.hash & KIND_TEXT && self->strings != NULL)
            self->ids[row].text = g_string_chunk_insert(self->strings, key.id.text);
    } else if (self->fault == TUTTI_NO_ROW) {
        self->fault = row;
        self->earlier = row_of(slot);
    }
}

TuttiIdIndex *
tutti_id_index_new(const TuttiColumn *ids, gboolean loose, const TuttiRun *run)
{
    TuttiIdIndex *self = g_new0(TuttiIdIndex, 1);
    g_auto(Batch) batch = {0};

    tutti_slots_grow(&self->rows, ids->n_rows);
    self->ids = tutti_memory_new_large((ids->n_rows + 1) * sizeof(Id));
    self->strings = ids->codes == NULL ? g_string_chunk_new(1 << 16) : NULL;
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
    g_clear_pointer(&self->strings, g_string_chunk_free);
    g_free(self->rows.slots);
    g_free(self->ids);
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
    TuttiSlot *slots[ROWS_PER_BATCH];

    for (gsize start = first; start < MIN(first + ROWS_PER_BLOCK, ids->n_rows);
         start += ROWS_PER_BATCH) {
        batch_load(&batch, self, ids, start);
        for (guint i = 0; i < batch.count; i++) {
            slots[i] = tutti_slots_next(&self->rows, batch.keys[i].hash, NULL);
            __builtin_prefetch(&self->ids[MAX(slots[i]->number, 1) - 1]);
        }
        for (guint i = 0; i < batch.count; i++)
            if (batch.keys[i].hash & KIND_TEXT && slots[i]->number != 0)
                __builtin_prefetch(self->ids[slots[i]->number - 1].text);
        for (guint i = 0; i < batch.count; i++)
            rows[start + i] = row_of(find_slot(self, &batch.keys[i], slots[i]));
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
