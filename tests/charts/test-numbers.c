/* Each chart shows the numbers that are worked out by hand here. */
#include "charts/scene.h"
#include "support/support.h"

/* The truth has mean 5 and variance 10. “a” errs by 1 on each row and “b” by 2, the other way. */
static TuttiAnalysis *
analyse_numbers(void)
{
    return scene_analyse_files(
        (const char *[]){"a.csv", "id,target,prediction\nw,9,8\nx,1,2\ny,3,2\nz,7,8\n", "b.csv",
                         "id,target,prediction\nw,9,11\nx,1,-1\ny,3,5\nz,7,5\n", NULL});
}

/* On row w the hard vote is 2:1 for “no”, and the soft vote 1.75:1.25 for “yes”. */
static TuttiAnalysis *
analyse_classes(void)
{
    return scene_analyse_files((const char *[]){
        "a.csv",
        "id,target,.pred_no,.pred_yes\nw,yes,0.625,0.375\nx,no,1,0\ny,no,0.75,0.25\nz,yes,0,1\n",
        "b.csv",
        "id,target,.pred_no,.pred_yes\nw,yes,0.625,0.375\nx,no,1,0\ny,no,0.25,0.75\nz,yes,0,1\n",
        "c.csv", "id,target,.pred_no,.pred_yes\nw,yes,0,1\nx,no,1,0\ny,no,1,0\nz,yes,0,1\n", NULL});
}

typedef struct {
    TuttiAnalysis *(*analyse)(void);
    const char *kind;
    const char *lines[5];
} Case;

static const Case cases[] = {
    {analyse_numbers, "baseline", {"\tActual target\tPredicted target\n", "\na\tw\t9\t8\n"}},
    {analyse_numbers, "by-row", {"\na\tx\t1\t2\n", "\na\tw\t4\t8\n", "\nActual value\t\t3\t7\n"}},
    {analyse_numbers, "residuals", {"\na\tw\t8\t1\n", "\na\tx\t2\t-1\n"}},
    {analyse_numbers, "mse-bars", {"\na\t1\nb\t4\nMean baseline\t10\n"}},
    {analyse_numbers, "mse-curve", {"\t5\t10\n"}},
    {analyse_numbers, "voting", {"\nAverage of models\t0.25\n", "\na\t1\nb\t4\n"}},
    {analyse_numbers, "weights", {"\nError-weighted\ta\t0.8\n", "\nError-weighted\tb\t0.2\n"}},
    {analyse_numbers, "ballot", {"\na\t8\nb\t11\n", "\nAverage of models\t9.5\n"}},
    {analyse_numbers,
     "arithmetic",
     {"\ta\t\t8\n", "\nWeight\tSum\t\t2\n", "\tSum\t\t19\n", "\tSum ÷ 2\t\t9.5\n"}},
    {analyse_numbers, "error-correlation", {"\na\tb\t-1\n"}},
    {analyse_numbers, "leave-one-out", {"\na\t3.75\nb\t0.75\n"}},
    {analyse_classes, "distribution", {"\nno\t2\nyes\t2\n"}},
    {analyse_classes, "baseline", {"\nAccuracy\tc\t1\nAccuracy\ta\t0.75\nAccuracy\tb\t0.5\n"}},
    {analyse_classes, "confusion", {"\nno\tno\t2\nno\tyes\t0\nyes\tno\t1\nyes\tyes\t1\n"}},
    {analyse_classes, "roc", {"\na · AUC 1.0000\t0\t1\t0.375\n"}},
    {analyse_classes, "calibration", {"\na\t0\t0\n", "\na\t0.3125\t0.5\n", "\na\t1\t1\n"}},
    {analyse_classes,
     "ballot",
     {"\nno\ta\t0.625\n", "\nno\tHard vote\t0.666", "\nyes\tSoft vote\t0.583"}},
    {analyse_classes,
     "arithmetic",
     {"\nno\ta\t\t0.625\n", "\nno\tSum\t\t1.25\n", "\nyes\tSum\t\t1.75\n"}},
    {analyse_classes, "agreement", {"\na\tb\t0.75\n", "\nb\tc\t0.5\n"}},
};

static void
test_case(gconstpointer data)
{
    const Case *self = data;
    g_autoptr(TuttiAnalysis) analysis = self->analyse();
    g_autoptr(TuttiChart) chart =
        scene_build(analysis, self->kind, &(TuttiView){.member = "a", .row = 0, .constant = NAN});
    g_autofree char *table = tutti_chart_tabulate(chart);

    for (guint i = 0; self->lines[i] != NULL; i++)
        support_assert_contains(table, self->lines[i]);
}

static void
test_chosen_row(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse_numbers();
    TuttiView view = TUTTI_VIEW_INIT;
    g_autoptr(TuttiChart) chart = scene_build(analysis, "by-row", &view);
    g_autoptr(cairo_surface_t) plain = scene_render(chart, 800, 500, FALSE);
    g_autoptr(cairo_surface_t) marked = NULL;
    g_auto(TuttiProbe) probe = {NULL};
    int x, y;

    g_assert_true(tutti_chart_step(chart, 2, &probe));
    g_assert_cmpint(probe.row, ==, 2);
    support_assert_contains(probe.text, "id y\n");

    view.row = probe.row;
    tutti_chart_mark(chart, &view);
    marked = scene_render(chart, 800, 500, FALSE);
    x = (int)probe.area.x - 10;
    y = (int)probe.area.y - 10;
    g_assert_cmpuint(scene_count_ink(marked, x, y, 20, 20), >,
                     scene_count_ink(plain, x, y, 20, 20) + 40);
}

static void
test_constant(void)
{
    g_autoptr(TuttiAnalysis) analysis = analyse_numbers();
    g_autoptr(TuttiChart) curve = scene_build(analysis, "mse-curve", &(TuttiView){.constant = 4});
    g_autoptr(TuttiChart) bars = scene_build(analysis, "mse-bars", &TUTTI_VIEW_INIT);

    cairo_surface_destroy(scene_render(curve, 800, 500, FALSE));
    g_assert_cmpfloat(tutti_chart_constant_moved(curve, 0), ==, 4);
    g_assert_cmpfloat_with_epsilon(tutti_chart_constant_moved(curve, 0.25), 4 + sqrt(10), 1e-9);
    g_assert_cmpfloat_with_epsilon(tutti_chart_constant_at(curve, 5000), 5 + 2 * sqrt(10), 1e-9);
    g_assert_true(isnan(tutti_chart_constant_at(bars, 400)));
}

static void
test_columns(void)
{
    static const char *const expected[][2] = {
        {"kind", "\n'=1+1\t1\ncat\t2\n"}, {"day", "\t2024-0"}, {"weight", "\t2\t2\n"}};
    g_autoptr(TuttiAnalysis) analysis = scene_analyse_files(
        (const char *[]){"pets.csv",
                         "kind,day,weight,price\ncat,2024-01-31,2,1.5\n=1+1,2024-03-01,3,2."
                         "5\ncat,2024-02-11,2,9.25\n",
                         NULL});

    for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_autoptr(TuttiChart) chart =
            scene_build(analysis, "distribution", &(TuttiView){.column = expected[i][0]});
        g_autofree char *table = tutti_chart_tabulate(chart);

        support_assert_contains(table, expected[i][1]);
    }
}

static void
test_bars_are_described(void)
{
    g_autoptr(TuttiAnalysis) numbers = analyse_numbers(), classes = analyse_classes();
    g_autoptr(TuttiChart) bars = scene_build(numbers, "mse-bars", &TUTTI_VIEW_INIT);
    g_autoptr(TuttiChart) ballot = scene_build(classes, "ballot", &(TuttiView){.row = 0});
    g_autofree char *of_bars = tutti_chart_describe(bars),
                    *of_ballot = tutti_chart_describe(ballot);

    support_assert_contains(of_bars, "\na: 1\nb: 4\nMean baseline: 10\n");
    support_assert_contains(of_ballot, "\na · no: 62.5%\na · yes: 37.5%\n");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdup_printf(
            "/numbers/%s/%s", cases[i].analyse == analyse_numbers ? "regression" : "classification",
            cases[i].kind);

        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/numbers/chosen-row", test_chosen_row);
    g_test_add_func("/numbers/constant", test_constant);
    g_test_add_func("/numbers/columns", test_columns);
    g_test_add_func("/numbers/described", test_bars_are_described);
    return g_test_run();
}
