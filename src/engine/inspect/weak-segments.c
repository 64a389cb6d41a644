/* Finds weak segments on one half of the rows, and tests each on the other half. Rows that are not
 * independent, as those of a group, the repeats of a row or a stretch of time, stay in one half and
 * count as one unit in the test.
 *
 * There are two aims: more error than elsewhere, and more error than the baseline. Each ends at its
 * second failure, so a member that is weak nowhere faces at most four tests, and each is at the
 * 0.25% level. That leaves room under 5% for what the halves share: a row's prediction was learned
 * from its neighbours in the other half, so a flexible model errs on both where they differ by
 * chance. */
#include "engine/base/random.h"
#include "engine/inference/units.h"
#include "engine/inspect/breakdown-private.h"
#include "engine/inspect/segment-search.h"
#include "engine/metrics/quantile.h"
#include "engine/metrics/sort.h"

#define NORMAL_OF_LEVEL 2.807033768343811
#define MOST_FAILURES 2
#define MOST_BY_AIM 3
#define FEWEST_ROWS 40
#define FEWEST_CHECKED_ROWS 5
#define MOST_SEARCHED_ROWS 50000
#define MOST_SEARCHED_CELLS 5000000
#define FEWEST_SAMPLED_ROWS 2000
#define CAPPED_SHARE 0.01

/* A difference that is sure but smaller than this is not worth a reader's time. */
#define TIMES_ELSEWHERE 1.25
#define TIMES_BASELINE 1.1

typedef enum {
    OUTSIDE,
    INSIDE,
    LEFT_OUT
} Place;

typedef struct {
    TuttiBreakdown *result;
    TuttiRowLosses losses;
    gsize n_rows, n_units;
    guint32 *unit_of_row;
    guint8 *checks; /* For each unit: whether it is in the half that tests. */
    TuttiSample searched;
    TuttiSegmentSearch *search;
    double *size,
        *excess; /* Of each row's error; and how it compares with the baseline's, from −1 to 1. */
} Finder;

/* Of the rows in one place. */
typedef struct {
    double n, mean, own, baseline;
} Side;

static void
finder_clear(Finder *self)
{
    tutti_row_losses_clear(&self->losses);
    g_free(self->unit_of_row);
    g_free(self->checks);
    g_clear_pointer(&self->search, tutti_segment_search_free);
    tutti_sample_clear(&self->searched);
    g_free(self->size);
    g_free(self->excess);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, finder_clear)

/* Of each two units in a row, one is searched and one tests, so both halves span all times. */
static void
halve_rows(Finder *self, const TuttiComparison *comparison)
{
    TuttiRandom random = {tutti_seed_derive(comparison->request.seed, self->n_rows)};
    gsize most = CLAMP(MOST_SEARCHED_CELLS / self->result->dataset->n_features, FEWEST_SAMPLED_ROWS,
                       MOST_SEARCHED_ROWS);
    g_autofree guint32 *half = g_new(guint32, self->n_rows);
    gsize n = 0;

    self->unit_of_row =
        tutti_folds_dup_units(comparison->folds, (gsize)(2 * sqrt(self->n_rows)), &self->n_units);
    self->checks = g_new0(guint8, self->n_units + 1);
    for (gsize unit = 0; unit < self->n_units; unit += 2)
        self->checks[unit + tutti_random_below(&random, 2)] = TRUE;
    for (gsize i = 0; i < self->n_rows; i++)
        if (!self->checks[self->unit_of_row[i]])
            half[n++] = i;
    self->searched = tutti_sample_rows((TuttiRows){half, n}, most, random.state);
    self->result->n_checking = self->n_rows - n;
    self->result->n_searched = self->searched.rows.n;

    /* From here on, its positions are among the scored rows and its rows are the dataset's. */
    for (gsize i = 0; i < self->searched.rows.n; i++) {
        self->searched.positions[i] = self->searched.rows.index[i];
        ((guint32 *)self->searched.rows.index)[i] = comparison->rows[self->searched.positions[i]];
    }
}

/* Squared errors are so skewed that one row could make a segment, or hide one. So the search and
 * the test go by their roots, with the very largest capped. */
static void
tame_losses(Finder *self)
{
    g_autofree guint64 *keys = g_new(guint64, self->searched.rows.n + 1);
    gsize n = 0;
    double cap;

    for (gsize i = 0; i < self->searched.rows.n; i++) {
        double loss = self->losses.own[self->searched.positions[i]];

        keys[n] = tutti_sort_key(loss);
        n += loss > 0;
    }
    tutti_sort_keys(keys, n);
    cap = n > 0 ? tutti_sort_value(keys[(gsize)((double)(n - 1) * (1 - CAPPED_SHARE))]) : 0;
    self->size = g_new(double, self->n_rows);
    self->excess = g_new(double, self->n_rows);
    for (gsize i = 0; i < self->n_rows; i++) {
        double own = sqrt(self->losses.own[i]), baseline = sqrt(self->losses.baseline[i]);

        self->size[i] = MIN(own, sqrt(cap));
        self->excess[i] = own != baseline ? (own - baseline) / (own + baseline) : 0;
    }
}

static void
sum_sides(const Finder *self, const guint8 *places, const double *values, gboolean only_checking,
          Side sides[3])
{
    memset(sides, 0, 3 * sizeof *sides);
    for (gsize i = 0; i < self->n_rows; i++) {
        Side *side = &sides[places[i]];

        if (!only_checking || self->checks[self->unit_of_row[i]])
            *side = (Side){side->n + 1, side->mean + values[i], side->own + self->losses.own[i],
                           side->baseline + self->losses.baseline[i]};
    }
    for (Side *side = sides; side < sides + 3; side++)
        *side =
            (Side){side->n, side->mean / side->n, side->own / side->n, side->baseline / side->n};
}

/* Whether the mean of `values` inside exceeds that outside, or else 0, on the rows that test. The
 * variance is summed by unit. A few rows may be alike by luck, so they are taken to vary at least
 * as much as all rows do. */
static gboolean
is_significant(const Finder *self, const guint8 *places, const double *values,
               gboolean against_outside)
{
    g_autofree double *influence = g_new0(double, self->n_units);
    g_autofree guint32 *counts = g_new0(guint32, 2 * self->n_units);
    double by_unit = 0, by_row = 0, squares[2] = {0}, n_units, variance;
    Side sides[3];

    sum_sides(self, places, values, TRUE, sides);
    for (gsize i = 0; i < self->n_rows; i++) {
        gsize unit = self->unit_of_row[i];
        Place place = places[i];
        double deviation = values[i] - sides[place].mean;

        if (place == LEFT_OUT || !self->checks[unit])
            continue;
        influence[unit] += deviation / sides[place].n * (place == INSIDE ? 1 : -against_outside);
        by_row += deviation * deviation / (sides[INSIDE].n + sides[OUTSIDE].n);
        counts[2 * unit + place]++;
    }
    for (gsize unit = 0; unit < self->n_units; unit++) {
        by_unit += influence[unit] * influence[unit];
        squares[OUTSIDE] += pow(counts[2 * unit + OUTSIDE] / sides[OUTSIDE].n, 2);
        squares[INSIDE] += pow(counts[2 * unit + INSIDE] / sides[INSIDE].n, 2);
    }
    /* Units of unequal size are worth fewer than their number. */
    n_units = 1 / MAX(squares[INSIDE], squares[OUTSIDE]);
    variance = MAX(by_unit * n_units / (n_units - 1),
                   by_row * (1 / sides[INSIDE].n + against_outside / sides[OUTSIDE].n));
    return sides[INSIDE].n >= FEWEST_CHECKED_ROWS && n_units >= 2 &&
           sides[INSIDE].mean - (against_outside ? sides[OUTSIDE].mean : 0) >
               tutti_student_quantile(NORMAL_OF_LEVEL, n_units - 1) * sqrt(variance);
}

/* The error itself must bear the test out, on the rows that test and on all. */
static gboolean
is_weak(const Finder *self, const guint8 *places, gboolean against_baseline)
{
    for (int only_checking = 0; only_checking < 2; only_checking++) {
        Side sides[3];

        sum_sides(self, places, self->size, only_checking, sides);
        if (!(sides[INSIDE].own > (against_baseline ? TIMES_BASELINE * sides[INSIDE].baseline
                                                    : TIMES_ELSEWHERE * sides[OUTSIDE].own)))
            return FALSE;
    }
    return is_significant(self, places, against_baseline ? self->excess : self->size,
                          !against_baseline);
}

static guint8 *
place_rows(const Finder *self, const TuttiSegment *segment)
{
    const guint32 *rows = self->losses.comparison->rows;
    guint8 *places = g_new0(guint8, self->n_rows);

    for (gsize i = 0; i < self->n_rows; i++)
        places[i] =
            tutti_condition_holds(&segment->conditions[0], rows[i]) &&
            (segment->n_conditions < 2 || tutti_condition_holds(&segment->conditions[1], rows[i]));
    return places;
}

/* A segment must be weak by its own rows, not by those that it shares with one already `taken`. To
 * lose, it must also do so by more than the other rows, as a useless model loses everywhere. */
static gboolean
is_borne_out(const Finder *self, const guint8 *places, const guint8 *taken,
             gboolean against_baseline)
{
    g_autofree guint8 *fresh = g_new0(guint8, self->n_rows);
    Side sides[3];

    for (gsize i = 0; i < self->n_rows; i++)
        fresh[i] = taken[i] ? LEFT_OUT : places[i];
    if (!is_weak(self, fresh, against_baseline))
        return FALSE;
    if (against_baseline)
        return is_significant(self, fresh, self->excess, TRUE) && is_weak(self, places, TRUE);
    sum_sides(self, places, self->size, FALSE, sides);
    return sides[INSIDE].own > TIMES_ELSEWHERE * sides[OUTSIDE].own;
}

static void
keep_segment(Finder *self, TuttiSegment *segment, const guint8 *places)
{
    const TuttiComparison *comparison = self->losses.comparison;
    Side sides[3];

    sum_sides(self, places, self->size, FALSE, sides);
    segment->elsewhere = sides[OUTSIDE].own;
    sum_sides(self, places, self->size, TRUE, sides);
    segment->n_checked = (gsize)sides[INSIDE].n;
    segment->checked_error = sides[INSIDE].own;
    segment->loses = is_weak(self, places, TRUE);
    tutti_segment_fill(segment, &self->losses, places, INSIDE);
    for (guint i = 0; i < segment->n_conditions; i++)
        tutti_condition_settle(&segment->conditions[i],
                               (TuttiRows){comparison->rows, comparison->n_rows});
    g_array_append_val(self->result->segments, *segment);
}

/* The scored rows in the segments so far, or only in those that lose. */
static guint8 *
mark_taken(const Finder *self, gboolean only_losing)
{
    guint8 *taken = g_new0(guint8, self->n_rows);

    for (guint s = 0; s < self->result->segments->len; s++) {
        const TuttiSegment *segment = &g_array_index(self->result->segments, TuttiSegment, s);
        g_autofree guint8 *places = place_rows(self, segment);

        for (gsize i = 0; (segment->loses || !only_losing) && i < self->n_rows; i++)
            taken[i] |= places[i];
    }
    return taken;
}

/* Each segment that is tried leaves the search, so that the next is a different one. */
static void
pursue(Finder *self, gboolean against_baseline, const TuttiRun *run)
{
    const guint32 *positions = self->searched.positions;
    g_autofree double *values = g_new(double, self->searched.rows.n + 1);
    g_autofree guint8 *taken = mark_taken(self, against_baseline);
    guint n_kept = 0, n_failures = 0;

    for (gsize i = 0; i < self->searched.rows.n; i++)
        values[i] = taken[positions[i]]
                        ? NAN
                        : (against_baseline ? self->excess : self->size)[positions[i]];
    while (n_kept < MOST_BY_AIM && n_failures < MOST_FAILURES && !tutti_run_is_cancelled(run)) {
        TuttiSegment segment = {0};
        g_autofree guint8 *places = NULL;

        segment.n_conditions = tutti_segment_search_run(self->search, values, against_baseline,
                                                        segment.conditions, run);
        if (segment.n_conditions == 0)
            return;
        places = place_rows(self, &segment);
        for (gsize i = 0; i < self->searched.rows.n; i++)
            values[i] = places[positions[i]] == INSIDE ? NAN : values[i];
        if (!is_borne_out(self, places, taken, against_baseline)) {
            n_failures++;
            continue;
        }
        keep_segment(self, &segment, places);
        n_kept++;
        for (gsize i = 0; i < self->n_rows; i++)
            taken[i] |= places[i];
    }
}

TuttiBreakdown *
tutti_breakdown_find_weak(const TuttiComparison *comparison, const TuttiEntry *entry,
                          TuttiDataset *dataset, const TuttiRun *run, GError **error)
{
    g_auto(Finder) self = {.n_rows = comparison->n_rows};
    g_autoptr(TuttiBreakdown) result =
        tutti_breakdown_new(comparison, entry, dataset, &self.losses);

    self.result = result;
    if (self.n_rows >= FEWEST_ROWS && dataset->n_features > 0) {
        halve_rows(&self, comparison);
        tame_losses(&self);
        self.search = tutti_segment_search_new(dataset, self.searched.rows, run);
        pursue(&self, FALSE, run);
        pursue(&self, TRUE, run);
    }
    return tutti_run_check(run, error) ? g_steal_pointer(&result) : NULL;
}
