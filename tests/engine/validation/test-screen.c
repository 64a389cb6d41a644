#include "engine/validation/request.h"

#include "engine/base/random.h"
#include "engine/table/read.h"
#include "support/support.h"

#include <math.h>

#define N_ROWS 200

/* A column whose cell on row i is `format` filled with offset + (i × step) % modulus. */
typedef struct {
    const char *name, *format;
    int offset, step, modulus;
    TuttiUse use;
} Pattern;

static const Pattern patterns[] = {
    {"", "%d", 0, 1, 1000, TUTTI_USE_ROW_NUMBER},
    {"n", "%d", 892, 1, 1000, TUTTI_USE_ROW_NUMBER},
    {"shuffled", "%d", 1, 37, N_ROWS, TUTTI_USE_ROW_NUMBER},
    {"two files", "%d", 1, 1, 130, TUTTI_USE_ROW_NUMBER},
    {"thinned", "%d", 1, 3, 1000, TUTTI_USE_ID},
    {"PatientID", "%d", 5000000, 7919, 1000003, TUTTI_USE_ID},
    {"visit_id", "%d", 100, 7, 50, TUTTI_USE_ID},
    {"고객번호", "%d", 5000000, 7919, 1000003, TUTTI_USE_ID},
    {"ticket", "T-%d", 0, 7919, 1000003, TUTTI_USE_ID},
    {"remark", "seen on day %d", 0, 1, 1000, TUTTI_USE_FREE_TEXT},
    {"same", "%d", 4, 0, 1, TUTTI_USE_CONSTANT},
    {"price", "%d", 5000000, 7919, 1000003, TUTTI_USE_FEATURE},
    {"paid", "%d", 5000000, 7919, 1000003, TUTTI_USE_FEATURE},
    {"lipid", "%d", 5000000, 7919, 1000003, TUTTI_USE_FEATURE},
    {"price index", "%d", 5000000, 7919, 1000003, TUTTI_USE_FEATURE},
    {"grams", "%d", 3000, 377, 1009, TUTTI_USE_FEATURE},
    {"length", "%d.5", 0, 1, 1000, TUTTI_USE_FEATURE},
    {"year", "%d", 1820, 1, 1000, TUTTI_USE_FEATURE},
    {"hour", "%d", 0, 1, 24, TUTTI_USE_FEATURE},
    {"shop_id", "%d", 1, 3, 5, TUTTI_USE_FEATURE},
};

static TuttiPlanRequest
request_patterns(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    TuttiRandom random = {1};

    for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++)
        g_string_append_printf(text, "%s,", patterns[i].name);
    g_string_append(text, "y\n");
    for (int row = 0; row < N_ROWS; row++) {
        for (const Pattern *at = patterns; at < patterns + G_N_ELEMENTS(patterns); at++) {
            g_string_append_printf(text, at->format, at->offset + row * at->step % at->modulus);
            g_string_append_c(text, ',');
        }
        g_string_append_printf(text, "%u\n", tutti_random_below(&random, 100));
    }
    return request_new(text->str, TUTTI_TASK_REGRESSION);
}

static void
test_patterns(void)
{
    g_auto(TuttiPlanRequest) request = request_patterns();
    g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++) {
        if (plan->uses[i] != patterns[i].use)
            g_test_fail_printf("“%s”: %s", patterns[i].name, tutti_use_describe(plan->uses[i]));
    }
    g_assert_cmpuint(plan->train->n_features, ==, 9);
    support_assert_note(plan->notes, 0, "“n”, “shuffled”");
}

static void
test_choices_overrule(void)
{
    g_auto(TuttiPlanRequest) request = request_patterns();
    g_autoptr(TuttiPlan) plan = NULL;

    g_hash_table_insert(request.feature_choices, "n", GINT_TO_POINTER(TRUE));
    g_hash_table_insert(request.feature_choices, "price", GINT_TO_POINTER(FALSE));
    g_hash_table_insert(request.feature_choices, "y", GINT_TO_POINTER(TRUE));
    plan = tutti_plan_new(&request, NULL, NULL);
    g_assert_cmpint(plan->uses[1], ==, TUTTI_USE_FEATURE);
    g_assert_cmpint(plan->uses[11], ==, TUTTI_USE_SWITCHED_OFF);
    g_assert_cmpint(plan->uses[request.target_column], ==, TUTTI_USE_TARGET);
}

/* The file is sorted by a rare class, which must not make a harmless category look telling. */
static void
test_gives_away_class(void)
{
    g_autoptr(GString) text = g_string_new("refund,reason,shop,hint,y\n");
    g_auto(TuttiPlanRequest) request = {0};
    g_autoptr(TuttiPlan) plan = NULL;
    TuttiRandom random = {2};

    for (int row = 0; row < 20000; row++) {
        gboolean rare = row < 40;

        g_string_append_printf(text, "%s,%s,s%u,%f,%s\n", rare ? "12.5" : "",
                               rare           ? "late"
                               : row % 2 == 0 ? "fine"
                                              : "good",
                               tutti_random_below(&random, 3),
                               tutti_random_normal(&random) + 2 * rare, rare ? "left" : "stayed");
    }
    request = request_new(text->str, TUTTI_TASK_CLASSIFICATION);
    plan = tutti_plan_new(&request, NULL, NULL);
    g_assert_cmpint(plan->uses[0], ==, TUTTI_USE_GIVES_AWAY);
    g_assert_cmpint(plan->uses[1], ==, TUTTI_USE_GIVES_AWAY);
    g_assert_cmpint(plan->uses[2], ==, TUTTI_USE_FEATURE);
    g_assert_cmpint(plan->uses[3], ==, TUTTI_USE_FEATURE);
    g_assert_cmpuint(plan->train->n_features, ==, 4);
    support_assert_note(plan->notes, 0, "“refund”, “reason”");
}

static void
test_ids_in_table_sorted_by_class(void)
{
    g_autoptr(GString) text = g_string_new("sample,record,grams,y\n");
    g_auto(TuttiPlanRequest) request = {0};
    g_autoptr(TuttiPlan) plan = NULL;

    for (int row = 0; row < N_ROWS; row++)
        g_string_append_printf(text, "%d,%d,%d,%s\n", row * 5003 + row % 7, 1701 + row,
                               row / 100 * 5000 + row * 377 % 1009, row < 100 ? "a" : "b");
    request = request_new(text->str, TUTTI_TASK_CLASSIFICATION);
    plan = tutti_plan_new(&request, NULL, NULL);
    g_assert_cmpint(plan->uses[0], ==, TUTTI_USE_ID);
    g_assert_cmpint(plan->uses[1], ==, TUTTI_USE_ID);
    g_assert_cmpint(plan->uses[2], ==, TUTTI_USE_GIVES_AWAY);
}

static void
test_gives_away_number(void)
{
    g_autoptr(GString) text = g_string_new("root,hint,y\n");
    g_auto(TuttiPlanRequest) request = {0};
    g_autoptr(TuttiPlan) plan = NULL;
    TuttiRandom random = {3};

    for (int row = 0; row < 300; row++) {
        double root = tutti_random_normal(&random);

        g_string_append_printf(text, "%f,%f,%f\n", root,
                               root * root + tutti_random_normal(&random) / 3, root * root);
    }
    request = request_new(text->str, TUTTI_TASK_REGRESSION);
    plan = tutti_plan_new(&request, NULL, NULL);
    g_assert_cmpint(plan->uses[0], ==, TUTTI_USE_GIVES_AWAY);
    g_assert_cmpint(plan->uses[1], ==, TUTTI_USE_FEATURE);
}

static void
test_target_again(void)
{
    g_autoptr(GString) classes = g_string_new("code,near,y\n"),
                       numbers = g_string_new("log,half,y\n");
    g_auto(TuttiPlanRequest) by_class = {0}, by_number = {0};
    g_autoptr(TuttiPlan) first = NULL, second = NULL, chosen = NULL, restored = NULL;
    g_autoptr(GVariant) stored = NULL;

    for (int row = 0; row < N_ROWS; row++) {
        double price = 100.5 + row * 377 % 1009;

        g_string_append_printf(classes, "%d,%d,%c\n", row % 3, row == 0 ? 1 : row % 3,
                               "cab"[row % 3]);
        g_string_append_printf(numbers, "%.4f,%g,%g\n", log1p(price), price / 2, price);
    }
    by_class = request_new(classes->str, TUTTI_TASK_CLASSIFICATION);
    first = tutti_plan_new(&by_class, NULL, NULL);
    g_assert_cmpint(first->uses[0], ==, TUTTI_USE_TARGET_AGAIN);
    g_assert_cmpint(first->uses[1], ==, TUTTI_USE_GIVES_AWAY);
    g_assert_cmpuint(first->train->n_features, ==, 1);

    stored = g_variant_ref_sink(tutti_plan_to_variant(first));
    restored = tutti_plan_from_variant(stored, &by_class, NULL);
    g_assert_cmpint(restored->uses[0], ==, TUTTI_USE_TARGET_AGAIN);

    g_hash_table_insert(by_class.feature_choices, "code", GINT_TO_POINTER(TRUE));
    chosen = tutti_plan_new(&by_class, NULL, NULL);
    g_assert_cmpuint(chosen->train->n_features, ==, 2);

    by_number = request_new(numbers->str, TUTTI_TASK_REGRESSION);
    second = tutti_plan_new(&by_number, NULL, NULL);
    g_assert_cmpint(second->uses[0], ==, TUTTI_USE_TARGET_AGAIN);
    g_assert_cmpint(second->uses[1], ==, TUTTI_USE_GIVES_AWAY);
}

static void
test_samples(void)
{
    static const char *const samples[][3] = {
        {"datasets/ames.csv", "SalePrice", "0 1 2 "},
        {"datasets/breast_cancer_wdbc.csv", "diagnosis", "0 "},
        {"datasets/telco_churn.csv", "Churn", "0 "},
        {"datasets/california_housing.csv", "median_house_value", ""},
        {"datasets/seattle-weather.csv", "weather", ""},
        {"datasets/penguins.csv", "species", ""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *path = support_sample(samples[i][0]);
        g_autoptr(GString) remarked = g_string_new(NULL);
        g_autoptr(TuttiTable) table = NULL;
        g_autoptr(TuttiTarget) target = NULL;
        g_autoptr(TuttiPlan) plan = NULL;
        int column;

        if (path == NULL)
            return;
        table = tutti_table_read(path, NULL, NULL, NULL);
        column = tutti_table_find(table, samples[i][1]);
        target = tutti_target_from_column(&table->columns[column],
                                          tutti_task_guess(&table->columns[column]), NULL);
        plan = tutti_plan_new(&(TuttiPlanRequest){table, target, column, .n_folds = 5}, NULL, NULL);
        for (guint c = 0; c < plan->n_columns; c++) {
            if (plan->uses[c] != TUTTI_USE_FEATURE && plan->uses[c] != TUTTI_USE_TARGET)
                g_string_append_printf(remarked, "%u ", c);
        }
        g_assert_cmpstr(remarked->str, ==, samples[i][2]);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/screen/patterns", test_patterns);
    g_test_add_func("/screen/choices-overrule", test_choices_overrule);
    g_test_add_func("/screen/gives-away-class", test_gives_away_class);
    g_test_add_func("/screen/gives-away-number", test_gives_away_number);
    g_test_add_func("/screen/sorted-by-class", test_ids_in_table_sorted_by_class);
    g_test_add_func("/screen/target-again", test_target_again);
    g_test_add_func("/screen/samples", test_samples);
    return g_test_run();
}
