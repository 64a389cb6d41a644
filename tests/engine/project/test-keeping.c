/* Work is not lost to another save, or to a crash. */
#include "engine/analysis/edits.h"
#include "engine/analysis/predictors.h"
#include "engine/project/project.h"
#include "engine/project/recovery.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <glob.h>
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

    g_assert_true(support_save_project(theirs, &TUTTI_VIEW_INIT, path, NULL, NULL));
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

/* How many paths in the folder of recovery files match, each of which must be private. */
static gsize
count_private(const char *pattern)
{
    g_autofree char *whole =
        g_build_filename(g_get_user_state_dir(), "tutti/recovery", pattern, NULL);
    glob_t found = {0};
    gsize count;

    glob(whole, 0, NULL, &found);
    for (count = 0; count < found.gl_pathc; count++) {
        GStatBuf status;

        g_assert_cmpint(g_stat(found.gl_pathv[count], &status), ==, 0);
        g_assert_cmpint(status.st_mode & 077, ==, 0);
    }
    globfree(&found);
    return count;
}

static void
test_recovery(void)
{
    g_auto(TuttiWork) work = {analyse(7), TUTTI_VIEW_INIT, g_strdup("/projects/line.tutti"), 99};
    g_auto(TuttiWork) back = {0};
    TuttiRecovery *held = tutti_recovery_new();
    g_autoptr(GPtrArray) none = NULL;
    GPtrArray *found;

    work.view.row = 3;
    g_assert_true(tutti_recovery_write(held, "a longer name", &work, NULL, NULL));
    g_assert_true(tutti_recovery_write(held, "line", &work, NULL, NULL));
    g_assert_true(tutti_analysis_lacks_predictors(work.analysis));
    g_assert_cmpuint(count_private("*"), ==, 1);
    g_assert_cmpuint(count_private("*/*"), ==, 2);
    none = tutti_recovery_claim_abandoned();
    g_assert_cmpuint(none->len, ==, 0);

    tutti_recovery_unref(held);
    found = tutti_recovery_claim_abandoned();
    g_assert_cmpuint(found->len, ==, 1);
    g_assert_cmpstr(tutti_recovery_get_name(found->pdata[0]), ==, "line");
    g_assert_true(tutti_recovery_read(found->pdata[0], &back, NULL, NULL));
    g_assert_cmpstr(back.project_path, ==, work.project_path);
    g_assert_cmpuint(back.stamp, ==, 99);
    g_assert_cmpint(back.view.row, ==, 3);
    g_assert_cmpuint(back.analysis->settings->seed, ==, 7);
    g_assert_cmpstr(back.analysis->settings->data->path, ==, work.analysis->settings->data->path);
    g_assert_false(back.analysis->settings->data->from_project);
    g_assert_cmpuint(back.analysis->trained->len, ==, 1);
    g_assert_true(tutti_analysis_fit_predictors(back.analysis, NULL, NULL));

    tutti_recovery_discard(found->pdata[0]);
    g_ptr_array_unref(found);
    g_assert_cmpuint(count_private("*"), ==, 0);
}

static void
test_unfinished_recovery_is_cleared(void)
{
    g_auto(TuttiWork) work = {analyse(1), TUTTI_VIEW_INIT};
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GPtrArray) found = NULL;
    TuttiRecovery *held = tutti_recovery_new();

    g_cancellable_cancel(cancellable);
    g_assert_false(tutti_recovery_write(held, "line", &work, &(TuttiRun){cancellable}, NULL));
    tutti_recovery_unref(held);
    g_assert_cmpuint(count_private("*"), ==, 1);
    found = tutti_recovery_claim_abandoned();
    g_assert_cmpuint(found->len, ==, 0);
    g_assert_cmpuint(count_private("*"), ==, 0);
}

int
main(int argc, char **argv)
{
    g_autofree char *state = support_scratch_path("state");

    g_setenv("XDG_STATE_HOME", state, TRUE);
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/keeping/other-save", test_other_save_is_kept);
    g_test_add_func("/keeping/save-during-a-save", test_save_during_a_save_is_kept);
    g_test_add_func("/keeping/recovery", test_recovery);
    g_test_add_func("/keeping/unfinished-recovery", test_unfinished_recovery_is_cleared);
    return g_test_run();
}
