#include "engine/metrics/curves.h"

#include "engine/metrics/sort.h"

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

/* A point that lies close to the one before it gives way to the next, if that is close too. */
static void
extend_thinly(GArray *curve, TuttiCurvePoint point)
{
    const TuttiCurvePoint *anchor = curve->len > 1 ? point_at(curve, curve->len - 2) : NULL;

    if (anchor != NULL && point.x - anchor->x + point.y - anchor->y < 1.0 / CURVE_STEPS)
        *point_at(curve, curve->len - 1) = point;
    else
        g_array_append_val(curve, point);
}

/* Lowers a threshold through the ascending keys of the class's rows and of the other rows. */
static GArray *
trace_roc(const guint64 *own, gsize n_own, const guint64 *others, gsize n_others)
{
    GArray *curve = g_array_set_size(new_curve(), 1);

    for (gsize i = n_own, j = n_others; i > 0 || j > 0;) {
        guint64 threshold = MAX(i > 0 ? own[i - 1] : 0, j > 0 ? others[j - 1] : 0);

        while (i > 0 && own[i - 1] == threshold)
            i--;
        while (j > 0 && others[j - 1] == threshold)
            j--;
        extend_thinly(curve, (TuttiCurvePoint){1 - (double)j / n_others, 1 - (double)i / n_own});
    }
    return curve;
}

static GArray *
class_roc(const TuttiTarget *target, const TuttiPredictions *predictions, guint class_index)
{
    gsize n_own = 0, others_start = target->n_rows;
    g_autofree guint64 *keys = g_new(guint64, target->n_rows);

    for (gsize row = 0; row < target->n_rows; row++)
        keys[target->classes[row] == (gint32)class_index ? n_own++ : --others_start] =
            tutti_sort_key(tutti_predictions_row(predictions, row)[class_index]);
    if (n_own == 0 || n_own == target->n_rows)
        return NULL;
    tutti_sort_keys(keys, n_own);
    tutti_sort_keys(keys + n_own, target->n_rows - n_own);
    return trace_roc(keys, n_own, keys + n_own, target->n_rows - n_own);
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
        g_autoptr(GArray) curve = class_roc(target, predictions, k);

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
    return target->n_classes == 2 ? class_roc(target, predictions, 1)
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
