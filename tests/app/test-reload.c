#include "app/core/watch.h"

#include "engine/analysis/edits.h"
#include "engine/analysis/reload.h"
#include "engine/project/project.h"
#include "engine/table/read.h"
#include "support/support.h"

#include <utime.h>

/* Its floors are categories, and 7 is missing, only if the reading options say so. */
static char *
write_flats(int n_rows, const char *more_header, const char *more_cells)
{
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, "floor,area,price%s\n", more_header);
    for (int row = 0; row < n_rows; row++)
        g_string_append_printf(text, "%d,%d,%d.5%s\n", row % 3, row * 7 % 31,
                               row * 7 % 31 * 3 + row * row % 17, more_cells);
    return support_scratch_file("flats.csv", text->str);
}

static TuttiSettings *
open_flats(void)
{
    g_autofree char *path = write_flats(30, "", "");
    g_auto(TuttiReadOptions) options = {0};
    TuttiSettings *settings = tutti_settings_new();

    tutti_read_options_set_type(&options, "floor", TUTTI_COLUMN_CATEGORY);
    tutti_read_options_set_codes(&options, "area", "7");
    settings->data = tutti_table_read(path, &options, NULL, NULL);
    g_ptr_array_add(settings->recipes, tutti_recipe_new(tutti_learner_find("linear", NULL), NULL));
    return settings;
}

static TuttiAnalysis *
reload(const TuttiAnalysis *before)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_copy(before->settings);
    g_autoptr(GPtrArray) sources = tutti_settings_dup_sources(settings);
    g_autoptr(TuttiTable) table = tutti_source_read_again(sources->pdata[0], NULL, NULL);

    g_assert_cmpuint(sources->len, ==, 1);
    tutti_edit_reload(settings, before, sources->pdata[0], table);
    return support_analyse(settings, before);
}

static void
test_project_keeps_options_and_target(void)
{
    g_autoptr(TuttiSettings) settings = open_flats();
    g_autoptr(TuttiAnalysis) first = support_analyse(settings, NULL);
    g_autofree char *path = support_scratch_path("flats.tutti");
    g_autoptr(TuttiAnalysis) opened = NULL, after = NULL;
    const TuttiTable *table;

    g_assert_true(support_save_project(first, &TUTTI_VIEW_INIT, path, NULL, NULL));
    opened = tutti_project_open(path, NULL, NULL, NULL);
    g_assert_false(tutti_source_is_touched(opened->settings->data));

    g_free(write_flats(31, ",target", ",x"));
    g_assert_true(tutti_source_has_changed(opened->settings->data, NULL));
    after = reload(opened);
    table = after->settings->data;
    g_assert_cmpuint(table->n_rows, ==, 31);
    g_assert_cmpint(table->columns[0].type, ==, TUTTI_COLUMN_CATEGORY);
    g_assert_cmpuint(table->columns[1].n_missing, ==, 1);
    g_assert_cmpstr(after->join->target->name, ==, "price");
    g_assert_nonnull(tutti_analysis_find_trained(after, "linear"));
    g_assert_false(tutti_source_is_touched(table));
}

static void
test_new_date_is_no_change(void)
{
    g_autofree char *path = support_scratch_file("dated.csv", "a,b\n1,2\n3,4\n");
    g_autoptr(TuttiTable) table = tutti_table_read(path, NULL, NULL, NULL);

    g_assert_cmpint(utime(path, &(struct utimbuf){1000, 1000}), ==, 0);
    g_assert_true(tutti_source_is_touched(table));
    g_assert_false(tutti_source_has_changed(table, NULL));

    g_free(support_scratch_file("dated.csv", "a,b\n1,2\n3,5\n"));
    g_assert_cmpint(utime(path, &(struct utimbuf){2000, 2000}), ==, 0);
    g_assert_true(tutti_source_has_changed(table, NULL));
}

static void
test_removed_model_stays_removed(void)
{
    g_autofree char *path =
        support_scratch_file("two.csv", "actual,pred_a,pred_b\n1.5,2,1\n4.5,4,5\n9.5,9,8\n");
    g_autoptr(TuttiTable) table = tutti_table_read(path, NULL, NULL, NULL);
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiAnalysis) both = NULL, one = NULL, after = NULL;

    tutti_edit_add_outputs(settings, table, NULL);
    tutti_edit_task(settings, TUTTI_TASK_REGRESSION, NULL);
    both = support_analyse(settings, NULL);
    tutti_edit_remove_member(settings, both, 0);
    one = support_analyse(settings, both);

    g_free(support_scratch_file("two.csv", "actual,pred_a,pred_b\n1.5,2,1\n4.5,4,5\n"));
    after = reload(one);
    g_assert_cmpuint(after->members->len, ==, 1);
    g_assert_cmpfloat(
        ((TuttiEntry *)after->comparison->singles->pdata[0])->scores.of[TUTTI_METRIC_MSE], ==,
        0.25);
}

static void
count_changes(gpointer n_changes, const GPtrArray *changed)
{
    *(guint *)n_changes += changed != NULL;
}

static void
test_change_is_noticed(void)
{
    TuttiSession *session = tutti_session_new();
    guint n_changes = 0;
    TuttiWatch *watch = tutti_watch_new(session, count_changes, &n_changes);

    tutti_session_replace(session, open_flats(), &TUTTI_VIEW_INIT);
    tutti_jobs_drain();
    g_free(write_flats(31, "", ""));
    while (n_changes == 0)
        g_main_context_iteration(NULL, TRUE);
    tutti_watch_free(watch);
    g_assert_finalize_object(session);
    tutti_jobs_drain();
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reload/project", test_project_keeps_options_and_target);
    g_test_add_func("/reload/new-date", test_new_date_is_no_change);
    g_test_add_func("/reload/removed-model", test_removed_model_stays_removed);
    g_test_add_func("/reload/noticed", test_change_is_noticed);
    return g_test_run();
}
