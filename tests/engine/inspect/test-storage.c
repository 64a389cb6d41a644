#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/inspect/bias-variance.h"
#include "engine/inspect/boosting.h"
#include "present/export/steps.h"
#include "present/findings-bias-variance.h"
#include "present/findings-ensembles.h"
#include "study-support.h"

#define N_DAMAGED_COPIES 150

static const char *const learners[] = {"adaboost trees=4", "lgbm trees=3", "forest trees=5"};

/* A digest of all that the panels show. */
static char *
digest(const TuttiStudy *study)
{
    g_autoptr(GString) text = tutti_study_steps_csv(study);
    g_autofree char *finding = tutti_finding_study(study, "model", 0);

    g_string_append(text, finding);
    if (study->bagging != NULL) {
        g_autoptr(GArray) disputed = tutti_bagging_list_disputed(study, 3);

        for (guint i = 0; i < disputed->len; i++) {
            g_autofree char *spread =
                tutti_finding_spread(study, &g_array_index(disputed, TuttiSpread, i), -1);

            g_string_append(text, spread);
        }
    } else if (study->n_steps > 0) {
        const TuttiBoosting *boosting = study->boosting;
        g_auto(TuttiResiduals) residuals = {0};

        if (tutti_boosting_reweights(study)) {
            g_string_append_len(text, (char *)boosting->shown_weights,
                                sizeof(float) * study->n_steps * boosting->shown.rows.n);
        } else {
            residuals = tutti_boosting_residuals(study, study->n_steps, NULL);
            g_string_append_len(text, (char *)residuals.now, sizeof(double) * residuals.n);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, text->len);
}

/* A damaged copy is refused, or else can be shown. */
static void
damage(GVariant *stored, TuttiPlan *plan, const TuttiLearner *learner)
{
    gsize size = g_variant_get_size(stored);
    TuttiRandom random = {1};
    guint n_refused = 0;

    for (guint i = 0; i < N_DAMAGED_COPIES; i++) {
        guint8 *bytes = g_memdup2(g_variant_get_data(stored), size);
        g_autoptr(GVariant) copy = NULL;
        g_autoptr(TuttiStudy) study = NULL;
        g_autoptr(GError) error = NULL;

        bytes[tutti_random_below(&random, size)] ^= 1 << tutti_random_below(&random, 8);
        copy = g_variant_ref_sink(
            g_variant_new_from_data(G_VARIANT_TYPE_VARDICT, bytes, size, FALSE, g_free, bytes));
        study = tutti_study_from_variant(copy, plan, learner, &error);
        if (study != NULL) {
            g_free(digest(study));
        } else {
            g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
            n_refused++;
        }
    }
    g_assert_cmpuint(n_refused, >, 0);
}

static void
test_studies(gconstpointer n_classes)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(100, GPOINTER_TO_UINT(n_classes));

    for (gsize i = 0; i < G_N_ELEMENTS(learners); i++) {
        g_autoptr(TuttiStudy) study = support_study(plan, learners[i], NULL);
        g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_study_to_variant(study));
        g_autoptr(TuttiRecipe) recipe = support_recipe(learners[i]);
        g_autoptr(TuttiRecipe) other = support_recipe(learners[(i + 1) % G_N_ELEMENTS(learners)]);
        g_autoptr(TuttiStudy) restored =
            tutti_study_from_variant(stored, plan, recipe->learner, NULL);
        g_autofree char *before = digest(study), *after = digest(restored);

        g_assert_cmpstr(after, ==, before);
        g_assert_null(tutti_study_from_variant(stored, plan, other->learner, NULL));
        damage(stored, plan, recipe->learner);
    }
}

static void
test_no_round(void)
{
    const char *csv = "p,q,y\n0,0,a\n0,1,b\n1,0,b\n1,1,a\n";
    g_autoptr(TuttiPlan) plan = support_plan(csv, csv, TUTTI_TASK_CLASSIFICATION);
    g_autoptr(TuttiStudy) study = support_study(plan, "adaboost", NULL);
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_study_to_variant(study));
    g_autoptr(TuttiStudy) restored =
        tutti_study_from_variant(stored, plan, tutti_learner_find("adaboost", NULL), NULL);

    g_assert_nonnull(restored);
    g_assert_cmpuint(restored->n_steps, ==, 0);
}

/* A weight for each row and round, even as a float, would take 12.8 MB. */
static void
test_size(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(20000, 2);
    g_autoptr(TuttiStudy) study = support_study(plan, "adaboost trees=200", NULL);
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_study_to_variant(study));

    g_assert_cmpuint(study->n_steps, ==, 200);
    g_assert_cmpuint(g_variant_get_size(stored), <, 2000000);
}

static void
test_bias_variance(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(60, 2);
    g_autoptr(TuttiBiasVariance) measured = tutti_bias_variance_new(plan, NULL, NULL, NULL, NULL);
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_bias_variance_to_variant(measured));
    g_autoptr(TuttiBiasVariance) restored = tutti_bias_variance_from_variant(stored, NULL);
    g_autofree char *before = tutti_finding_bias_variance(measured);
    g_autofree char *after = tutti_finding_bias_variance(restored);
    g_autoptr(GVariant) empty = g_variant_ref_sink(g_variant_new_parsed("@a{sv} {}"));
    g_autoptr(GError) error = NULL;

    g_assert_cmpstr(after, ==, before);
    g_assert_true(restored->of_classes);
    g_assert_cmpuint(restored->n_training, ==, 24);
    g_assert_null(tutti_bias_variance_from_variant(empty, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/storage/numbers", GUINT_TO_POINTER(0), test_studies);
    g_test_add_data_func("/storage/classes", GUINT_TO_POINTER(3), test_studies);
    g_test_add_func("/storage/no-round", test_no_round);
    g_test_add_func("/storage/size", test_size);
    g_test_add_func("/storage/bias-variance", test_bias_variance);
    return g_test_run();
}
