/* Which rule the ballot's charts show. */
#pragma once

#include "charts/chart.h"

/* Among the comparison's `combined`: the view's rule or member, else the user's own weights, else
 * the plain mean. */
guint tutti_view_rule(const TuttiComparison *comparison, const TuttiView *view);
