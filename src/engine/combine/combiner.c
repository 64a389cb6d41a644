#include "engine/combine/combiner.h"

#include "engine/combine/rules/rules.h"

static const TuttiCombiner *const combiners[] = {
    &tutti_hard_vote,
    &tutti_soft_vote,
    &tutti_accuracy_weighted,
    &tutti_boost_weighted,
    &tutti_average,
    &tutti_median,
    &tutti_error_weighted,
    &tutti_fitted_blend,
    &tutti_stack,
    &tutti_manual,
    NULL,
};

const TuttiCombiner *const *
tutti_combiners(void)
{
    return combiners;
}

const TuttiCombiner *
tutti_combiner_find(const char *id)
{
    const TuttiCombiner *const *each = combiners;

    while (*each != NULL && g_strcmp0((*each)->id, id) != 0)
        each++;
    return *each;
}
