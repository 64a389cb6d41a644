#include "engine/base/draft.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <signal.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MOST_DRAFTS 32

/* A signal handler can take no lock, so these are atomic. */
static char *drafts[MOST_DRAFTS];
static int ending;

static void
remove_drafts_and_end(int number)
{
    g_atomic_int_set(&ending, TRUE);
    for (guint i = 0; i < MOST_DRAFTS; i++) {
        const char *path = g_atomic_pointer_get(&drafts[i]);

        if (path != NULL)
            unlink(path);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void
tutti_drafts_remove_on_signals(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    /* What the caller ignores, as nohup does, stays ignored. */
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (signal(numbers[i], remove_drafts_and_end) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}

static void
exchange(char *listed, char *path)
{
    for (guint i = 0; i < MOST_DRAFTS; i++)
        if (g_atomic_pointer_compare_and_exchange(&drafts[i], listed, path))
            return;
}

int
tutti_draft_create(const char *folder, int mode, char **path)
{
    /* It is listed first and named in place, so that it never exists unlisted. */
    *path = g_build_filename(folder, ".tutti-XXXXXX", NULL);
    exchange(NULL, *path);
    return g_mkstemp_full(*path, O_RDWR | O_CLOEXEC, mode);
}

void
tutti_draft_forget(char *path)
{
    exchange(path, NULL);
    /* The handler may be reading it on another thread. */
    if (!g_atomic_int_get(&ending))
        g_free(path);
}

/* Those of the "system" namespace are ACLs. The others are kept as far as the user may set them. */
static gboolean
copy_attributes(int descriptor, const char *path)
{
    g_autofree char *names = g_malloc(XATTR_LIST_MAX), *value = g_malloc(XATTR_SIZE_MAX);
    gssize length = listxattr(path, names, XATTR_LIST_MAX);

    /* The draft may have inherited an ACL from its folder that the file does not have. */
    fremovexattr(descriptor, "system.posix_acl_access");
    for (gssize at = 0; at < length; at += (gssize)strlen(names + at) + 1) {
        const char *name = names + at;
        gssize size = getxattr(path, name, value, XATTR_SIZE_MAX);

        if ((size < 0 || fsetxattr(descriptor, name, value, size, 0) != 0) &&
            g_str_has_prefix(name, "system."))
            return FALSE;
    }
    return TRUE;
}

gboolean
tutti_draft_take_after(int descriptor, const char *path)
{
    struct stat file, draft;

    if (stat(path, &file) != 0 || fstat(descriptor, &draft) != 0)
        return FALSE;
    if ((file.st_uid != draft.st_uid || file.st_gid != draft.st_gid) &&
        fchown(descriptor, file.st_uid, file.st_gid) != 0)
        return FALSE;
    if (!copy_attributes(descriptor, path))
        return FALSE;
    /* Some file systems have no permissions to keep. */
    fchmod(descriptor, file.st_mode & 0777);
    return TRUE;
}
