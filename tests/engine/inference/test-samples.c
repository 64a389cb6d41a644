#include "engine/analysis/analysis.h"
#include "engine/analysis/edits.h"
#include "engine/base/random.h"
#include "engine/inspect/ballot.h"
#include "engine/table/read.h"
#include "present/findings.h"
#include "references/samples.h"
#include "support/support.h"

/* Shuffles the lines under the header. */
static char *
shuffled_copy(const char *path, guint64 seed)
{
    g_autofree char *text = NULL, *name = g_path_get_basename(path);
    g_auto(GStrv) lines = NULL;
    TuttiRandom random = {seed};

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (guint i = g_strv_length(lines) - 1; i > 1; i--) {
        guint other = 1 + tutti_random_below(&random, i);
        char *line = lines[i];

        lines[i] = lines[other];
        lines[other] = line;
    }
    g_free(text);
    text = g_strjoinv("\n", lines);
    return support_scratch_file(name, text);
}

/* NULL where the samples are absent. */
static TuttiAnalysis *
open_samples(const char *const *names, gboolean shuffled)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(GError) error = NULL;
    TuttiAnalysis *analysis;

    for (guint i = 0; names[i] != NULL; i++) {
        g_autofree char *path = support_sample(names[i]), *copy = NULL;
        g_autoptr(TuttiTable) table = NULL;

        if (path == NULL)
            return NULL;
        copy = shuffled ? shuffled_copy(path, i) : g_strdup(path);
        table = tutti_table_read(copy, NULL, NULL, &error);
        g_assert_no_error(error);
        support_add_file(settings, table);
    }
    analysis = tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    return analysis;
}

static void
assert_score(const TuttiAnalysis *analysis, const char *name, TuttiMetric metric, double expected)
{
    g_assert_cmpfloat_with_epsilon(
        tutti_comparison_find(analysis->comparison, name)->scores.of[metric], expected,
        1e-6 * MAX(1, 5 * expected));
}

static void
test_out_of_fold_files(void)
{
    const char *const names[] = {"outputs/kaggle_oof/oof_catboost.csv",
                                 "outputs/kaggle_oof/oof_lgbm.csv",
                                 "outputs/kaggle_oof/oof_xgb.csv", NULL};

    for (gboolean shuffled = FALSE; shuffled <= TRUE; shuffled++) {
        g_autoptr(TuttiAnalysis) analysis = open_samples(names, shuffled);
        g_autofree char *finding = NULL, *differences = NULL;

        if (analysis == NULL)
            return;
        assert_score(analysis, "oof_lgbm", TUTTI_METRIC_ACCURACY, REFERENCE_OOF_LGBM_ACCURACY);
        assert_score(analysis, "oof_lgbm", TUTTI_METRIC_LOG_LOSS, REFERENCE_OOF_LGBM_LOG_LOSS);
        assert_score(analysis, "hard-vote", TUTTI_METRIC_ACCURACY,
                     REFERENCE_OOF_HARD_VOTE_ACCURACY);
        assert_score(analysis, "soft-vote", TUTTI_METRIC_ACCURACY,
                     REFERENCE_OOF_SOFT_VOTE_ACCURACY);
        assert_score(analysis, "baseline", TUTTI_METRIC_ACCURACY, REFERENCE_OOF_BASELINE_ACCURACY);
        finding = tutti_finding_voting(analysis->comparison);
        differences = tutti_finding_hard_and_soft(analysis->comparison);
        support_assert_contains(finding, "No model beats the majority share on accuracy");
        support_assert_contains(differences, "125 rows");
    }
}

static void
test_house_prices(void)
{
    g_autoptr(TuttiAnalysis) analysis =
        open_samples((const char *[]){"outputs/mljar_house/5_Default_Xgboost.csv", NULL}, FALSE);

    if (analysis == NULL)
        return;
    g_assert_cmpfloat_with_epsilon(analysis->comparison->variance, REFERENCE_HOUSE_VARIANCE, 1e-4);
    assert_score(analysis, "5_Default_Xgboost", TUTTI_METRIC_MSE, REFERENCE_HOUSE_MSE);
    assert_score(analysis, "5_Default_Xgboost", TUTTI_METRIC_R2, REFERENCE_HOUSE_R2);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/samples/out-of-fold-files", test_out_of_fold_files);
    g_test_add_func("/samples/house-prices", test_house_prices);
    return g_test_run();
}
