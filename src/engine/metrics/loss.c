#include "engine/metrics/loss.h"

#include "engine/base/sum.h"

double
tutti_baseline_loss(const TuttiTarget *target, TuttiRows rows, TuttiMeasure measure)
{
    g_autofree double *numbers = g_new0(double, MAX(rows.n, target->n_classes));
    double commonest = 0, entropy = 0;

    if (rows.n == 0)
        return NAN;
    if (measure == TUTTI_MEASURE_MSE) {
        for (gsize i = 0; i < rows.n; i++)
            numbers[i] = target->values[tutti_rows_at(rows, i)];
        return tutti_moments(numbers, rows.n).variance;
    }
    for (gsize i = 0; i < rows.n; i++)
        numbers[target->classes[tutti_rows_at(rows, i)]]++;
    for (guint k = 0; k < target->n_classes; k++) {
        double share = numbers[k] / rows.n;

        commonest = MAX(commonest, share);
        entropy -= share > 0 ? share * log(share) : 0;
    }
    return measure == TUTTI_MEASURE_LOG_LOSS ? entropy : 1 - commonest;
}
