#include "present/export/sheet.h"

#include "engine/import/joined.h"
#include "support/support.h"

/* Several blocks of lines, with numbers that repeat and numbers that do not. */
static char *
new_text(const char *header, char line_end)
{
    GString *text = g_string_new(header);

    for (guint row = 0; row < 100000; row++)
        g_string_append_printf(text, "%cr%u,%u.25,%s", line_end, row, row,
                               row % 7 == 1   ? ""
                               : row % 3 == 0 ? "0"
                                              : "-1.5");
    return g_string_free(g_string_append_c(text, line_end), FALSE);
}

static gboolean
write_sheet(const char *path, const TuttiRun *run, GError **error)
{
    g_autofree char *text = new_text("m.csv=id,a_pred,b_pred", '|');
    g_autoptr(TuttiJoin) join = joined_new(&(Files){NULL, {text}});
    g_autoptr(TuttiSheet) sheet = tutti_sheet_new(join);

    for (guint i = 0; i < join->members->len; i++) {
        const TuttiMember *member = join->members->pdata[i];

        tutti_sheet_add_predictions(sheet, member->name, &member->predictions, NULL);
    }
    return tutti_sheet_write(sheet, NULL, path, run, error);
}

static void
test_blocks_keep_their_order(void)
{
    g_autofree char *path = support_scratch_file("out.csv", "");
    g_autofree char *expected = new_text("id,a_pred,b_pred", '\n'), *written = NULL;

    g_assert_true(write_sheet(path, &(TuttiRun){.n_threads = 3}, NULL));
    g_assert_true(g_file_get_contents(path, &written, NULL, NULL));
    g_assert_true(g_str_equal(written, expected));
}

static void
cancel(double fraction, const char *stage, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

static void
test_cancel_keeps_earlier_file(void)
{
    g_autofree char *path = support_scratch_file("out.csv", "earlier"), *kept = NULL;
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;

    g_assert_false(write_sheet(path, &(TuttiRun){cancellable, 3, cancel, cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_true(g_file_get_contents(path, &kept, NULL, NULL));
    g_assert_cmpstr(kept, ==, "earlier");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sheet/blocks-keep-their-order", test_blocks_keep_their_order);
    g_test_add_func("/sheet/cancel-keeps-earlier-file", test_cancel_keeps_earlier_file);
    return g_test_run();
}
