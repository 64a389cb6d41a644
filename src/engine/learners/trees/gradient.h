/* Gradient boosting, which three learners share and differ only in the settings of. */
#pragma once

#include "engine/learners/learner.h"
#include "engine/tree/newton.h"

typedef struct {
    TuttiNewtonSettings tree; /* Its depth, rate and largest step are filled in here. */
    /* With more than two classes, the softmax's hessians are doubled, as XGBoost does, instead of
     * multiplied by K / (K − 1). */
    gboolean doubles_hessians;
    double row_share, feature_share;
    gboolean goss;
} TuttiGradientSettings;

/* Reads `trees`, `depth`, `rate`, `early-stopping` and `patience` from the fit's recipe. */
TuttiModel *tutti_gradient_fit(const TuttiFit *fit, TuttiGradientSettings settings, GError **error);
