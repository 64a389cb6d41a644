/* Times the charts of one file of model outputs, for chart.py: chart-driver OUTPUTS.csv OUT.png */
#include "charts/chart.h"
#include "engine/table/read.h"

#include <stdlib.h>

#define N_EXPORTS 7
#define N_FRAMES 41
#define WIDTH 1000
#define HEIGHT 600

static int
compare_times(const void *a, const void *b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* The median and the longest, in milliseconds. */
static void
print_times(gint64 *times, gsize n)
{
    gint64 median;

    qsort(times, n, sizeof *times, compare_times);
    median = times[n / 2];
    g_print("\t%.1f\t%.1f", (double)median / 1e3, (double)times[n - 1] / 1e3);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const char *kind, gboolean all_members)
{
    return tutti_chart_new(tutti_chart_kind_find(kind, NULL), analysis,
                           &(TuttiView){.all_members = all_members, .row = -1}, NULL, NULL);
}

static void
time_export(TuttiAnalysis *analysis, const char *path)
{
    gint64 times[N_EXPORTS];

    for (int i = 0; i < N_EXPORTS; i++) {
        gint64 start = g_get_monotonic_time();
        g_autoptr(TuttiChart) chart = build(analysis, "baseline", FALSE);
        g_autoptr(GError) error = NULL;

        if (!tutti_chart_save(chart, &(TuttiPicture){1200, 800}, path, NULL, &error))
            g_error("%s", error->message);
        times[i] = g_get_monotonic_time() - start;
    }
    g_print("export");
    print_times(times, N_EXPORTS);
    g_print("\n");
}

static void
draw(TuttiChart *chart)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(image);

    tutti_chart_draw(chart, cr, WIDTH, HEIGHT, FALSE);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
}

static void
time_frames(TuttiAnalysis *analysis, const char *kind, gboolean all_members)
{
    gint64 start = g_get_monotonic_time(), frames[N_FRAMES], probes[N_FRAMES];
    g_autoptr(TuttiChart) chart = build(analysis, kind, all_members);

    tutti_chart_prepare(chart);
    draw(chart);
    g_print("%s%s\t%.0f", kind, all_members ? ", side by side" : "",
            (double)(g_get_monotonic_time() - start) / 1e3);
    for (int i = 0; i < N_FRAMES; i++) {
        g_auto(TuttiProbe) probe = {NULL};

        start = g_get_monotonic_time();
        tutti_chart_probe(chart, WIDTH * (0.3 + 0.01 * i), HEIGHT * (0.7 - 0.008 * i), &probe);
        probes[i] = g_get_monotonic_time() - start;
    }
    for (int i = 0; i < N_FRAMES; i++) {
        start = g_get_monotonic_time();
        tutti_chart_zoom(chart, NAN, NAN, 1.15);
        tutti_chart_pan(chart, 3, -2);
        draw(chart);
        frames[i] = g_get_monotonic_time() - start;
    }
    print_times(frames, N_FRAMES);
    print_times(probes, N_FRAMES);
    g_print("\n");
}

int
main(int argc, char **argv)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(TuttiTable) table = NULL;
    g_autoptr(GError) error = NULL;

    g_return_val_if_fail(argc == 3, EXIT_FAILURE);

    table = tutti_table_read(argv[1], NULL, NULL, &error);
    if (table != NULL) {
        g_ptr_array_add(settings->outputs, tutti_outputs_new(table, NULL));
        analysis = tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error);
    }
    if (analysis == NULL)
        g_error("%s", error->message);

    time_export(analysis, argv[2]);
    time_frames(analysis, "baseline", FALSE);
    time_frames(analysis, "baseline", TRUE);
    time_frames(analysis, "residuals", TRUE);
    time_frames(analysis, "by-row", FALSE);
    return EXIT_SUCCESS;
}
