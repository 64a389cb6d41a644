#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/explain/kinds.h"

#define MOST_BARS 10

#define HELP                                                                                        \
    N_("How much the error on held-out rows rises when a column’s values are shuffled among the " \
       "rows. The lines are its intervals (95%), and a grey bar could be chance. Columns that "     \
       "say the same thing can stand in for each other, so each may look less important than "      \
       "they are together.")

static void
add_bar(TuttiChart *chart, TuttiPlot *plot, const TuttiImportance *importance, guint place,
        TuttiInk ink)
{
    guint player = importance->order[place];
    double rise = importance->rises[player], margin = importance->margins[player];
    double largest = importance->rises[importance->order[0]];
    g_autofree char *text = tutti_number_dup_change(rise, largest);
    g_autofree char *low = tutti_number_dup_change(rise - margin, largest);
    g_autofree char *high = tutti_number_dup_change(rise + margin, largest);
    const char *tip = tutti_chart_print(chart, _("%1$s: %2$s (95%% interval %3$s to %4$s)"),
                                        importance->players.names[player], text, low, high);

    tutti_plot_add_bar(
        plot,
        &(TuttiBar){{.ink = tutti_importance_is_clear(importance, player) ? ink : TUTTI_INK_FAINT},
                    place,
                    rise,
                    .text = text,
                    .tip = tip,
                    .interval = {rise - margin, rise + margin}});
}

static TuttiChart *
build_for(TuttiAnalysis *analysis, const TuttiEntry *entry, const TuttiRun *run, GError **error)
{
    const TuttiImportance *importance = tutti_entry_measure_importance(analysis, entry, run, error);
    g_autofree char *title = g_strdup_printf(_("What %s relies on"), tutti_entry_title(entry));
    g_autofree char *drivers = NULL, *shuffling = NULL;
    const char *names[MOST_BARS + 1] = {NULL};
    TuttiAxis x = {analysis->comparison->target->n_classes > 0
                       ? _("Rise in held-out Brier score when shuffled")
                       : _("Rise in held-out MSE when shuffled"),
                   .from_zero = TRUE};
    TuttiChart *chart;
    TuttiPlot *plot;
    guint n;

    if (importance == NULL)
        return NULL;
    n = MIN(importance->players.n, MOST_BARS);
    chart = tutti_chart_begin(analysis, title);
    drivers = tutti_finding_drivers(entry, importance);
    shuffling = tutti_findings_join(tutti_finding_shuffling(analysis->comparison, importance),
                                    tutti_finding_top(n, importance->players.n));
    tutti_chart_set_subtitle(chart, "%s\n%s", drivers, shuffling);
    for (guint i = 0; i < n; i++)
        names[i] = importance->players.names[importance->order[i]];
    plot = tutti_chart_add_lines(chart, &x, names);
    for (guint i = 0; i < n; i++)
        add_bar(chart, plot, importance, i, tutti_entry_ink(entry));
    return chart;
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    return build_for(analysis, tutti_explained_entry(analysis, view), run, error);
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_explained(analysis, view);

    if (reason == NULL)
        reason = tutti_why_not_held_out(analysis, view);
    return reason != NULL ? reason : tutti_needs_truth(analysis, view);
}

const TuttiChartKind tutti_importance_chart = {
    .id = "importance",
    .title = N_("What a model relies on"),
    .help = HELP,
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER,
    .why_not = why_not,
    .build = build,
};

/* The same chart for the member that the Boosting or the Bagging panel shows. */

static const char *
why_not_boosted(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiTrained *boosted = tutti_view_boosted(analysis, view);

    return boosted == NULL ? tutti_why_not_boosted(analysis, view)
                           : why_not(analysis, &(TuttiView){.member = boosted->member->name});
}

static const char *
why_not_bagged(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return tutti_view_bagged(analysis, view) == NULL ? tutti_why_not_bagged(analysis, view)
                                                     : tutti_needs_truth(analysis, view);
}

static TuttiChart *
build_boosted(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    return build_for(analysis,
                     tutti_comparison_find(analysis->comparison,
                                           tutti_view_boosted(analysis, view)->member->name),
                     run, error);
}

static TuttiChart *
build_bagged(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    return build_for(analysis,
                     tutti_comparison_find(analysis->comparison,
                                           tutti_view_bagged(analysis, view)->member->name),
                     run, error);
}

const TuttiChartKind tutti_boosting_importance_chart = {
    .id = "boosting-importance",
    .title = N_("What the boosted model relies on"),
    .help = HELP,
    .panel = "explain",
    .uses = TUTTI_USES_ENSEMBLE,
    .why_not = why_not_boosted,
    .build = build_boosted,
};

const TuttiChartKind tutti_bagging_importance_chart = {
    .id = "bagging-importance",
    .title = N_("What the bagged model relies on"),
    .help = HELP,
    .panel = "explain",
    .uses = TUTTI_USES_ENSEMBLE,
    .why_not = why_not_bagged,
    .build = build_bagged,
};
