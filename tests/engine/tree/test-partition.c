#include "engine/tree/partition.h"

static const guint8 column[] = {5, 0, 2, 9, 255, 1, 3};

static void
check(TuttiNode node, const TuttiBinSet *set, gsize n_left, const guint32 *expected)
{
    guint32 rows[] = {0, 1, 2, 3, 4, 6}, scratch[6];

    g_assert_cmpuint(tutti_partition(&node, set, column, rows, 6, scratch), ==, n_left);
    g_assert_cmpmem(rows, sizeof rows, expected, sizeof rows);
}

static void
test_numbers(void)
{
    check((TuttiNode){.rank = 3}, NULL, 3, (guint32[]){1, 2, 6, 0, 3, 4});
    check((TuttiNode){.rank = 3, .missing_right = TRUE}, NULL, 2, (guint32[]){2, 6, 0, 1, 3, 4});
    check((TuttiNode){.rank = 255, .missing_right = TRUE}, NULL, 5, (guint32[]){0, 2, 3, 4, 6, 1});
}

static void
test_categories(void)
{
    TuttiBinSet set = {0};

    tutti_bin_set_add(&set, 2);
    tutti_bin_set_add(&set, 255);
    check((TuttiNode){.is_category = TRUE}, &set, 4, (guint32[]){0, 1, 3, 6, 2, 4});
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/partition/numbers", test_numbers);
    g_test_add_func("/partition/categories", test_categories);
    return g_test_run();
}
