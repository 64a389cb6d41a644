/* GLib's own atomic write takes the whole file at once and cannot be cancelled, and GIO's falls
 * back to overwriting in place. */
#include "engine/base/file.h"

#include "engine/base/draft.h"
#include "engine/base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/sendfile.h>
#include <unistd.h>

#define STEP_BYTES ((gsize)8 << 20)

struct TuttiReplacement {
    char *name, *path, *folder;
    char *draft_path; /* NULL for a stream, and once the draft has taken the file's place. */
    int descriptor;
    gboolean in_place; /* The draft cannot have the file's owner, so it is to be copied into it. */
};

static gboolean
fail_to_write(const TuttiReplacement *self, GError **error)
{
    const char *cause = g_strerror(errno);

    return tutti_fail(error, TUTTI_ERROR_INPUT, _("Could not write “%1$s”: %2$s."), self->name,
                      cause);
}

static gboolean
open_draft(TuttiReplacement *self, gboolean exists, GError **error)
{
    if (exists && g_access(self->path, W_OK) != 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("Could not write “%s”: it is read-only."),
                          self->name);
    self->descriptor = tutti_draft_create(self->folder, exists ? 0600 : 0666, &self->draft_path);
    if (self->descriptor < 0) {
        fail_to_write(self, error);
        g_clear_pointer(&self->draft_path, tutti_draft_forget);
        return FALSE;
    }
    self->in_place = exists && !tutti_draft_take_after(self->descriptor, self->path);
    return TRUE;
}

static gboolean
open_output(TuttiReplacement *self, const char *path, GError **error)
{
    int inherited = tutti_path_get_descriptor(path);
    GStatBuf status;

    /* Opening it anew would lose its position, and write over what is there. */
    if (inherited >= 0)
        self->descriptor = fcntl(inherited, F_DUPFD_CLOEXEC, 0);
    else if (g_stat(path, &status) != 0)
        return errno == ENOENT ? open_draft(self, FALSE, error) : fail_to_write(self, error);
    else if (S_ISREG(status.st_mode))
        return open_draft(self, TRUE, error);
    else if (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode))
        self->descriptor = g_open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY, 0);
    else
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("Could not write “%s”: it is not a regular file."), self->name);
    return self->descriptor >= 0 || fail_to_write(self, error);
}

TuttiReplacement *
tutti_replacement_new(const char *path, GError **error)
{
    g_autoptr(TuttiReplacement) self = g_new0(TuttiReplacement, 1);

    self->descriptor = -1;
    self->name = g_filename_display_name(path);
    /* Renaming onto a symbolic link would replace the link instead of its file. */
    self->path = tutti_path_follow(path);
    self->folder = g_path_get_dirname(self->path);
    return open_output(self, path, error) ? g_steal_pointer(&self) : NULL;
}

void
tutti_replacement_free(TuttiReplacement *self)
{
    if (self->descriptor >= 0)
        close(self->descriptor);
    if (self->draft_path != NULL)
        g_unlink(self->draft_path);
    g_clear_pointer(&self->draft_path, tutti_draft_forget);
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

static gboolean
copy_contents(int from, int to)
{
    off_t size = lseek(from, 0, SEEK_END), done = 0;

    while (done < size)
        if (sendfile(to, from, &done, size - done) <= 0)
            return FALSE;
    return ftruncate(to, size) == 0 && g_fsync(to) == 0;
}

/* This is not one step, so the draft outlives whatever interrupts it. */
static gboolean
copy_into_place(TuttiReplacement *self, GError **error)
{
    g_autofree char *draft_path = g_strdup(self->draft_path);
    g_autofree char *draft_name = g_filename_display_name(draft_path);
    int file = g_open(self->path, O_WRONLY | O_CLOEXEC, 0);
    gboolean copied;

    if (file < 0)
        return fail_to_write(self, error);
    g_clear_pointer(&self->draft_path, tutti_draft_forget);
    copied = copy_contents(self->descriptor, file);
    if (copied)
        g_unlink(draft_path);
    else
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("Could not write “%1$s”: %2$s. The new contents are in “%3$s”."), self->name,
                   g_strerror(errno), draft_name);
    close(file);
    return copied;
}

gboolean
tutti_replacement_finish(TuttiReplacement *self, const TuttiRun *run, GError **error)
{
    int folder;

    if (self->draft_path == NULL)
        return TRUE;
    if (g_fsync(self->descriptor) != 0 && errno != EINVAL)
        return fail_to_write(self, error);
    if (!tutti_run_check(run, error))
        return FALSE;
    if (self->in_place)
        return copy_into_place(self, error);
    if (g_rename(self->draft_path, self->path) != 0)
        return fail_to_write(self, error);
    g_clear_pointer(&self->draft_path, tutti_draft_forget);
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
