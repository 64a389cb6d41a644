#include "engine/analysis/analysis.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"
#include "engine/base/error.h"
#include "engine/project/project.h"
#include "references/scores.h"
#include "support/support.h"

#include <math.h>

static void
add_recipe(TuttiSettings *settings, const char *id, const char *name)
{
    g_ptr_array_add(settings->recipes, tutti_recipe_new(tutti_learner_find(id, NULL), name));
}

static void
add_outputs(TuttiSettings *settings, const char *name, const char *text)
{
    g_autoptr(TuttiTable) table = support_read_text(name, text);

    g_ptr_array_add(settings->outputs, tutti_outputs_new(table, NULL));
}

static TuttiSettings *
line_settings(void)
{
    TuttiSettings *settings = tutti_settings_new();

    settings->data =
        support_read_text("line.csv", "x,y\n3,6.1\n1,2.2\n4,7.9\n1,1.8\n5,10.3\n9,17.7\n"
                                      "2,4.1\n6,12.2\n5,9.8\n3,5.9\n");
    add_recipe(settings, "linear", NULL);
    add_recipe(settings, "tree", NULL);
    return settings;
}

#define LINE_PREDICTIONS "prediction\n6\n2\n8\n2\n10\n18\n4\n12\n10\n6.5\n"

static void
test_retrains_only_what_changed(void)
{
    g_autoptr(TuttiSettings) settings = line_settings();
    g_autoptr(TuttiAnalysis) first = support_analyse(settings, NULL);
    g_autoptr(TuttiAnalysis) second = NULL;
    g_autoptr(TuttiAnalysis) third = NULL;

    add_outputs(settings, "mine.csv", LINE_PREDICTIONS);
    tutti_edit_weight(settings, "mine", 3);
    g_assert_true(tutti_recipe_set(settings->recipes->pdata[1], "depth", "1", NULL));
    second = support_analyse(settings, first);
    g_assert_cmpuint(second->members->len, ==, 3);
    g_assert_true(second->trained->pdata[0] == first->trained->pdata[0]);
    g_assert_true(second->trained->pdata[1] != first->trained->pdata[1]);
    g_assert_cmpfloat_with_epsilon(tutti_comparison_find(second->comparison, "manual")->weights[0],
                                   0.6, 1e-12);

    settings->seed++;
    third = support_analyse(settings, second);
    g_assert_true(third->trained->pdata[0] != second->trained->pdata[0]);
}

typedef struct {
    GCancellable *cancellable;
    TuttiAnalysis *latest;
} Watcher;

static void
cancel_after_one_member(TuttiAnalysis *partial, gpointer user_data)
{
    Watcher *watcher = user_data;

    g_clear_pointer(&watcher->latest, tutti_analysis_unref);
    watcher->latest = tutti_analysis_ref(partial);
    if (partial->trained->len == 1)
        g_cancellable_cancel(watcher->cancellable);
}

static void
test_finished_members_survive_cancel(void)
{
    g_autoptr(TuttiSettings) settings = line_settings();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    Watcher watcher = {cancellable};
    TuttiRun run = {.cancellable = cancellable};

    g_assert_null(
        tutti_analysis_new(settings, NULL, cancel_after_one_member, &watcher, &run, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpuint(watcher.latest->settings->recipes->len, ==, 1);
    g_assert_nonnull(tutti_comparison_find(watcher.latest->comparison, "linear"));
    tutti_analysis_unref(watcher.latest);
}

static void
test_import_keeps_its_name(void)
{
    g_autoptr(TuttiSettings) settings = line_settings();
    g_autoptr(TuttiAnalysis) analysis = NULL;

    add_outputs(settings, "tree.csv", LINE_PREDICTIONS);
    analysis = support_analyse(settings, NULL);
    g_assert_cmpint(tutti_comparison_find(analysis->comparison, "tree")->member->source, ==,
                    TUTTI_SOURCE_IMPORTED);
    g_assert_nonnull(tutti_analysis_find_trained(analysis, "tree-trained"));
}

/* An older project may have a model with the name of a newer combiner. */
static void
test_taken_names(void)
{
    g_autoptr(TuttiSettings) settings = line_settings();
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(GError) error = NULL;

    add_recipe(settings, "forest", "stack");
    analysis = support_analyse(settings, NULL);
    g_assert_nonnull(tutti_analysis_find_trained(analysis, "stack-trained"));
    add_recipe(settings, "forest", "linear");
    g_assert_null(tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_USAGE);
    support_assert_contains(error->message, "linear");
}

static void
test_class_only_in_test_file(void)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiAnalysis) analysis = NULL;

    settings->data =
        support_read_text("train.csv", "x,kind\n1,bee\n9,cow\n2,bee\n8,cow\n1,bee\n9,cow\n");
    settings->test = support_read_text("test.csv", "kind,x\nant,1\ncow,9\nbee,1\ncow,8\n");
    add_recipe(settings, "tree", NULL);
    analysis = support_analyse(settings, NULL);
    g_assert_cmpuint(analysis->comparison->target->n_classes, ==, 3);
    g_assert_cmpfloat(
        tutti_comparison_find(analysis->comparison, "tree")->scores.of[TUTTI_METRIC_ACCURACY], ==,
        0.75);
}

static void
test_groups_bind_imported_rows(void)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiAnalysis) analysis = NULL;
    const gint32 *folds;

    add_outputs(settings, "both.csv",
                "site,actual,pred_a,pred_b\nn,1.5,1,2\ns,2.5,2,3\nn,3.5,4,3\nw,4.5,4,4\n"
                "s,5.5,6,5\nw,6.5,7,6\n");
    settings->validation = TUTTI_VALIDATION_GROUPED;
    settings->fold_column = g_strdup("site");
    settings->n_folds = 3;
    analysis = support_analyse(settings, NULL);
    folds = analysis->comparison->folds->of_row;
    g_assert_cmpint(folds[0], ==, folds[2]);
    g_assert_cmpint(folds[1], ==, folds[4]);
    g_assert_cmpint(folds[3], ==, folds[5]);
    g_assert_cmpint(folds[0], !=, folds[1]);
}

static TuttiAnalysis *
open_example(const char *id)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiSettings) settings =
        tutti_example_load(tutti_example_find(id, NULL), NULL, &error);

    g_assert_no_error(error);
    return support_analyse(settings, NULL);
}

static void
test_every_example_opens(void)
{
    for (const TuttiExample *example = tutti_examples(); example->id != NULL; example++) {
        g_autoptr(TuttiAnalysis) analysis = open_example(example->id);

        g_assert_cmpuint(analysis->members->len, >, 0);
        g_assert_cmpstr(analysis->join->target->name, ==, example->target);
    }
}

static void
test_examples_of_numbers(void)
{
    const struct {
        const char *id;
        double mse, r2;
    } cases[] = {
        /* The R² of the two price lists is scikit-learn's. */
        {"mean-baseline", 2, 0.8},
        {"apartments", 2500, REFERENCE_APARTMENTS_R2},
        {"bread", 2500, REFERENCE_BREAD_R2},
        {"constant", 0.05 / 3, NAN},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TuttiAnalysis) analysis = open_example(cases[i].id);
        const TuttiEntry *model = analysis->comparison->singles->pdata[0];

        g_assert_cmpfloat_with_epsilon(model->scores.of[TUTTI_METRIC_MSE], cases[i].mse, 1e-9);
        if (isnan(cases[i].r2))
            g_assert_true(isnan(model->scores.of[TUTTI_METRIC_R2]));
        else
            g_assert_cmpfloat_with_epsilon(model->scores.of[TUTTI_METRIC_R2], cases[i].r2, 1e-6);
    }
}

static void
test_example_of_averages(void)
{
    g_autoptr(TuttiAnalysis) analysis = open_example("average");
    const double *averages =
        tutti_comparison_find(analysis->comparison, "average")->member->predictions.values;

    g_assert_cmpfloat_with_epsilon(averages[0], 5, 1e-12);
    g_assert_cmpfloat_with_epsilon(averages[1], 17.0 / 3, 1e-12);
}

static void
test_examples_of_votes(void)
{
    const struct {
        const char *id, *rule, *winner;
        double share;
    } cases[] = {
        {"hard-vote", "hard-vote", "2", 0.5},
        {"soft-vote", "hard-vote", "1", 2.0 / 3},
        {"soft-vote", "soft-vote", "2", 1.4 / 3},
        {"weighted-vote", "soft-vote", "male", 1.6 / 3},
        {"weighted-vote", "manual", "female", 1.075 / 1.85},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TuttiAnalysis) analysis = open_example(cases[i].id);
        const TuttiPredictions *vote =
            &tutti_comparison_find(analysis->comparison, cases[i].rule)->member->predictions;

        g_assert_cmpstr(analysis->join->target->class_names[vote->labels[0]], ==, cases[i].winner);
        g_assert_cmpfloat_with_epsilon(vote->probabilities[vote->labels[0]], cases[i].share, 1e-9);
    }
}

/* Such as "a0 b2". */
static void
assert_colors(const TuttiAnalysis *analysis, const char *expected)
{
    g_autoptr(GString) found = g_string_new(NULL);

    for (guint i = 0; i < analysis->comparison->singles->len; i++) {
        const TuttiEntry *entry = analysis->comparison->singles->pdata[i];

        g_string_append_printf(found, "%s%s%u", i > 0 ? " " : "", entry->member->name,
                               entry->color);
    }
    g_assert_cmpstr(found->str, ==, expected);
}

static void
test_colors_stay(void)
{
    g_autoptr(TuttiSettings) settings = line_settings();
    g_autoptr(TuttiAnalysis) first = support_analyse(settings, NULL);
    g_autoptr(TuttiAnalysis) added = NULL, removed = NULL, opened = NULL, refilled = NULL;
    g_autofree char *path = support_scratch_path("colors.tutti");
    TuttiView view = TUTTI_VIEW_INIT;

    add_outputs(settings, "mine.csv", LINE_PREDICTIONS);
    added = support_analyse(settings, first);
    assert_colors(added, "mine2 linear0 tree1");

    g_ptr_array_remove_index(settings->recipes, 0);
    removed = support_analyse(settings, added);
    assert_colors(removed, "mine2 tree1");

    g_assert_true(support_save_project(removed, &view, path, NULL, NULL));
    opened = tutti_project_open(path, &view, NULL, NULL);
    assert_colors(opened, "mine2 tree1");

    add_recipe(settings, "linear", "a");
    add_recipe(settings, "linear", "b");
    refilled = support_analyse(settings, opened);
    assert_colors(refilled, "mine2 tree1 a0 b3");
}

/* While all are trained anew, the screen has only those that are finished. */
static void
test_colors_outlast_retraining(void)
{
    g_autoptr(TuttiSettings) settings = line_settings();
    g_autoptr(TuttiAnalysis) first = NULL, second = NULL, last = NULL;
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    Watcher watcher = {cancellable};

    add_recipe(settings, "linear", "other");
    first = support_analyse(settings, NULL);
    g_ptr_array_remove_index(settings->recipes, 0);
    second = support_analyse(settings, first);
    settings->seed++;
    g_assert_null(tutti_analysis_new(settings, second, cancel_after_one_member, &watcher,
                                     &(TuttiRun){cancellable}, NULL));
    assert_colors(watcher.latest, "tree1");
    last = support_analyse(settings, watcher.latest);
    assert_colors(last, "tree1 other2");
    tutti_analysis_unref(watcher.latest);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/analysis/retrains-only-what-changed", test_retrains_only_what_changed);
    g_test_add_func("/analysis/cancel", test_finished_members_survive_cancel);
    g_test_add_func("/analysis/import-keeps-its-name", test_import_keeps_its_name);
    g_test_add_func("/analysis/taken-names", test_taken_names);
    g_test_add_func("/analysis/class-only-in-test-file", test_class_only_in_test_file);
    g_test_add_func("/analysis/groups-bind-imported-rows", test_groups_bind_imported_rows);
    g_test_add_func("/examples/open", test_every_example_opens);
    g_test_add_func("/examples/numbers", test_examples_of_numbers);
    g_test_add_func("/examples/averages", test_example_of_averages);
    g_test_add_func("/examples/votes", test_examples_of_votes);
    g_test_add_func("/analysis/colors-stay", test_colors_stay);
    g_test_add_func("/analysis/colors-outlast-retraining", test_colors_outlast_retraining);
    return g_test_run();
}
