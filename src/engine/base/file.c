#include "engine/base/file.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>

gboolean
tutti_file_replace(const char *path, const void *contents, gsize size, GError **error)
{
    /* Renaming onto a symbolic link would replace the link instead of its file. */
    g_autofree char *resolved = realpath(path, NULL);
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GError) cause = NULL;
    GStatBuf status;
    gboolean exists = g_stat(path, &status) == 0;

    if (exists && !S_ISREG(status.st_mode))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Could not write “%s”: it is not a regular file."), name);
    if (exists && g_access(path, W_OK) != 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("Could not write “%s”: it is read-only."),
                          name);
    if (!g_file_set_contents_full(resolved != NULL ? resolved : path, contents, size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  exists ? status.st_mode & 0777 : 0666, &cause))
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("Could not write “%1$s”: %2$s"), name,
                          cause->message);
    return TRUE;
}
