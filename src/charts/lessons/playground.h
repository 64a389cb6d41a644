/* The playground's charts. The state of each is a TuttiSketch. */
#pragma once

#include "charts/plot.h"
#include "engine/lessons/playground.h"

extern const TuttiChartKind tutti_playground_maps_chart, tutti_playground_errors_chart,
    tutti_playground_depths_chart;

TuttiInk tutti_player_ink(const TuttiPlayground *playground, TuttiPlayer player);

/* A share of the points, or an MSE. */
const char *tutti_playground_print_error(TuttiChart *chart, const TuttiPlayground *playground,
                                         double error);
