#pragma once

#include "engine/inspect/breakdown.h"

/* Of a member and of the baseline, on each scored row. */
typedef struct {
    const TuttiComparison *comparison;
    double *own, *baseline;
} TuttiRowLosses;

/* With no segments yet. Fills `losses`. */
TuttiBreakdown *tutti_breakdown_new(const TuttiComparison *comparison, const TuttiEntry *entry,
                                    TuttiDataset *dataset, TuttiRowLosses *losses);
void tutti_row_losses_clear(TuttiRowLosses *self);

/* Gives the segment the scored rows whose mark is `wanted`, and its errors on them. */
void tutti_segment_fill(TuttiSegment *self, const TuttiRowLosses *losses, const guint8 *marks,
                        guint8 wanted);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiRowLosses, tutti_row_losses_clear)
