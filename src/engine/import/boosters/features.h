/* Says how a booster's features are read from the columns of a table. */
#pragma once

#include "engine/data/schema.h"
#include "engine/import/boosters/booster.h"

typedef enum {
    TUTTI_READ_NUMBERS,      /* As the file has them, codes such as −999 too. */
    TUTTI_READ_GAPS,         /* Numbers, with such codes missing. */
    TUTTI_READ_NAMES,        /* Categories that the model names. */
    TUTTI_READ_CODES,        /* Numbers that are the categories' codes. */
    TUTTI_READ_SORTED_ORDER, /* Categories that are numbered from 0 in sorted order. */
} TuttiFeatureReading;

/* Each array is by the booster's feature. */
typedef struct {
    const TuttiBooster *booster;
    const TuttiTable *table;
    int *columns; /* -1 where an unused feature has none. */
    char ***names;
    TuttiFeatureReading *readings;

    /* These follow from the above, by tutti_feature_map_build(). */
    TuttiSchema *schema; /* Of the features that are used, in the order of their columns. */
    guint *features;     /* By the schema's feature: the booster's. */
    GPtrArray *codes;    /* By the schema's feature: each level's code as a double, or NULL. */
} TuttiFeatureMap;

/* Copies `columns`, and starts with each feature's likelier reading. */
gboolean tutti_feature_map_init(TuttiFeatureMap *self, const TuttiBooster *booster,
                                const TuttiTable *table, const int *columns, GError **error);

/* The reading that a feature may have had instead; its present one where there is no other. */
TuttiFeatureReading tutti_feature_map_other_reading(const TuttiFeatureMap *self, guint feature);

/* May be called again after a reading has changed. The error is a sentence about "it". */
gboolean tutti_feature_map_build(TuttiFeatureMap *self, char **class_names, GError **error);

void tutti_feature_map_clear(TuttiFeatureMap *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiFeatureMap, tutti_feature_map_clear)
