/* Searching and sorting a table's source. */
#include "app/widgets/table-source.h"

#include "engine/metrics/sort.h"
#include "engine/table/label.h"

#include <math.h>

#define ROWS_BETWEEN_CHECKS 4096

/* A cell sorts by a row of 32-bit digits: two of its number, then its text's bytes in fours. */
#define NUMBER_DIGITS 2
#define MOST_DIGITS 100
#define EMPTY_KEY G_MAXUINT64

typedef struct {
    guint64 *numbers;
    const char **texts; /* What is left of each, or NULL once it has run out. */
    gboolean descending;
} Keys;

static void
fold_case(GString *text)
{
    if (g_str_is_ascii(text->str)) {
        g_string_ascii_down(text);
        return;
    }

    g_autofree char *folded = g_utf8_casefold(text->str, -1);
    g_autofree char *composed = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);

    g_string_assign(text, composed != NULL ? composed : folded);
}

static GArray *
find_rows(const TuttiTableSource *self, const TuttiTableQuery *query, const TuttiRun *run)
{
    const TuttiHeading *headings = (TuttiHeading *)self->headings->data;
    const GArray *among = query->among != NULL ? query->among->rows : NULL;
    gsize n_rows = among != NULL ? among->len : self->n_rows;
    g_autoptr(GArray) found = g_array_sized_new(FALSE, FALSE, sizeof(guint32), n_rows);
    g_autoptr(GString) wanted = g_string_new(query->search), text = g_string_new(NULL);
    /* Writing out numbers is the slow part, and a word is not among them. */
    gboolean in_numbers = strpbrk(wanted->str, "0123456789") != NULL;
    gboolean has_case = strspn(wanted->str, "0123456789.,-:/ ") < wanted->len;

    fold_case(wanted);
    for (gsize i = 0; i < n_rows; i++) {
        guint32 row = among != NULL ? g_array_index(among, guint32, i) : i;
        gboolean matches = wanted->len == 0;

        if (i % ROWS_BETWEEN_CHECKS == 0 && tutti_run_is_cancelled(run))
            return NULL;
        if (row >= self->n_rows)
            break;
        for (guint column = 0; !matches && column < self->headings->len; column++) {
            if (headings[column].numeric && !in_numbers)
                continue;
            self->cells->cell(self->data, row, column, g_string_truncate(text, 0));
            if (has_case)
                fold_case(text);
            matches = strstr(text->str, wanted->str) != NULL;
        }
        if (matches)
            g_array_append_val(found, row);
    }
    return g_steal_pointer(&found);
}

static guint32
take_digit(const Keys *keys, guint32 index, guint depth)
{
    guint32 digit = 0;

    if (depth < NUMBER_DIGITS)
        return keys->numbers[index] >> (depth == 0 ? 32 : 0);

    const char *at = keys->texts[index];

    for (int i = 0; i < 4; i++)
        digit = digit << 8 | (*at != '\0' ? (guchar)*at++ : 0);
    keys->texts[index] = digit != 0 ? at : NULL;
    return keys->descending ? ~digit : digit;
}

/* An item is a digit above an index, so sorting items keeps equal cells in their order. */
static void
sort_from_digit(const Keys *keys, guint64 *items, gsize n_items, guint depth)
{
    gboolean differ = FALSE;

    if (depth >= NUMBER_DIGITS &&
        (depth == MOST_DIGITS || keys->texts == NULL || keys->texts[(guint32)items[0]] == NULL))
        return;
    for (gsize i = 0; i < n_items; i++) {
        guint32 index = items[i];

        items[i] = (guint64)take_digit(keys, index, depth) << 32 | index;
        differ |= items[i] >> 32 != items[0] >> 32;
    }
    if (differ)
        tutti_sort_keys(items, n_items);
    for (gsize start = 0, end = 0; start < n_items; start = end) {
        while (end < n_items && items[end] >> 32 == items[start] >> 32)
            end++;
        if (end - start > 1)
            sort_from_digit(keys, items + start, end - start, depth + 1);
    }
}

/* The order is that of classes: numbers by value, then text. Empty cells are last either way. */
static void
sort_rows(const TuttiTableSource *self, const TuttiTableQuery *query, guint32 *rows, gsize n_rows)
{
    gboolean numeric = g_array_index(self->headings, TuttiHeading, query->sort_column).numeric;
    g_autofree guint64 *numbers = g_new(guint64, n_rows), *items = g_new(guint64, n_rows);
    g_autofree const char **texts = numeric ? NULL : g_new0(const char *, n_rows);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1 << 16);
    g_autoptr(GString) text = g_string_new(NULL);
    guint64 flip = query->descending ? G_MAXUINT64 : 0;

    for (gsize i = 0; i < n_rows; i++) {
        if (!numeric)
            self->cells->cell(self->data, rows[i], query->sort_column, g_string_truncate(text, 0));

        double number = numeric ? self->cells->number(self->data, rows[i], query->sort_column)
                                : tutti_label_number(text->str);

        items[i] = i;
        numbers[i] = isnan(number) ? EMPTY_KEY : tutti_sort_key(number) ^ flip;
        if (isnan(number) && texts != NULL && text->len > 0) {
            numbers[i] = (EMPTY_KEY - 1) ^ flip;
            texts[i] = g_string_chunk_insert_len(strings, text->str, (gssize)text->len);
        }
    }
    sort_from_digit(&(Keys){numbers, texts, query->descending}, items, n_rows, 0);
    for (gsize i = 0; i < n_rows; i++)
        items[i] = rows[(guint32)items[i]];
    for (gsize i = 0; i < n_rows; i++)
        rows[i] = items[i];
}

GArray *
tutti_table_source_list(const TuttiTableSource *self, const TuttiTableQuery *query,
                        const TuttiRun *run)
{
    GArray *rows = find_rows(self, query, run);

    if (rows != NULL && rows->len > 1 && query->sort_column >= 0)
        sort_rows(self, query, (guint32 *)rows->data, rows->len);
    return rows;
}
