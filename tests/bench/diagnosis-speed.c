/* Milliseconds to build and draw each diagnosis chart of a generated table of two classes.
 *
 * Usage: diagnosis-speed ROWS COLUMNS LEARNER,… KIND… */
#include "charts/chart.h"
#include "engine/base/random.h"
#include "engine/table/read.h"

#include <stdio.h>

/* The class follows the first column, but is noisier where the second is high. */
static TuttiTable *
table_new(gsize n_rows, guint n_columns)
{
    GString *csv = g_string_new(NULL);
    g_autoptr(GBytes) bytes = NULL;
    TuttiRandom random = {1};

    for (guint column = 0; column < n_columns; column++)
        g_string_append_printf(csv, "x%u,", column);
    g_string_append(csv, "y\n");
    for (gsize row = 0; row < n_rows; row++) {
        guint first[2] = {0};

        for (guint column = 0; column < n_columns; column++) {
            guint value = tutti_random_below(&random, 10000);

            if (column < 2)
                first[column] = value;
            g_string_append_printf(csv, "%u,", value);
        }
        g_string_append(
            csv, first[0] + (first[1] >= 8000 ? 9000 : 900) * tutti_random_normal(&random) > 5000
                     ? "yes\n"
                     : "no\n");
    }
    bytes = g_string_free_to_bytes(csv);
    return tutti_table_read_bytes("data.csv", bytes, NULL, NULL, NULL);
}

int
main(int argc, char **argv)
{
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) learners = NULL;

    if (argc < 5)
        return 2;
    settings->data =
        table_new(g_ascii_strtoull(argv[1], NULL, 10), g_ascii_strtoull(argv[2], NULL, 10));
    settings->target = g_strdup("y");
    learners = g_strsplit(argv[3], ",", -1);
    for (guint i = 0; learners[i] != NULL; i++)
        g_ptr_array_add(settings->recipes,
                        tutti_recipe_new(tutti_learner_find(learners[i], NULL), NULL));
    analysis = tutti_analysis_new(settings, NULL, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    for (int i = 4; i < argc; i++) {
        gint64 start = g_get_monotonic_time(), built;
        clock_t cpu = clock();
        g_autoptr(TuttiChart) chart = tutti_chart_new(tutti_chart_kind_find(argv[i], NULL),
                                                      analysis, &TUTTI_VIEW_INIT, NULL, &error);
        g_auto(GStrv) lines = NULL;
        g_autofree char *words = NULL;

        g_assert_no_error(error);
        built = g_get_monotonic_time();
        cpu = clock() - cpu;
        cairo_surface_destroy(tutti_chart_render(chart, &(TuttiPicture){900, 520, 96}, NULL));
        words = tutti_chart_describe(chart);
        lines = g_strsplit(words, "\n", 3);
        printf("%-16s build %.0f (CPU %.0f)  draw %.0f  %s\n", argv[i], (built - start) / 1e3,
               1e3 * cpu / CLOCKS_PER_SEC, (g_get_monotonic_time() - built) / 1e3, lines[1]);
    }
    return 0;
}
