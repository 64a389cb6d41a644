#include "engine/metrics/curves.h"

#include "engine/metrics/ranking.h"

#include <math.h>

/* A curve is kept to within one part in this many of the chart's side. */
#define CURVE_STEPS 2000

double *
tutti_residuals_new(const TuttiTarget *target, const TuttiPredictions *predictions)
{
    double *residuals = g_new(double, MAX(target->n_rows, 1));

    for (gsize row = 0; row < target->n_rows; row++)
        residuals[row] = target->values[row] - predictions->values[row];
    return residuals;
}

TuttiConfusion
tutti_confusion(const TuttiTarget *target, const TuttiPredictions *predictions)
{
    gsize n = target->n_classes;
    TuttiConfusion self = {g_new0(double, n *n), g_new0(double, n *n)};
    g_autofree double *totals = g_new0(double, n);

    for (gsize row = 0; row < target->n_rows; row++) {
        self.counts[target->classes[row] * n + predictions->labels[row]]++;
        totals[target->classes[row]]++;
    }
    for (gsize i = 0; i < n * n; i++)
        self.shares[i] = self.counts[i] / MAX(totals[i / n], 1);
    return self;
}

void
tutti_confusion_clear(TuttiConfusion *self)
{
    g_free(self->counts);
    g_free(self->shares);
}

static GArray *
new_curve(void)
{
    return g_array_new(FALSE, TRUE, sizeof(TuttiCurvePoint));
}

static TuttiCurvePoint *
point_at(GArray *curve, guint index)
{
    return &g_array_index(curve, TuttiCurvePoint, index);
}

GArray *
tutti_threshold_curve(const TuttiTarget *target, const TuttiPredictions *predictions,
                      guint class_index, TuttiCurveKind kind)
{
    g_autoptr(TuttiRanking) ranking = tutti_ranking_new(target, predictions, class_index);
    g_autoptr(GArray) steps = tutti_ranking_trace(ranking);
    TuttiActions none = g_array_index(steps, TuttiStep, 0).actions;
    GArray *curve;

    if (tutti_predictions_row(predictions, 0) == NULL || none.missed == 0 || none.passed == 0)
        return NULL;
    curve = new_curve();

    /* Acting on no row has no precision. */
    for (guint i = kind == TUTTI_CURVE_PRECISION_RECALL; i < steps->len; i++) {
        const TuttiStep *step = &g_array_index(steps, TuttiStep, i);
        TuttiCurvePoint point = tutti_curve_point(kind, step->actions);

        point.threshold = step->threshold;
        g_array_append_val(curve, point);
    }
    return curve;
}

TuttiCurvePoint
tutti_curve_point(TuttiCurveKind kind, TuttiActions actions)
{
    double recall = tutti_actions_score(actions, TUTTI_METRIC_RECALL, (TuttiCosts){0});

    if (kind == TUTTI_CURVE_ROC)
        return (TuttiCurvePoint){actions.false_alarms / (actions.false_alarms + actions.passed),
                                 recall};
    if (kind == TUTTI_CURVE_GAINS)
        return (TuttiCurvePoint){tutti_actions_n_acted(actions) / tutti_actions_n_rows(actions),
                                 recall};
    return (TuttiCurvePoint){recall,
                             tutti_actions_score(actions, TUTTI_METRIC_PRECISION, (TuttiCosts){0})};
}

/* Adds the height of `curve` at each step to the points of `sum` that follow its origin. */
static void
add_heights(GArray *sum, GArray *curve)
{
    for (guint step = 0, i = 0; step <= CURVE_STEPS; step++) {
        double x = (double)step / CURVE_STEPS, height;
        const TuttiCurvePoint *left;

        while (i + 1 < curve->len && point_at(curve, i + 1)->x <= x)
            i++;
        left = point_at(curve, i);
        height = left->y;
        if (i + 1 < curve->len)
            height += (left[1].y - left->y) * (x - left->x) / (left[1].x - left->x);
        point_at(sum, step + 1)->x = x;
        point_at(sum, step + 1)->y += height;
    }
}

static GArray *
mean_roc(const TuttiTarget *target, const TuttiPredictions *predictions)
{
    g_autoptr(GArray) mean = g_array_set_size(new_curve(), CURVE_STEPS + 2);
    guint n_curves = 0;

    for (guint k = 0; k < target->n_classes; k++) {
        g_autoptr(GArray) curve = tutti_threshold_curve(target, predictions, k, TUTTI_CURVE_ROC);

        if (curve != NULL) {
            add_heights(mean, curve);
            n_curves++;
        }
    }
    if (n_curves == 0)
        return NULL;
    for (guint i = 0; i < mean->len; i++)
        point_at(mean, i)->y /= n_curves;
    return g_steal_pointer(&mean);
}

GArray *
tutti_roc_curve(const TuttiTarget *target, const TuttiPredictions *predictions)
{
    if (tutti_predictions_row(predictions, 0) == NULL)
        return NULL;
    return target->n_classes == 2
               ? tutti_threshold_curve(target, predictions, tutti_target_positive(target),
                                       TUTTI_CURVE_ROC)
               : mean_roc(target, predictions);
}

GArray *
tutti_calibration_curve(const TuttiTarget *target, const TuttiPredictions *predictions,
                        guint n_bins)
{
    GArray *curve;

    g_return_val_if_fail(n_bins > 0, NULL);

    if (tutti_predictions_row(predictions, 0) == NULL)
        return NULL;
    curve = g_array_set_size(new_curve(), n_bins);
    for (gsize row = 0; row < target->n_rows; row++) {
        const double *probabilities = tutti_predictions_row(predictions, row);
        guint k =
            target->n_classes == 2 ? 1 : tutti_most_probable(probabilities, target->n_classes);
        double place = ceil(probabilities[k] * n_bins) - 1;
        TuttiCurvePoint *bin = point_at(curve, place > 0 ? (guint)MIN(place, n_bins - 1) : 0);

        bin->x += probabilities[k];
        bin->y += target->classes[row] == (gint32)k;
        bin->n_rows++;
    }
    for (guint i = n_bins; i-- > 0;) {
        TuttiCurvePoint *bin = point_at(curve, i);

        if (bin->n_rows == 0)
            g_array_remove_index(curve, i);
        else
            *bin = (TuttiCurvePoint){bin->x / bin->n_rows, bin->y / bin->n_rows, bin->n_rows};
    }
    return curve;
}
