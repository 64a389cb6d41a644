/* The rows that a support vector machine trains on. libsvm has no row weights, so a row is given
 * as many copies as its weight asks for; past `max_copies`, that makes a stratified sample. */
#pragma once

#include "engine/learners/learner.h"

typedef struct {
    guint n_points;
    guint32 *rows; /* Of the dataset: class by class, and shuffled within each. */
    guint n_copies;
    guint32 *copies; /* Indices into `rows`, ascending. */
    guint n_present; /* The classes that occur; 1 for numbers. */
    guint *present;
    guint *starts;      /* Where each present class starts among the copies, and the last ends. */
    double copy_weight; /* What each copy stands for, before any sampling. */
    gboolean partial;
} TuttiSvmSample;

TuttiSvmSample tutti_svm_sample_new(const TuttiFit *fit, guint max_copies);
void tutti_svm_sample_clear(TuttiSvmSample *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiSvmSample, tutti_svm_sample_clear)
