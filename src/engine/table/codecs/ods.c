/* An OpenDocument spreadsheet, whose sheets are all in one member. */
#include "engine/table/codecs/codecs.h"

#include "engine/base/limits.h"
#include "engine/table/codecs/xml.h"

#define MOST_SPACES 100

typedef enum {
    CELL_UNTYPED,
    CELL_TEXT,
    CELL_NUMBER,
    CELL_PERCENT,
    CELL_DATE,
    CELL_TIME,
    CELL_BOOLEAN,
    CELL_ERROR,
} CellType;

typedef struct {
    TuttiBook *book;
    GHashTable *hidden_styles;
    char *style; /* The one being defined. */
    TuttiGrid *grid;
    /* The depths of the open sheet, cell and paragraph, and of what is being passed over; or 0. */
    guint sheet_depth, cell_depth, paragraph_depth, skipped_depth;

    TuttiPlace place;
    guint32 n_rows, n_columns; /* How often the row and the cell are repeated. */
    CellType type;
    GString *value;
    gboolean has_formula;
    guint n_paragraphs;
} Content;

/* Empty rows and columns may be repeated any number of times, so places stop at the largest. */
static guint32
advance(guint32 index, guint32 step)
{
    return MIN((guint64)index + step, G_MAXINT32);
}

static guint32
get_count(const TuttiXml *xml, const char *name)
{
    return MAX(tutti_xml_count(tutti_xml_get(xml, name), 1), 1);
}

static void
start_cell(Content *self, TuttiXml *xml)
{
    static const struct {
        const char *name, *attribute;
        CellType type;
    } types[] = {
        {"float", "value", CELL_NUMBER},
        {"string", "string-value", CELL_TEXT},
        {"currency", "value", CELL_NUMBER},
        {"percentage", "value", CELL_PERCENT},
        {"date", "date-value", CELL_DATE},
        {"time", "time-value", CELL_TIME},
        {"boolean", "boolean-value", CELL_BOOLEAN},
        {"error", "", CELL_ERROR},
    };
    TuttiPlace last = {advance(self->place.row, get_count(xml, "number-rows-spanned") - 1),
                       advance(self->place.column, get_count(xml, "number-columns-spanned") - 1)};
    TuttiXmlValue value = {"", 0};

    self->cell_depth = xml->depth;
    self->type = CELL_UNTYPED;
    self->n_paragraphs = 0;
    self->n_columns = get_count(xml, "number-columns-repeated");
    self->has_formula = tutti_xml_get(xml, "formula").length > 0;
    /* LibreOffice adds a second type, which alone tells an error from text. */
    for (int i = 0; i < xml->n_attributes && self->type != CELL_ERROR; i++) {
        for (guint k = 0;
             k < G_N_ELEMENTS(types) && g_str_equal(tutti_xml_name_at(xml, i), "value-type"); k++) {
            if (tutti_xml_value_is(tutti_xml_value_at(xml, i), types[k].name)) {
                self->type = types[k].type;
                value = tutti_xml_get(xml, types[k].attribute);
                break;
            }
        }
    }
    g_string_append_len(g_string_truncate(self->value, 0), value.start, (gssize)value.length);
    g_string_truncate(xml->text, 0);
    if (last.row > self->place.row || last.column > self->place.column)
        tutti_grid_add_merge(self->grid, (TuttiMerge){self->place, last});
}

/* Such as PT12H30M00S. */
static double
read_duration(const char *text)
{
    static const char units[] = "DHMS";
    static const double sizes[] = {TUTTI_SECONDS_PER_DAY, 3600, 60, 1};
    double seconds = 0;

    for (char *at = strpbrk(text, "0123456789"); at != NULL; at = strpbrk(at, "0123456789")) {
        double count = g_ascii_strtod(at, &at);
        const char *unit = *at != '\0' ? strchr(units, *at) : NULL;

        seconds += unit != NULL ? count * sizes[unit - units] : NAN;
    }
    return *text == '-' ? -seconds : seconds;
}

/* LibreOffice may save TRUE as a 1 that is shown so, and a postcode without its zeros. */
static gboolean
says_more(const char *shown, const char *digits)
{
    if (*shown == '0')
        return g_str_equal(shown + strspn(shown, "0"), digits);
    return g_str_equal(shown, "TRUE") || g_str_equal(shown, "FALSE");
}

/* `text` is how the cell is shown. */
static void
add_cell(const Content *self, TuttiPlace place, const GString *text)
{
    const GString *value = self->value;

    if (self->type == CELL_ERROR)
        tutti_grid_add_error(self->grid, place, text->str);
    else if (value->len == 0 || (self->type == CELL_NUMBER && says_more(text->str, value->str)))
        tutti_grid_add_text(self->grid, place, text->str, text->len);
    else if (self->type == CELL_TEXT)
        tutti_grid_add_text(self->grid, place, value->str, value->len);
    else if (self->type == CELL_DATE)
        tutti_grid_add_iso_date(self->grid, place, value->str);
    else if (self->type == CELL_TIME)
        tutti_grid_add_time(self->grid, place, read_duration(value->str));
    else if (self->type == CELL_BOOLEAN)
        tutti_grid_add_boolean(self->grid, place, strchr("1tT", *value->str) != NULL);
    else
        tutti_grid_add_digits(self->grid, place, value->str, value->len);
    if (self->type == CELL_PERCENT)
        tutti_grid_count_percent(self->grid, place);
}

static void
end_cell(Content *self, const GString *text)
{
    TuttiGrid *grid = self->grid;

    if (self->has_formula && self->type != CELL_TEXT && self->value->len == 0 &&
        self->n_paragraphs == 0)
        tutti_grid_add_uncomputed(grid, self->place);
    /* A cell that adds nothing, as a blank one does, is not worth repeating. */
    for (gsize i = 0, length = 0; i < self->n_columns && (i == 0 || grid->text->len > length);
         i++) {
        length = grid->text->len;
        add_cell(self, (TuttiPlace){self->place.row, advance(self->place.column, i)}, text);
    }
    self->place.column = advance(self->place.column, self->n_columns);
    self->cell_depth = 0;
}

static void
start_in_cell(Content *self, TuttiXml *xml, const char *name)
{
    gboolean is_paragraph = g_str_equal(name, "p") || g_str_equal(name, "h");

    /* Comments and drawings have paragraphs too. */
    if (self->paragraph_depth == 0
            ? !is_paragraph
            : g_str_equal(name, "annotation") || g_str_equal(name, "ruby-text")) {
        self->skipped_depth = xml->depth;
    } else if (self->paragraph_depth == 0) {
        self->paragraph_depth = xml->depth;
        g_string_append(xml->text, self->n_paragraphs++ > 0 ? "\n" : "");
    } else if (g_str_equal(name, "s") && xml->text->len < TUTTI_MAX_CELL_BYTES) {
        g_string_append_printf(xml->text, "%*s", (int)MIN(get_count(xml, "c"), MOST_SPACES), "");
    } else if (g_str_equal(name, "tab") || g_str_equal(name, "line-break")) {
        g_string_append_c(xml->text, *name == 't' ? '\t' : '\n');
    }
}

static void
start_outside(Content *self, TuttiXml *xml, const char *name)
{
    if (g_str_equal(name, "style")) {
        g_free(self->style);
        self->style = tutti_xml_dup(xml, "name");
    } else if (g_str_equal(name, "table-properties") && self->style != NULL &&
               tutti_xml_value_is(tutti_xml_get(xml, "display"), "false")) {
        g_hash_table_add(self->hidden_styles, g_steal_pointer(&self->style));
    } else if (g_str_equal(name, "null-date")) {
        self->book->source->has_no_serial_dates =
            !tutti_xml_value_is(tutti_xml_get(xml, "date-value"), "1899-12-30");
    } else if (g_str_equal(name, "dde-links") || g_str_equal(name, "tracked-changes")) {
        self->skipped_depth = xml->depth;
    } else if (g_str_equal(name, "table")) {
        g_autofree char *title = tutti_xml_dup(xml, "name"),
                        *style = tutti_xml_dup(xml, "style-name");

        self->grid = tutti_book_open_sheet(self->book, title,
                                           g_hash_table_contains(self->hidden_styles, style));
        self->place = (TuttiPlace){0};
        *(self->grid != NULL ? &self->sheet_depth : &self->skipped_depth) = xml->depth;
    }
}

static void
on_start(TuttiXml *xml, const char *name, gpointer data)
{
    Content *self = data;

    if (self->skipped_depth > 0)
        return;
    if (self->cell_depth > 0)
        start_in_cell(self, xml, name);
    else if (self->sheet_depth == 0)
        start_outside(self, xml, name);
    else if (self->grid->is_done || g_str_equal(name, "shapes"))
        self->skipped_depth = xml->depth;
    else if (g_str_equal(name, "table-cell"))
        start_cell(self, xml);
    else if (g_str_equal(name, "table-row"))
        self->n_rows = get_count(xml, "number-rows-repeated");
    else if (g_str_equal(name, "covered-table-cell")) {
        self->place.column = advance(self->place.column, get_count(xml, "number-columns-repeated"));
        self->skipped_depth = xml->depth;
    }
    xml->collects = self->paragraph_depth > 0 && self->skipped_depth == 0;
}

static void
on_end(TuttiXml *xml, const char *name, gpointer data)
{
    Content *self = data;

    if (self->skipped_depth > 0) {
        self->skipped_depth = xml->depth > self->skipped_depth ? self->skipped_depth : 0;
    } else if (xml->depth == self->paragraph_depth) {
        self->paragraph_depth = 0;
    } else if (xml->depth == self->cell_depth) {
        end_cell(self, xml->text);
    } else if (xml->depth == self->sheet_depth) {
        self->sheet_depth = 0;
        tutti_book_close_sheet(self->book, &xml->error);
    } else if (self->sheet_depth > 0 && self->cell_depth == 0 && g_str_equal(name, "table-row")) {
        tutti_grid_repeat_row(self->grid, self->place.row, self->n_rows - 1);
        self->place = (TuttiPlace){advance(self->place.row, self->n_rows), 0};
    }
    xml->collects = self->paragraph_depth > 0 && self->skipped_depth == 0;
}

static void
on_manifest_element(TuttiXml *xml, const char *name, gpointer is_encrypted)
{
    *(gboolean *)is_encrypted |= g_str_equal(name, "encryption-data");
}

gboolean
tutti_codec_ods(TuttiBook *book, GBytes *bytes, GError **error)
{
    g_auto(TuttiArchive) archive = {0};
    g_autoptr(GHashTable) hidden_styles =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    Content content = {book, hidden_styles, .value = value};
    gboolean is_encrypted = FALSE, is_read;

    if (!tutti_archive_open(&archive, book, bytes, error))
        return FALSE;
    tutti_xml_parse(&archive, "META-INF/manifest.xml", on_manifest_element, NULL, &is_encrypted,
                    NULL);
    if (is_encrypted)
        return tutti_archive_fail_password(&archive, error);
    is_read = tutti_xml_parse(&archive, "content.xml", on_start, on_end, &content, error);
    g_free(content.style);
    return is_read && tutti_book_choose(book, error);
}
