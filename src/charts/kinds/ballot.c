#include "charts/kinds/ballot.h"

#include "charts/kinds/ballot-table.h"
#include "charts/kinds/kinds.h"
#include "present/changes.h"
#include "present/findings-ballot.h"

#define MOST_CLASSES 7

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_needs_voters(analysis, view);

    if (reason == NULL && view->row >= 0 &&
        tutti_comparison_position(analysis->comparison, view->row) < 0)
        return _("The chosen row has no ballot: it lacks a true value or a prediction.");
    return reason;
}

/* The chosen row's position, which is -1 where it is not scored; else the first on which the rules
 * disagree. */
static gssize
choose_position(const TuttiComparison *comparison, const TuttiView *view)
{
    g_autoptr(GArray) disputed = NULL;

    if (view->row >= 0)
        return tutti_comparison_position(comparison, view->row);
    disputed = tutti_disagreements_new(comparison);
    return disputed->len > 0 ? g_array_index(disputed, guint32, 0) : 0;
}

guint
tutti_view_rule(const TuttiComparison *comparison, const TuttiView *view)
{
    const char *names[] = {view->rule, view->member, "manual"};
    guint rule = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i] != NULL &&
            g_ptr_array_find(comparison->combined, tutti_comparison_find(comparison, names[i]),
                             &rule))
            return rule;
    g_ptr_array_find(comparison->combined, tutti_plain_combination(comparison), &rule);
    return rule;
}

static const char *
print_winner(TuttiChart *chart, const TuttiBallot *ballot, const TuttiEntry *entry)
{
    const TuttiTarget *target = ballot->comparison->target;
    gint32 label = entry->member->predictions.labels[ballot->position];
    const char *mark = target->n_known == 0                         ? "→"
                       : label == target->classes[ballot->position] ? "✓"
                                                                    : "✗";
    const char *name = target->class_names[label];

    for (guint i = 0; i < ballot->n_rules; i++)
        if (ballot->rules[i].entry == entry && ballot->rules[i].tie)
            name = tutti_chart_print(chart, _("%s (tie)"), name);
    return tutti_chart_print(chart, "%s %s", mark, name);
}

static void
add_shares(TuttiChart *chart, TuttiPlot *plot, const TuttiBallot *ballot, const GPtrArray *entries)
{
    const TuttiTarget *target = ballot->comparison->target;
    g_autoptr(GArray) classes = tutti_ballot_dup_classes(ballot, MOST_CLASSES);

    /* The legend lists the classes in the order in which they are stacked. */
    for (guint k = 0; k < classes->len; k++)
        tutti_chart_add_key(chart,
                            &(TuttiStyle){target->class_names[g_array_index(classes, guint, k)],
                                          tutti_class_ink(g_array_index(classes, guint, k))},
                            TUTTI_GLYPH_PATCH);
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        double base = 0;

        for (guint k = 0; k < classes->len; k++) {
            guint class = g_array_index(classes, guint, k);
            double share =
                tutti_predictions_probability(&entry->member->predictions, ballot->position, class);

            if (share > 0)
                tutti_plot_add_bar(plot,
                                   &(TuttiBar){{target->class_names[class], tutti_class_ink(class)},
                                               i,
                                               share,
                                               base,
                                               .text = tutti_format_percent(share).text,
                                               .text_inside = TRUE});
            base += share;
        }
        if (classes->len < target->n_classes && base < 1 - 1e-9)
            tutti_plot_add_bar(
                plot, &(TuttiBar){{_("Other classes"), TUTTI_INK_FAINT}, i, 1 - base, base});
        tutti_plot_add_bar(
            plot, &(TuttiBar){.at = i, .base = 1, .text = print_winner(chart, ballot, entry)});
    }
}

static void
add_values(TuttiChart *chart, TuttiPlot *plot, const TuttiBallot *ballot, const GPtrArray *entries)
{
    const TuttiTarget *target = ballot->comparison->target;

    if (target->n_known > 0)
        tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Actual value"), TUTTI_INK_TEXT},
                                                   TUTTI_RULE_VERTICAL,
                                                   target->values[ballot->position]});
    for (guint i = 0; i < entries->len; i++) {
        const TuttiEntry *entry = entries->pdata[i];
        double value = entry->member->predictions.values[ballot->position];

        tutti_plot_add_bar(plot,
                           &(TuttiBar){{NULL, tutti_entry_ink(entry), tutti_entry_shape(entry)},
                                       i,
                                       value,
                                       .dot = TRUE,
                                       .text = tutti_format_number(value).text});
    }
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    TuttiComparison *comparison = analysis->comparison;
    g_autoptr(TuttiBallot) ballot = tutti_ballot_new(comparison, choose_position(comparison, view));
    g_autofree char *row = tutti_row_dup_title(analysis->join, comparison->rows[ballot->position]);
    g_autofree char *title = g_strdup_printf(_("The ballot of %s"), row);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    TuttiChart *chart = tutti_chart_begin(analysis, title);
    gboolean of_classes = comparison->target->task == TUTTI_TASK_CLASSIFICATION;
    TuttiAxis shares = {_("Probability, or share of the vote"), .unit = TUTTI_UNIT_PERCENT,
                        .max = 1};
    TuttiAxis values = {tutti_chart_print_predicted(chart, comparison->target)};
    TuttiPlot *plot;

    tutti_chart_take_subtitle(chart, tutti_finding_truth(ballot));
    g_ptr_array_extend(entries, comparison->voters, NULL, NULL);
    g_ptr_array_extend(entries, comparison->combined, NULL, NULL);
    plot =
        tutti_chart_add_plot(chart, NULL, of_classes ? &shares : &values,
                             &(TuttiAxis){.categories = tutti_entries_list_titles(chart, entries)});
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{.ink = TUTTI_INK_FAINT},
                                               TUTTI_RULE_HORIZONTAL,
                                               comparison->voters->len - 0.5});
    if (of_classes)
        add_shares(chart, plot, ballot, entries);
    else
        add_values(chart, plot, ballot, entries);
    return chart;
}

const TuttiChartKind tutti_ballot_chart = {
    .id = "ballot",
    .title = N_("The ballot of a row"),
    .help = N_("Above the line is what each model says about one row; below it is what each rule "
               "makes of that. A hard vote counts only each model’s top class, while a soft vote "
               "adds up the probabilities, so the two can differ."),
    .panel = "voting",
    .uses = TUTTI_USES_ROW,
    .why_not = why_not,
    .build = build,
};

static TuttiChart *
build_arithmetic(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run,
                 GError **error)
{
    TuttiComparison *comparison = analysis->comparison;
    g_autoptr(TuttiBallot) ballot = tutti_ballot_new(comparison, choose_position(comparison, view));
    guint rule = tutti_view_rule(comparison, view);
    g_autofree char *row = tutti_row_dup_title(analysis->join, comparison->rows[ballot->position]);
    g_autofree char *title =
        g_strdup_printf("%s · %s", tutti_entry_title(ballot->rules[rule].entry), row);
    TuttiChart *chart = tutti_chart_begin(analysis, title);

    tutti_chart_take_subtitle(chart, tutti_finding_rule(ballot, rule));
    tutti_chart_add_ballot_table(chart, ballot, rule);
    return chart;
}

const TuttiChartKind tutti_arithmetic_chart = {
    .id = "arithmetic",
    .title = N_("The arithmetic of a rule"),
    .help = N_("Each model’s vote, probability or prediction is multiplied by its weight, and each "
               "column is added up. Weights that come from the true values were fitted without "
               "this row, so they can differ a little from those fitted on all rows."),
    .panel = "voting",
    .uses = TUTTI_USES_ROW | TUTTI_USES_MEMBER,
    .why_not = why_not,
    .build = build_arithmetic,
};
