#include "engine/analysis/regions.h"
#include "charts/kinds/diagnosis/kinds.h"
#include "charts/kinds/diagnosis/slice-plot.h"
#include "engine/analysis/explained.h"
#include "present/findings-diagnosis.h"
#include "present/findings-ensembles.h"
#include "present/findings.h"
#include "present/score-text.h"

#define ROW_HEIGHT 142
#define PLOTS_A_ROW 4

static TuttiFigure
format_score(const TuttiRegions *regions, double score)
{
    return tutti_format_metric(
        NULL, regions->slice.classes != NULL ? TUTTI_METRIC_ACCURACY : TUTTI_METRIC_R2, score);
}

static char *
describe_best(const TuttiRegions *regions)
{
    const TuttiRegionMap *maps = (const TuttiRegionMap *)regions->maps->data, *best = maps;
    const TuttiSlice *slice = &regions->slice;
    g_autofree char *along = slice->y.feature == NULL
                                 ? g_strdup(slice->x.feature->name)
                                 /* Translators: two columns. */
                                 : g_strdup_printf(C_("columns", "%1$s and %2$s"),
                                                   slice->x.feature->name, slice->y.feature->name);

    for (guint i = 1; i < regions->maps->len; i++)
        best = maps[i].fit.held_out > best->fit.held_out ? &maps[i] : best;
    return g_strdup_printf(
        slice->classes != NULL ? _("From %1$s alone, %2$s does best, with %3$s right.")
                               : _("From %1$s alone, %2$s does best, with an R² of %3$s."),
        along, tutti_entry_title(best->entry), format_score(regions, best->fit.held_out).text);
}

static char *
describe_votes(const TuttiRegions *regions)
{
    if (regions->contested == NULL)
        return NULL;
    if (regions->contested_share == 0)
        return g_strdup(_("The votes agree everywhere."));
    return g_strdup_printf(_("The votes differ on %s of the area."),
                           tutti_format_percent(regions->contested_share).text);
}

static char *
describe_method(const TuttiAnalysis *analysis, const TuttiRegions *regions)
{
    const TuttiComparison *comparison = analysis->comparison;
    gboolean has_votes = regions->maps->len > regions->n_members;
    char *text = tutti_finding_slice_model(&regions->slice, regions->n_refitted);

    if (has_votes && regions->n_refitted > 0)
        text = tutti_findings_join(text, g_strdup(_("The votes keep their weights.")));
    if (regions->slice.n_dots < regions->n_rows)
        text = tutti_findings_join(text,
                                   g_strdup_printf(_("Dots: %1$s of the %2$s rows."),
                                                   tutti_format_count(regions->slice.n_dots).text,
                                                   tutti_format_count(regions->n_rows).text));
    if (regions->n_members < comparison->singles->len)
        text = tutti_findings_join(text,
                                   g_strdup_printf(_("Models shown: %1$u of %2$u."),
                                                   regions->n_members, comparison->singles->len));
    if (!has_votes && comparison->combined->len > 0)
        text = tutti_findings_join(
            text,
            g_strdup(_("Imported models cannot be drawn, nor can votes that they take part in.")));
    return tutti_findings_join(text, tutti_finding_fold(analysis->plan));
}

static TuttiChart *
build(TuttiAnalysis *analysis, const TuttiView *view, const TuttiRun *run, GError **error)
{
    const TuttiDataset *train = analysis->plan->train;
    gboolean of_classes = train->target->n_classes > 0;
    TuttiFeaturePair shown = tutti_slice_choose_features(
        train, tutti_analysis_natural_features(analysis), view->feature_x, view->feature_y);
    g_autoptr(TuttiRegions) regions =
        tutti_regions_new(analysis, shown, tutti_explained_entry(analysis, view), run, error);
    TuttiChart *chart;

    if (regions == NULL)
        return NULL;
    chart = tutti_chart_begin(analysis, of_classes ? _("Decision regions") : _("Fitted curves"));
    for (guint i = 0; i < regions->maps->len; i++) {
        const TuttiRegionMap *map = &g_array_index(regions->maps, TuttiRegionMap, i);
        const char *name = tutti_entry_title(map->entry);
        gboolean is_hatched = i >= regions->n_members && regions->contested_share > 0;
        TuttiSliceLook look = {name,
                               {name, tutti_entry_ink(map->entry), .unlisted = TRUE},
                               is_hatched ? regions->contested : NULL};
        /* Translators: under a small plot's title, so keep these short. The dots' figure is the
         * share of them that lie in their own class's region. */
        const char *format =
            of_classes ? _("%1$s of dots · %2$s held out") : _("R² %1$s on dots · %2$s held out");

        tutti_plot_set_caption(tutti_chart_add_slice(chart, &regions->slice, &map->fit, &look),
                               tutti_chart_print(chart, format,
                                                 format_score(regions, map->fit.on_dots).text,
                                                 format_score(regions, map->fit.held_out).text));
    }
    tutti_chart_share_axes(chart, TRUE, TRUE);
    tutti_chart_set_plot_height(chart, ROW_HEIGHT *
                                           MAX(ceil((double)regions->maps->len / PLOTS_A_ROW), 2));
    tutti_chart_take_subtitle(
        chart, tutti_findings_stack(
                   describe_best(regions),
                   tutti_findings_join(
                       g_strdup_printf(_("Held-out rows: %s."),
                                       tutti_format_count(regions->slice.held_out.rows.n).text),
                       describe_votes(regions))));
    tutti_chart_take_caption(chart, describe_method(analysis, regions));
    return chart;
}

static const char *
why_not(const TuttiAnalysis *analysis, const TuttiView *view)
{
    return analysis->trained->len == 0
               ? _("This chart trains each model again on the columns that it shows, which a model "
                   "file or imported predictions do not allow. Train a model here first.")
               : NULL;
}

const TuttiChartKind tutti_regions_chart = {
    .id = "regions",
    .title = N_("Regions and curves"),
    .help =
        N_("What each model and each vote predicts along the chosen columns. A model of more "
           "columns cannot be drawn truly, so each is fitted again on these alone. Under its "
           "name are the share of the dots in their own class’s region, or the R² of its curve, "
           "and the same for held-out rows."),
    .panel = "explain",
    .uses = TUTTI_USES_MEMBER | TUTTI_USES_FEATURES,
    .why_not = why_not,
    .build = build,
};
