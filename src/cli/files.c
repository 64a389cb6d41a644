#include "cli/files.h"

#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "cli/options.h"
#include "engine/analysis/edits.h"
#include "engine/base/file.h"
#include "engine/project/project.h"
#include "present/export/export.h"
#include "present/export/paths.h"
#include "present/export/steps.h"
#include "present/export/table-file.h"

#include <unistd.h>

/* One --chart. */
typedef struct {
    const TuttiChartKind *kind;
    const char *path;
} Wanted;

static gboolean
read_picture(TuttiFiles *self, GError **error)
{
    TuttiPicture *picture = &self->picture;
    g_auto(GStrv) sides = g_strsplit_set(self->size != NULL ? self->size : "", "xX", -1);
    guint64 width, height;

    *picture = TUTTI_PICTURE_INIT;
    picture->dark = self->dark;
    if (self->size != NULL) {
        if (g_strv_length(sides) != 2 ||
            !g_ascii_string_to_unsigned(sides[0], 10, 1, G_MAXINT, &width, NULL) ||
            !g_ascii_string_to_unsigned(sides[1], 10, 1, G_MAXINT, &height, NULL))
            return tutti_option_fail("--size", self->size, "WxH", error);
        picture->width = (int)width;
        picture->height = (int)height;
    }
    return tutti_option_number("--dpi", self->dpi, &picture->dpi, error);
}

static gboolean
read_chart(const char *text, Wanted *wanted, GError **error)
{
    const char *equals = strchr(text, '=');
    g_autofree char *id = NULL;

    if (equals == NULL || equals[1] == '\0')
        return tutti_option_fail("--chart", text, "KIND=FILE", error);
    id = g_utf8_make_valid(text, equals - text);
    *wanted = (Wanted){tutti_chart_kind_find(id, error), equals + 1};
    return wanted->kind != NULL;
}

static gboolean
prepare_charts(TuttiFiles *self, GPtrArray *paths, TuttiSettings *settings, GError **error)
{
    self->wanted = g_array_new(FALSE, FALSE, sizeof(Wanted));
    if (!read_picture(self, error))
        return FALSE;
    for (char **text = self->charts; text != NULL && *text != NULL; text++) {
        Wanted wanted = {NULL};

        if (!read_chart(*text, &wanted, error) ||
            !tutti_picture_check(&self->picture, wanted.path, error))
            return FALSE;
        if (wanted.kind == &tutti_bias_variance_chart)
            tutti_edit_bias_variance(settings, TRUE);
        g_array_append_val(self->wanted, wanted);
        g_ptr_array_add(paths, (gpointer)wanted.path);
    }
    return TRUE;
}

static gboolean
read_extras(TuttiFiles *self, GError **error)
{
    g_autoptr(GPtrArray) items = tutti_option_items(self->include);

    if (items->len > 0 && self->predictions == NULL)
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("--include needs --predictions."));
    for (guint i = 0; i < items->len; i++) {
        int place = 0;

        /* In the order of TuttiExtras. */
        if (!tutti_option_choice("--include", items->pdata[i], "inputs|truth|error", &place, error))
            return FALSE;
        self->extras |= 1U << place;
    }
    return TRUE;
}

gboolean
tutti_files_prepare(TuttiFiles *self, const char *project, const GPtrArray *inputs, gboolean prints,
                    TuttiSettings *settings, GError **error)
{
    char *const named[] = {self->save,   self->predictions, self->scores,     self->disagreements,
                           self->report, self->steps,       self->row_weights};
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) opened = g_ptr_array_new();

    for (guint i = 0; i < G_N_ELEMENTS(named); i++)
        if (named[i] != NULL)
            g_ptr_array_add(paths, named[i]);
    self->sections = tutti_sections_default();
    if ((self->section_list != NULL &&
         !tutti_sections_parse(self->section_list, &self->sections, error)) ||
        !read_extras(self, error) || !prepare_charts(self, paths, settings, error))
        return FALSE;
    g_ptr_array_add(opened, (gpointer)project);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        gboolean is_output = tutti_path_get_descriptor(path) == STDOUT_FILENO;
        gboolean taken = is_output && (self->takes_output || prints);

        if (!tutti_paths_check_output(path, inputs, error) ||
            (path != self->save && !tutti_paths_check_output(path, opened, error)))
            return FALSE;
        for (guint j = 0; j < i; j++)
            taken |= tutti_paths_are_same(path, paths->pdata[j]);
        if (taken)
            return tutti_fail(error, TUTTI_ERROR_USAGE,
                              _("Two results would both be written to “%s”."), path);
        self->takes_output |= is_output;
    }
    return TRUE;
}

static gboolean
write_charts(const TuttiFiles *self, TuttiAnalysis *analysis, const TuttiView *view,
             const TuttiRun *run, GError **error)
{
    for (guint i = 0; i < self->wanted->len; i++) {
        const Wanted *wanted = &g_array_index(self->wanted, Wanted, i);
        g_autoptr(TuttiChart) chart = tutti_chart_new(wanted->kind, analysis, view, run, error);

        if (chart == NULL)
            g_prefix_error(error, "--chart %s: ", wanted->kind->id);
        if (chart == NULL || !tutti_chart_save(chart, &self->picture, wanted->path, run, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
write_steps(const TuttiFiles *self, const TuttiAnalysis *analysis, const TuttiView *view,
            const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = self->shown.ensemble != NULL
                                      ? tutti_analysis_find_trained(analysis, self->shown.ensemble)
                                      : tutti_view_boosted(analysis, view);
    g_autoptr(GString) text = NULL;
    const TuttiStudy *study;

    if (trained == NULL)
        trained = tutti_view_bagged(analysis, view);
    if (trained == NULL)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("--steps needs a boosted or bagged member, such as --train adaboost."));
    study = tutti_trained_measure_study(trained, run, error);
    if (study == NULL)
        return FALSE;
    text = tutti_study_steps_csv(study);
    return tutti_table_file_replace(self->steps, text, NULL, error);
}

static gboolean
write_row_weights(const TuttiFiles *self, const TuttiAnalysis *analysis, const TuttiView *view,
                  const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    g_autoptr(GString) text = NULL;
    const TuttiStudy *study = NULL;
    const char *why_not;

    if (trained != NULL && (study = tutti_trained_measure_study(trained, run, error)) == NULL)
        return FALSE;
    why_not = tutti_why_not_adaboost(analysis, view);
    if (why_not != NULL)
        return tutti_fail(error, TUTTI_ERROR_INPUT, "%s", why_not);
    text = tutti_study_weights_csv(study, analysis->training_join,
                                   tutti_study_step(study, view->round), run, error);
    return text != NULL && tutti_table_file_replace(self->row_weights, text, run, error);
}

gboolean
tutti_files_write(const TuttiFiles *self, TuttiAnalysis *analysis, const TuttiView *view,
                  const TuttiRun *run, GError **error)
{
    guint64 stamp = self->stamp;

    /* The project comes first, so that no later failure costs the training. */
    return (self->save == NULL ||
            tutti_project_update(analysis, view, self->save, &stamp, run, error)) &&
           (self->scores == NULL || tutti_export_scores(analysis, self->scores, run, error)) &&
           (self->predictions == NULL ||
            tutti_export_predictions(analysis, self->extras, self->predictions, run, error)) &&
           (self->disagreements == NULL ||
            tutti_export_disagreements(analysis, self->disagreements, run, error)) &&
           (self->steps == NULL || write_steps(self, analysis, view, run, error)) &&
           (self->row_weights == NULL || write_row_weights(self, analysis, view, run, error)) &&
           write_charts(self, analysis, view, run, error) &&
           (self->report == NULL ||
            tutti_report_export(analysis, view, self->sections, self->report, run, error));
}

void
tutti_files_clear(TuttiFiles *self)
{
    g_clear_pointer(&self->wanted, g_array_unref);
}
