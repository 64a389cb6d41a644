#include "present/export/sheet.h"

#include "engine/base/file.h"
#include "engine/base/memory.h"
#include "engine/table/double.h"
#include "engine/table/write.h"
#include "present/export/table-file.h"

#include <math.h>

#define CELLS_PER_BLOCK 131072
#define MEMORY_BITS 8

/* Of `predictions`, `numbers`, `input` and `append`, one is set. */
typedef struct {
    const TuttiPredictions *predictions;
    const gint32 *places;
    int class_index; /* -1 for the answer. */
    const double *numbers;
    const TuttiColumn *input;
    TuttiSheetText append;
    gconstpointer data;
} Column;

/* A number that was printed lately. Vote shares and baselines repeat a few all down a file. */
typedef struct {
    guint64 bits;
    gsize length; /* 0 while unused. */
    char text[TUTTI_DOUBLE_TEXT_SIZE];
} Printed;

struct TuttiSheet {
    const TuttiJoin *join;
    GString *header;
    GHashTable *headings;
    GArray *columns;
    GPtrArray *class_cells; /* Each class's name as a cell. */
    gsize widest_cell;
    gboolean keeps_empty_rows;
};

static void
add_heading(TuttiSheet *self, const char *wanted)
{
    char *heading = g_strdup(wanted);

    for (guint number = 2; g_hash_table_contains(self->headings, heading); number++) {
        g_free(heading);
        heading = g_strdup_printf("%s_%u", wanted, number);
    }
    tutti_csv_append_text(g_string_append(self->header, self->header->len > 0 ? "," : ""), heading,
                          ',');
    g_hash_table_add(self->headings, heading);
}

TuttiSheet *
tutti_sheet_new(const TuttiJoin *join)
{
    TuttiSheet *self = g_new0(TuttiSheet, 1);
    const TuttiColumn *ids = join->id_column >= 0 ? &join->table->columns[join->id_column] : NULL;

    self->join = join;
    self->widest_cell = TUTTI_DOUBLE_TEXT_SIZE;
    self->header = g_string_new(NULL);
    self->columns = g_array_new(FALSE, FALSE, sizeof(Column));
    self->class_cells = g_ptr_array_new_with_free_func(g_free);
    self->headings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_heading(self, ids == NULL ? "row" : ids->named ? ids->name : "id");
    for (guint k = 0; k < join->target->n_classes; k++) {
        GString *cell = g_string_new(NULL);

        tutti_csv_append_verbatim(cell, join->target->class_names[k], ',');
        self->widest_cell = MAX(self->widest_cell, cell->len);
        g_ptr_array_add(self->class_cells, g_string_free(cell, FALSE));
    }
    return self;
}

void
tutti_sheet_free(TuttiSheet *self)
{
    g_string_free(self->header, TRUE);
    g_hash_table_unref(self->headings);
    g_array_unref(self->columns);
    g_ptr_array_unref(self->class_cells);
    g_free(self);
}

static void
add_column(TuttiSheet *self, const char *heading, Column column)
{
    add_heading(self, heading);
    g_array_append_val(self->columns, column);
}

void
tutti_sheet_add_answers(TuttiSheet *self, const char *heading, const TuttiPredictions *predictions,
                        const gint32 *places)
{
    add_column(self, heading, (Column){predictions, places, -1});
}

void
tutti_sheet_add_probabilities(TuttiSheet *self, const char *heading,
                              const TuttiPredictions *predictions, const gint32 *places,
                              guint class_index)
{
    add_column(self, heading, (Column){predictions, places, (int)class_index});
}

void
tutti_sheet_add_predictions(TuttiSheet *self, const char *name, const TuttiPredictions *predictions,
                            const gint32 *places)
{
    tutti_sheet_add_answers(self, name, predictions, places);
    for (guint k = 0; k < predictions->n_classes && tutti_predictions_row(predictions, 0) != NULL;
         k++) {
        g_autofree char *heading = g_strconcat(name, ":", self->join->target->class_names[k], NULL);

        tutti_sheet_add_probabilities(self, heading, predictions, places, k);
    }
}

void
tutti_sheet_add_numbers(TuttiSheet *self, const char *heading, const double *numbers)
{
    add_column(self, heading, (Column){.numbers = numbers});
}

void
tutti_sheet_add_texts(TuttiSheet *self, const char *heading, TuttiSheetText append,
                      gconstpointer data)
{
    add_column(self, heading, (Column){.append = append, .data = data});
}

void
tutti_sheet_add_inputs(TuttiSheet *self, int except)
{
    const TuttiTable *table = self->join->table;

    for (int i = 0; i < (int)table->n_columns; i++)
        if (i != self->join->id_column && i != except)
            add_column(self, table->columns[i].name, (Column){.input = &table->columns[i]});
}

void
tutti_sheet_keep_empty_rows(TuttiSheet *self)
{
    self->keeps_empty_rows = self->join->table->empty_rows->len > 0;
}

static gsize
place_of(const TuttiSheet *self, gsize row)
{
    return self->keeps_empty_rows ? tutti_table_count_place(self->join->table, row) : row;
}

static char *
print_number(double value, Printed *memory, char *out)
{
    Printed *printed;
    guint64 bits;

    memcpy(&bits, &value, sizeof bits);
    printed = &memory[(bits * 0x9e3779b97f4a7c15U) >> (64 - MEMORY_BITS)];
    if (printed->bits == bits && printed->length > 0) {
        memcpy(out, printed->text, sizeof printed->text);
    } else {
        printed->bits = bits;
        printed->length = isfinite(value) ? tutti_double_print(value, out) - out : 0;
        memcpy(printed->text, out, sizeof printed->text);
    }
    return out + printed->length;
}

/* Returns where the cell ends. */
static char *
print_cell(const TuttiSheet *self, const Column *column, gsize row, Printed *memory, char *out)
{
    const TuttiPredictions *predictions = column->predictions;
    gssize place = column->places != NULL ? column->places[row] : (gssize)row;

    if (column->numbers != NULL)
        return print_number(column->numbers[row], memory, out);
    if (place < 0 || (predictions->n_classes > 0 && predictions->labels[place] < 0))
        return out;
    if (predictions->n_classes == 0)
        return print_number(predictions->values[place], memory, out);
    if (column->class_index >= 0)
        return print_number(tutti_predictions_probability(predictions, place, column->class_index),
                            memory, out);
    for (const char *at = self->class_cells->pdata[predictions->labels[place]]; *at != '\0'; at++)
        *out++ = *at;
    return out;
}

/* The columns from `first` up to the next one of text, whose widths are known. Returns that one. */
static guint
append_predictions(const TuttiSheet *self, guint first, gsize row, Printed *memory, GString *out)
{
    const Column *columns = (const Column *)self->columns->data;
    gsize start = out->len, room = (self->columns->len - first) * (self->widest_cell + 1);
    char *end = g_string_set_size(out, start + room)->str + start;

    for (; first < self->columns->len && columns[first].input == NULL &&
           columns[first].append == NULL;
         first++) {
        *end++ = ',';
        end = print_cell(self, &columns[first], row, memory, end);
    }
    g_string_truncate(out, end - out->str);
    return first;
}

static void
append_text(const Column *column, gsize row, GString *out)
{
    gsize start = out->len;
    g_autofree char *text = NULL;

    column->append(column->data, row, out);
    if (out->len == start)
        return;
    text = g_strdup(out->str + start);
    tutti_csv_append_text(g_string_truncate(out, start), text, ',');
}

static void
append_line(const TuttiSheet *self, gsize row, Printed *memory, GString *out)
{
    const TuttiJoin *join = self->join;

    if (join->id_column >= 0)
        tutti_csv_append_cell(out, &join->table->columns[join->id_column], row, ',');
    else
        tutti_csv_append_number(out, (double)place_of(self, row) + 1);
    for (guint i = 0; i < self->columns->len;) {
        const Column *column = &g_array_index(self->columns, Column, i++);

        if (column->input != NULL)
            tutti_csv_append_cell(g_string_append_c(out, ','), column->input, row, ',');
        else if (column->append != NULL)
            append_text(column, row, g_string_append_c(out, ','));
        else
            i = append_predictions(self, i - 1, row, memory, out);
    }
    g_string_append_c(out, '\n');
}

static void
append_empty_lines_before(const TuttiSheet *self, gsize row, GString *out)
{
    for (gsize place = row > 0 ? place_of(self, row - 1) + 1 : 0; place < place_of(self, row);
         place++) {
        if (self->join->id_column < 0)
            tutti_csv_append_number(out, (double)place + 1);
        for (guint i = 0; i < self->columns->len; i++)
            g_string_append_c(out, ',');
        g_string_append_c(out, '\n');
    }
}

static void
format_block(const TuttiSheet *self, const GArray *rows, gsize start, gsize end, GString *out)
{
    Printed memory[1 << MEMORY_BITS] = {0};

    g_string_truncate(out, 0);
    for (gsize i = start; i < end; i++) {
        if (rows == NULL && self->keeps_empty_rows)
            append_empty_lines_before(self, i, out);
        append_line(self, rows != NULL ? g_array_index(rows, guint32, i) : i, memory, out);
    }
}

/* Each thread formats a block of lines, and writes it when its turn comes. */
static gboolean
write_lines(const TuttiSheet *self, const GArray *rows, TuttiReplacement *file, const TuttiRun *run,
            GError **error)
{
    gsize n_lines = rows != NULL ? rows->len : self->join->table->n_rows;
    gsize block_lines = CELLS_PER_BLOCK / (self->columns->len + 1) + 1;
    gboolean failed = FALSE;

#pragma omp parallel num_threads(tutti_run_threads(run)) if (n_lines > block_lines)
    {
        g_autoptr(GString) text = g_string_new(NULL);

#pragma omp for ordered schedule(dynamic)
        for (gsize start = 0; start < n_lines; start += block_lines) {
            if (g_atomic_int_get(&failed))
                continue;
            format_block(self, rows, start, MIN(start + block_lines, n_lines), text);
#pragma omp ordered
            if (!g_atomic_int_get(&failed)) {
                g_atomic_int_set(&failed,
                                 !tutti_replacement_write(file, text->str, text->len, run, error));
                tutti_run_report(run, (double)start / (double)n_lines);
            }
        }
    }
    return !failed;
}

static gboolean
write_workbook(const TuttiSheet *self, const GArray *rows, const char *path, const TuttiRun *run,
               GError **error)
{
    gsize n_lines = rows != NULL ? rows->len : self->join->table->n_rows;
    g_autoptr(GString) text = g_string_new(NULL);

    if (!tutti_xlsx_check_size(n_lines, self->columns->len + 1, error) ||
        !tutti_memory_check(2.0 * TUTTI_DOUBLE_TEXT_SIZE * (double)n_lines * self->columns->len,
                            error))
        return FALSE;
    format_block(self, rows, 0, n_lines, text);
    g_string_prepend(g_string_prepend_c(text, '\n'), self->header->str);
    return tutti_table_file_replace(path, text, run, error);
}

gboolean
tutti_sheet_write(const TuttiSheet *self, const GArray *rows, const char *path, const TuttiRun *run,
                  GError **error)
{
    g_autoptr(TuttiReplacement) file = NULL;
    g_autofree char *header = g_strconcat(self->header->str, "\n", NULL);

    if (tutti_path_is_workbook(path))
        return write_workbook(self, rows, path, run, error);
    file = tutti_replacement_new(path, error);
    return file != NULL && tutti_replacement_write(file, header, strlen(header), run, error) &&
           write_lines(self, rows, file, run, error) && tutti_replacement_finish(file, run, error);
}
