/* Features as points in space, for the learners that need it. Numbers are standardised, and a
 * missing one takes the mean. Each category seen in training gets a slot, an axis that is 1 for its
 * rows and 0 for the others; so does being missing. Only the slots that are on are stored, so a
 * column of thousands of categories costs no more than one of two. */
#pragma once

#include "engine/learners/learner.h"

typedef struct {
    guint feature;
    double mean, scale;
} TuttiScaledNumber;

typedef struct {
    guint feature;
    guint n_codes;
    gint32 *slots; /* By code + 1, where a number has code 0 and a missing cell −1. */
} TuttiSlotGroup;

typedef struct {
    guint n_numbers, n_groups;
    guint n_slots; /* The common ones come first. */
    TuttiScaledNumber *axes;
    TuttiSlotGroup *groups;
} TuttiEncoder;

typedef struct {
    float *numbers; /* `n_numbers` for each row. */
    gint32 *slots;  /* `n_groups` for each row: the slot that is on, or −1. */
} TuttiEncodedRows;

/* Fitted on the fit's rows alone, with their weights. */
TuttiEncoder *tutti_encoder_new(const TuttiFit *fit);
void tutti_encoder_free(TuttiEncoder *self);

/* These serve the functions of the same names in a TuttiModelClass. */
gsize tutti_encoder_count_bytes(const TuttiEncoder *self);
void tutti_encoder_store(const TuttiEncoder *self, GVariantBuilder *record);
TuttiEncoder *tutti_encoder_restore(GVariant *record, const TuttiSchema *schema);

/* Writes the points of `n` of `rows`, from the position `start` on. */
void tutti_encoder_write(const TuttiEncoder *self, const TuttiDataset *dataset, TuttiRows rows,
                         gsize start, gsize n, TuttiEncodedRows out);

/* The points of `rows`, which need not be sorted here. */
gboolean tutti_encoder_apply(const TuttiEncoder *self, const TuttiDataset *dataset, TuttiRows rows,
                             const TuttiRun *run, TuttiEncodedRows *points, GError **error);

/* With room for `n_rows`. */
TuttiEncodedRows tutti_encoded_rows_new(const TuttiEncoder *encoder, gsize n_rows);
void tutti_encoded_rows_clear(TuttiEncodedRows *self);

/* A view of the points from the `first` on. */
static inline TuttiEncodedRows
tutti_encoded_rows_from(const TuttiEncodedRows *self, const TuttiEncoder *encoder, gsize first)
{
    return (TuttiEncodedRows){self->numbers + first * encoder->n_numbers,
                              self->slots + first * encoder->n_groups};
}

/* The weighted mean and variance of a column over the fit's rows, without its missing cells. Where
 * the values are all equal or all missing, the variance is exactly 0. */
typedef struct {
    double mean, variance, min, max;
    double weight, missing_weight;
    /* The variance is that of the values times this power of two, which is 1 unless their squares
     * could overflow or vanish. */
    double per_unit;
} TuttiWeightedMoments;

TuttiWeightedMoments tutti_fit_moments(const TuttiFit *fit, const double *column);

/* One over the standard deviation, in the column's own unit, for a variance like theirs. */
double tutti_moments_scale(const TuttiWeightedMoments *self, double variance);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiEncodedRows, tutti_encoded_rows_clear)
