#include "engine/validation/request.h"

#include "engine/base/error.h"
#include "support/support.h"

#define N_ROWS 120
#define N_ORIGINALS 114

/* 20 people of six rows each, half of them ill; 30 days out of order, and one row without one. */
static TuttiPlanRequest
request_visits(TuttiValidation validation, const char *fold_column)
{
    g_autoptr(GString) text = g_string_new("person,day,clinic,y\n");
    TuttiPlanRequest request;

    for (int row = 0; row < N_ROWS; row++) {
        g_autofree char *day = g_strdup_printf("2024-01-%02d", 1 + row * 7 % 30);

        g_string_append_printf(text, "p%d,%s,north,%s\n", row % 20, row == 5 ? "" : day,
                               row % 2 ? "ill" : "well");
    }
    request = request_new(text->str, TUTTI_TASK_CLASSIFICATION);
    request.validation = validation;
    request.fold_column = fold_column;
    return request;
}

static void
test_grouped(void)
{
    g_auto(TuttiPlanRequest) request = request_visits(TUTTI_VALIDATION_GROUPED, "Person");
    g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);
    guint counts[5][2] = {0};

    g_assert_cmpint(plan->uses[0], ==, TUTTI_USE_GROUPS);
    g_assert_cmpuint(plan->folds->n_groups, ==, 20);
    for (gsize row = 0; row < N_ROWS; row++) {
        g_assert_cmpint(plan->folds->of_row[row], ==, plan->folds->of_row[row % 20]);
        counts[plan->folds->of_row[row]][row % 2]++;
    }
    for (guint fold = 0; fold < 5; fold++) {
        g_assert_cmpuint(counts[fold][0], ==, 12);
        g_assert_cmpuint(counts[fold][1], ==, 12);
    }
}

static void
test_copies_share_a_fold(void)
{
    g_autoptr(GString) text = g_string_new("id,a,b,c,y\n"), few = g_string_new("a,y\n");
    g_auto(TuttiPlanRequest) copied = {0}, coarse = {0};
    g_autoptr(TuttiPlan) plan = NULL, plain = NULL;

    for (int row = 0; row < N_ROWS; row++) {
        int original = row % N_ORIGINALS;

        g_string_append_printf(text, "%d,%d.5,%d.5,%d.5,%d\n", row, original, original * 7 % 31,
                               original * 5 % 23, original % 2);
        g_string_append_printf(few, "%d,%d\n", row % 5, row % 2);
    }
    copied = request_new(text->str, TUTTI_TASK_CLASSIFICATION);
    plan = tutti_plan_new(&copied, NULL, NULL);
    for (gsize row = 0; row + N_ORIGINALS < N_ROWS; row++)
        g_assert_cmpint(plan->folds->of_row[row], ==, plan->folds->of_row[row + N_ORIGINALS]);
    g_assert_cmpuint(plan->folds->n_groups, ==, N_ORIGINALS);
    g_assert_cmpuint(plan->train->n_features, ==, 3);

    coarse = request_new(few->str, TUTTI_TASK_CLASSIFICATION);
    plain = tutti_plan_new(&coarse, NULL, NULL);
    g_assert_null(plain->folds->groups);
}

static void
test_ordered(void)
{
    g_auto(TuttiPlanRequest) request = request_visits(TUTTI_VALIDATION_ORDERED, "day");
    g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);
    const double *days = request.table->columns[1].numbers;

    g_assert_cmpuint(tutti_plan_n_splits(plan), ==, 4);
    g_assert_cmpint(plan->folds->of_row[5], ==, -1);
    support_assert_note(plan->notes, 2, "1 row has no “day”");
    for (guint index = 0; index < 4; index++) {
        g_auto(TuttiSplit) split = tutti_plan_split(plan, index);

        g_assert_cmpuint(split.train.n, ==, 24 * (index + 1) - 1);
        g_assert_cmpuint(split.held_out.n, ==, 24);
        for (gsize i = 0; i < split.train.n; i++) {
            for (gsize j = 0; j < split.held_out.n; j++)
                g_assert_cmpfloat(days[split.train.index[i]], <, days[split.held_out.index[j]]);
        }
    }
}

static void
test_file_order(void)
{
    g_auto(TuttiPlanRequest) request = request_visits(TUTTI_VALIDATION_ORDERED, NULL);
    g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);

    for (int row = 0; row < N_ROWS; row++)
        g_assert_cmpint(plan->folds->of_row[row], ==, row / 24);
}

static void
test_refusals(void)
{
    static const struct {
        TuttiValidation validation;
        const char *column, *message;
    } cases[] = {
        {TUTTI_VALIDATION_GROUPED, "clinic", "two different values"},
        {TUTTI_VALIDATION_GROUPED, "ward", "no column “ward”"},
        {TUTTI_VALIDATION_GROUPED, NULL, "Choose the column"},
        {TUTTI_VALIDATION_ORDERED, "person", "neither dates nor numbers"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(TuttiPlanRequest) request = request_visits(cases[i].validation, cases[i].column);
        g_autoptr(GError) error = NULL;

        g_assert_null(tutti_plan_new(&request, NULL, &error));
        support_assert_contains(error->message, cases[i].message);
    }
}

static void
test_variant(void)
{
    g_auto(TuttiPlanRequest) request = request_visits(TUTTI_VALIDATION_ORDERED, "day");
    g_autoptr(TuttiPlan) plan = tutti_plan_new(&request, NULL, NULL);
    g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_plan_to_variant(plan));
    g_autoptr(TuttiPlan) restored = tutti_plan_from_variant(stored, &request, NULL);
    g_autoptr(GVariant) damaged = NULL;
    g_autoptr(GError) error = NULL;

    g_assert_true(restored->folds->ordered);
    g_assert_cmpmem(restored->uses, 4 * sizeof(TuttiUse), plan->uses, 4 * sizeof(TuttiUse));
    g_assert_cmpmem(restored->folds->of_row, N_ROWS * 4, plan->folds->of_row, N_ROWS * 4);
    g_assert_cmpmem(restored->folds->times, N_ROWS * 4, plan->folds->times, N_ROWS * 4);
    g_assert_cmpuint(restored->notes->len, ==, plan->notes->len);

    plan->folds->of_row[0] = 5;
    damaged = g_variant_ref_sink(tutti_plan_to_variant(plan));
    g_assert_null(tutti_plan_from_variant(damaged, &request, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_INPUT);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/folds/grouped", test_grouped);
    g_test_add_func("/folds/copies", test_copies_share_a_fold);
    g_test_add_func("/folds/ordered", test_ordered);
    g_test_add_func("/folds/file-order", test_file_order);
    g_test_add_func("/folds/refusals", test_refusals);
    g_test_add_func("/folds/variant", test_variant);
    return g_test_run();
}
