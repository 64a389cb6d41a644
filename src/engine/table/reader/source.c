#include "engine/table/reader/source.h"

#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/memory.h"
#include "engine/base/note.h"
#include "engine/table/folder.h"
#include "engine/table/formats/format.h"
#include "engine/table/reader/decode.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

void
tutti_read_source_init(TuttiReadSource *self, const char *path, const TuttiReadOptions *options,
                       const TuttiRun *run)
{
    static const TuttiReadOptions guess_all = {0};

    *self = (TuttiReadSource){
        .name = g_filename_display_basename(path),
        .options = options != NULL ? options : &guess_all,
        .run = run,
        .notes = tutti_notes_new(),
        .kept_lines = g_array_new(FALSE, FALSE, sizeof(TuttiLineRange)),
        .part_sizes = g_array_new(FALSE, FALSE, sizeof(gsize)),
    };
}

void
tutti_read_source_clear(TuttiReadSource *self)
{
    g_free(self->name);
    g_ptr_array_unref(self->notes);
    g_array_unref(self->kept_lines);
    g_array_unref(self->part_sizes);
    g_clear_pointer(&self->twin_columns, g_array_unref);
    g_clear_pointer(&self->bytes, g_bytes_unref);
}

gboolean
tutti_read_source_take_text(TuttiReadSource *self, GBytes *text)
{
    gsize size;

    if (text == NULL)
        return FALSE;
    self->bytes = text;
    self->start = g_bytes_get_data(text, &size);
    if (size == 0)
        self->start = "";
    self->end = self->start + size;
    self->backslash = self->has_backslash ? memchr(self->start, '\\', size) : NULL;
    return TRUE;
}

gboolean
tutti_read_source_load_bytes(TuttiReadSource *self, GBytes *bytes, GError **error)
{
    return tutti_read_source_take_text(self, tutti_read_source_decode(self, bytes, error));
}

GBytes *
tutti_read_source_read_file(TuttiReadSource *self, const char *path, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInputStream) stream = NULL;
    /* Twice a preview's text is enough of a gzipped file too. */
    gsize most_bytes =
        self->options->max_rows > 0 && tutti_file_format_of_path(path)->kind == TUTTI_FILE_TEXT
            ? 2 * TUTTI_PREVIEW_BYTES
            : G_MAXSIZE;
    GStatBuf status;
    gboolean exists = g_stat(path, &status) == 0;

    if (exists && !tutti_read_source_check_size(self, status.st_size, error))
        return NULL;
    if (!exists || S_ISREG(status.st_mode))
        return tutti_file_read(path, most_bytes, self->run, error);
    /* A pipe does not know its size. */
    stream = g_file_read(file, NULL, error);
    return stream != NULL ? tutti_read_source_drain(self, G_INPUT_STREAM(stream), error) : NULL;
}

static gboolean
append_part(TuttiReadSource *self, const char *path, GString *joined, GError **error)
{
    g_auto(TuttiReadSource) part = {0};
    g_autoptr(GBytes) bytes = NULL;
    gsize size, before = joined->len;

    tutti_read_source_init(&part, path, self->options, self->run);
    bytes = tutti_read_source_read_file(&part, path, error);
    if (bytes == NULL || !tutti_read_source_load_bytes(&part, bytes, error))
        return FALSE;
    size = part.end - part.start;
    if (!tutti_read_source_check_size(self, before + size, error) ||
        (before + size + 1 >= joined->allocated_len &&
         !tutti_memory_check(2.0 * (before + size), error)))
        return FALSE;
    g_string_append_len(joined, part.start, (gssize)size);
    if (size > 0 && part.end[-1] != '\n')
        g_string_append_c(joined, '\n');
    size = joined->len - before;
    if (size > 0)
        g_array_append_val(self->part_sizes, size);
    self->partial = part.partial;
    self->has_backslash |= part.has_backslash;
    return TRUE;
}

gboolean
tutti_read_source_load_folder(TuttiReadSource *self, const char *path, GError **error)
{
    g_autoptr(GPtrArray) parts = tutti_folder_list_parts(path, error);
    g_autoptr(GString) joined = g_string_new(NULL);

    if (parts == NULL)
        return FALSE;
    if (parts->len == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("The folder “%s” has no files named like part-00000.csv. Open a file "
                            "inside it instead."),
                          self->name);
    for (guint i = 0; i < parts->len && !self->partial; i++)
        if (!append_part(self, parts->pdata[i], joined, error))
            return FALSE;
    tutti_note(self->notes, "parts-joined", tutti_arg_count(parts->len), NULL);
    return tutti_read_source_take_text(self, g_string_free_to_bytes(g_steal_pointer(&joined)));
}
