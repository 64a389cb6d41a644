#include "engine/analysis/what-if.h"
#include "charts/kinds/explain/kinds.h"
#include "charts/model.h"
#include "engine/analysis/over-time.h"

/* The axis reaches this many standard deviations from the mean, so that it holds still. */
#define STEADY_REACH 1.5
#define MOST_NAMED_CHANGES 3

/* “age = 30, sex = male”; NULL where nothing is changed. */
static char *
list_changes(const TuttiTable *table, const char *changes, gsize row)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint n = 0;

    for (guint i = 0; i < table->n_columns; i++) {
        g_autofree char *cell = tutti_what_if_dup_text(changes, row, table->columns[i].name);

        if (cell != NULL && ++n <= MOST_NAMED_CHANGES)
            g_string_append_printf(text, "%s%s = %s", n > 1 ? ", " : "", table->columns[i].name,
                                   *cell != '\0' ? cell : _("missing"));
    }
    return n > 0 ? g_strconcat(text->str, n > MOST_NAMED_CHANGES ? ", …" : NULL, NULL) : NULL;
}

static char *
dup_finding(const TuttiTarget *target, guint output, const TuttiWhatIfAnswer *answer,
            const char *changed)
{
    g_autofree char *now = tutti_finding_answer(answer->entry, target, output, answer->after);
    TuttiFigure before = tutti_format_output(target, answer->before);

    if (changed == NULL)
        /* Translators: %s is such as “forest predicts 12.5”. */
        return g_strdup_printf(_("%s. Change a value to see every model move."), now);
    if (answer->after == answer->before)
        return g_strdup_printf(_("With %1$s, %2$s, as before."), changed, now);
    if (answer->label_after == answer->label_before)
        return g_strdup_printf(_("With %1$s, %2$s instead of %3$s."), changed, now, before.text);
    return g_strdup_printf(_("With %1$s, %2$s instead of %3$s, and its answer turns to “%4$s”."),
                           changed, now, before.text, target->class_names[answer->label_after]);
}

static void
add_answer(TuttiChart *chart, TuttiPlot *plot, const TuttiTarget *target,
           const TuttiWhatIfAnswer *answer, guint place)
{
    TuttiStyle style = {NULL, tutti_entry_ink(answer->entry), tutti_entry_shape(answer->entry)};
    const char *text =
        tutti_chart_print(chart, "%s", tutti_format_output(target, answer->after).text);
    gboolean has_fallen = answer->after < answer->before;

    /* The figures follow whichever dot is further right. */
    if (answer->after != answer->before) {
        text = tutti_chart_print(chart, "%s → %s", tutti_format_output(target, answer->before).text,
                                 text);
        tutti_plot_add_guide(plot, style.ink, answer->before, place, answer->after, place);
        tutti_plot_add_bar(plot, &(TuttiBar){{_("As the row is"), TUTTI_INK_FAINT},
                                             place,
                                             answer->before,
                                             .text = has_fallen ? text : NULL,
                                             .dot = TRUE});
    }
    tutti_plot_add_bar(plot, &(TuttiBar){style, place, answer->after,
                                         .text = has_fallen ? NULL : text, .dot = TRUE});
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiComparison *comparison = analysis->comparison;
    const TuttiTarget *target = comparison->target;
    gsize row = tutti_explained_row(analysis, view);
    guint output = tutti_explained_class(analysis, view, TRUE);
    g_autoptr(GArray) answers = tutti_what_if_ask(analysis, row, view->what_if, output, run, error);
    g_autofree char *name = tutti_row_dup_title(analysis->join, row);
    g_autofree char *title = g_strdup_printf(_("%s: what if it were different"), name);
    g_autofree char *changed =
        list_changes(tutti_analysis_feature_table(analysis), view->what_if, row);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    TuttiChart *chart;
    TuttiPlot *plot;
    TuttiAxis x;

    if (answers == NULL)
        return NULL;
    chart = tutti_chart_begin(analysis, title);
    for (guint i = 0; i < answers->len; i++) {
        const TuttiWhatIfAnswer *answer = &g_array_index(answers, TuttiWhatIfAnswer, i);

        g_ptr_array_add(entries, (gpointer)answer->entry);
        if (answer->entry == tutti_explained_entry(analysis, view))
            tutti_chart_take_subtitle(chart, dup_finding(target, output, answer, changed));
    }
    x = tutti_chart_make_output_axis(chart, target, output);
    if (target->n_classes > 0)
        x.max = 1;
    plot = tutti_chart_add_lines(chart, &x, tutti_entries_list_titles(chart, entries));
    if (comparison->baseline != NULL) {
        double mean = tutti_comparison_mean_output(comparison, output);

        tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Mean baseline"), TUTTI_INK_BASELINE, 1},
                                                   TUTTI_RULE_VERTICAL,
                                                   mean});
        for (int side = -1; target->n_classes == 0 && side <= 1; side += 2)
            tutti_scale_include(&plot->x, mean + side * STEADY_REACH * sqrt(comparison->variance));
    }
    for (guint i = 0; i < answers->len; i++)
        add_answer(chart, plot, target, &g_array_index(answers, TuttiWhatIfAnswer, i), i);
    return chart;
}

const TuttiChartKind tutti_what_if_chart = {
    .id = "what-if",
    .title = N_("What if a row were different"),
    .help = N_("What each model and each vote would answer if the row had the changed values. It "
               "shows how the models react, not what would really happen: they may never have seen "
               "such a row."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_ROW | TUTTI_USES_CLASS | TUTTI_USES_WHAT_IF,
    .why_not = tutti_why_not_explained,
    .build = build,
};
