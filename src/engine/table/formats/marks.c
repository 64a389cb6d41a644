#include "engine/table/formats/marks.h"

#include <gio/gio.h>
#include <string.h>

#define NEAR_START 4096

/* These take a literal, which may hold NULs. */
#define HAS_AT(offset, literal) has_at(data, size, offset, literal, sizeof(literal) - 1)
#define HAS_WITHIN(most, literal)                                                                  \
    (memmem(data, MIN(size, most), literal, sizeof(literal) - 1) != NULL)

static gboolean
has_at(const char *data, gsize size, gsize offset, const char *mark, gsize length)
{
    return size >= offset + length && memcmp(data + offset, mark, length) == 0;
}

/* Where text begins, after a byte-order mark and spaces. */
static gsize
skip_lead(const char *data, gsize size)
{
    gsize at = HAS_AT(0, "\357\273\277") ? 3 : 0;

    while (at < MIN(size, NEAR_START) && g_ascii_isspace(data[at]))
        at++;
    return at;
}

static gboolean
starts_with_pattern(const char *data, gsize size, const char *first_bytes, const char *pattern)
{
    gsize at = skip_lead(data, size);
    g_autoptr(GRegex) regex = NULL;

    /* Plain tables are spared the cost of compiling the pattern. */
    if (at == size || data[at] == '\0' || strchr(first_bytes, data[at]) == NULL)
        return FALSE;
    regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_ANCHORED, 0, NULL);
    return g_regex_match_full(regex, data + at, (gssize)MIN(size - at, NEAR_START), 0, 0, NULL,
                              NULL);
}

gboolean
tutti_marks_binary(const char *data, gsize size)
{
    return HAS_WITHIN(NEAR_START, "\0");
}

/* The booster's name follows its length, after the fixed parameters. */
gboolean
tutti_marks_xgboost_binary(const char *data, gsize size)
{
    return HAS_WITHIN(256, "\6\0\0\0\0\0\0\0gbtree") || HAS_WITHIN(256, "\4\0\0\0\0\0\0\0dart") ||
           HAS_WITHIN(256, "\10\0\0\0\0\0\0\0gblinear");
}

gboolean
tutti_marks_xgboost_json(const char *data, gsize size)
{
    return starts_with_pattern(data, size, "{", "\\{\\s*\"(?s:.*\")?learner\"\\s*:");
}

gboolean
tutti_marks_xgboost_ubjson(const char *data, gsize size)
{
    return HAS_WITHIN(64, "\007learner{") || HAS_WITHIN(64, "\006Config{") ||
           HAS_WITHIN(64, "\005Model{");
}

gboolean
tutti_marks_lightgbm(const char *data, gsize size)
{
    gsize at = skip_lead(data, size);

    return HAS_AT(at, "tree\nversion=") || HAS_AT(at, "tree\r\nversion=");
}

/* Before Stata 13: the release, the order of bytes, and a file type that is always 1. */
gboolean
tutti_marks_old_stata(const char *data, gsize size)
{
    return size > 3 && data[0] >= 104 && data[0] <= 115 && (data[1] == 1 || data[1] == 2) &&
           data[2] == 1;
}

gboolean
tutti_marks_sas(const char *data, gsize size)
{
    return HAS_AT(12, "\302\352\201\140\263\024\021\317");
}

gboolean
tutti_marks_spss_portable(const char *data, gsize size)
{
    return HAS_AT(40, "ASCII SPSS PORT FILE");
}

/* Office's older container names its streams in UTF-16. */
gboolean
tutti_marks_encrypted_office(const char *data, gsize size)
{
    return HAS_WITHIN(G_MAXSSIZE, "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k");
}

gboolean
tutti_marks_xls(const char *data, gsize size)
{
    return HAS_WITHIN(G_MAXSSIZE, "W\0o\0r\0k\0b\0o\0o\0k\0\0") ||
           HAS_WITHIN(G_MAXSSIZE, "B\0o\0o\0k\0\0");
}

/* joblib compresses with zlib, whose first bytes could also start a name such as x^2. */
static gboolean
is_deflated_pickle(const char *data, gsize size)
{
    g_autoptr(GZlibDecompressor) zlib = NULL;
    char start[2];
    gsize n_read, n_written = 0;

    if (size < 2 || data[0] != 'x' || ('x' * 256 + (guchar)data[1]) % 31 != 0)
        return FALSE;
    zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
    return g_converter_convert(G_CONVERTER(zlib), data, MIN(size, NEAR_START), start, sizeof start,
                               G_CONVERTER_NO_FLAGS, &n_read, &n_written,
                               NULL) != G_CONVERTER_ERROR &&
           n_written == sizeof start && start[0] == '\200' && start[1] >= 2 && start[1] <= 5;
}

gboolean
tutti_marks_pickle(const char *data, gsize size)
{
    return (size > 1 && data[0] == '\200' && data[1] >= 2 && data[1] <= 5) ||
           HAS_AT(0, "ccopy_reg\n") || HAS_AT(0, "(dp0\n") || HAS_AT(0, "(lp0\n") ||
           is_deflated_pickle(data, size);
}

gboolean
tutti_marks_r(const char *data, gsize size)
{
    return HAS_AT(0, "X\n\0\0\0") || HAS_AT(0, "RDX2\nX\n") || HAS_AT(0, "RDX3\nX\n");
}

gboolean
tutti_marks_json(const char *data, gsize size)
{
    return starts_with_pattern(data, size, "{[", "(\\[\\s*)?\\{\\s*\"[^\"]*\"\\s*:");
}

gboolean
tutti_marks_markup(const char *data, gsize size)
{
    return starts_with_pattern(data, size, "<",
                               "<(\\?xml |!doctype |html[\\s>]|meta\\s|table(\\s|>\\s*<))");
}

/* bzip2, xz, zstd, LZ4, 7z, RAR and tar. */
gboolean
tutti_marks_archive(const char *data, gsize size)
{
    return (HAS_AT(0, "BZh") && HAS_AT(4, "1AY&SY")) || HAS_AT(0, "\3757zXZ") ||
           HAS_AT(0, "\050\265\057\375") || HAS_AT(0, "\004\042\115\030") ||
           HAS_AT(0, "7z\274\257") || HAS_AT(0, "Rar!\032") || HAS_AT(257, "ustar\0") ||
           HAS_AT(257, "ustar  \0");
}

/* SQLite, Access and DuckDB. */
gboolean
tutti_marks_database(const char *data, gsize size)
{
    return HAS_AT(0, "SQLite format 3\0") || HAS_AT(0, "\0\1\0\0Standard ") ||
           (HAS_AT(8, "DUCK") && HAS_AT(13, "\0\0\0"));
}

gboolean
tutti_marks_picture(const char *data, gsize size)
{
    return HAS_AT(0, "%PDF-") || HAS_AT(0, "\211PNG") || HAS_AT(0, "\377\330\377");
}
