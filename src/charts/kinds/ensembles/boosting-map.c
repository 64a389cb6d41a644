#include "charts/kinds/diagnosis/slice-plot.h"
#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "charts/kinds/kinds.h"
#include "engine/inspect/boosting-slice.h"
#include "present/findings.h"
#include "present/score-text.h"

#define PLOT_HEIGHT 275

typedef struct {
    const TuttiTrained *trained;
    TuttiFeaturePair shown;
} Narrowing;

static gpointer
narrow(gconstpointer data, const TuttiRun *run, GError **error)
{
    const Narrowing *self = data;

    return tutti_boosting_dup_narrowed(tutti_trained_peek_study(self->trained),
                                       self->trained->recipe, self->shown, run, error);
}

/* It is kept, since playing the rounds asks for it many times a second. */
static const TuttiBoosted *
find_model(TuttiAnalysis *analysis, const Narrowing *narrowing, const TuttiRun *run, GError **error)
{
    g_autofree char *key = g_strdup_printf("narrowed/%u/%u/%s", narrowing->shown.x,
                                           narrowing->shown.y, narrowing->trained->recipe->name);
    const TuttiModel *model = tutti_memo_get(analysis->memo, key, narrow, narrowing,
                                             (GDestroyNotify)tutti_model_unref, run, error);

    return model != NULL ? tutti_boosted_from_model(model) : NULL;
}

static char *
describe_scores(const TuttiSlice *slice, const TuttiSliceFit *fit)
{
    if (slice->classes == NULL)
        return g_strdup_printf(
            _("The curve has an R² of %1$s on the dots, and of %2$s on held-out rows."),
            tutti_format_metric(NULL, TUTTI_METRIC_R2, fit->on_dots).text,
            tutti_format_metric(NULL, TUTTI_METRIC_R2, fit->held_out).text);
    return g_strdup_printf(
        _("%1$s of the dots lie in their own class’s region, and %2$s of held-out rows do."),
        tutti_format_percent(fit->on_dots).text, tutti_format_percent(fit->held_out).text);
}

static char *
describe_dots(const TuttiStudy *study, const TuttiSlice *slice)
{
    char *dots =
        slice->n_dots < study->split.train.n
            ? g_strdup_printf(slice->sizes != NULL
                                  ? _("Dots: %1$s of the %2$s training rows, sized by weight.")
                                  : _("Dots: %1$s of the %2$s training rows."),
                              tutti_format_count(slice->n_dots).text,
                              tutti_format_count(study->split.train.n).text)
            : g_strdup(slice->sizes != NULL ? _("Dots: the training rows, sized by weight.")
                                            : _("Dots: the training rows."));

    return tutti_findings_join(dots, slice->x.jitter > 0 || slice->y.jitter > 0
                                         ? g_strdup(_("Equal values are spread out."))
                                         : NULL);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    TuttiFeaturePair shown = tutti_slice_choose_features(
        study->plan->train, study->boosting->natural_features, view->feature_x, view->feature_y);
    const TuttiBoosted *model = find_model(analysis, &(Narrowing){trained, shown}, run, error);
    guint round = tutti_study_step(study, view->round);
    g_autofree char *title = NULL, *finding = NULL;
    g_auto(TuttiSliceFit) fit = {0};
    g_auto(TuttiSlice) slice = {0};
    TuttiChart *chart;

    if (model == NULL)
        return NULL;
    slice = tutti_boosting_slice(study, model, shown, round, &fit, run);
    if (!tutti_run_check(run, error))
        return NULL;
    title = g_strdup_printf(model->n_classes > 0 ? _("Decision regions after round %u")
                                                 : _("The fit after round %u"),
                            round);
    finding = describe_scores(&slice, &fit);
    if (model != study->boosting->boosted)
        finding = tutti_findings_join(
            tutti_finding_slice_model(&slice, study->boosting->shown.rows.n), finding);
    if (model->n_rounds < round)
        finding = tutti_findings_join(
            finding,
            g_strdup_printf(_("Refitted so, boosting stops after round %u."), model->n_rounds));
    chart = tutti_ensemble_chart_begin(analysis, trained, title, finding);
    tutti_chart_take_caption(chart, describe_dots(study, &slice));
    tutti_chart_set_plot_height(chart, PLOT_HEIGHT);
    tutti_chart_add_slice(chart, &slice, &fit,
                          &(TuttiSliceLook){.curve = {_("Prediction so far"),
                                                      tutti_ensemble_ink(analysis, trained)}});
    return chart;
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    const char *reason = tutti_why_not_boosted(analysis, view);

    return reason == NULL && tutti_view_boosted(analysis, view)->file != NULL
               ? _("This chart needs a model that was trained here.")
               : reason;
}

const TuttiChartKind tutti_boosting_map_chart = {
    .id = "boosting-map",
    .title = N_("The ensemble so far"),
    .help = N_("What the rounds so far predict along the chosen features, under the training rows. "
               "AdaBoost makes the rows it gets wrong heavier, so the next round attends to them."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND | TUTTI_USES_FEATURES,
    .studied = tutti_view_boosted,
    .why_not = why_not,
    .build = build,
};
