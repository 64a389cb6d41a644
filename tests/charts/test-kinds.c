/* What every kind of chart must do, on every scene that it has something to draw for. */
#include "charts/model.h"
#include "charts/scene.h"
#include "support/support.h"

#define BORDER 2

static void
check_picture(TuttiChart *chart, int width, int height, gboolean dark)
{
    g_autoptr(cairo_surface_t) image = scene_render(chart, width, height, dark);

    g_assert_cmphex(scene_pixel(image, 0, 0), ==, dark ? 0x363636 : 0xffffff);

    /* Ink at an edge means that something was cut off there. */
    g_assert_cmpuint(scene_count_ink(image, 0, 0, width, BORDER), ==, 0);
    g_assert_cmpuint(scene_count_ink(image, 0, height - BORDER, width, BORDER), ==, 0);
    g_assert_cmpuint(scene_count_ink(image, 0, 0, BORDER, height), ==, 0);
    g_assert_cmpuint(scene_count_ink(image, width - BORDER, 0, BORDER, height), ==, 0);
    g_assert_cmpuint(scene_count_ink(image, 0, 0, width, 36), >, 100);

    for (guint i = 0; i < chart->plots->len; i++) {
        const TuttiBox *frame = &((TuttiPlot *)chart->plots->pdata[i])->frame;

        g_assert_cmpfloat(frame->width, >=, 20);
        g_assert_cmpfloat(frame->height, >=, 10);
        g_assert_cmpfloat(frame->x + frame->width, <=, width);
        g_assert_cmpfloat(frame->y + frame->height, <=, height);
    }
}

/* The first datum is where the keyboard says it is: the pointer finds something there too. */
static void
check_probing(TuttiChart *chart)
{
    g_auto(TuttiProbe) stepped = {NULL};
    g_auto(TuttiProbe) pointed = {NULL};

    g_assert_true(tutti_chart_step(chart, 1, &stepped));
    g_assert_true(tutti_chart_probe(chart, stepped.area.x + stepped.area.width / 2,
                                    stepped.area.y + stepped.area.height / 2, &pointed));
    g_assert_cmpstr(pointed.text, !=, "");
    g_assert_true(g_utf8_validate(pointed.text, -1, NULL));
}

static void
check_words(TuttiChart *chart, gboolean with_table)
{
    g_autofree char *description = tutti_chart_describe(chart);
    g_autofree char *table = with_table ? tutti_chart_tabulate(chart) : NULL;

    g_assert_true(g_str_has_prefix(description, chart->title));
    g_assert_null(strstr(description, "(null)"));
    g_assert_null(strstr(description, "nan"));
    if (table == NULL)
        return;
    g_assert_cmpstr(strchr(table, '\n'), !=, "\n");
    g_assert_false(table[0] == '=' || strstr(table, "\t=") != NULL || strstr(table, "\n=") != NULL);
}

static void
test_scene(gconstpointer data)
{
    const Scene *scene = data;
    g_autoptr(TuttiAnalysis) analysis = scene_analyse(scene);
    guint n_drawn = 0;

    for (const TuttiChartKind *const *kind = tutti_chart_kinds(); *kind != NULL; kind++) {
        for (int all = 0; all <= (((*kind)->uses & TUTTI_USES_MEMBER) != 0); all++) {
            TuttiView view = {.all_members = all, .row = all - 1, .constant = NAN};
            g_autoptr(GError) error = NULL;
            g_autoptr(TuttiChart) chart = tutti_chart_new(*kind, analysis, &view, NULL, &error);
            const char *why_not = (*kind)->why_not(analysis, &view);

            g_test_message("%s, %s", (*kind)->id, all ? "side by side" : "alone");
            if (why_not != NULL) {
                g_assert_null(chart);
                g_assert_cmpstr(error->message, ==, why_not);
                continue;
            }
            g_assert_no_error(error);
            check_picture(chart, 360, 260, TRUE);
            check_picture(chart, 800, 500, FALSE);
            check_probing(chart);
            check_words(chart, scene->n_classes < 100);
            tutti_chart_zoom(chart, NAN, NAN, 1e9);
            tutti_chart_pan(chart, -1e6, 1e6);
            check_picture(chart, 500, 350, FALSE);
            n_drawn++;
        }
    }
    g_assert_cmpuint(n_drawn, >=, 3);
}

static void
test_table(void)
{
    static const char *const panels[] = {"data",     "baseline", "voting",  "bagging",
                                         "boosting", "explain",  "predict", NULL};
    g_autoptr(GError) error = NULL;

    for (const TuttiChartKind *const *kind = tutti_chart_kinds(); *kind != NULL; kind++) {
        g_assert_true(tutti_chart_kind_find((*kind)->id, NULL) == *kind);
        g_assert_true(g_strv_contains(panels, (*kind)->panel));
        g_assert_cmpuint(strlen((*kind)->help), >, strlen((*kind)->title));
    }
    g_assert_null(tutti_chart_kind_find("pie", &error));
    support_assert_contains(error->message, "mse-curve");
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/kinds/table", test_table);
    for (const Scene *scene = scenes; scene->id != NULL; scene++) {
        g_autofree char *path = g_strconcat("/kinds/", scene->id, NULL);

        g_test_add_data_func(path, scene, test_scene);
    }
    return g_test_run();
}
