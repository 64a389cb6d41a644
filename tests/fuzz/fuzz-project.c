/* The checksum stops nearly every changed file, so each input is tried as a whole file, and as the
 * record inside one of each format. */
#include "engine/analysis/predictors.h"
#include "engine/project/migrate.h"
#include "engine/project/project.h"
#include "engine/project/stored.h"
#include "present/notes.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const TuttiRun run = {.n_threads = 1};

/* Whatever opens must predict, be put into words, and save again, which reads all of it. */
static void
use(const TuttiAnalysis *analysis)
{
    const GPtrArray *entries = analysis->comparison->entries;

    for (guint i = 0; !tutti_analysis_lacks_predictors(analysis) && i < entries->len; i++) {
        if (tutti_entry_has_predictor(analysis, entries->pdata[i])) {
            g_autoptr(TuttiPredictor) predictor =
                tutti_entry_dup_predictor(analysis, entries->pdata[i], &run, NULL);
            g_autoptr(TuttiMember) member = tutti_predictor_predict_table(
                predictor, analysis->settings->data, NULL, &run, NULL);

            g_assert_true(member == NULL ||
                          member->predictions.n_rows == analysis->settings->data->n_rows);
        }
    }
    g_free(tutti_notes_join(analysis->notes, "\n"));
    g_variant_unref(g_variant_ref_sink(tutti_analysis_to_variant(analysis)));
}

static void
try_record(GVariant *stored, guint format)
{
    g_autoptr(GVariant) record = tutti_project_migrate(stored, format);
    g_autoptr(GVariant) part = g_variant_lookup_value(record, "analysis", G_VARIANT_TYPE_VARDICT);
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiAnalysis) analysis = tutti_analysis_from_variant(part, "/", &run, &error);

    g_assert_true((analysis == NULL) == (error != NULL));
    if (analysis != NULL)
        use(analysis);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TuttiView view;
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiAnalysis) from_file =
        tutti_project_open_bytes("fuzz.tutti", bytes, &view, &run, &error);
    g_autoptr(GVariant) record =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, FALSE));

    g_assert_true((from_file == NULL) == (error != NULL));
    try_record(record, 1);
    try_record(record, 2);
    return 0;
}
