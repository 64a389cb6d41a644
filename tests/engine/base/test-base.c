#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/base/run.h"
#include "engine/base/sum.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <math.h>

static void
test_moments(void)
{
    TuttiMoments far = tutti_moments((double[]){1e9 + 4, NAN, 1e9 + 7, 1e9 + 13, 1e9 + 16}, 5);
    TuttiMoments constant = tutti_moments((double[]){0.1, 0.1, 0.1}, 3);

    g_assert_cmpuint(far.count, ==, 4);
    g_assert_cmpfloat(far.mean, ==, 1e9 + 10);
    g_assert_cmpfloat(far.variance, ==, 22.5);
    g_assert_cmpfloat(constant.variance, ==, 0);
    g_assert_cmpfloat(tutti_moments((double[]){1e100, 1, -1e100, 3}, 4).mean, ==, 1);
}

/* The first outputs of SplitMix64 from seed 0, as its authors give them. */
static void
test_random(void)
{
    TuttiRandom random = {0};

    g_assert_cmphex(tutti_random_next(&random), ==, 0xe220a8397b1dcdafU);
    g_assert_cmphex(tutti_random_next(&random), ==, 0x6e789e6aa1b965f4U);
}

static void
keep_fraction(double fraction, const char *stage, gpointer user_data)
{
    *(double *)user_data = fraction;
}

static void
test_nested_progress(void)
{
    double fraction = 0;
    TuttiRun whole = {.progress = keep_fraction, .progress_data = &fraction};
    TuttiRun half = tutti_run_part(&whole, 0.5, 1, NULL);
    TuttiRun quarter = tutti_run_part(&half, 0, 0.5, NULL);

    tutti_run_report(&quarter, 0.5);
    g_assert_cmpfloat(fraction, ==, 0.625);
}

static void
test_replace_keeps_link_and_privacy(void)
{
    g_autofree char *path = support_scratch_file("private.csv", "old");
    g_autofree char *link_path = support_scratch_path("link.csv");
    g_autofree char *contents = NULL;
    GStatBuf status;

    g_assert_cmpint(g_chmod(path, 0640), ==, 0);
    g_assert_cmpint(symlink(path, link_path), ==, 0);
    g_assert_true(tutti_file_replace(link_path, "new", 3, NULL, NULL));
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, "new");
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
}

static void
test_cancelled_replacement_leaves_no_trace(void)
{
    g_autofree char *path = support_scratch_file("kept.csv", "old");
    g_autofree char *folder_path = g_path_get_dirname(path);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GDir) folder = NULL;
    g_autofree char *contents = NULL;
    TuttiReplacement *file = tutti_replacement_new(path, NULL);
    TuttiRun run = {cancellable};

    g_assert_true(tutti_replacement_write(file, "new", 3, &run, NULL));
    g_cancellable_cancel(cancellable);
    g_assert_false(tutti_replacement_finish(file, &run, NULL));
    tutti_replacement_free(file);
    g_assert_false(tutti_file_replace(path, "new", 3, &run, NULL));
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, "old");
    folder = g_dir_open(folder_path, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder)) != NULL;)
        g_assert_true(g_str_has_suffix(name, ".csv"));
}

static void
test_memory_refusal(void)
{
    g_autoptr(GError) error = NULL;

    g_assert_true(tutti_memory_check(16e6, NULL));
    g_assert_false(tutti_memory_check(1e18, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_LIMIT);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/moments", test_moments);
    g_test_add_func("/base/random", test_random);
    g_test_add_func("/base/nested-progress", test_nested_progress);
    g_test_add_func("/base/replace", test_replace_keeps_link_and_privacy);
    g_test_add_func("/base/replace-cancelled", test_cancelled_replacement_leaves_no_trace);
    g_test_add_func("/base/memory", test_memory_refusal);
    return g_test_run();
}
