/* Gradient boosting, which three learners share and differ only in the settings of. */
#pragma once

#include "engine/learners/trees/stopping.h"
#include "engine/tree/newton.h"

typedef struct {
    TuttiNewtonSettings tree; /* Its depth, rate and largest step are filled in here. */
    /* With more than two classes, the softmax's hessians are doubled, as XGBoost does, instead of
     * multiplied by K / (K − 1). */
    gboolean doubles_hessians;
    double row_share, feature_share;
    gboolean goss;
} TuttiGradientSettings;

/* Reads `depth` and `rate` from the fit's recipe. `stopping` may be NULL. */
TuttiModel *tutti_gradient_boost(const TuttiFit *fit, TuttiGradientSettings settings,
                                 guint n_rounds, TuttiStopping *stopping, GError **error);

/* The same, for as many rounds as `trees` and TUTTI_PARAMS_EARLY_STOPPING call for. */
TuttiModel *tutti_gradient_fit(const TuttiFit *fit, TuttiGradientSettings settings, GError **error);
