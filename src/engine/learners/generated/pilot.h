/* A small boosted model shows which features matter, and its residuals what they leave unexplained.
 * New features are chosen by how much of those they explain, as in OpenFE (Zhang et al., 2023). */
#pragma once

#include "engine/learners/generated/features.h"
#include "engine/learners/learner.h"

typedef struct {
    const TuttiFit *fit; /* Each of its rows has some weight. */
    guint n_scores;      /* 1 for a number or two classes. */
    double *residuals;   /* By row, then score. The largest has a size of 1. */
    GArray *ranked;      /* The guint features that it used, the most used first. */
} TuttiPilot;

gboolean tutti_pilot_init(TuttiPilot *self, const TuttiFit *fit, GError **error);
void tutti_pilot_clear(TuttiPilot *self);

/* Adds up to `most` TuttiFormula. */
void tutti_pilot_choose_formulas(const TuttiPilot *self, guint most, GArray *formulas);

/* Adds up to `most` TuttiStatistic, each the mean residual by cell. A row's own residual would give
 * its target away, so the result has, for each statistic, what the fit's rows get from other rows:
 * from other groups, or under time order from earlier ones. */
GPtrArray *tutti_pilot_choose_statistics(const TuttiPilot *self, guint most, GArray *statistics);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiPilot, tutti_pilot_clear)
