/* Looks for the one or two conditions under which some value of the rows is highest, for the number
 * of rows that they cover. It tries so many that it always finds something: what it finds means
 * nothing until other rows bear it out. */
#pragma once

#include "engine/base/run.h"
#include "engine/inspect/bands.h"

typedef struct TuttiSegmentSearch TuttiSegmentSearch;

/* Among these rows of `dataset`, which must outlive it. */
TuttiSegmentSearch *tutti_segment_search_new(const TuttiDataset *dataset, TuttiRows rows,
                                             const TuttiRun *run);
void tutti_segment_search_free(TuttiSegmentSearch *self);

/* `values` has one for each of the rows, or NaN to leave a row out. They should be highest against
 * their own mean, or with `against_zero`, against 0. Returns the number of `conditions` filled,
 * which is 0 where nothing stands out. */
guint tutti_segment_search_run(const TuttiSegmentSearch *self, const double *values,
                               gboolean against_zero, TuttiCondition conditions[2],
                               const TuttiRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiSegmentSearch, tutti_segment_search_free)
