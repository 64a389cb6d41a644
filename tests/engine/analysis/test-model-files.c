/* The models are those of tests/references/boosters.py, and the expected predictions the libraries'
 * own. */
#include "support/support.h"

#include "engine/analysis/edits.h"
#include "engine/analysis/predictors.h"
#include "engine/base/error.h"
#include "engine/import/boosters/question.h"
#include "engine/learners/trees/boosted.h"
#include "engine/project/project.h"
#include "engine/table/read.h"

#define TOLERANCE 1e-6

static char *
read_fixture(const char *name)
{
    g_autofree char *own = g_build_filename("boosters", name, NULL), *path = support_fixture(own);
    g_autofree char *text = NULL;

    g_file_get_contents(path, &text, NULL, NULL);
    g_assert_nonnull(text);
    return g_steal_pointer(&text);
}

static TuttiTable *
read_rows(const char *name)
{
    g_autofree char *text = read_fixture(name);

    return support_read_text(name, text);
}

/* The header, and the lines from `first` to `last` of the training rows followed by the others. */
static char *
dup_lines(guint first, guint last)
{
    g_autofree char *train = read_fixture("train.csv"), *test = read_fixture("test.csv");
    g_autofree char *both = g_strconcat(train, strchr(test, '\n') + 1, NULL);
    g_auto(GStrv) lines = g_strsplit(both, "\n", -1);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i <= last; i++)
        if (i == 0 || i >= first)
            g_string_append_printf(text, "%s\n", lines[i]);
    return g_string_free(text, FALSE);
}

static char *
replace(char *text, const char *pattern, const char *replacement)
{
    g_autofree char *earlier = text;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);

    return g_regex_replace(regex, earlier, -1, 0, replacement, 0, NULL);
}

static void
add_model(TuttiSettings *settings, const char *model)
{
    g_autofree char *own = g_build_filename("boosters", model, NULL), *path = support_fixture(own);
    g_autoptr(GError) error = NULL;

    tutti_edit_open_models(settings, path, NULL, &error);
    g_assert_no_error(error);
}

/* Takes `rows`. A model's name starts with its target's. */
static TuttiSettings *
settings_for(const char *model, char *rows)
{
    g_autofree char *text = rows, *target = g_path_get_basename(model);
    TuttiSettings *settings = tutti_settings_new();

    settings->data = support_read_text("rows.csv", text);
    *strchr(target, '-') = '\0';
    tutti_edit_target(settings, target, TUTTI_TASK_GUESS, NULL);
    add_model(settings, model);
    return settings;
}

static TuttiAnalysis *
analyse(const char *model, char *rows)
{
    g_autoptr(TuttiSettings) settings = settings_for(model, rows);

    return support_analyse(settings, NULL);
}

static GError *
fail_to_analyse(const TuttiSettings *settings)
{
    GError *error = NULL;

    g_assert_null(tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error));
    return error;
}

static void
assert_as_library(const TuttiMember *member, const char *model)
{
    g_autofree char *name = g_strconcat(model, ".expected", NULL), *text = read_fixture(name);
    const TuttiPredictions *own = &member->predictions;
    const double *values = own->n_classes > 0 ? own->probabilities : own->values;
    char *at = text;

    for (gsize i = 0; i < own->n_rows * MAX(own->n_classes, 1); i++) {
        double expected = g_ascii_strtod(at, &at);

        if (!(fabs(values[i] - expected) <= TOLERANCE * MAX(fabs(expected), 1)))
            g_error("%s, number %zu: %.9g is not %.9g", model, i, values[i], expected);
    }
}

static gboolean
is_in_sample(const char *model, guint first, guint last)
{
    g_autoptr(TuttiAnalysis) analysis = analyse(model, dup_lines(first, last));

    return ((TuttiMember *)analysis->members->pdata[0])->is_in_sample;
}

static void
test_model(gconstpointer model)
{
    g_autofree char *path = support_scratch_path("model.tutti");
    g_autoptr(TuttiAnalysis) analysis = analyse(model, read_fixture("test.csv")), opened = NULL;
    g_autofree char *first_rows = dup_lines(601, 605);
    g_autoptr(TuttiTable) few = support_read_text("few.csv", first_rows);
    const TuttiPredictor *predictor;

    assert_as_library(analysis->members->pdata[0], model);
    g_assert_false(((TuttiMember *)analysis->members->pdata[0])->is_in_sample);
    g_assert_true(is_in_sample(model, 1, 600));

    g_assert_true(support_save_project(analysis, &TUTTI_VIEW_INIT, path, NULL, NULL));
    opened = tutti_project_open(path, NULL, NULL, NULL);
    predictor = tutti_trained_peek_predictor(opened->model_files->pdata[0]);
    /* A few rows are routed one by one, and many by their ranks. */
    for (guint i = 0; i < 2; i++) {
        g_autoptr(TuttiMember) applied = tutti_predictor_predict_table(
            predictor, i == 0 ? few : analysis->settings->data, NULL, NULL, NULL);

        assert_as_library(applied, model);
    }

    g_autoptr(TuttiAnalysis) again = support_analyse(opened->settings, NULL);

    assert_as_library(again->members->pdata[0], model);
}

static void
test_many_thresholds(void)
{
    g_autoptr(TuttiAnalysis) analysis =
        analyse("lightgbm-4/price-fine.txt", read_fixture("test.csv"));
    const TuttiPredictor *predictor = tutti_trained_peek_predictor(analysis->model_files->pdata[0]);

    g_assert_cmpuint(predictor->schema->n_features, ==, 1);
    g_assert_cmpuint(tutti_boosted_from_model(predictor->model)->ensemble.n_tables, >, 1);
}

static void
test_overlap(void)
{
    static const char *const models[] = {
        "xgboost-3/price-sampled.json", "xgboost-1/price-sampled.json",
        "lightgbm-4/price-forest.txt", "lightgbm-4/kind-plain.txt", "xgboost-3/sold-weighted.json"};

    for (gsize i = 0; i < G_N_ELEMENTS(models); i++) {
        g_test_message("%s", models[i]);
        g_assert_true(is_in_sample(models[i], 1, 750));
        g_assert_false(is_in_sample(models[i], 601, 700));
    }
    g_assert_true(is_in_sample("lightgbm-4/price-categories.txt", 1, 500));
}

static void
test_in_sample_has_no_say(void)
{
    g_autoptr(TuttiSettings) settings =
        settings_for("xgboost-3/price-sampled.json", read_fixture("train.csv"));
    g_autoptr(TuttiAnalysis) alone = support_analyse(settings, NULL), analysis = NULL,
                             tested = NULL;
    g_autoptr(TuttiRecipe) tree = tutti_recipe_new(tutti_learner_find("tree", NULL), NULL);
    g_autoptr(TuttiRecipe) linear = tutti_recipe_new(tutti_learner_find("linear", NULL), NULL);
    const TuttiEntry *entry;

    g_assert_null(alone->comparison->recommended);
    tutti_edit_add_recipe(settings, tree);
    tutti_edit_add_recipe(settings, linear);
    analysis = support_analyse(settings, alone);
    g_assert_true(analysis->model_files->pdata[0] == alone->model_files->pdata[0]);
    entry = tutti_comparison_find(analysis->comparison, "price-sampled");
    g_assert_true(isnan(entry->scores.of[TUTTI_METRIC_MSE]));
    g_assert_false(entry->voting);
    g_assert_cmpuint(analysis->comparison->voters->len, ==, 2);
    g_assert_true(analysis->comparison->recommended != entry);

    settings->test = read_rows("test.csv");
    tested = support_analyse(settings, analysis);
    g_assert_cmpuint(tested->comparison->voters->len, ==, 3);
    assert_as_library(tested->members->pdata[0], "xgboost-3/price-sampled.json");
}

/* The model files read columns that the learner does not, and one column in three ways. */
static void
test_combiner_predicts(void)
{
    g_autoptr(TuttiSettings) settings =
        settings_for("lightgbm-4/price-categories.txt", read_fixture("train.csv"));
    g_autoptr(TuttiRecipe) tree = tutti_recipe_new(tutti_learner_find("tree", NULL), NULL);
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(TuttiPredictor) predictor = NULL;
    g_autoptr(TuttiMember) applied = NULL;
    const TuttiEntry *average;

    settings->test = read_rows("test.csv");
    add_model(settings, "xgboost-1/price-one-hot.json");
    tutti_edit_feature(settings, "income", FALSE);
    tutti_edit_add_recipe(settings, tree);
    analysis = support_analyse(settings, NULL);
    assert_as_library(analysis->members->pdata[0], "lightgbm-4/price-categories.txt");
    average = tutti_comparison_find(analysis->comparison, "average");
    predictor = tutti_entry_dup_predictor(analysis, average, NULL, NULL);
    applied = tutti_predictor_predict_table(predictor, settings->test, NULL, NULL, NULL);
    g_assert_cmpuint(analysis->comparison->n_rows, ==, 150);
    for (gsize row = 0; row < 150; row++)
        g_assert_cmpfloat_with_epsilon(applied->predictions.values[row],
                                       average->member->predictions.values[row], 1e-9);

    tutti_edit_remove_member(settings, analysis, 0);
    g_assert_cmpuint(settings->model_files->len, ==, 1);
    g_assert_cmpstr(((TuttiModelFile *)settings->model_files->pdata[0])->name, ==, "price-one-hot");
}

static void
test_replay_ends_at_the_score(void)
{
    g_autoptr(TuttiAnalysis) analysis =
        analyse("xgboost-3/visits-poisson.json", read_fixture("test.csv"));
    const TuttiStudy *study =
        tutti_trained_measure_study(analysis->model_files->pdata[0], NULL, NULL);

    g_assert_cmpuint(study->n_steps, ==, 5);
    g_assert_cmpfloat_with_epsilon(study->curves[TUTTI_CURVE_HELD_OUT][4],
                                   analysis->comparison->recommended->scores.of[TUTTI_METRIC_MSE],
                                   1e-9);
}

static void
test_misfits(void)
{
    static const struct {
        const char *model, *pattern, *replacement, *message;
    } cases[] = {
        {"xgboost-3/price-plain.json", "income", "salary", "rows.csv lacks: income."},
        {"xgboost-3/price-plain.json", "^([^,]*),\\d,", "\\1,many,", "takes “rooms” as numbers"},
        {"lightgbm-4/kind-plain.txt", "barn", "flat", "tells 3 classes apart, but “kind” has 2"},
        {"xgboost-1/price-one-hot.json", "Ayr", "Oslo", "does not name the categories of “town”"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(TuttiSettings) settings =
            settings_for(cases[i].model,
                         replace(read_fixture("test.csv"), cases[i].pattern, cases[i].replacement));
        g_autoptr(GError) error = fail_to_analyse(settings);

        support_assert_contains(error->message, cases[i].message);
    }
}

static void
test_asks_for_classes(void)
{
    /* Whether a price ends in an even digit has nothing to do with the model. */
    char *rows =
        replace(replace(read_fixture("test.csv"), "kept|sold(?=,(barn|flat|villa))", "odd"),
                "([02468],\\d+,[^,]+),odd", "\\1,even");
    g_autoptr(TuttiSettings) settings = settings_for("lightgbm-4/sold-flipped.txt", rows);
    g_autoptr(GError) error = fail_to_analyse(settings);
    g_autoptr(TuttiAnalysis) analysis = NULL;
    TuttiModelFile answer;

    g_assert_error(error, TUTTI_MODEL_QUESTION_ERROR, TUTTI_ASK_CLASSES);
    answer = *tutti_error_get_model_question(error)->guess;
    answer.classes = (char *[]){"odd", "even", NULL};
    tutti_edit_model_choices(settings, &answer);
    analysis = support_analyse(settings, NULL);
    assert_as_library(analysis->members->pdata[0], "lightgbm-4/sold-flipped.txt");
}

/* Keeps the four numbers and the price. */
static char *
dup_plain_rows(const char *order)
{
    return replace(read_fixture("test.csv"),
                   "^([^,\n]*),([^,]*),([^,]*),([^,]*),[^,]*,[^,]*,[^,]*,([^,]*),.*$", order);
}

static void
test_unnamed_features(gconstpointer model)
{
    g_autoptr(TuttiAnalysis) analysis = analyse(model, dup_plain_rows("\\5,\\1,\\2,\\3,\\4")),
                             told = NULL;
    g_autoptr(TuttiSettings) settings = settings_for(model, dup_plain_rows("\\1,\\2,\\4,\\3,\\5"));
    g_autoptr(GError) error = fail_to_analyse(settings);
    TuttiModelFile answer;

    assert_as_library(analysis->members->pdata[0], model);
    g_assert_error(error, TUTTI_MODEL_QUESTION_ERROR, TUTTI_ASK_COLUMNS);
    answer = *tutti_error_get_model_question(error)->guess;
    answer.columns = (char *[]){"floor area", "rooms", "income", "debt", NULL};
    tutti_edit_model_choices(settings, &answer);
    told = support_analyse(settings, NULL);
    assert_as_library(told->members->pdata[0], model);
}

static void
test_finds_the_target(void)
{
    g_autoptr(TuttiSettings) settings = settings_for(
        "xgboost-3/price-plain.json", replace(dup_plain_rows("\\5,\\1,\\2,\\4,\\3"), "price", "z"));
    g_autoptr(TuttiAnalysis) analysis = NULL;

    tutti_edit_target(settings, NULL, TUTTI_TASK_GUESS, NULL);
    analysis = support_analyse(settings, NULL);
    g_assert_cmpstr(analysis->join->target->name, ==, "z");
}

static void
add_models(const char *library)
{
    g_autofree char *own = g_build_filename("boosters", library, NULL),
                    *path = support_fixture(own);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);

    for (const char *name; (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *test = g_strjoin("/", "/model-files", library, name, NULL);

        if (!g_str_has_suffix(name, ".expected"))
            g_test_add_data_func_full(
                test, g_build_filename(library, name, NULL),
                strstr(name, "unnamed") != NULL ? test_unnamed_features : test_model, g_free);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_models("xgboost-1");
    add_models("xgboost-3");
    add_models("lightgbm-4");
    g_test_add_func("/model-files/many-thresholds", test_many_thresholds);
    g_test_add_func("/model-files/overlap", test_overlap);
    g_test_add_func("/model-files/in-sample-has-no-say", test_in_sample_has_no_say);
    g_test_add_func("/model-files/combiner-predicts", test_combiner_predicts);
    g_test_add_func("/model-files/replay-ends-at-the-score", test_replay_ends_at_the_score);
    g_test_add_func("/model-files/misfits", test_misfits);
    g_test_add_func("/model-files/asks-for-classes", test_asks_for_classes);
    g_test_add_func("/model-files/finds-the-target", test_finds_the_target);
    return g_test_run();
}
