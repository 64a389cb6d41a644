/* A row is known again by its id, or where ids only count the rows, by all its cells. Its position
 * is no evidence. */
#include "engine/analysis/changes/follow.h"

#include "engine/base/random.h"
#include "engine/import/roles/guess.h"
#include "engine/table/typed.h"

#define NO_ROW G_MAXUINT32

typedef struct {
    guint n_before, n_paired;
    GArray *now; /* The new table's rows. */
} Twins;

static void
twins_free(gpointer data)
{
    g_autofree Twins *twins = data;

    g_array_unref(twins->now);
}

/* A column that has changed its type is compared as text. */
static guint64
print_cell(const TuttiColumn *column, gsize row, gboolean as_text, GString *text)
{
    guint64 print = 0;

    if (!as_text && !tutti_column_is_missing(column, row)) {
        memcpy(&print, &column->numbers[row], sizeof print);
        return print + 1;
    }
    tutti_column_append_text(column, row, g_string_truncate(text, 0));
    for (const char *at = text->str; *at != '\0'; at++)
        print = tutti_seed_derive(print, (guchar)*at);
    return print;
}

static void
extend_prints(guint64 *prints, const TuttiColumn *column, const TuttiColumn *twin)
{
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean as_text = column->numbers == NULL || twin->numbers == NULL;

    for (gsize row = 0; row < column->n_rows; row++) {
        TuttiRandom mixer = {prints[row] ^ print_cell(column, row, as_text, text)};

        prints[row] = tutti_random_next(&mixer);
    }
}

/* Such ids may have been given out anew after rows were deleted or sorted. */
static gboolean
counts_rows(const TuttiColumn *column)
{
    for (gsize row = 1; column->numbers != NULL && row < column->n_rows; row++)
        if (column->numbers[row] != column->numbers[row - 1] + 1)
            return FALSE;
    return column->numbers != NULL;
}

/* In `before`, or -1. */
static int
find_lasting_id(const TuttiTable *before, const TuttiTable *now)
{
    int id = g_str_equal(before->name, now->name) ? tutti_guess_id(before, NULL) : -1;
    int twin = id >= 0 ? tutti_table_find(now, before->columns[id].name) : -1;

    return twin >= 0 && tutti_column_is_unique(&before->columns[id]) &&
                   tutti_column_is_unique(&now->columns[twin]) && !counts_rows(&now->columns[twin])
               ? id
               : -1;
}

/* FALSE where the tables share too few columns to tell a row by. */
static gboolean
print_rows(const TuttiTable *before, const TuttiTable *now, guint64 *old, guint64 *new)
{
    int id = find_lasting_id(before, now);
    guint n_shared = 0;

    for (int i = 0; i < (int)before->n_columns; i++) {
        int twin = id < 0 || i == id ? tutti_table_find(now, before->columns[i].name) : -1;

        if (twin < 0)
            continue;
        extend_prints(old, &before->columns[i], &now->columns[twin]);
        extend_prints(new, &now->columns[twin], &before->columns[i]);
        n_shared++;
    }
    return id >= 0 || 2 * n_shared > before->n_columns;
}

/* For each row of `before`, the same row of `now` or NO_ROW; only `wanted` rows are looked for.
 * Equal rows are paired in order, unless some have gone: which ones is then unknown. */
static guint32 *
match_rows(const TuttiTable *before, const TuttiTable *now, const guint8 *wanted)
{
    g_autofree guint64 *old = g_new0(guint64, before->n_rows + 1);
    g_autofree guint64 *new = g_new0(guint64, now->n_rows + 1);
    g_autoptr(GHashTable) all =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, twins_free);
    guint32 *places =
        memset(g_new(guint32, before->n_rows + 1), -1, before->n_rows * sizeof *places);
    Twins *twins;

    if (!print_rows(before, now, old, new))
        return places;
    for (gsize row = 0; row < before->n_rows; row++) {
        if (wanted[row] && !g_hash_table_contains(all, &old[row])) {
            twins = g_new0(Twins, 1);
            twins->now = g_array_new(FALSE, FALSE, sizeof(guint32));
            g_hash_table_insert(all, &old[row], twins);
        }
    }
    for (guint32 row = 0; row < now->n_rows; row++)
        if ((twins = g_hash_table_lookup(all, &new[row])) != NULL)
            g_array_append_val(twins->now, row);
    for (gsize row = 0; row < before->n_rows; row++)
        if ((twins = g_hash_table_lookup(all, &old[row])) != NULL)
            twins->n_before++;
    for (gsize row = 0; row < before->n_rows; row++)
        if ((twins = g_hash_table_lookup(all, &old[row])) != NULL &&
            twins->n_before <= twins->now->len)
            places[row] = g_array_index(twins->now, guint32, twins->n_paired++);
    return places;
}

/* A cell that has changed in the file is no longer the one that was found wrong. */
static gboolean
still_corrects(const TuttiChange *change, const TuttiTable *now, guint32 row)
{
    int old = tutti_table_find(change->table, change->condition.column);
    int new = tutti_table_find(now, change->condition.column);
    g_autoptr(GString) text = g_string_new(NULL);
    TuttiTypedValue before, after;

    if (old < 0 || new < 0)
        return FALSE;

    const TuttiColumn *a = &change->table->columns[old], *b = &now->columns[new];
    gboolean as_text = a->numbers == NULL || b->numbers == NULL;

    return print_cell(a, g_array_index(change->rows, guint32, 0), as_text, text) ==
               print_cell(b, row, as_text, text) &&
           tutti_typed_value_read(&before, change->table, a, change->condition.value, NULL) &&
           tutti_typed_value_read(&after, now, b, change->condition.value, NULL) &&
           (as_text || before.is_missing || before.number == after.number);
}

static int
compare_rows(gconstpointer a, gconstpointer b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

static TuttiChange *
new_lapsed(const TuttiChange *change, const GArray *rows)
{
    TuttiChange model = {change->kind, change->condition, change->in_test, .lapsed = TRUE};

    return tutti_change_new(&model, (guint32 *)rows->data, rows->len);
}

static void
move(const TuttiChange *change, TuttiTable *now, const guint32 *places, GPtrArray *into)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) lost = g_array_new(FALSE, FALSE, sizeof(guint32));
    TuttiChange model = {change->kind, change->condition, change->in_test, now};

    for (guint i = 0; i < change->rows->len; i++) {
        guint32 row = g_array_index(change->rows, guint32, i);

        if (places[row] != NO_ROW &&
            (change->kind != TUTTI_CHANGE_CORRECTION || still_corrects(change, now, places[row])))
            g_array_append_val(found, places[row]);
        else
            g_array_append_val(lost, row);
    }
    g_array_sort(found, compare_rows);
    if (found->len > 0)
        g_ptr_array_add(into, tutti_change_new(&model, (guint32 *)found->data, found->len));
    if (lost->len > 0)
        g_ptr_array_add(into, new_lapsed(change, lost));
}

/* All changes to one table are matched in one go. */
static const guint32 *
find_places(GHashTable *known, const GPtrArray *changes, TuttiTable *before, const TuttiTable *now)
{
    g_autofree guint8 *wanted = NULL;

    if (g_hash_table_contains(known, before))
        return g_hash_table_lookup(known, before);
    wanted = g_new0(guint8, before->n_rows + 1);
    for (guint i = 0; i < changes->len; i++) {
        const TuttiChange *change = changes->pdata[i];

        for (guint j = 0; change->table == before && j < change->rows->len; j++)
            wanted[g_array_index(change->rows, guint32, j)] = TRUE;
    }
    g_hash_table_insert(known, before, match_rows(before, now, wanted));
    return g_hash_table_lookup(known, before);
}

/* A new condition that does not fit is a slip to report. An old one has lost its column or value.
 */
static gboolean
has_lapsed(const TuttiChange *change, const TuttiSettings *settings, const TuttiSettings *previous)
{
    TuttiSifting tables[] = {{tutti_settings_get_rows(settings, FALSE)}, {settings->test}};

    return previous != NULL && tables[0].table != NULL &&
           (tables[0].table != tutti_settings_get_rows(previous, FALSE) ||
            settings->test != previous->test) &&
           g_ptr_array_find(previous->changes, change, NULL) &&
           !tutti_filter_sift(&change->condition, tables, NULL);
}

void
tutti_changes_follow(TuttiSettings *settings, const TuttiSettings *previous)
{
    g_autoptr(GPtrArray) changes = settings->changes;
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    settings->changes = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_change_unref);
    for (guint i = 0; i < changes->len; i++) {
        TuttiChange *change = changes->pdata[i];
        TuttiTable *now = tutti_settings_get_rows(settings, change->in_test);

        /* The changes to a test file go with it. */
        if (now == NULL)
            continue;
        if (change->table != NULL && change->table != now)
            move(change, now, find_places(known, changes, change->table, now), settings->changes);
        else if (change->table == NULL && !change->lapsed && has_lapsed(change, settings, previous))
            g_ptr_array_add(settings->changes, new_lapsed(change, change->rows));
        else
            g_ptr_array_add(settings->changes, tutti_change_ref(change));
    }
}
