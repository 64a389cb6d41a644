/* The playground's charts. */
#pragma once

#include "charts/plot.h"
#include "engine/lessons/playground.h"

extern const TuttiChartKind tutti_playground_maps_chart, tutti_playground_errors_chart,
    tutti_playground_depths_chart;

/* The state of all three. Whichever is built first does the training, once. */
GBytes *tutti_playground_state_new(const TuttiSketch *sketch);
const TuttiPlayground *tutti_playground_state_get(gconstpointer state, const TuttiRun *run,
                                                  GError **error);

TuttiInk tutti_player_ink(const TuttiPlayground *playground, TuttiPlayer player);

/* A share of the points, or an MSE. */
const char *tutti_playground_print_error(TuttiChart *chart, const TuttiPlayground *playground,
                                         double error);
