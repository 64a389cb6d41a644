#include "engine/table/table.h"

#include "engine/base/note.h"
#include "engine/table/double.h"
#include "engine/table/label.h"

static const char *const type_ids[] = {"number", "category", "date", "text"};

TuttiTable *
tutti_table_new(const char *path, guint n_columns)
{
    TuttiTable *self = g_atomic_rc_box_new0(TuttiTable);

    self->path = g_strdup(path);
    self->name = g_filename_display_basename(path);
    self->n_columns = n_columns;
    self->columns = g_new0(TuttiColumn, n_columns);
    self->notes = tutti_notes_new();
    self->dialect = (TuttiDialect){NULL, ',', '.', 1};
    self->line_marks = g_array_new(FALSE, FALSE, sizeof(TuttiLineMark));
    self->empty_rows = g_array_new(FALSE, FALSE, sizeof(guint32));
    return self;
}

void
tutti_column_clear(TuttiColumn *self)
{
    g_free(self->name);
    g_free(self->numbers);
    g_free(self->codes);
    g_free(self->levels);
    g_free(self->spelling_codes);
    g_free(self->spellings);
    g_clear_pointer(&self->strings, g_string_chunk_free);
    tutti_notation_clear(&self->notation);
    g_clear_pointer(&self->hidden_cells, g_array_unref);
    g_clear_pointer(&self->hidden_words, g_ptr_array_unref);
    *self = (TuttiColumn){0};
}

static void
clear_table(gpointer data)
{
    TuttiTable *self = data;

    if (self->base != NULL) {
        g_ptr_array_unref(self->own);
        g_free(self->columns);
        tutti_table_unref(self->base);
        return;
    }
    for (guint i = 0; i < self->n_columns; i++)
        tutti_column_clear(&self->columns[i]);
    g_free(self->columns);
    g_free(self->path);
    g_free(self->name);
    g_free(self->dialect.encoding);
    g_free(self->dialect.sheet);
    g_clear_pointer(&self->origin, g_variant_unref);
    g_ptr_array_unref(self->notes);
    g_array_unref(self->line_marks);
    g_array_unref(self->empty_rows);
}

TuttiTable *
tutti_table_ref(TuttiTable *self)
{
    return g_atomic_rc_box_acquire(self);
}

void
tutti_table_unref(TuttiTable *self)
{
    g_atomic_rc_box_release_full(self, clear_table);
}

int
tutti_table_find(const TuttiTable *self, const char *name)
{
    g_autofree const char **names = g_new(const char *, self->n_columns);

    for (guint i = 0; i < self->n_columns; i++)
        names[i] = self->columns[i].name;
    return tutti_label_find(names, self->n_columns, name);
}

gsize
tutti_table_line(const TuttiTable *self, gsize row)
{
    const TuttiLineMark *marks = (const TuttiLineMark *)self->line_marks->data;
    guint low = 0, high = self->line_marks->len;

    if (high == 0)
        return row + 2;
    while (high - low > 1) {
        guint middle = low + (high - low) / 2;

        if (marks[middle].row <= row)
            low = middle;
        else
            high = middle;
    }
    return marks[low].line + (row - marks[low].row);
}

gsize
tutti_table_count_place(const TuttiTable *self, gsize row)
{
    guint low = 0, high = self->empty_rows->len;

    while (low < high) {
        guint middle = low + (high - low) / 2;

        if (g_array_index(self->empty_rows, guint32, middle) - middle <= row)
            low = middle + 1;
        else
            high = middle;
    }
    return row + low;
}

static void
append_number(const TuttiColumn *self, gsize row, GString *out)
{
    char digits[TUTTI_DOUBLE_TEXT_SIZE];

    g_string_append_len(out, digits, tutti_double_print(self->numbers[row], digits) - digits);
    if (self->point_zero)
        g_string_append(out, ".0");
}

void
tutti_column_append_text(const TuttiColumn *self, gsize row, GString *out)
{
    if (tutti_column_is_missing(self, row))
        return;
    if (self->codes != NULL)
        g_string_append(out, self->levels[self->codes[row]]);
    else if (self->spelling_codes != NULL && self->spelling_codes[row] >= 0)
        g_string_append(out, self->spellings[self->spelling_codes[row]]);
    else
        append_number(self, row, out);
}

char *
tutti_column_dup_text(const TuttiColumn *self, gsize row)
{
    GString *text = g_string_new(NULL);

    tutti_column_append_text(self, row, text);
    return g_string_free(text, FALSE);
}

double
tutti_column_hidden_number(const TuttiColumn *self, guint index)
{
    return tutti_label_number(
        self->hidden_words->pdata[g_array_index(self->hidden_cells, TuttiHiddenCell, index).word]);
}

double *
tutti_column_dup_with_codes(const TuttiColumn *self)
{
    guint n_hidden = self->type == TUTTI_COLUMN_NUMBER && self->hidden_cells != NULL
                         ? self->hidden_cells->len
                         : 0;
    double *numbers = NULL;

    for (guint i = 0; i < n_hidden; i++) {
        double code = tutti_column_hidden_number(self, i);

        if (isnan(code))
            continue;
        numbers =
            numbers != NULL ? numbers : g_memdup2(self->numbers, self->n_rows * sizeof(double));
        numbers[g_array_index(self->hidden_cells, TuttiHiddenCell, i).row] = code;
    }
    return numbers;
}

const char *
tutti_column_type_id(TuttiColumnType type)
{
    g_return_val_if_fail(type < G_N_ELEMENTS(type_ids), NULL);
    return type_ids[type];
}

gboolean
tutti_column_type_from_id(const char *id, TuttiColumnType *type)
{
    for (guint i = 0; i < G_N_ELEMENTS(type_ids); i++) {
        if (g_strcmp0(id, type_ids[i]) == 0) {
            *type = i;
            return TRUE;
        }
    }
    return FALSE;
}
