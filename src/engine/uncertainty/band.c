#include "engine/uncertainty/band.h"

static TuttiConformal
fit(const TuttiComparison *comparison, GArray *residuals, double level)
{
    TuttiKnots sizes = tutti_conformal_fit_sizes(residuals);

    return tutti_conformal_fit(residuals, &sizes, level, comparison->folds->ordered);
}

static double
measure_coverage(const TuttiComparison *comparison, const GArray *residuals, double level)
{
    const TuttiResidual *all = (const TuttiResidual *)residuals->data;
    const TuttiFolds *folds = comparison->folds;
    gsize n_tried = 0, n_covered = 0;

    for (guint fold = 0; fold < folds->n_folds; fold++) {
        g_autoptr(GArray) others = g_array_sized_new(FALSE, FALSE, sizeof *all, residuals->len);
        TuttiConformal conformal;

        for (gsize i = 0; i < residuals->len; i++)
            if (tutti_folds_may_learn(folds, fold, all[i].row))
                g_array_append_val(others, all[i]);
        if (others->len < tutti_conformal_rows_needed(level))
            continue;
        conformal = fit(comparison, others, level);
        for (gsize i = 0; i < residuals->len; i++) {
            double truth = comparison->target->values[all[i].row], low, high;

            if (folds->of_row[all[i].row] != (gint32)fold)
                continue;
            tutti_conformal_enclose(&conformal, all[i].predicted, 1, -INFINITY, &low, &high);
            n_covered += low <= truth && truth <= high;
            n_tried++;
        }
    }
    return n_tried > 0 ? (double)n_covered / (double)n_tried : NAN;
}

gboolean
tutti_band_fit(TuttiBand *self, const TuttiComparison *comparison, const TuttiEntry *entry,
               double level)
{
    g_autoptr(GArray) residuals = tutti_conformal_list_residuals(comparison, entry, level);
    const TuttiResidual *all = (const TuttiResidual *)residuals->data;
    double least = tutti_target_least(comparison->target);
    TuttiConformal conformal;

    self->coverage = measure_coverage(comparison, residuals, level);
    if (isnan(self->coverage))
        return FALSE;
    conformal = fit(comparison, residuals, level);
    for (guint i = 0; i < TUTTI_BAND_POINTS; i++) {
        self->predicted[i] =
            all[(gsize)i * (residuals->len - 1) / (TUTTI_BAND_POINTS - 1)].predicted;
        tutti_conformal_enclose(&conformal, self->predicted[i], 1, least, &self->low[i],
                                &self->high[i]);
    }
    return TRUE;
}
