/* The scored rows through time, where they are in time order. */
#pragma once

#include "engine/analysis/analysis.h"

/* The plan that puts the scored rows in time order, or NULL. */
const TuttiPlan *tutti_analysis_timed_plan(const TuttiAnalysis *self);

/* The join's table, followed by the earlier targets where those are features. */
TuttiTable *tutti_analysis_feature_table(const TuttiAnalysis *self);

/* For each distinct time, ascending: the means of the rows that share it. Very many times are
 * gathered into fewer. */
typedef struct {
    gsize n;
    double *times;
    double *actual, *predicted;
    gboolean is_calendar; /* The times are seconds since 1970. */
    const char *column;   /* The first of the times; NULL where rows are counted instead, from 1. */
} TuttiCourse;

/* Needs a timed plan, and a target that is a number. */
TuttiCourse tutti_analysis_trace_course(const TuttiAnalysis *self, const TuttiEntry *entry);
void tutti_course_clear(TuttiCourse *self);

/* On the comparison's metric, for each of its folds. */
double *tutti_entry_score_by_fold(const TuttiComparison *comparison, const TuttiEntry *entry,
                                  const TuttiRun *run);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiCourse, tutti_course_clear)
