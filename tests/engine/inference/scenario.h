/* Made-up members whose quality is known, and a request that compares them. */
#pragma once

#include "engine/inference/comparison.h"

typedef struct {
    gsize n_rows;
    guint n_members;
    guint n_classes;    /* 0 for numbers. */
    double skill;       /* Of each member against noise of size 1. At 0 they know nothing. */
    double first_bonus; /* More skill for the first member. */
    double shared;      /* The size of the noise that all members have in common. */
    double tail;        /* Above 0, the noise of a few rows is far larger. */
    double imbalance;   /* Above 0, each class is rarer than the one before. */
    guint group_size;   /* The mean size of groups in which each member's skill is off alike. */
    double memory;      /* From 0 to 1: how much of that offset lasts from row to row instead. */
    guint64 seed;
} Recipe;

typedef struct {
    TuttiComparisonRequest request;
    gboolean voting[200];
    gint32 *groups; /* Ascending. */
} Scenario;

/* Takes `target`. */
Scenario *scenario_new(TuttiTarget *target);
Scenario *scenario_generate(Recipe recipe);
void scenario_free(Scenario *self);

/* A scenario without members. The classes are named "0", "1" and so on; `truth` may be NULL. */
Scenario *scenario_of(guint n_classes, gsize n_rows, const double *truth);

/* `cells` holds values, or a probability for each class of each row. NaN is no prediction. */
TuttiMember *scenario_add(Scenario *self, const double *cells);
TuttiMember *scenario_add_labels(Scenario *self, const gint32 *labels);

/* The given rows, without folds. */
Scenario *scenario_select(const Scenario *self, const guint32 *rows, gsize n_rows);

/* Puts the rows in equal folds, in runs. */
TuttiFolds *scenario_cut_folds(Scenario *self, guint n_folds);

/* Fails the test on an error. */
TuttiComparison *scenario_compare(const Scenario *self, TuttiComparison *previous);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenario, scenario_free)
