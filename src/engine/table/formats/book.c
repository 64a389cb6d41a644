#include "engine/table/formats/book.h"

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "engine/base/note.h"
#include "engine/table/formats/codecs.h"
#include "engine/table/label.h"
#include "engine/table/reader/cell.h"

#include <glib/gi18n-lib.h>

/* A file may unpack to this much, or to so many times its size. */
#define SAFE_BYTES (G_GUINT64_CONSTANT(64) << 20)
#define MOST_EXPANSION 500
#define MOST_NAMED_SHEETS 20

/* How well a sheet suits. The first of the best is read. */
typedef enum {
    RANK_EMPTY,
    RANK_HIDDEN_NOTES,
    RANK_NOTES,
    RANK_HIDDEN_DATA,
    RANK_DATA,
    RANK_WANTED_PLACE,
    RANK_WANTED_LABEL,
    RANK_WANTED_NAME,
} Rank;

typedef struct {
    char *name;
    Rank rank; /* While it is open, the most that it could reach. */
} Sheet;

static void
sheet_clear(gpointer self)
{
    g_free(((Sheet *)self)->name);
}

static Sheet *
sheet_at(const TuttiBook *self, guint index)
{
    return &g_array_index(self->sheets, Sheet, index);
}

void
tutti_book_init(TuttiBook *self, TuttiReadSource *source, gboolean only_lists)
{
    *self = (TuttiBook){source, .only_lists = only_lists, .wanted = source->options->sheet,
                        .sheets = g_array_new(FALSE, FALSE, sizeof(Sheet)), .best = -1};
    g_array_set_clear_func(self->sheets, sheet_clear);
}

void
tutti_book_clear(TuttiBook *self)
{
    g_clear_pointer(&self->sheets, g_array_unref);
    g_clear_pointer(&self->open, tutti_grid_free);
    g_clear_pointer(&self->grid, tutti_grid_free);
    g_clear_pointer(&self->unpacked, g_bytes_unref);
    g_free(self->sheet_name);
}

gboolean
tutti_book_read(TuttiBook *self, const TuttiFileFormat *format, GBytes *bytes, GError **error)
{
    TuttiCodecFunc codec;

    if (format->codec == NULL)
        return tutti_file_format_refuse(format, self->source->name, error);
    codec = (TuttiCodecFunc)tutti_codecs_find(format->codec, error);
    self->format = format;
    self->most_bytes =
        CLAMP((guint64)MOST_EXPANSION * g_bytes_get_size(bytes), SAFE_BYTES, TUTTI_MAX_FILE_BYTES);
    if (codec == NULL || !codec(self, bytes, error))
        return FALSE;
    if (self->grid == NULL || self->grid->error == NULL)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&self->grid->error));
    return FALSE;
}

static Rank
best_rank(const TuttiBook *self)
{
    return self->best >= 0 ? sheet_at(self, self->best)->rank : RANK_EMPTY;
}

/* Returns whether the sheet could be the best so far. */
static gboolean
add_sheet(TuttiBook *self, const char *name, gboolean is_hidden)
{
    Sheet sheet = {g_utf8_make_valid(name, -1), is_hidden ? RANK_HIDDEN_DATA : RANK_DATA};

    if (self->wanted != NULL) {
        const char *own = sheet.name;

        sheet.rank = g_str_equal(self->wanted, own)                              ? RANK_WANTED_NAME
                     : tutti_label_find(&own, 1, self->wanted) == 0              ? RANK_WANTED_LABEL
                     : tutti_label_number(self->wanted) == self->sheets->len + 1 ? RANK_WANTED_PLACE
                                                                                 : RANK_EMPTY;
    }
    g_array_append_val(self->sheets, sheet);
    return sheet.rank > best_rank(self);
}

void
tutti_book_add_file(TuttiBook *self, const char *name)
{
    if (add_sheet(self, name, FALSE))
        self->best = (int)self->sheets->len - 1;
}

TuttiGrid *
tutti_book_open_sheet(TuttiBook *self, const char *name, gboolean is_hidden)
{
    gboolean could_be_best = add_sheet(self, name, is_hidden);

    if (could_be_best || self->wanted == NULL)
        self->open =
            tutti_grid_new(self->source, self->most_bytes, !could_be_best || self->only_lists);
    return self->open;
}

gboolean
tutti_book_close_sheet(TuttiBook *self, GError **error)
{
    g_autoptr(TuttiGrid) grid = g_steal_pointer(&self->open);
    Sheet *sheet = sheet_at(self, self->sheets->len - 1);

    if (grid->error != NULL) {
        g_propagate_error(error, g_steal_pointer(&grid->error));
        return FALSE;
    }
    if (self->wanted == NULL && !tutti_grid_holds_data(grid) && grid->uncomputed->len < 2)
        sheet->rank = grid->n_rows == 0          ? RANK_EMPTY
                      : sheet->rank == RANK_DATA ? RANK_NOTES
                                                 : RANK_HIDDEN_NOTES;
    if (sheet->rank > best_rank(self)) {
        self->best = (int)self->sheets->len - 1;
        g_clear_pointer(&self->grid, tutti_grid_free);
        self->grid = g_steal_pointer(&grid);
    }
    return TRUE;
}

TuttiGrid *
tutti_book_open_bare(TuttiBook *self, gboolean has_names)
{
    self->source->is_bare = self->source->has_no_serial_dates = TRUE;
    self->source->bare_header_line = has_names ? 1 : TUTTI_HEADER_NONE;
    return self->grid = tutti_grid_new(self->source, self->most_bytes, FALSE);
}

GStrv
tutti_book_list_sheets(const TuttiBook *self)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (Rank rank = RANK_DATA; rank > RANK_EMPTY; rank--)
        for (guint i = 0; i < self->sheets->len; i++)
            if (sheet_at(self, i)->rank == rank)
                g_strv_builder_add(names, sheet_at(self, i)->name);
    return g_strv_builder_end(names);
}

/* Returns how many sheets have at least that rank, and lists them. */
static guint
name_sheets(const TuttiBook *self, Rank least, GString *list)
{
    guint count = 0;

    for (guint i = 0; i < self->sheets->len; i++) {
        g_autofree char *name = tutti_cell_excerpt(sheet_at(self, i)->name);

        if (sheet_at(self, i)->rank >= least && count++ <= MOST_NAMED_SHEETS)
            g_string_append_printf(list, count > 1 ? ", “%s”" : "“%s”",
                                   count > MOST_NAMED_SHEETS ? "…" : name);
    }
    return count;
}

gboolean
tutti_book_choose(TuttiBook *self, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    const char *name = self->source->name;
    guint n_rivals = name_sheets(self, best_rank(self), list);

    if (self->only_lists)
        return TRUE;
    if (self->best < 0 && self->wanted != NULL && n_rivals > 0)
        return tutti_fail(error, TUTTI_ERROR_SHEET, _("“%1$s” has no sheet “%2$s”. It has %3$s."),
                          name, self->wanted, list->str);
    if (self->best < 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("“%s” has no rows of data."), name);
    if (n_rivals > 1 && self->wanted == NULL)
        return self->sheet_name != NULL
                   ? tutti_fail(error, TUTTI_ERROR_INPUT,
                                _("Unpack “%1$s” from “%2$s” and open it by itself."),
                                self->sheet_name, name)
                   : tutti_fail(error, TUTTI_ERROR_SHEET,
                                _("“%1$s” holds several tables: %2$s. Choose one."), name,
                                list->str);
    if (self->sheet_name == NULL)
        self->sheet_name = g_strdup(sheet_at(self, self->best)->name);
    if (self->wanted == NULL && name_sheets(self, RANK_HIDDEN_NOTES, list) > 1)
        tutti_note(self->source->notes, "sheet-taken",
                   tutti_arg_text(sheet_at(self, self->best)->name), NULL);
    g_array_set_size(self->sheets, 0);
    self->wanted = NULL;
    self->best = -1;
    return TRUE;
}
