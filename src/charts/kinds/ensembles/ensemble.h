/* What the charts of the Boosting and Bagging panels share. */
#pragma once

#include "charts/plot.h"
#include "present/findings-ensembles.h"

/* The member that the view names, else the natural one; NULL where there is none. */
const TuttiTrained *tutti_view_boosted(const TuttiAnalysis *analysis, const TuttiView *view);
const TuttiTrained *tutti_view_bagged(const TuttiAnalysis *analysis, const TuttiView *view);

gboolean tutti_is_adaboost(const TuttiTrained *trained);

/* Reasons for a chart kind's `why_not`. Where they give none, the study is measured. */
const char *tutti_why_not_boosted(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_why_not_adaboost(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_why_not_bagged(const TuttiAnalysis *analysis, const TuttiView *view);

/* A chart whose subtitle is `finding`. Its title names the member, and its small print the fold and
 * the learners of a mix. */
TuttiChart *tutti_ensemble_chart_begin(TuttiAnalysis *analysis, const TuttiTrained *trained,
                                       const char *title, const char *finding);

/* The member's own colour. */
TuttiInk tutti_ensemble_ink(const TuttiAnalysis *analysis, const TuttiTrained *trained);

/* The `index`th series ink that no model has. */
TuttiInk tutti_ensemble_spare_ink(const TuttiAnalysis *analysis, guint index);

/* A plot of the study's error by round, or by number of members, with the baseline. */
TuttiPlot *tutti_ensemble_add_error_plot(TuttiChart *chart, const TuttiStudy *study);

/* Adds nothing where the study lacks the curve. */
void tutti_ensemble_add_curve(TuttiPlot *plot, const TuttiStudy *study, TuttiCurve curve,
                              TuttiStyle style);

/* Marks the view's round, unless it is the last. */
void tutti_ensemble_mark_round(TuttiPlot *plot, const TuttiStudy *study, const TuttiView *view);

/* Where no member of that family can be shown: why not, if there is one after all. */
const char *tutti_why_not_studied(const TuttiAnalysis *analysis, TuttiFamily family,
                                  const char *otherwise);
