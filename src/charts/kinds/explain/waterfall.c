#include "charts/kinds/explain/kinds.h"

/* Beyond this many, the smallest steps are drawn as one. */
#define MOST_STEPS 10

typedef struct {
    const char *name, *text;
    double change;
    gboolean is_rest;
} Step;

static Step
make_step(TuttiChart *chart, const TuttiRowExplanation *explanation, const TuttiTarget *target,
          const char *name, double change)
{
    return (Step){
        name,
        tutti_chart_keep(
            chart, tutti_change_dup_text(target, change, tutti_explanation_largest(explanation))),
        change};
}

static guint
list_steps(TuttiChart *chart, const TuttiRowExplanation *explanation, const TuttiTarget *target,
           Step *steps)
{
    const TuttiContributions *all = explanation->contributions;
    guint n = all->players.n <= MOST_STEPS ? all->players.n : MOST_STEPS - 1,
          n_others = all->players.n - n;
    double others = 0;

    for (guint i = 0; i < all->players.n; i++) {
        guint player = explanation->order[i];

        if (i < n)
            steps[i] =
                make_step(chart, explanation, target,
                          tutti_chart_keep(chart, tutti_explanation_dup_cell(explanation, player)),
                          all->values[player]);
        else
            others += all->values[player];
    }
    if (n_others > 0)
        steps[n++] = make_step(
            chart, explanation, target,
            tutti_chart_print(chart, _("%s other columns"), tutti_format_count(n_others).text),
            others);
    steps[n] =
        make_step(chart, explanation, target, _("The model’s own offset"), explanation->rest);
    steps[n].is_rest = TRUE;
    return n + (strpbrk(steps[n].text, "123456789") != NULL);
}

static void
add_end(TuttiPlot *plot, const TuttiTarget *target, TuttiInk ink, guint place, double value)
{
    tutti_plot_add_bar(plot, &(TuttiBar){{.ink = ink},
                                         place,
                                         value,
                                         .dot = TRUE,
                                         .text = tutti_format_output(target, value).text});
}

static void
draw(TuttiChart *chart, const TuttiRowExplanation *explanation, const TuttiTarget *target)
{
    Step steps[MOST_STEPS + 1];
    guint n = list_steps(chart, explanation, target, steps);
    const char *names[MOST_STEPS + 4] = {target->n_known > 0 ? _("Mean baseline")
                                                             : _("Mean prediction")};
    TuttiAxis x = tutti_chart_make_output_axis(chart, target, explanation->output);
    double reached = explanation->start;
    TuttiPlot *plot;

    for (guint i = 0; i < n; i++)
        names[i + 1] = steps[i].name;
    names[n + 1] = _("Prediction");
    plot = tutti_chart_add_lines(chart, &x, names);
    for (guint i = 0; i <= n; reached += i < n ? steps[i].change : 0, i++)
        tutti_plot_add_guide(plot, TUTTI_INK_FAINT, reached, i, reached, i + 1);
    add_end(plot, target, TUTTI_INK_BASELINE, 0, reached = explanation->start);
    for (guint i = 0; i < n; reached += steps[i++].change) {
        TuttiInk ink = steps[i].is_rest      ? TUTTI_INK_BASELINE
                       : steps[i].change > 0 ? TUTTI_INK_ACCENT
                                             : TUTTI_INK_CONTRAST;

        tutti_plot_add_bar(plot, &(TuttiBar){{.ink = ink},
                                             i + 1,
                                             steps[i].change,
                                             reached,
                                             .text = steps[i].text,
                                             .tip = tutti_chart_print(
                                                 chart, "%s\n%s", steps[i].name, steps[i].text)});
    }
    add_end(plot, target, TUTTI_INK_TEXT, n + 1, explanation->end);
}

TuttiChart *
tutti_waterfall_chart_new(TuttiAnalysis *analysis, const TuttiEntry *entry, guint output,
                          TuttiTable *table, gsize row, const char *row_title, const TuttiRun *run,
                          GError **error)
{
    g_auto(TuttiRowExplanation) explanation = {0};
    /* Translators: %s is such as “Row 12”. */
    g_autofree char *title = g_strdup_printf(_("%s, step by step"), row_title);
    TuttiChart *chart;

    if (!tutti_explain_row(analysis, entry, output, table, row, &explanation, run, error))
        return NULL;
    chart = tutti_chart_begin(analysis, title);
    tutti_chart_take_subtitle(chart, tutti_finding_row(analysis, &explanation));
    draw(chart, &explanation, analysis->comparison->target);
    return chart;
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    gsize row = tutti_explained_row(analysis, view);
    g_autofree char *name = tutti_row_dup_title(analysis->join, row);

    return tutti_waterfall_chart_new(analysis, tutti_explained_entry(analysis, view),
                                     tutti_explained_class(analysis, view, TRUE), NULL, row, name,
                                     run, error);
}

const TuttiChartKind tutti_waterfall_chart = {
    .id = "waterfall",
    .title = N_("Why a row gets its prediction"),
    .help = N_("It starts at the mean baseline, and each of the row’s values pushes the prediction "
               "up or down by its Shapley value. The offset is how far the model’s own mean "
               "prediction lies from the baseline. The steps say what the model does, not what "
               "causes the outcome."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_ROW | TUTTI_USES_CLASS,
    .why_not = tutti_why_not_explained,
    .build = build,
};
