#include "engine/analysis/over-time.h"

#include "engine/base/sum.h"
#include "engine/validation/past.h"

/* More points than this are slow to draw, and no screen could tell them apart. */
#define MOST_TIMES 20000

const TuttiPlan *
tutti_analysis_timed_plan(const TuttiAnalysis *self)
{
    if (self->plan != NULL && self->plan->past != NULL)
        return self->plan;
    return self->fold_plan != NULL && self->fold_plan->choice.with_last_value ? self->fold_plan
                                                                              : NULL;
}

TuttiTable *
tutti_analysis_feature_table(const TuttiAnalysis *self)
{
    return self->plan != NULL && self->plan->past != NULL ? self->plan->scored->table
                                                          : self->join->table;
}

static void
coarsen(double *times, gsize n)
{
    TuttiMoments all = tutti_moments(times, n);
    double width = (all.max - all.min) / MOST_TIMES;

    for (gsize i = 0; n > MOST_TIMES && width > 0 && i < n; i++)
        times[i] = all.min + round((times[i] - all.min) / width) * width;
}

TuttiCourse
tutti_analysis_trace_course(const TuttiAnalysis *self, const TuttiEntry *entry)
{
    const TuttiPlan *plan = tutti_analysis_timed_plan(self);
    const TuttiComparison *comparison = self->comparison;
    const TuttiTable *table = plan->request.table;
    const TuttiPast *past = plan->past;
    TuttiClock clock =
        past != NULL ? past->clock
                     : tutti_clock_find(table, plan->choice.column, plan->request.target_column);
    g_autofree double *read = past != NULL ? NULL : tutti_clock_read(&clock, table);
    const double *all_times = past != NULL ? past->known[plan->request.test != NULL].times : read;
    g_autofree double *times = g_new(double, comparison->n_rows);
    TuttiTarget answers = {.task = TUTTI_TASK_REGRESSION,
                           .values = entry->member->predictions.values};
    g_autoptr(GArray) actual = NULL, predicted = NULL;
    TuttiCourse course = {.is_calendar = tutti_clock_is_calendar(&clock),
                          .column = clock.column >= 0 ? table->columns[clock.column].name : NULL};

    for (gsize i = 0; i < comparison->n_rows; i++)
        times[i] = all_times[comparison->rows[i]] + (clock.column < 0);
    coarsen(times, comparison->n_rows);
    actual = tutti_record_new(
        NULL, &(TuttiTimedRows){comparison->n_rows, times, NULL, comparison->target});
    predicted =
        tutti_record_new(NULL, &(TuttiTimedRows){comparison->n_rows, times, NULL, &answers});
    course.n = actual->len;
    course.times = g_new(double, course.n);
    course.actual = g_new(double, course.n);
    course.predicted = g_new(double, course.n);
    for (gsize i = 0; i < course.n; i++) {
        course.times[i] = g_array_index(actual, TuttiMoment, i).time;
        course.actual[i] = g_array_index(actual, TuttiMoment, i).value;
        course.predicted[i] = g_array_index(predicted, TuttiMoment, i).value;
    }
    return course;
}

void
tutti_course_clear(TuttiCourse *self)
{
    g_free(self->times);
    g_free(self->actual);
    g_free(self->predicted);
}

double *
tutti_entry_score_by_fold(const TuttiComparison *comparison, const TuttiEntry *entry,
                          const TuttiRun *run)
{
    const TuttiFolds *folds = comparison->folds;
    g_autofree guint32 *rows = g_new(guint32, comparison->n_rows);
    double *scores = g_new(double, folds->n_folds);

    for (guint fold = 0; fold < folds->n_folds; fold++) {
        g_autoptr(TuttiTarget) target = NULL;
        g_autoptr(TuttiMember) member = NULL;
        gsize n = 0;

        for (gsize row = 0; row < comparison->n_rows; row++)
            if (folds->of_row[row] == (gint32)fold)
                rows[n++] = row;
        target = tutti_target_select(comparison->target, rows, n);
        member = tutti_member_select(entry->member, rows, n);
        scores[fold] =
            tutti_score_measure(target, &member->predictions, comparison->metric, NULL, run);
    }
    return scores;
}
