/* Memory for a boosted model, whose size only its first trees can tell. */
#pragma once

#include "engine/learners/trees/boosted.h"

/* Before the model is made: for its list of trees. */
gboolean tutti_growth_check_list(guint n_rounds, guint n_classes, GError **error);

/* After each round, for the rounds up to `n_sure`, or else just for the next. So a model that will
 * not fit is refused after its first round, not its thousandth. */
gboolean tutti_growth_check_round(const TuttiBoosted *model, guint n_sure, GError **error);
