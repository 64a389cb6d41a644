/* The objectives whose predictions Tutti can reproduce, under the libraries' own names. */
#pragma once

#include "engine/model/link.h"

typedef enum {
    TUTTI_LIBRARY_XGBOOST,
    TUTTI_LIBRARY_LIGHTGBM,
} TuttiLibrary;

typedef enum {
    TUTTI_ANSWERS_NUMBER,
    TUTTI_ANSWERS_SHARE, /* From 0 to 1: a number, or the second class's probability. */
    TUTTI_ANSWERS_CLASSES,
} TuttiAnswers;

typedef struct {
    TuttiLibrary library;
    const char *id;
    TuttiAnswers answers;
    TuttiLink link;
    /* What a row adds to XGBoost's cover: the loss's second derivative, given the prediction. NULL
     * where every row adds 1. */
    double (*curvature)(double prediction, double truth, double setting);
    const char *setting; /* The path of that setting in XGBoost's record of the objective. */
} TuttiObjective;

/* NULL where it is not supported. */
const TuttiObjective *tutti_objective_find(TuttiLibrary library, const char *id);
