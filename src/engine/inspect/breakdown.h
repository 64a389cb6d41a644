/* Where a member's errors lie: by the values of one feature, and in the segments of the rows where
 * it is weak. Both need only predictions, and features for the same rows. */
#pragma once

#include "engine/inference/comparison.h"
#include "engine/inspect/bands.h"
#include "engine/metrics/loss.h"

/* The scored rows that meet one or two conditions. */
typedef struct {
    guint n_conditions;
    TuttiCondition conditions[2];
    TuttiRows rows;
    double error, baseline; /* The member's on them, and the mean baseline's. */

    /* Only for a weak segment. */
    double elsewhere;     /* The error on all other rows. */
    gboolean loses;       /* To the baseline, and by more than chance. */
    gsize n_checked;      /* Its rows that played no part in finding it, */
    double checked_error; /* and the error on those. */
} TuttiSegment;

typedef struct {
    TuttiDataset *dataset;
    TuttiMeasure measure;
    double error, baseline; /* On all scored rows. */
    GArray *segments;       /* TuttiSegment. */

    /* Only after a search. */
    gsize n_searched; /* 0 where there are too few rows to search. */
    gsize n_checking;
} TuttiBreakdown;

/* The error that diagnoses go by: one that each row has, and that suits the comparison's metric. */
TuttiMeasure tutti_diagnosis_measure(const TuttiComparison *comparison, const TuttiEntry *entry);

/* A segment for each band of a feature. The rows of `dataset` are those that the comparison was
 * asked to score. */
TuttiBreakdown *tutti_breakdown_by_feature(const TuttiComparison *comparison,
                                           const TuttiEntry *entry, TuttiDataset *dataset,
                                           guint feature);

/* Those where the entry errs clearly more than elsewhere, or more than the baseline, the clearest
 * first. Each is found on one half of the rows, and kept only if the other half bears it out. */
TuttiBreakdown *tutti_breakdown_find_weak(const TuttiComparison *comparison,
                                          const TuttiEntry *entry, TuttiDataset *dataset,
                                          const TuttiRun *run, GError **error);
void tutti_breakdown_free(TuttiBreakdown *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiBreakdown, tutti_breakdown_free)
