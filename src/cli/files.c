#include "cli/files.h"

#include "charts/studies/ensemble.h"
#include "cli/options.h"
#include "cli/paths.h"
#include "engine/base/file.h"
#include "engine/export/export.h"
#include "engine/members/guess.h"
#include "engine/project/project.h"
#include "engine/studies/csv.h"

static gboolean
read_picture(const TuttiFiles *self, TuttiPicture *picture, GError **error)
{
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

static const TuttiChartKind *
read_chart(const char *text, const char **path, GError **error)
{
    const char *equals = strchr(text, '=');
    g_autofree char *id = NULL;

    if (equals == NULL || equals[1] == '\0') {
        tutti_option_fail("--chart", text, "KIND=FILE", error);
        return NULL;
    }
    id = g_utf8_make_valid(text, equals - text);
    *path = equals + 1;
    return tutti_chart_kind_find(id, error);
}

static gboolean
prepare_charts(const TuttiFiles *self, GPtrArray *paths, TuttiSettings *settings, GError **error)
{
    TuttiPicture picture;

    if (!read_picture(self, &picture, error))
        return FALSE;
    for (char **text = self->charts; text != NULL && *text != NULL; text++) {
        const char *path = NULL;
        const TuttiChartKind *kind = read_chart(*text, &path, error);

        if (kind == NULL || !tutti_picture_check(&picture, path, error))
            return FALSE;
        if (g_str_equal(kind->id, "bias-variance"))
            settings->with_bias_variance = TRUE;
        else if (g_str_equal(kind->panel, "boosting") || g_str_equal(kind->panel, "bagging"))
            settings->with_studies = TRUE;
        g_ptr_array_add(paths, (gpointer)path);
    }
    return TRUE;
}

gboolean
tutti_files_prepare(const TuttiFiles *self, const char *project, const GPtrArray *inputs,
                    TuttiSettings *settings, GError **error)
{
    char *const named[] = {self->save,   self->predictions, self->scores,     self->disagreements,
                           self->report, self->steps,       self->row_weights};
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) opened = g_ptr_array_new();

    for (guint i = 0; i < G_N_ELEMENTS(named); i++)
        if (named[i] != NULL)
            g_ptr_array_add(paths, named[i]);
    if (!prepare_charts(self, paths, settings, error))
        return FALSE;
    g_ptr_array_add(opened, (gpointer)project);
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];

        if (!tutti_paths_check_output(path, inputs, error) ||
            (path != self->save && !tutti_paths_check_output(path, opened, error)))
            return FALSE;
        for (guint j = 0; j < i; j++)
            if (tutti_paths_are_same(path, paths->pdata[j]))
                return tutti_fail(error, TUTTI_ERROR_USAGE,
                                  _("Two results would both be written to “%s”."), path);
    }
    settings->with_studies |= self->save != NULL || self->report != NULL || self->steps != NULL ||
                              self->row_weights != NULL;
    return TRUE;
}

static gboolean
choose_members(const TuttiFiles *self, const TuttiAnalysis *analysis, TuttiView *view,
               GError **error)
{
    const TuttiTrained *trained = tutti_analysis_find_trained(analysis, self->ensemble);

    if (self->member != NULL) {
        gboolean exists = tutti_comparison_find(analysis->comparison, self->member) != NULL;

        if (!exists && !g_str_equal(self->member, "all"))
            return tutti_fail(error, TUTTI_ERROR_USAGE, _("There is no model “%s”."), self->member);
        view->all_members = !exists;
        view->member = exists ? g_intern_string(self->member) : NULL;
    }
    if (self->ensemble == NULL)
        return TRUE;
    if (trained == NULL || trained->recipe->learner->family == TUTTI_FAMILY_SINGLE)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("No boosted or bagged member is called “%s”."), self->ensemble);
    *(trained->recipe->learner->family == TUTTI_FAMILY_BOOSTED ? &view->boosted : &view->bagged) =
        g_intern_string(self->ensemble);
    return TRUE;
}

static gboolean
choose_column(const TuttiTable *table, const char *name, const char **chosen, GError **error)
{
    int column;

    if (name == NULL || !tutti_option_check_text(name, error))
        return name == NULL;
    column = tutti_table_find_name_or_number(table, name);
    if (column < 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("“%1$s” has no column “%2$s”."), table->name,
                          name);
    *chosen = g_intern_string(table->columns[column].name);
    return TRUE;
}

static gboolean
choose_features(const TuttiFiles *self, const TuttiAnalysis *analysis, TuttiView *view,
                GError **error)
{
    g_autoptr(GPtrArray) wanted = tutti_option_items((char *[]){self->features, NULL});
    const TuttiDataset *dataset = analysis->plan != NULL ? analysis->plan->train : NULL;
    const char **axes[] = {&view->feature_x, &view->feature_y};

    if (wanted->len > G_N_ELEMENTS(axes))
        return tutti_option_fail("--features", self->features, "X[,Y]", error);
    for (guint i = 0; i < wanted->len; i++) {
        *axes[i] = NULL;
        for (guint f = 0; dataset != NULL && f < dataset->n_features; f++)
            if (g_ascii_strcasecmp(dataset->features[f].name, wanted->pdata[i]) == 0)
                *axes[i] = g_intern_string(dataset->features[f].name);
        if (*axes[i] == NULL)
            return tutti_fail(error, TUTTI_ERROR_INPUT, _("There is no feature “%s”."),
                              (const char *)wanted->pdata[i]);
    }
    return TRUE;
}

gboolean
tutti_files_adjust_view(const TuttiFiles *self, const TuttiAnalysis *analysis, TuttiView *view,
                        GError **error)
{
    guint64 row = view->row + 1, round = view->round;

    if (!tutti_option_count("--row", self->row, 1, analysis->join->table->n_rows, &row, error) ||
        !tutti_option_count("--round", self->round, 1, G_MAXINT, &round, error))
        return FALSE;
    view->row = (gssize)row - 1;
    view->round = round;
    return tutti_option_number("--constant", self->constant, &view->constant, error) &&
           choose_members(self, analysis, view, error) &&
           choose_column(analysis->join->table, self->column, &view->column, error) &&
           choose_features(self, analysis, view, error);
}

static gboolean
write_charts(const TuttiFiles *self, TuttiAnalysis *analysis, const TuttiView *view,
             const TuttiRun *run, GError **error)
{
    TuttiPicture picture;

    if (!read_picture(self, &picture, error))
        return FALSE;
    for (char **text = self->charts; text != NULL && *text != NULL; text++) {
        const char *path = NULL;
        const TuttiChartKind *kind = read_chart(*text, &path, error);
        g_autoptr(TuttiChart) chart =
            kind != NULL ? tutti_chart_new(kind, analysis, view, run, error) : NULL;

        if (chart == NULL || !tutti_chart_export(chart, &picture, path, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
write_steps(const TuttiFiles *self, const TuttiAnalysis *analysis, const TuttiView *view,
            GError **error)
{
    const TuttiTrained *trained = self->ensemble != NULL
                                      ? tutti_analysis_find_trained(analysis, self->ensemble)
                                      : tutti_view_boosted(analysis, view);
    g_autoptr(GString) text = NULL;

    if (trained == NULL)
        trained = tutti_view_bagged(analysis, view);
    if (trained == NULL || trained->study == NULL)
        return tutti_fail(error, TUTTI_ERROR_INPUT,
                          _("--steps needs a boosted or bagged member, such as --train adaboost."));
    text = tutti_study_steps_csv(trained->study);
    return tutti_file_replace(self->steps, text->str, text->len, error);
}

static gboolean
write_row_weights(const TuttiFiles *self, const TuttiAnalysis *analysis, const TuttiView *view,
                  const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const char *why_not = tutti_why_not_adaboost(analysis, view);
    g_autoptr(GString) text = NULL;

    if (why_not != NULL)
        return tutti_fail(error, TUTTI_ERROR_INPUT, "%s", why_not);
    text = tutti_study_weights_csv(trained->study, analysis->training_join,
                                   tutti_study_step(trained->study, view->round), run, error);
    return text != NULL && tutti_file_replace(self->row_weights, text->str, text->len, error);
}

gboolean
tutti_files_write(const TuttiFiles *self, TuttiAnalysis *analysis, const TuttiView *view,
                  const TuttiRun *run, GError **error)
{
    /* The project comes first, so that no later failure costs the training. */
    return (self->save == NULL || tutti_project_save(analysis, view, self->save, run, error)) &&
           (self->scores == NULL || tutti_export_scores(analysis, self->scores, error)) &&
           (self->predictions == NULL ||
            tutti_export_predictions(analysis, self->predictions, run, error)) &&
           (self->disagreements == NULL ||
            tutti_export_disagreements(analysis, self->disagreements, run, error)) &&
           (self->steps == NULL || write_steps(self, analysis, view, error)) &&
           (self->row_weights == NULL || write_row_weights(self, analysis, view, run, error)) &&
           write_charts(self, analysis, view, run, error) &&
           (self->report == NULL || tutti_report_export(analysis, view, self->report, run, error));
}
