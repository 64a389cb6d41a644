/* A NumPy array of one or two dimensions. Its header is a Python dictionary, which is matched and
 * never evaluated. */
#include "engine/table/codecs/codecs.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define VERSION_AT 6
#define MOST_HEADER_BYTES 65535

typedef struct {
    const guint8 *data;
    char kind; /* As in NumPy: b, i, u, f, S or U. */
    gsize item_size;
    gboolean is_big_endian, is_by_column;
    guint64 n_rows, n_columns;
} Array;

static guint64
load(const guint8 *at, gsize size, gboolean is_big_endian)
{
    guint64 bits = 0;

    for (gsize i = 0; i < size; i++)
        bits = bits << 8 | at[is_big_endian ? i : size - 1 - i];
    return bits;
}

static double
read_float(guint64 bits, gsize size)
{
    union {
        guint64 bits;
        double value;
    } wide = {bits};
    union {
        guint32 bits;
        float value;
    } narrow = {(guint32)bits};
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);

    if (size > 2)
        return size == 8 ? wide.value : narrow.value;
    if (exponent == 31)
        return NAN;
    return (bits >> 15 ? -1 : 1) *
           ldexp(exponent > 0 ? fraction + 1024 : fraction, MAX(exponent, 1) - 25);
}

static void
add_item(const Array *self, TuttiGrid *grid, TuttiPlace place, GString *text)
{
    gsize size = self->item_size;
    const guint8 *at =
        self->data + size * (self->is_by_column ? place.column * self->n_rows + place.row
                                                : place.row * self->n_columns + place.column);
    guint64 bits = size <= 8 ? load(at, size, self->is_big_endian) : 0;

    g_string_truncate(text, 0);
    if (self->kind == 'f') {
        tutti_grid_add_number(grid, place, read_float(bits, size));
    } else if (self->kind == 'b') {
        tutti_grid_add_boolean(grid, place, bits != 0);
    } else if (self->kind == 'S') {
        tutti_grid_add_unchecked(grid, place, (const char *)at, strnlen((const char *)at, size));
    } else if (self->kind == 'U') {
        for (gsize i = 0; i < size; i += 4) {
            gunichar letter = load(at + i, 4, self->is_big_endian);

            g_string_append_unichar(text, g_unichar_validate(letter) ? letter : 0xfffd);
        }
        tutti_grid_add_text(grid, place, text->str, text->len);
    } else {
        gboolean is_negative = self->kind == 'i' && bits >> (8 * size - 1);

        g_string_printf(text, "%s%" G_GUINT64_FORMAT, is_negative ? "-" : "",
                        is_negative ? -bits & G_MAXUINT64 >> (64 - 8 * size) : bits);
        tutti_grid_add_digits(grid, place, text->str, text->len);
    }
}

/* The groups of the pattern's first match, from index 1; or NULL. */
static GStrv
match(const char *header, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;

    return g_regex_match(regex, header, 0, &found) ? g_match_info_fetch_all(found) : NULL;
}

static gboolean
read_header(Array *self, const char *header, const char *name, GError **error)
{
    g_auto(GStrv) type =
        match(header, "'descr': *'([<>|=])(b1|[iu][1248]|f[248]|[SU][1-9]\\d{0,4})'");
    g_auto(GStrv) shape = match(header, "'shape': *\\((\\d+)L?, *(\\d*)L?(?:, *1L?)*,? *\\)");

    if (strstr(header, "'descr'") == NULL || strstr(header, "'shape'") == NULL)
        return tutti_fail_damaged(name, error);
    if (strstr(header, "'|O") != NULL)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%s” holds pickled Python objects, which can run code and so are "
                            "never opened. Convert the array with astype(float) or astype(str), "
                            "and save it again."),
                          name);
    if (type == NULL || shape == NULL)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%s” is not a NumPy array of plain numbers or text in one or two "
                            "dimensions. Save one of that kind, or save the table as CSV."),
                          name);
    self->is_big_endian = *type[1] == '>';
    self->kind = *type[2];
    self->item_size = g_ascii_strtoull(type[2] + 1, NULL, 10) * (self->kind == 'U' ? 4 : 1);
    self->is_by_column = g_regex_match_simple("'fortran_order': *True", header, G_REGEX_RAW, 0);
    self->n_rows = g_ascii_strtoull(shape[1], NULL, 10);
    self->n_columns = *shape[2] != '\0' ? g_ascii_strtoull(shape[2], NULL, 10) : 1;
    return TRUE;
}

gboolean
tutti_codec_npy(TuttiBook *book, GBytes *bytes, GError **error)
{
    const char *name = book->source->name;
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    gsize length_size = size > VERSION_AT && data[VERSION_AT] > 1 ? 4 : 2,
          start = VERSION_AT + 2 + length_size;
    gsize length = size >= start ? load(data + start - length_size, length_size, FALSE) : 0;
    g_autoptr(GString) text = g_string_new(NULL);
    TuttiGrid *grid;
    Array array = {0};

    if (size < start + length || length > MOST_HEADER_BYTES)
        return tutti_fail_damaged(name, error);
    g_string_append_len(text, (const char *)data + start, (gssize)length);
    if (!read_header(&array, text->str, name, error))
        return FALSE;
    array.data = data + start + length;
    if ((double)array.n_rows * (double)array.n_columns * (double)array.item_size >
        (double)(size - start - length))
        return tutti_fail_damaged(name, error);
    grid = tutti_book_open_bare(book, FALSE);
    for (guint64 row = 0; row < array.n_rows && array.n_columns > 0 && !grid->is_done; row++)
        for (guint64 column = 0; column < array.n_columns && !grid->is_done; column++)
            add_item(&array, grid, (TuttiPlace){row, column}, text);
    return TRUE;
}
