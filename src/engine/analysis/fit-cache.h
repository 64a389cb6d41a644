/* The fits made so far, by plan and recipe, so that going back to an earlier setting trains
 * nothing. Analyses that follow from one another share one cache. Any thread may use it. */
#pragma once

#include "engine/analysis/trained.h"

typedef struct TuttiFitCache TuttiFitCache;

TuttiFitCache *tutti_fit_cache_new(void);

/* Makes `trained` the latest. To stay within the budgets, the least recent fits lose their fold
 * models and then their place. Fits on another dataset go at once. */
void tutti_fit_cache_add(TuttiFitCache *self, TuttiTrained *trained);

/* These give a new reference, or NULL. */
TuttiPlan *tutti_fit_cache_find_plan(TuttiFitCache *self, const TuttiPlanRequest *request);
TuttiTrained *tutti_fit_cache_find(TuttiFitCache *self, const TuttiPlan *plan,
                                   const TuttiRecipe *recipe);

TuttiFitCache *tutti_fit_cache_ref(TuttiFitCache *self);
void tutti_fit_cache_unref(TuttiFitCache *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiFitCache, tutti_fit_cache_unref)
