#include "engine/table/codecs/archive.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>

gboolean
tutti_archive_open(TuttiArchive *self, TuttiBook *book, GBytes *bytes, GError **error)
{
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    zip_source_t *source = zip_source_buffer_create(data, size, 0, NULL);

    *self = (TuttiArchive){book, zip_open_from_source(source, ZIP_RDONLY, NULL), book->most_bytes};
    if (self->zip != NULL)
        return TRUE;
    zip_source_free(source);
    return tutti_fail_damaged(book->source->name, error);
}

void
tutti_archive_clear(TuttiArchive *self)
{
    if (self->member != NULL)
        zip_fclose(self->member);
    g_clear_pointer(&self->zip, zip_discard);
}

gint64
tutti_archive_find(const TuttiArchive *self, const char *name)
{
    g_autofree char *on_windows = g_strdelimit(g_strdup(name), "/", '\\');
    gint64 index = zip_name_locate(self->zip, name, 0);

    index = index >= 0 ? index : zip_name_locate(self->zip, name, ZIP_FL_NOCASE);
    return index >= 0 ? index : zip_name_locate(self->zip, on_windows, ZIP_FL_NOCASE);
}

gboolean
tutti_archive_fail_password(const TuttiArchive *self, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_INPUT,
                      _("“%s” is protected by a password. Open it in the program that made it, and "
                        "save a copy without the password."),
                      self->book->source->name);
}

gboolean
tutti_archive_start(TuttiArchive *self, gint64 index, GError **error)
{
    const char *name = self->book->source->name;
    zip_stat_t status;

    if (self->member != NULL)
        zip_fclose(g_steal_pointer(&self->member));
    if (index < 0 || zip_stat_index(self->zip, index, 0, &status) != 0)
        return tutti_fail_damaged(name, error);
    if (status.encryption_method != ZIP_EM_NONE)
        return tutti_archive_fail_password(self, error);
    if (!zip_compression_method_supported(status.comp_method, FALSE))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("“%s” is compressed in a way that Tutti does not read. Unpack it and "
                            "open what it holds."),
                          name);
    if (status.size > self->most_bytes - self->n_unpacked)
        return tutti_fail_expansion(name, error);
    self->size = self->left = status.size;
    self->member = zip_fopen_index(self->zip, index, 0);
    return self->member != NULL || tutti_fail_damaged(name, error);
}

gssize
tutti_archive_read(TuttiArchive *self, char *buffer, gsize size, GError **error)
{
    gint64 n_read;

    if (!tutti_run_check(self->book->source->run, error))
        return -1;
    /* The limits go by the size that a member states, so it must keep to that. */
    n_read = zip_fread(self->member, buffer, size);
    if (n_read < 0 || (guint64)n_read > self->left || (n_read == 0 && self->left > 0)) {
        tutti_fail_damaged(self->book->source->name, error);
        return -1;
    }
    self->left -= n_read;
    self->n_unpacked += n_read;
    return n_read;
}
