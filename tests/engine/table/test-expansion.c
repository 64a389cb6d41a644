/* Small files that stand for huge ones, or point outside themselves. */
#include "engine/base/error.h"
#include "packing.h"
#include "support/support.h"

#include <sys/resource.h>

#define ADDRESS_SPACE ((rlim_t)700 << 20)
#define ROWS                                                                                       \
    "<row><c t='str'><v>a</v></c><c "                                                              \
    "t='str'><v>b</v></c></row><row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></"        \
    "c><c><v>4</v></c></row>"
#define CELL(repeats)                                                                              \
    "<table-cell o:value-type='float' o:value='1' number-columns-repeated='" repeats "'/>"

static char *
repeat(const char *before, const char *piece, guint count, const char *after)
{
    GString *text = g_string_new(before);

    for (guint i = 0; i < count; i++)
        g_string_append(text, piece);
    return g_string_free(g_string_append(text, after), FALSE);
}

static void
assert_sheet_refused(const char *xml, const char *strings, int code, const char *part)
{
    packing_assert_refused(packing_xlsx((PackingXlsx){{xml}, strings}), NULL, code, part);
}

/* Makes an archive's only member state another size than it has. */
static GBytes *
misstate_size(GBytes *archive, guint32 stated)
{
    gsize size;
    char *data = g_bytes_unref_to_data(archive, &size);

    stated = GUINT32_TO_LE(stated);
    memcpy((char *)memmem(data, size, "PK\001\002", 4) + 24, &stated, sizeof stated);
    return g_bytes_new_take(data, size);
}

static void
check_xml(void)
{
    g_autofree char *deep = repeat("", "<a>", 100000, "");
    g_autofree char *deep_cell = repeat("<table><table-row><table-cell><p>", "<span>", 100000, "");
    g_autofree char *secret = support_scratch_file("secret.txt", "hidden");
    g_autofree char *outside =
        g_strdup_printf("<!DOCTYPE worksheet [<!ENTITY e SYSTEM '%s'>]>", secret);
    g_autoptr(GString) wide = g_string_new("<a");
    const char *prologues[] = {outside,
                               "<!DOCTYPE worksheet [<!ENTITY d 'dddd'><!ENTITY e '&d;&d;&d;'>]>"};

    assert_sheet_refused(deep, NULL, TUTTI_ERROR_LIMIT, "nested too deeply");
    packing_assert_refused(packing_ods(deep_cell), NULL, TUTTI_ERROR_LIMIT, "nested too deeply");
    for (int i = 0; i < 50000; i++)
        g_string_append_printf(wide, " a%d=''", i);
    assert_sheet_refused(g_string_append(wide, "/>")->str, NULL, TUTTI_ERROR_LIMIT,
                         "too many attributes");
    for (guint i = 0; i < G_N_ELEMENTS(prologues); i++)
        packing_assert_refused(
            packing_xlsx((PackingXlsx){
                {"<sheetData>" ROWS "<row><c t='str'><v>&e;</v></c></row></sheetData>"},
                .prologue = prologues[i]}),
            NULL, TUTTI_ERROR_LIMIT, "document type");
    assert_sheet_refused("<sheetData>" ROWS "<row><c><v>5", NULL, TUTTI_ERROR_INPUT, "damaged");
    assert_sheet_refused("<sheetData>" ROWS "<row r='1'><c><v>5</v></c></row></sheetData>", NULL,
                         TUTTI_ERROR_INPUT, "damaged");
}

static void
check_sizes(void)
{
    g_autofree char *word = repeat("<si><t>", "0123456789", 100000, "</t></si>");
    g_autofree char *longer = repeat("<si><t>", "0123456789", 110000, "</t></si>");
    g_autofree char *uses =
        repeat("<sheetData>", "<row><c t='s'><v>0</v></c></row>", 10000, "</sheetData>");

    assert_sheet_refused(uses, word, TUTTI_ERROR_LIMIT, "unpacks to far more");
    assert_sheet_refused(uses, longer, TUTTI_ERROR_LIMIT, "1 MiB");
    packing_assert_refused(misstate_size(packing_ods(""), 4000000000U), NULL, TUTTI_ERROR_LIMIT,
                           "unpacks to far more");
    packing_assert_refused(misstate_size(packing_ods(""), 100), NULL, TUTTI_ERROR_INPUT, "damaged");
    packing_assert_refused(
        misstate_size(packing_zip((const char *[]){"a.csv", "a\n1\n2\n3\n", NULL}), 4), NULL,
        TUTTI_ERROR_INPUT, "damaged");
    packing_assert_refused(packing_ods("<table><table-row number-rows-repeated='1000000'>" CELL(
                               "10000") "</table-row></table>"),
                           NULL, TUTTI_ERROR_LIMIT, "unpacks to far more");
    packing_assert_refused(
        packing_ods("<table><table-row>" CELL("99999999999") "</table-row></table>"), NULL,
        TUTTI_ERROR_LIMIT, "20,000 columns");
    packing_assert_refused(
        packing_ods("<table><table-row number-rows-repeated='99999999999'/><table-row>" CELL(
            "1") "</table-row></table>"),
        NULL, TUTTI_ERROR_LIMIT, "rows, which is the limit");
    packing_assert_table(
        packing_xlsx((PackingXlsx){
            {"<sheetData>" ROWS "<row r='1048576'><c r='XFD1048576'><v>9</v></c></row></sheetData>"
             "<mergeCell ref='C5:XFC1048570'/>"}}),
        NULL, "a:number=1|3| b:number=2|4| Column 3:number=||9");
}

static void
test_under_cap(gconstpointer check)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
        g_test_trap_assert_passed();
        return;
    }
    /* Sanitizers reserve more address space than the cap allows. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    g_assert_no_errno(setrlimit(RLIMIT_AS, &(struct rlimit){ADDRESS_SPACE, ADDRESS_SPACE}));
#endif
    ((GTestFunc)check)();
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/expansion/xml", check_xml, test_under_cap);
    g_test_add_data_func("/expansion/sizes", check_sizes, test_under_cap);
    return g_test_run();
}
