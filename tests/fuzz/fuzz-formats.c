/* Binary files. An input that starts with a form feed is the names and texts of an archive's
 * members with form feeds between them, since a changed byte in a real archive only fails its
 * checksum. */
#include "engine/table/formats/codecs.h"
#include "engine/table/packing.h"

#include <stdint.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The fuzzer follows only the code that is loaded when it starts. */
int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
    g_assert_true(tutti_codecs_find("tutti_codec_zip", NULL) != NULL);
    return 0;
}

static GBytes *
pack_members(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) parts = g_strsplit(text, "\f", 64);

    return g_strv_length(parts) > 1 ? packing_zip((const char *const *)parts)
                                    : g_bytes_new(NULL, 0);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes =
        size > 0 && *data == '\f' ? pack_members(data + 1, size - 1) : g_bytes_new(data, size);
    TuttiReadOptions options = {.encoding = size % 7 == 0 ? "CP949" : NULL,
                                .header_line = size % 5 == 0 ? 2 : 0,
                                .sheet = size % 4 == 0 ? "2" : NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(TuttiTable) table =
        tutti_table_read_bytes("fuzz", bytes, &options, &(TuttiRun){.n_threads = 1}, &error);

    g_assert_true((table == NULL) == (error != NULL));
    g_assert_true(error == NULL || g_utf8_validate(error->message, -1, NULL));
    if (table != NULL) {
        g_autoptr(GVariant) stored = g_variant_ref_sink(tutti_table_to_variant(table, "t"));
        /* Restoring checks every code and name, and that no number is infinite. */
        g_autoptr(TuttiTable) copy = tutti_table_from_variant(stored, "/", NULL);

        g_assert_nonnull(copy);
    }
    return 0;
}
