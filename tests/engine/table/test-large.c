/* What only large files show: decisions made late, previews, cancelling and the limits. */
#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "reading.h"
#include "support/support.h"

#include <sys/resource.h>
#include <unistd.h>

#define N_ROWS 300000
#define ADDRESS_SPACE (1 << 30)

static char *
repeat(const char *before, const char *part, gsize count, const char *after)
{
    GString *text = g_string_new(before);

    for (gsize i = 0; i < count; i++)
        g_string_append(text, part);
    return g_string_free(g_string_append(text, after), FALSE);
}

static void
assert_refused(const char *text, TuttiError code, const char *part)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(reading_try(text, NULL, 2, &error));
    g_assert_error(error, TUTTI_ERROR, (int)code);
    support_assert_contains(error->message, part);
}

static void
test_last_row_decides_mark(void)
{
    g_autofree char *text = repeat("a;b\n", "1.250;7\n", N_ROWS, "3;0,5\n");
    g_autoptr(TuttiTable) table = reading_of(text);

    g_assert_cmpfloat(table->columns[0].numbers[0], ==, 1250);
    g_assert_cmpfloat(table->columns[1].numbers[N_ROWS], ==, 0.5);
    g_assert_true(table->dialect.decimal_mark == ',');
}

static void
test_late_words_keep_early_spellings(void)
{
    g_autofree char *start = repeat("a,b\n", "1.50,7\n", N_ROWS, "");
    g_autofree char *text = repeat(start, "tall,8\n", N_ROWS, "");
    g_autoptr(TuttiTable) table = reading_of(text);

    g_assert_cmpuint(table->columns[0].n_levels, ==, 2);
    g_assert_cmpstr(table->columns[0].levels[table->columns[0].codes[0]], ==, "1.50");
    g_assert_cmpfloat(table->columns[1].numbers[N_ROWS], ==, 8);
}

static void
test_first_fault_is_reported(void)
{
    g_autofree char *start = repeat("a,b\n", "1.25,700\n", N_ROWS, "1,2,3\n");
    g_autofree char *wide = repeat(start, "1.25,700\n", N_ROWS, "4,5,6\n");
    g_autofree char *latin = repeat("a,b\n", "서울,700\n", N_ROWS, "caf\351,2\n");

    assert_refused(wide, TUTTI_ERROR_DIALECT, "Line 300,002 ");
    assert_refused(latin, TUTTI_ERROR_ENCODING, "Line 300,002 ");
}

static void
test_preview(void)
{
    g_autofree char *text = repeat("a,b\n", "1,\"서울\nand more\"\n", N_ROWS, "");
    g_autoptr(TuttiTable) table = reading_try(text, &(TuttiReadOptions){.max_rows = 3}, 2, NULL);
    g_autofree char *cells = reading_cells(&table->columns[0]);

    g_assert_cmpstr(cells, ==, "1|1|1");
    g_assert_cmpuint(tutti_table_line(table, 2), ==, 6);
}

static void
cancel(double fraction, const char *stage, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void
test_cancel(void)
{
    g_autofree char *text = repeat("a,b\n", "1.25,700\n", N_ROWS, "");
    g_autofree char *path = support_scratch_file("cancel.csv", text);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    TuttiRun run = {cancellable, 2, cancel, cancellable};

    g_assert_null(tutti_table_read(path, NULL, &run, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
empty_file(double fraction, const char *stage, gpointer path)
{
    g_assert_no_errno(truncate(path, 0));
}

/* The file is emptied once parsing is under way, and its last row forces a second pass. */
static void
test_file_rewritten_meanwhile(void)
{
    g_autofree char *text = repeat("a;b\n", "1.250;123456789012345\n", 3 * N_ROWS, "0,5;1\n");
    g_autofree char *path = support_scratch_file("rewritten.csv", text);
    g_autoptr(TuttiTable) preview =
        tutti_table_read(path, &(TuttiReadOptions){.decimal_mark = ',', .max_rows = 3}, NULL, NULL);
    g_autoptr(TuttiTable) table =
        tutti_table_read(path, NULL, &(TuttiRun){NULL, 2, empty_file, path}, NULL);

    g_assert_cmpuint(preview->n_rows, ==, 3);
    g_assert_cmpuint(table->n_rows, ==, 3 * N_ROWS + 1);
    for (gsize row = 0; row + 1 < table->n_rows; row++)
        g_assert_cmpfloat(table->columns[0].numbers[row], ==, 1250);
}

static void
test_many_words(void)
{
    g_autoptr(GString) text = g_string_new("id,x\n");
    g_autoptr(TuttiTable) table = NULL;

    for (guint row = 0; row < N_ROWS; row++)
        g_string_append_printf(text, "customer-%u,1\n", row % (N_ROWS - 7));
    table = reading_of(text->str);
    g_assert_cmpuint(table->columns[0].n_levels, ==, N_ROWS - 7);
    for (guint row = 0; row < N_ROWS; row++) {
        const char *word = table->columns[0].levels[table->columns[0].codes[row]];

        g_assert_cmpuint(g_ascii_strtoull(strchr(word, '-') + 1, NULL, 10), ==, row % (N_ROWS - 7));
    }
}

/* Nearly every line end is inside a cell, before a line that would pass for a row. */
static void
test_cuts_avoid_quoted_lines(void)
{
    g_autofree char *row = repeat("7,\"", "8,\"\"x\"\"\n", 40, "9,y\"\n");
    g_autofree char *text = repeat("a,b\n", row, N_ROWS / 10, "");
    g_autoptr(TuttiTable) table = reading_of(text);

    g_assert_cmpuint(table->n_rows, ==, N_ROWS / 10);
    g_assert_cmpuint(table->columns[1].n_levels, ==, 1);
    g_assert_cmpuint(tutti_table_line(table, N_ROWS / 10 - 1), ==, 2 + 41 * (N_ROWS / 10 - 1));
}

static void
test_unclosed_quote_among_quoted(void)
{
    g_autofree char *start = repeat("a,b\n", "\"x\",\"y\"\n", N_ROWS, "\"x\",\"y\n");
    g_autofree char *text = repeat(start, "\"x\",\"y\"\n", N_ROWS, "");

    assert_refused(text, TUTTI_ERROR_DIALECT, "line 300,002 ");
}

static void
test_header_repeats_however_padded(void)
{
    g_autofree char *part = repeat("", "1.5,\"x\"\n", 1000, "\"a\",\"b\"\n1.5,x\n\uFEFFa, b \n");
    g_autofree char *text = repeat("a,b\n", part, 3, "1.5,x\n");
    g_autoptr(TuttiTable) table = reading_of(text);

    g_assert_cmpuint(table->n_rows, ==, 3004);
    g_assert_cmpuint(table->columns[1].n_levels, ==, 1);
}

/* Words of every length up to 40 that differ from one another in a single letter. */
static void
test_near_words_stay_apart(void)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autofree char *text = NULL;
    g_autoptr(TuttiTable) table = NULL;

    for (int length = 1; length <= 40; length++)
        for (int odd = 0; odd < length; odd++) {
            for (int i = 0; i < length; i++)
                g_string_append_c(rows, i == odd ? 'z' : 'q');
            g_string_append(rows, ",1\n");
        }
    text = repeat("word,x\n", rows->str, 3, "");
    table = reading_of(text);
    g_assert_cmpuint(table->columns[0].n_levels, ==, 40 * 41 / 2);
}

static void
test_column_limit(void)
{
    g_autofree char *header = repeat("x", ",x", TUTTI_MAX_COLUMNS - 1, "\n1");
    g_autofree char *widest = repeat(header, ",2", TUTTI_MAX_COLUMNS - 1, "\n");
    g_autofree char *too_wide = g_strconcat("x,", widest, NULL);
    g_autoptr(TuttiTable) table = reading_of(widest);

    g_assert_cmpuint(table->n_columns, ==, TUTTI_MAX_COLUMNS);
    assert_refused(too_wide, TUTTI_ERROR_LIMIT, "20,000 columns");
}

static void
test_cell_limit(void)
{
    g_autofree char *longest = repeat("a,b\n1,", "x", TUTTI_MAX_CELL_BYTES, "\n2,y\n");
    g_autofree char *too_long = repeat("a,b\n1,x", "x", TUTTI_MAX_CELL_BYTES, "\n2,y\n");
    g_autofree char *unclosed = repeat("a,b\n1,\"x\n", "2,y\n", TUTTI_MAX_CELL_BYTES, "");
    g_autoptr(TuttiTable) table = reading_of(longest);

    g_assert_cmpuint(strlen(table->columns[1].levels[0]), ==, TUTTI_MAX_CELL_BYTES);
    assert_refused(too_long, TUTTI_ERROR_LIMIT, "line 2");
    assert_refused(unclosed, TUTTI_ERROR_LIMIT, "line 2");
}

static void
check_refusals_under_cap(void)
{
    g_autofree char *header = repeat("x", ",x", 1999, "\n1");
    g_autofree char *start = repeat(header, ",2", 1999, "\n");
    g_autofree char *sparse = repeat(start, "1,2\n", N_ROWS, "");
    g_autofree char *path = support_scratch_file("huge.csv", "a,b\n");
    g_autoptr(GError) error = NULL;

    g_assert_no_errno(setrlimit(RLIMIT_AS, &(struct rlimit){ADDRESS_SPACE, ADDRESS_SPACE}));
    g_assert_no_errno(truncate(path, TUTTI_MAX_FILE_BYTES + 1));
    g_assert_null(tutti_table_read(path, NULL, NULL, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_LIMIT);
    support_assert_contains(error->message, "8 GiB");
    assert_refused(sparse, TUTTI_ERROR_LIMIT, "of memory");
}

static void
test_memory_cap(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    g_test_skip("Sanitizers reserve more address space than the cap allows.");
    return;
#endif
    if (g_test_subprocess()) {
        check_refusals_under_cap();
        return;
    }
    g_test_trap_subprocess(NULL, 60 * G_USEC_PER_SEC, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/table/large/last-row-decides-mark", test_last_row_decides_mark);
    g_test_add_func("/table/large/late-words", test_late_words_keep_early_spellings);
    g_test_add_func("/table/large/first-fault", test_first_fault_is_reported);
    g_test_add_func("/table/large/preview", test_preview);
    g_test_add_func("/table/large/cancel", test_cancel);
    g_test_add_func("/table/large/rewritten", test_file_rewritten_meanwhile);
    g_test_add_func("/table/large/many-words", test_many_words);
    g_test_add_func("/table/large/cuts", test_cuts_avoid_quoted_lines);
    g_test_add_func("/table/large/unclosed-quote", test_unclosed_quote_among_quoted);
    g_test_add_func("/table/large/header-repeats", test_header_repeats_however_padded);
    g_test_add_func("/table/large/near-words", test_near_words_stay_apart);
    g_test_add_func("/table/large/column-limit", test_column_limit);
    g_test_add_func("/table/large/cell-limit", test_cell_limit);
    g_test_add_func("/table/large/memory-cap", test_memory_cap);
    return g_test_run();
}
