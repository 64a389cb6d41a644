#include "engine/inspect/bands.h"

#include "engine/metrics/sort.h"

#define SECONDS_A_DAY 86400.0
#define MOST_DIGITS 15

/* The roundest number above `low` and up to `high`. */
static double
round_between(double low, double high)
{
    static const double steps[] = {10, 5, 2};
    int top = (int)floor(log10(fmax(fabs(low), fabs(high))));

    for (int place = top; place > top - MOST_DIGITS; place--) {
        for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
            /* Negative powers of ten are inexact, so they divide instead. */
            double power = pow(10, abs(place)), scaled = place < 0 ? high * power : high / power;
            double digits = floor(scaled / steps[i] + 1e-9) * steps[i];
            double cut = place < 0 ? digits / power : digits * power;

            if (cut > low && cut <= high)
                return cut;
        }
    }
    return high;
}

/* The same for days since 1970: the start of a year, a month, a day or an hour. */
static double
round_date_between(double low, double high)
{
    g_autoptr(GDateTime) date =
        fabs(high) < 1e7 ? g_date_time_new_from_unix_utc((gint64)floor(high) * 86400) : NULL;
    double day = floor(high);
    double cuts[] = {date != NULL ? day - g_date_time_get_day_of_year(date) + 1 : day,
                     date != NULL ? day - g_date_time_get_day_of_month(date) + 1 : day, day,
                     floor(high * 24) * 3600 / SECONDS_A_DAY};

    for (guint i = 0; i < G_N_ELEMENTS(cuts); i++)
        if (cuts[i] > low && cuts[i] <= high)
            return cuts[i];
    return high;
}

static void
cut_between(TuttiBands *self, guint64 low_key, guint64 high_key)
{
    double low = tutti_sort_value(low_key), high = tutti_sort_value(high_key);

    if (low < high)
        self->edges[self->n++] = self->feature->date_part == TUTTI_DATE_DAYS
                                     ? round_date_between(low, high)
                                     : round_between(low, high);
}

/* Few values get a band each. Otherwise a cut may stray from its quantile by a third of a band, to
 * reach a round number; where values repeat, it moves on to where they next change. */
static void
band_numbers(TuttiBands *self, TuttiRows rows, guint most)
{
    g_autofree guint64 *keys = g_new(guint64, rows.n + 1);
    gsize n = 0, n_changes = 0;

    for (gsize i = 0; i < rows.n; i++) {
        double value = self->feature->numbers[tutti_rows_at(rows, i)];

        keys[n] = tutti_sort_key(value);
        n += !isnan(value);
    }
    tutti_sort_keys(keys, n);
    for (gsize i = 1; i < n; i++)
        n_changes += keys[i] != keys[i - 1];

    self->edges = g_new(double, most + 1);
    self->edges[self->n++] = -INFINITY;
    for (gsize i = 1; n_changes < most && i < n; i++)
        cut_between(self, keys[i - 1], keys[i]);
    for (gsize k = 1, reached = 0; n_changes >= most && k < most; k++) {
        gsize from = (3 * k - 1) * n / (3 * (gsize)most);

        if (from < reached)
            continue;
        reached = (3 * k + 1) * n / (3 * (gsize)most);
        while (reached + 1 < n && keys[reached] == keys[from])
            reached++;
        cut_between(self, keys[from], keys[reached]);
    }
    self->edges[self->n] = INFINITY;
}

static void
band_levels(TuttiBands *self, TuttiRows rows, guint most)
{
    guint n_levels = self->feature->n_levels;
    g_autofree guint64 *keys = g_new(guint64, n_levels + 1);

    /* A key is the number of rows that lack the level, and then its code. */
    for (guint level = 0; level < n_levels; level++)
        keys[level] = (guint64)rows.n << 32 | level;
    for (gsize i = 0; i < rows.n; i++) {
        gint32 code = self->feature->codes[tutti_rows_at(rows, i)];

        if (code >= 0)
            keys[code] -= G_GUINT64_CONSTANT(1) << 32;
    }
    tutti_sort_keys(keys, n_levels);
    while (self->n < MIN(n_levels, most) && keys[self->n] >> 32 < rows.n)
        self->n++;

    self->levels = g_new(gint32, self->n + 1);
    self->band_of_level = memset(g_malloc(n_levels + 1), (int)self->n + 1, n_levels);
    for (guint band = 0; band < self->n; band++) {
        self->levels[band] = (gint32)(guint32)keys[band];
        self->band_of_level[self->levels[band]] = band;
    }
}

TuttiBands
tutti_bands_make(const TuttiFeature *feature, TuttiRows rows, guint most)
{
    TuttiBands self = {feature};

    (feature->numbers != NULL ? band_numbers : band_levels)(&self, rows,
                                                            CLAMP(most, 1, TUTTI_MOST_BANDS));
    return self;
}

void
tutti_bands_clear(TuttiBands *self)
{
    g_free(self->edges);
    g_free(self->levels);
    g_free(self->band_of_level);
}

guint
tutti_bands_find(const TuttiBands *self, gsize row)
{
    double value = tutti_feature_at(self->feature, row);
    guint band = 0;

    if (isnan(value))
        return self->n;
    if (self->edges == NULL)
        return self->band_of_level[(guint)value];
    for (guint span = self->n; span > 1; span -= span / 2)
        band += value >= self->edges[band + span / 2] ? span / 2 : 0;
    return band;
}

TuttiCondition
tutti_bands_condition(const TuttiBands *self, guint first, guint last)
{
    if (first >= self->n)
        return (TuttiCondition){self->feature, first == self->n ? TUTTI_CONDITION_MISSING
                                                                : TUTTI_CONDITION_OTHER_LEVELS};
    if (self->edges == NULL)
        return (TuttiCondition){self->feature, TUTTI_CONDITION_LEVELS, .n_levels = 1,
                                .levels = {self->levels[first]}};
    return (TuttiCondition){self->feature, TUTTI_CONDITION_RANGE, self->edges[first],
                            self->edges[last + 1]};
}

gboolean
tutti_condition_holds(const TuttiCondition *self, gsize row)
{
    double value = tutti_feature_at(self->feature, row);

    if (self->kind == TUTTI_CONDITION_RANGE)
        return value >= self->from && value < self->below;
    for (guint i = 0; i < self->n_levels; i++)
        if (value == self->levels[i])
            return TRUE;
    return self->kind == TUTTI_CONDITION_MISSING && isnan(value);
}

void
tutti_condition_settle(TuttiCondition *self, TuttiRows rows)
{
    self->least = INFINITY;
    self->most = -INFINITY;
    for (gsize i = 0; self->kind == TUTTI_CONDITION_RANGE && i < rows.n; i++) {
        gsize row = tutti_rows_at(rows, i);

        if (tutti_condition_holds(self, row)) {
            self->least = MIN(self->least, self->feature->numbers[row]);
            self->most = MAX(self->most, self->feature->numbers[row]);
        }
    }
}
