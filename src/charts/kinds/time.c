/* The charts of rows that are in time order. */
#include "charts/kinds/kinds.h"
#include "engine/analysis/over-time.h"
#include "present/findings.h"

#define MOST_DOTTED 60

static const char *
needs_time(const TuttiAnalysis *analysis, const char *why_not)
{
    if (why_not == NULL && tutti_analysis_timed_plan(analysis) == NULL)
        return _("This chart is for rows that are validated in time order.");
    return why_not;
}

static const char *
why_not_over_time(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return needs_time(analysis, tutti_needs_number_members(analysis, view));
}

static TuttiChart *
build_over_time(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *entry = tutti_shown_entry(comparison, view);
    g_auto(TuttiCourse) course = tutti_analysis_trace_course(analysis, entry);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Actual and predicted over time"));
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, NULL,
        &(TuttiAxis){course.column != NULL ? course.column : _("Row"),
                     .unit = course.is_calendar ? TUTTI_UNIT_DATE : TUTTI_UNIT_NUMBER},
        &(TuttiAxis){comparison->target->name});

    tutti_plot_add_line(plot, &(TuttiLine){{_("Actual value"), TUTTI_INK_BASELINE},
                                           course.n,
                                           course.times,
                                           course.actual,
                                           course.n <= MOST_DOTTED});
    tutti_plot_add_line(plot, &(TuttiLine){{tutti_entry_title(entry), tutti_entry_ink(entry)},
                                           course.n,
                                           course.times,
                                           course.predicted,
                                           course.n <= MOST_DOTTED});
    tutti_chart_take_subtitle(
        chart, tutti_findings_join(tutti_finding_last_value(comparison, entry),
                                   course.n < comparison->n_rows
                                       ? g_strdup(_("Rows that are close in time are averaged."))
                                       : NULL));
    return chart;
}

static const char *
why_not_by_fold(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiComparison *comparison = analysis->comparison;
    const char *why_not = needs_time(analysis, tutti_needs_truth(analysis, view));

    if (why_not == NULL && (!comparison->folds->ordered || comparison->singles->len == 0))
        return _("This chart needs a model, and folds in time order.");
    return why_not;
}

static void
add_scores(TuttiPlot *plot, const TuttiComparison *comparison, const TuttiEntry *entry,
           guint variant, const TuttiRun *run)
{
    g_autofree double *scores = tutti_entry_score_by_fold(comparison, entry, run);

    tutti_plot_add_line(plot,
                        &(TuttiLine){{tutti_entry_title(entry), tutti_entry_ink(entry), variant},
                                     comparison->folds->n_folds,
                                     .y = scores,
                                     .dots = TRUE});
}

static TuttiChart *
build_by_fold(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiMetricInfo *metric = tutti_metric_info(comparison->metric);
    const TuttiEntry *last = tutti_comparison_last_value(comparison);
    g_autoptr(GPtrArray) entries = tutti_shown_entries(comparison, view, TUTTI_MOST_SIDE_BY_SIDE);
    g_autoptr(TuttiChart) chart = tutti_chart_begin(analysis, _("Scores by fold"));
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, NULL, &(TuttiAxis){_("Scored fold, from the earliest"), .whole = TRUE},
        &(TuttiAxis){_(metric->title), .unit = tutti_metric_unit(comparison->metric),
                     .from_zero = !metric->higher_is_better});

    add_scores(plot, comparison, comparison->baseline, 2, run);
    if (last != NULL)
        add_scores(plot, comparison, last, 1, run);
    for (guint i = 0; i < entries->len; i++)
        add_scores(plot, comparison, entries->pdata[i], i, run);
    tutti_chart_set_subtitle(
        chart, "%s",
        _("Each fold is a later stretch of time. The last is the best guide to what comes next."));
    tutti_chart_admit_limit(chart, comparison, view, entries->len);
    return tutti_run_check(run, error) ? g_steal_pointer(&chart) : NULL;
}

const TuttiChartKind tutti_over_time_chart = {
    .id = "over-time",
    .title = N_("Actual and predicted over time"),
    .help = N_("Each stretch is predicted by a model that learned only from earlier ones. Look for "
               "seasons or shifts that the model follows late or not at all, and zoom in to see "
               "single days."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = why_not_over_time,
    .build = build_over_time,
};

const TuttiChartKind tutti_by_fold_chart = {
    .id = "by-fold",
    .title = N_("Scores by fold"),
    .help = N_("The chosen metric on each fold alone, beside the baselines. Early folds are "
               "predicted from few rows, and so often score worse."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = why_not_by_fold,
    .build = build_by_fold,
};
