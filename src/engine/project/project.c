#include "config.h"

#include "engine/analysis/footprint.h"
#include "engine/analysis/predictors.h"
#include "engine/project/migrate.h"
#include "engine/project/project-private.h"

#include "engine/base/error.h"
#include "engine/base/file.h"
#include "engine/base/memory.h"
#include "engine/base/variant.h"
#include "engine/project/container.h"
#include "engine/project/stored.h"

#include <glib/gi18n-lib.h>

gboolean
tutti_path_is_project(const char *path)
{
    return g_str_has_suffix(path, TUTTI_PROJECT_SUFFIX) || tutti_container_has_signature(path);
}

guint64
tutti_project_read_stamp(const char *path)
{
    return tutti_container_read_stamp(path);
}

static gboolean
check_unchanged(const char *path, guint64 stamp, GError **error)
{
    guint64 found = stamp != 0 ? tutti_project_read_stamp(path) : 0;
    g_autofree char *name = g_filename_display_basename(path);

    if (found == 0 || found == stamp)
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                _("Another window or program has saved “%s” in the meantime. Replacing it would "
                  "lose that work."),
                name);
    return FALSE;
}

gboolean
tutti_project_write(const TuttiAnalysis *analysis, const TuttiView *view, GVariant *origin,
                    TuttiReplacement *file, const TuttiRun *run, GError **error)
{
    GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    g_autoptr(GVariant) record = NULL;

    if (!tutti_memory_check(tutti_analysis_count_record_bytes(analysis), error))
        return FALSE;
    tutti_variant_put_string(&builder, "saved-by", TUTTI_VERSION);
    tutti_variant_put(&builder, "analysis", tutti_analysis_to_variant(analysis));
    tutti_variant_put(&builder, "view", tutti_view_to_variant(view));
    tutti_variant_put(&builder, "origin", origin);
    record = g_variant_ref_sink(g_variant_builder_end(&builder));
    return tutti_container_write(record, file, run, error);
}

gboolean
tutti_project_update(const TuttiAnalysis *analysis, const TuttiView *view, const char *path,
                     guint64 *stamp, const TuttiRun *run, GError **error)
{
    double fitting_share = tutti_analysis_lacks_predictors(analysis) ? 0.9 : 0;
    TuttiRun fitting = tutti_run_part(run, 0, fitting_share, NULL);
    TuttiRun writing = tutti_run_part(run, fitting_share, 1, NULL);
    g_autoptr(TuttiReplacement) file = tutti_replacement_new(path, error);

    if (file == NULL || !check_unchanged(path, *stamp, error) ||
        !tutti_analysis_fit_predictors(analysis, &fitting, error))
        return FALSE;
    /* The fitting may have taken minutes, so the file is checked once more. */
    if (!tutti_project_write(analysis, view, NULL, file, &writing, error) ||
        !check_unchanged(path, *stamp, error) || !tutti_replacement_finish(file, run, error))
        return FALSE;
    *stamp = tutti_project_read_stamp(path);
    return TRUE;
}

TuttiAnalysis *
tutti_project_restore(const char *folder, GBytes *bytes, TuttiView *view, GVariant **origin,
                      const TuttiRun *run, GError **error)
{
    TuttiRun unpacking = tutti_run_part(run, 0, 0.5, NULL);
    TuttiRun restoring = tutti_run_part(run, 0.5, 1, NULL);
    guint format;
    g_autoptr(GVariant) unpacked = tutti_container_unpack(bytes, &format, &unpacking, error);
    g_autoptr(GVariant) record = unpacked != NULL ? tutti_project_migrate(unpacked, format) : NULL;
    g_autoptr(GVariant) stored_analysis = tutti_variant_get(record, "analysis", "a{sv}");
    g_autoptr(GVariant) stored_view = tutti_variant_get(record, "view", "a{sv}");
    TuttiAnalysis *analysis;

    if (record == NULL)
        return NULL;
    if (origin != NULL)
        *origin = tutti_variant_get(record, "origin", "a{sv}");
    analysis = tutti_analysis_from_variant(stored_analysis, folder, &restoring, error);
    if (analysis != NULL && view != NULL)
        *view = tutti_view_from_variant(stored_view, analysis);
    return analysis;
}

static TuttiAnalysis *
fail_to_open(const char *name, GError *cause, GError **error)
{
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_propagate_error(error, g_error_copy(cause));
    else
        /* Translators: the second part is a whole sentence that says why. */
        tutti_fail(error, TUTTI_ERROR_INPUT, _("Could not open the project “%1$s”. %2$s"), name,
                   cause->message);
    return NULL;
}

TuttiAnalysis *
tutti_project_open_bytes(const char *path, GBytes *bytes, TuttiView *view, const TuttiRun *run,
                         GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole_path);
    TuttiAnalysis *analysis = tutti_project_restore(folder, bytes, view, NULL, run, &cause);

    return analysis != NULL ? analysis : fail_to_open(name, cause, error);
}

TuttiAnalysis *
tutti_project_open(const char *path, TuttiView *view, const TuttiRun *run, GError **error)
{
    g_autoptr(GBytes) bytes = tutti_file_read(path, G_MAXSIZE, run, error);

    return bytes != NULL ? tutti_project_open_bytes(path, bytes, view, run, error) : NULL;
}
