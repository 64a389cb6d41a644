/* What axes open on, what is marked at their edges, intervals, and names that stay whole. */
#include "charts/bulk.h"
#include "charts/scene.h"
#include "support/support.h"

#define N_ROWS 200

static void
draw(TuttiChart *chart)
{
    cairo_surface_destroy(scene_render(chart, 800, 500, FALSE));
}

static void
test_bulk_of_values(void)
{
    double values[N_ROWS];
    TuttiRange bulk;

    for (int i = 0; i < N_ROWS; i++)
        values[i] = i;
    /* Without two at each end the range is 2 to 197, and 0.65 of that more reaches 323.75. */
    values[N_ROWS - 1] = 323;
    g_assert_cmpfloat(tutti_bulk_of_values(values, N_ROWS).high, ==, 323);
    values[N_ROWS - 1] = 324;
    values[0] = -1e9;
    bulk = tutti_bulk_of_values(values, N_ROWS);
    g_assert_cmpfloat(bulk.low, ==, 1);
    g_assert_cmpfloat(bulk.high, ==, 198);

    /* Nothing is wild among so few, nor beside values that are all the same. */
    g_assert_cmpfloat(tutti_bulk_of_values((double[]){1, 2, NAN, 3, 900}, 5).high, ==, 900);
    g_assert_cmpfloat(tutti_bulk_of_values((double[]){0, 0, 0, 0, 0, 7}, 6).high, ==, 7);
}

static void
test_wild_row(void)
{
    g_autoptr(TuttiChart) chart = tutti_chart_begin(NULL, "Title");
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &(TuttiAxis){NULL}, &(TuttiAxis){NULL});
    g_autoptr(cairo_surface_t) image = NULL;
    g_auto(TuttiProbe) probe = {NULL};
    guint32 rows[N_ROWS];
    double y[N_ROWS], x;

    for (int i = 0; i < N_ROWS; i++) {
        y[i] = i == 49 ? 5000 : i % 100;
        y[i] = i > 40 && i < 60 && i != 49 ? 0 : y[i];
        rows[i] = i;
    }
    tutti_plot_add_points(plot, &(TuttiPoints){.n = N_ROWS, .y = y, .rows = rows});
    image = scene_render(chart, 800, 500, FALSE);
    g_assert_cmpfloat(plot->y.inner_to, ==, 99);
    g_assert_false(tutti_chart_is_zoomed(chart));

    /* Its arrowhead and its value stand at the top, where the pointer finds it. */
    x = tutti_scale_place(&plot->x, 50);
    g_assert_cmphex(scene_pixel(image, (int)x, (int)plot->frame.y + 5), ==, 0x2472c8);
    g_assert_cmpuint(scene_count_ink(image, (int)x + 6, (int)plot->frame.y + 16, 10, 9), >, 30);
    g_assert_true(tutti_chart_probe(chart, x, plot->frame.y + 5, &probe));
    g_assert_cmpint(probe.row, ==, 49);

    tutti_chart_zoom(chart, NAN, NAN, 0.5);
    draw(chart);
    g_assert_true(tutti_chart_is_zoomed(chart));
    g_assert_cmpfloat_with_epsilon(plot->y.inner_to, 5000, 1e-6);
    g_assert_cmpfloat(plot->x.inner_to, ==, N_ROWS);
}

/* Where the axis of these bars ends. */
static double
open_bars(const double values[3], gboolean of_models, TuttiUnit unit)
{
    g_autoptr(TuttiChart) chart = tutti_chart_begin(NULL, "Title");
    TuttiPlot *plot =
        tutti_chart_add_plot(chart, NULL, &(TuttiAxis){.unit = unit},
                             &(TuttiAxis){.categories = (const char *[]){"a", "b", "c", NULL}});

    for (guint i = 0; i < 3; i++)
        tutti_plot_add_bar(
            plot, &(TuttiBar){
                      {.ink = of_models ? tutti_series_ink(i) : tutti_class_ink(i)}, i, values[i]});
    draw(chart);
    return plot->x.inner_to;
}

static void
test_wild_model(void)
{
    g_assert_cmpfloat(open_bars((double[]){1, 2, 10}, TRUE, TUTTI_UNIT_NUMBER), ==, 10);
    g_assert_cmpfloat(open_bars((double[]){1, 11, 2}, TRUE, TUTTI_UNIT_NUMBER), ==, 2);
    g_assert_cmpfloat(open_bars((double[]){1e12, 3, 1e6}, TRUE, TUTTI_UNIT_NUMBER), ==, 3);
    /* A common class and a heavy weight are what such charts are there to show. */
    g_assert_cmpfloat(open_bars((double[]){1, 2, 900}, FALSE, TUTTI_UNIT_NUMBER), ==, 900);
    g_assert_cmpfloat(open_bars((double[]){0.01, 0.02, 0.97}, TRUE, TUTTI_UNIT_PERCENT), ==, 0.97);
}

static void
test_imported_model_in_other_units(void)
{
    static const char *const kinds[] = {"mse-bars", "voting", "baseline", "residuals"};
    g_autoptr(GString) text = g_string_new("id,target,pred_a,pred_b,pred_c\n");
    g_autoptr(TuttiAnalysis) analysis = NULL;

    for (int i = 0; i < 60; i++)
        g_string_append_printf(text, "r%d,%d,%d,%d,%d\n", i, i, i + i % 5 - 2, i + i % 7 - 3,
                               1000 * (i + 1));
    analysis = scene_analyse_files((const char *[]){"all.csv", text->str, NULL});
    g_assert_cmpuint(analysis->comparison->singles->len, ==, 3);
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(TuttiChart) chart =
            scene_build(analysis, kinds[i], &(TuttiView){.all_members = TRUE, .row = -1});
        const TuttiPlot *plot = chart->plots->pdata[0];

        draw(chart);
        /* The variance of 0 to 59 is 299.9, and the wild model's errors are in the thousands. */
        g_assert_cmpfloat(plot->x.inner_to, <, 1000);
        g_assert_cmpfloat(plot->y.inner_to, <, 100);
    }
}

/* The whisker of the bar in this ink. */
static TuttiRange
find_whisker(const TuttiChart *chart, const TuttiEntry *entry)
{
    const TuttiPlot *plot = chart->plots->pdata[0];

    for (guint i = 0; i < plot->layers->len; i++) {
        const TuttiLayer *layer = plot->layers->pdata[i];

        if (layer->style.ink == tutti_entry_ink(entry))
            return layer->interval[0];
    }
    g_assert_not_reached();
}

static void
check_whisker(TuttiRange whisker, double line, const double interval[2])
{
    g_assert_cmpfloat_with_epsilon(whisker.low - line, interval[0], 1e-9);
    g_assert_cmpfloat_with_epsilon(whisker.high - line, interval[1], 1e-9);
}

static void
test_whiskers_are_the_verdicts(void)
{
    for (guint n_classes = 0; n_classes <= 2; n_classes += 2) {
        g_autoptr(TuttiAnalysis) analysis = scene_analyse(&(Scene){"", 300, n_classes, 3, 0.5F});
        const TuttiComparison *comparison = analysis->comparison;
        const TuttiVerdict *verdict = &comparison->verdict;
        g_autoptr(TuttiChart) voting = scene_build(analysis, "voting", &TUTTI_VIEW_INIT);
        g_autoptr(TuttiChart) bars =
            scene_build(analysis, n_classes == 0 ? "mse-bars" : "baseline", &TUTTI_VIEW_INIT);

        check_whisker(find_whisker(voting, verdict->combined),
                      ((TuttiPlot *)voting->plots->pdata[0])->upright_rule, verdict->interval);
        check_whisker(find_whisker(bars, verdict->single),
                      ((TuttiPlot *)bars->plots->pdata[0])->upright_rule,
                      verdict->single->against_baseline);
    }
}

static void
test_names_wrap(void)
{
    TuttiText name = {"Gradient boosting, depth 3", TUTTI_FONT_LABEL, .max_width = 130};
    TuttiText korean = {"그레이디언트 부스팅", TUTTI_FONT_LABEL, .max_width = 40};

    g_assert_false(tutti_text_wrap(&name, 20));
    g_assert_true(tutti_text_wrap(&name, 32));
    g_assert_cmpfloat(tutti_text_place(&name, 0, 0, 0, 0).height, ==, 32);
    g_assert_false(tutti_text_wrap(&korean, 64));
}

static void
test_axes_do_not_stutter(void)
{
    static const char *const cases[][2] = {
        {"actual", "\tActual value\tPredicted value\n"},
        {"y_true", "\tActual value\tPredicted value\n"},
        {"실제값", "\tActual value\tPredicted value\n"},
        {"actual_price", "\tactual_price\tPredicted value\n"},
        {"target", "\tActual target\tPredicted target\n"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("id,%s,prediction\nw,9.5,8\nx,1,2.5\ny,3,2\nz,7,8\n", cases[i][0]);
        g_autoptr(TuttiAnalysis) analysis =
            scene_analyse_files((const char *[]){"a.csv", text, NULL});
        g_autoptr(TuttiChart) chart = scene_build(analysis, "baseline", &TUTTI_VIEW_INIT);
        g_autofree char *table = tutti_chart_tabulate(chart);

        support_assert_contains(table, cases[i][1]);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bulk/values", test_bulk_of_values);
    g_test_add_func("/bulk/wild-row", test_wild_row);
    g_test_add_func("/bulk/wild-model", test_wild_model);
    g_test_add_func("/bulk/imported-model-in-other-units", test_imported_model_in_other_units);
    g_test_add_func("/bulk/whiskers-are-the-verdicts", test_whiskers_are_the_verdicts);
    g_test_add_func("/bulk/names-wrap", test_names_wrap);
    g_test_add_func("/bulk/axes-do-not-stutter", test_axes_do_not_stutter);
    return g_test_run();
}
