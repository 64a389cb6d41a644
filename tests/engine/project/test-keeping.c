/* Work is not lost to another save, or to a crash. */
#include "engine/analysis/edits.h"
#include "engine/project/project.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <utime.h>

#define ROWS "x,y\n4,9\n2,5\n7,13\n4,7\n1,4\n9,20\n7,15\n2,3\n9,17\n1,2\n5,12\n5,9\n"

static TuttiAnalysis *
analyse(guint64 seed)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();

    settings->data = support_read_text("sources/line.csv", ROWS);
    settings->target = g_strdup("y");
    settings->seed = seed;
    g_ptr_array_add(settings->recipes, tutti_recipe_new(tutti_learner_find("linear", NULL), NULL));
    return support_analyse(settings, NULL);
}

static void
test_other_save_is_kept(void)
{
    g_autoptr(TuttiAnalysis) mine = analyse(1), theirs = analyse(2), opened = NULL;
    g_autofree char *path = support_scratch_path("shared.tutti");
    g_autoptr(GError) error = NULL;
    guint64 stamp = 0;

    g_assert_true(tutti_project_update(mine, &TUTTI_VIEW_INIT, path, &stamp, NULL, NULL));
    /* Neither a new date nor a file that has gone is anyone's work. */
    g_assert_cmpint(g_utime(path, NULL), ==, 0);
    g_assert_true(tutti_project_update(mine, &TUTTI_VIEW_INIT, path, &stamp, NULL, NULL));
    g_assert_cmpint(g_unlink(path), ==, 0);
    g_assert_true(tutti_project_update(mine, &TUTTI_VIEW_INIT, path, &stamp, NULL, NULL));

    g_assert_true(tutti_project_save(theirs, &TUTTI_VIEW_INIT, path, NULL, NULL));
    g_assert_false(tutti_project_update(mine, &TUTTI_VIEW_INIT, path, &stamp, NULL, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
    opened = tutti_project_open(path, NULL, NULL, NULL);
    g_assert_cmpuint(opened->settings->seed, ==, 2);
}

static void
save_meanwhile(double fraction, const char *stage, gpointer path)
{
    g_assert_true(g_file_set_contents(path, "theirs", -1, NULL));
}

static void
test_save_during_a_save_is_kept(void)
{
    g_autoptr(TuttiAnalysis) mine = analyse(1);
    g_autofree char *path = support_scratch_file("raced.tutti", "first"), *contents = NULL;
    TuttiRun run = {.n_threads = 1, .progress = save_meanwhile, .progress_data = path};
    guint64 stamp = tutti_project_read_stamp(path);

    g_assert_false(tutti_project_update(mine, &TUTTI_VIEW_INIT, path, &stamp, &run, NULL));
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, "theirs");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keeping/other-save", test_other_save_is_kept);
    g_test_add_func("/keeping/save-during-a-save", test_save_during_a_save_is_kept);
    return g_test_run();
}
