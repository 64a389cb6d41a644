/* A feature's values, sorted into a few bands that are easy to say: ranges between round numbers,
 * or the commonest categories. */
#pragma once

#include "engine/data/rows.h"

#define TUTTI_MOST_BANDS 254
#define TUTTI_MOST_LISTED_LEVELS 3

typedef enum {
    TUTTI_CONDITION_RANGE,
    TUTTI_CONDITION_LEVELS,
    TUTTI_CONDITION_MISSING,
    TUTTI_CONDITION_OTHER_LEVELS, /* Those that have no band. It only names such rows. */
} TuttiConditionKind;

/* Something that is true of a feature in some rows. */
typedef struct {
    const TuttiFeature *feature;
    TuttiConditionKind kind;
    double from, below; /* Of a range; infinite where it is open. */
    double least, most; /* The values that occur in it, once it is settled. */
    guint n_levels;
    gint32 levels[TUTTI_MOST_LISTED_LEVELS];
} TuttiCondition;

/* Band `n` holds the missing values, and band `n` + 1 the categories that have none of their own.
 */
typedef struct {
    const TuttiFeature *feature;
    guint n;
    double *edges;         /* Numbers: band i is from edges[i], and below edges[i + 1]. */
    gint32 *levels;        /* Categories: each band's, the commonest first. */
    guint8 *band_of_level; /* Likewise. */
} TuttiBands;

/* At most `most` bands, of about as many of `rows` each. */
TuttiBands tutti_bands_make(const TuttiFeature *feature, TuttiRows rows, guint most);
void tutti_bands_clear(TuttiBands *self);
guint tutti_bands_find(const TuttiBands *self, gsize row);

/* Being in one of the bands from `first` to `last`. Only numbers may take several. */
TuttiCondition tutti_bands_condition(const TuttiBands *self, guint first, guint last);

gboolean tutti_condition_holds(const TuttiCondition *self, gsize row);

/* Finds a range's `least` and `most` among `rows`. */
void tutti_condition_settle(TuttiCondition *self, TuttiRows rows);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiBands, tutti_bands_clear)
