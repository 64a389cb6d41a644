/* The cells of a sheet, and the strings that they share. */
#include "engine/table/codecs/xlsx.h"

#include "engine/base/limits.h"
#include "engine/base/memory.h"
#include "engine/table/double.h"

#define SERIAL_OF_1970 25569
#define DAYS_FROM_1900_TO_1904 1462
#define LAST_SERIAL 2958466
/* Excel counts a 29 February 1900 that never was. */
#define FALSE_LEAP_DAY 60
#define LONGEST_DURATION 10000 /* In days. A longer time is a date whose day is not shown. */

typedef enum {
    CELL_NUMBER,
    CELL_SHARED,
    CELL_TEXT,
    CELL_BOOLEAN,
    CELL_ERROR,
    CELL_ISO_DATE,
} CellType;

typedef struct {
    TuttiXlsx *xlsx;
    TuttiGrid *grid;
    gboolean in_data, in_phonetics;
    guint32 next_row;

    TuttiPlace place;
    CellType type;
    guint32 style;
    gboolean has_formula, has_value, is_inline;

    GArray *zeros; /* The places of formulas, while none has a result but 0. */
} Sheet;

/* Undoes _x000D_, which is how Excel writes what XML cannot hold. */
static void
unescape(GString *text)
{
    char *out = strstr(text->str, "_x");

    for (const char *at = out; out != NULL && *at != '\0';) {
        gboolean is_escape = at[0] == '_' && at[1] == 'x' &&
                             strspn(at + 2, "0123456789ABCDEFabcdef") == 4 && at[6] == '_';
        gunichar letter = is_escape ? g_ascii_strtoull(at + 2, NULL, 16) : 0;

        if (is_escape && g_unichar_validate(letter)) {
            out += g_unichar_to_utf8(letter != 0 ? letter : ' ', out);
            at += strlen("_x000D_");
        } else {
            *out++ = *at++;
        }
    }
    if (out != NULL)
        g_string_truncate(text, out - text->str);
}

/* A string is its <t> elements, but for those that spell out how it is pronounced. */
static void
follow_string(Sheet *self, TuttiXml *xml, const char *name, gboolean starts)
{
    if (g_str_equal(name, "t"))
        xml->collects = starts && !self->in_phonetics;
    else if (g_str_equal(name, "rPh"))
        self->in_phonetics = starts;
}

static void
on_string_start(TuttiXml *xml, const char *name, gpointer data)
{
    follow_string(data, xml, name, TRUE);
}

static void
on_string_end(TuttiXml *xml, const char *name, gpointer data)
{
    TuttiXlsx *xlsx = ((Sheet *)data)->xlsx;
    gsize n_strings = xlsx->string_ends->len, size = xlsx->strings->len + xml->text->len;

    follow_string(data, xml, name, FALSE);
    if (!g_str_equal(name, "si"))
        return;
    if ((size >= xlsx->strings->allocated_len || (n_strings & (n_strings - 1)) == 0) &&
        !tutti_memory_check(2.0 * (double)(size + n_strings * sizeof size), &xml->error))
        return;
    unescape(xml->text);
    g_string_append_len(xlsx->strings, xml->text->str, (gssize)xml->text->len);
    g_array_append_val(xlsx->string_ends, xlsx->strings->len);
    g_string_truncate(xml->text, 0);
}

gboolean
tutti_xlsx_read_strings(TuttiXlsx *self, const char *member, GError **error)
{
    return tutti_xml_parse(&self->archive, member, on_string_start, on_string_end, &(Sheet){self},
                           error);
}

/* Reads a reference such as B12. What it leaves out stays as in `place`. */
static TuttiPlace
read_place(TuttiXmlValue reference, TuttiPlace place)
{
    guint32 column = 0;

    for (; reference.length > 0 && *reference.start >= 'A'; reference.start++, reference.length--)
        column = MIN(26 * column + (*reference.start & 31), TUTTI_MAX_COLUMNS + 1);
    return (TuttiPlace){tutti_xml_count(reference, place.row + 1) - 1,
                        column > 0 ? column - 1 : place.column};
}

static CellType
read_type(TuttiXmlValue type)
{
    switch (type.length > 0 ? *type.start : 'n') {
    case 's':
        return type.length == 1 ? CELL_SHARED : CELL_TEXT;
    case 'i':
        return CELL_TEXT;
    case 'b':
        return CELL_BOOLEAN;
    case 'e':
        return CELL_ERROR;
    case 'd':
        return CELL_ISO_DATE;
    default:
        return CELL_NUMBER;
    }
}

static void
start_cell(Sheet *self, TuttiXml *xml)
{
    self->type = CELL_NUMBER;
    self->style = 0;
    self->has_formula = self->has_value = self->is_inline = FALSE;
    xml->text->len = 0;
    xml->text->str[0] = '\0';
    for (int i = 0; i < xml->n_attributes; i++) {
        const char *name = tutti_xml_name_at(xml, i);

        if (name[1] != '\0')
            continue;
        if (*name == 'r')
            self->place = read_place(tutti_xml_value_at(xml, i), self->place);
        else if (*name == 't')
            self->type = read_type(tutti_xml_value_at(xml, i));
        else if (*name == 's')
            self->style = tutti_xml_count(tutti_xml_value_at(xml, i), 0);
    }
}

static void
add_serial(const Sheet *self, TuttiShownAs shown_as, double days)
{
    gboolean from_1904 = self->xlsx->counts_from_1904;

    if (shown_as == TUTTI_SHOWN_TIME ? days < LONGEST_DURATION
                                     : days >= 0 && days < 1 && !from_1904) {
        tutti_grid_add_time(self->grid, self->place, days * TUTTI_SECONDS_PER_DAY);
        return;
    }
    days += from_1904 ? DAYS_FROM_1900_TO_1904 : days >= 1 && days < FALSE_LEAP_DAY;
    tutti_grid_add_date(self->grid, self->place, (days - SERIAL_OF_1970) * TUTTI_SECONDS_PER_DAY);
}

static void
add_number(const Sheet *self, const GString *digits)
{
    const GArray *styles = self->xlsx->styles;
    TuttiXlsxStyle style = self->style < styles->len
                               ? g_array_index(styles, TuttiXlsxStyle, self->style)
                               : (TuttiXlsxStyle){0};
    const char *end = digits->str + digits->len;
    double value;

    if (style.shown_as <= TUTTI_SHOWN_PERCENT ||
        tutti_double_parse(digits->str, end, '.', &value) != end ||
        (style.shown_as != TUTTI_SHOWN_PADDED && fabs(value) >= LAST_SERIAL))
        tutti_grid_add_digits(self->grid, self->place, digits->str, digits->len);
    else if (style.shown_as == TUTTI_SHOWN_PADDED)
        tutti_grid_add_padded(self->grid, self->place, value, style.width);
    else
        add_serial(self, style.shown_as, value);
    if (style.shown_as == TUTTI_SHOWN_PERCENT)
        tutti_grid_count_percent(self->grid, self->place);
}

static void
add_shared(const Sheet *self, TuttiXml *xml)
{
    const GArray *ends = self->xlsx->string_ends;
    guint32 index = tutti_xml_count((TuttiXmlValue){xml->text->str, xml->text->len}, G_MAXUINT32);
    gsize start = index > 0 && index < ends->len ? g_array_index(ends, gsize, index - 1) : 0;

    if (index < ends->len)
        tutti_grid_add_text(self->grid, self->place, self->xlsx->strings->str + start,
                            g_array_index(ends, gsize, index) - start);
    else
        tutti_fail_damaged(self->grid->source->name, &xml->error);
}

static void
add_value(const Sheet *self, TuttiXml *xml)
{
    GString *text = xml->text;

    if (self->type == CELL_NUMBER)
        add_number(self, text);
    else if (self->type == CELL_SHARED)
        add_shared(self, xml);
    else if (self->type == CELL_ISO_DATE)
        tutti_grid_add_iso_date(self->grid, self->place, text->str);
    else if (self->type == CELL_BOOLEAN)
        tutti_grid_add_boolean(self->grid, self->place, strchr("1tT", *text->str) != NULL);
    else if (self->type == CELL_ERROR)
        tutti_grid_add_error(self->grid, self->place, text->str);
    else {
        unescape(text);
        tutti_grid_add_text(self->grid, self->place, text->str, text->len);
    }
}

/* Libraries that cannot calculate save a formula with no result, or with 0 for every one. */
static void
check_formula(Sheet *self, const GString *result)
{
    if (!self->has_value || (result->len == 0 && self->type == CELL_NUMBER))
        tutti_grid_add_uncomputed(self->grid, self->place);
    else if (self->zeros != NULL && !g_str_equal(result->str, "0"))
        g_clear_pointer(&self->zeros, g_array_unref);
    else if (self->zeros != NULL)
        g_array_append_val(self->zeros, self->place);
}

static void
add_merge(const Sheet *self, TuttiXmlValue range)
{
    const char *colon = memchr(range.start, ':', range.length);
    gsize length = colon != NULL ? colon - range.start : 0;
    TuttiPlace first = read_place((TuttiXmlValue){range.start, length}, (TuttiPlace){0});

    if (colon != NULL)
        tutti_grid_add_merge(
            self->grid,
            (TuttiMerge){first,
                         read_place((TuttiXmlValue){colon + 1, range.length - length - 1}, first)});
}

static void
on_start(TuttiXml *xml, const char *name, gpointer data)
{
    Sheet *self = data;
    char letter = name[1] == '\0' ? *name : '\0';

    if (!self->in_data) {
        self->in_data = g_str_equal(name, "sheetData");
        if (g_str_equal(name, "mergeCell"))
            add_merge(self, tutti_xml_get(xml, "ref"));
    } else if (letter == 'c') {
        start_cell(self, xml);
    } else if (letter == 'v') {
        self->has_value = TRUE;
        xml->collects = !self->is_inline;
    } else if (letter == 'f') {
        self->has_formula = TRUE;
    } else if (g_str_equal(name, "row")) {
        self->place =
            (TuttiPlace){tutti_xml_count(tutti_xml_get(xml, "r"), self->next_row + 1) - 1, 0};
    } else if (g_str_equal(name, "is")) {
        self->is_inline = self->has_value = TRUE;
        self->type = CELL_TEXT;
        g_string_truncate(xml->text, 0);
    } else {
        follow_string(self, xml, name, TRUE);
    }
}

static void
on_end(TuttiXml *xml, const char *name, gpointer data)
{
    Sheet *self = data;
    char letter = name[1] == '\0' ? *name : '\0';

    xml->collects = FALSE;
    if (!self->in_data || letter == 'v')
        return;
    if (letter != 'c') {
        self->in_data = !g_str_equal(name, "sheetData");
        self->next_row = self->place.row + 1;
        follow_string(self, xml, name, FALSE);
        return;
    }
    if (self->has_formula)
        check_formula(self, xml->text);
    if (xml->text->len > 0)
        add_value(self, xml);
    self->place.column++;
    xml->is_done = self->grid->is_done;
}

gboolean
tutti_xlsx_read_sheet(TuttiXlsx *self, const char *member, TuttiGrid *grid, GError **error)
{
    Sheet sheet = {self, grid,
                   .zeros = self->needs_calculating ? g_array_new(FALSE, FALSE, sizeof(TuttiPlace))
                                                    : NULL};
    gboolean is_read = tutti_xml_parse(&self->archive, member, on_start, on_end, &sheet, error);

    for (guint i = 0; sheet.zeros != NULL && i < sheet.zeros->len; i++)
        tutti_grid_add_uncomputed(grid, g_array_index(sheet.zeros, TuttiPlace, i));
    g_clear_pointer(&sheet.zeros, g_array_unref);
    return is_read;
}
