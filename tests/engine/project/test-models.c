/* A project holds its final models, and nothing about where it was made. */
#include "engine/analysis/apply.h"
#include "engine/analysis/edits.h"
#include "engine/analysis/examples.h"
#include "engine/analysis/predictors.h"
#include "engine/base/error.h"
#include "engine/base/variant.h"
#include "engine/project/project.h"
#include "engine/project/stored.h"
#include "engine/table/read.h"
#include "support/support.h"

static TuttiAnalysis *
save_and_open(const TuttiAnalysis *analysis)
{
    g_autofree char *path = support_scratch_path("models.tutti");
    g_autoptr(GError) error = NULL;
    TuttiAnalysis *opened;

    support_save_project(analysis, &TUTTI_VIEW_INIT, path, NULL, &error);
    g_assert_no_error(error);
    opened = tutti_project_open(path, NULL, NULL, &error);
    g_assert_no_error(error);
    return opened;
}

static TuttiAnalysis *
train_every_learner(const char *example, TuttiTask task)
{
    g_autoptr(TuttiSettings) settings =
        tutti_example_load(tutti_example_find(example, NULL), NULL, NULL);

    g_ptr_array_set_size(settings->recipes, 0);
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++)
        if (tutti_task_allows((*learner)->only_for, task))
            g_ptr_array_add(settings->recipes, tutti_recipe_new(*learner, NULL));
    g_ptr_array_add(settings->recipes,
                    tutti_recipe_new(tutti_learner_find("bagging", NULL), "mix"));
    g_assert_true(tutti_recipe_set(settings->recipes->pdata[settings->recipes->len - 1], "base",
                                   "svm+tree+linear", NULL));
    tutti_edit_weight(settings, "tree", 3);
    settings->n_folds = 2;
    return support_analyse(settings, NULL);
}

static void
assert_applied_alike(const TuttiAnalysis *direct, const TuttiAnalysis *opened, const char *name)
{
    TuttiApplyRequest request = {name, direct->settings->data};
    g_auto(TuttiApplied) first = {0};
    g_auto(TuttiApplied) second = {0};
    const TuttiPredictions *a, *b;

    g_assert_true(tutti_apply(direct, &request, &first, NULL, NULL, NULL));
    g_assert_true(tutti_apply(opened, &request, &second, NULL, NULL, NULL));
    a = &first.member->predictions;
    b = &second.member->predictions;
    g_assert_cmpuint(a->n_rows, ==, request.data->n_rows);
    if (a->n_classes == 0) {
        g_assert_cmpmem(a->values, a->n_rows * sizeof(double), b->values,
                        b->n_rows * sizeof(double));
        return;
    }
    g_assert_cmpmem(a->labels, a->n_rows * sizeof(gint32), b->labels, b->n_rows * sizeof(gint32));
    g_assert_cmpmem(a->probabilities, a->n_rows * a->n_classes * sizeof(double), b->probabilities,
                    b->n_rows * b->n_classes * sizeof(double));
}

static void
assert_contract(const char *example, TuttiTask task)
{
    g_autoptr(TuttiAnalysis) direct = train_every_learner(example, task);
    g_autoptr(TuttiAnalysis) opened = save_and_open(direct);
    const GPtrArray *entries = direct->comparison->entries;

    g_assert_false(tutti_analysis_lacks_predictors(opened));
    g_assert_cmpuint(direct->comparison->combined->len, >=, 5);
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];

        if (entry->member->source != TUTTI_SOURCE_BASELINE)
            assert_applied_alike(direct, opened, entry->member->name);
    }
}

static void
test_saved_equals_direct(void)
{
    assert_contract("cars", TUTTI_TASK_REGRESSION);
    assert_contract("penguins", TUTTI_TASK_CLASSIFICATION);
}

static GVariant *
with_value(GVariant *record, const char *key, GVariant *value)
{
    g_autoptr(GVariantDict) dictionary = g_variant_dict_new(record);

    g_variant_dict_insert_value(dictionary, key, value);
    return g_variant_ref_sink(g_variant_dict_end(dictionary));
}

static void
test_damaged_model_is_refused(void)
{
    static const char *const damages[][2] = {
        {"model", "{'kind': <'oracle'>}"},
        {"model", "{'kind': <'linear'>}"},
        {"model", "7"},
        {"schema", "{'columns': <['x']>, 'features': <[{'column': <uint32 1>}]>}"},
        {"schema", "{'columns': <['x']>, 'features': <[{'column': <uint32 0>}]>}"},
    };
    g_autoptr(TuttiSettings) settings =
        tutti_example_load(tutti_example_find("cars", NULL), NULL, NULL);
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(GVariant) record = NULL, list = NULL, trained = NULL;

    g_ptr_array_set_size(settings->recipes, 1);
    analysis = support_analyse(settings, NULL);
    g_assert_true(tutti_analysis_fit_predictors(analysis, NULL, NULL));
    record = g_variant_ref_sink(tutti_analysis_to_variant(analysis));
    list = tutti_variant_get(record, "trained", "aa{sv}");
    trained = g_variant_get_child_value(list, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(damages); i++) {
        g_autoptr(GVariant) one =
            with_value(trained, damages[i][0], g_variant_new_parsed(damages[i][1]));
        g_autoptr(GVariant) whole =
            with_value(record, "trained", g_variant_new_array(NULL, &one, 1));
        g_autoptr(GError) error = NULL;

        g_assert_null(tutti_analysis_from_variant(whole, "/", NULL, &error));
        g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
        support_assert_contains(error->message, "damaged");
    }
}

static void
test_damaged_list_is_refused(void)
{
    static const char *const keys[] = {"outputs", "new-outputs", "recipes",
                                       "bias-variance-recipes"};
    g_autoptr(TuttiSettings) settings =
        tutti_example_load(tutti_example_find("cars", NULL), NULL, NULL);
    g_autoptr(GVariant) record = g_variant_ref_sink(tutti_settings_to_variant(settings, NULL));

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(GVariant) damaged = with_value(record, keys[i], g_variant_new_int32(7));
        g_autoptr(GError) error = NULL;

        g_assert_null(tutti_settings_from_variant(damaged, "/", &error));
        support_assert_contains(error->message, keys[i]);
    }
}

static TuttiTable *
read_as(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    return tutti_table_read_bytes(path, bytes, NULL, NULL, NULL);
}

static void
add_outputs(TuttiSettings *settings, const char *path, const char *text)
{
    g_autoptr(TuttiTable) table = read_as(path, text);

    tutti_edit_add_outputs(settings, table, NULL);
}

static gboolean
holds_text(const TuttiAnalysis *analysis, const char *text)
{
    g_autoptr(GVariant) record = g_variant_ref_sink(tutti_analysis_to_variant(analysis));

    return memmem(g_variant_get_data(record), g_variant_get_size(record), text, strlen(text)) !=
           NULL;
}

static void
assert_names(const TuttiAnalysis *analysis, const char *expected)
{
    g_autoptr(GPtrArray) names = tutti_analysis_list_names(analysis);
    g_autofree char *joined = NULL;

    g_ptr_array_add(names, NULL);
    joined = g_strjoinv(" ", (char **)names->pdata);
    g_assert_cmpstr(joined, ==, expected);
}

#define KNN "id,prediction\n1,1.75\n2,2.75\n3,4.25\n"

static void
test_no_folder_names(void)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new(), later = NULL;
    g_autoptr(TuttiAnalysis) analysis = NULL, opened = NULL, continued = NULL;

    settings->data =
        read_as("/clients/secret/homes.csv", "id,x,price\n1,7,1.5\n2,3,2.5\n3,5,4.5\n");
    add_outputs(settings, "/clients/secret/knn.csv", KNN);
    add_outputs(settings, "/clients/secret/run-a/oof.csv", "id,prediction\n1,1.25\n2,2.25\n");
    add_outputs(settings, "/clients/secret/run-b/oof.csv", "id,prediction\n1,1.5\n2,2.1\n3,4\n");
    analysis = support_analyse(settings, NULL);
    g_assert_true(holds_text(analysis, "homes.csv"));
    g_assert_false(holds_text(analysis, "secret"));
    g_assert_false(holds_text(analysis, "clients"));

    /* Joining again keeps the names, and knows a file that the project has. */
    opened = save_and_open(analysis);
    later = tutti_settings_copy(opened->settings);
    add_outputs(later, "/elsewhere/knn.csv", KNN);
    continued = support_analyse(later, opened);
    assert_names(continued, "knn run-a run-b");
}

static void
test_format_1_loses_its_folders(void)
{
    g_autofree char *path = support_fixture("project/version-1-folders.tutti");
    g_autoptr(TuttiAnalysis) analysis = tutti_project_open(path, NULL, NULL, NULL);
    g_autofree char *notes = tutti_notes_join(analysis->notes, "\n");

    assert_names(analysis, "run-a run-b linear");
    g_assert_cmpint(analysis->plan->uses[2], ==, TUTTI_USE_TARGET_AGAIN);
    support_assert_contains(notes, "“run-a/oof.csv” is missing 1 row");
    g_assert_true(tutti_analysis_lacks_predictors(analysis));
    g_assert_false(holds_text(analysis, "secret"));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/models/saved-equals-direct", test_saved_equals_direct);
    g_test_add_func("/models/damaged", test_damaged_model_is_refused);
    g_test_add_func("/models/damaged-list", test_damaged_list_is_refused);
    g_test_add_func("/models/no-folder-names", test_no_folder_names);
    g_test_add_func("/models/format-1-folders", test_format_1_loses_its_folders);
    return g_test_run();
}
