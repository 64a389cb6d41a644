/* xlsx and ods. */
#include "engine/base/error.h"
#include "packing.h"
#include "reading.h"
#include "support/support.h"

#define DATA(rows) "<sheetData>" rows "</sheetData>"
#define ROW(cells) "<row>" cells "</row>"
#define T(text) "<c t='inlineStr'><is><t>" text "</t></is></c>"
#define N(value) "<c><v>" value "</v></c>"
#define S(style, value) "<c " style "><v>" value "</v></c>"
#define GAP "<c/>"
#define MERGE(range) "<mergeCell ref='" range "'/>"
#define SMALL(name) DATA(ROW(T(name) T("y")) ROW(N("1") N("2.5")) ROW(N("3") N("4.5")))
#define NOTES DATA(ROW(T("Read me")) ROW(T("Made in May")))

#define O_TABLE(attributes, rows) "<table " attributes ">" rows "</table>"
#define O_ROW(cells) "<table-row>" cells "</table-row>"
#define O_T(text) "<table-cell o:value-type='string'><p>" text "</p></table-cell>"
#define O_V(type, attribute, value)                                                                \
    "<table-cell o:value-type='" type "' o:" attribute "='" value "'><p>shown</p></table-cell>"
#define O_N(value) O_V("float", "value", value)

static GBytes *
sheet(const char *xml)
{
    return packing_xlsx((PackingXlsx){{xml}});
}

static void
test_twin(void)
{
    g_autoptr(TuttiTable) twin =
        reading_of("Sales in May,,,\n,,,\nid,\"unit price\",city,code\n,(kg),,\n"
                   "1,2.5,Seoul,007\n2,#N/A,seoul,012\n,,,\n3,4.25,Seoul,100\n"
                   "4,1.5,\"a \"\"b\"\"\",7\nTotal,8.25,,\n,,,\nSource: the till,,,\n");
    g_autoptr(TuttiTable) table = packing_read(
        sheet(DATA(ROW(T("Sales in May")) ROW("") ROW(T("id") T("unit&#10;price") T("city") T(
            "code")) ROW(GAP T("(kg)")) ROW(N("1") N("2.5") T("Seoul") T("007"))
                       ROW(N("2") "<c t='e'><f>1/0</f><v>#SPILL!</v></c>" T("seoul") T("012"))
                           ROW("") ROW(N("3") "<c><f>A1</f><v>4.25</v></c>" T("Seoul") N("100"))
                               ROW(N("4") N("1.5") T("a \"b\"") N("7"))
                                   ROW(T("Total") "<c><f>SUM(B:B)</f><v/></c>") ROW("")
                                       ROW(T("Source: the till"))) MERGE("A1:D1")),
        NULL);

    g_assert_cmpuint(table->n_rows, ==, 4);
    g_assert_cmpuint(table->n_columns, ==, twin->n_columns);
    g_assert_cmpuint(table->notes->len, ==, twin->notes->len);
    for (guint i = 0; i < table->notes->len; i++)
        g_assert_cmpvariant(table->notes->pdata[i], twin->notes->pdata[i]);
    for (guint i = 0; i < table->n_columns; i++) {
        g_autofree char *own = reading_cells(&table->columns[i]),
                        *other = reading_cells(&twin->columns[i]);

        g_assert_cmpstr(table->columns[i].name, ==, twin->columns[i].name);
        g_assert_cmpint(table->columns[i].type, ==, twin->columns[i].type);
        g_assert_cmpstr(own, ==, other);
    }
    /* A line is a row of the sheet, whatever line breaks its cells hold. */
    g_assert_cmpuint(tutti_table_line(table, 2), ==, 8);
}

static void
test_typed_numbers(void)
{
    static const char mixed[] = DATA(ROW(T("a") T("b") T("c")) ROW(
        N("1.234") T("1.234") N("1.5E+20")) ROW(N("2.345") T("2,5") N("0.30000000000000004")));
    static const char expected[] =
        "a:number=1.234|2.345 b:number=1234|2.5 c:number=1.5e+20|0.30000000000000004";

    packing_assert_table(sheet(mixed), NULL, expected);
    packing_assert_table(sheet(mixed), &(TuttiReadOptions){.decimal_mark = ',', .separator = ';'},
                         expected);
    packing_assert_table(
        sheet(DATA(ROW(T("id") T("code") T("size") T("n")) ROW(
            N("12345678901234567") T("007") N("5.0999999999999996") S(STYLE_POSTCODE, "501"))
                       ROW(N("12345678901234568") T("7.0") T("big") S(STYLE_POSTCODE, "10001"))
                           ROW(N("3") T("8") T("big") S(STYLE_DAYS, "3")))),
        NULL,
        "id:text=12345678901234567|12345678901234568|3 code:number=007|7.0|8 "
        "size:category=5.1|big|big n:number=00501|10001|3");
}

static void
test_percentages(void)
{
    g_autoptr(TuttiTable) table =
        packing_read(sheet(DATA(ROW(T("p")) ROW(S(STYLE_PERCENT, "0.123456789"))
                                    ROW(S(STYLE_PERCENT, "1.2")) ROW(T("45%")))),
                     NULL);
    g_autofree char *cells = reading_cells(&table->columns[0]);

    g_assert_cmpstr(cells, ==, "0.123456789|1.2|0.45");
    g_assert_true(table->columns[0].notation.is_share);
}

static void
test_dates(void)
{
    static const char dates[] = DATA(
        ROW(T("when") T("at")) ROW(S(STYLE_DATE, "45323") S(STYLE_TIME, "0.5"))
            ROW(S(STYLE_OWN_DATE, "45323.749999999993") S(STYLE_TIME, "1.25"))
                ROW(S(STYLE_DATE, "59") S("t='b'", "1")) ROW(S("t='d'", "2021-03-04T05:06:07.5Z")));

    packing_assert_table(
        sheet(dates), &(TuttiReadOptions){.date_order = TUTTI_DATES_DAY_FIRST},
        "when:date=2024-02-01|2024-02-01 18:00:00|1900-02-28|2021-03-04 05:06:07.500 "
        "at:category=12:00:00|30:00:00|TRUE|");
    packing_assert_table(
        packing_xlsx((PackingXlsx){{dates}, .settings = "<workbookPr date1904='1'/>"}), NULL,
        "when:date=2028-02-02|2028-02-02 18:00:00|1904-02-29|2021-03-04 05:06:07.500 "
        "at:category=12:00:00|30:00:00|TRUE|");
}

static void
test_strings(void)
{
    PackingXlsx book = {
        {DATA(ROW(S("t='s'", "0") T("n")) ROW(S("t='s'", "1") N("1")) ROW(S("t='s'", "2") N("2")))},
        "<si><t>이름</t><rPh><t>ireum</t></rPh></si><si><r><t>a &amp; "
        "</t></r><r><rPr/><t>b</t></r></si>"
        "<si><t>x_x000D_\ny\t_x005F_x0041_</t></si>"};

    packing_assert_table(packing_xlsx(book), NULL,
                         "이름:category=a & b|x\ny\t_x0041_ n:number=1|2");
    book.strings = "<si><t>only</t></si>";
    packing_assert_refused(packing_xlsx(book), NULL, TUTTI_ERROR_INPUT, "damaged");
}

static void
test_merged_cells(void)
{
    packing_assert_table(
        sheet(DATA(ROW(T("region") T("n") T("score")) ROW(GAP GAP T("math") T("art"))
                       ROW(T("north") N("5") N("1.5") N("2.5")) ROW(GAP N("6") N("3.5") N("4.5"))
                           ROW(T("south") N("7") N("5.5") N("6.5"))) MERGE("A3:A4") MERGE("A1:A2")
                  MERGE("B1:B2") MERGE("C1:D1")),
        NULL,
        "region:category=north|north|south n:number=5|6|7 math:number=1.5|3.5|5.5 "
        "art:number=2.5|4.5|6.5");
    packing_assert_table(sheet(DATA(ROW(T("name") T("weight") T("height"))
                                        ROW(GAP T("(kg)") T("(m)")) ROW(T("a") N("50.5") N("1.5"))
                                            ROW(T("b") N("60.5") N("1.7"))) MERGE("A1:A2")),
                         NULL, "name:category=a|b weight:number=50.5|60.5 height:number=1.5|1.7");
}

static void
test_formulas_without_results(void)
{
    PackingXlsx zeros = {
        {DATA(ROW(T("a") T("b")) ROW(N("1") "<c><f>A2</f><v>0</v></c>") ROW(N("2") N("3")))}};

    packing_assert_refused(
        sheet(DATA(ROW(T("a") T("b")) ROW(N("1") N("2")) ROW(N("3") "<c><f>A3</f><v></v></c>"))),
        NULL, TUTTI_ERROR_INPUT, "Cell B3");
    packing_assert_table(packing_xlsx(zeros), NULL, "a:number=1|2 b:number=0|3");
    zeros.settings = "<calcPr fullCalcOnLoad='1'/>";
    packing_assert_refused(packing_xlsx(zeros), NULL, TUTTI_ERROR_INPUT, "Cell B2");
}

static void
test_sheets(void)
{
    PackingXlsx book = {{NOTES, SMALL("b"), SMALL("c")}};
    g_autoptr(GBytes) bytes = packing_xlsx(book);
    g_autofree char *path = support_scratch_path("book.xlsx");
    g_auto(GStrv) listed = NULL;
    g_autoptr(TuttiTable) table = NULL;

    packing_assert_refused(packing_xlsx(book), NULL, TUTTI_ERROR_SHEET, "tables: “B”, “C”.");
    packing_assert_refused(packing_xlsx(book), &(TuttiReadOptions){.sheet = "4"}, TUTTI_ERROR_SHEET,
                           "It has “A”, “B”, “C”.");
    packing_assert_table(packing_xlsx(book), &(TuttiReadOptions){.sheet = "c"},
                         "c:number=1|3 y:number=2.5|4.5");
    packing_assert_table(packing_xlsx(book), &(TuttiReadOptions){.sheet = "2"},
                         "b:number=1|3 y:number=2.5|4.5");
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                      (gssize)g_bytes_get_size(bytes), NULL));
    listed = tutti_table_list_sheets(path, NULL);
    g_assert_cmpstrv(listed, ((const char *[]){"B", "C", "A", NULL}));

    book.hidden = 2;
    table = packing_read(packing_xlsx(book), NULL);
    g_assert_cmpstr(table->dialect.sheet, ==, "C");
    support_assert_note(table->notes, 0, "The sheet “C” was read");
    packing_assert_refused(sheet(DATA("")), NULL, TUTTI_ERROR_INPUT, "no rows");
}

static void
test_ods(void)
{
    static const char tables[] = O_TABLE("name='old' style-name='gone'",
                                         O_ROW(O_T("a") O_T("b")) O_ROW(O_N("1") O_N("2")))
        O_TABLE(
            "name='1'",
            "<table-header-rows>" O_ROW(O_T("k") O_T("x") O_T("when") O_T(
                "at")) "</table-header-rows>" O_ROW("<table-cell "
                                                    "number-rows-spanned='2'><o:annotation><p>no</"
                                                    "p></o:annotation><p>a<s "
                                                    "c='2'/><span>b</span></p><p>c</p></"
                                                    "table-cell>" O_N("1.234")
                                                        O_V("date", "date-value", "2024-02-01") O_V(
                                                            "time", "time-value", "PT10H05M01S"))
                O_ROW(
                    "<covered-table-cell/>" O_V("currency", "value", "2") O_V("date", "date-value",
                                                                              "2024-02-02T06:00:00")
                        O_V("boolean", "boolean-value",
                            "true")) "<table-row number-rows-repeated='2'><table-cell "
                                     "number-columns-repeated='2' o:value-type='string' "
                                     "x:value-type='error' "
                                     "formula='of:=1/0'><p>Err:502</p></table-cell><table-cell/"
                                     ">" O_T("z") "<table-cell "
                                                  "number-columns-repeated='16000'/></table-row>"
                                                  "<table-row "
                                                  "number-rows-repeated='1048000'><table-cell "
                                                  "number-columns-repeated='16384'/></table-row>");
    static const char expected[] =
        "k:category=a  b\nc|a  b\nc|| x:number=1.234|2|| "
        "when:date=2024-02-01|2024-02-02 06:00:00|| at:category=10:05:01|TRUE|z|z";

    packing_assert_table(packing_ods(tables), NULL, expected);
    /* A name wins over a place. */
    packing_assert_table(packing_ods(tables), &(TuttiReadOptions){.sheet = "1"}, expected);
    packing_assert_table(packing_ods(tables), &(TuttiReadOptions){.sheet = "old"},
                         "a:number=1 b:number=2");
}

/* Large enough to be unpacked on a second thread. */
static void
test_long_sheet(void)
{
    g_autoptr(GString) xml = g_string_new("<sheetData>" ROW(T("x") T("label")));
    g_autoptr(TuttiTable) table = NULL;

    for (int row = 0; row < 20000; row++)
        g_string_append_printf(xml, ROW(N("%d.5") T("l%d")), row, row % 7);
    table = packing_read(sheet(g_string_append(xml, "</sheetData>")->str), NULL);
    g_assert_cmpuint(table->n_rows, ==, 20000);
    for (gsize row = 0; row < table->n_rows; row++)
        g_assert_true(table->columns[0].numbers[row] == row + 0.5 &&
                      table->columns[1].codes[row] == (int)row % 7);
    packing_assert_refused(packing_xlsx((PackingXlsx){{xml->str, xml->str}}), NULL,
                           TUTTI_ERROR_SHEET, "several");
}

/* The figures are LibreOffice's. */
static void
test_samples(void)
{
    static const struct {
        const char *file;
        char *sheet;
        gsize n_rows;
        guint column;
        const char *first;
    } samples[] = {
        {"datasets.xlsx", "quakes", 1000, 0, "-20.42"},
        {"date.xlsx", NULL, 3, 0, "2021-01-01"},
        {"date_1904.xlsx", NULL, 3, 0, "2021-01-01"},
        {"date.ods", NULL, 4, 0, "2021-01-01"},
        {"geometry.xlsx", NULL, 3, 2, "D4"},
        {"nonstandard-xml-ns-prefix.xlsx", NULL, 2, 0, "1"},
        {"iris.sav", NULL, 150, 4, "setosa"},
        {"iris.dta", NULL, 150, 0, "5.1"},
        {"iris.sas7bdat", NULL, 150, 1, "3.5"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *name = g_build_filename("workbooks", samples[i].file, NULL);
        g_autofree char *path = support_sample(name), *first = NULL;
        g_autoptr(TuttiTable) table = NULL;

        if (path == NULL)
            return;
        table = tutti_table_read(path, &(TuttiReadOptions){.sheet = samples[i].sheet}, NULL, NULL);
        g_assert_cmpuint(table->n_rows, ==, samples[i].n_rows);
        first = tutti_column_dup_text(&table->columns[samples[i].column], 0);
        g_assert_cmpstr(first, ==, samples[i].first);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/workbooks/twin", test_twin);
    g_test_add_func("/workbooks/typed-numbers", test_typed_numbers);
    g_test_add_func("/workbooks/percentages", test_percentages);
    g_test_add_func("/workbooks/dates", test_dates);
    g_test_add_func("/workbooks/strings", test_strings);
    g_test_add_func("/workbooks/merged-cells", test_merged_cells);
    g_test_add_func("/workbooks/formulas-without-results", test_formulas_without_results);
    g_test_add_func("/workbooks/sheets", test_sheets);
    g_test_add_func("/workbooks/ods", test_ods);
    g_test_add_func("/workbooks/long-sheet", test_long_sheet);
    g_test_add_func("/workbooks/samples", test_samples);
    return g_test_run();
}
