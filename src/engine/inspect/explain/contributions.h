/* Shapley values: each row's prediction as the model's mean prediction, plus one contribution for
 * each of the user's columns. They are exact for a model that is a sum (model/additive.h) and for a
 * weighted mean of such, and estimated by sampling for anything else. They always add up. */
#pragma once

#include "engine/inspect/explain/players.h"
#include "engine/model/predictor.h"

typedef struct {
    const TuttiPredictor *predictor;
    const TuttiDataset *dataset, *background; /* Matched to the predictor's schema. */
    TuttiRows rows;
    TuttiRows background_rows; /* Those that the predictor learned from; at least one. */
    guint output;              /* The class; 0 for numbers. */
    gboolean allows_log_odds;  /* Instead of the probability, where only they are exact. */
    guint64 seed;
    gboolean is_rough; /* An estimate takes few samples, however few the rows. */
} TuttiContributionRequest;

typedef struct {
    TuttiPlayers players;
    gboolean in_log_odds, is_estimate;
    gsize n_rows;
    guint32 *rows;  /* Of the dataset; ascending. */
    double *values; /* By player, then row. */
    double *bases, *predictions;
} TuttiContributions;

TuttiContributions *tutti_contributions_new(const TuttiContributionRequest *request,
                                            const TuttiRun *run, GError **error);

/* All zero, for whoever gathers several into one. */
TuttiContributions *tutti_contributions_new_blank(const TuttiSchema *schema, gsize n_rows,
                                                  GError **error);
void tutti_contributions_free(TuttiContributions *self);

/* The players' places, from the largest mean size of their contributions to the smallest. */
guint *tutti_contributions_rank(const TuttiContributions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TuttiContributions, tutti_contributions_free)
