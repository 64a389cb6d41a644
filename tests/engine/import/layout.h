/* Writes seeded predictions in a seeded layout, and remembers what they score. */
#pragma once

#include <glib.h>

#define LAYOUT_MOST_MODELS 3

typedef struct {
    double error; /* The mean squared error, or the share of wrong labels. */
    double brier; /* Of the true class alone; NaN for a model with no probabilities. */
} LayoutScore;

typedef struct {
    char *data, *outputs;  /* As joined_read() takes them; `data` may be NULL. */
    gboolean conventional; /* The truth and the models have names that say so. */
    guint n_models;
    LayoutScore scores[LAYOUT_MOST_MODELS];
} Layout;

Layout layout_generate(guint64 seed);
void layout_clear(Layout *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)
