#include "engine/analysis/changes/change.h"

#include "engine/table/typed.h"

const char *const tutti_change_ids[] = {"condition", "leave-out", "correction", NULL};

TuttiChange *
tutti_change_new(const TuttiChange *model, const guint32 *rows, gsize n_rows)
{
    TuttiChange *self = g_atomic_rc_box_dup(sizeof *model, (TuttiChange *)model);

    self->condition.column = g_strdup(model->condition.column);
    self->condition.value = g_strdup(model->condition.value);
    self->table = model->table != NULL ? tutti_table_ref(model->table) : NULL;
    self->rows = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *rows), rows, n_rows);
    return self;
}

TuttiChange *
tutti_change_ref(TuttiChange *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void
change_clear(gpointer data)
{
    TuttiChange *self = data;

    tutti_filter_clear(&self->condition);
    g_clear_pointer(&self->table, tutti_table_unref);
    g_array_unref(self->rows);
}

void
tutti_change_unref(TuttiChange *self)
{
    g_atomic_rc_box_release_full(self, change_clear);
}

TuttiTable *
tutti_settings_get_rows(const TuttiSettings *self, gboolean of_test)
{
    if (of_test)
        return self->test;
    if (self->data != NULL || self->outputs->len == 0)
        return self->data;
    return ((TuttiOutputs *)self->outputs->pdata[0])->table;
}

gboolean
tutti_changes_are_same(const TuttiSettings *a, const TuttiSettings *b)
{
    for (guint i = 0; i < MIN(a->changes->len, b->changes->len); i++)
        if (a->changes->pdata[i] != b->changes->pdata[i])
            return FALSE;
    return a->changes->len == b->changes->len;
}

void
tutti_edit_condition(TuttiSettings *settings, const TuttiFilter *condition)
{
    for (guint i = 0; i < settings->changes->len; i++) {
        const TuttiChange *other = settings->changes->pdata[i];

        if (other->kind == TUTTI_CHANGE_CONDITION && !other->lapsed &&
            other->condition.op == condition->op &&
            g_str_equal(other->condition.column, condition->column) &&
            g_str_equal(other->condition.value, condition->value))
            return;
    }
    g_ptr_array_add(settings->changes,
                    tutti_change_new(&(TuttiChange){TUTTI_CHANGE_CONDITION, *condition}, NULL, 0));
}

/* Those of `from` that `others` lack. Both ascend. */
static GArray *
subtract(const guint32 *from, gsize n_from, const guint32 *others, gsize n_others)
{
    GArray *left = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (gsize i = 0, j = 0; i < n_from; i++) {
        while (j < n_others && others[j] < from[i])
            j++;
        if (j == n_others || others[j] != from[i])
            g_array_append_val(left, from[i]);
    }
    return left;
}

/* A row is in one change at most, so that taking that back brings it back. */
void
tutti_edit_rows(TuttiSettings *settings, gboolean in_test, const guint32 *rows, gsize n_rows,
                gboolean left_out)
{
    TuttiChange model = {TUTTI_CHANGE_LEAVE_OUT, .in_test = in_test,
                         .table = tutti_settings_get_rows(settings, in_test)};

    for (guint i = settings->changes->len; i-- > 0;) {
        const TuttiChange *earlier = settings->changes->pdata[i];

        if (earlier->kind != TUTTI_CHANGE_LEAVE_OUT || earlier->table != model.table)
            continue;

        g_autoptr(GArray) rest =
            subtract((guint32 *)earlier->rows->data, earlier->rows->len, rows, n_rows);

        if (rest->len == earlier->rows->len)
            continue;
        if (rest->len > 0)
            g_ptr_array_insert(settings->changes, (int)i + 1,
                               tutti_change_new(earlier, (guint32 *)rest->data, rest->len));
        g_ptr_array_remove_index(settings->changes, i);
    }
    if (left_out && n_rows > 0)
        g_ptr_array_add(settings->changes, tutti_change_new(&model, rows, n_rows));
}

static gboolean
is_as_read(const TuttiTable *table, int index, guint32 row, const char *text)
{
    const TuttiColumn *column = index >= 0 ? &table->columns[index] : NULL;
    TuttiTypedValue value;

    if (column == NULL || !tutti_typed_value_read(&value, table, column, text, NULL))
        return FALSE;
    if (value.is_missing || tutti_column_is_missing(column, row))
        return value.is_missing && tutti_column_is_missing(column, row);
    return column->numbers != NULL ? value.number == column->numbers[row]
                                   : value.level == column->codes[row];
}

void
tutti_edit_cell(TuttiSettings *settings, gboolean in_test, guint32 row, const char *column,
                const char *text)
{
    TuttiTable *table = tutti_settings_get_rows(settings, in_test);
    g_autofree char *value = g_strstrip(g_strdup(text));
    TuttiChange model = {TUTTI_CHANGE_CORRECTION, {(char *)column, .value = value}, in_test, table};

    for (guint i = settings->changes->len; i-- > 0;) {
        const TuttiChange *earlier = settings->changes->pdata[i];

        if (earlier->kind == TUTTI_CHANGE_CORRECTION && earlier->table == table &&
            g_array_index(earlier->rows, guint32, 0) == row &&
            g_str_equal(earlier->condition.column, column))
            g_ptr_array_remove_index(settings->changes, i);
    }
    if (!is_as_read(table, tutti_table_find(table, column), row, value))
        g_ptr_array_add(settings->changes, tutti_change_new(&model, &row, 1));
}

void
tutti_edit_take_back(TuttiSettings *settings, const TuttiChange *change)
{
    g_ptr_array_remove(settings->changes, (gpointer)change);
}
