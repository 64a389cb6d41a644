/* A column's rows in groups, and how the target differs between them. */
#pragma once

#include "engine/data/dataset.h"

/* More classes than this are not told apart: the rarest share the last part. */
#define TUTTI_MOST_PARTS 8

/* A group has a part for each class that is told apart, and a last one for the rows of no class. */
typedef struct {
    guint n_groups, n_parts;
    int classes[TUTTI_MOST_PARTS]; /* Of each part but the last; -1 for “the other classes”. */
    gsize *counts;                 /* Of each part of each group. */
    double *means;                 /* Of a numeric target in each group; NaN without any. */
} TuttiStrata;

/* `groups` gives the group of each of `rows`, or -1, and is rewritten to give its place in
 * `counts`. Without a `target`, each group is one part. */
TuttiStrata tutti_strata(const TuttiTarget *target, TuttiRows rows, gint32 *groups, guint n_groups);
void tutti_strata_clear(TuttiStrata *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiStrata, tutti_strata_clear)
