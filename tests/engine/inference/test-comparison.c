#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/inspect/ballot.h"
#include "engine/inspect/diversity.h"
#include "present/findings.h"
#include "scenario.h"
#include "support/support.h"

#include <math.h>

static const double weights[] = {1, 0.25, 2, 0.5, 3, 1, 1, 1, 1, 1, 1, 1};

static Scenario *
generate_for(TuttiMetric metric, gsize n_rows, guint n_members)
{
    guint n_classes = tutti_metric_info(metric)->task == TUTTI_TASK_REGRESSION ? 0 : 3;
    Scenario *scenario = scenario_generate((Recipe){n_rows, n_members, n_classes, 1, .shared = 1});

    scenario->request.metric = metric;
    scenario->request.manual_weights = weights;
    return scenario;
}

static void
assert_alike(const double *a, const double *b, gsize count, double tolerance)
{
    for (gsize i = 0; i < count; i++) {
        if (!isnan(a[i]) || !isnan(b[i]))
            g_assert_cmpfloat(fabs(a[i] - b[i]), <=, tolerance);
    }
}

static void
assert_same(const TuttiComparison *a, const TuttiComparison *b, double tolerance)
{
    g_assert_cmpuint(a->entries->len, ==, b->entries->len);
    for (guint i = 0; i < a->entries->len; i++) {
        const TuttiEntry *x = a->entries->pdata[i], *y = b->entries->pdata[i];

        assert_alike(x->scores.of, y->scores.of, TUTTI_N_METRICS, tolerance);
        assert_alike(x->against_baseline, y->against_baseline, 2, tolerance);
    }
    assert_alike(a->verdict.interval, b->verdict.interval, 2, tolerance);
    g_assert_cmpint(a->verdict.outcome, ==, b->verdict.outcome);
}

static void
test_rows_left_out(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 5, (double[]){1, NAN, 3, 4, 5});
    g_autoptr(TuttiComparison) comparison = NULL;
    g_autoptr(GError) error = NULL;

    scenario_add(scenario, (double[]){1, 2, NAN, 4, 5});
    scenario_add(scenario, (double[]){2, 2, 3, NAN, 8});
    comparison = scenario_compare(scenario, NULL);
    g_assert_cmpfloat(comparison->mean, ==, 3);
    g_assert_cmpfloat(tutti_comparison_find(comparison, "m1")->scores.of[TUTTI_METRIC_MSE], ==, 5);
    g_assert_cmpint(tutti_comparison_position(comparison, 4), ==, 1);
    g_assert_cmpint(tutti_comparison_position(comparison, 2), ==, -1);
    support_assert_note(comparison->notes, 0, "1 row has no target");
    support_assert_note(comparison->notes, 1, "2 rows lack");

    scenario_add(scenario, (double[]){NAN, 2, 3, 4, NAN});
    g_assert_null(tutti_comparison_new(&scenario->request, comparison, NULL, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
}

static void
test_withheld_rows_and_last_value(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 4, (double[]){NAN, 2, 4, 8});
    g_autoptr(TuttiMember) last =
        tutti_member_new("last-value", TUTTI_SOURCE_BASELINE, 4, 0, FALSE);
    g_autoptr(TuttiComparison) all = NULL, some = NULL;

    memcpy(last->predictions.values, (double[]){0, 0, 2, 4}, 4 * sizeof(double));
    scenario_add(scenario, (double[]){1, 2, 3, 4});
    scenario->request.last_value = last;
    all = scenario_compare(scenario, NULL);
    scenario->request.withheld = (guint8[]){1, 1, 0, 0};
    some = scenario_compare(scenario, all);
    g_assert_cmpfloat(tutti_comparison_find(all, "last-value")->scores.of[TUTTI_METRIC_MSE], ==, 8);
    g_assert_cmpfloat(tutti_comparison_find(some, "last-value")->scores.of[TUTTI_METRIC_MSE], ==,
                      10);
    g_assert_cmpuint(all->notes->len, ==, 1);
    g_assert_cmpuint(some->notes->len, ==, 0);
}

static void
test_refusals(void)
{
    g_autoptr(Scenario) scenario = generate_for(TUTTI_METRIC_MSE, 20, 2);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) cancelled = NULL, negative = NULL;

    g_cancellable_cancel(cancellable);
    g_assert_null(
        tutti_comparison_new(&scenario->request, NULL, &(TuttiRun){cancellable}, &cancelled));
    g_assert_error(cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    scenario->request.manual_weights = (double[]){1, -1};
    g_assert_null(tutti_comparison_new(&scenario->request, NULL, NULL, &negative));
    support_assert_contains(negative->message, "m1");
}

static void
test_tiny_inputs(void)
{
    for (TuttiMetric metric = 0; metric < TUTTI_FIRST_BINARY_METRIC; metric++) {
        for (gsize n_rows = 1; n_rows <= 7; n_rows++) {
            g_autoptr(Scenario) scenario = generate_for(metric, n_rows, 3);
            g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);
            g_autofree char *finding = tutti_finding_voting(comparison);

            g_assert_null(strstr(finding, "–"));
            for (guint i = 0; i < comparison->combined->len; i++) {
                const TuttiEntry *entry = comparison->combined->pdata[i];

                if (entry->weights != NULL)
                    g_assert_cmpfloat_with_epsilon(tutti_weights_total(entry->weights, 3), 1,
                                                   1e-12);
            }
        }
    }
}

static void
test_limits_of_members_and_classes(void)
{
    g_autoptr(Scenario) members = scenario_generate((Recipe){60, 200, 2, .skill = 1});
    g_autoptr(Scenario) classes = scenario_generate((Recipe){60, 3, 1000, .skill = 9});
    g_autoptr(TuttiComparison) of_members = scenario_compare(members, NULL);
    g_autoptr(TuttiComparison) of_classes = scenario_compare(classes, NULL);

    g_assert_cmpfloat(of_members->verdict.combined->scores.of[TUTTI_METRIC_ACCURACY], ==, 1);
    g_assert_cmpfloat(of_classes->verdict.combined->scores.of[TUTTI_METRIC_ACCURACY], ==, 1);
}

static void
test_reuse_changes_nothing(void)
{
    g_autoptr(Scenario) scenario = generate_for(TUTTI_METRIC_AUC, 200, 4);
    g_autoptr(TuttiComparison) previous = NULL;

    ((TuttiMember *)scenario->request.members->pdata[3])->predictions.labels[7] = -1;
    previous = scenario_compare(scenario, NULL);
    for (int step = 0; step < 6; step++) {
        g_autoptr(TuttiComparison) fresh = NULL, reusing = NULL;

        scenario->request.manual_weights = weights + 1;
        scenario->voting[1] = step < 1;
        scenario->request.metric = step < 2 ? TUTTI_METRIC_AUC : TUTTI_METRIC_LOG_LOSS;
        scenario->request.seed = step < 3 ? 1 : 2;
        if (step >= 4)
            g_ptr_array_remove_index(scenario->request.members, step == 4 ? 3 : 0);
        fresh = scenario_compare(scenario, NULL);
        reusing = scenario_compare(scenario, previous);
        assert_same(fresh, reusing, 0);
        g_assert_cmpint(reusing->baseline == previous->baseline, ==, step == 0);
        tutti_comparison_unref(previous);
        previous = g_steal_pointer(&reusing);
    }
}

static void
check_order_and_threads(Scenario *scenario)
{
    gsize n_rows = scenario->request.target->n_rows;
    g_autofree guint32 *rows = g_new(guint32, n_rows);
    g_autoptr(Scenario) shuffled = NULL;
    g_autoptr(TuttiComparison) plain = NULL, threaded = NULL, reordered = NULL;

    for (guint32 row = 0; row < n_rows; row++)
        rows[row] = row;
    tutti_random_shuffle(&(TuttiRandom){1}, rows, n_rows);
    shuffled = scenario_select(scenario, rows, n_rows);
    shuffled->request.manual_weights = weights;
    shuffled->request.folds = tutti_folds_select(scenario_cut_folds(scenario, 4), rows, n_rows);
    plain = scenario_compare(scenario, NULL);
    threaded = tutti_comparison_new(&scenario->request, NULL, &(TuttiRun){.n_threads = 8}, NULL);
    reordered = scenario_compare(shuffled, NULL);
    assert_same(plain, threaded, 0);
    assert_same(plain, reordered, 1e-7);
}

/* Far fewer rows would run on one thread, however many are allowed. */
static void
test_row_order_and_threads_change_nothing(void)
{
    g_autoptr(Scenario) sampled = generate_for(TUTTI_METRIC_AUC, 16000, 12);

    for (TuttiMetric metric = 0; metric < TUTTI_FIRST_BINARY_METRIC; metric++) {
        g_autoptr(Scenario) scenario = generate_for(metric, 22000, 4);

        check_order_and_threads(scenario);
    }
    check_order_and_threads(sampled);
}

static void
test_ballots_add_up(void)
{
    g_autoptr(Scenario) scenario = generate_for(TUTTI_METRIC_BRIER, 60, 3);
    g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);

    for (gsize row = 0; row < 60; row++) {
        g_autoptr(TuttiBallot) ballot = tutti_ballot_new(comparison, row);

        for (const TuttiBallotRule *rule = ballot->rules; rule < ballot->rules + ballot->n_rules;
             rule++) {
            const TuttiPredictions *answer = &rule->entry->member->predictions;
            double sum = 0;

            g_assert_cmpint(rule->winner, ==, answer->labels[row]);
            if (rule->entry->combiner->tally == TUTTI_TALLY_NONE)
                continue;
            for (guint voter = 0; voter < 3; voter++) {
                const TuttiPredictions *given =
                    &((TuttiMember *)scenario->request.members->pdata[voter])->predictions;

                sum += rule->weights[voter] * (rule->entry->combiner->tally == TUTTI_TALLY_VOTES
                                                   ? given->labels[row] == 0
                                                   : given->probabilities[3 * row]);
            }
            g_assert_cmpfloat_with_epsilon(rule->sums[0], sum, 1e-12);
            g_assert_cmpfloat_with_epsilon(answer->probabilities[3 * row],
                                           sum / tutti_weights_total(rule->weights, 3), 1e-12);
        }
    }
}

static void
test_apply(void)
{
    g_autoptr(Scenario) known = scenario_of(0, 2, (double[]){1, 2}),
                        unknown = scenario_of(0, 2, NULL);
    g_autoptr(TuttiComparison) comparison = NULL;
    g_autoptr(TuttiMember) applied = NULL;

    scenario_add(known, (double[]){2, 1});
    scenario_add(known, (double[]){3, 0});
    scenario_add(unknown, (double[]){10, 1});
    scenario_add(unknown, (double[]){20, NAN});
    comparison = scenario_compare(known, NULL);
    applied =
        tutti_combination_apply(tutti_comparison_find(comparison, "error-weighted")->combination,
                                unknown->request.members, NULL, NULL);
    g_assert_cmpfloat_with_epsilon(applied->predictions.values[0], 0.8 * 10 + 0.2 * 20, 1e-12);
    g_assert_false(tutti_member_predicts(applied, 1));
}

/* The errors are (1, −1, 1, −1), twice that, and (1, 1, −1, −1). */
static void
test_diversity(void)
{
    g_autoptr(Scenario) scenario = scenario_of(0, 4, (double[]){5, 5, 9, 9});
    g_autoptr(TuttiComparison) comparison = NULL;
    g_autofree double *correlations = NULL, *changes = NULL, *agreement = NULL;

    scenario_add(scenario, (double[]){4, 6, 8, 10});
    scenario_add(scenario, (double[]){3, 7, 7, 11});
    scenario_add(scenario, (double[]){4, 4, 10, 10});
    comparison = scenario_compare(scenario, NULL);
    correlations = tutti_error_correlation_new(comparison, NULL, NULL);
    changes = tutti_leave_one_out_new(comparison, NULL, NULL);
    agreement = tutti_agreement_new(comparison, NULL, NULL);
    assert_alike(correlations, (double[]){1, 1, 0, 1, 1, 0, 0, 0, 1}, 9, 1e-12);
    assert_alike(changes, (double[]){1.25 - 10 / 9., 0.5 - 10 / 9., 2.25 - 10 / 9.}, 3, 1e-12);
    g_assert_cmpfloat_with_epsilon(agreement[2], 2 / sqrt(5), 1e-12);
}

static void
test_stored(void)
{
    g_autoptr(Scenario) scenario = generate_for(TUTTI_METRIC_ACCURACY, 200, 3);
    g_autoptr(TuttiComparison) saved = scenario_compare(scenario, NULL), opened = NULL;
    g_autoptr(TuttiComparison) ticked = NULL, fresh = NULL;
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_comparison_to_variant(saved));
    g_autoptr(GVariant) other = g_variant_ref_sink(g_variant_new_int32(1));
    g_autoptr(GError) misfit = NULL, junk = NULL;

    /* Another seed would give other folds and weights, were they not stored. */
    scenario->request.seed++;
    opened = tutti_comparison_from_variant(stored, &scenario->request, NULL, NULL);
    assert_same(saved, opened, 0);
    g_assert_cmpfloat(opened->verdict.difference, ==, saved->verdict.difference);

    /* A project is opened without scoring its members, so the first tick has to. */
    scenario->request.seed += 1;
    scenario->voting[1] = FALSE;
    ticked = scenario_compare(scenario, opened);
    fresh = scenario_compare(scenario, NULL);
    assert_same(ticked, fresh, 0);
    scenario->voting[1] = TRUE;

    g_assert_null(tutti_comparison_from_variant(other, &scenario->request, NULL, &junk));
    scenario->voting[0] = FALSE;
    g_assert_null(tutti_comparison_from_variant(stored, &scenario->request, NULL, &misfit));
    support_assert_contains(junk->message, "damaged");
    support_assert_contains(misfit->message, "damaged");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/comparison/rows-left-out", test_rows_left_out);
    g_test_add_func("/comparison/withheld-rows-and-last-value", test_withheld_rows_and_last_value);
    g_test_add_func("/comparison/refusals", test_refusals);
    g_test_add_func("/comparison/tiny-inputs", test_tiny_inputs);
    g_test_add_func("/comparison/limits-of-members-and-classes",
                    test_limits_of_members_and_classes);
    g_test_add_func("/comparison/reuse-changes-nothing", test_reuse_changes_nothing);
    g_test_add_func("/comparison/row-order-and-threads-change-nothing",
                    test_row_order_and_threads_change_nothing);
    g_test_add_func("/comparison/ballots-add-up", test_ballots_add_up);
    g_test_add_func("/comparison/apply", test_apply);
    g_test_add_func("/comparison/diversity", test_diversity);
    g_test_add_func("/comparison/stored", test_stored);
    return g_test_run();
}
