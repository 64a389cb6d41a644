/* Shares out among threads the rows that trees are to predict. */
#pragma once

#include "engine/base/run.h"
#include "engine/model/router.h"

typedef struct {
    const TuttiEnsemble *ensemble;
    gsize n_trees; /* How many of its trees each row goes down. */
    guint n_outputs;
    /* Predicts all the rows of `router`. */
    void (*predict)(gconstpointer data, const TuttiRouter *router, double *out,
                    const TuttiRun *run);
    gconstpointer data;
} TuttiBlockWork;

void tutti_predict_in_blocks(const TuttiBlockWork *work, const TuttiDataset *dataset,
                             TuttiRows rows, double *out, const TuttiRun *run);
