/* Workbooks in and out of the command line. */
#include "cli/run.h"
#include "engine/base/error.h"
#include "engine/table/read.h"
#include "present/export/table-file.h"

#include <xlsxwriter.h>
#include <zip.h>

/* Each sheet has the column `id` and one more, which is 10 × id plus the sheet's number. */
static void
write_book(const char *name, const char *const *columns)
{
    g_autofree char *path = support_scratch_path(name);
    lxw_workbook *book = workbook_new(path);

    for (int i = 0; columns[i] != NULL; i += 2) {
        lxw_worksheet *sheet = workbook_add_worksheet(book, columns[i]);

        worksheet_write_string(sheet, 0, 0, "id", NULL);
        worksheet_write_string(sheet, 0, 1, columns[i + 1], NULL);
        for (int row = 1; row <= 20; row++) {
            worksheet_write_number(sheet, row, 0, row, NULL);
            worksheet_write_number(sheet, row, 1, 10 * row + 0.5 + i / 2.0, NULL);
        }
    }
    g_assert_cmpint(workbook_close(book), ==, LXW_NO_ERROR);
}

static char *
read_sheet_xml(const char *name)
{
    g_autofree char *path = support_scratch_path(name);
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    zip_file_t *member = zip_fopen(zip, "xl/worksheets/sheet1.xml", 0);
    char *xml = g_malloc0(1 << 16);

    g_assert_cmpint(zip_fread(member, xml, (1 << 16) - 1), >, 0);
    zip_fclose(member);
    zip_discard(zip);
    return xml;
}

static void
test_sheets(void)
{
    g_autoptr(Run) run = NULL;
    g_autoptr(Run) same_book = NULL;

    write_book("book.xlsx", (const char *[]){"truth", "y", "예측", "prediction", NULL});
    write_book("other.xlsx",
               (const char *[]){"a", "prediction", "b", "prediction", "c", "prediction", NULL});
    run_fails(1, "inspect book.xlsx", "“truth”, “예측”");
    run_fails(1, "inspect book.xlsx --sheet nothing", "--sheet NAME");
    run = run_cli(0, "compare --data book.xlsx --outputs other.xlsx --sheet 1 --for other.xlsx "
                     "--sheet c --json");
    g_assert_cmpfloat(run_metric(run, "other", "mse"), ==, 4);
    same_book = run_cli(0, "compare --data book.xlsx --outputs book.xlsx --for --data --sheet "
                           "truth --for --outputs --sheet 2 --json");
    g_assert_cmpfloat(run_metric(same_book, "book", "mse"), ==, 1);
}

static void
test_folder(void)
{
    g_autoptr(Run) run = NULL;

    scratch_write("all/~$train.xlsx", "locked");
    write_book("all/train.xlsx", (const char *[]){"one", "y", NULL});
    write_book("all/oof.xlsx", (const char *[]){"one", "prediction", NULL});
    run = run_cli(0, "compare all --json");
    g_assert_cmpfloat(run_metric(run, "oof", "mse"), ==, 0);
}

static void
test_export(void)
{
    g_autofree char *xml = NULL, *scores = NULL;

    scratch_write(
        "a.csv",
        "id,y,prediction\n007,예,예\n=1+1,아니요,예\n1e5,예,예\n\"a,\"\"b\"\"\",아니요,아니요\n"
        "<r>x</r>,예,예\n_x0041_,아니요,아니요\n12,예,예\n");
    run_free(run_cli(0, "compare --outputs a.csv --predictions p.XLSX --scores s.xlsx"));
    xml = read_sheet_xml("p.XLSX");
    for (const char *const *cell =
             (const char *[]){"007", "=1+1", "1e5", "a,\"b\"", "_x003C_r&gt;x&lt;/r&gt;",
                              "_x005F_x0041_", "12", "아니요", NULL};
         *cell != NULL; cell++) {
        g_autofree char *expected = g_strdup_printf("<is><t>%s</t></is>", *cell);

        support_assert_contains(xml, expected);
    }
    g_assert_null(strstr(xml, "<f>"));
    /* Six of seven are right. */
    scores = read_sheet_xml("s.xlsx");
    support_assert_contains(scores, "<v>0.857142857142857");
}

static void
test_export_limits(void)
{
    g_autofree char *path = support_scratch_file("old.xlsx", "earlier"),
                    *long_cell = g_strnfill(32768, 'a');
    g_autoptr(GString) csv = g_string_new("n\n");
    g_autoptr(GError) error = NULL;

    for (int row = 0; row < 1048576; row++)
        g_string_append(csv, "1\n");
    g_assert_false(tutti_table_file_replace(path, csv, NULL, &error));
    support_assert_contains(error->message, "1,048,576 rows");
    g_clear_error(&error);
    g_string_printf(csv, "n\n%s\n", long_cell);
    g_assert_false(tutti_table_file_replace(path, csv, NULL, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_LIMIT);
    scratch_assert("old.xlsx", "earlier");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/workbooks/sheets", test_sheets);
    g_test_add_func("/cli/workbooks/folder", test_folder);
    g_test_add_func("/cli/workbooks/export", test_export);
    g_test_add_func("/cli/workbooks/export-limits", test_export_limits);
    return g_test_run();
}
