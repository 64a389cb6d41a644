/* Independent fits, such as folds or bags, run side by side. */
#pragma once

#include "engine/base/run.h"
#include "engine/data/dataset.h"

/* `run` has this job's share of the threads and of the progress. */
typedef gboolean (*TuttiJobFunc)(guint index, const TuttiRun *run, gpointer data, GError **error);

/* Runs every job and stops at a failure. With `side_by_side` each job gets one thread, which wastes
 * less than splitting a small fit, but holds several fits in memory. */
gboolean tutti_jobs_run(guint n_jobs, gboolean side_by_side, TuttiJobFunc func, gpointer data,
                        const TuttiRun *run, GError **error);

/* Whether fits on this dataset are better run side by side. */
gboolean tutti_dataset_is_small(const TuttiDataset *dataset);
