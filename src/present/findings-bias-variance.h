/* What retraining shows of bias and variance, as translated plain text. */
#pragma once

#include "engine/base/format.h"
#include "engine/inspect/bias-variance.h"

TuttiFigure tutti_bias_variance_format(const TuttiBiasVariance *measured, double error);

/* What bagging and boosting did to bias and variance, and how those were measured. */
char *tutti_finding_bias_variance(const TuttiBiasVariance *measured);
char *tutti_finding_resamples(const TuttiBiasVariance *measured);

/* Among the extra recipes; NULL where there are not two. */
char *tutti_finding_least_bias_and_variance(const TuttiBiasVariance *measured);
