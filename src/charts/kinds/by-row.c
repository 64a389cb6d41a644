#include "charts/kinds/kinds.h"
#include "engine/metrics/sort.h"
#include "present/score-text.h"

#define MOST_DOTTED 60
#define MOST_SOLID 2000

typedef struct {
    double *actual, *predicted;
    guint32 *rows;
} Sorted;

static Sorted
sort_by_actual(TuttiChart *chart, const TuttiComparison *comparison, const TuttiEntry *entry)
{
    gsize n = comparison->n_rows;
    /* A row's position takes the place of its key's last bits, which no eye could see. */
    guint64 mask = (G_GUINT64_CONSTANT(1) << g_bit_storage(n)) - 1;
    g_autofree guint64 *keys = g_new(guint64, n);
    Sorted sorted = {tutti_chart_alloc(chart, n, sizeof(double)),
                     tutti_chart_alloc(chart, n, sizeof(double)),
                     tutti_chart_alloc(chart, n, sizeof(guint32))};

    for (gsize i = 0; i < n; i++)
        keys[i] = (tutti_sort_key(comparison->target->values[i]) & ~mask) | i;
    tutti_sort_keys(keys, n);
    for (gsize i = 0; i < n; i++) {
        gsize position = keys[i] & mask;

        sorted.actual[i] = comparison->target->values[position];
        sorted.predicted[i] = entry->member->predictions.values[position];
        sorted.rows[i] = comparison->rows[position];
    }
    return sorted;
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiEntry *entry = tutti_shown_entry(comparison, view);
    const char *name = tutti_entry_title(entry);
    TuttiChart *chart = tutti_chart_begin(analysis, _("Each row’s error"));
    TuttiPlot *plot = tutti_chart_add_plot(
        chart, NULL, &(TuttiAxis){_("Rows in order of actual value"), .whole = TRUE},
        &(TuttiAxis){comparison->target->name});
    Sorted sorted = sort_by_actual(chart, comparison, entry);
    TuttiInk ink = tutti_entry_ink(entry);
    gsize n = comparison->n_rows;

    tutti_chart_set_subtitle(
        chart, _("On average %1$s misses by %2$s, and guessing the mean by %3$s."), name,
        tutti_format_score(comparison, entry, TUTTI_METRIC_MAE).text,
        tutti_format_score(comparison, comparison->baseline, TUTTI_METRIC_MAE).text);
    tutti_plot_add_segments(
        plot, &(TuttiSegments){{_("Error of the mean"), TUTTI_INK_BASELINE, .pale = TRUE},
                               n,
                               .to = sorted.actual,
                               .base = comparison->mean,
                               .side = -1,
                               .borrowed = TRUE});
    tutti_plot_add_points(plot,
                          &(TuttiPoints){{name, ink, .pale = n > MOST_SOLID, .unlisted = TRUE},
                                         n,
                                         NULL,
                                         sorted.predicted,
                                         sorted.rows,
                                         .borrowed = TRUE});
    tutti_plot_add_segments(
        plot, &(TuttiSegments){{tutti_chart_print(chart, _("Error of %s"), name), ink},
                               n,
                               .from = sorted.actual,
                               .to = sorted.predicted,
                               .borrowed = TRUE});
    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{tutti_chart_print(chart, _("Mean, %s"),
                                                  tutti_format_number(comparison->mean).text),
                                TUTTI_INK_BASELINE, 1},
                               TUTTI_RULE_HORIZONTAL,
                               comparison->mean});
    tutti_plot_add_line(plot, &(TuttiLine){{_("Actual value"), TUTTI_INK_TEXT},
                                           n,
                                           .y = sorted.actual,
                                           .dots = n <= MOST_DOTTED});
    return chart;
}

const TuttiChartKind tutti_by_row_chart = {
    .id = "by-row",
    .title = N_("Each row’s error"),
    .help =
        N_("From each row’s actual value, a grey stroke runs to the mean and a coloured one to the "
           "model’s prediction. Squared and averaged, the grey strokes are Var(y) and the coloured "
           "ones the MSE. Where rows are crowded only some have strokes; zoom in to see all."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = tutti_needs_number_members,
    .build = build,
};
