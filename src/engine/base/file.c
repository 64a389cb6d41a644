#include "engine/base/file.h"

#include "engine/base/error.h"
#include "engine/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define BLOCK_BYTES ((gsize)4 << 20)
#define MOST_LINKS 40

static gboolean
fail_to_read(const char *name, int code, GError **error)
{
    return tutti_fail(error, TUTTI_ERROR_INPUT, _("“%1$s” cannot be opened: %2$s."), name,
                      g_strerror(code));
}

/* Returns 0 or an error number. */
static int
read_block(int descriptor, char *data, gsize start, gsize end)
{
    while (start < end) {
        gssize n_read = pread(descriptor, data + start, end - start, (off_t)start);

        if (n_read > 0)
            start += n_read;
        else if (n_read == 0 || errno != EINTR)
            return n_read == 0 ? ENODATA : errno;
    }
    return 0;
}

static gboolean
has_changed(int descriptor, const struct stat *before)
{
    struct stat now;

    return fstat(descriptor, &now) != 0 || now.st_size != before->st_size ||
           now.st_mtim.tv_sec != before->st_mtim.tv_sec ||
           now.st_mtim.tv_nsec != before->st_mtim.tv_nsec;
}

static GBytes *
read_open_file(int descriptor, const char *name, gsize most_bytes, const TuttiRun *run,
               GError **error)
{
    g_autofree char *data = NULL;
    struct stat status = {0};
    int code = fstat(descriptor, &status) == 0 ? 0 : errno;
    gsize size = MIN((gsize)status.st_size, most_bytes);
    int n_threads = size > 2 * BLOCK_BYTES ? tutti_run_threads(run) : 1;

    if (!tutti_memory_check(size, error))
        return NULL;
    data = tutti_memory_new_large(size);
#pragma omp parallel for num_threads(n_threads) schedule(dynamic) reduction(max : code)
    for (gsize start = 0; start < size; start += BLOCK_BYTES) {
        if (code <= 0 && !tutti_run_is_cancelled(run))
            code = read_block(descriptor, data, start, MIN(start + BLOCK_BYTES, size));
    }
    if (has_changed(descriptor, &status))
        tutti_fail(error, TUTTI_ERROR_INPUT,
                   _("“%s” changed while it was being read. Open it again once it is complete."),
                   name);
    else if (code != 0)
        fail_to_read(name, code, error);
    else if (tutti_run_check(run, error))
        return g_bytes_new_take(g_steal_pointer(&data), size);
    return NULL;
}

GBytes *
tutti_file_read(const char *path, gsize most_bytes, const TuttiRun *run, GError **error)
{
    g_autofree char *name = g_filename_display_basename(path);
    int descriptor = g_open(path, O_RDONLY | O_CLOEXEC, 0);
    GBytes *bytes;

    if (descriptor < 0) {
        fail_to_read(name, errno, error);
        return NULL;
    }
    bytes = read_open_file(descriptor, name, most_bytes, run, error);
    close(descriptor);
    return bytes;
}

/* The number in a path such as /dev/fd/1, or -1. */
static int
descriptor_named_by(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL), *own = realpath("/dev/fd", NULL);
    guint64 number;

    if (own == NULL || g_strcmp0(real, own) != 0 ||
        !g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &number, NULL))
        return -1;
    return (int)number;
}

char *
tutti_path_follow(const char *path)
{
    char *end = g_strdup(path);

    for (int i = 0; i < MOST_LINKS && descriptor_named_by(end) < 0; i++) {
        g_autofree char *target = g_file_read_link(end, NULL), *folder = g_path_get_dirname(end);

        if (target == NULL)
            break;
        g_free(end);
        end = g_build_filename(g_path_is_absolute(target) ? "" : folder, target, NULL);
    }
    return end;
}

int
tutti_path_get_descriptor(const char *path)
{
    g_autofree char *end = tutti_path_follow(path);

    return g_str_equal(path, "-") ? STDOUT_FILENO : descriptor_named_by(end);
}

gboolean
tutti_paths_are_same(const char *a, const char *b)
{
    GStatBuf status_a, status_b;

    if (g_stat(a, &status_a) != 0 || g_stat(b, &status_b) != 0) {
        g_autofree char *end_a = tutti_path_follow(a), *end_b = tutti_path_follow(b);
        g_autofree char *full_a = g_canonicalize_filename(end_a, NULL);
        g_autofree char *full_b = g_canonicalize_filename(end_b, NULL);

        return g_str_equal(full_a, full_b);
    }
    return status_a.st_dev == status_b.st_dev && status_a.st_ino == status_b.st_ino;
}
