#include "engine/table/formats/twin.h"

#include "engine/base/error.h"
#include "engine/base/note.h"
#include "engine/table/reader/layout.h"

#include <glib/gi18n-lib.h>

/* A wider stretch of empty columns is left out, so that one far-off cell costs no more than that.
 */
#define WIDEST_GAP 26

typedef struct {
    const char *start, *end;
    guint32 first_row, end_row; /* The rows that are to show it, but for the end. */
} Carried;

/* One pass that writes a grid's text again. */
typedef struct {
    TuttiGrid *grid;
    GArray *kept; /* The columns to write, as guint32. */
    Carried *carried;
    const TuttiMerge *merge, *merges_end;
    gint64 names_row;
    gsize n_filled;
} Pass;

static GArray *
list_kept_columns(const GArray *columns)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(guint32));

    for (guint32 column = 0, gap = 0; column < columns->len; column++) {
        if (g_array_index(columns, TuttiTwinColumn, column).n_cells == 0) {
            gap++;
            continue;
        }
        for (guint32 k = gap > WIDEST_GAP ? column : column - gap; k <= column; k++)
            g_array_append_val(kept, k);
        gap = 0;
    }
    return kept;
}

static int
compare_places(gconstpointer a, gconstpointer b)
{
    const TuttiPlace *one = a, *other = b;

    if (one->row != other->row)
        return one->row < other->row ? -1 : 1;
    return (one->column > other->column) - (one->column < other->column);
}

/* A heading that is merged over several rows moves to the row of the names. A value that is merged
 * over several rows holds for each of them. */
static void
place_merged(Pass *self, TuttiPlace place, const char **start, const char **end)
{
    Carried *carried = &self->carried[place.column];

    while (self->merge < self->merges_end && compare_places(&self->merge->first, &place) < 0)
        self->merge++;
    if (self->merge < self->merges_end && compare_places(&self->merge->first, &place) == 0) {
        guint32 last = self->merge->last.row;

        if (place.row > self->names_row) {
            *carried = (Carried){*start, *end, place.row + 1, last + 1};
        } else if (place.row < self->names_row && last >= self->names_row) {
            *carried = (Carried){*start, *end, self->names_row, self->names_row + 1};
            *end = *start;
        }
    } else if (place.row >= carried->first_row && place.row < carried->end_row) {
        self->n_filled += place.row > self->names_row && carried->start < carried->end;
        *start = carried->start;
        *end = carried->end;
    }
}

static void
write_row(Pass *self, guint32 row, const char *at, const char *line_end)
{
    const TuttiSyntax syntax = {'\t', TUTTI_TWIN_ESCAPE};
    guint32 column = 0;

    for (guint i = 0; i < self->kept->len; i++, column++) {
        TuttiPlace place = {row, g_array_index(self->kept, guint32, i)};
        const char *start = at + MIN(line_end - at, place.column - column), *end;
        TuttiCellText cell;
        char *out;

        /* A cell past the limit has no end here, and is the reader's to refuse. */
        end = tutti_cell_scan(&cell, start, line_end, syntax);
        end = end != NULL ? end : line_end;
        at = MIN(end + 1, line_end);
        column = place.column;
        place_merged(self, place, &start, &end);
        out = tutti_grid_reserve(self->grid, end - start + 1);
        if (out == NULL)
            return;
        *(char *)mempcpy(out, start, end - start) = i + 1 < self->kept->len ? '\t' : '\n';
        self->grid->text->len += end - start + 1;
    }
}

static void
take_text(TuttiGrid *grid, TuttiReadSource *source)
{
    g_clear_pointer(&source->bytes, g_bytes_unref);
    tutti_read_source_take_text(source, g_string_free_to_bytes(g_steal_pointer(&grid->text)));
}

/* Replaces the source's text with that of `text`, in which every row has every column. */
static gboolean
rewrite(Pass *self, GBytes *text, TuttiReadSource *source, GError **error)
{
    TuttiGrid *grid = self->grid;
    gsize size;
    const char *at = g_bytes_get_data(text, &size), *end = at + size;

    grid->text = g_string_new(NULL);
    tutti_grid_reserve(grid, size);
    for (guint32 row = 0; at < end && grid->error == NULL; row++) {
        const char *line_end = memchr(at, '\n', end - at);

        if (line_end > at || row == self->names_row)
            write_row(self, row, at, line_end);
        else
            g_string_append_c(grid->text, '\n');
        at = line_end + 1;
    }
    if (grid->error != NULL) {
        g_propagate_error(error, g_steal_pointer(&grid->error));
        return FALSE;
    }
    take_text(grid, source);
    return tutti_run_check(source->run, error);
}

/* The row of the names, or −1. Below a heading that spans several columns, the names are in the
 * last row that the other headings reach. */
static gint64
find_names_row(const TuttiGrid *grid, const TuttiReadSource *source)
{
    TuttiReadSource quiet = *source;
    g_auto(TuttiLayout) layout = {0};
    gboolean has_group = FALSE;
    gint64 header, lowest;

    quiet.notes = NULL;
    if (!tutti_layout_find(&layout, &quiet, NULL) || layout.header == NULL)
        return -1;
    header = lowest = (gint64)tutti_read_source_line(source, layout.header->start) - 1;
    for (guint i = 0; i < grid->merges->len && source->options->header_line == 0; i++) {
        const TuttiMerge *merge = &g_array_index(grid->merges, TuttiMerge, i);

        has_group |= merge->last.row == header && merge->last.column > merge->first.column;
        if (merge->first.row <= header && merge->last.row <= header + 2)
            lowest = MAX(lowest, merge->last.row);
    }
    return has_group ? lowest : header;
}

static gboolean
has_tall_merge(const TuttiGrid *grid)
{
    for (guint i = 0; i < grid->merges->len; i++)
        if (g_array_index(grid->merges, TuttiMerge, i).first.row <
            g_array_index(grid->merges, TuttiMerge, i).last.row)
            return TRUE;
    return FALSE;
}

gboolean
tutti_twin_load(TuttiGrid *grid, TuttiReadSource *source, GError **error)
{
    g_autoptr(GArray) kept = list_kept_columns(grid->columns);
    g_autofree Carried *carried = g_new0(Carried, grid->columns->len);
    Pass pass = {grid, kept, carried, .names_row = -1};
    g_autoptr(GBytes) text = NULL;

    if (grid->n_rows == 0)
        return tutti_twin_check_formulas(grid, NULL, error) &&
               tutti_read_source_fail_empty(source, error);
    source->twin_options = *source->options;
    source->twin_options.separator = '\t';
    if (source->is_bare)
        source->twin_options.header_line = source->bare_header_line;
    source->options = &source->twin_options;
    source->twin_columns = g_array_new(FALSE, FALSE, sizeof(TuttiTwinColumn));
    for (guint i = 0; i < kept->len; i++)
        g_array_append_val(source->twin_columns, g_array_index(grid->columns, TuttiTwinColumn,
                                                               g_array_index(kept, guint32, i)));
    g_string_append_c(grid->text, '\n');
    take_text(grid, source);
    text = g_bytes_ref(source->bytes);
    if ((kept->len < grid->columns->len || MIN(grid->narrowest, grid->next.column) < kept->len) &&
        !rewrite(&pass, text, source, error))
        return FALSE;
    if (!has_tall_merge(grid))
        return TRUE;

    g_array_sort(grid->merges, compare_places);
    pass.merge = &g_array_index(grid->merges, TuttiMerge, 0);
    pass.merges_end = pass.merge + grid->merges->len;
    pass.names_row = find_names_row(grid, source);
    if (!rewrite(&pass, text, source, error))
        return FALSE;
    if (pass.n_filled > 0)
        tutti_note(source->notes, "merged-cells", tutti_arg_count(pass.n_filled), NULL);
    return TRUE;
}

static char *
name_cell(TuttiPlace place)
{
    GString *name = g_string_new(NULL);

    for (gint64 column = place.column; column >= 0; column = column / 26 - 1)
        g_string_prepend_c(name, (char)('A' + column % 26));
    g_string_append_printf(name, "%u", place.row + 1);
    return g_string_free(name, FALSE);
}

gboolean
tutti_twin_check_formulas(const TuttiGrid *grid, const TuttiTable *table, GError **error)
{
    for (guint i = 0; i < grid->uncomputed->len; i++) {
        TuttiPlace place = g_array_index(grid->uncomputed, TuttiPlace, i);
        g_autofree char *cell = name_cell(place);

        if (table == NULL || ((gint64)place.row + 1 >= table->dialect.header_line &&
                              place.row < tutti_table_line(table, table->n_rows - 1)))
            return tutti_fail(error, TUTTI_ERROR_INPUT,
                              _("Cell %1$s of “%2$s” has a formula that was saved without its "
                                "result. Open the file in Excel or LibreOffice, recalculate it, "
                                "and save it again."),
                              cell, grid->source->name);
    }
    return TRUE;
}
