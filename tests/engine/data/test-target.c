#include "engine/base/error.h"
#include "engine/data/target.h"
#include "support/support.h"

#include <math.h>

static TuttiColumn
numbers(double *values, gsize n_rows)
{
    return (TuttiColumn){.name = "y", .n_rows = n_rows, .numbers = values};
}

static TuttiTask
guess(double *values, gsize n_rows)
{
    TuttiColumn column = numbers(values, n_rows);

    return tutti_task_guess(&column);
}

static void
test_guess(void)
{
    g_assert_cmpint(guess((double[]){0, 1}, 2), ==, TUTTI_TASK_CLASSIFICATION);
    g_assert_cmpint(guess((double[]){3, 5, 3, 5, 5, 3}, 6), ==, TUTTI_TASK_CLASSIFICATION);
    g_assert_cmpint(guess((double[]){3, 5, 8, 13}, 4), ==, TUTTI_TASK_REGRESSION);
    g_assert_cmpint(guess((double[]){0.1, 0.1, 0.1}, 3), ==, TUTTI_TASK_REGRESSION);
}

static void
test_numbers_as_classes(void)
{
    TuttiColumn column = numbers((double[]){10, 9, NAN, -0.0, 0, 10}, 6);
    g_autoptr(TuttiTarget) target =
        tutti_target_from_column(&column, TUTTI_TASK_CLASSIFICATION, NULL);
    const char *const names[] = {"0", "9", "10", NULL};
    const gint32 classes[] = {2, 1, -1, 0, 0, 2};

    g_assert_cmpstrv(target->class_names, names);
    g_assert_cmpmem(target->classes, sizeof classes, classes, sizeof classes);
    g_assert_cmpuint(target->n_known, ==, 5);
}

static void
test_text_is_sorted_and_never_a_number(void)
{
    TuttiColumn column = {"y",
                          .type = TUTTI_COLUMN_TEXT,
                          .n_rows = 3,
                          .codes = (gint32[]){0, 1, -1},
                          .levels = (char *[]){"pear", "apple", NULL},
                          .n_levels = 2};
    g_autoptr(TuttiTarget) target = tutti_target_from_column(&column, TUTTI_TASK_GUESS, NULL);
    g_autoptr(GError) error = NULL;

    g_assert_cmpstr(target->class_names[0], ==, "apple");
    g_assert_cmpint(target->classes[0], ==, 1);
    g_assert_null(tutti_target_from_column(&column, TUTTI_TASK_REGRESSION, &error));
    support_assert_contains(error->message, "holds words");
}

static void
test_too_many_classes(void)
{
    double values[1001];
    TuttiColumn column = numbers(values, G_N_ELEMENTS(values));
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(values); i++)
        values[i] = i;
    g_assert_null(tutti_target_from_column(&column, TUTTI_TASK_CLASSIFICATION, &error));
    g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_LIMIT);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/target/guess", test_guess);
    g_test_add_func("/target/numbers-as-classes", test_numbers_as_classes);
    g_test_add_func("/target/text-is-sorted-and-never-a-number",
                    test_text_is_sorted_and_never_a_number);
    g_test_add_func("/target/too-many-classes", test_too_many_classes);
    return g_test_run();
}
