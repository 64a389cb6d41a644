/* libsvm spends nearly all its time on a wide table in multiplying sparse lists. It also takes the
 * kernel of every pair of points as a table, which vector loops fill many times faster. They do
 * libsvm's own arithmetic in its own order, so the machine is the same to the last bit. */
#pragma once

#include "engine/learners/svm-solve.h"

#include <libsvm/svm.h>

/* Whether a table for so many points is faster, and within the space's `most_table_bytes`. */
gboolean tutti_svm_table_pays(const TuttiSvmSpace *space, gsize n_chosen);

/* Rows of `n_chosen` + 1 nodes, in libsvm's PRECOMPUTED form. Unfinished if `run` is cancelled. */
struct svm_node *tutti_svm_table_new(const TuttiSvmSpace *space, const guint32 *chosen,
                                     gsize n_chosen, const TuttiRun *run);
