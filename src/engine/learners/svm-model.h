/* A fitted support vector machine: a machine for each pair of classes, or one for a number. */
#pragma once

#include "engine/learners/outcomes.h"
#include "engine/learners/svm-kernel.h"
#include "engine/learners/svm-platt.h"

typedef struct {
    guint first, second; /* Places among the present classes. */
    double offset;
    TuttiSigmoid sigmoid; /* Of the first. */
} TuttiSvmMachine;

typedef struct {
    TuttiModel model;
    TuttiEncoder *encoder;
    TuttiOutcomes outcomes;
    TuttiKernel kernel; /* Of the support vectors, class by class. */
    guint *starts;      /* Where each present class's support vectors start, and the last's end. */
    guint n_machines;
    TuttiSvmMachine *machines;
    /* By opposing class, then by point: a point's coefficient in its machine against that class. */
    float *coefficients;
} TuttiSvm;

extern const TuttiModelClass tutti_svm_class;

/* Lists the machines, still untrained, once the outcomes are set. */
void tutti_svm_list_machines(TuttiSvm *self);
