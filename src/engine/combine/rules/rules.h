/* One file defines each of these, and combiner.c lists them. */
#pragma once

#include "engine/combine/weighted.h"

#include <glib/gi18n-lib.h>

extern const TuttiCombiner tutti_hard_vote, tutti_soft_vote, tutti_accuracy_weighted,
    tutti_boost_weighted, tutti_average, tutti_median, tutti_error_weighted, tutti_fitted_blend,
    tutti_stack, tutti_manual;
