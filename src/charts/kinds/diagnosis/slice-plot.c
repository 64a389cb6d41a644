#include "charts/kinds/diagnosis/slice-plot.h"

#include "engine/base/format.h"
#include "engine/base/sum.h"

#include <glib/gi18n-lib.h>

#define SECONDS_A_DAY 86400

static double
scale_of(const TuttiSliceAxis *axis)
{
    return axis->feature != NULL && axis->feature->date_part == TUTTI_DATE_DAYS ? SECONDS_A_DAY : 1;
}

static TuttiAxis
make_axis(TuttiChart *chart, const TuttiSliceAxis *range, const TuttiTarget *target)
{
    const TuttiFeature *feature = range->feature;
    const char *const *names =
        feature != NULL ? feature->levels : (const char *const *)target->class_names;
    TuttiAxis axis = {feature != NULL ? feature->name : target->name,
                      .min = range->min * scale_of(range), .max = range->max * scale_of(range)};
    gsize n_names = (gsize)(range->max - range->min);

    if (scale_of(range) > 1)
        axis.unit = TUTTI_UNIT_DATE;
    if (names != NULL && (feature == NULL || feature->n_levels > 0))
        axis.categories = memcpy(tutti_chart_alloc(chart, n_names + 1, sizeof(char *)), names,
                                 n_names * sizeof(char *));
    return axis;
}

static double *
dup_scaled(const double *places, gsize n, const TuttiSliceAxis *axis)
{
    double *scaled = g_new(double, n + 1);

    for (gsize i = 0; i < n; i++)
        scaled[i] = places[i] * scale_of(axis);
    return scaled;
}

/* With a test file, the dots are no rows of the join's table. */
static void
add_dots(TuttiPlot *plot, const TuttiSlice *slice)
{
    const TuttiTarget *target = slice->plan->train->target;
    g_autofree double *x = dup_scaled(slice->dot_x, slice->n_dots, &slice->x);
    g_autofree double *y = dup_scaled(slice->dot_y, slice->n_dots, &slice->y);
    TuttiPoints points = {
        .style = {target->n_classes == 0 ? C_("dots in a legend", "Rows") : NULL, TUTTI_INK_MUTED,
                  .pale = target->n_classes == 0},
        .n = slice->n_dots,
        .x = x,
        .y = y,
        .rows = slice->plan->train == slice->plan->scored ? slice->rows : NULL,
        .sizes = slice->sizes,
        .size_title = _("Weight (1 is an even share)"),
        .groups = slice->classes,
        .group_names = (const char *const *)target->class_names,
    };

    tutti_plot_add_points(plot, &points);
}

static void
add_curve(TuttiPlot *plot, const TuttiSlice *slice, const TuttiSliceFit *fit, TuttiStyle style)
{
    const TuttiTarget *target = slice->plan->train->target;
    g_autofree double *places = g_new(double, slice->x.n_cells);

    for (guint i = 0; i < slice->x.n_cells; i++)
        places[i] = tutti_slice_axis_at(&slice->x, i) * scale_of(&slice->x);
    tutti_plot_add_rule(plot, &(TuttiPlotRule){{_("Mean"), TUTTI_INK_BASELINE, .variant = 1},
                                               TUTTI_RULE_HORIZONTAL,
                                               tutti_moments(target->values, target->n_rows).mean});
    tutti_plot_add_line(plot, &(TuttiLine){style, slice->x.n_cells, places,
                                           fit->answers->predictions.values,
                                           .dots = slice->x.feature->numbers == NULL});
}

TuttiPlot *
tutti_chart_add_slice(TuttiChart *chart, const TuttiSlice *slice, const TuttiSliceFit *fit,
                      const TuttiSliceLook *look)
{
    const TuttiTarget *target = slice->plan->train->target;
    TuttiAxis x = make_axis(chart, &slice->x, target), y = make_axis(chart, &slice->y, target);
    TuttiPlot *plot = tutti_chart_add_plot(chart, look->title, &x, &y);
    TuttiCells cells = {_("Predicted class"),
                        slice->x.n_cells,
                        slice->y.n_cells,
                        x.min,
                        x.max,
                        y.min,
                        y.max,
                        .groups = fit->answers->predictions.labels,
                        .group_names = (const char *const *)target->class_names};

    if (target->n_classes > 0)
        tutti_plot_add_cells(plot, &cells);
    if (look->contested != NULL)
        tutti_plot_add_hatching(plot, &(TuttiStyle){_("The votes differ"), TUTTI_INK_MUTED},
                                cells.n_x, cells.n_y, look->contested);
    add_dots(plot, slice);
    if (target->n_classes == 0)
        add_curve(plot, slice, fit, look->curve);
    else if (look->title == NULL)
        tutti_plot_name_regions(plot, slice, &cells);
    return plot;
}

char *
tutti_finding_slice_model(const TuttiSlice *slice, gsize n_refitted)
{
    if (n_refitted == 0)
        return g_strdup(_("There are no other features, so nothing is refitted."));
    if (slice->y.feature == NULL)
        return g_strdup_printf(
            _("Refitted on %1$s alone, with %2$s rows, so as to match the dots."),
            slice->x.feature->name, tutti_format_count(n_refitted).text);
    return g_strdup_printf(
        _("Refitted on %1$s and %2$s alone, with %3$s rows, so as to match the dots."),
        slice->x.feature->name, slice->y.feature->name, tutti_format_count(n_refitted).text);
}
