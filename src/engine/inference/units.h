#pragma once

#include "engine/data/folds.h"

/* Numbers the rows so that those which are not independent share a number: the rows of a group, or
 * under time order those of one of about `n_stretches`, in order. */
guint32 *tutti_folds_dup_units(const TuttiFolds *self, gsize n_stretches, gsize *n_units);
