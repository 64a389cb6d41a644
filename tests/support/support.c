#include "support/support.h"

#include "engine/analysis/placement.h"
#include "engine/table/read.h"

#include <ftw.h>
#include <stdio.h>

static char *scratch_folder;

char *
support_fixture(const char *name)
{
    return g_test_build_filename(G_TEST_DIST, "fixtures", name, NULL);
}

char *
support_sample(const char *name)
{
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "..", "..", "shared", "samples", name, NULL);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    g_test_skip("The real-world samples are absent");
    return NULL;
}

static int
remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    return remove(path);
}

static void
remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    g_free(scratch_folder);
}

char *
support_scratch_path(const char *name)
{
    if (scratch_folder == NULL) {
        scratch_folder = g_dir_make_tmp("tutti-test-XXXXXX", NULL);
        g_assert_nonnull(scratch_folder);
        atexit(remove_scratch_folder);
    }
    return g_build_filename(scratch_folder, name, NULL);
}

char *
support_scratch_file(const char *name, const char *contents)
{
    char *path = support_scratch_path(name);
    g_autofree char *folder = g_path_get_dirname(path);

    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(
        g_file_set_contents_full(path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return path;
}

TuttiTable *
support_read_text(const char *name, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    TuttiTable *table = tutti_table_read_bytes(name, bytes, NULL, NULL, &error);

    g_assert_no_error(error);
    return table;
}

TuttiAnalysis *
support_analyse(const TuttiSettings *settings, const TuttiAnalysis *previous)
{
    g_autoptr(GError) error = NULL;
    TuttiAnalysis *analysis = tutti_analysis_new(settings, previous, NULL, NULL, NULL, &error);

    g_assert_no_error(error);
    return analysis;
}

void
support_assert_note(const GPtrArray *notes, guint index, const char *part)
{
    g_autofree char *text = index < notes->len ? tutti_note_dup_english(notes->pdata[index]) : NULL;

    support_assert_contains(text, part);
}

void
support_add_file(TuttiSettings *settings, TuttiTable *table)
{
    g_autoptr(TuttiOutputs) file = tutti_outputs_new(table, NULL);

    tutti_edit_place_files(settings, &(GPtrArray){(gpointer[]){file}, 1}, NULL);
}

gboolean
support_save_project(const TuttiAnalysis *analysis, const TuttiView *view, const char *path,
                     const TuttiRun *run, GError **error)
{
    return tutti_project_update(analysis, view, path, &(guint64){0}, run, error);
}
