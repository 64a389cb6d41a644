/* The expected models are scikit-learn's Ridge and SciPy's minimum of the penalised log loss. */
#include "engine/combine/stack/stack.h"
#include "engine/inference/scenario.h"
#include "engine/inspect/ballot.h"

#include <math.h>

#define N_ROWS 60

static void
assert_final_model(const Scenario *scenario, const double *expected, guint size, double tolerance)
{
    g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);
    const double *model =
        tutti_stack_get_model(tutti_comparison_find(comparison, "stack")->combination, -1);

    for (guint i = 0; i < size; i++)
        g_assert_cmpfloat_with_epsilon(model[i], expected[i], tolerance);
}

static Scenario *
make_numbers(double offset)
{
    double truth[N_ROWS], shrunk[N_ROWS], noisy[N_ROWS];
    Scenario *scenario;

    for (int i = 0; i < N_ROWS; i++) {
        double value = i * 7 % 13 + i / 10.0;

        truth[i] = offset + value;
        shrunk[i] = offset + 0.5 * value + i * 5 % 7 / 3.0;
        noisy[i] = offset + value + i * 3 % 11 - 2;
    }
    scenario = scenario_of(0, N_ROWS, truth);
    scenario_add(scenario, shrunk);
    scenario_add(scenario, noisy);
    return scenario;
}

static void
test_linear(void)
{
    const double expected[] = {1.30190368, 0.22095983, -0.79167672};
    g_autoptr(Scenario) plain = make_numbers(0);
    g_autoptr(Scenario) far = make_numbers(1e9);

    assert_final_model(plain, expected, 3, 1e-7);
    assert_final_model(far, expected, 2, 1e-5);
}

static void
test_logistic(void)
{
    const int steps[] = {5, 7}, periods[] = {7, 11};
    double truth[N_ROWS], cells[N_ROWS][3];
    g_autoptr(Scenario) scenario = NULL;

    for (int i = 0; i < N_ROWS; i++)
        truth[i] = i % 3;
    scenario = scenario_of(3, N_ROWS, truth);
    for (int voter = 0; voter < 2; voter++) {
        for (int i = 0; i < N_ROWS; i++) {
            double total = 0;

            for (int k = 0; k < 3; k++)
                total += cells[i][k] =
                    1 + (i * steps[voter] + k * k * 3) % periods[voter] + 3 * (k == i % 3);
            for (int k = 0; k < 3; k++)
                cells[i][k] /= total;
        }
        scenario_add(scenario, cells[0]);
    }
    assert_final_model(scenario, (double[]){1.248855, 1.201328, 0.038192, -0.058511, 0.020318}, 5,
                       0.005);
}

/* Under time order the first fold has the even mix. Row 1 has the predictions 5.2167 and 8.1. */
static void
test_arithmetic(void)
{
    g_autoptr(Scenario) scenario = make_numbers(0);
    g_autoptr(TuttiComparison) comparison = NULL;
    g_autoptr(TuttiBallot) ballot = NULL;
    g_autofree char *arithmetic = NULL;
    guint stack;

    scenario_cut_folds(scenario, 5)->ordered = TRUE;
    comparison = scenario_compare(scenario, NULL);
    ballot = tutti_ballot_new(comparison, 1);
    stack = tutti_comparison_find(comparison, "stack")->index;
    arithmetic = tutti_ballot_dup_arithmetic(ballot, stack, 0);
    g_assert_cmpfloat_with_epsilon(tutti_ballot_term(ballot, stack, 1, 0).product, 4.05, 1e-3);
    g_assert_cmpfloat_with_epsilon(tutti_ballot_total(ballot, stack, 0).sum, 6.658, 1e-3);
    g_assert_cmpstr(arithmetic, ==, "0 + 0.5\u00a0×\u00a05.217 + 0.5\u00a0×\u00a08.1 =\u00a06.658");
}

/* Fitted and scored on the same 200 rows, these twenty would seem to know something. */
static void
test_noise_earns_nothing(void)
{
    double accuracy = 0;

    for (guint64 seed = 1; seed <= 20; seed++) {
        g_autoptr(Scenario) scenario = scenario_generate((Recipe){200, 20, 2, .seed = seed});
        g_autoptr(TuttiComparison) comparison = scenario_compare(scenario, NULL);

        accuracy += tutti_comparison_find(comparison, "stack")->scores.of[TUTTI_METRIC_ACCURACY];
    }
    g_assert_cmpfloat_with_epsilon(accuracy / 20, 0.5, 0.03);
}

static void
test_wild_and_repeated_voters(void)
{
    g_autoptr(Scenario) scenario = make_numbers(0);
    g_autoptr(TuttiComparison) before = scenario_compare(scenario, NULL);
    g_autoptr(TuttiComparison) after = NULL;
    double wild[N_ROWS], constant[N_ROWS] = {0};

    for (int i = 0; i < N_ROWS; i++)
        wild[i] = 1e30 * sin(i + 1);
    scenario_add(scenario, wild);
    scenario_add(scenario, constant);
    scenario_add(scenario, ((TuttiEntry *)before->singles->pdata[1])->member->predictions.values);
    after = scenario_compare(scenario, NULL);
    g_assert_cmpfloat(tutti_comparison_find(after, "stack")->scores.of[TUTTI_METRIC_MSE], <,
                      tutti_comparison_find(before, "fitted-blend")->scores.of[TUTTI_METRIC_MSE]);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stack/linear", test_linear);
    g_test_add_func("/stack/logistic", test_logistic);
    g_test_add_func("/stack/arithmetic", test_arithmetic);
    g_test_add_func("/stack/noise-earns-nothing", test_noise_earns_nothing);
    g_test_add_func("/stack/wild-and-repeated-voters", test_wild_and_repeated_voters);
    return g_test_run();
}
