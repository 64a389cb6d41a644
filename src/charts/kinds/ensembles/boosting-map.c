#include "charts/kinds/ensembles/ensemble.h"
#include "charts/kinds/ensembles/kinds.h"
#include "charts/kinds/ensembles/region-names.h"
#include "engine/inspect/slice.h"

#include <glib/gi18n-lib.h>

#define SECONDS_A_DAY 86400

static double
scale_of(const TuttiFeature *feature)
{
    return feature->date_part == TUTTI_DATE_DAYS ? SECONDS_A_DAY : 1;
}

static TuttiAxis
feature_axis(TuttiChart *chart, const TuttiFeature *feature, const TuttiSliceAxis *range)
{
    TuttiAxis axis = {feature->name, .min = range->min * scale_of(feature),
                      .max = range->max * scale_of(feature)};

    if (feature->date_part == TUTTI_DATE_DAYS)
        axis.unit = TUTTI_UNIT_DATE;
    if (feature->numbers == NULL && feature->n_levels > 0)
        axis.categories = memcpy(tutti_chart_alloc(chart, feature->n_levels + 1, sizeof(char *)),
                                 feature->levels, feature->n_levels * sizeof(char *));
    return axis;
}

static void
rescale(double *values, gsize n, const TuttiFeature *feature)
{
    for (gsize i = 0; i < n; i++)
        values[i] *= scale_of(feature);
}

static void
add_dots(TuttiPlot *plot, const TuttiStudy *study, const TuttiSlice *slice)
{
    const TuttiTarget *target = study->plan->train->target;
    TuttiPoints points = {
        .style = {target->n_classes == 0 ? _("Training rows") : NULL, TUTTI_INK_MUTED,
                  .pale = target->n_classes == 0},
        .n = slice->n_dots,
        .x = slice->dot_x,
        .y = slice->dot_y,
        .rows = tutti_study_shares_rows(study) ? slice->rows : NULL,
        .sizes = slice->times_even,
        .size_title = _("Weight (1 is an even share)"),
        .groups = slice->classes,
        .group_names = (const char *const *)target->class_names,
    };

    tutti_plot_add_points(plot, &points);
}

static void
plot_regions(TuttiChart *chart, const TuttiStudy *study, TuttiSlice *slice)
{
    const TuttiDataset *train = study->plan->train;
    TuttiAxis x = feature_axis(chart, &train->features[slice->x.feature], &slice->x);
    TuttiAxis y = feature_axis(chart, &train->features[slice->y.feature], &slice->y);
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &x, &y);
    gsize n_cells = (gsize)slice->x.n_cells * slice->y.n_cells;
    g_autofree gint32 *classes = g_new(gint32, n_cells);

    for (gsize i = 0; i < n_cells; i++)
        classes[i] = slice->answers[i];
    tutti_plot_add_cells(
        plot, &(TuttiCells){_("Predicted class"), slice->x.n_cells, slice->y.n_cells, x.min, x.max,
                            y.min, y.max, .groups = classes,
                            .group_names = (const char *const *)train->target->class_names});
    rescale(slice->dot_y, slice->n_dots, &train->features[slice->y.feature]);
    add_dots(plot, study, slice);
    tutti_plot_name_regions(plot, slice, train->target, &x, &y);
}

static void
plot_fit(TuttiChart *chart, const TuttiStudy *study, const TuttiSlice *slice, TuttiInk ink)
{
    const TuttiDataset *train = study->plan->train;
    const TuttiFeature *feature = &train->features[slice->x.feature];
    TuttiAxis x = feature_axis(chart, feature, &slice->x);
    TuttiAxis y = {train->target->name, .min = slice->y.min, .max = slice->y.max};
    TuttiPlot *plot = tutti_chart_add_plot(chart, NULL, &x, &y);
    g_autofree double *places = g_new(double, slice->x.n_cells);

    for (guint i = 0; i < slice->x.n_cells; i++)
        places[i] = tutti_slice_axis_at(&slice->x, i) * scale_of(feature);
    add_dots(plot, study, slice);
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Mean"), TUTTI_INK_BASELINE, .variant = 1},
                                               TUTTI_RULE_HORIZONTAL,
                                               slice->mean});
    tutti_plot_add_line(plot, &(TuttiLine){{_("Prediction so far"), ink},
                                           slice->x.n_cells,
                                           places,
                                           slice->answers,
                                           .dots = feature->numbers == NULL});
}

static char *
explain(const TuttiStudy *study, const TuttiSlice *slice)
{
    g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
    g_autofree char *held =
        g_strdup_printf(_("Other features are averaged over %u rows."), slice->n_averaged);
    g_autofree char *sample = g_strdup_printf(
        slice->times_even != NULL
            ? g_dngettext(GETTEXT_PACKAGE,
                          "Dots are %s random training row and the heaviest, sized by weight.",
                          "Dots are %s random training rows and the heaviest, sized by weight.",
                          slice->n_sampled)
            : g_dngettext(GETTEXT_PACKAGE, "Dots are %s random training row.",
                          "Dots are %s random training rows.", slice->n_sampled),
        tutti_format_count(slice->n_sampled).text);
    g_auto(GStrv) all = NULL;

    if (slice->n_sampled < study->split.train.n)
        g_strv_builder_add(sentences, sample);
    else
        g_strv_builder_add(sentences, slice->times_even != NULL
                                          ? _("Dots are the training rows, sized by weight.")
                                          : _("Dots are the training rows."));
    if (slice->x.jitter > 0 || slice->y.jitter > 0)
        g_strv_builder_add(sentences, _("Equal values are spread out."));
    if (slice->n_averaged > 0)
        g_strv_builder_add(sentences, held);
    all = g_strv_builder_end(sentences);
    return g_strjoinv(" ", all);
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiTrained *trained = tutti_view_boosted(analysis, view);
    const TuttiStudy *study = tutti_trained_peek_study(trained);
    gboolean of_classes = study->plan->train->target->n_classes > 0;
    guint round = tutti_study_step(study, view->round), x, y;
    g_autofree char *title = g_strdup_printf(
        of_classes ? _("Decision regions after round %u") : _("The fit after round %u"), round);
    g_autofree char *finding = NULL;
    g_auto(TuttiSlice) slice = {0};
    TuttiChart *chart;

    tutti_slice_choose_features(study, view->feature_x, view->feature_y, &x, &y);
    slice = tutti_slice(study, round, x, y, run);
    if (!tutti_run_check(run, error))
        return NULL;
    finding = explain(study, &slice);
    chart = tutti_ensemble_chart_begin(analysis, trained, title, finding);
    rescale(slice.dot_x, slice.n_dots, &study->plan->train->features[x]);
    if (of_classes)
        plot_regions(chart, study, &slice);
    else
        plot_fit(chart, study, &slice, tutti_ensemble_ink(analysis, trained));
    return chart;
}

const TuttiChartKind tutti_boosting_map_chart = {
    .id = "boosting-map",
    .title = N_("The ensemble so far"),
    .help = N_("What the rounds so far predict along the chosen features, under the training rows. "
               "AdaBoost makes the rows it gets wrong heavier, so the next round attends to them."),
    .panel = "boosting",
    .uses = TUTTI_USES_ENSEMBLE | TUTTI_USES_ROUND | TUTTI_USES_FEATURES,
    .studied = tutti_view_boosted,
    .why_not = tutti_why_not_boosted,
    .build = build,
};
