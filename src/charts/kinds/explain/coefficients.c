#include "engine/inspect/explain/coefficients.h"
#include "charts/kinds/explain/kinds.h"

#define MOST_BARS 20

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_explained(analysis, view);

    if (reason == NULL && !tutti_entry_is_linear(analysis, tutti_explained_entry(analysis, view)))
        return _("Only a linear model of the target itself, not of its logarithm, has coefficients "
                 "here.");
    return reason;
}

static const char *
print_name(TuttiChart *chart, const TuttiFeature *feature, const TuttiCoefficient *coefficient)
{
    if (coefficient->is_slope)
        return feature->name;
    return tutti_chart_print(chart, "%s = %s", feature->name,
                             coefficient->code >= 0 ? feature->levels[coefficient->code]
                                                    : _("missing"));
}

static const char *
print_value(TuttiChart *chart, const TuttiFeatureSchema *feature,
            const TuttiCoefficient *coefficient)
{
    const char *sign = coefficient->value < 0 ? "−" : "+";
    TuttiFigure size = tutti_format_number(fabs(coefficient->value));

    if (!coefficient->is_slope)
        return tutti_chart_print(chart, "%s%s", sign, size.text);
    /* Translators: a sign, a number, and a unit such as kg. */
    return tutti_chart_print(chart, _("%1$s%2$s per %3$s"), sign, size.text,
                             feature->date_part == TUTTI_DATE_DAYS ? _("day")
                             : feature->notation.unit != NULL && !feature->notation.is_share
                                 ? feature->notation.unit
                                 : _("unit"));
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTarget *target = analysis->comparison->target;
    const TuttiEntry *entry = tutti_explained_entry(analysis, view);
    const TuttiPlan *plan = tutti_analysis_find_trained(analysis, entry->member->name)->plan;
    guint output = tutti_explained_class(analysis, view, FALSE), n;
    g_autoptr(GArray) coefficients =
        tutti_entry_dup_coefficients(analysis, entry, output, run, error);
    g_autofree char *title = g_strdup_printf(_("The coefficients of %s"), tutti_entry_title(entry));
    const char *names[MOST_BARS + 1] = {NULL};
    const TuttiCoefficient *all;
    TuttiChart *chart;
    TuttiPlot *plot;
    TuttiAxis x = {_("Effect of one standard deviation, or of the category")};

    if (coefficients == NULL)
        return NULL;
    all = (const TuttiCoefficient *)coefficients->data;
    n = MIN(coefficients->len, MOST_BARS);
    chart = tutti_chart_begin(analysis, title);
    tutti_chart_take_subtitle(
        chart, tutti_findings_join(target->n_classes > 0
                                       ? g_strdup_printf(_("The figures are in log-odds of “%s”. A "
                                                           "category counts from the average row."),
                                                         target->class_names[output])
                                       : g_strdup_printf(_("The figures are in the units of %s. A "
                                                           "category counts from the average row."),
                                                         target->name),
                                   tutti_finding_top(n, coefficients->len)));
    for (guint i = 0; i < n; i++)
        names[i] = print_name(chart, &plan->train->features[all[i].feature], &all[i]);
    plot = tutti_chart_add_plot(chart, NULL, &x, &(TuttiAxis){.categories = names});
    for (guint i = 0; i < n; i++) {
        const char *text = print_value(chart, &plan->schema->features[all[i].feature], &all[i]);

        tutti_plot_add_bar(
            plot, &(TuttiBar){{.ink = all[i].effect > 0 ? TUTTI_INK_ACCENT : TUTTI_INK_CONTRAST},
                              i,
                              all[i].effect,
                              .text = text,
                              .tip = tutti_chart_print(chart, "%s\n%s", names[i], text)});
    }
    return chart;
}

const TuttiChartKind tutti_coefficients_chart = {
    .id = "coefficients",
    .title = N_("A linear model’s coefficients"),
    .help =
        N_("Each figure is what one unit more of a column adds to the prediction of the model "
           "trained on all rows, while the other columns stay as they are. The bars are for one "
           "standard deviation instead, so that columns in different units can be compared."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_CLASS,
    .why_not = why_not,
    .build = build,
};
