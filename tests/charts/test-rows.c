/* The rows that marks and regions stand for. */
#include "charts/model.h"
#include "charts/region.h"
#include "charts/scene.h"
#include "engine/analysis/changes/change.h"
#include "engine/analysis/edits.h"
#include "support/support.h"

#define SHOPS                                                                                      \
    "id,year,town,open,sales\n"                                                                    \
    "s1,1998,Ulm,yes,10.5\ns2,1998,Ulm,no,20.5\ns3,1999,Jena,yes,30.5\ns4,2000,Jena,yes,40.5\n"    \
    "s5,2000,Ulm,no,50.5\ns6,2001,Jena,no,60.5\ns7,2001,Ulm,yes,700.5\n"

/* The last row is left out. */
static TuttiChart *
draw_column(const char *target, const char *column)
{
    g_autoptr(TuttiTable) table = support_read_text("shops.csv", SHOPS);
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiAnalysis) analysis = NULL;
    TuttiView view = TUTTI_VIEW_INIT;
    TuttiChart *chart;

    tutti_edit_data(settings, table);
    tutti_edit_target(settings, target, TUTTI_TASK_GUESS, NULL);
    tutti_edit_rows(settings, FALSE, (guint32[]){6}, 1, TRUE);
    analysis = support_analyse(settings, NULL);
    view.column = g_intern_string(column);
    chart = scene_build(analysis, "distribution", &view);
    cairo_surface_destroy(scene_render(chart, 800, 600, FALSE));
    return chart;
}

/* Takes `set`. `expected` has the rows' numbers from 1. */
static void
assert_rows(TuttiRowSet *set, const char *expected, const char *description)
{
    g_autoptr(GString) rows = g_string_new(NULL);

    g_assert_nonnull(set);
    for (guint i = 0; i < set->rows->len; i++)
        g_string_append_printf(rows, "%u", g_array_index(set->rows, guint32, i) + 1);
    g_assert_cmpstr(rows->str, ==, expected);
    g_assert_cmpstr(set->description, ==, description);
    tutti_row_set_unref(set);
}

static TuttiProbe
probe_at(TuttiChart *chart, guint index, double x, double y)
{
    const TuttiPlot *plot = chart->plots->pdata[index];
    TuttiProbe probe = {NULL};

    g_assert_true(tutti_chart_probe(chart, tutti_scale_place(&plot->x, x),
                                    tutti_scale_place(&plot->y, y), &probe));
    return probe;
}

static TuttiRowSet *
drag(TuttiChart *chart, guint index, const double x[2], const double y[2])
{
    const TuttiPlot *plot = chart->plots->pdata[index];
    double left = tutti_scale_place(&plot->x, x[0]), top = tutti_scale_place(&plot->y, y[0]);

    return tutti_chart_dup_rows_in(chart,
                                   &(TuttiBox){left, top, tutti_scale_place(&plot->x, x[1]) - left,
                                               tutti_scale_place(&plot->y, y[1]) - top});
}

static void
test_numbers_against_a_number(void)
{
    g_autoptr(TuttiChart) chart = draw_column("sales", "year");
    g_auto(TuttiProbe) dot = probe_at(chart, 0, 2000, 40.5), bar = probe_at(chart, 1, 2000, 1);
    g_autofree char *numbers = tutti_chart_tabulate(chart);

    g_assert_cmpstr(dot.text, ==, "id s4\nyear: 2000\nsales: 40.5");
    support_assert_contains(numbers, "Mean of sales\t\t2000\t45.5\n");
    support_assert_contains(numbers, "Mean of sales\t\t2001\t60.5\n");
    assert_rows(tutti_probe_dup_rows(&bar), "45", "year = 2000");
    assert_rows(drag(chart, 0, (double[]){1997.9, 2000.1}, (double[]){45, 15}), "234",
                "year from 1998 to 2000, sales from 15 to 45");
    assert_rows(drag(chart, 1, (double[]){1999, 2001}, (double[]){0.9, 0.1}), "3456",
                "year = 1999 … year = 2001");
    g_assert_null(drag(chart, 0, (double[]){1998.2, 1998.8}, (double[]){45, 15}));
}

static void
test_categories(void)
{
    g_autoptr(TuttiChart) of_classes = draw_column("open", "town");
    g_autoptr(TuttiChart) of_numbers = draw_column("sales", "town");
    g_auto(TuttiProbe) part = {NULL}, mean = probe_at(of_numbers, 1, (10.5 + 20.5 + 50.5) / 3, 1);

    /* Jena's no and yes come first. */
    g_assert_true(tutti_chart_step(of_classes, 3, &part));
    assert_rows(tutti_probe_dup_rows(&part), "25", "town = Ulm, open = no");
    assert_rows(tutti_probe_dup_rows(&mean), "125", "town = Ulm");
}

static void
test_confusion(void)
{
    g_autoptr(TuttiAnalysis) analysis = scene_analyse_files((const char *[]){
        "mine.csv", "truth,prediction\nyes,no\nno,no\n,no\nyes,yes\nyes,no\nno,yes\n", NULL});
    g_autoptr(TuttiChart) chart = scene_build(analysis, "confusion", &TUTTI_VIEW_INIT);
    g_autoptr(cairo_surface_t) image = scene_render(chart, 800, 600, FALSE);
    g_auto(TuttiProbe) cell = probe_at(chart, 0, 0, 1);

    g_assert_nonnull(image);
    assert_rows(tutti_probe_dup_rows(&cell), "15", "actual yes, predicted no by mine");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rows/numbers", test_numbers_against_a_number);
    g_test_add_func("/rows/categories", test_categories);
    g_test_add_func("/rows/confusion", test_confusion);
    return g_test_run();
}
