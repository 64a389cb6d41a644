/* How files are read, as it shows in the scores. */
#include "run.h"

typedef struct {
    const char *data, *test, *learner;
    const char *metric;
    double low, high;
    const char *said; /* A part of the JSON; may be NULL. */
} Case;

static const Case cases[] = {
    {"sentinel_both.csv", NULL, "linear", "r2", -0.15, 0.1, "the code -999"},
    {"sentinel_feature.csv", NULL, "linear", "r2", 0.7, 0.82, "the code -999"},
    {"stata_codes.csv", NULL, "linear", "r2", 0.5, 0.68},
    {"zip_codes.csv", NULL, "linear", "r2", 0.55, 0.69, "holds postcodes"},
    {"mostly_numeric_target.csv", NULL, "linear", "r2", -1, 1, "\"price\""},
    {"count_target.csv", NULL, "linear", "r2", 0.25, 0.45},
    {"class_codes.csv", NULL, "forest", "accuracy", 0.56, 0.76},
    {"percent_train.csv", "percent_test.csv", "linear", "r2", 0.82, 0.92},
    {"new_class_train.csv", "new_class_test.csv", "linear", "accuracy", 0, 0.9,
     "6 test rows have a class"},
};

static void
test_case(gconstpointer data)
{
    const Case *self = data;
    g_autofree char *folder = support_sample("cases");
    g_autofree char *test = NULL;
    g_autoptr(Run) run = NULL;

    if (folder == NULL)
        return;
    test =
        self->test != NULL ? g_strdup_printf("--test '%s/%s'", folder, self->test) : g_strdup("");
    run = run_cli(0, "compare --json --data '%s/%s' %s --train %s", folder, self->data, test,
                  self->learner);
    g_assert_cmpfloat(run_metric(run, self->learner, self->metric), >=, self->low);
    g_assert_cmpfloat(run_metric(run, self->learner, self->metric), <=, self->high);
    if (self->said != NULL)
        support_assert_contains(run->out, self->said);
}

static void
test_layouts(void)
{
    static const struct {
        const char *name;
        gint64 n_rows;
    } files[] = {{"h2o_parts", 24},
                 {"spark_quote", 2},
                 {"padded.csv.gz", 2},
                 {"years_as_header.csv", 3},
                 {"units_row.csv", 4}};
    g_autofree char *folder = support_sample("cases");

    for (guint i = 0; folder != NULL && i < G_N_ELEMENTS(files); i++) {
        g_autoptr(Run) run = run_cli(0, "inspect --json '%s/%s'", folder, files[i].name);

        g_assert_cmpint(json_object_get_int_member(run->json, "rows"), ==, files[i].n_rows);
    }
}

static void
test_overrides(void)
{
    /* The variances of 1, 3; of 1, 3, −99, −99; and of 1, 3, 8. */
    static const struct {
        const char *options;
        double mse;
    } runs[] = {{"", 1}, {"--missing y=none", 2550.75}, {"--keep-lines 6", 26.0 / 3}};

    scratch_write("loads.csv", "item,y\na,1\nb,3\nc,-99\nd,-99\nTotal,8\n");
    for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autoptr(Run) run =
            run_cli(0, "compare --json --data loads.csv --task regression %s", runs[i].options);

        g_assert_cmpfloat_with_epsilon(run_metric(run, "baseline", "mse"), runs[i].mse, 1e-9);
    }
    run_fails(2, "compare --data loads.csv --missing z=1", "not among the inputs");
    run_fails(2, "compare --data loads.csv --missing y=soon", "not a list");
}

/* y is x as a share, so a tree that knows every row makes no error on the same rows rewritten. */
static void
test_second_file(void)
{
    g_autoptr(Run) run = NULL;
    g_autoptr(Run) applied = NULL;

    scratch_write("train.csv", "x,z,y\n1500,a,10%\n2500,b,20%\n3500,a,40%\n4500,b,30%\n");
    scratch_write("test.csv", "x;z;y\n1.500;b;10\n3.500;b;40\n");
    run = run_cli(0, "compare --json --data train.csv --test test.csv --train tree --drop-feature "
                     "z --save p.tutti");
    g_assert_cmpfloat_with_epsilon(run_metric(run, "tree", "mse"), 0, 1e-12);
    applied =
        run_cli(0, "apply --project p.tutti --model tree --data test.csv --predictions out.csv");
    scratch_assert("out.csv", "row,tree\n1,0.1\n2,0.4\n");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *name = g_strconcat("/cli/reading/cases/", cases[i].data, NULL);

        g_test_add_data_func(name, &cases[i], test_case);
    }
    g_test_add_func("/cli/reading/layouts", test_layouts);
    g_test_add_func("/cli/reading/overrides", test_overrides);
    g_test_add_func("/cli/reading/second-file", test_second_file);
    return g_test_run();
}
