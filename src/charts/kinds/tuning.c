/* The trials by which a tuned member's final model got its settings. */
#include "charts/kinds/kinds.h"
#include "engine/validation/cross-validate.h"

/* Errors beyond this many times the first would flatten the rest. */
#define WILD 3

static const TuttiTrained *
find_tuned(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiEntry *shown = tutti_shown_entry(analysis->comparison, view);
    const TuttiTrained *trained =
        shown != NULL ? tutti_analysis_find_trained(analysis, shown->member->name) : NULL;

    return trained != NULL && trained->recipe->n_trials > 0 ? trained : NULL;
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return find_tuned(analysis, view) == NULL ? _("This model has not been tuned.") : NULL;
}

static gpointer
tune(gconstpointer data, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = data;
    g_auto(TuttiSplit) whole = tutti_plan_whole(trained->plan);

    return tutti_split_tune(trained->plan, &whole, trained->recipe, run, error);
}

static void
add_trials(TuttiChart *chart, TuttiPlot *plot, const TuttiTuning *tuning, TuttiTask task,
           TuttiInk ink)
{
    guint n = tuning->trials->len;
    const TuttiTrial *trials = (const TuttiTrial *)tuning->trials->data;
    g_autofree double *least = g_new(double, n);

    for (guint i = 0; i < n; i++)
        least[i] = i == 0 ? trials[0].error : fmin(least[i - 1], trials[i].error);
    tutti_plot_add_line(plot, &(TuttiLine){{_("Best so far"), ink}, n, NULL, least});
    for (guint i = 0; i < n; i++) {
        g_autofree char *settings = tutti_trial_describe(&trials[i], task);
        const char *mark = i == tuning->best ? _("Chosen") : i == 0 ? _("Untuned") : NULL;

        tutti_plot_add_points(
            plot,
            &(TuttiPoints){{tutti_chart_print(chart, "%s", settings), TUTTI_INK_MUTED,
                            .unlisted = TRUE, .far = trials[i].error > WILD * trials[0].error},
                           1,
                           &(double){i + 1},
                           &trials[i].error});
        if (mark != NULL)
            tutti_plot_add_callout(
                plot, &(TuttiCallout){{mark, ink, .unlisted = TRUE}, i + 1, trials[i].error, mark});
    }
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = find_tuned(analysis, view);
    TuttiTask task = analysis->comparison->target->task;
    g_autofree char *key = g_strconcat("tuning/", trained->recipe->name, NULL);
    g_autofree char *title = g_strdup_printf("%s · %s", _("Trials of tuning"),
                                             tutti_analysis_title(analysis, trained->recipe->name));
    const TuttiTuning *tuning = tutti_memo_get(analysis->memo, key, tune, trained,
                                               (GDestroyNotify)tutti_tuning_free, run, error);
    g_autofree char *chosen = NULL;
    TuttiMetric metric = task == TUTTI_TASK_REGRESSION ? TUTTI_METRIC_MSE : TUTTI_METRIC_BRIER;
    TuttiChart *chart;

    if (tuning == NULL)
        return NULL;
    chart = tutti_chart_begin(analysis, title);
    chosen = tutti_trial_describe(&g_array_index(tuning->trials, TuttiTrial, tuning->best), task);
    add_trials(chart,
               tutti_chart_add_plot(chart, NULL, &(TuttiAxis){_("Trial"), .whole = TRUE},
                                    &(TuttiAxis){_(tutti_metric_info(metric)->title)}),
               tuning, task,
               tutti_entry_ink(tutti_comparison_find(analysis->comparison, trained->recipe->name)));
    tutti_chart_set_subtitle(chart, _("The final model has %s."), chosen);
    tutti_chart_take_caption(
        chart,
        g_strdup(_("The model’s own score comes from "
                   "a separate search inside each fold, so the best trial’s luck is not in it.")));
    return chart;
}

const TuttiChartKind tutti_tuning_chart = {
    .id = "tuning",
    .title = N_("Trials of tuning"),
    .help = N_("Each dot is one set of settings, scored on rows that were set aside. The first "
               "half are drawn "
               "at random, and the rest from near the best."),
    .panel = "baseline",
    .uses = TUTTI_USES_MEMBER,
    .why_not = why_not,
    .build = build,
};
