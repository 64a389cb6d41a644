#include "charts/studies/ensemble.h"

#include "engine/studies/boosting.h"

#include <glib/gi18n-lib.h>

#define MOST_DOTTED_STEPS 25

/* AdaBoost comes first among boosted members, since it has the most to show. */
static const TuttiTrained *
find_studied(const TuttiAnalysis *analysis, const char *name, gboolean boosted)
{
    const TuttiTrained *natural = NULL;

    for (guint i = 0; analysis->trained != NULL && i < analysis->trained->len; i++) {
        const TuttiTrained *trained = analysis->trained->pdata[i];

        if (trained->study == NULL || (trained->study->boosting != NULL) != boosted)
            continue;
        if (g_strcmp0(trained->recipe->name, name) == 0)
            return trained;
        if (natural == NULL || (boosted && tutti_boosting_reweights(trained->study) &&
                                !tutti_boosting_reweights(natural->study)))
            natural = trained;
    }
    return natural;
}

const TuttiTrained *
tutti_view_boosted(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return find_studied(analysis, view->boosted, TRUE);
}

const TuttiTrained *
tutti_view_bagged(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return find_studied(analysis, view->bagged, FALSE);
}

const char *
tutti_why_not_boosted(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);

    if (trained == NULL)
        return _("No boosted model has been trained.");
    return trained->study->n_steps == 0 ? _("Boosting stopped before its first round.") : NULL;
}

const char *
tutti_why_not_adaboost(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_boosted(analysis, view);

    if (reason == NULL && !tutti_boosting_reweights(tutti_view_boosted(analysis, view)->study))
        return _("Only AdaBoost gives weights to rows and to rounds.");
    return reason;
}

const char *
tutti_why_not_bagged(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return tutti_view_bagged(analysis, view) == NULL ? _("No bagged model has been trained.")
                                                     : NULL;
}

TuttiChart *
tutti_ensemble_chart_begin(TuttiAnalysis *analysis, const TuttiTrained *trained, const char *title,
                           const char *finding)
{
    g_autofree char *heading = g_strdup_printf("%s · %s", title, trained->recipe->name);
    g_autofree char *fold = tutti_finding_fold(trained->study->plan);
    TuttiChart *chart = tutti_chart_begin(analysis, heading);

    tutti_chart_set_subtitle(chart, "%s %s", finding, fold);
    return chart;
}

TuttiInk
tutti_ensemble_ink(const TuttiAnalysis *analysis, const TuttiTrained *trained)
{
    const TuttiEntry *entry = tutti_comparison_find(analysis->comparison, trained->recipe->name);

    return entry != NULL ? tutti_entry_ink(entry) : TUTTI_INK_ACCENT;
}

TuttiPlot *
tutti_ensemble_add_error_plot(TuttiChart *chart, const TuttiStudy *study, gboolean from_zero)
{
    TuttiAxis x = {study->bagging != NULL ? _("Members") : _("Round"), .whole = TRUE};
    TuttiAxis y = {tutti_study_measure_title(study), .from_zero = from_zero};

    if (study->measure == TUTTI_MEASURE_SHARE_WRONG)
        y.unit = TUTTI_UNIT_PERCENT;
    return tutti_chart_add_plot(chart, NULL, &x, &y);
}

void
tutti_ensemble_add_curve(TuttiPlot *plot, const TuttiStudy *study, TuttiCurve curve,
                         TuttiStyle style)
{
    if (study->curves[curve] != NULL)
        tutti_plot_add_line(plot, &(TuttiLine){style, study->n_steps, .y = study->curves[curve],
                                               .dots = study->n_steps <= MOST_DOTTED_STEPS});
}

void
tutti_ensemble_add_baseline(TuttiPlot *plot, const TuttiStudy *study)
{
    TuttiStyle style = {_("Baseline"), TUTTI_INK_BASELINE, .variant = 1, .unlisted = TRUE};
    g_autofree char *text =
        g_strdup_printf(_("Baseline: %s"), tutti_study_format_error(study, study->baseline).text);

    tutti_plot_add_rule(plot, &(TuttiRule){style, TUTTI_RULE_HORIZONTAL, study->baseline, text});
}

void
tutti_ensemble_mark_round(TuttiPlot *plot, const TuttiStudy *study, const TuttiView *view)
{
    guint round = tutti_study_step(study, view->round);
    TuttiStyle style = {_("Round shown"), TUTTI_INK_MUTED, .unlisted = TRUE};

    if (round < study->n_steps)
        tutti_plot_add_rule(plot, &(TuttiRule){style, TUTTI_RULE_VERTICAL, round});
}
