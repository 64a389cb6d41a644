#include "charts/kinds/kinds.h"
#include "charts/model.h"
#include "engine/metrics/curves.h"
#include "present/score-text.h"

const TuttiEntry *
tutti_shown_entry(const TuttiComparison *comparison, const TuttiView *view)
{
    const TuttiEntry *entry = tutti_comparison_find(comparison, view->member);

    if (entry == NULL)
        entry = tutti_comparison_leader(comparison);
    return entry != NULL ? entry : comparison->baseline;
}

GPtrArray *
tutti_shown_entries(const TuttiComparison *comparison, const TuttiView *view, guint most)
{
    GPtrArray *entries = tutti_entries_rank(comparison, comparison->singles);

    g_ptr_array_set_size(entries, view->all_members ? (int)MIN(entries->len, most) : 0);
    if (entries->len == 0)
        g_ptr_array_add(entries, (gpointer)tutti_shown_entry(comparison, view));
    return entries;
}

const char *const *
tutti_entries_list_titles(TuttiChart *chart, const GPtrArray *entries)
{
    const char **titles = tutti_chart_alloc(chart, entries->len + 1, sizeof *titles);

    for (guint i = 0; i < entries->len; i++)
        titles[i] = tutti_entry_title(entries->pdata[i]);
    return titles;
}

TuttiUnit
tutti_metric_unit(TuttiMetric metric)
{
    return tutti_metric_is_percent(metric) ? TUTTI_UNIT_PERCENT : TUTTI_UNIT_NUMBER;
}

/* Words in a target's name that would give “Actual actual” or “Predicted truth”. */
#define TRUTH "(?<![a-z])(actuals?|truth|true|observed|obs)(?![a-z])|실제|실측|정답|참값|관측값"
#define ONLY_TRUTH "^(y_?|ground.?)?(" TRUTH ")[ _]?(values?|값)?$"
#define PREDICTION "(?<![a-z])predict(ed|ions?)(?![a-z])|예측"

static gboolean
is_named(const TuttiTarget *target, const char *pattern)
{
    return g_regex_match_simple(pattern, target->name, G_REGEX_CASELESS, 0);
}

const char *
tutti_chart_print_actual(TuttiChart *chart, const TuttiTarget *target)
{
    if (is_named(target, ONLY_TRUTH))
        return _("Actual value");
    if (is_named(target, TRUTH))
        return target->name;
    /* Translators: the title of an axis. %s is the name of a column, such as “price”. */
    return tutti_chart_print(chart, _("Actual %s"), target->name);
}

const char *
tutti_chart_print_predicted(TuttiChart *chart, const TuttiTarget *target)
{
    if (is_named(target, TRUTH "|" PREDICTION))
        return _("Predicted value");
    /* Translators: the title of an axis. %s is the name of a column, such as “price”. */
    return tutti_chart_print(chart, _("Predicted %s"), target->name);
}

void
tutti_chart_take_subtitle(TuttiChart *chart, char *finding)
{
    chart->subtitle = tutti_chart_copy_text(chart, finding);
    g_free(finding);
}

void
tutti_chart_admit_limit(TuttiChart *chart, const TuttiComparison *comparison, const TuttiView *view,
                        guint n_shown)
{
    if (!view->all_members || n_shown >= comparison->singles->len)
        return;
    tutti_chart_set_subtitle(chart, "%s %s",
                             tutti_chart_print(chart, _("Models shown: the best %1$u of %2$u."),
                                               n_shown, comparison->singles->len),
                             chart->subtitle != NULL ? chart->subtitle : "");
}

const char *
tutti_chart_print_score_tip(TuttiChart *chart, const TuttiComparison *comparison,
                            const TuttiEntry *entry, TuttiMetric metric)
{
    const char *tip = tutti_chart_print(
        chart, "%s\n%s", tutti_entry_title(entry),
        tutti_chart_print(chart, _("%1$s: %2$s"), _(tutti_metric_info(metric)->title),
                          tutti_format_score(comparison, entry, metric).text));
    g_autofree char *interval = NULL;

    if (metric != comparison->metric || !isfinite(entry->against_baseline[0]))
        return tip;
    interval = tutti_interval_dup_text(comparison, entry->against_baseline, comparison->baseline);
    return tutti_chart_print(
        chart, "%s\n%s", tip,
        tutti_chart_print(chart, _("Difference from the baseline: %s (95%% interval)"), interval));
}

void
tutti_chart_add_voter_matrix(TuttiChart *chart, const TuttiComparison *comparison, TuttiCells cells)
{
    TuttiAxis axis = {.categories = tutti_entries_list_titles(chart, comparison->voters)};

    cells.n_x = cells.n_y = comparison->voters->len;
    tutti_plot_add_cells(tutti_chart_add_plot(chart, NULL, &axis, &axis), &cells);
}

void
tutti_plot_add_curve(TuttiPlot *plot, TuttiLine line, const GArray *curve)
{
    gsize n = curve != NULL ? curve->len : 0;
    g_autofree double *x = g_new(double, n), *y = g_new(double, n), *thresholds = g_new(double, n);

    for (gsize i = 0; i < n; i++) {
        x[i] = g_array_index(curve, TuttiCurvePoint, i).x;
        y[i] = g_array_index(curve, TuttiCurvePoint, i).y;
        thresholds[i] = g_array_index(curve, TuttiCurvePoint, i).threshold;
    }
    line.n = n;
    line.x = x;
    line.y = y;
    line.values = line.value_title != NULL ? thresholds : NULL;
    tutti_plot_add_line(plot, &line);
}
