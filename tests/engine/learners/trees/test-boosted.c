#include "trial.h"

#include "engine/base/error.h"
#include "engine/learners/stored-model.h"
#include "engine/learners/trees/boosted.h"
#include "engine/metrics/scores.h"
#include "support/support.h"

#include <math.h>

#define N_ROWS 400

static const TuttiRows all_rows = {NULL, N_ROWS};

static void
check_stages(guint n_classes, const char *learner)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, n_classes, TRUE);
    g_autofree char *longer = g_strconcat(learner, " trees=9", NULL);
    g_autofree char *shorter = g_strconcat(learner, " trees=4", NULL);
    g_autoptr(TuttiModel) model = trial_fit(dataset, longer);
    g_autoptr(TuttiModel) stopped = trial_fit(dataset, shorter);
    g_autofree double *expected = trial_predict(stopped, dataset);
    const TuttiBoosted *boosted = tutti_boosted_from_model(model);
    g_autoptr(TuttiRouter) router = tutti_router_new(&boosted->ensemble, dataset, all_rows);
    double scores[3 * N_ROWS], staged[3 * N_ROWS];

    tutti_boosted_start_scores(boosted, N_ROWS, scores);
    for (guint round = 0; round < 4; round++)
        tutti_boosted_add_round(boosted, round, router, scores);
    tutti_boosted_predict_scores(boosted, scores, N_ROWS, staged);
    trial_assert_close(staged, expected, N_ROWS * model->n_outputs, 0);
}

static void
test_stages_equal_shorter_fits(void)
{
    check_stages(3, "adaboost");
    check_stages(0, "gradient-boost");
    check_stages(2, "xgb");
    check_stages(3, "lgbm");
}

static double
weighted_median(const TuttiBoosted *boosted, const double *values, guint n_rounds)
{
    double median = INFINITY;

    for (guint candidate = 0; candidate < n_rounds; candidate++) {
        double lead = 0;

        for (guint round = 0; round < n_rounds; round++)
            lead += boosted->rounds[round].alpha * (values[round] <= values[candidate] ? 1 : -1);
        median = lead >= 0 ? MIN(median, values[candidate]) : median;
    }
    return median;
}

static void
test_medians(void)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, 0, TRUE);
    g_autoptr(TuttiModel) model = trial_fit(dataset, "adaboost trees=12");
    g_autofree double *predictions = trial_predict(model, dataset);
    const TuttiBoosted *boosted = tutti_boosted_from_model(model);
    g_autoptr(TuttiRouter) router = tutti_router_new(&boosted->ensemble, dataset, all_rows);

    g_assert_cmpuint(boosted->n_rounds, ==, 12);
    for (gsize row = 0; row < N_ROWS; row++) {
        double values[12], staged[12];

        for (guint round = 0; round < 12; round++)
            tutti_tree_predict(boosted->rounds[round].trees, router, row, 1, &values[round]);
        tutti_boosted_staged_medians(boosted, values, staged);
        for (guint round = 0; round < 12; round++)
            g_assert_cmpfloat(staged[round], ==, weighted_median(boosted, values, round + 1));
        g_assert_cmpfloat(predictions[row], ==, staged[11]);
    }
}

/* Works out a round's error and the next weights as the papers give them. */
static double
reweight_by_hand(const TuttiRound *round, const TuttiRouter *router, const TuttiTarget *target,
                 double *weights)
{
    double outputs[3 * N_ROWS], losses[N_ROWS], largest = 0, error = 0, total = 0;

    tutti_tree_predict(round->trees, router, 0, N_ROWS, outputs);
    for (gsize row = 0; row < N_ROWS; row++) {
        losses[row] = target->n_classes > 0 ? (gint32)tutti_most_probable(outputs + 3 * row, 3) !=
                                                  target->classes[row]
                                            : fabs(outputs[row] - target->values[row]);
        largest = MAX(largest, losses[row]);
    }
    for (gsize row = 0; row < N_ROWS; row++)
        error += weights[row] * losses[row] / largest;
    for (gsize row = 0; row < N_ROWS; row++) {
        weights[row] *= target->n_classes > 0 ? pow(2 * (1 - error) / error, losses[row])
                                              : pow(error / (1 - error), 1 - losses[row] / largest);
        total += weights[row];
    }
    for (gsize row = 0; row < N_ROWS; row++)
        weights[row] /= total;
    return error;
}

static void
test_weights_are_replayed(void)
{
    for (guint n_classes = 0; n_classes <= 3; n_classes += 3) {
        g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, n_classes, TRUE);
        g_autoptr(TuttiModel) model = trial_fit(dataset, "adaboost trees=10");
        const TuttiBoosted *boosted = tutti_boosted_from_model(model);
        g_autoptr(TuttiRouter) router = tutti_router_new(&boosted->ensemble, dataset, all_rows);
        double replayed[N_ROWS], expected[N_ROWS];

        for (gsize row = 0; row < N_ROWS; row++)
            replayed[row] = expected[row] = 1.0 / N_ROWS;
        g_assert_cmpuint(boosted->n_rounds, ==, 10);
        for (guint round = 0; round < 10; round++) {
            double error =
                reweight_by_hand(&boosted->rounds[round], router, dataset->target, expected);

            g_assert_cmpfloat_with_epsilon(boosted->rounds[round].error, error, 1e-12);
            tutti_boosted_reweight(boosted, round, router, dataset->target, all_rows, replayed);
            trial_assert_close(replayed, expected, N_ROWS, 1e-14);
        }
    }
}

static void
check_stop(const TuttiDataset *dataset, const char *settings, TuttiStop stop, guint n_rounds,
           const char *note)
{
    g_autoptr(TuttiModel) model = trial_fit(dataset, settings);
    g_autofree double *predictions = trial_predict(model, dataset);

    g_assert_cmpint(tutti_boosted_from_model(model)->stop, ==, stop);
    g_assert_cmpuint(tutti_boosted_from_model(model)->n_rounds, ==, n_rounds);
    support_assert_note(model->notes, 0, note);
    g_assert_cmpfloat_with_epsilon(predictions[0], n_rounds > 0 ? 1 : 0.5, 1e-12);
}

static void
test_reasons_to_stop(void)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, 2, FALSE);
    double parity[N_ROWS], constant[N_ROWS] = {0};

    for (gint32 row = 0; row < N_ROWS; row++)
        parity[row] = dataset->target->classes[row] = row % 2;
    dataset->features[0].numbers = parity;
    check_stop(dataset, "adaboost", TUTTI_STOP_PERFECT, 1, "round 1, whose tree made no error");
    for (guint i = 0; i < 3; i++)
        dataset->features[i].numbers = constant;
    check_stop(dataset, "adaboost", TUTTI_STOP_TOO_WEAK, 0, "round 1 did no better than chance");
    check_stop(dataset, "lgbm", TUTTI_STOP_NO_SPLIT, 0, "round 1 found no split");
}

static double
held_out_error(const TuttiBoosted *boosted, guint n_rounds, const TuttiDataset *dataset,
               TuttiRows rows)
{
    g_autoptr(TuttiRouter) router = tutti_router_new(&boosted->ensemble, dataset, rows);
    double predictions[N_ROWS], error = 0;

    tutti_boosted_predict(boosted, n_rounds, router, predictions, NULL);
    for (gsize i = 0; i < rows.n; i++)
        error += pow(predictions[i] - dataset->target->values[rows.index[i]], 2);
    return error;
}

/* Training on the other rows alone gives the same trees, and none of the next ten does better. */
static void
test_early_stopping(void)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, 0, TRUE);
    g_autoptr(TuttiModel) model = trial_fit(dataset, "xgb early-stopping=on");
    g_autoptr(TuttiModel) unstopped = NULL;
    const TuttiBoosted *boosted = tutti_boosted_from_model(model);
    TuttiRows held = boosted->held_out;
    double weights[N_ROWS], best = held_out_error(boosted, boosted->n_rounds, dataset, held);

    g_assert_cmpint(boosted->stop, ==, TUTTI_STOP_HELD_OUT);
    g_assert_cmpuint(held.n, ==, N_ROWS / 10);
    for (gsize row = 0; row < N_ROWS; row++)
        weights[row] = 1;
    for (gsize i = 0; i < held.n; i++)
        weights[held.index[i]] = 0;
    unstopped = trial_try(dataset, "xgb", (TuttiFit){.weights = weights}, NULL);
    for (guint n_rounds = 1; n_rounds <= boosted->n_rounds + 10; n_rounds++) {
        double error = held_out_error(tutti_boosted_from_model(unstopped), n_rounds, dataset, held);

        g_assert_true(n_rounds == boosted->n_rounds ? error == best : error >= best);
    }
}

/* The model is the one that all the rows give in as many rounds, and far from the 1,000 allowed. */
static void
test_inner_folds(void)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, 0, TRUE);
    g_autoptr(TuttiModel) model =
        trial_fit(dataset, "xgb trees=1000 early-stopping=on inner-folds=3");
    const TuttiBoosted *boosted = tutti_boosted_from_model(model);
    g_autofree char *plain = g_strdup_printf("xgb trees=%u", boosted->n_rounds);
    g_autoptr(TuttiModel) unstopped = trial_fit(dataset, plain);
    TuttiRows all = {(guint32[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, 10};

    g_assert_cmpuint(boosted->n_rounds, >, 3);
    g_assert_cmpuint(boosted->n_rounds, <, 100);
    g_assert_cmpuint(boosted->held_out.n, ==, 0);
    g_assert_cmpfloat(
        held_out_error(boosted, boosted->n_rounds, dataset, all), ==,
        held_out_error(tutti_boosted_from_model(unstopped), boosted->n_rounds, dataset, all));
}

static void
test_too_few_rows_to_stop_early(void)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(9, 0, FALSE);
    g_autoptr(TuttiModel) model = trial_fit(dataset, "xgb trees=3 early-stopping=on");

    g_assert_cmpuint(tutti_boosted_from_model(model)->n_rounds, ==, 3);
    support_assert_note(model->notes, 0, "too few rows");
}

static void
test_sampling_keeps_the_fit(void)
{
    const char *const recipes[] = {"lgbm goss=on leaves=8", "lgbm random-thresholds=on leaves=8",
                                   "gradient-boost row-share=0.3",
                                   "xgb depth=2 row-share=0.5 feature-share=0.5"};
    g_autoptr(TuttiDataset) dataset = trial_dataset(4000, 0, FALSE);
    guint32 unseen[N_ROWS];

    for (guint32 i = 0; i < N_ROWS; i++)
        unseen[i] = 3600 + i;
    for (gsize i = 0; i < G_N_ELEMENTS(recipes); i++) {
        g_autoptr(TuttiModel) model =
            trial_try(dataset, recipes[i], (TuttiFit){.rows.n = 3600}, NULL);
        double error = held_out_error(tutti_boosted_from_model(model), 100, dataset,
                                      (TuttiRows){unseen, N_ROWS});

        /* The noise has a variance of 4 / 3, and the target one of 17. */
        g_assert_cmpfloat(error / N_ROWS, <, 1.8);
    }
}

static void
check_round_trip(guint n_classes, const char *settings)
{
    g_autoptr(TuttiDataset) dataset = trial_dataset(N_ROWS, n_classes, TRUE);
    g_autoptr(TuttiDataset) narrower = trial_dataset(N_ROWS, n_classes, FALSE);
    g_autoptr(TuttiModel) model = trial_fit(dataset, settings);
    g_autoptr(TuttiSchema) schema = tutti_dataset_dup_schema(dataset);
    g_autoptr(TuttiSchema) narrower_schema = tutti_dataset_dup_schema(narrower);
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_model_to_variant(model));
    g_autoptr(TuttiModel) read = tutti_model_from_variant(stored, schema);
    g_autoptr(GVariant) again = g_variant_ref_sink(tutti_model_to_variant(read));
    g_autofree double *before = trial_predict(model, dataset),
                      *after = trial_predict(read, dataset);

    trial_assert_close(after, before, N_ROWS * model->n_outputs, 0);
    g_assert_true(g_variant_equal(stored, again));
    g_assert_cmpuint(read->notes->len, ==, model->notes->len);
    g_assert_null(tutti_model_from_variant(stored, narrower_schema));
}

static void
test_round_trip(void)
{
    check_round_trip(0, "adaboost trees=5");
    check_round_trip(3, "adaboost trees=5 depth=3");
    check_round_trip(2, "xgb early-stopping=on");
    check_round_trip(3, "lgbm trees=5");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/boosted/stages-equal-shorter-fits", test_stages_equal_shorter_fits);
    g_test_add_func("/boosted/medians", test_medians);
    g_test_add_func("/boosted/weights-are-replayed", test_weights_are_replayed);
    g_test_add_func("/boosted/reasons-to-stop", test_reasons_to_stop);
    g_test_add_func("/boosted/early-stopping", test_early_stopping);
    g_test_add_func("/boosted/inner-folds", test_inner_folds);
    g_test_add_func("/boosted/sampling-keeps-the-fit", test_sampling_keeps_the_fit);
    g_test_add_func("/boosted/round-trip", test_round_trip);
    g_test_add_func("/boosted/too-few-rows-to-stop-early", test_too_few_rows_to_stop_early);
    return g_test_run();
}
