/* Where a model fails: its weak segments, and its error by the values of one column. */
#include "charts/kinds/diagnosis/kinds.h"
#include "engine/analysis/diagnosis.h"
#include "engine/analysis/explained.h"
#include "engine/analysis/regions.h"
#include "present/conditions.h"
#include "present/findings-diagnosis.h"
#include "present/findings-ensembles.h"
#include "present/findings-explain.h"
#include "present/findings.h"

#define SEGMENT_PITCH 62
#define TALLEST 280
#define BAND_PITCH 34
/* Blank places keep a lone pair of bars from filling a picture. */
#define FEWEST_PLACES 3

static gboolean
holds_every_row(gconstpointer data, gsize mark, gsize position)
{
    return TRUE;
}

static char *
describe_rows(gconstpointer words, gsize mark)
{
    return g_strdup(words);
}

static const char *
print_rows(TuttiChart *chart, const char *label, gsize n_rows)
{
    return tutti_chart_print(
        chart, "%s (%s)", label,
        tutti_chart_print(chart, g_dngettext(GETTEXT_PACKAGE, "%s row", "%s rows", n_rows),
                          tutti_format_count(n_rows).text));
}

static TuttiPlot *
add_error_plot(TuttiChart *chart, TuttiMeasure measure, const TuttiAxis *names)
{
    TuttiAxis errors = {tutti_measure_title(measure), .from_zero = TRUE};

    if (measure == TUTTI_MEASURE_SHARE_WRONG)
        errors.unit = TUTTI_UNIT_PERCENT;
    return tutti_chart_add_plot(chart, NULL, &errors, names);
}

/* The entry's error over the baseline's, in a span of `thickness` around `at`. */
static void
add_bars(TuttiChart *chart, TuttiPlot *plot, const TuttiEntry *entry, TuttiMeasure measure,
         const TuttiSegment *segment, const char *words, double at, double thickness)
{
    TuttiFigure error = tutti_measure_format(measure, segment->error);
    TuttiFigure baseline = tutti_measure_format(measure, segment->baseline);
    const char *name = tutti_entry_title(entry);
    const char *baseline_name =
        measure == TUTTI_MEASURE_MSE ? _("Guessing the mean") : _("Baseline");
    TuttiBar bar = {
        {name, tutti_entry_ink(entry)},
        at - thickness / 4,
        segment->error,
        .thickness = thickness / 2,
        .text = segment->loses
                    ? tutti_chart_print(chart, _("%s, worse than the baseline"), error.text)
                    : error.text,
        .tip = tutti_chart_print(
            chart, "%s\n%s\n%s", print_rows(chart, words, segment->rows.n),
            tutti_chart_print(chart, _("%1$s: %2$s"), name, error.text),
            tutti_chart_print(chart, _("%1$s: %2$s"), baseline_name, baseline.text)),
        .link = {segment->rows, holds_every_row, describe_rows, words},
    };

    tutti_plot_add_bar(plot, &bar);
    bar.style = (TuttiStyle){baseline_name, TUTTI_INK_BASELINE, .pale = TRUE};
    bar.at += thickness / 2;
    bar.value = segment->baseline;
    bar.text = baseline.text;
    tutti_plot_add_bar(plot, &bar);
}

static TuttiChart *
build_segments(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiEntry *entry = tutti_explained_entry(analysis, view);
    const TuttiBreakdown *found = tutti_entry_find_weak_segments(analysis, entry, run, error);
    g_autofree const char **words = NULL, **names = NULL;
    TuttiChart *chart;
    TuttiPlot *plot;
    TuttiSegment all;
    guint n;

    if (found == NULL)
        return NULL;
    n = found->segments->len;
    chart = tutti_chart_begin(analysis, _("Where it fails"));
    words = g_new0(const char *, n + 1);
    names = g_new0(const char *, n + FEWEST_PLACES + 1);
    for (guint i = 0; i < n; i++) {
        const TuttiSegment *segment = &g_array_index(found->segments, TuttiSegment, i);

        words[i] = tutti_chart_keep(chart, tutti_segment_dup_words(segment));
        names[i] = print_rows(chart, words[i], segment->rows.n);
    }
    all = (TuttiSegment){.rows = {analysis->comparison->rows, analysis->comparison->n_rows},
                         found->error,
                         found->baseline};
    words[n] = _("all that are scored");
    names[n] = print_rows(chart, _("Overall"), all.rows.n);
    for (guint i = n + 1; i < FEWEST_PLACES; i++)
        names[i] = "";
    plot = add_error_plot(chart, found->measure,
                          &(TuttiAxis){.categories = names, .names_inside = TRUE});
    tutti_chart_set_plot_height(chart, MIN(SEGMENT_PITCH * MAX(n + 1, FEWEST_PLACES), TALLEST));
    for (guint i = 0; i <= n; i++)
        add_bars(chart, plot, entry, found->measure,
                 i < n ? &g_array_index(found->segments, TuttiSegment, i) : &all, words[i],
                 i + 0.14, 0.52);
    tutti_chart_take_subtitle(chart, tutti_finding_weak_segments(found, tutti_entry_title(entry)));
    tutti_chart_take_caption(chart, tutti_finding_segment_search(found));
    return chart;
}

/* That of the first weak segment, or else the one that tells most about the target. */
static const TuttiFeature *
find_natural_feature(const TuttiAnalysis *analysis, const TuttiBreakdown *found)
{
    if (found->segments->len > 0)
        return g_array_index(found->segments, TuttiSegment, 0).conditions[0].feature;
    return &analysis->plan->train->features[tutti_analysis_natural_features(analysis).x];
}

static TuttiBreakdown *
break_down(TuttiAnalysis *analysis, const TuttiEntry *entry, const char *name, const TuttiRun *run,
           GError **error)
{
    const TuttiTable *table = analysis->join->table;
    int column = name != NULL ? tutti_table_find(table, name) : -1;
    TuttiDatePart part = TUTTI_DATE_DAYS;

    if (column < 0) {
        const TuttiBreakdown *found = tutti_entry_find_weak_segments(analysis, entry, run, error);

        if (found == NULL)
            return NULL;
        column = MAX(tutti_table_find(table, find_natural_feature(analysis, found)->column), 0);
        part = find_natural_feature(analysis, found)->date_part;
    }
    return tutti_entry_break_down(analysis, entry, column, part, error);
}

static TuttiChart *
build_by_column(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiEntry *entry = tutti_explained_entry(analysis, view);
    g_autoptr(TuttiBreakdown) bands = break_down(analysis, entry, view->column, run, error);
    g_autofree const char **names = NULL;
    g_autofree char *title = NULL;
    TuttiSegment *segments;
    TuttiChart *chart;
    TuttiPlot *plot;

    if (bands == NULL)
        return NULL;
    segments = (TuttiSegment *)bands->segments->data;
    /* Translators: %s is a column's name. */
    title = g_strdup_printf(_("Error by %s"), segments->conditions->feature->name);
    chart = tutti_chart_begin(analysis, title);
    tutti_chart_take_subtitle(chart, tutti_finding_error_by_feature(bands));
    names = g_new0(const char *, bands->segments->len + 1);
    for (guint i = 0; i < bands->segments->len; i++)
        names[i] = print_rows(
            chart, tutti_chart_keep(chart, tutti_condition_dup_values(segments[i].conditions)),
            segments[i].rows.n);
    plot = add_error_plot(chart, bands->measure,
                          &(TuttiAxis){segments->conditions->feature->name, names});
    tutti_chart_set_plot_height(chart, BAND_PITCH * bands->segments->len);
    for (guint i = 0; i < bands->segments->len; i++) {
        add_bars(chart, plot, entry, bands->measure, &segments[i],
                 tutti_chart_keep(chart, tutti_segment_dup_words(&segments[i])), i, 0.8);
        tutti_chart_keep(chart, (gpointer)g_steal_pointer(&segments[i].rows.index));
    }
    return chart;
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_needs_truth(analysis, view);

    if (reason == NULL)
        reason = tutti_needs_members(analysis, view);
    if (reason == NULL)
        reason = tutti_why_not_held_out(analysis, view);
    if (reason == NULL && (analysis->plan == NULL || analysis->plan->train->n_features == 0))
        return _(
            "This chart needs the dataset that the predictions were made for, with its columns.");
    return reason;
}

const TuttiChartKind tutti_segments_chart = {
    .id = "segments",
    .title = N_("Where it fails"),
    .help =
        N_("Parts of the rows where the model errs clearly more than elsewhere, or more than the "
           "baseline. Each was found in one half of the rows and held up in the other, so it is "
           "unlikely to be chance. Choose a bar to list its rows."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER,
    .why_not = why_not,
    .build = build_segments,
};

const TuttiChartKind tutti_error_by_column_chart = {
    .id = "error-by-column",
    .title = N_("Error by column"),
    .help =
        N_("The model’s error for each range or category of a column, over the baseline’s on the "
           "same rows. Bars of few rows differ much by chance. Choose a bar to list its rows."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_COLUMN,
    .why_not = why_not,
    .build = build_by_column,
};
