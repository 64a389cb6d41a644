/* Binned rows for the tests of the tree grower. */
#pragma once

#include "engine/tree/cart.h"

#define SPECIMEN_MAX_FEATURES 40

typedef struct {
    gsize n_rows;
    guint n_features;
    TuttiInput features[SPECIMEN_MAX_FEATURES];
    TuttiCuts *cuts;
    TuttiBins *bins;
} Specimen;

/* These copy their values. Call specimen_bin() after the last. */
void specimen_add_numbers(Specimen *self, const double *numbers, gsize n_rows);
void specimen_add_codes(Specimen *self, const gint32 *codes, gsize n_rows, guint n_levels);
void specimen_bin(Specimen *self);

/* Binned, with some values missing. Every third feature is a category of 200 levels. */
Specimen specimen_random(gsize n_rows, guint n_features);
void specimen_clear(Specimen *self);

/* NULL `weights` are all 1. */
TuttiTree specimen_grow(const Specimen *self, TuttiCartSettings settings, const double *weights,
                        double *gains);

/* Takes a tree that was grown on the specimen. */
TuttiEnsemble specimen_finish(const Specimen *self, TuttiTree tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Specimen, specimen_clear)
