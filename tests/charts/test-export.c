#include "charts/scene.h"
#include "engine/base/error.h"
#include "support/support.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

static gboolean
export_bars(const TuttiPicture *picture, const char *path, GError **error)
{
    g_autoptr(TuttiAnalysis) analysis = scene_analyse(&scenes[0]);
    g_autoptr(TuttiChart) chart = scene_build(analysis, "mse-bars", &TUTTI_VIEW_INIT);

    return tutti_chart_save(chart, picture, path, NULL, error);
}

static guint
count_in_file(const char *path, const char *part)
{
    g_autofree char *contents = NULL;
    guint count = 0;
    gsize size;

    g_assert_true(g_file_get_contents(path, &contents, &size, NULL));
    for (const char *at = contents;
         (at = memmem(at, contents + size - at, part, strlen(part))) != NULL; at++)
        count++;
    return count;
}

/* Newer releases of cairo compress the page objects, so the file cannot just be searched. */
static char *
describe_pdf(const char *path)
{
    const char *command[] = {"pdfinfo", "-l", "4", path, NULL};
    char *description = NULL;

    g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &description, NULL, NULL, NULL));
    return description;
}

static void
test_png(void)
{
    g_autofree char *path = support_scratch_path("chart.PNG");
    g_autoptr(GdkPixbuf) pixbuf = NULL;
    guint n_first_color = 0;

    g_assert_true(export_bars(&(TuttiPicture){1201, 803, 150}, path, NULL));
    pixbuf = gdk_pixbuf_new_from_file(path, NULL);
    g_assert_cmpint(gdk_pixbuf_get_width(pixbuf), ==, 1201);
    g_assert_cmpint(gdk_pixbuf_get_height(pixbuf), ==, 803);
    g_assert_cmpstr(gdk_pixbuf_get_option(pixbuf, "x-dpi"), ==, "150");
    for (gsize y = 0; y < 803; y++)
        for (gsize x = 0; x < 1201; x++)
            n_first_color += memcmp(gdk_pixbuf_read_pixels(pixbuf) +
                                        y * gdk_pixbuf_get_rowstride(pixbuf) + 3 * x,
                                    "\x24\x72\xc8", 3) == 0;
    g_assert_cmpuint(n_first_color, >, 3000);
}

static void
test_vectors(void)
{
    g_autofree char *svg = support_scratch_path("chart.svg"),
                    *pdf = support_scratch_path("chart.pdf");
    g_autofree char *description = NULL;

    g_assert_true(export_bars(&TUTTI_PICTURE_INIT, svg, NULL));
    g_assert_cmpuint(count_in_file(svg, "width=\"1600px\" height=\"1000px\""), ==, 1);
    g_assert_cmpuint(count_in_file(svg, "<path"), >, 50);
    g_assert_cmpuint(count_in_file(svg, "<image"), ==, 0);

    /* 1,200 pixels at 150 DPI are 8 inches of 72 points. */
    g_assert_true(export_bars(&(TuttiPicture){1200, 600, 150}, pdf, NULL));
    g_assert_cmpuint(count_in_file(pdf, "%PDF-"), ==, 1);
    description = describe_pdf(pdf);
    g_assert_true(g_regex_match_simple("Pages: +1\n", description, 0, 0));
    support_assert_contains(description, "576 x 288 pts");
}

static void
test_refusals(void)
{
    static const TuttiPicture bad[] = {{359, 260},     {360, 259},    {-1, -1},
                                       {16001, 1000},  {800, 500, 1}, {800, 500, NAN},
                                       {800, 500, 1e9}};
    g_autofree char *path = support_scratch_file("old.png", "earlier");
    g_autofree char *gif = support_scratch_path("chart.gif");
    g_autofree char *nowhere = support_scratch_path("missing/chart.svg");
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_assert_false(export_bars(&bad[i], path, &error));
        g_assert_error(error, TUTTI_ERROR, TUTTI_ERROR_USAGE);
        g_clear_error(&error);
    }
    g_assert_cmpuint(count_in_file(path, "earlier"), ==, 1);

    g_assert_false(export_bars(&TUTTI_PICTURE_INIT, gif, &error));
    support_assert_contains(error->message, ".png, .svg or .pdf");
    g_assert_false(g_file_test(gif, G_FILE_TEST_EXISTS));
    g_clear_error(&error);

    g_assert_false(export_bars(&TUTTI_PICTURE_INIT, nowhere, &error));
    support_assert_contains(error->message, "missing/chart.svg");
}

static void
test_cancel_keeps_the_earlier_file(void)
{
    static const char *const names[] = {"kept.png", "kept.svg"};
    g_autoptr(TuttiAnalysis) analysis = scene_analyse(&scenes[0]);
    g_autoptr(TuttiChart) chart = scene_build(analysis, "mse-bars", &TUTTI_VIEW_INIT);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();

    g_cancellable_cancel(cancellable);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = support_scratch_file(names[i], "earlier");
        g_autoptr(GError) error = NULL;

        g_assert_false(
            tutti_chart_save(chart, &TUTTI_PICTURE_INIT, path, &(TuttiRun){cancellable}, &error));
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        g_assert_cmpuint(count_in_file(path, "earlier"), ==, 1);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/export/png", test_png);
    g_test_add_func("/export/vectors", test_vectors);
    g_test_add_func("/export/refusals", test_refusals);

    g_test_add_func("/export/cancel", test_cancel_keeps_the_earlier_file);
    return g_test_run();
}
