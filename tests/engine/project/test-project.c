#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"
#include "engine/base/error.h"
#include "engine/import/roles/table-part.h"
#include "engine/project/project.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define NOBODY 65534

static TuttiSettings *
example_settings(const char *id)
{
    return tutti_example_load(tutti_example_find(id, NULL), NULL, NULL);
}

static GBytes *
read_bytes(const char *path)
{
    char *contents;
    gsize size;

    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    return g_bytes_new_take(contents, size);
}

static GBytes *
save(const TuttiAnalysis *analysis, const TuttiView *view, const char *path)
{
    g_autoptr(GError) error = NULL;

    support_save_project(analysis, view, path, NULL, &error);
    g_assert_no_error(error);
    return read_bytes(path);
}

static void
assert_same_comparison(const TuttiComparison *a, const TuttiComparison *b)
{
    g_assert_cmpuint(a->entries->len, ==, b->entries->len);
    for (guint i = 0; i < a->entries->len; i++) {
        const TuttiEntry *left = a->entries->pdata[i], *right = b->entries->pdata[i];

        g_assert_cmpstr(left->member->name, ==, right->member->name);
        g_assert_cmpmem(&left->scores, sizeof left->scores, &right->scores, sizeof right->scores);
    }
    g_assert_cmpint(a->verdict.outcome, ==, b->verdict.outcome);
    g_assert_cmpmem(a->verdict.interval, sizeof a->verdict.interval, b->verdict.interval,
                    sizeof b->verdict.interval);
}

static void
assert_round_trip(const TuttiSettings *settings)
{
    g_autofree char *path = support_scratch_path("round-trip.tutti");
    g_autoptr(TuttiAnalysis) saved = support_analyse(settings, NULL);
    TuttiView view = {.panel = "voting", .member = "나무", .row = 0, .constant = -2.5, .round = 7};
    g_autoptr(GError) error = NULL;
    TuttiView seen = TUTTI_VIEW_INIT;
    g_autoptr(TuttiAnalysis) opened = NULL;
    g_autoptr(TuttiAnalysis) continued = NULL;

    g_bytes_unref(save(saved, &view, path));
    opened = tutti_project_open(path, &seen, NULL, &error);
    g_assert_no_error(error);
    assert_same_comparison(saved->comparison, opened->comparison);
    g_assert_cmpuint(opened->notes->len, ==, saved->notes->len);
    g_assert_cmpint(opened->bias_variance != NULL, ==, settings->with_bias_variance);
    g_assert_cmpstr(seen.panel, ==, "voting");
    g_assert_cmpstr(seen.member, ==, "나무");
    g_assert_null(seen.column);
    g_assert_cmpint(seen.row, ==, 0);
    g_assert_cmpfloat(seen.constant, ==, -2.5);
    g_assert_cmpuint(seen.round, ==, 7);

    /* Work goes on from the stored settings, and retrains nothing. */
    continued = support_analyse(opened->settings, opened);
    for (guint i = 0; i < saved->trained->len; i++)
        g_assert_true(continued->trained->pdata[i] == opened->trained->pdata[i]);
    assert_same_comparison(saved->comparison, continued->comparison);
}

static void
test_examples_round_trip(void)
{
    for (const TuttiExample *example = tutti_examples(); example->id != NULL; example++) {
        g_autoptr(TuttiSettings) settings = example_settings(example->id);

        assert_round_trip(settings);
    }
}

static void
test_choices_round_trip(void)
{
    g_autoptr(TuttiSettings) settings = example_settings("cars");
    guint32 rows[200];

    settings->validation = TUTTI_VALIDATION_ORDERED;
    settings->fold_column = g_strdup("year");
    settings->metric = g_strdup("mae");
    settings->seed = G_MAXUINT64;
    settings->with_bias_variance = TRUE;
    g_hash_table_insert(settings->feature_choices, g_strdup("origin"), GINT_TO_POINTER(FALSE));
    g_assert_true(tutti_recipe_set(settings->recipes->pdata[1], "depth", "2", NULL));
    tutti_edit_voting(settings, "linear", FALSE);
    tutti_edit_weight(settings, "forest", 0.25);
    assert_round_trip(settings);

    settings->validation = TUTTI_VALIDATION_SHUFFLED;
    for (guint32 row = 0; row < G_N_ELEMENTS(rows); row++)
        rows[row] = row;
    /* Half of the test rows are training rows. */
    settings->test = settings->data;
    settings->data = tutti_table_part_new(settings->test, rows, G_N_ELEMENTS(rows));
    assert_round_trip(settings);
}

static void
test_weightless_round_trip(void)
{
    g_autoptr(TuttiTable) table = support_read_text(
        "wrong.csv", "truth,pred_a,pred_b\ncat,dog,dog\ndog,cat,cat\ncat,dog,dog\ndog,cat,cat\n");
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiAnalysis) analysis = NULL;

    g_ptr_array_add(settings->outputs, tutti_outputs_new(table, NULL));
    analysis = support_analyse(settings, NULL);
    g_assert_true(
        tutti_comparison_find(analysis->comparison, "accuracy-weighted")->combination->weightless);
    assert_round_trip(settings);
}

static GBytes *
save_small_project(const char *path)
{
    g_autoptr(TuttiSettings) settings = example_settings("soft-vote");
    g_autoptr(TuttiAnalysis) analysis = support_analyse(settings, NULL);

    return save(analysis, &TUTTI_VIEW_INIT, path);
}

static void
assert_refused(const void *contents, gsize size, const char *reason)
{
    g_autoptr(GBytes) bytes = g_bytes_new(contents, size);
    g_autoptr(GError) error = NULL;

    g_assert_null(tutti_project_open_bytes("mine.tutti", bytes, NULL, NULL, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
    support_assert_contains(error->message, "mine.tutti");
    support_assert_contains(error->message, reason);
}

static void
test_damage_is_named(void)
{
    g_autofree char *path = support_scratch_path("small.tutti");
    gsize size;
    g_autofree guint8 *contents = g_bytes_unref_to_data(save_small_project(path), &size);

    assert_refused("", 0, "not a Tutti project");
    assert_refused("id,actual,prediction\n1,2,3\n", 27, "not a Tutti project");
    for (gsize kept = 16; kept < size; kept++)
        assert_refused(contents, kept, "damaged");
    contents[size / 2] ^= 0xff;
    assert_refused(contents, size, "damaged");
    contents[16]++;
    assert_refused(contents, size, "A newer Tutti");
}

typedef enum {
    KILLED_WHILE_WRITING,
    DISK_FULL,
    FOLDER_READ_ONLY,
} Mishap;

static void
die_at_once(int signal_number)
{
    kill(getpid(), SIGKILL);
}

/* A limit on the size of files stops the write part of the way through, as a full disk does. */
static void
arrange(Mishap mishap, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);

    if (mishap == FOLDER_READ_ONLY) {
        g_assert_cmpint(g_chmod(path, 0666), ==, 0);
        g_assert_cmpint(g_chmod(folder, 0555), ==, 0);
        if (getuid() == 0)
            g_assert_cmpint(setuid(NOBODY), ==, 0);
        g_assert_cmpint(g_access(path, W_OK), ==, 0);
        return;
    }
    signal(SIGXFSZ, mishap == DISK_FULL ? SIG_IGN : die_at_once);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, 200}), ==, 0);
}

static void
test_earlier_file_stays_whole(gconstpointer data)
{
    Mishap mishap = GPOINTER_TO_INT(data);
    g_autofree char *path = support_scratch_path("kept.tutti");
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GBytes) before = save_small_project(path);
    g_autoptr(TuttiSettings) settings = example_settings("bread");
    g_autoptr(TuttiAnalysis) other = support_analyse(settings, NULL);
    g_autoptr(GBytes) after = NULL;
    int status;
    pid_t child = fork();

    if (child == 0) {
        g_autoptr(GError) error = NULL;

        arrange(mishap, path);
        g_assert_false(support_save_project(other, &TUTTI_VIEW_INIT, path, NULL, &error));
        support_assert_contains(error->message, g_strerror(mishap == DISK_FULL ? EFBIG : EACCES));
        _exit(0);
    }
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    g_assert_cmpint(g_chmod(folder, 0700), ==, 0);
    g_assert_cmpint(status, ==, mishap == KILLED_WHILE_WRITING ? SIGKILL : 0);
    after = read_bytes(path);
    g_assert_true(g_bytes_equal(before, after));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/examples-round-trip", test_examples_round_trip);
    g_test_add_func("/project/choices-round-trip", test_choices_round_trip);
    g_test_add_func("/project/weightless-round-trip", test_weightless_round_trip);
    g_test_add_func("/project/damage-is-named", test_damage_is_named);
    g_test_add_data_func("/project/killed-while-writing", GINT_TO_POINTER(KILLED_WHILE_WRITING),
                         test_earlier_file_stays_whole);
    g_test_add_data_func("/project/disk-full", GINT_TO_POINTER(DISK_FULL),
                         test_earlier_file_stays_whole);
    g_test_add_data_func("/project/folder-read-only", GINT_TO_POINTER(FOLDER_READ_ONLY),
                         test_earlier_file_stays_whole);
    return g_test_run();
}
