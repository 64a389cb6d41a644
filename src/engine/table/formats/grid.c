#include "engine/table/formats/grid.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/base/memory.h"
#include "engine/table/reader/syntax.h"

#include <glib/gi18n-lib.h>

/* A single column of words that is no longer than this is taken for notes. */
#define MOST_NOTE_ROWS 10
/* As many as LibreOffice's largest sheets have. */
#define MOST_SHEET_ROWS (1 << 24)
#define MOST_UNCOMPUTED 1000
#define ROWS_BETWEEN_CHECKS 1024

TuttiGrid *
tutti_grid_new(const TuttiReadSource *source, gsize most_bytes, gboolean only_looks)
{
    TuttiGrid *self = g_new(TuttiGrid, 1);

    *self = (TuttiGrid){source,
                        most_bytes,
                        only_looks,
                        .text = g_string_new(NULL),
                        .narrowest = G_MAXUINT,
                        .columns = g_array_new(FALSE, TRUE, sizeof(TuttiTwinColumn)),
                        .merges = g_array_new(FALSE, FALSE, sizeof(TuttiMerge)),
                        .uncomputed = g_array_new(FALSE, FALSE, sizeof(TuttiPlace))};
    return self;
}

void
tutti_grid_free(TuttiGrid *self)
{
    if (self->text != NULL)
        g_string_free(self->text, TRUE);
    g_clear_error(&self->error);
    g_array_unref(self->columns);
    g_array_unref(self->merges);
    g_array_unref(self->uncomputed);
    g_free(self);
}

gboolean
tutti_fail_damaged(const char *name, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("“%s” is damaged or cut short. Save or copy it again."), name);
}

gboolean
tutti_fail_expansion(const char *name, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_LIMIT,
                      _("“%s” unpacks to far more than a table of its size would, which is past "
                        "the limit. If the table is real, save it as CSV."),
                      name);
}

char *
tutti_grid_reserve(TuttiGrid *self, guint64 size)
{
    gsize length = self->text->len;

    if (self->error == NULL && length + size >= self->text->allocated_len) {
        if (length + size > self->most_bytes)
            tutti_fail_expansion(self->source->name, &self->error);
        else if (tutti_memory_check(2.0 * (double)(length + size), &self->error))
            g_string_truncate(g_string_set_size(self->text, length + size), length);
    }
    self->is_done |= self->error != NULL;
    return self->error == NULL ? self->text->str + length : NULL;
}

gboolean
tutti_grid_holds_data(const TuttiGrid *self)
{
    return self->n_wide_rows > 1 || self->n_typed > 1 || self->n_rows > MOST_NOTE_ROWS;
}

static gboolean
check_place(TuttiGrid *self, TuttiPlace place)
{
    if (place.column >= TUTTI_MAX_COLUMNS)
        return tutti_fail(&self->error, TUTTI_ERROR_LIMIT,
                          _("Line %1$s of “%2$s” has more than %3$s columns, which is the limit."),
                          tutti_format_count((guint64)place.row + 1).text, self->source->name,
                          tutti_format_count(TUTTI_MAX_COLUMNS).text);
    if (place.row >= (self->source->is_bare ? TUTTI_MAX_ROWS : MOST_SHEET_ROWS))
        return tutti_fail(
            &self->error, TUTTI_ERROR_LIMIT,
            _("“%1$s” has more than %2$s rows, which is the limit."), self->source->name,
            tutti_format_count(self->source->is_bare ? TUTTI_MAX_ROWS : MOST_SHEET_ROWS).text);
    if (place.row < self->next.row ||
        (place.row == self->next.row && place.column < self->next.column))
        return tutti_fail_damaged(self->source->name, &self->error);
    return place.row == self->next.row || self->n_rows % ROWS_BETWEEN_CHECKS != 0 ||
           tutti_run_check(self->source->run, &self->error);
}

/* Writes the line ends and tabs that lead to `place`. Returns room for `size` bytes, or NULL. */
static char *
start_cell(TuttiGrid *self, TuttiPlace place, gsize size)
{
    char *out;

    self->is_done = self->is_done || (self->only_looks && tutti_grid_holds_data(self)) ||
                    !check_place(self, place);
    if (self->is_done)
        return NULL;
    out = tutti_grid_reserve(self, (guint64)place.row - self->next.row + place.column + size);
    if (out == NULL)
        return NULL;
    if (place.row > self->next.row || self->n_rows == 0) {
        if (self->n_rows++ > 0)
            self->narrowest = MIN(self->narrowest, self->next.column);
        out = (char *)memset(out, '\n', place.row - self->next.row) + (place.row - self->next.row);
        self->row_start = out - self->text->str;
        self->n_in_row = 0;
    }
    for (guint column = self->n_in_row > 0 ? self->next.column - 1 : 0; column < place.column;
         column++)
        *out++ = '\t';
    self->n_wide_rows += ++self->n_in_row == 2;
    self->next = (TuttiPlace){place.row, place.column + 1};
    if (place.column >= self->columns->len)
        g_array_set_size(self->columns, place.column + 1);
    g_array_index(self->columns, TuttiTwinColumn, place.column).n_cells++;
    return out;
}

static void
end_cell(TuttiGrid *self, const char *end)
{
    self->text->len = end - self->text->str;
}

void
tutti_grid_add_typed(TuttiGrid *self, TuttiPlace place, const char *text, gsize length)
{
    char *out = start_cell(self, place, length);

    self->n_typed++;
    if (out != NULL)
        end_cell(self, mempcpy(out, text, length));
}

static void
add_quoted(TuttiGrid *self, TuttiPlace place, const char *text, const char *end)
{
    char *out = start_cell(self, place, 2 * (end - text) + 2);

    if (out == NULL)
        return;
    *out++ = '"';
    for (; text < end; text++) {
        char byte = *text;

        if (byte == '\r' && text + 1 < end && text[1] == '\n')
            continue;
        if (byte == '"' || tutti_is_line_end(byte))
            *out++ = byte = byte == '"' ? '"' : TUTTI_TWIN_ESCAPE;
        else if (byte == '\0' || byte == TUTTI_TWIN_ESCAPE)
            byte = ' ';
        *out++ = byte;
    }
    *out++ = '"';
    end_cell(self, out);
}

void
tutti_grid_add_text(TuttiGrid *self, TuttiPlace place, const char *text, gsize length)
{
    while (length > 0 && (guchar)text[length - 1] <= ' ')
        length--;
    if (length > 0)
        add_quoted(self, place, text, text + length);
    else if (self->source->is_bare)
        tutti_grid_add_missing(self, place);
}

void
tutti_grid_add_missing(TuttiGrid *self, TuttiPlace place)
{
    const char *nothing = "";

    add_quoted(self, place, nothing, nothing);
}

void
tutti_grid_count_percent(TuttiGrid *self, TuttiPlace place)
{
    if (place.column < self->columns->len)
        g_array_index(self->columns, TuttiTwinColumn, place.column).n_percent++;
}

void
tutti_grid_repeat_row(TuttiGrid *self, guint32 row, guint32 n_more)
{
    gsize length = self->text->len - self->row_start;
    char *out;

    if (self->is_done || self->n_rows == 0 || row != self->next.row || n_more == 0)
        return;
    self->n_rows += n_more;
    self->n_wide_rows += self->n_in_row > 1 ? n_more : 0;
    self->next.row += n_more;
    out = self->only_looks ? NULL : tutti_grid_reserve(self, (guint64)n_more * (length + 1));
    if (out == NULL)
        return;
    for (; n_more > 0; n_more--) {
        *out++ = '\n';
        out = mempcpy(out, self->text->str + self->row_start, length);
    }
    end_cell(self, out);
}

void
tutti_grid_add_merge(TuttiGrid *self, TuttiMerge merge)
{
    if (!self->is_done && merge.last.row >= merge.first.row)
        g_array_append_val(self->merges, merge);
}

void
tutti_grid_add_uncomputed(TuttiGrid *self, TuttiPlace place)
{
    if (self->uncomputed->len < MOST_UNCOMPUTED)
        g_array_append_val(self->uncomputed, place);
}
