#include "engine/members/id-index.h"

#include <math.h>

#define ROWS_PER_BLOCK 16384

typedef struct {
    char text[24];
} Digits;

struct TuttiIdIndex {
    gsize n_rows;
    const char **keys;  /* For each row; NULL where the id is missing. */
    GHashTable *row_of; /* Key to row + 1. */
    GStringChunk *strings;
    guint32 fault, earlier;
};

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
    const char *rest = text + strspn(text, "0123456789");
    double value;
    char *end;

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

/* GLib's own string hash gives few distinct values for ids that differ in a couple of digits. */
static guint
hash_key(gconstpointer key)
{
    guint32 hash = 2166136261U;

    for (const guchar *byte = key; *byte != '\0'; byte++)
        hash = (hash ^ *byte) * 16777619U;
    return hash;
}

TuttiIdIndex *
tutti_id_index_new(const TuttiColumn *ids, const TuttiRun *run)
{
    TuttiIdIndex *self = g_new0(TuttiIdIndex, 1);
    g_autoptr(GString) scratch = g_string_new(NULL);
    Digits digits;

    self->n_rows = ids->n_rows;
    self->keys = g_new0(const char *, ids->n_rows + 1);
    self->row_of = g_hash_table_new(hash_key, g_str_equal);
    self->strings = g_string_chunk_new(1 << 16);
    self->fault = self->earlier = TUTTI_NO_ROW;
    /* Going backwards leaves the first of equal ids in the table. */
    for (gsize row = ids->n_rows; row-- > 0;) {
        const char *key = key_of(ids, row, &digits, scratch);

        if (row % ROWS_PER_BLOCK == 0 && tutti_run_is_cancelled(run))
            return self;
        if (key != NULL && (ids->codes == NULL || key != ids->levels[ids->codes[row]]))
            key = g_string_chunk_insert(self->strings, key);
        self->keys[row] = key;
        if (key != NULL)
            g_hash_table_insert(self->row_of, (gpointer)key, GSIZE_TO_POINTER(row + 1));
    }
    for (gsize row = 0; g_hash_table_size(self->row_of) < ids->n_rows; row++) {
        const char *key = self->keys[row];

        self->fault = row;
        self->earlier = key != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(self->row_of, key)) - 1
                                    : TUTTI_NO_ROW;
        if (self->earlier != row)
            break;
    }
    return self;
}

void
tutti_id_index_free(TuttiIdIndex *self)
{
    g_hash_table_unref(self->row_of);
    g_string_chunk_free(self->strings);
    g_free(self->keys);
    g_free(self);
}

guint32
tutti_id_index_first_fault(const TuttiIdIndex *self, guint32 *earlier)
{
    *earlier = self->earlier;
    return self->fault;
}

static void
find_block(const TuttiIdIndex *self, const TuttiColumn *ids, gsize start, guint32 *rows)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    Digits digits;

    for (gsize row = start; row < MIN(start + ROWS_PER_BLOCK, ids->n_rows); row++) {
        const char *key = key_of(ids, row, &digits, scratch);

        /* Files are usually in the same order, which spares the look-up. */
        if (key == NULL)
            rows[row] = TUTTI_NO_ROW;
        else if (row < self->n_rows && g_strcmp0(key, self->keys[row]) == 0)
            rows[row] = row;
        else
            rows[row] = GPOINTER_TO_UINT(g_hash_table_lookup(self->row_of, key)) - 1;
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
