/* The charts of the Data, Baseline and Voting panels, and what they share. */
#pragma once

#include "charts/plot.h"
#include "engine/base/format.h"
#include "present/score-table.h"

#include <glib/gi18n-lib.h>

extern const TuttiChartKind tutti_distribution_chart;
extern const TuttiChartKind tutti_baseline_chart, tutti_by_row_chart, tutti_residuals_chart,
    tutti_mse_bars_chart, tutti_mse_curve_chart, tutti_confusion_chart, tutti_roc_chart,
    tutti_calibration_chart, tutti_tuning_chart, tutti_over_time_chart, tutti_by_fold_chart;
extern const TuttiChartKind tutti_voting_chart, tutti_weights_chart, tutti_ballot_chart,
    tutti_arithmetic_chart, tutti_error_correlation_chart, tutti_leave_one_out_chart,
    tutti_agreement_chart;

#define TUTTI_MOST_SIDE_BY_SIDE 12

/* Each is a kind's `why_not`. */
const char *tutti_needs_truth(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_needs_members(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_needs_numbers(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_needs_number_members(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_needs_class_members(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_needs_probabilities(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_needs_voters(const TuttiAnalysis *analysis, const TuttiView *view);
const char *tutti_needs_scored_voters(const TuttiAnalysis *analysis, const TuttiView *view);

/* The view's member, else the best one, else the baseline. */
const TuttiEntry *tutti_shown_entry(const TuttiComparison *comparison, const TuttiView *view);

/* That one, or side by side the best `most` members. */
GPtrArray *tutti_shown_entries(const TuttiComparison *comparison, const TuttiView *view,
                               guint most);

const char *const *tutti_entries_list_titles(TuttiChart *chart, const GPtrArray *entries);

TuttiUnit tutti_metric_unit(TuttiMetric metric);

/* The titles of axes of the target's values. */
const char *tutti_chart_print_actual(TuttiChart *chart, const TuttiTarget *target);
const char *tutti_chart_print_predicted(TuttiChart *chart, const TuttiTarget *target);

/* Frees `finding`, which may be NULL. */
void tutti_chart_take_subtitle(TuttiChart *chart, char *finding);

/* Adds to the subtitle that only the `n_shown` best members are drawn, where that is so. */
void tutti_chart_admit_limit(TuttiChart *chart, const TuttiComparison *comparison,
                             const TuttiView *view, guint n_shown);

/* An entry's score and its interval against the baseline. */
const char *tutti_chart_print_score_tip(TuttiChart *chart, const TuttiComparison *comparison,
                                        const TuttiEntry *entry, TuttiMetric metric);

/* A heat map of voters against voters. `cells` needs only its values and their scale. */
void tutti_chart_add_voter_matrix(TuttiChart *chart, const TuttiComparison *comparison,
                                  TuttiCells cells);

/* A line through the TuttiCurvePoint of `curve`, which may be NULL. With a `value_title` its
 * tooltips give the thresholds. */
void tutti_plot_add_curve(TuttiPlot *plot, TuttiLine line, const GArray *curve);
