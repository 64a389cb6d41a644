#include "charts/kinds/ensembles/ensemble.h"

#include "engine/learners/trees/trees.h"
#include "present/findings.h"

#include <glib/gi18n-lib.h>

#define MOST_DOTTED_STEPS 25

gboolean
tutti_is_adaboost(const TuttiTrained *trained)
{
    return trained->recipe->learner == &tutti_learner_adaboost;
}

/* AdaBoost comes first among boosted members, since it has the most to show. */
static const TuttiTrained *
find_studied(const TuttiAnalysis *analysis, const char *name, TuttiFamily family)
{
    const TuttiTrained *natural = NULL;
    g_autoptr(GPtrArray) fits =
        analysis->trained != NULL ? tutti_analysis_list_fits(analysis) : NULL;

    for (guint i = 0; fits != NULL && i < fits->len; i++) {
        const TuttiTrained *trained = fits->pdata[i];

        if (tutti_recipe_family(trained->recipe) != family)
            continue;
        if (g_strcmp0(trained->recipe->name, name) == 0)
            return trained;
        if (natural == NULL || (tutti_is_adaboost(trained) && !tutti_is_adaboost(natural)))
            natural = trained;
    }
    return natural;
}

const TuttiTrained *
tutti_view_boosted(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return find_studied(analysis, view->boosted, TUTTI_FAMILY_BOOSTED);
}

const TuttiTrained *
tutti_view_bagged(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return find_studied(analysis, view->bagged, TUTTI_FAMILY_BAGGED);
}

const char *
tutti_why_not_studied(const TuttiAnalysis *analysis, TuttiFamily family, const char *otherwise)
{
    for (guint i = 0; analysis->trained != NULL && i < analysis->trained->len; i++)
        if (((TuttiTrained *)analysis->trained->pdata[i])->recipe->learner->family == family)
            return _("A model that learns the logarithm is not shown here, since its trees are in "
                     "other units. Train one on the target itself.");
    return otherwise;
}

static const char *
why_not_measured(const TuttiTrained *trained)
{
    return tutti_trained_peek_study(trained) == NULL ? _("This model has not been measured yet.")
                                                     : NULL;
}

const char *
tutti_why_not_boosted(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study;

    if (trained == NULL)
        return tutti_why_not_studied(analysis, TUTTI_FAMILY_BOOSTED,
                                     _("No boosted model has been trained."));
    study = tutti_trained_peek_study(trained);
    return study != NULL && study->n_steps == 0 ? _("Boosting stopped before its first round.")
                                                : why_not_measured(trained);
}

const char *
tutti_why_not_adaboost(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_boosted(analysis, view);

    if (reason == NULL && !tutti_is_adaboost(tutti_view_boosted(analysis, view)))
        return _("Only AdaBoost gives weights to rows and to rounds.");
    return reason;
}

const char *
tutti_why_not_bagged(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiTrained *trained = tutti_view_bagged(analysis, view);

    return trained == NULL ? tutti_why_not_studied(analysis, TUTTI_FAMILY_BAGGED,
                                                   _("No bagged model has been trained."))
                           : why_not_measured(trained);
}

TuttiChart *
tutti_ensemble_chart_begin(TuttiAnalysis *analysis, const TuttiTrained *trained, const char *title,
                           const char *finding)
{
    g_autofree char *heading =
        g_strdup_printf("%s · %s", title, tutti_analysis_title(analysis, trained->recipe->name));
    TuttiChart *chart = tutti_chart_begin(analysis, heading);

    tutti_chart_set_subtitle(chart, "%s", finding);
    tutti_chart_take_fold(
        chart, tutti_findings_join(
                   tutti_finding_mix(trained->recipe, tutti_trained_peek_study(trained)->n_steps),
                   tutti_finding_fold(trained->plan)));
    return chart;
}

TuttiInk
tutti_ensemble_ink(const TuttiAnalysis *analysis, const TuttiTrained *trained)
{
    const TuttiEntry *entry = tutti_comparison_find(analysis->comparison, trained->recipe->name);

    return entry != NULL ? tutti_entry_ink(entry) : TUTTI_INK_ACCENT;
}

TuttiInk
tutti_ensemble_spare_ink(const TuttiAnalysis *analysis, guint index)
{
    const GPtrArray *singles = analysis->comparison->singles;
    guint first = 0;

    for (guint i = 0; i < singles->len; i++)
        first = MAX(first, ((const TuttiEntry *)singles->pdata[i])->color + 1);
    return tutti_series_ink(first + index);
}

TuttiPlot *
tutti_ensemble_add_error_plot(TuttiChart *chart, const TuttiStudy *study)
{
    TuttiAxis x = {study->bagging != NULL ? _("Members") : _("Round"), .whole = TRUE};
    TuttiAxis y = {tutti_measure_title(study->measure),
                   .unit = study->measure == TUTTI_MEASURE_SHARE_WRONG ? TUTTI_UNIT_PERCENT
                                                                       : TUTTI_UNIT_NUMBER};
    const char *label = tutti_chart_print(chart, _("Baseline: %s"),
                                          tutti_study_format_error(study, study->baseline).text);
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &x, &y);

    tutti_plot_add_rule(
        plot, &(TuttiPlotRule){{label, TUTTI_INK_BASELINE, 1, .unlisted = TRUE, .far = TRUE},
                               TUTTI_RULE_HORIZONTAL,
                               study->baseline,
                               label});
    return plot;
}

void
tutti_ensemble_add_curve(TuttiPlot *plot, const TuttiStudy *study, TuttiCurve curve,
                         TuttiStyle style)
{
    if (tutti_study_has_curve(study, curve))
        tutti_plot_add_line(plot, &(TuttiLine){style, study->n_steps, .y = study->curves[curve],
                                               .dots = study->n_steps <= MOST_DOTTED_STEPS});
}

void
tutti_ensemble_mark_round(TuttiPlot *plot, const TuttiStudy *study, const TuttiView *view)
{
    guint round = tutti_study_step(study, view->round);
    TuttiStyle style = {_("Round shown"), TUTTI_INK_MUTED, .unlisted = TRUE};
    g_autofree char *text = g_strdup_printf(_("Round %u"), round);

    if (round < study->n_steps)
        tutti_plot_add_rule(plot, &(TuttiPlotRule){style, TUTTI_RULE_VERTICAL, round, text});
}
