/* Scales, layers and zooming, on plots made by hand. */
#include "charts/model.h"
#include "charts/scene.h"

#define ACCENT 0x2472c8
#define PAPER 0xffffff
#define N_DENSE 200000

static void
check_ticks(TuttiAxis axis, double spacing, const char *expected)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    TuttiScale scale;
    TuttiTicks ticks;

    tutti_scale_init(&scale, &axis);
    tutti_scale_fit(&scale, 0, 424, 0, 1);
    tutti_scale_find_ticks(&scale, spacing, &ticks);
    for (guint i = 0; i < ticks.n; i++)
        g_string_append_printf(labels, "%s%s", i > 0 ? " | " : "", ticks.labels[i].text);
    g_assert_cmpstr(labels->str, ==, expected);
}

static void
test_ticks(void)
{
    check_ticks((TuttiAxis){.min = -3, .max = 97}, 70, "0 | 20 | 40 | 60 | 80");
    check_ticks((TuttiAxis){.min = -0.1, .max = 0.3}, 90, "−0.1 | 0 | 0.1 | 0.2 | 0.3");
    check_ticks((TuttiAxis){.min = 0.9501, .max = 0.9505}, 150, "0.9502 | 0.9504");
    check_ticks((TuttiAxis){.max = 1, .unit = TUTTI_UNIT_PERCENT}, 150, "0% | 50% | 100%");
    check_ticks((TuttiAxis){.max = 2, .whole = TRUE}, 30, "0 | 1 | 2");
    check_ticks((TuttiAxis){.min = 1996, .max = 2000}, 150, "1996 | 1998 | 2000");
    check_ticks((TuttiAxis){.max = 10000}, 150, "0 | 5,000 | 10,000");
    check_ticks((TuttiAxis){.max = 4e9}, 150, "0 | 2 bn | 4 bn");
    check_ticks((TuttiAxis){.max = 4e-9}, 150, "0 | 2e-9 | 4e-9");
    /* From June 2020 to June 2023. */
    check_ticks((TuttiAxis){.min = 1590969600, .max = 1685577600, .unit = TUTTI_UNIT_DATE}, 100,
                "2021 | 2022 | 2023");
}

static TuttiPlot *
begin_plot(TuttiChart **chart, const TuttiAxis *x, const TuttiAxis *y)
{
    *chart = tutti_chart_begin(NULL, "Title");
    return tutti_chart_add_plot(*chart, NULL, x, y);
}

static guint32
pixel_at(cairo_surface_t *image, const TuttiPlot *plot, double x, double y)
{
    return scene_pixel(image, (int)tutti_scale_place(&plot->x, x),
                       (int)tutti_scale_place(&plot->y, y));
}

static void
test_bars_have_their_length(void)
{
    g_autoptr(TuttiChart) chart = NULL;
    TuttiPlot *plot = begin_plot(&chart, &(TuttiAxis){NULL},
                                 &(TuttiAxis){.categories = (const char *[]){"a", "b", NULL}});
    g_autoptr(cairo_surface_t) image = NULL;

    tutti_plot_add_bar(plot, &(TuttiBar){.at = 0, .value = 10});
    tutti_plot_add_bar(plot, &(TuttiBar){.at = 1, .value = 3.3});
    tutti_plot_add_bar(plot, &(TuttiBar){.at = 1, .value = NAN});
    image = scene_render(chart, 800, 500, FALSE);
    g_assert_cmphex(pixel_at(image, plot, 9.9, 0), ==, ACCENT);
    g_assert_cmphex(pixel_at(image, plot, 3.25, 1), ==, ACCENT);
    g_assert_cmphex(pixel_at(image, plot, 3.35, 1), ==, PAPER);
    g_assert_cmpfloat(tutti_scale_place(&plot->y, 0), <, tutti_scale_place(&plot->y, 1));
}

static void
test_outlier_survives_density(void)
{
    g_autofree double *x = g_new(double, N_DENSE), *y = g_new(double, N_DENSE);
    g_autofree guint32 *rows = g_new(guint32, N_DENSE);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(TuttiChart) chart = NULL;
    TuttiPlot *plot = begin_plot(&chart, &(TuttiAxis){.max = 10}, &(TuttiAxis){.max = 10});

    for (guint i = 0; i < N_DENSE; i++) {
        x[i] = i == 777 ? 7.3 : g_rand_double(random);
        y[i] = i == 777 ? 8.6 : i == 5 ? NAN : g_rand_double(random);
        rows[i] = i;
    }
    tutti_plot_add_points(plot, &(TuttiPoints){.n = N_DENSE, .x = x, .y = y, .rows = rows});

    /* First as exported, then as on screen. */
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(cairo_surface_t) image = scene_render(chart, 800, 500, FALSE);
        g_auto(TuttiProbe) probe = {NULL};

        g_assert_cmphex(pixel_at(image, plot, 7.3, 8.6) >> 16, <, 0xa0);
        g_assert_cmphex(pixel_at(image, plot, 7.5, 8.6), ==, PAPER);
        g_assert_cmphex(pixel_at(image, plot, 0.5, 0.5) >> 16, <, ACCENT >> 16);
        g_assert_true(tutti_chart_probe(chart, tutti_scale_place(&plot->x, 7.3) + 5,
                                        tutti_scale_place(&plot->y, 8.6), &probe));
        g_assert_cmpint(probe.row, ==, 777);
        g_assert_cmpstr(probe.text, ==, "7.3\n8.6");
        tutti_chart_prepare(chart);
    }
}

static void
test_lone_cell_survives_pooling(void)
{
    g_autofree double *values = g_new0(double, 1000000);
    g_autoptr(TuttiChart) chart = NULL;
    TuttiPlot *plot = begin_plot(&chart, &(TuttiAxis){NULL}, &(TuttiAxis){NULL});
    g_autoptr(cairo_surface_t) image = NULL;
    guint n_deep = 0;

    values[613 * 1000 + 257] = 1;
    tutti_plot_add_cells(plot, &(TuttiCells){.n_x = 1000, .n_y = 1000, .values = values});
    image = scene_render(chart, 400, 300, FALSE);
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            n_deep += scene_pixel(image, (int)tutti_scale_place(&plot->x, 257) + dx,
                                  (int)tutti_scale_place(&plot->y, 613) + dy) == 0x123f7d;
    g_assert_cmpuint(n_deep, ==, 1);
}

static void
test_zoom_and_pan(void)
{
    g_autoptr(TuttiChart) chart = NULL;
    TuttiPlot *plot = begin_plot(&chart, &(TuttiAxis){NULL}, &(TuttiAxis){NULL});
    g_autoptr(cairo_surface_t) deep = NULL;
    double x, y;

    tutti_plot_add_line(plot,
                        &(TuttiLine){.n = 2, .x = (double[]){0, 100}, .y = (double[]){0, 100}});
    cairo_surface_destroy(scene_render(chart, 800, 500, FALSE));
    x = tutti_scale_place(&plot->x, 20);
    y = tutti_scale_place(&plot->y, 20);
    g_assert_false(tutti_chart_is_zoomed(chart));

    tutti_chart_zoom(chart, x, y, 4);
    cairo_surface_destroy(scene_render(chart, 800, 500, FALSE));
    g_assert_true(tutti_chart_is_zoomed(chart));
    g_assert_cmpfloat_with_epsilon(plot->x.inner_from, 15, 1e-9);
    g_assert_cmpfloat_with_epsilon(plot->y.inner_to, 40, 1e-9);

    tutti_chart_pan(chart, -5 * plot->x.factor, 1e6);
    cairo_surface_destroy(scene_render(chart, 800, 500, FALSE));
    g_assert_cmpfloat_with_epsilon(plot->x.inner_from, 20, 1e-9);
    g_assert_cmpfloat_with_epsilon(plot->y.inner_to, 100, 1e-9);

    /* The line's ends are now far past where cairo's coordinates wrap around. */
    tutti_chart_set_zoom(chart, TUTTI_ZOOM_INIT);
    tutti_chart_zoom(chart, NAN, NAN, 1e6);
    deep = scene_render(chart, 800, 500, FALSE);
    g_assert_cmphex(pixel_at(deep, plot, 50, 50) >> 16, <, 0x90);

    tutti_chart_zoom(chart, NAN, NAN, 1e-7);
    g_assert_false(tutti_chart_is_zoomed(chart));
}

static void
test_legend_leaves_room(void)
{
    g_autoptr(TuttiChart) chart = NULL;
    TuttiPlot *plot = begin_plot(&chart, &(TuttiAxis){NULL}, &(TuttiAxis){NULL});

    for (guint i = 0; i < 200; i++)
        tutti_plot_add_line(
            plot, &(TuttiLine){{tutti_chart_print(chart, "line %u", i), tutti_series_ink(i), i},
                               2,
                               .y = (double[]){0, i}});
    cairo_surface_destroy(scene_render(chart, 360, 260, FALSE));
    g_assert_cmpuint(chart->keys->len, ==, 200);
    g_assert_cmpfloat(plot->frame.height, >, 130);
}

static void
test_values_clear_the_line(void)
{
    g_autoptr(TuttiChart) chart = NULL;
    TuttiPlot *plot = begin_plot(&chart, &(TuttiAxis){.max = 10},
                                 &(TuttiAxis){.categories = (const char *[]){"a", NULL}});
    g_autoptr(cairo_surface_t) image = NULL;
    int line, y;

    tutti_plot_add_bar(plot, &(TuttiBar){.value = 5, .text = "12,345,678"});
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{.ink = TUTTI_INK_TEXT}, TUTTI_RULE_VERTICAL, 5.5});
    image = scene_render(chart, 800, 500, FALSE);
    line = (int)tutti_scale_place(&plot->x, 5.5);
    y = (int)tutti_scale_place(&plot->y, 0) - 7;
    g_assert_cmpuint(scene_count_ink(image, line - 25, y, 22, 14), ==, 0);
    g_assert_cmpuint(scene_count_ink(image, line + 45, y, 22, 14), >, 50);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plot/ticks", test_ticks);
    g_test_add_func("/plot/bars-have-their-length", test_bars_have_their_length);
    g_test_add_func("/plot/outlier-survives-density", test_outlier_survives_density);
    g_test_add_func("/plot/lone-cell-survives-pooling", test_lone_cell_survives_pooling);
    g_test_add_func("/plot/zoom-and-pan", test_zoom_and_pan);
    g_test_add_func("/plot/legend-leaves-room", test_legend_leaves_room);
    g_test_add_func("/plot/values-clear-the-line", test_values_clear_the_line);
    return g_test_run();
}
