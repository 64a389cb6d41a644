#include "cli/help.h"

#include "charts/chart.h"
#include "cli/terminal.h"
#include "engine/analysis/examples.h"
#include "engine/base/format.h"

#include <glib/gi18n-lib.h>

static char *
dup_range(const TuttiParam *param)
{
    if (param->type == TUTTI_PARAM_CHOICE)
        return g_strjoinv("|", (char **)param->choices);
    if (param->type == TUTTI_PARAM_SWITCH)
        return g_strdup("on|off");
    if (param->type == TUTTI_PARAM_LEARNERS)
        return g_strdup("ID+ID…");
    return g_strconcat(tutti_format_exact(param->min).text, "…",
                       tutti_format_exact(param->max).text, NULL);
}

static void
append_learner(GString *out, const TuttiLearner *learner)
{
    g_autoptr(TuttiGrid) grid = tutti_grid_new("lll");

    g_string_append_printf(out, "  %s: %s\n", learner->id, _(learner->title));
    for (const TuttiParam *param = learner->params; param != NULL && param->id != NULL; param++) {
        g_autofree char *range = dup_range(param);
        g_autofree char *initial =
            g_strjoin(" / ", param->initial, param->initial_regression, NULL);
        g_autofree char *setting = g_strconcat(param->id, "=", initial, NULL);

        tutti_grid_add_row(grid, setting, range, _(param->title), NULL);
    }
    if (!tutti_learner_can_be_base(learner))
        tutti_grid_add_row(grid, "ID.PARAM=VALUE", "",
                           _("A parameter of one of its learners, as in tree.depth=3"), NULL);
    tutti_grid_append_to(grid, "      ", out);
}

/* Takes `grid`. */
static void
append_list(GString *out, const char *heading, TuttiGrid *grid)
{
    g_string_append_printf(out, "\n%s\n", heading);
    tutti_grid_append_to(grid, "  ", out);
    tutti_grid_free(grid);
}

char *
tutti_help_dup_charts(const char *panel)
{
    GString *out = g_string_new(NULL);
    TuttiGrid *charts = tutti_grid_new("ll");

    for (const TuttiChartKind *const *kind = tutti_chart_kinds(); *kind != NULL; kind++)
        if (panel == NULL || g_str_equal((*kind)->panel, panel))
            tutti_grid_add_row(charts, (*kind)->id, _((*kind)->title), NULL);
    append_list(out, _("Chart kinds:"), charts);
    return g_string_free(out, FALSE);
}

char *
tutti_help_dup_lists(void)
{
    GString *out = g_string_new(NULL);
    TuttiGrid *combiners = tutti_grid_new("ll"), *metrics = tutti_grid_new("lll");
    TuttiGrid *examples = tutti_grid_new("ll");
    g_autofree char *charts = tutti_help_dup_charts(NULL);

    g_string_append_printf(
        out, "%s\n",
        _("Learners, with their parameters’ defaults (for classes / for numbers) and ranges:"));
    for (const TuttiLearner *const *learner = tutti_learners(); *learner != NULL; learner++)
        append_learner(out, *learner);
    for (const TuttiCombiner *const *combiner = tutti_combiners(); *combiner != NULL; combiner++)
        tutti_grid_add_row(combiners, (*combiner)->id, _((*combiner)->help), NULL);
    for (TuttiMetric metric = 0; metric < TUTTI_N_METRICS; metric++) {
        const TuttiMetricInfo *info = tutti_metric_info(metric);

        tutti_grid_add_row(metrics, info->id, tutti_task_id(info->task), _(info->title), NULL);
    }
    for (const TuttiExample *example = tutti_examples(); example->id != NULL; example++)
        tutti_grid_add_row(examples, example->id, _(example->summary), NULL);
    append_list(out, _("Combiners:"), combiners);
    append_list(out, _("Metrics:"), metrics);
    g_string_append(out, charts);
    append_list(out, _("Examples:"), examples);
    return g_string_free(out, FALSE);
}
