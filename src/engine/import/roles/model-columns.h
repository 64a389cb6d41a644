/* Gathers the columns that belong to one model. */
#pragma once

#include "engine/import/roles/mapping.h"

/* Fills `models` afresh from `roles`. */
void tutti_mapping_gather_models(TuttiMapping *self);

/* Leaves a name only on the models that need one, and makes `roles` agree. */
void tutti_mapping_name_models(TuttiMapping *self);

/* All its columns (guint): the prediction, the confidence, then the probabilities. */
GArray *tutti_model_dup_columns(const TuttiModelColumns *model);

/* What the model predicts: its value or label, else its most probable class, else its one
 * probability. */
TuttiSketch tutti_model_sketch(const TuttiMapping *self, const TuttiModelColumns *model);

/* What the fractions of a model that has no labels come to. */
typedef struct {
    TuttiSketch top, confidence; /* As tutti_sketch_answers() takes them. */
    TuttiSketch likeliest;       /* The most probable class, where each has a column. */
    guint column;                /* Its first. */
} TuttiChances;

/* FALSE where the model has no probabilities, nor predictions that could be such. */
gboolean tutti_model_chances(const TuttiMapping *self, const TuttiModelColumns *model,
                             TuttiChances *chances);

/* Whether `column` holds the answers of a model with these chances. */
TuttiAnswer tutti_chances_answer(const TuttiMapping *self, const TuttiChances *chances,
                                 guint column);

/* Whether `chance` is the probability of whichever of `labels` a row has. */
gboolean tutti_is_confidence(const TuttiSketch *labels, const TuttiSketch *chance);
