/* Reads an XGBoost or LightGBM file, and analyses it on a small table that has its features. */
#include "engine/analysis/edits.h"
#include "engine/table/read.h"

#include <math.h>

#define MOST_FEATURES 32
#define MOST_CLASSES 5
#define N_ROWS 20

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

/* Gaps, zeros, codes and a category's name, then the target. */
static TuttiTable *
table_new(const TuttiModelFile *file, char **columns, const TuttiRun *run)
{
    static const char *const numbers[] = {"", "0", "1", "2", "3", "-1.5", "80"};
    guint n_classes = tutti_model_file_n_classes(file);
    g_autofree char *header = g_strjoinv(",", columns);
    GString *text = g_string_append(g_string_new(header), ",y\n");
    g_autoptr(GBytes) bytes = NULL;

    for (guint row = 0; row < N_ROWS; row++) {
        for (guint i = 0; columns[i] != NULL; i++)
            g_string_append_printf(text, "%s,",
                                   file->booster->features[i].levels != NULL && row % 2 == 0
                                       ? "Oslo"
                                       : numbers[(row + i) % G_N_ELEMENTS(numbers)]);
        g_string_append_printf(text, n_classes > 0 ? "c%u\n" : "%u.5\n",
                               n_classes > 0 ? row % n_classes : row);
    }
    bytes = g_string_free_to_bytes(text);
    return tutti_table_read_bytes("rows.csv", bytes, NULL, run, NULL);
}

static void
check_predictions(const TuttiPredictions *predictions)
{
    const double *values =
        predictions->n_classes > 0 ? predictions->probabilities : predictions->values;

    for (gsize i = 0; i < predictions->n_rows * MAX(predictions->n_classes, 1); i++)
        g_assert_true(isfinite(values[i]));
}

static void
analyse(const TuttiModelFile *file, gboolean names_classes, const TuttiRun *run)
{
    static char *classes[] = {"c4", "c3", "c2", "c1", "c0", NULL};
    g_autoptr(TuttiSettings) settings = tutti_settings_new();
    g_auto(GStrv) columns = g_new0(char *, file->booster->n_features + 1);
    g_autoptr(TuttiAnalysis) analysis = NULL;
    g_autoptr(GError) error = NULL;
    TuttiModelFile fields = *file;

    for (guint i = 0; i < file->booster->n_features; i++)
        columns[i] = g_strdup_printf("x%u", i);
    fields.columns = columns;
    if (names_classes)
        fields.classes = classes + MOST_CLASSES - tutti_model_file_n_classes(file);
    settings->data = table_new(file, columns, run);
    tutti_edit_target(settings, "y", TUTTI_TASK_GUESS, NULL);
    tutti_edit_add_model_file(settings, &fields);
    analysis = tutti_analysis_new(settings, NULL, NULL, NULL, run, &error);
    g_assert_true((analysis == NULL) == (error != NULL));
    if (analysis != NULL)
        check_predictions(&((TuttiMember *)analysis->members->pdata[0])->predictions);
}

int
LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    TuttiRun run = {.n_threads = 1};
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiModelFile) file = tutti_model_file_read_bytes("m.model", bytes, &run, &error);
    g_autoptr(TuttiModelFile) restored = NULL;
    g_autoptr(GVariant) stored = NULL;

    g_assert_true((file == NULL) == (error != NULL));
    if (file == NULL)
        return 0;
    stored = g_variant_ref_sink(tutti_model_file_to_variant(file));
    restored = tutti_model_file_from_variant(stored, ".", NULL);
    if (restored != NULL && file->booster->n_features <= MOST_FEATURES &&
        tutti_model_file_n_classes(file) <= MOST_CLASSES)
        analyse(restored, size % 4 != 0, &run);
    return 0;
}
