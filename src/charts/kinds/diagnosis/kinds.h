/* The charts that show where a model fails, what its trees and its regions look like, and whether
 * it overfits. */
#pragma once

#include "charts/kinds/kinds.h"

extern const TuttiChartKind tutti_segments_chart, tutti_error_by_column_chart, tutti_tree_chart,
    tutti_boosting_tree_chart, tutti_regions_chart, tutti_overfitting_chart,
    tutti_learning_curve_chart;

#define TUTTI_USUAL_TREE_LEVELS 3
#define TUTTI_MOST_TREE_LEVELS 6

gboolean tutti_trained_has_trees(const TuttiTrained *trained);
gboolean tutti_trained_can_vary(const TuttiTrained *trained);

/* The view's member; or where the view names none, or a combiner, a natural one that `suits`. NULL
 * where the view's does not suit, or none does. */
const TuttiTrained *tutti_view_trained(const TuttiAnalysis *analysis, const TuttiView *view,
                                       gboolean (*suits)(const TuttiTrained *trained));

/* The plan's split whose models predicted the view's row; without one, the first. */
guint tutti_view_split(const TuttiAnalysis *analysis, const TuttiView *view);

/* Which of a round's trees is shown: that of the view's class, where each class has one. */
guint tutti_view_tree_of_round(const TuttiStudy *study, const TuttiView *view);

/* The trees of that split's model of the view's member; 0 where there is none, or it fails. */
gsize tutti_view_count_trees(const TuttiAnalysis *analysis, const TuttiView *view,
                             const TuttiRun *run, GError **error);
