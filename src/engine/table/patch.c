#include "engine/table/patch.h"

#include "engine/base/format.h"
#include "engine/table/label.h"
#include "engine/table/typed.h"

TuttiTable *
tutti_patch_new(TuttiTable *base)
{
    TuttiTable *self = g_atomic_rc_box_dup(sizeof *base, base);

    self->base = tutti_table_ref(base);
    self->own = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    self->columns = g_memdup2(base->columns, base->n_columns * sizeof *base->columns);
    return self;
}

/* A copy of `items` that is the patch's own, followed by two zeroed ones. */
static GArray *
copy(TuttiTable *self, gconstpointer items, gsize n_items, guint size)
{
    GArray *array = g_array_sized_new(TRUE, TRUE, size, n_items + 1);

    g_array_append_vals(array, items, n_items);
    g_array_set_size(array, n_items + 1);
    g_ptr_array_add(self->own, array);
    return array;
}

/* Returns its place. */
static gint32
add_word(TuttiTable *self, char ***words, guint *n_words, const char *word)
{
    *words = (char **)copy(self, *words, *n_words, sizeof **words)->data;
    (*words)[*n_words] = copy(self, word, strlen(word), 1)->data;
    return (gint32)(*n_words)++;
}

TuttiColumn *
tutti_patch_add_column(TuttiTable *self, const char *name, const char *const *levels)
{
    TuttiColumn column = {copy(self, name, strlen(name), 1)->data, TRUE,
                          levels != NULL ? TUTTI_COLUMN_CATEGORY : TUTTI_COLUMN_NUMBER,
                          self->n_rows};
    GArray *cells = copy(self, NULL, 0, levels != NULL ? sizeof(gint32) : sizeof(double));

    g_array_set_size(cells, self->n_rows);
    if (levels != NULL)
        column.codes = (gint32 *)cells->data;
    else
        column.numbers = (double *)cells->data;
    for (; levels != NULL && *levels != NULL; levels++)
        add_word(self, &column.levels, &column.n_levels, *levels);
    self->columns = g_renew(TuttiColumn, self->columns, self->n_columns + 1);
    self->columns[self->n_columns] = column;
    return &self->columns[self->n_columns++];
}

static void
own_values(TuttiTable *self, guint index)
{
    TuttiColumn *column = &self->columns[index];
    const TuttiColumn *base = &self->base->columns[index];

    if (column->codes != NULL && column->codes == base->codes)
        column->codes = (gint32 *)copy(self, base->codes, base->n_rows, sizeof(gint32))->data;
    if (column->numbers == NULL || column->numbers != base->numbers)
        return;
    column->numbers = (double *)copy(self, base->numbers, base->n_rows, sizeof(double))->data;
    column->spelling_codes =
        (gint32 *)g_array_set_size(copy(self, NULL, 0, sizeof(gint32)), base->n_rows)->data;
    for (gsize row = 0; row < base->n_rows; row++)
        column->spelling_codes[row] = base->spelling_codes != NULL ? base->spelling_codes[row] : -1;
}

static int
compare_levels(gconstpointer a, gconstpointer b, gpointer levels)
{
    return tutti_label_compare(((char **)levels)[*(const guint *)a],
                               ((char **)levels)[*(const guint *)b]);
}

/* The levels that some row has, in their order. `left_out` may be NULL. */
static GArray *
list_used_levels(const TuttiColumn *column, const guint8 *left_out)
{
    g_autofree guint8 *used = g_new0(guint8, column->n_levels + 1);
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(guint));

    for (gsize row = 0; row < column->n_rows; row++)
        used[column->codes[row] + 1] |= left_out == NULL || !left_out[row];
    for (guint level = 0; level < column->n_levels; level++)
        if (used[level + 1])
            g_array_append_val(levels, level);
    return levels;
}

static void
keep_levels(TuttiTable *self, guint index, const GArray *kept)
{
    TuttiColumn *column = &self->columns[index];
    g_autofree gint32 *places = g_new(gint32, column->n_levels + 1); /* Of each code plus one. */
    char **levels = (char **)copy(self, column->levels, kept->len, sizeof *levels)->data;

    own_values(self, index);
    memset(places, -1, (column->n_levels + 1) * sizeof *places);
    for (guint i = 0; i < kept->len; i++) {
        places[g_array_index(kept, guint, i) + 1] = (gint32)i;
        levels[i] = column->levels[g_array_index(kept, guint, i)];
    }
    column->levels = levels;
    column->n_levels = kept->len;
    column->n_missing = 0;
    for (gsize row = 0; row < column->n_rows; row++) {
        column->codes[row] = places[column->codes[row] + 1];
        column->n_missing += column->codes[row] < 0;
    }
}

static void
put_level(TuttiTable *self, guint index, gsize row, const TuttiTypedValue *value, const char *text)
{
    TuttiColumn *column = &self->columns[index];
    gboolean is_new = value->level < 0 && !value->is_missing;
    g_autoptr(GArray) used = NULL;

    column->codes[row] =
        is_new ? add_word(self, &column->levels, &column->n_levels, text) : value->level;
    used = list_used_levels(column, NULL);
    if (is_new && column->type == TUTTI_COLUMN_CATEGORY)
        g_array_sort_with_data(used, compare_levels, column->levels);
    keep_levels(self, index, used);
}

static void
put_number(TuttiTable *self, TuttiColumn *column, gsize row, double number, const char *text)
{
    gboolean as_typed = column->type == TUTTI_COLUMN_DATE || column->spelling_codes[row] >= 0;

    column->n_missing += (gsize) !!isnan(number) - tutti_column_is_missing(column, row);
    column->numbers[row] = number;
    column->spelling_codes[row] = add_word(self, &column->spellings, &column->n_spellings,
                                           as_typed ? text : tutti_format_exact(number).text);
}

/* What the cell said before would otherwise come back wherever codes count as values. */
static void
forget_hidden(TuttiTable *self, TuttiColumn *column, gsize row)
{
    const GArray *hidden = column->hidden_cells;

    for (guint i = 0; hidden != NULL && i < hidden->len; i++) {
        if (g_array_index(hidden, TuttiHiddenCell, i).row == row) {
            column->hidden_cells = copy(self, hidden->data, hidden->len, sizeof(TuttiHiddenCell));
            g_array_remove_index(g_array_set_size(column->hidden_cells, hidden->len), i);
        }
    }
}

gboolean
tutti_patch_correct(TuttiTable *self, guint column, gsize row, const char *text, GError **error)
{
    TuttiTypedValue value;

    if (!tutti_typed_value_read(&value, self, &self->columns[column], text, error))
        return FALSE;
    own_values(self, column);
    forget_hidden(self, &self->columns[column], row);
    if (self->columns[column].numbers != NULL)
        put_number(self, &self->columns[column], row, value.number, text);
    else
        put_level(self, column, row, &value, text);
    return TRUE;
}

TuttiTable *
tutti_patch_new_without_levels(TuttiTable *table, const guint8 *left_out)
{
    g_autoptr(TuttiTable) self = tutti_patch_new(table);

    for (guint i = 0; i < table->n_columns; i++) {
        const TuttiColumn *column = &table->columns[i];
        g_autoptr(GArray) used =
            column->type == TUTTI_COLUMN_CATEGORY ? list_used_levels(column, left_out) : NULL;

        if (used != NULL && used->len < column->n_levels)
            keep_levels(self, i, used);
    }
    return tutti_table_ref(self->own->len > 0 ? self : table);
}

const TuttiTable *
tutti_table_get_unpatched(const TuttiTable *self)
{
    while (self->base != NULL)
        self = self->base;
    return self;
}

gboolean
tutti_columns_are_equal(const TuttiColumn *a, const TuttiColumn *b)
{
    if (!g_str_equal(a->name, b->name) || a->type != b->type || a->n_levels != b->n_levels)
        return FALSE;
    if (a->numbers != NULL)
        return a->numbers == b->numbers ||
               memcmp(a->numbers, b->numbers, a->n_rows * sizeof *a->numbers) == 0;
    for (guint level = 0; a->levels != b->levels && level < a->n_levels; level++)
        if (!g_str_equal(a->levels[level], b->levels[level]))
            return FALSE;
    return a->codes == b->codes || memcmp(a->codes, b->codes, a->n_rows * sizeof *a->codes) == 0;
}

gboolean
tutti_patches_are_equal(const TuttiTable *a, const TuttiTable *b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    if (tutti_table_get_unpatched(a) != tutti_table_get_unpatched(b))
        return FALSE;
    for (guint i = 0; i < a->n_columns; i++)
        if (!tutti_columns_are_equal(&a->columns[i], &b->columns[i]))
            return FALSE;
    return TRUE;
}
