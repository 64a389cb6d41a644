#include "packing.h"

#include "engine/base/error.h"
#include "engine/table/formats/format.h"
#include "reading.h"
#include "support/support.h"

#include <zip.h>

#define RELATION(id, type, target)                                                                 \
    "<Relationship Id='" id "' Type='urn:x/" type "' Target='" target "'/>"
#define OR_EMPTY(text) ((text) != NULL ? (text) : "")

/* A name that the fuzzer made up may be refused, and its member is then left out. */
static void
add_member(zip_t *zip, const char *name, const void *data, gsize size)
{
    zip_source_t *source = zip_source_buffer(zip, data, size, 0);
    gint64 index = zip_file_add(zip, name, source, 0);

    if (index >= 0)
        zip_set_file_compression(zip, index, size > 4000 ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 0);
    else
        zip_source_free(source);
}

/* build-aux/fuzz starts from the files that the tests make. */
static void
keep_seed(const char *kind, GBytes *bytes)
{
    const char *folder = g_getenv("TUTTI_FUZZ_SEEDS");
    g_autofree char *path =
        folder != NULL ? g_strdup_printf("%s/%s-%08x", folder, kind, g_bytes_hash(bytes)) : NULL;

    if (path != NULL && g_bytes_get_size(bytes) < 100000)
        g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                            NULL);
}

static GBytes *
pack(const char *const *members, GBytes *first)
{
    zip_source_t *target = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = zip_open_from_source(target, ZIP_TRUNCATE, NULL);
    zip_stat_t status = {0};
    char *data;

    zip_source_keep(target);
    if (first != NULL)
        add_member(zip, members[0], g_bytes_get_data(first, NULL), g_bytes_get_size(first));
    for (; first == NULL && members[0] != NULL && members[1] != NULL; members += 2)
        add_member(zip, members[0], members[1], strlen(members[1]));
    g_assert_cmpint(zip_close(zip), ==, 0);
    zip_source_stat(target, &status);
    data = g_malloc(status.size);
    zip_source_open(target);
    zip_source_read(target, data, status.size);
    zip_source_close(target);
    zip_source_free(target);
    return g_bytes_new_take(data, status.size);
}

GBytes *
packing_zip(const char *const *members)
{
    g_autofree char *joined = g_strjoinv("\f", (char **)members);
    g_autoptr(GBytes) seed = g_string_free_to_bytes(g_string_prepend_c(g_string_new(joined), '\f'));

    keep_seed(g_str_equal(members[0], "content.xml") ? "ods"
              : *members[0] == '['                   ? "xlsx"
                                                     : "zip",
              seed);
    return pack(members, NULL);
}

GBytes *
packing_zip_one(const char *name, GBytes *contents)
{
    g_autoptr(GBytes) taken = contents;

    return pack(&name, taken);
}

GBytes *
packing_xlsx(PackingXlsx book)
{
    static const char styles[] =
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-412]yyyy&quot;년&quot; m;@'/>"
        "<numFmt numFmtId='165' formatCode='00000'/>"
        "<numFmt numFmtId='166' formatCode='[Red]0.0 &quot;days&quot;'/></numFmts>"
        "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>"
        "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='21'/>"
        "<xf numFmtId='10'/><xf numFmtId='165'/><xf numFmtId='166'/></cellXfs></styleSheet>";
    static const char relations[] = "<Relationships>" RELATION("A", "worksheet", "sheets/a.xml")
        RELATION("B", "worksheet", "/xl/sheets/b.xml")
            RELATION("C", "worksheet", "../xl/sheets/c.xml") RELATION("s", "styles", "styles.xml")
                RELATION("t", "sharedStrings", "strings.xml") "</Relationships>";
    g_autoptr(GString) workbook = g_string_new("<workbook xmlns:r='urn:r'>");
    g_autofree char *strings = g_strdup_printf("<sst>%s</sst>", OR_EMPTY(book.strings));
    g_auto(GStrv) sheets = g_new0(char *, 4);

    g_string_append_printf(workbook, "%s<sheets>", OR_EMPTY(book.settings));
    for (guint i = 0; i < 3; i++) {
        sheets[i] = g_strconcat(OR_EMPTY(book.prologue), "<worksheet>", OR_EMPTY(book.sheets[i]),
                                "</worksheet>", NULL);
        if (book.sheets[i] != NULL)
            g_string_append_printf(workbook, "<sheet name='%c' r:id='%c' state='%s'/>", 'A' + i,
                                   'A' + i, book.hidden == i + 1 ? "hidden" : "visible");
    }
    g_string_append(workbook, "</sheets></workbook>");
    return packing_zip((const char *[]){
        "[Content_Types].xml", "<Types/>", "_rels/.rels",
        "<Relationships>" RELATION("w", "officeDocument", "xl/book.xml") "</Relationships>",
        "xl/book.xml", workbook->str, "xl/_rels/book.xml.rels", relations, "xl/styles.xml", styles,
        "xl/strings.xml", strings, "xl/sheets/a.xml", sheets[0], "xl/sheets/b.xml", sheets[1],
        "xl/sheets/c.xml", sheets[2], NULL});
}

GBytes *
packing_ods(const char *tables)
{
    g_autofree char *content = g_strconcat(
        "<o:document-content xmlns:o='urn:o' xmlns:x='urn:x' xmlns='urn:t'><o:automatic-styles>"
        "<style name='gone'><table-properties display='false'/></style></o:automatic-styles>"
        "<o:body><o:spreadsheet>",
        tables, "</o:spreadsheet></o:body></o:document-content>", NULL);

    return packing_zip((const char *[]){"content.xml", content, NULL});
}

TuttiTable *
packing_try(GBytes *bytes, const TuttiReadOptions *options, GError **error)
{
    g_autoptr(GBytes) taken = bytes;

    keep_seed(
        tutti_file_format_of_bytes(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))->id,
        bytes);
    return tutti_table_read_bytes("file", taken, options, &(TuttiRun){.n_threads = 2}, error);
}

TuttiTable *
packing_read(GBytes *bytes, const TuttiReadOptions *options)
{
    g_autoptr(GError) error = NULL;
    TuttiTable *table = packing_try(bytes, options, &error);

    g_assert_no_error(error);
    return table;
}

void
packing_assert_refused(GBytes *bytes, const TuttiReadOptions *options, int code, const char *part)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(packing_try(bytes, options, &error));
    support_assert_contains(error->message, part);
    g_assert_error(error, TUTTI_ERROR, code);
}

void
packing_assert_table(GBytes *bytes, const TuttiReadOptions *options, const char *expected)
{
    g_autoptr(TuttiTable) table = packing_read(bytes, options);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < table->n_columns; i++) {
        g_autofree char *cells = reading_cells(&table->columns[i]);

        g_string_append_printf(text, "%s%s:%s=%s", i > 0 ? " " : "", table->columns[i].name,
                               tutti_column_type_id(table->columns[i].type), cells);
    }
    g_assert_cmpstr(text->str, ==, expected);
}
