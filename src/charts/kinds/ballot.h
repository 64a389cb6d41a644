/* Which row and which rule the ballot's charts show. */
#pragma once

#include "charts/chart.h"

/* The chosen row's position, which is -1 where it is not scored; else the first on which the rules
 * disagree. */
gssize tutti_view_ballot_position(const TuttiComparison *comparison, const TuttiView *view);

/* Among the comparison's `combined`: the view's rule or member, else the user's own weights, else
 * the plain mean. */
guint tutti_view_rule(const TuttiComparison *comparison, const TuttiView *view);
