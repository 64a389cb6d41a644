/* Training and held-out error, against one setting and against the number of rows. */
#include "charts/kinds/diagnosis/kinds.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "charts/model.h"
#include "engine/analysis/diagnosis.h"
#include "present/findings-diagnosis.h"

#define HEADROOM 1.18
#define PLOT_HEIGHT 280

static void
name_stretches(TuttiPlot *plot, const TuttiFitCurve *curve)
{
    for (guint first = 0, end = 0; first < curve->n_points; first = end) {
        TuttiFitQuality quality = curve->points[first].quality;
        TuttiStyle style = quality == TUTTI_FIT_OVER
                               ? (TuttiStyle){_("Overfitting"), TUTTI_INK_CONTRAST}
                               : (TuttiStyle){_("Underfitting"), TUTTI_INK_ACCENT};

        while (end < curve->n_points && curve->points[end].quality == quality)
            end++;
        if (quality != TUTTI_FIT_GOOD)
            tutti_plot_add_stretch(plot, &style, first - 0.5, end - 0.5);
    }
}

/* The steps grow, so the points are evenly spaced under their `names`. A baseline that lies above
 * every point is in view only where it does not flatten them. */
static TuttiPlot *
add_curves(TuttiChart *chart, const TuttiFitCurve *curve, const TuttiAxis *x, TuttiInk ink)
{
    guint n = curve->n_points;
    g_autofree double *places = g_new(double, 3 * (gsize)n);
    double *training = places + n, *held_out = training + n, top = 0;
    TuttiAxis y = {tutti_measure_title(curve->measure), .from_zero = TRUE};
    gboolean is_far;
    TuttiPlot *plot;

    for (guint i = 0; i < n; i++) {
        places[i] = i;
        training[i] = curve->points[i].training;
        held_out[i] = curve->points[i].held_out;
        top = fmax(top, fmax(training[i], held_out[i]));
    }
    is_far = curve->baseline > 2 * top && top > 0;
    y.unit = curve->measure == TUTTI_MEASURE_SHARE_WRONG ? TUTTI_UNIT_PERCENT : TUTTI_UNIT_NUMBER;
    plot = tutti_chart_add_plot(chart, NULL, x, &y);
    tutti_scale_include(&plot->y, HEADROOM * (is_far ? top : fmax(top, curve->baseline)));
    name_stretches(plot, curve);
    tutti_plot_add_line(plot, &(TuttiLine){{_("Training rows"), TUTTI_INK_MUTED, .variant = 2},
                                           n,
                                           places,
                                           training,
                                           .dots = TRUE});
    tutti_plot_add_line(plot,
                        &(TuttiLine){{_("Held-out rows"), ink}, n, places, held_out, .dots = TRUE});
    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){
                  {tutti_chart_print(chart, _("Baseline: %s"),
                                     tutti_measure_format(curve->measure, curve->baseline).text),
                   TUTTI_INK_BASELINE, 1, .far = is_far},
                  TUTTI_RULE_HORIZONTAL,
                  curve->baseline});
    return plot;
}

static void
point_out(TuttiPlot *plot, const TuttiFitCurve *curve, guint index, const char *text, TuttiInk ink)
{
    if (index < curve->n_points)
        tutti_plot_add_callout(
            plot, &(TuttiCallout){
                      {text, ink, .unlisted = TRUE}, index, curve->points[index].held_out, text});
}

/* `setting` is NULL for the number of rows. */
static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiTrained *trained, const TuttiVaried *setting,
      const TuttiRun *run, GError **error)
{
    const TuttiFitCurve *curve =
        tutti_trained_measure_curve(analysis, trained, setting, run, error);
    const char *name = tutti_analysis_title(analysis, trained->recipe->name), **names;
    TuttiInk ink = tutti_ensemble_ink(analysis, trained);
    g_autofree char *along =
        setting != NULL ? tutti_varied_dup_title(setting) : g_strdup(_("Rows to learn from"));
    g_autofree char *title = g_strdup_printf(
        "%s · %s", setting != NULL ? _("Error by setting") : _("Error by number of rows"), name);
    TuttiChart *chart;
    TuttiPlot *plot;

    if (curve == NULL)
        return NULL;
    chart = tutti_chart_begin(analysis, title);
    names = tutti_chart_alloc(chart, curve->n_points + 1, sizeof *names);
    for (guint i = 0; i < curve->n_points; i++)
        names[i] =
            setting != NULL
                ? tutti_varied_value_title(setting, curve->points[i].value)
                : tutti_chart_print(chart, "%s", tutti_format_count(curve->points[i].n_rows).text);
    plot = add_curves(chart, curve, &(TuttiAxis){along, names}, ink);
    if (setting != NULL && curve->own != curve->best) {
        point_out(plot, curve, curve->best, _("Best"), ink);
        point_out(plot, curve, curve->own, _("As trained"), TUTTI_INK_TEXT);
    } else if (setting != NULL) {
        point_out(plot, curve, curve->own, _("Best, and as trained"), ink);
    }
    tutti_chart_set_plot_height(chart, PLOT_HEIGHT);
    tutti_chart_take_subtitle(chart, setting != NULL
                                         ? tutti_finding_validation_curve(curve, setting, name)
                                         : tutti_finding_learning_curve(curve, name));
    tutti_chart_take_caption(chart, tutti_finding_curve_rows(curve, trained->plan));
    return chart;
}

static TuttiChart *
build_by_setting(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run,
                 GError **error)
{
    const TuttiTrained *trained = tutti_view_trained(analysis, view, tutti_trained_can_vary);
    g_autoptr(GArray) settings =
        tutti_recipe_list_varied(trained->recipe, trained->plan->train->target->task);

    return build(analysis, trained, tutti_varied_choose(settings, view->setting), run, error);
}

static TuttiChart *
build_by_rows(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    return build(analysis, tutti_view_trained(analysis, view, tutti_trained_can_vary), NULL, run,
                 error);
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    if (tutti_view_trained(analysis, view, tutti_trained_can_vary) == NULL)
        return _("This chart needs a model that was trained here.");
    return tutti_needs_truth(analysis, view);
}

const TuttiChartKind tutti_overfitting_chart = {
    .id = "overfitting",
    .title = N_("Error by setting"),
    .help =
        N_("The model is trained again for each value of one setting. Too simple a model errs "
           "even on its training rows: underfitting. Too flexible a one learns their noise, and "
           "errs more on held-out rows: overfitting."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_SETTING,
    .why_not = why_not,
    .build = build_by_setting,
};

const TuttiChartKind tutti_learning_curve_chart = {
    .id = "learning-curve",
    .title = N_("Error by number of rows"),
    .help =
        N_("The model is trained again on fewer and fewer rows. A wide gap between the two errors "
           "is overfitting, which more rows cure. Where both are high and have met, more rows "
           "will not help, but a more flexible model or better columns may."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER,
    .why_not = why_not,
    .build = build_by_rows,
};
