#include "engine/validation/choose.h"

#include "engine/base/error.h"
#include "engine/validation/likeness.h"
#include "engine/validation/series.h"
#include "engine/validation/subjects.h"
#include "engine/validation/timeline.h"

#include <glib/gi18n-lib.h>

#define MOST_TIMELINES 4
#define FEWEST_ROWS 20
#define FEWEST_TIMES 3
#define LEAST_SHARE_TIMED 0.8
#define LEAST_SHARE_DISTINCT 0.95

/* What one timeline shows. */
typedef struct {
    int column;
    char *name;
    TuttiTimeKind kind;
    gboolean is_clock; /* It says when the rows were measured. */
    TuttiSeries series;
    gboolean is_wide; /* A panel with more series than times. */
    double likeness, likeness_in_series;
    TuttiTarget *detrended; /* In a panel of numbers: each less the mean of its time. */
} Time;

static void
time_clear(Time *self)
{
    g_clear_pointer(&self->name, g_free);
    g_clear_pointer(&self->detrended, tutti_target_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Time, time_clear)

const char *
tutti_validation_id(TuttiValidation kind)
{
    static const char *const ids[] = {
        [TUTTI_VALIDATION_SHUFFLED] = "shuffled", [TUTTI_VALIDATION_GROUPED] = "grouped",
        [TUTTI_VALIDATION_ORDERED] = "time",      [TUTTI_VALIDATION_AUTO] = "auto",
        [TUTTI_VALIDATION_IMPORTED] = "imported", [TUTTI_VALIDATION_TEST] = "test",
    };

    return ids[kind];
}

/* A clock ticks evenly, or rises down the file. A duration does neither. */
static gboolean
ticks(const TuttiSorted *times)
{
    gsize n_even = 0, n_rising = 0;

    for (gsize t = 2; t < times->n_ties; t++) {
        const TuttiKeyed *now = &times->rows[times->ties[t].start];
        const TuttiKeyed *before = &times->rows[times->ties[t - 1].start];
        double gap = now->key - before->key;

        n_even += fabs(before->key - times->rows[times->ties[t - 2].start].key - gap) < 1e-3 * gap;
        n_rising += now->item > before->item;
    }
    return n_even >= 0.4 * (times->n_ties - 2.0) || n_rising >= 0.9 * (times->n_ties - 2.0);
}

/* Pigs that all grow differ more from week to week than from each other, and yet a heavy pig stays
 * heavy. */
static TuttiTarget *
detrend(const TuttiTarget *target, const TuttiSorted *times)
{
    TuttiTarget *detrended = tutti_target_new(target->name, target->n_rows, NULL);

    for (gsize t = 0; t < times->n_ties; t++) {
        const TuttiKeyed *rows = times->rows + times->ties[t].start;
        guint32 size = times->ties[t].size;
        double mean = 0;

        for (guint32 i = 0; i < size; i++)
            mean += target->values[rows[i].item] / size;
        for (guint32 i = 0; i < size; i++)
            detrended->values[rows[i].item] = target->values[rows[i].item] - mean;
    }
    detrended->n_known = times->n_rows;
    return detrended;
}

static void
measure_time(Time *self, const TuttiPlanRequest *request, TuttiSorted *times)
{
    TuttiTie all = {0, times->n_rows};

    tutti_sorted_shuffle_ties(times);
    if (self->series.columns[0] >= 0) {
        g_auto(TuttiSorted) series = tutti_series_sort(self->series, request->table, times);

        self->is_wide = series.n_ties > times->n_ties;
        self->likeness_in_series = tutti_likeness_of_neighbours(request->target, &series);
    }
    self->likeness =
        self->likeness_in_series > 0
            ? self->likeness_in_series
            : tutti_likeness_of_neighbours(request->target,
                                           &(TuttiSorted){times->rows, times->n_rows, &all, 1});
}

static Time
study_time(const TuttiPlanRequest *request, int column)
{
    g_auto(TuttiTimeline) timeline =
        tutti_timeline_new(request->table, column, request->target_column);
    g_auto(TuttiSorted) times = {0};
    Time self = {column, g_strdup(timeline.times.name), timeline.kind, .series = TUTTI_NO_SERIES};
    gboolean keys_rows;

    if (timeline.times.numbers == NULL)
        return self;
    times = tutti_sorted_new_known(request->target, &timeline.times);
    tutti_sorted_drop_missing(&times);
    if (times.n_ties < 2)
        return self;
    self.series = tutti_series_find(request->table, request->target_column, &times);

    if (self.series.columns[0] >= 0 && request->target->values != NULL)
        self.detrended = detrend(request->target, &times);

    /* A year that many unrelated rows share is a trait of theirs. */
    keys_rows = self.series.columns[0] >= 0 || times.n_ties >= LEAST_SHARE_DISTINCT * times.n_rows;
    self.is_clock =
        times.n_rows >= MAX(FEWEST_ROWS, LEAST_SHARE_TIMED * request->target->n_known) &&
        times.n_ties >= FEWEST_TIMES &&
        (self.kind == TUTTI_TIME_DATE || (self.kind == TUTTI_TIME_YEAR && keys_rows) ||
         (self.kind == TUTTI_TIME_COUNTER && keys_rows && ticks(&times)));
    if (self.is_clock && request->validation == TUTTI_VALIDATION_AUTO)
        measure_time(&self, request, &times);
    return self;
}

static int
rank_time(const Time *self)
{
    return (self->column >= 0) + (self->series.columns[0] >= 0) + 2 * self->is_clock +
           4 * (self->likeness > 0);
}

/* The surest kinds are tried first. */
static Time
find_time(const TuttiPlanRequest *request, const TuttiRun *run)
{
    const TuttiTable *table = request->table;
    g_autofree TuttiTimeKind *kinds = g_new(TuttiTimeKind, table->n_columns);
    Time best = {-1, .series = TUTTI_NO_SERIES};
    guint n_tried = 0;

    for (int i = 0; i < (int)table->n_columns; i++)
        kinds[i] =
            i == request->target_column ? TUTTI_TIME_NONE : tutti_time_kind(&table->columns[i]);
    for (TuttiTimeKind kind = 0; kind < TUTTI_TIME_NONE && !best.is_clock; kind++) {
        for (int i = 0; i < (int)table->n_columns && n_tried < MOST_TIMELINES; i++) {
            Time time;

            if (kinds[i] != kind || best.likeness > 0 || tutti_run_is_cancelled(run))
                continue;
            n_tried++;
            time = study_time(request, i);
            if (rank_time(&time) > rank_time(&best)) {
                time_clear(&best);
                best = time;
            } else {
                time_clear(&time);
            }
        }
    }
    return best;
}

/* Series that run side by side through the calendar are there to be forecast. A few visits that
 * are counted afresh for each of many subjects are not. */
static gboolean
time_wins(const Time *time, const TuttiSubjects *subjects)
{
    if (time->likeness == 0 || subjects->likeness == 0)
        return time->likeness > 0;
    if (time->series.columns[0] >= 0)
        return (time->kind != TUTTI_TIME_COUNTER || !time->is_wide) && time->likeness_in_series > 0;
    return time->likeness > subjects->likeness + 0.1;
}

static gboolean
keeps_groups_whole(const TuttiPlanRequest *request, int column)
{
    g_auto(TuttiSorted) groups =
        tutti_sorted_new_known(request->target, &request->table->columns[column]);

    tutti_sorted_drop_missing(&groups);
    for (gsize i = 1; i < groups.n_rows; i++)
        if (groups.rows[i].key == groups.rows[i - 1].key &&
            request->given_folds[groups.rows[i].item] !=
                request->given_folds[groups.rows[i - 1].item])
            return FALSE;
    return TRUE;
}

static TuttiNote *
note_about(const char *code, const char *name)
{
    return tutti_note_new(code, tutti_arg_text(name), NULL);
}

static void
decide(TuttiValidationChoice *choice, const TuttiPlanRequest *request, const Time *time,
       const TuttiSubjects *subjects)
{
    const char *groups =
        subjects->column >= 0 ? request->table->columns[subjects->column].name : NULL;

    if (time_wins(time, subjects)) {
        choice->kind = TUTTI_VALIDATION_ORDERED;
        choice->column = time->column;
        choice->evidence = note_about("alike-in-time", time->name);
    } else if (subjects->likeness > 0) {
        choice->kind = choice->kind == TUTTI_VALIDATION_IMPORTED &&
                               keeps_groups_whole(request, subjects->column)
                           ? TUTTI_VALIDATION_IMPORTED
                           : TUTTI_VALIDATION_GROUPED;
        choice->column = subjects->column;
        choice->evidence = note_about("alike-in-groups", groups);
    } else if (choice->kind == TUTTI_VALIDATION_IMPORTED) {
        choice->evidence = tutti_note_new("folds-from-files", NULL);
    } else if (time->is_clock) {
        choice->evidence = note_about("unalike-in-time", time->name);
    } else if (groups != NULL) {
        choice->evidence = note_about("unalike-in-groups", groups);
    } else {
        choice->evidence = tutti_note_new("rows-stand-alone", NULL);
    }
}

TuttiValidationChoice
tutti_choice_as_requested(const TuttiPlanRequest *request)
{
    TuttiValidationChoice choice = {request->validation,      -1, NULL, -1, -1,
                                    .series = TUTTI_NO_SERIES};

    if (request->test != NULL)
        choice.kind = TUTTI_VALIDATION_TEST;
    else if (choice.kind == TUTTI_VALIDATION_SHUFFLED || choice.kind == TUTTI_VALIDATION_AUTO)
        choice.kind = request->given_folds != NULL && request->n_given_folds > 1
                          ? TUTTI_VALIDATION_IMPORTED
                          : TUTTI_VALIDATION_SHUFFLED;
    else if (request->fold_column != NULL)
        choice.column = tutti_table_find(request->table, request->fold_column);
    return choice;
}

gboolean
tutti_choose_validation(const TuttiPlanRequest *request, TuttiValidationChoice *choice,
                        GPtrArray *notes, const TuttiRun *run, GError **error)
{
    g_auto(Time) time = {0};
    TuttiPlanRequest timeless = *request;
    TuttiSubjects subjects;
    gboolean had_folds;

    *choice = tutti_choice_as_requested(request);
    had_folds = choice->kind == TUTTI_VALIDATION_IMPORTED;
    if (choice->kind == TUTTI_VALIDATION_GROUPED && request->fold_column == NULL)
        return tutti_fail(error, TUTTI_ERROR_USAGE, _("Choose the column that names the groups."));
    if ((choice->kind == TUTTI_VALIDATION_GROUPED || choice->kind == TUTTI_VALIDATION_ORDERED) &&
        request->fold_column != NULL && choice->column < 0)
        return tutti_fail(error, TUTTI_ERROR_USAGE,
                          _("%1$s has no column “%2$s” to make folds from."), request->table->name,
                          request->fold_column);
    if (choice->kind == TUTTI_VALIDATION_TEST)
        return TRUE;

    time = choice->kind == TUTTI_VALIDATION_ORDERED && choice->column >= 0
               ? study_time(request, choice->column)
               : find_time(request, run);
    if (time.detrended != NULL)
        timeless.target = time.detrended;
    subjects = tutti_subjects_find(&timeless,
                                   time.series.columns[1] < 0 ? time.series.columns[0] : -1, run);
    choice->time_column = time.column;
    choice->group_column = subjects.column;
    if (request->validation == TUTTI_VALIDATION_AUTO)
        decide(choice, request, &time, &subjects);
    if (had_folds && choice->kind != TUTTI_VALIDATION_IMPORTED)
        tutti_note(notes, "imported-folds-unsound",
                   tutti_arg_text(request->table->columns[choice->column].name), NULL);

    choice->with_last_value = choice->kind == TUTTI_VALIDATION_ORDERED;
    choice->series = time.series;
    if (time.series.columns[0] < 0 && subjects.likeness > 0)
        choice->series.columns[0] = subjects.column;
    return tutti_run_check(run, error);
}
