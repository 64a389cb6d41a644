#include "engine/project/recovery.h"

#include "engine/analysis/sources.h"
#include "engine/base/error.h"
#include "engine/base/variant.h"
#include "engine/project/project-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define WORK_FILE "work" TUTTI_PROJECT_SUFFIX
#define NAME_FILE "name"

struct TuttiRecovery {
    char *folder;
    int lock; /* The open name file. The system lets go of it however the program ends. */
    gboolean discarded;
    char *name;
    GDateTime *time;
};

void
tutti_work_clear(TuttiWork *self)
{
    g_clear_pointer(&self->analysis, tutti_analysis_unref);
    g_clear_pointer(&self->project_path, g_free);
}

static char *
dup_root(void)
{
    return g_build_filename(g_get_user_state_dir(), "tutti", "recovery", NULL);
}

TuttiRecovery *
tutti_recovery_new(void)
{
    TuttiRecovery *self = g_atomic_rc_box_new0(TuttiRecovery);

    self->lock = -1;
    return self;
}

TuttiRecovery *
tutti_recovery_ref(TuttiRecovery *self)
{
    return g_atomic_rc_box_acquire(self);
}

/* Removes those whose names begin with `prefix`. */
static void
remove_files(const char *folder, const char *prefix)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);

    for (const char *name; files != NULL && (name = g_dir_read_name(files)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        if (g_str_has_prefix(name, prefix))
            g_unlink(path);
    }
}

static void
recovery_clear(gpointer data)
{
    TuttiRecovery *self = data;

    if (self->discarded && self->folder != NULL) {
        /* The work goes first, since without its name file nothing would ever find it. */
        remove_files(self->folder, WORK_FILE);
        remove_files(self->folder, "");
        g_rmdir(self->folder);
    }
    if (self->lock >= 0)
        close(self->lock);
    g_free(self->folder);
    g_free(self->name);
    g_clear_pointer(&self->time, g_date_time_unref);
}

void
tutti_recovery_unref(TuttiRecovery *self)
{
    g_atomic_rc_box_release_full(self, recovery_clear);
}

void
tutti_recovery_discard(TuttiRecovery *self)
{
    self->discarded = TRUE;
}

static gboolean
take_lock(TuttiRecovery *self, gboolean is_new)
{
    g_autofree char *path = g_build_filename(self->folder, NAME_FILE, NULL);

    self->lock = g_open(path, O_RDWR | O_CLOEXEC | (is_new ? O_CREAT : 0), 0600);
    return self->lock >= 0 && flock(self->lock, LOCK_EX | (is_new ? 0 : LOCK_NB)) == 0;
}

/* Also anew, if something has cleaned the folder away. */
static gboolean
make_folder(TuttiRecovery *self, const char *root)
{
    g_autofree char *folder = g_build_filename(root, "XXXXXX", NULL);

    if (self->lock >= 0 && g_file_test(self->folder, G_FILE_TEST_IS_DIR))
        return TRUE;
    if (g_mkdir_with_parents(root, 0700) != 0 || g_mkdtemp(folder) == NULL)
        return FALSE;
    if (self->lock >= 0)
        close(self->lock);
    g_free(self->folder);
    self->folder = g_steal_pointer(&folder);
    return take_lock(self, TRUE);
}

static gboolean
write_name(TuttiRecovery *self, const char *name, GError **error)
{
    g_autofree char *root = dup_root(), *shown = g_filename_display_name(root);
    gssize size = (gssize)strlen(name) + 1;

    return (make_folder(self, root) && pwrite(self->lock, name, size, 0) == size &&
            g_fsync(self->lock) == 0) ||
           tutti_fail(error, TUTTI_ERROR_INPUT, _("Could not write “%1$s”: %2$s."), shown,
                      g_strerror(errno));
}

static GVariant *
origin_to_variant(const TuttiWork *work)
{
    GVariantBuilder record = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    GVariantBuilder sources = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayb)"));
    g_autoptr(GPtrArray) tables = tutti_settings_list_tables(work->analysis->settings);

    for (guint i = 0; i < tables->len; i++) {
        const TuttiTable *table = tables->pdata[i];

        g_variant_builder_add(&sources, "(^ayb)", table->path, table->from_project);
    }
    tutti_variant_put(&record, "sources", g_variant_builder_end(&sources));
    tutti_variant_put(&record, "stamp", g_variant_new_uint64(work->stamp));
    if (work->project_path != NULL)
        tutti_variant_put(&record, "project", g_variant_new_bytestring(work->project_path));
    return g_variant_builder_end(&record);
}

gboolean
tutti_recovery_write(TuttiRecovery *self, const char *name, const TuttiWork *work,
                     const TuttiRun *run, GError **error)
{
    g_autoptr(TuttiReplacement) file = NULL;
    g_autofree char *path = NULL;

    if (!write_name(self, name, error))
        return FALSE;
    path = g_build_filename(self->folder, WORK_FILE, NULL);
    file = tutti_replacement_new(path, error);
    if (file == NULL ||
        !tutti_project_write(work->analysis, &work->view, origin_to_variant(work), file, run,
                             error) ||
        !tutti_replacement_finish(file, run, error))
        return FALSE;
    g_chmod(path, 0600);
    return TRUE;
}

static TuttiRecovery *
claim(const char *root, const char *id)
{
    g_autoptr(TuttiRecovery) self = tutti_recovery_new();
    g_autofree char *path = g_build_filename(root, id, WORK_FILE, NULL);
    char name[1024] = "";
    GStatBuf status;

    self->folder = g_build_filename(root, id, NULL);
    /* An empty name file is one that its maker is about to lock. */
    if (!take_lock(self, FALSE) || read(self->lock, name, sizeof name - 1) <= 0)
        return NULL;
    if (g_stat(path, &status) != 0) {
        self->discarded = errno == ENOENT;
        return NULL;
    }
    self->name = g_utf8_make_valid(name, -1);
    self->time = g_date_time_new_from_unix_local(status.st_mtime);
    return g_steal_pointer(&self);
}

GPtrArray *
tutti_recovery_claim_abandoned(void)
{
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)tutti_recovery_unref);
    g_autofree char *root = dup_root();
    g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);

    for (const char *id; folders != NULL && (id = g_dir_read_name(folders)) != NULL;) {
        TuttiRecovery *recovery = claim(root, id);

        if (recovery != NULL)
            g_ptr_array_add(found, recovery);
    }
    return found;
}

const char *
tutti_recovery_get_name(const TuttiRecovery *self)
{
    return self->name;
}

GDateTime *
tutti_recovery_get_time(const TuttiRecovery *self)
{
    return self->time;
}

/* The tables have just been read, so nothing else is looking at them yet. */
static void
restore_origin(TuttiWork *work, GVariant *origin)
{
    g_autoptr(GVariant) sources = tutti_variant_get(origin, "sources", "a(ayb)");
    g_autoptr(GPtrArray) tables = tutti_settings_list_tables(work->analysis->settings);

    tutti_variant_read(origin, "project", "^ay", &work->project_path);
    tutti_variant_read(origin, "stamp", "t", &work->stamp);
    if (sources == NULL || g_variant_n_children(sources) != tables->len)
        return;
    for (guint i = 0; i < tables->len; i++) {
        TuttiTable *table = tables->pdata[i];

        g_free(table->path);
        g_variant_get_child(sources, i, "(^ayb)", &table->path, &table->from_project);
    }
}

gboolean
tutti_recovery_read(const TuttiRecovery *self, TuttiWork *work, const TuttiRun *run, GError **error)
{
    g_autofree char *path = g_build_filename(self->folder, WORK_FILE, NULL);
    g_autoptr(GBytes) bytes = tutti_file_read(path, G_MAXSIZE, run, error);
    g_autoptr(GVariant) origin = NULL;

    if (bytes != NULL)
        work->analysis =
            tutti_project_restore(self->folder, bytes, &work->view, &origin, run, error);
    if (work->analysis != NULL)
        restore_origin(work, origin);
    return work->analysis != NULL;
}
