/* Which of the models in new files continues which imported member. */
#pragma once

#include "engine/model/member.h"

/* For each of `earlier`, its index in `later` or -1; both hold TuttiMember. Names decide, so that
 * `test_lgbm` goes with `oof_lgbm` in any order. With `in_order`, those left over are paired in
 * order if they are as many as the members left over, or as those of them that are `needed`. */
int *tutti_pair_members(const GPtrArray *earlier, const gboolean *needed, const GPtrArray *later,
                        gboolean in_order);
