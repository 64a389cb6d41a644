#include "engine/export/sheet.h"

#include "engine/base/file.h"
#include "engine/base/memory.h"
#include "engine/table/write.h"

/* Blocks of lines are formatted side by side, a batch at a time. */
#define CELLS_PER_BLOCK 32768
#define BLOCKS_PER_BATCH 16
#define BYTES_PER_CELL 20.0

typedef struct {
    const TuttiPredictions *predictions;
    const gint32 *places;
    int class_index; /* -1 for the answer. */
} Column;

struct TuttiSheet {
    const TuttiJoin *join;
    GString *header;
    GArray *columns;
    GPtrArray *class_cells; /* Each class's name as a cell. */
};

TuttiSheet *
tutti_sheet_new(const TuttiJoin *join)
{
    TuttiSheet *self = g_new0(TuttiSheet, 1);
    const TuttiColumn *ids = join->id_column >= 0 ? &join->table->columns[join->id_column] : NULL;

    self->join = join;
    self->header = g_string_new(NULL);
    self->columns = g_array_new(FALSE, FALSE, sizeof(Column));
    self->class_cells = g_ptr_array_new_with_free_func(g_free);
    tutti_csv_append_text(self->header, ids == NULL ? "row" : ids->named ? ids->name : "id", ',');
    for (guint k = 0; k < join->target->n_classes; k++) {
        GString *cell = g_string_new(NULL);

        tutti_csv_append_verbatim(cell, join->target->class_names[k], ',');
        g_ptr_array_add(self->class_cells, g_string_free(cell, FALSE));
    }
    return self;
}

void
tutti_sheet_free(TuttiSheet *self)
{
    g_string_free(self->header, TRUE);
    g_array_unref(self->columns);
    g_ptr_array_unref(self->class_cells);
    g_free(self);
}

static void
add_column(TuttiSheet *self, const char *heading, Column column)
{
    tutti_csv_append_text(g_string_append_c(self->header, ','), heading, ',');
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
tutti_sheet_add_member(TuttiSheet *self, const TuttiMember *member, const gint32 *places)
{
    const TuttiPredictions *predictions = &member->predictions;

    tutti_sheet_add_answers(self, member->name, predictions, places);
    for (guint k = 0; k < predictions->n_classes && tutti_predictions_row(predictions, 0) != NULL;
         k++) {
        g_autofree char *heading =
            g_strconcat(member->name, ":", self->join->target->class_names[k], NULL);

        tutti_sheet_add_probabilities(self, heading, predictions, places, k);
    }
}

static void
append_cell(const TuttiSheet *self, const Column *column, gsize row, GString *out)
{
    const TuttiPredictions *predictions = column->predictions;
    gssize place = column->places != NULL ? column->places[row] : (gssize)row;

    if (place < 0 || (predictions->n_classes > 0 && predictions->labels[place] < 0))
        return;
    if (predictions->n_classes == 0)
        tutti_csv_append_number(out, predictions->values[place]);
    else if (column->class_index < 0)
        g_string_append(out, self->class_cells->pdata[predictions->labels[place]]);
    else
        tutti_csv_append_number(
            out, tutti_predictions_probability(predictions, place, column->class_index));
}

static void
append_line(const TuttiSheet *self, gsize row, GString *out)
{
    const TuttiJoin *join = self->join;

    if (join->id_column >= 0)
        tutti_csv_append_cell(out, &join->table->columns[join->id_column], row, ',');
    else
        tutti_csv_append_number(out, (double)row + 1);
    for (guint i = 0; i < self->columns->len; i++)
        append_cell(self, &g_array_index(self->columns, Column, i), row,
                    g_string_append_c(out, ','));
    g_string_append_c(out, '\n');
}

static void
append_batch(const TuttiSheet *self, const GArray *rows, gsize start, gsize end, gsize block_lines,
             GString *out, const TuttiRun *run)
{
    GString *blocks[BLOCKS_PER_BATCH];

#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(tutti_run_threads(run)) if (end - start > block_lines)
    for (gsize b = 0; b < BLOCKS_PER_BATCH; b++) {
        blocks[b] = g_string_new(NULL);
        for (gsize i = start + b * block_lines; i < MIN(start + (b + 1) * block_lines, end); i++)
            append_line(self, rows != NULL ? g_array_index(rows, guint32, i) : i, blocks[b]);
    }
    for (gsize b = 0; b < BLOCKS_PER_BATCH; b++) {
        g_string_append_len(out, blocks[b]->str, (gssize)blocks[b]->len);
        g_string_free(blocks[b], TRUE);
    }
}

gboolean
tutti_sheet_write(const TuttiSheet *self, const GArray *rows, const char *path, const TuttiRun *run,
                  GError **error)
{
    gsize n_lines = rows != NULL ? rows->len : self->join->table->n_rows;
    gsize n_cells = self->columns->len + 1, block_lines = CELLS_PER_BLOCK / n_cells + 1;
    gsize batch_lines = block_lines * BLOCKS_PER_BATCH;
    g_autoptr(GString) text = g_string_append_c(g_string_new(self->header->str), '\n');

    if (!tutti_memory_check(BYTES_PER_CELL * (double)n_cells * (double)n_lines, error))
        return FALSE;
    for (gsize start = 0; start < n_lines && !tutti_run_is_cancelled(run); start += batch_lines) {
        tutti_run_report(run, (double)start / (double)n_lines);
        append_batch(self, rows, start, MIN(start + batch_lines, n_lines), block_lines, text, run);
    }
    return tutti_run_check(run, error) && tutti_file_replace(path, text->str, text->len, error);
}
