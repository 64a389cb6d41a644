#include "engine/base/random.h"
#include "engine/inspect/bagging.h"
#include "present/findings-ensembles.h"
#include "study-support.h"
#include "support/support.h"

#include <math.h>

static void
check_last_error(TuttiPlan *plan, const char *words)
{
    g_autoptr(TuttiModel) model = NULL;
    g_autoptr(TuttiStudy) study = support_study(plan, words, &model);
    g_autofree double *outputs = support_predict_held_out(study, model);
    double error = study->curves[TUTTI_CURVE_HELD_OUT][study->n_steps - 1];

    g_test_message("%s", words);
    g_assert_cmpfloat_with_epsilon(error, support_held_out_error(study, outputs), 1e-9);
    g_assert_cmpfloat(error, <, study->bagging->single_error);
}

static void
test_ends_at_the_model(void)
{
    g_autoptr(TuttiPlan) numbers = support_wave_plan(600, 0);
    g_autoptr(TuttiPlan) classes = support_wave_plan(2000, 3);

    check_last_error(numbers, "forest trees=20");
    check_last_error(numbers, "bagging base=tree+linear");
    check_last_error(classes, "forest trees=6 depth=6");
    check_last_error(classes, "forest trees=6 depth=6 vote=soft");
    check_last_error(classes, "bagging base=tree+bayes vote=hard");
}

static void
test_out_of_bag(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(500, 0);
    g_autoptr(TuttiModel) model = NULL;
    g_autoptr(TuttiStudy) study = support_study(plan, "forest trees=30", &model);
    TuttiRows rows = study->split.train;
    g_autofree double *sums = g_new0(double, rows.n), *counts = g_new0(double, rows.n);
    g_autofree double *own = g_new(double, rows.n);
    g_autofree guint32 *draws = g_new(guint32, rows.n);
    double mse = 0, mean = 0, square = 0;

    for (guint bag = 0; bag < 30; bag++) {
        model->klass->count_draws(model, bag, draws);
        model->klass->predict_bag(model, bag, plan->train, rows, own, NULL);
        for (gsize i = 0; i < rows.n; i++) {
            g_assert_cmpuint(study->bagging->draws[i * 30 + bag], ==, draws[i]);
            sums[i] += draws[i] == 0 ? own[i] : 0;
            counts[i] += draws[i] == 0;
        }
    }
    for (gsize i = 0; i < rows.n; i++) {
        double truth = plan->train->target->values[rows.index[i]];
        TuttiSpread spread;

        g_assert_true(tutti_bagging_find_spread(study, rows.index[i], &spread));
        g_assert_false(spread.held_out);
        g_assert_cmpuint(spread.n_answers, ==, counts[i]);
        g_assert_cmpfloat_with_epsilon(spread.aggregate, sums[i] / counts[i], 1e-12);
        mse += pow(sums[i] / counts[i] - truth, 2) / rows.n;
        mean += truth / rows.n;
        square += truth * truth / rows.n;
    }
    g_assert_cmpfloat_with_epsilon(study->curves[TUTTI_CURVE_OUT_OF_BAG][29], mse, 1e-12);
    g_assert_cmpfloat_with_epsilon(study->bagging->out_of_bag_score,
                                   1 - mse / (square - mean * mean), 1e-9);
    g_assert_cmpfloat_with_epsilon(tutti_bagging_mean_unseen(study), exp(-1), 0.01);
}

static void
test_disputed_rows(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(500, 3);
    g_autoptr(TuttiStudy) study = support_study(plan, "forest trees=21", NULL);
    g_autoptr(GArray) disputed = tutti_bagging_list_disputed(study, 10);
    const TuttiSpread *spreads = (const TuttiSpread *)disputed->data;
    g_autofree guint *votes = tutti_spread_count_votes(study, &spreads[0]);

    g_assert_cmpuint(disputed->len, ==, 10);
    g_assert_cmpfloat(spreads[0].disagreement, >, spreads[9].disagreement);
    g_assert_cmpuint(votes[0] + votes[1] + votes[2], ==, 21);
    g_assert_cmpfloat_with_epsilon(spreads[0].disagreement,
                                   1 - votes[(guint)spreads[0].aggregate] / 21.0, 1e-12);
}

/* The target does not depend on c. */
static void
test_features_are_ranked(void)
{
    g_autoptr(TuttiPlan) plan = support_wave_plan(1000, 0);
    g_autoptr(TuttiStudy) trees = support_study(plan, "bagging", NULL);

    g_assert_cmpuint(trees->features[0], ==, 0);
    g_assert_cmpuint(trees->features[2], ==, 2);
}

/* Its rows are numbered apart from the training rows, and some may have no truth. */
static void
test_test_file(void)
{
    g_autofree char *csv = support_wave_csv(300, 0, 1);
    g_autoptr(TuttiPlan) plan = support_plan(
        csv, "a,b,c,y\n0.1,0.2,0.3,1\n0.5,0.5,0.5,\n0.9,0.1,0.3,-1\n", TUTTI_TASK_REGRESSION);
    g_autoptr(TuttiStudy) study = support_study(plan, "forest trees=20", NULL);
    g_autofree char *rows = tutti_finding_rows(study);
    TuttiSpread spread;

    g_assert_cmpfloat(study->baseline, ==, 1);
    g_assert_true(tutti_bagging_find_spread(study, 2, &spread));
    g_assert_cmpfloat(spread.truth, ==, -1);
    g_assert_false(tutti_bagging_find_spread(study, 1, &spread));
    g_assert_false(tutti_bagging_find_spread(study, 100, &spread));
    g_assert_cmpstr(rows, ==, "The test file is held out. Training rows: 300; held-out rows: 2.");
}

/* Noise, in which each row comes `n_each` times. */
static char *
dup_copies(guint n_each)
{
    GString *text = g_string_new("a,b,c,y\n");

    for (guint row = 0; row < 300; row++) {
        TuttiRandom own = {tutti_seed_derive(1, row / n_each)};

        for (guint i = 0; i < 4; i++)
            g_string_append_printf(text, "%.3f%c", tutti_random_normal(&own), i < 3 ? ',' : '\n');
    }
    return g_string_free(text, FALSE);
}

static void
test_copies_are_in_the_bag(void)
{
    g_autofree char *twice = dup_copies(2), *often = dup_copies(10);
    g_autofree char *test = support_wave_csv(50, 0, 2), *finding = NULL;
    g_autoptr(TuttiPlan) many = support_plan(often, NULL, TUTTI_TASK_REGRESSION);
    g_autoptr(TuttiStudy) unfair = support_study(many, "forest trees=60", NULL);

    for (guint tested = 0; tested <= 1; tested++) {
        g_autoptr(TuttiPlan) plan =
            support_plan(twice, tested ? test : NULL, TUTTI_TASK_REGRESSION);
        g_autoptr(TuttiStudy) study = support_study(plan, "forest trees=60", NULL);

        g_assert_cmpfloat(study->bagging->out_of_bag_score, <, 0.1);
    }
    g_assert_true(isnan(unfair->bagging->out_of_bag_score));
    finding = tutti_finding_out_of_bag(unfair);
    support_assert_contains(finding, "no fair out-of-bag score");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bagging/out-of-bag", test_out_of_bag);
    g_test_add_func("/bagging/copies", test_copies_are_in_the_bag);
    g_test_add_func("/bagging/disputed-rows", test_disputed_rows);
    g_test_add_func("/bagging/ranked-features", test_features_are_ranked);
    g_test_add_func("/bagging/test-file", test_test_file);
    g_test_add_func("/bagging/ends-at-the-model", test_ends_at_the_model);
    return g_test_run();
}
