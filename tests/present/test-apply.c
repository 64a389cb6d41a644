#include "present/export/applied.h"

#include "engine/import/joined.h"
#include "support/support.h"

static void
add_outputs(GPtrArray *outputs, const char *const *files)
{
    for (; *files != NULL; files++) {
        g_autoptr(TuttiTable) table = joined_read(*files);

        g_ptr_array_add(outputs, tutti_outputs_new(table, NULL));
    }
}

/* What the average of the models in `earlier` writes for the rows in `later`. */
static void
assert_applied(const char *earlier, const char *const *later, const char *expected)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(GPtrArray) outputs =
        g_ptr_array_new_with_free_func((GDestroyNotify)tutti_outputs_unref);
    g_autofree char *path = support_scratch_file("out.csv", ""), *written = NULL;
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(GError) error = NULL;
    g_auto(TuttiApplied) applied = {0};

    add_outputs(settings->outputs, (const char *[]){earlier, NULL});
    add_outputs(outputs, later);
    analysis = tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    tutti_apply(analysis, &(TuttiApplyRequest){"average", NULL, outputs}, &applied, NULL, NULL,
                &error);
    g_assert_no_error(error);
    tutti_export_applied(analysis, &applied, &(TuttiApplyOutput){TUTTI_APPLY_LAYOUT_ANSWER}, path,
                         NULL, &error);
    g_assert_no_error(error);
    g_assert_true(g_file_get_contents(path, &written, NULL, NULL));
    g_assert_cmpstr(written, ==, expected);
}

static void
test_no_model_is_taken_for_the_truth(void)
{
    assert_applied("a.csv=id,y,mine,rf|1,1.5,1.25,1.75|2,2.5,2.25,2.75",
                   (const char *[]){"b.csv=id,mine,rf|7,1.5,2.5|8,3.5,5.5", NULL},
                   "id,y\n7,2\n8,4.5\n");
}

static void
test_long_table(void)
{
    assert_applied(
        "a.csv=id,y,rf,knn|1,1.5,1.25,1.75|2,2.5,2.25,2.75",
        (const char *[]){"b.csv=id,model,pred|7,knn,1.5|8,knn,3.5|7,rf,2.5|8,rf,5.5", NULL},
        "id,y\n7,2\n8,4.5\n");
}

static void
test_heading_of_a_submission(void)
{
    const char *earlier = "a.csv=id,y_true,rf,knn|1,1.5,1.25,1.75|2,2.5,2.25,2.75";

    assert_applied(earlier,
                   (const char *[]){"rf.csv=id,Sales|7,1.5", "knn.csv=id,Sales|7,2.5", NULL},
                   "id,Sales\n7,2\n");
    assert_applied(earlier, (const char *[]){"rf.csv=id,rf|7,1.5", "knn.csv=id,knn|7,2.5", NULL},
                   "id,y_true\n7,2\n");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/apply/no-model-is-taken-for-the-truth", test_no_model_is_taken_for_the_truth);
    g_test_add_func("/apply/long-table", test_long_table);
    g_test_add_func("/apply/heading-of-a-submission", test_heading_of_a_submission);
    return g_test_run();
}
