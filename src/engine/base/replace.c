/* GLib's own atomic write takes the whole file at once and cannot be cancelled, and GIO's falls
 * back to overwriting in place. */
#include "engine/base/file.h"

#include "engine/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define STEP_BYTES ((gsize)8 << 20)

struct TuttiReplacement {
    char *name, *path, *folder;
    char *draft_path; /* NULL once the draft has taken the file's place. */
    int descriptor;
};

static gboolean
fail_to_write(const TuttiReplacement *self, GError **error)
{
    const char *cause = g_strerror(errno);

    return tutti_fail(error, TUTTI_ERROR_INPUT, _("Could not write “%1$s”: %2$s."), self->name,
                      cause);
}

static gboolean
open_draft(TuttiReplacement *self, GError **error)
{
    g_autofree char *draft_path = g_build_filename(self->folder, ".tutti-XXXXXX", NULL);
    GStatBuf status;
    gboolean exists = g_stat(self->path, &status) == 0;

    if (exists && !S_ISREG(status.st_mode))
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Could not write “%s”: it is not a regular file."), self->name);
    if (exists && g_access(self->path, W_OK) != 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("Could not write “%s”: it is read-only."),
                          self->name);
    self->descriptor = g_mkstemp_full(draft_path, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
    if (self->descriptor < 0)
        return fail_to_write(self, error);
    self->draft_path = g_steal_pointer(&draft_path);
    /* Some file systems have no permissions to keep. */
    if (exists)
        fchmod(self->descriptor, status.st_mode & 0777);
    return TRUE;
}

TuttiReplacement *
tutti_replacement_new(const char *path, GError **error)
{
    g_autoptr(TuttiReplacement) self = g_new0(TuttiReplacement, 1);
    /* Renaming onto a symbolic link would replace the link instead of its file. */
    char *resolved = realpath(path, NULL);

    self->descriptor = -1;
    self->name = g_filename_display_name(path);
    self->path = resolved != NULL ? resolved : g_strdup(path);
    self->folder = g_path_get_dirname(self->path);
    return open_draft(self, error) ? g_steal_pointer(&self) : NULL;
}

void
tutti_replacement_free(TuttiReplacement *self)
{
    if (self->descriptor >= 0)
        close(self->descriptor);
    if (self->draft_path != NULL)
        g_unlink(self->draft_path);
    g_free(self->draft_path);
    g_free(self->folder);
    g_free(self->path);
    g_free(self->name);
    g_free(self);
}

gboolean
tutti_replacement_write(TuttiReplacement *self, const void *bytes, gsize size, const TuttiRun *run,
                        GError **error)
{
    for (gsize done = 0; done < size;) {
        gssize n_written =
            write(self->descriptor, (const char *)bytes + done, MIN(size - done, STEP_BYTES));

        if (n_written < 0 && errno != EINTR)
            return fail_to_write(self, error);
        if (!tutti_run_check(run, error))
            return FALSE;
        done += MAX(n_written, 0);
        /* Starting the disk early leaves little to wait for at the end. */
        sync_file_range(self->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
    return TRUE;
}

gboolean
tutti_replacement_finish(TuttiReplacement *self, const TuttiRun *run, GError **error)
{
    int folder;

    if (g_fsync(self->descriptor) != 0 && errno != EINVAL)
        return fail_to_write(self, error);
    if (!tutti_run_check(run, error))
        return FALSE;
    if (g_rename(self->draft_path, self->path) != 0)
        return fail_to_write(self, error);
    g_clear_pointer(&self->draft_path, g_free);
    folder = g_open(self->folder, O_RDONLY | O_CLOEXEC, 0);
    if (folder >= 0) {
        g_fsync(folder);
        close(folder);
    }
    return TRUE;
}

gboolean
tutti_file_replace(const char *path, const void *contents, gsize size, const TuttiRun *run,
                   GError **error)
{
    g_autoptr(TuttiReplacement) self = tutti_replacement_new(path, error);

    return self != NULL && tutti_replacement_write(self, contents, size, run, error) &&
           tutti_replacement_finish(self, run, error);
}
