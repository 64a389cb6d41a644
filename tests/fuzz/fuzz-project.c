/* The checksum stops nearly every changed file, so each input is tried twice: as a whole file, and
 * as the record inside one. */
#include "engine/project/project.h"
#include "engine/project/stored.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TuttiRun run = {.n_threads = 1};
    TuttiView view;
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) file_error = NULL;
    g_autoptr(GError) record_error = NULL;
    g_autoptr(TuttiAnalysis) from_file =
        tutti_project_open_bytes("fuzz.tutti", bytes, &view, &run, &file_error);
    g_autoptr(GVariant) record =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, FALSE));
    g_autoptr(GVariant) stored = g_variant_lookup_value(record, "analysis", G_VARIANT_TYPE_VARDICT);
    g_autoptr(TuttiAnalysis) from_record = tutti_analysis_from_variant(stored, &run, &record_error);

    g_assert_true((from_file == NULL) == (file_error != NULL));
    g_assert_true((from_record == NULL) == (record_error != NULL));

    /* Whatever opens must save again, which reads all of it. */
    if (from_record != NULL)
        g_variant_unref(g_variant_ref_sink(tutti_analysis_to_variant(from_record)));
    return 0;
}
