#include "engine/uncertainty/profile.h"

#define TAIL_VALUES 10
#define FEWEST_LONE_LEVELS 5
#define MOST_LONE_SHARE 0.01

/* How far the outermost values lie beyond the next one on average, upwards for a `sign` of 1. */
static double
measure_tail(const double *numbers, TuttiRows sample, double sign, double extreme)
{
    double top[TAIL_VALUES + 2], excess = 0;
    guint n = 0;

    for (gsize i = 0; i < sample.n; i++) {
        double value = sign * numbers[sample.index[i]];
        guint place = n;

        if (isnan(value))
            continue;
        for (; place > 0 && top[place - 1] < value; place--)
            top[place] = top[place - 1];
        top[place] = value;
        n = MIN(n + 1, TAIL_VALUES + 1);
    }
    if (n < 2)
        return 0;
    top[0] = sign * extreme;
    for (guint i = 0; i < n; i++)
        excess += (top[i] - top[n - 1]) / (n - 1);
    return excess;
}

/* One new value in n + 1 passes each end. With few rows or many columns, that would mark most rows,
 * so the limits reach further, as far as an exponential tail needs. */
static void
measure_numbers(TuttiProfile *self, const double *numbers, TuttiRows rows, TuttiRows sample,
                double risk)
{
    double min = INFINITY, max = -INFINITY, reach;
    gsize count = 0;

    for (gsize i = 0; i < rows.n; i++) {
        double value = numbers[tutti_rows_at(rows, i)];

        min = value < min ? value : min;
        max = value > max ? value : max;
        count += !isnan(value);
    }
    *self = (TuttiProfile){count < rows.n, min, max, {min, max}};
    reach = log(2 / (risk * (double)(count + 1)));
    if (count == 0) {
        *self = (TuttiProfile){TRUE, NAN, NAN, {NAN, NAN}};
    } else if (reach > 0) {
        self->limits[0] -= reach * measure_tail(numbers, sample, -1, min);
        self->limits[1] += reach * measure_tail(numbers, sample, 1, max);
    }
    /* An amount that was never negative does not become so by chance. */
    if (min >= 0 && self->limits[0] < 0)
        self->limits[0] = 0;
}

/* A new row has a new level about as often as a training row has a level to itself (Good–Turing).
 */
static void
measure_levels(TuttiProfile *self, const TuttiFeature *feature, TuttiRows rows)
{
    gsize n_lone = 0;

    self->counts = g_new0(guint8, feature->n_levels + 1);
    for (gsize i = 0; i < rows.n; i++) {
        gint32 code = feature->codes[tutti_rows_at(rows, i)];

        if (code < 0)
            self->has_gaps = TRUE;
        else if (self->counts[code] < 2)
            self->counts[code]++;
    }
    for (guint level = 0; level < feature->n_levels; level++)
        n_lone += self->counts[level] == 1;
    self->is_open =
        n_lone >= FEWEST_LONE_LEVELS && (double)n_lone > MOST_LONE_SHARE * (double)rows.n;
}

TuttiProfile
tutti_profile_measure(const TuttiFeature *feature, TuttiRows rows, TuttiRows sample, double risk)
{
    TuttiProfile self = {0};

    if (feature->numbers != NULL)
        measure_numbers(&self, feature->numbers, rows, sample, risk);
    else
        measure_levels(&self, feature, rows);
    return self;
}

void
tutti_profile_clear(TuttiProfile *self)
{
    g_clear_pointer(&self->counts, g_free);
}
