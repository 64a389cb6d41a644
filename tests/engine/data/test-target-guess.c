/* Which column of a dataset is predicted, as what, and how sure that is. */
#include "engine/import/join/join.h"
#include "support/support.h"

#define NUMBER TUTTI_TASK_REGRESSION
#define CLASSES TUTTI_TASK_CLASSIFICATION

static void
check(const char *text, const char *target, TuttiTask task, gboolean is_unsure)
{
    g_autoptr(TuttiTable) table = support_read_text("data.csv", text);
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    g_autoptr(TuttiJoin) join = tutti_join_new(&(TuttiJoinRequest){table, outputs}, NULL, NULL);

    g_test_message("%.40s", text);
    g_assert_cmpstr(join->target->name, ==, target);
    g_assert_cmpint(join->target->task, ==, task);
    g_assert_cmpint(join->is_unsure, ==, is_unsure);
    g_assert_cmpint(join->notes->len > 0, ==, is_unsure);
}

static void
test_target(void)
{
    static const struct {
        const char *header, *target;
        gboolean is_unsure;
    } cases[] = {
        {"a,default,y,b", "y", FALSE},   {"target,a,b,price", "target", FALSE},
        {"price,x,y,z", "price", FALSE}, {"a,b,c,price", "price", FALSE},
        {"a,price,b,c", "price", TRUE},  {"price,a,b,outcome", "price", TRUE},
        {"a,b,c,d", "d", TRUE},          {"a,mpg,medv,d", "d", TRUE},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strconcat(cases[i].header, "\n1.5,2.5,3.5,4.5\n0.5,0.25,7.5,1.5\n", NULL);

        check(text, cases[i].target, NUMBER, cases[i].is_unsure);
    }
}

static void
test_task(void)
{
    static const struct {
        const char *name;
        guint rows_of_value[16];
        TuttiTask task;
        gboolean is_unsure;
    } cases[] = {
        {"y", {0, 30, 30}, CLASSES, FALSE},
        {"y", {20, 20, 20, 20, 20, 20}, CLASSES, TRUE},
        {"y", {14, 27, 27, 18, 9, 4, 1}, NUMBER, TRUE},
        {"y", {60, 3, 50, 4, 40, 2}, CLASSES, TRUE},
        {"y", {3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3}, NUMBER, FALSE},
        {"class", {3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3}, CLASSES, FALSE},
        {"class", {14, 27, 27, 18, 9, 4, 1}, CLASSES, FALSE},
        {"n_calls", {20, 20, 20}, NUMBER, TRUE},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new(NULL);

        g_string_printf(text, "a,%s\n", cases[i].name);
        for (guint value = 0; value < G_N_ELEMENTS(cases[i].rows_of_value); value++)
            for (guint row = 0; row < cases[i].rows_of_value[value]; row++)
                g_string_append_printf(text, "%u.5,%u\n", row, value);
        check(text->str, cases[i].name, cases[i].task, cases[i].is_unsure);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/target-guess/target", test_target);
    g_test_add_func("/target-guess/task", test_task);
    return g_test_run();
}
