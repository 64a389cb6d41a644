/* A fitted naive Bayes classifier. */
#pragma once

#include "engine/learners/learner.h"

#include <math.h>

/* Project files hold these numbers. */
typedef enum {
    TUTTI_EVIDENCE_CONSTANT,
    TUTTI_EVIDENCE_NORMAL,  /* Three rows of cells: means, 1 / deviations, and their logs. */
    TUTTI_EVIDENCE_COUNTED, /* A row of cells for each level: its log likelihoods. */
} TuttiEvidenceKind;

typedef struct {
    TuttiEvidenceKind kind;
    double middle; /* Between a counted number's two values. */
    gsize n_cell_rows;
    double *cells; /* In rows of one for each class. */
} TuttiEvidence;

typedef struct {
    TuttiModel model;
    double *log_shares;
    guint n_features;
    TuttiEvidence *evidence;
} TuttiBayes;

extern const TuttiModelClass tutti_bayes_class;

/* Of a counted feature; -1 where it is missing. */
static inline gint32
tutti_evidence_level(const TuttiEvidence *self, const TuttiFeature *feature, gsize row)
{
    if (feature->codes != NULL)
        return feature->codes[row];
    return isnan(feature->numbers[row]) ? -1 : feature->numbers[row] > self->middle;
}
