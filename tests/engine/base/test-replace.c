#include "engine/base/draft.h"
#include "engine/base/file.h"
#include "support/support.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ACCESS_ACL "system.posix_acl_access"
#define OTHER_USER 4242
#define OTHER_GROUP 4343

/* As Linux stores user::rw-, user:4242:rw-, group::---, mask::rw-, other::---. */
static const char acl[44] = "\2\0\0\0"
                            "\x01\0\6\0\xff\xff\xff\xff"
                            "\x02\0\6\0\x92\x10\0\0"
                            "\x04\0\0\0\xff\xff\xff\xff"
                            "\x10\0\6\0\xff\xff\xff\xff"
                            "\x20\0\0\0\xff\xff\xff\xff";

static void
assert_holds(const char *path, const char *expected)
{
    g_autofree char *contents = NULL;

    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, expected);
}

static void
assert_alone(const char *path)
{
    g_autofree char *folder_path = g_path_get_dirname(path);
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, NULL);

    g_assert_nonnull(g_dir_read_name(folder));
    g_assert_null(g_dir_read_name(folder));
}

static void
test_link_and_privacy(void)
{
    g_autofree char *path = support_scratch_file("private.csv", "old");
    g_autofree char *link_path = support_scratch_path("link.csv");
    GStatBuf status;

    g_assert_cmpint(g_chmod(path, 0640), ==, 0);
    g_assert_cmpint(symlink(path, link_path), ==, 0);
    g_assert_true(tutti_file_replace(link_path, "new", 3, NULL, NULL));
    assert_holds(path, "new");
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0640);
}

static void
test_dangling_link(void)
{
    g_autofree char *first = support_scratch_path("first"), *loop = support_scratch_path("loop");
    g_autofree char *second = support_scratch_path("second"), *end = support_scratch_path("end");

    g_assert_cmpint(symlink("second", first) | symlink("end", second) | symlink("loop", loop), ==,
                    0);
    g_assert_true(tutti_paths_are_same(first, end));
    g_assert_true(tutti_file_replace(first, "new", 3, NULL, NULL));
    assert_holds(end, "new");
    g_assert_true(g_file_test(first, G_FILE_TEST_IS_SYMLINK));
    g_assert_false(tutti_file_replace(loop, "new", 3, NULL, NULL));
}

static void
test_attributes(void)
{
    g_autofree char *path = support_scratch_file("acl/shared.csv", "old");
    g_autofree char *plain = support_scratch_file("acl/plain.csv", "old");
    g_autofree char *folder = g_path_get_dirname(path);
    char value[100];
    gssize size;

    if (setxattr(path, ACCESS_ACL, acl, sizeof acl, 0) != 0 ||
        setxattr(path, "user.tag", "red", 3, 0) != 0) {
        g_test_skip("The file system has no ACLs or attributes");
        return;
    }
    g_assert_true(tutti_file_replace(path, "new", 3, NULL, NULL));
    size = getxattr(path, ACCESS_ACL, value, sizeof value);
    g_assert_cmpmem(value, size, acl, sizeof acl);
    size = getxattr(path, "user.tag", value, sizeof value);
    g_assert_cmpmem(value, size, "red", 3);

    g_assert_cmpint(setxattr(folder, "system.posix_acl_default", acl, sizeof acl, 0), ==, 0);
    g_assert_true(tutti_file_replace(plain, "new", 3, NULL, NULL));
    g_assert_cmpint(getxattr(plain, ACCESS_ACL, value, sizeof value), ==, -1);
}

static void
assert_owned_by_other(const char *path)
{
    GStatBuf status;

    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpuint(status.st_uid, ==, OTHER_USER);
    g_assert_cmpuint(status.st_gid, ==, OTHER_GROUP);
}

static void
test_owner(void)
{
    g_autofree char *path = support_scratch_file("owned/theirs.csv", "old");
    g_autofree char *folder = g_path_get_dirname(path), *scratch = support_scratch_path("");

    if (chown(path, OTHER_USER, OTHER_GROUP) != 0) {
        g_test_skip("Only root can make another user's file");
        return;
    }
    g_assert_true(tutti_file_replace(path, "by root", 7, NULL, NULL));
    assert_owned_by_other(path);

    /* A colleague may write the file, but cannot give a new one away. */
    g_assert_cmpint(g_chmod(scratch, 0711) | g_chmod(folder, 0777) | g_chmod(path, 0666), ==, 0);
    g_assert_cmpint(seteuid(OTHER_USER + 1), ==, 0);
    g_assert_true(tutti_file_replace(path, "new", 3, NULL, NULL));
    g_assert_cmpint(seteuid(0), ==, 0);
    assert_holds(path, "new");
    assert_owned_by_other(path);
    assert_alone(path);
}

static void
test_streams(void)
{
    g_autofree char *log = support_scratch_file("log", "old,");
    g_autofree char *pipe = support_scratch_path("pipe"), *folder = support_scratch_path("");
    int appending = g_open(log, O_WRONLY | O_APPEND, 0), reading;
    g_autofree char *name = g_strdup_printf("/dev/fd/%d", appending);
    char received[8] = "";

    g_assert_true(tutti_file_replace(name, "new", 3, NULL, NULL));
    g_assert_cmpint(close(appending), ==, 0);
    assert_holds(log, "old,new");

    g_assert_cmpint(mkfifo(pipe, 0600), ==, 0);
    reading = g_open(pipe, O_RDONLY | O_NONBLOCK, 0);
    g_assert_true(tutti_file_replace(pipe, "new", 3, NULL, NULL));
    g_assert_cmpint(read(reading, received, sizeof received), ==, 3);
    g_assert_cmpstr(received, ==, "new");
    close(reading);

    g_assert_false(tutti_file_replace(folder, "new", 3, NULL, NULL));
}

static void
test_cancelled(void)
{
    g_autofree char *path = support_scratch_file("cancelled/kept.csv", "old");
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    TuttiReplacement *file = tutti_replacement_new(path, NULL);
    TuttiRun run = {cancellable};

    g_assert_true(tutti_replacement_write(file, "new", 3, &run, NULL));
    g_cancellable_cancel(cancellable);
    g_assert_false(tutti_replacement_finish(file, &run, NULL));
    tutti_replacement_free(file);
    g_assert_false(tutti_file_replace(path, "new", 3, &run, NULL));
    assert_holds(path, "old");
    assert_alone(path);
}

static void
test_interrupted(void)
{
    g_autofree char *path = support_scratch_file("interrupted/kept.csv", "old");
    pid_t child = fork();
    int outcome;

    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        signal(SIGHUP, SIG_IGN);
        tutti_drafts_remove_on_signals();
        tutti_replacement_write(tutti_replacement_new(path, NULL), "new", 3, NULL, NULL);
        raise(SIGHUP);
        raise(SIGINT);
        _exit(0);
    }
    g_assert_cmpint(waitpid(child, &outcome, 0), ==, child);
    g_assert_true(WIFSIGNALED(outcome) && WTERMSIG(outcome) == SIGINT);
    assert_holds(path, "old");
    assert_alone(path);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/replace/link-and-privacy", test_link_and_privacy);
    g_test_add_func("/replace/dangling-link", test_dangling_link);
    g_test_add_func("/replace/attributes", test_attributes);
    g_test_add_func("/replace/owner", test_owner);
    g_test_add_func("/replace/streams", test_streams);
    g_test_add_func("/replace/cancelled", test_cancelled);
    g_test_add_func("/replace/interrupted", test_interrupted);
    return g_test_run();
}
