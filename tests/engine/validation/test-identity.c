#include "engine/validation/request.h"

#include "engine/base/random.h"

#define N_ROWS 200

typedef enum {
    SUM,
    DIFFERENCE,
    PRODUCT,
    PERCENTAGE,
    GREATER,
    WIN_DRAW_LOSS,
    SUM_WITH_TYPOS,
    GROWTH,
    MARGIN,
    CUT_PRODUCT,
    NOISY_SUM,
    NOISY_GREATER,
    WEIGHTED_SUM,
    APART,
} Kind;

static double
work_out(Kind kind, double a, double b, double noise)
{
    const double results[] = {
        [SUM] = a + b,
        [DIFFERENCE] = b - a,
        [PRODUCT] = a * b,
        [PERCENTAGE] = 100 * a / b,
        [GREATER] = a > b,
        [WIN_DRAW_LOSS] = (a > b) - (a < b),
        [SUM_WITH_TYPOS] = noise > 2.5 ? 99 : a + b,
        [GROWTH] = 100 * (a - b) / b,
        [MARGIN] = 100 * (a - b) / a,
        [CUT_PRODUCT] = floor(a * b),
        [NOISY_SUM] = a + b + noise / 2,
        [NOISY_GREATER] = a + noise > b,
        [WEIGHTED_SUM] = 2 * a + b,
        [APART] = a > b,
    };

    return results[kind];
}

/* The target is worked out first, and then all three are rounded, unless `decimals` is 0. */
static TuttiPlanRequest
request_of(Kind kind, int decimals, gboolean with_other)
{
    g_autoptr(GString) text = g_string_new(with_other ? "a,b,c,y\n" : "a,b,y\n");
    gboolean classes = kind == GREATER || kind == WIN_DRAW_LOSS || kind >= NOISY_GREATER;
    TuttiRandom random = {1};

    for (int row = 0; row < N_ROWS; row++) {
        double a = 1 + 9 * tutti_random_uniform(&random), b = 1 + 9 * tutti_random_uniform(&random);

        if (decimals == 0) {
            a = floor(a);
            b = floor(b);
        }
        if (kind == APART)
            *(row % 2 == 0 ? &a : &b) += 10;
        g_string_append_printf(text, row % 50 == 0 ? "%.*f,," : "%.*f,%.*f,", decimals, a, decimals,
                               b);
        if (with_other)
            g_string_append_printf(text, "%.2f,", tutti_random_normal(&random));
        g_string_append_printf(text, "%.*f\n", decimals,
                               work_out(kind, a, b, tutti_random_normal(&random)));
    }
    return request_new(text->str, classes && kind != WEIGHTED_SUM ? TUTTI_TASK_CLASSIFICATION
                                                                  : TUTTI_TASK_REGRESSION);
}

static void
test_kinds(void)
{
    for (Kind kind = SUM; kind <= APART; kind++) {
        for (int decimals = 0; decimals <= 4; decimals++) {
            g_auto(TuttiPlanRequest) request = request_of(kind, decimals, TRUE);
            g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);

            g_test_message("kind %d, %d decimals", kind, decimals);
            for (guint i = 0; i < 2; i++)
                g_assert_cmpint(plan->uses[i] == TUTTI_USE_PART_OF_TARGET, ==, kind < NOISY_SUM);
            g_assert_cmpint(plan->uses[2], ==, TUTTI_USE_FEATURE);
        }
    }
}

static void
test_days_between_dates(void)
{
    g_autoptr(GString) text = g_string_new("arrived,left,age,nights\n");
    g_auto(TuttiPlanRequest) request = {0};
    g_autoptr(TuttiPlan) plan = NULL;
    TuttiRandom random = {1};

    for (int row = 0; row < N_ROWS; row++) {
        guint first = 1 + tutti_random_below(&random, 14), nights = tutti_random_below(&random, 14);

        g_string_append_printf(text, "2024-03-%02u,2024-03-%02u,%u,%u\n", first, first + nights,
                               tutti_random_below(&random, 90), nights);
    }
    request = request_new(text->str, TUTTI_TASK_REGRESSION);
    plan = tutti_plan_new(&request, NULL, NULL);
    g_assert_cmpint(plan->uses[0], ==, TUTTI_USE_PART_OF_TARGET);
    g_assert_cmpint(plan->uses[1], ==, TUTTI_USE_PART_OF_TARGET);
    g_assert_cmpuint(plan->train->n_features, ==, 1);
}

/* Four parts with two decimals, and a bystander that follows the first. */
static void
test_logarithms_and_long_sums(void)
{
    static const char *const parts[] = {"11000", "11000", "11000", "11110",
                                        "11100", "00000", "00000", "10000"};

    for (guint kind = 0; kind < G_N_ELEMENTS(parts); kind++) {
        g_autoptr(GString) text = g_string_new("a,b,c,d,e,y\n");
        g_auto(TuttiPlanRequest) request = {0};
        g_autoptr(TuttiPlan) plan = NULL;
        TuttiRandom random = {1};

        for (int row = 0; row < N_ROWS; row++) {
            double a = 1 + tutti_random_below(&random, 900) / 100.0,
                   b = 1 + tutti_random_below(&random, 900) / 100.0;
            double c = tutti_random_below(&random, 900) / 100.0,
                   d = tutti_random_below(&random, 900) / 100.0;
            double noise = tutti_random_normal(&random);
            const double y[] = {log(a + b),    log1p(a * b),    log10(a / b),
                                a + b + c - d, (a + b + c) / 3, a + b + c + noise / 9,
                                a + 2 * b + c, log10(a)};

            /* Some cells of the first column are gaps, whatever they held. */
            if (row % 10 != 0 || kind == G_N_ELEMENTS(parts) - 1)
                g_string_append_printf(text, "%.2f", a);
            g_string_append_printf(text, ",%.2f,%.2f,%.2f,%.2f,%.3f\n", b, c, d,
                                   a + tutti_random_normal(&random), y[kind]);
        }
        request = request_new(text->str, TUTTI_TASK_REGRESSION);
        plan = tutti_plan_new(&request, NULL, NULL);
        g_test_message("kind %u", kind);
        for (guint i = 0; i < 5; i++)
            g_assert_cmpint(!tutti_use_is_feature(plan->uses[i]), ==, parts[kind][i] == '1');
    }
}

static void
test_tiny_units(void)
{
    g_autoptr(GString) text = g_string_new("a,b,c,y\n");
    g_auto(TuttiPlanRequest) request = {0};
    g_autoptr(TuttiPlan) plan = NULL;
    TuttiRandom random = {1};

    for (int row = 0; row < N_ROWS; row++) {
        guint a = tutti_random_below(&random, 900), b = tutti_random_below(&random, 900);

        g_string_append_printf(text, "%ue-20,%ue-20,%ue-20,%ue-20\n", a, b,
                               tutti_random_below(&random, 900), a + b);
    }
    request = request_new(text->str, TUTTI_TASK_REGRESSION);
    plan = tutti_plan_new(&request, NULL, NULL);
    g_assert_cmpint(plan->uses[0], ==, TUTTI_USE_PART_OF_TARGET);
    g_assert_cmpint(plan->uses[2], ==, TUTTI_USE_FEATURE);
}

static void
assert_uses(const TuttiPlanRequest *request, TuttiUse a, TuttiUse b)
{
    g_autoptr(TuttiPlan) plan = tutti_plan_new(request, NULL, NULL);

    g_assert_cmpint(plan->uses[0], ==, a);
    g_assert_cmpint(plan->uses[1], ==, b);
}

static void
test_parts_that_stay(void)
{
    g_auto(TuttiPlanRequest) alone = request_of(SUM, 2, FALSE), chosen = request_of(SUM, 2, TRUE);

    assert_uses(&alone, TUTTI_USE_KEPT_PART, TUTTI_USE_KEPT_PART);
    g_hash_table_insert(chosen.feature_choices, "a", GINT_TO_POINTER(TRUE));
    assert_uses(&chosen, TUTTI_USE_FEATURE, TUTTI_USE_PART_OF_TARGET);
    g_hash_table_insert(chosen.feature_choices, "b", GINT_TO_POINTER(TRUE));
    assert_uses(&chosen, TUTTI_USE_KEPT_PART, TUTTI_USE_KEPT_PART);
    g_hash_table_remove(chosen.feature_choices, "b");
    g_hash_table_insert(chosen.feature_choices, "a", GINT_TO_POINTER(FALSE));
    assert_uses(&chosen, TUTTI_USE_SWITCHED_OFF, TUTTI_USE_FEATURE);
}

/* Among 45,000 pairs, some must fit a few rows by chance. */
static void
test_wide_noise(void)
{
    for (TuttiTask task = TUTTI_TASK_REGRESSION; task <= TUTTI_TASK_CLASSIFICATION; task++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_auto(TuttiPlanRequest) request = {0};
        g_autoptr(TuttiPlan) plan = NULL;
        TuttiRandom random = {task};

        for (int cell = 0; cell < 300; cell++)
            g_string_append_printf(text, "c%d,", cell);
        g_string_append(text, "y\n");
        for (int cell = 0; cell < 301 * 14; cell++)
            g_string_append_printf(
                text, cell % 301 < 300 ? "%u," : "%u\n",
                tutti_random_below(&random,
                                   cell % 301 < 300 || task == TUTTI_TASK_REGRESSION ? 6 : 2));
        request = request_new(text->str, task);
        plan = tutti_plan_new(&request, NULL, NULL);
        for (guint i = 0; i < 300; i++)
            g_assert_cmpint(plan->uses[i], !=, TUTTI_USE_PART_OF_TARGET);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/identity/kinds", test_kinds);
    g_test_add_func("/identity/logarithms-and-long-sums", test_logarithms_and_long_sums);
    g_test_add_func("/identity/tiny-units", test_tiny_units);
    g_test_add_func("/identity/dates", test_days_between_dates);
    g_test_add_func("/identity/parts-that-stay", test_parts_that_stay);
    g_test_add_func("/identity/wide-noise", test_wide_noise);
    return g_test_run();
}
