/* Statistics files, NumPy arrays, zip archives, and the files that are only named. */
#include "engine/base/error.h"
#include "engine/table/formats/format.h"
#include "packing.h"
#include "support/support.h"

#include <readstat.h>

#define BYTES(literal) g_bytes_new(literal, sizeof(literal) - 1)
#define NPY(type, order, shape, data)                                                              \
    npy("{'descr': " type ", 'fortran_order': " order ", 'shape': " shape ", }\n", BYTES(data))

typedef struct {
    readstat_error_t (*begin)(readstat_writer_t *, void *, long);
    int version;
    readstat_compress_t compression;
    const char *date_format;
    double date; /* 1 February 2024. */
    const char *word;
} Program;

static ssize_t
append(const void *data, size_t size, void *file)
{
    g_byte_array_append(file, data, size);
    return (ssize_t)size;
}

/* `answer` is 1, 2, 9 or 3, with no label for the last. In SPSS 9 is declared missing, and
 * elsewhere it is written as .a. `age` has a label for one of its many values. */
static GBytes *
write_survey(Program program, int n_rows)
{
    gboolean is_spss = program.begin == readstat_begin_writing_sav,
             is_stata = program.begin == readstat_begin_writing_dta;
    GByteArray *file = g_byte_array_new();
    readstat_writer_t *writer = readstat_writer_init();
    readstat_variable_t *answer = readstat_add_variable(writer, "answer", READSTAT_TYPE_DOUBLE, 8);
    readstat_variable_t *age = readstat_add_variable(writer, "age", READSTAT_TYPE_DOUBLE, 8);
    readstat_variable_t *day = readstat_add_variable(writer, "day", READSTAT_TYPE_DOUBLE, 8);
    readstat_variable_t *word = readstat_add_variable(writer, "word", READSTAT_TYPE_STRING, 8);
    readstat_label_set_t *labels =
        readstat_add_label_set(writer, is_spss ? READSTAT_TYPE_DOUBLE : READSTAT_TYPE_INT32, "set");

    for (int code = 1; code <= 2 && (is_spss || is_stata); code++) {
        if (is_spss)
            readstat_label_double_value(labels, code, code == 1 ? "1 year" : "2 years");
        else
            readstat_label_int32_value(labels, code, code == 1 ? "1 year" : "2 years");
        readstat_variable_set_label_set(code == 1 ? answer : age, labels);
    }
    if (is_spss)
        readstat_variable_add_missing_double_range(answer, 8, 9);
    readstat_variable_set_format(day, program.date_format);
    readstat_set_data_writer(writer, append);
    readstat_writer_set_compression(writer, program.compression);
    if (program.version > 0)
        readstat_writer_set_file_format_version(writer, program.version);
    g_assert_cmpint(program.begin(writer, file, n_rows), ==, READSTAT_OK);
    for (int row = 0; row < n_rows; row++) {
        g_assert_cmpint(readstat_begin_row(writer), ==, READSTAT_OK);
        if (row % 4 == 2 && !is_spss)
            readstat_insert_tagged_missing_value(writer, answer, is_stata ? 'a' : 'A');
        else
            readstat_insert_double_value(writer, answer, (double[]){1, 2, 9, 3}[row % 4]);
        readstat_insert_double_value(writer, age, row + 2);
        readstat_insert_double_value(writer, day, program.date);
        readstat_insert_string_value(writer, word, row + 1 < n_rows ? program.word : "Total");
        readstat_end_row(writer);
    }
    g_assert_cmpint(readstat_end_writing(writer), ==, READSTAT_OK);
    readstat_writer_free(writer);
    return g_byte_array_free_to_bytes(file);
}

static void
test_statistics(void)
{
    const Program programs[] = {
        {readstat_begin_writing_sav, 0, READSTAT_COMPRESS_ROWS, "ADATE10", 13926124800, "서울"},
        {readstat_begin_writing_sav, 3, READSTAT_COMPRESS_BINARY, "DATETIME20", 13926124800,
         "서울"},
        {readstat_begin_writing_dta, 118, READSTAT_COMPRESS_NONE, "%td", 23407, "서울"},
        {readstat_begin_writing_dta, 117, READSTAT_COMPRESS_NONE, "%tm", 769, "서울"},
        {readstat_begin_writing_dta, 114, READSTAT_COMPRESS_NONE, "%tc", 2022364800000, "서울"},
        {readstat_begin_writing_sas7bdat, 0, READSTAT_COMPRESS_ROWS, "YYMMDD", 23407, "서울"},
        {readstat_begin_writing_xport, 5, READSTAT_COMPRESS_NONE, "DATETIME20", 2022364800, "서울"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autoptr(GBytes) whole = write_survey(programs[i], 20);
        g_autoptr(TuttiTable) table = packing_read(g_bytes_ref(whole), NULL);
        const TuttiColumn *answer = &table->columns[0];
        g_autofree char *first = tutti_column_dup_text(answer, 0),
                        *last = tutti_column_dup_text(answer, 19);

        g_assert_cmpuint(table->n_rows, ==, 20);
        g_assert_cmpint(answer->type, ==, i < 5 ? TUTTI_COLUMN_CATEGORY : TUTTI_COLUMN_NUMBER);
        g_assert_cmpstr(first, ==, i < 5 ? "1 year" : "1");
        g_assert_cmpstr(last, ==, "3");
        g_assert_cmpuint(answer->n_missing, ==, 5);
        support_assert_note(table->notes, 0, "5 cells hold codes");
        g_assert_cmpint(table->columns[1].type, ==, TUTTI_COLUMN_NUMBER);
        g_assert_cmpfloat(table->columns[1].numbers[0], ==, 2);
        g_assert_cmpint(table->columns[2].type, ==, TUTTI_COLUMN_DATE);
        g_assert_cmpfloat(table->columns[2].numbers[0], ==, 1706745600);
        g_assert_cmpstrv(table->columns[3].levels, ((const char *[]){"Total", "서울", NULL}));
        if (i < 6)
            packing_assert_refused(
                g_bytes_new_from_bytes(whole, 0, g_bytes_get_size(whole) * 3 / 4), NULL,
                TUTTI_ERROR_INPUT, "damaged");
    }
}

static void
test_statistics_options(void)
{
    Program old = {readstat_begin_writing_dta, 114, READSTAT_COMPRESS_NONE, "%9.0g", 1,
                   "\274\255\277\357"};
    g_auto(TuttiReadOptions) options = {g_strdup("CP949")};

    packing_assert_refused(write_survey(old, 2), NULL, TUTTI_ERROR_ENCODING, "encoding");
    tutti_read_options_set_type(&options, "answer", TUTTI_COLUMN_NUMBER);
    packing_assert_table(
        write_survey(old, 2), &options,
        "answer:number=1|2 age:category=2 years|3 day:number=1|1 word:category=서울|Total");
}

static GBytes *
npy(const char *header, GBytes *data)
{
    g_autoptr(GBytes) taken = data;
    GString *file = g_string_new_len("\223NUMPY\1\0", 8);

    g_string_append_len(file, (char[]){(char)strlen(header), 0}, 2);
    g_string_append_len(g_string_append(file, header), g_bytes_get_data(taken, NULL),
                        (gssize)g_bytes_get_size(taken));
    return g_string_free_to_bytes(file);
}

static void
test_npy(void)
{
    packing_assert_table(NPY("'<f8'", "False", "(3,)",
                             "\0\0\0\0\0\0\370\177"
                             "\0\0\0\0\0\0\340\77"
                             "\0\0\0\0\0\0\370\177"),
                         NULL, "Column 1:number=|0.5|");
    packing_assert_table(NPY("'>f4'", "False", "(2, 1)",
                             "\77\300\0\0"
                             "\300\040\0\0"),
                         NULL, "Column 1:number=1.5|-2.5");
    packing_assert_table(NPY("'<f2'", "False", "(2,)",
                             "\0\076"
                             "\0\264"),
                         NULL, "Column 1:number=1.5|-0.25");
    packing_assert_table(NPY("'>i2'", "False", "(3, 2)", "\0\0\0\1\0\2\0\3\1\0\377\376"), NULL,
                         "Column 1:number=0|2|256 Column 2:number=1|3|-2");
    packing_assert_table(NPY("'|u1'", "True", "(3, 2)", "\0\1\2\3\4\5"), NULL,
                         "Column 1:number=0|1|2 Column 2:number=3|4|5");
    packing_assert_table(NPY("'|b1'", "False", "(2,)", "\1\0"), NULL,
                         "Column 1:category=TRUE|FALSE");
    packing_assert_table(NPY("'<U2'", "False", "(2,)",
                             "n\0\0\0o\0\0\0"
                             "\010\306\0\0\0\0\0\0"),
                         NULL, "Column 1:category=no|예");
    packing_assert_refused(NPY("'|O'", "False", "(2,)", "\200\004"), NULL, TUTTI_ERROR_INPUT,
                           "pickled");
    packing_assert_refused(NPY("'|u1'", "False", "(1, 2, 2)", "\1\2\3\4"), NULL, TUTTI_ERROR_INPUT,
                           "one or two dimensions");
    packing_assert_refused(NPY("[('a', '<f8')]", "False", "(1,)", "12345678"), NULL,
                           TUTTI_ERROR_INPUT, "plain numbers");
    packing_assert_refused(NPY("'<f8'", "False", "(4611686018427387904, 4)", "12345678"), NULL,
                           TUTTI_ERROR_INPUT, "cut short");
}

static void
test_zip(void)
{
    const char *one[] = {"__MACOSX/._a.csv",    "junk", "README.txt", "Hello", "data/a.csv",
                         "a;b\n1,5;\274\255\n", NULL};
    const char *two[] = {"train.csv", "a\n1\n", "test.csv", "b\n2\n", NULL};

    packing_assert_refused(packing_zip(one), NULL, TUTTI_ERROR_ENCODING, "Line 2");
    packing_assert_table(packing_zip(one), &(TuttiReadOptions){"CP949"},
                         "a:number=1.5 b:category=서");
    packing_assert_refused(packing_zip(two), NULL, TUTTI_ERROR_SHEET, "“train.csv”, “test.csv”");
    packing_assert_table(packing_zip(two), &(TuttiReadOptions){.sheet = "test.csv"}, "b:number=2");
    packing_assert_table(packing_zip_one("arr_0.npy", NPY("'|u1'", "False", "(2,)", "\1\2")), NULL,
                         "Column 1:number=1|2");
    packing_assert_refused(packing_zip_one("inner.zip", packing_zip(two)), NULL, TUTTI_ERROR_INPUT,
                           "another archive");
}

static void
test_named(void)
{
    const struct {
        GBytes *bytes;
        const char *words;
    } files[] = {
        {BYTES("\320\317\021\340...W\0o\0r\0k\0b\0o\0o\0k\0\0"), "(xls)"},
        {BYTES("\320\317\021\340...E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k"), "password"},
        {BYTES("PAR1\025\004"), "read_parquet()"},
        {BYTES("\200\004\225"), "pickle or joblib"},
        {BYTES("x\001\001\003\0\374\377\200\004."), "pickle or joblib"},
        {BYTES("X\n\0\0\0\3"), "write.csv()"},
        {BYTES(" [{\"a\": 1}]"), "JSON"},
        {BYTES("<html><table>"), "web page"},
        {BYTES("{\n \"learner\": {"), "--model-file"},
        {BYTES("tree\nversion=v4\n"), "--model-file"},
        {packing_zip((const char *[]){"[Content_Types].xml", "", "xl/workbook.bin", "", NULL}),
         "(xlsb)"},
        {packing_zip((const char *[]){"Index/Document.iwa", "", NULL}), "Numbers"},
        {packing_zip((const char *[]){"[Content_Types].xml", "", "word/document.xml", "", NULL}),
         "a document"},
        {packing_zip((const char *[]){"content.xml", "?", "META-INF/manifest.xml",
                                      "<m><encryption-data/></m>", NULL}),
         "password"},
    };
    const char *texts[] = {"x^2,y\n1,2\n",  "tree\noak\n", "PAR1,b\n", "MATLAB score\n1\n",
                           "<5,5-9\n1,2\n", "{a},b\n",     "X\n1\n",   ""};

    for (guint i = 0; i < G_N_ELEMENTS(files); i++)
        packing_assert_refused(files[i].bytes, NULL, TUTTI_ERROR_INPUT, files[i].words);
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        g_assert_cmpstr(tutti_file_format_of_bytes(texts[i], strlen(texts[i]))->id, ==, "text");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/statistics", test_statistics);
    g_test_add_func("/formats/statistics-options", test_statistics_options);
    g_test_add_func("/formats/npy", test_npy);
    g_test_add_func("/formats/zip", test_zip);
    g_test_add_func("/formats/named", test_named);
    return g_test_run();
}
