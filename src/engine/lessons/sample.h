/* A few actual values and their predictions, few enough to score by hand. Copied by assignment. */
#pragma once

#include <glib.h>

#define TUTTI_SAMPLE_MOST_ROWS 12

typedef struct {
    guint n_rows;
    double actual[TUTTI_SAMPLE_MOST_ROWS], predicted[TUTTI_SAMPLE_MOST_ROWS];
} TuttiHandSample;

typedef struct {
    double error[TUTTI_SAMPLE_MOST_ROWS], squared_error[TUTTI_SAMPLE_MOST_ROWS];
    double squared_deviation[TUTTI_SAMPLE_MOST_ROWS]; /* From the mean. */
    double mean, variance, mse;
    double r2; /* NaN where the actual values are all the same. */
} TuttiHandScores;

/* The rows of a worked example, whose columns are an id, the truth and a prediction. */
TuttiHandSample tutti_hand_sample_of_example(const char *id);

TuttiHandScores tutti_hand_sample_score(const TuttiHandSample *self);

/* For a model that ignores its input. */
void tutti_hand_sample_predict_always(TuttiHandSample *self, double constant);

/* One step of gradient descent on such a model's MSE. FALSE once it has come to rest. */
gboolean tutti_hand_sample_descend(TuttiHandSample *self);
