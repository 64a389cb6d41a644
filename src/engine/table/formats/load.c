#include "engine/table/formats/load.h"

#include "engine/table/formats/twin.h"
#include "engine/table/reader/decode.h"

gboolean
tutti_book_load_bytes(TuttiBook *self, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) plain = tutti_read_source_gunzip(self->source, bytes, error);
    const TuttiFileFormat *format;

    if (plain == NULL)
        return FALSE;
    format = tutti_file_format_of_bytes(g_bytes_get_data(plain, NULL), g_bytes_get_size(plain));
    if (format->kind == TUTTI_FILE_TABLE) {
        if (!tutti_book_read(self, format, plain, error))
            return FALSE;
        g_bytes_unref(plain);
        plain = g_steal_pointer(&self->unpacked);
    }
    if (self->only_lists)
        return TRUE;
    return plain != NULL ? tutti_read_source_load_bytes(self->source, plain, error)
                         : tutti_twin_load(self->grid, self->source, error);
}

gboolean
tutti_book_load_path(TuttiBook *self, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = NULL;

    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return tutti_read_source_load_folder(self->source, path, error);
    bytes = tutti_read_source_read_file(self->source, path, error);
    return bytes != NULL && tutti_book_load_bytes(self, bytes, error);
}
