/* A recipe's error on its training rows and on held-out rows, as one of its settings or the number
 * of its rows grows: the validation curve and the learning curve. Errors are pooled over the plan's
 * splits, as scores are. */
#pragma once

#include "engine/inspect/varied-settings.h"
#include "engine/metrics/loss.h"
#include "engine/validation/plan.h"

typedef enum {
    TUTTI_FIT_GOOD,
    TUTTI_FIT_UNDER,
    TUTTI_FIT_OVER,
} TuttiFitQuality;

typedef struct {
    char *value;  /* The setting's; NULL along the number of rows. */
    gsize n_rows; /* That a split's model learned from, on average. */
    double training, held_out;
    TuttiFitQuality quality;
} TuttiFitPoint;

typedef struct {
    TuttiMeasure measure;
    double baseline;
    guint n_points;
    TuttiFitPoint *points; /* The recipe's own follows them where it is not among them. */
    guint own, best;
    gboolean still_falls; /* From the last point but one to the last, by more than chance. */
    guint n_splits;
    gsize n_sampled; /* The most rows that a fit had, where the plan gives it more; else 0. */
} TuttiFitCurve;

/* A value underfits or overfits where its held-out error is clearly above the best value's, and its
 * training error is above or below that value's. */
TuttiFitCurve *tutti_validation_curve_new(const TuttiPlan *plan, const TuttiRecipe *recipe,
                                          const TuttiVaried *setting, TuttiMeasure measure,
                                          const TuttiRun *run, GError **error);

/* A number of rows overfits where the held-out error is well above the training error. Otherwise it
 * underfits where even the training error is most of the baseline's. */
TuttiFitCurve *tutti_learning_curve_new(const TuttiPlan *plan, const TuttiRecipe *recipe,
                                        TuttiMeasure measure, const TuttiRun *run, GError **error);
void tutti_fit_curve_free(TuttiFitCurve *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiFitCurve, tutti_fit_curve_free)
