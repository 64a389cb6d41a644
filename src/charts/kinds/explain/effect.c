#include "engine/inspect/explain/effect.h"
#include "charts/kinds/explain/kinds.h"
#include "engine/analysis/over-time.h"
#include "engine/base/error.h"

#define MOST_ROWS 300
#define MOST_MEMBERS 8

/* Of a category's room, for its members' dots side by side. */
#define DOTS_WIDTH 0.5

typedef struct {
    const TuttiColumn *column;
    GArray *stops;
    TuttiSample sample;
    GPtrArray *entries, *curves; /* The chosen entry is the last. */
} Effects;

static void
effects_clear(Effects *self)
{
    g_clear_pointer(&self->stops, g_array_unref);
    tutti_sample_clear(&self->sample);
    g_ptr_array_unref(self->entries);
    g_ptr_array_unref(self->curves);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Effects, effects_clear)

/* The view's column if the entry reads it, else the one that matters most. */
static const TuttiColumn *
choose_column(TuttiAnalysis *analysis, const TuttiView *view, const TuttiEntry *entry,
              const TuttiRun *run, GError **error)
{
    const TuttiTable *table = tutti_analysis_feature_table(analysis);
    g_auto(GStrv) columns = tutti_entry_dup_columns(analysis, entry);
    gboolean is_chosen =
        view->column != NULL && g_strv_contains((const char *const *)columns, view->column);
    const char *name = is_chosen ? view->column : columns[0];

    if (!is_chosen && analysis->comparison->baseline != NULL) {
        const TuttiImportance *importance =
            tutti_entry_measure_importance(analysis, entry, run, error);

        if (importance == NULL)
            return NULL;
        name = importance->players.names[importance->order[0]];
    }
    if (tutti_table_find(table, name) >= 0)
        return &table->columns[tutti_table_find(table, name)];
    tutti_fail(error, TUTTI_ERROR_INPUT, _("There is no feature “%s”."), name);
    return NULL;
}

static GPtrArray *
list_entries(const TuttiAnalysis *analysis, const TuttiEntry *chosen)
{
    GPtrArray *entries = tutti_entries_rank(analysis->comparison, analysis->comparison->singles);

    for (guint i = entries->len; i-- > 0;)
        if (entries->pdata[i] == chosen || !tutti_entry_has_predictor(analysis, entries->pdata[i]))
            g_ptr_array_remove_index(entries, i);
    g_ptr_array_set_size(entries, (int)MIN(entries->len, MOST_MEMBERS - 1));
    g_ptr_array_add(entries, (gpointer)chosen);
    return entries;
}

/* By the models of the first split, which are the ones that are kept. */
static gboolean
measure(Effects *self, const TuttiAnalysis *analysis, guint output, const TuttiRun *run,
        GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    TuttiRows scored = {comparison->rows, comparison->n_rows};
    gsize position =
        tutti_comparison_position(comparison, tutti_explained_row(analysis, &TUTTI_VIEW_INIT));

    self->stops = tutti_effect_choose_stops(self->column, scored);
    self->sample = tutti_sample_rows(scored, MOST_ROWS, analysis->settings->seed);
    if (self->stops->len == 0)
        return tutti_fail(error, TUTTI_ERROR_INPUT, _("No scored row has a value for “%s”."),
                          self->column->name);
    for (guint i = 0; i < self->entries->len; i++) {
        TuttiRun step = tutti_run_part(run, (double)i / self->entries->len,
                                       (i + 1.0) / self->entries->len, NULL);
        g_autoptr(TuttiPredictor) predictor = tutti_entry_dup_fold_predictor(
            analysis, self->entries->pdata[i], position, &step, error);
        double *curve = predictor != NULL
                            ? tutti_effect_new(predictor, tutti_analysis_feature_table(analysis),
                                               self->sample.rows, self->column->name, self->stops,
                                               output, &step, error)
                            : NULL;

        if (curve == NULL)
            return FALSE;
        g_ptr_array_add(self->curves, curve);
    }
    return TRUE;
}

static char *
dup_finding(const Effects *self, const TuttiComparison *comparison)
{
    const double *curve = self->curves->pdata[self->curves->len - 1];
    const char *title = tutti_entry_title(self->entries->pdata[self->entries->len - 1]);
    const guint32 *stops = (const guint32 *)self->stops->data;
    g_autofree char *at_least = NULL, *at_most = NULL;
    guint least = 0, most = 0;

    for (guint i = 0; i < self->stops->len; i++) {
        least = curve[i] < curve[least] ? i : least;
        most = curve[i] > curve[most] ? i : most;
    }
    if (least == most)
        return g_strdup_printf(_("%1$s does not react to %2$s."), title, self->column->name);
    at_least = tutti_cell_dup_text(self->column, stops[least]);
    at_most = tutti_cell_dup_text(self->column, stops[most]);
    return g_strdup_printf(
        _("On average %1$s gives %2$s where %3$s is %4$s, and %5$s where it is %6$s."), title,
        tutti_format_output(comparison->target, curve[least]).text, self->column->name, at_least,
        tutti_format_output(comparison->target, curve[most]).text, at_most);
}

static void
draw(TuttiChart *chart, const Effects *self, const TuttiComparison *comparison, guint output)
{
    const TuttiColumn *column = self->column;
    guint n = self->stops->len, n_entries = self->entries->len;
    const TuttiEntry *chosen = self->entries->pdata[n_entries - 1];
    const char **levels =
        column->codes != NULL ? tutti_chart_alloc(chart, n + 1, sizeof *levels) : NULL;
    TuttiAxis x = {column->name, levels,
                   column->type == TUTTI_COLUMN_DATE ? TUTTI_UNIT_DATE : TUTTI_UNIT_NUMBER};
    TuttiAxis y = tutti_chart_make_output_axis(chart, comparison->target, output);
    const guint32 *stops = (const guint32 *)self->stops->data;
    g_autofree double *places = g_new(double, n);
    TuttiPlot *plot;

    for (guint i = 0; levels != NULL && i < n; i++)
        levels[i] = column->levels[column->codes[stops[i]]];
    plot = tutti_chart_add_plot(chart, NULL, &x, &y);
    /* The chosen entry is drawn last, but leads the legend. */
    tutti_chart_add_key(chart, &(TuttiStyle){tutti_entry_title(chosen), tutti_entry_ink(chosen)},
                        levels != NULL ? TUTTI_GLYPH_DOT : TUTTI_GLYPH_LINE_WITH_DOT);
    if (comparison->baseline != NULL)
        tutti_plot_add_rule(plot,
                            &(TuttiPlotRule){{_("Mean baseline"), TUTTI_INK_BASELINE, 1},
                                             TUTTI_RULE_HORIZONTAL,
                                             tutti_comparison_mean_output(comparison, output)});
    for (guint e = 0; e < n_entries; e++) {
        const TuttiEntry *entry = self->entries->pdata[e];
        TuttiStyle style = {tutti_entry_title(entry), tutti_entry_ink(entry), n_entries - 1 - e};

        for (guint i = 0; i < n; i++)
            places[i] = levels != NULL ? i + DOTS_WIDTH * ((e + 0.5) / n_entries - 0.5)
                                       : column->numbers[stops[i]];
        if (levels != NULL)
            tutti_plot_add_points(plot, &(TuttiPoints){style, n, places, self->curves->pdata[e]});
        else
            tutti_plot_add_line(
                plot, &(TuttiLine){style, n, places, self->curves->pdata[e], .marked = TRUE});
    }
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiEntry *entry = tutti_explained_entry(analysis, view);
    guint output = tutti_explained_class(analysis, view, FALSE);
    TuttiRun choosing = tutti_run_part(run, 0, 0.5, NULL),
             measuring = tutti_run_part(run, 0.5, 1, NULL);
    g_auto(Effects) effects = {choose_column(analysis, view, entry, &choosing, error),
                               .entries = list_entries(analysis, entry),
                               .curves = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *title = NULL;
    TuttiChart *chart;

    if (effects.column == NULL || !measure(&effects, analysis, output, &measuring, error))
        return NULL;
    title = g_strdup_printf(_("The effect of %s"), effects.column->name);
    chart = tutti_chart_begin(analysis, title);
    tutti_chart_take_subtitle(
        chart, tutti_findings_join(
                   dup_finding(&effects, analysis->comparison),
                   tutti_finding_rows_used(effects.sample.rows.n, analysis->comparison->n_rows)));
    draw(chart, &effects, analysis->comparison, output);
    return chart;
}

const TuttiChartKind tutti_effect_chart = {
    .id = "effect",
    .title = N_("One column’s effect"),
    .help = N_("Partial dependence: the rows are all given one value of the column and keep their "
               "other values, and the predictions of the first fold’s models are averaged. The "
               "rarest categories and the most extreme values are left out."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_COLUMN | TUTTI_USES_CLASS,
    .why_not = tutti_why_not_explained,
    .build = build,
};
