#include "charts/scale.h"

#include "engine/table/summary.h"

#include <glib/gi18n-lib.h>

#define MARGIN 12
#define DAY 86400.0
#define MONTH (30.44 * DAY)
/* Narrower ranges than this share of their values have too few doubles to tell ticks apart. */
#define NARROWEST 1e-12

TuttiRange
tutti_range_of(const double *values, gsize n, TuttiRange bounds)
{
    TuttiRange range = TUTTI_RANGE_NONE;

    for (gsize i = 0; i < n; i++) {
        if (values[i] < range.low && values[i] >= bounds.low && values[i] <= bounds.high)
            range.low = values[i];
        if (values[i] > range.high && values[i] >= bounds.low && values[i] <= bounds.high)
            range.high = values[i];
    }
    return range;
}

void
tutti_scale_init(TuttiScale *self, const TuttiAxis *axis)
{
    *self = (TuttiScale){
        *axis, .low = INFINITY, .high = -INFINITY, TUTTI_RANGE_NONE, TUTTI_RANGE_NONE, .factor = 1};
    if (axis->categories != NULL) {
        self->n_categories = g_strv_length((char **)axis->categories);
        self->axis.min = -0.5;
        self->axis.max = MAX(self->n_categories, 1) - 0.5;
        self->flush[0] = self->flush[1] = TRUE;
    }
    if (axis->bare)
        self->flush[0] = self->flush[1] = TRUE;
    if (axis->from_zero)
        tutti_scale_include(self, 0);
}

void
tutti_scale_include(TuttiScale *self, double value)
{
    tutti_scale_include_all(self, &value, 1);
}

void
tutti_scale_include_all(TuttiScale *self, const double *values, gsize n)
{
    TuttiRange range = values == NULL && n > 0 ? (TuttiRange){1, (double)n}
                                               : tutti_range_of(values, n, TUTTI_RANGE_ALL);

    self->kept = tutti_range_unite(self->kept, range);
    self->low = fmin(self->low, range.low);
    self->high = fmax(self->high, range.high);
}

void
tutti_scale_merge(TuttiScale *self, const TuttiScale *other)
{
    self->low = fmin(self->low, other->low);
    self->high = fmax(self->high, other->high);
    self->room = fmax(self->room, other->room);
}

static void
find_range(const TuttiScale *self, double *low, double *high)
{
    gboolean given = self->axis.min < self->axis.max;
    TuttiRange data =
        self->bulk.low < self->bulk.high ? self->bulk : (TuttiRange){self->low, self->high};

    *low = given ? self->axis.min : data.low;
    *high = given ? self->axis.max : data.high;
    if (*low > *high || (*low == 0 && *high == 0)) {
        *low = self->axis.from_zero ? 0 : -1;
        *high = 1;
    } else if (*high - *low <= NARROWEST * fabs(*high)) {
        double reach = self->axis.whole ? 1 : fabs(*high) / 10;

        if (self->axis.unit == TUTTI_UNIT_DATE)
            reach = DAY;
        *low -= reach;
        *high += reach;
    }
}

TuttiRange
tutti_scale_get_reach(const TuttiScale *self)
{
    double low, high;

    if (self->axis.min < self->axis.max)
        return (TuttiRange){0, 1};
    find_range(self, &low, &high);
    return (TuttiRange){fmin((self->low - low) / (high - low), 0),
                        1 + fmax((self->high - high) / (high - low), 0)};
}

void
tutti_scale_fit(TuttiScale *self, double start, double end, double from, double to)
{
    double length = fmax(fabs(end - start), 1), margin = fmin(MARGIN, length / 16);
    TuttiRange reach = tutti_scale_get_reach(self);
    double low, high, before, after, per_unit, span = fmin(to - from, reach.high - reach.low);

    /* Plots zoom together, but none beyond its own data. */
    if (from < reach.low || to > reach.high) {
        from = fmax(fmin(from, reach.high - span), reach.low);
        to = from + span;
    }
    self->is_cut = reach.high - reach.low > 1 && span > 0.999;
    find_range(self, &low, &high);
    before = self->flush[0] || (self->axis.from_zero && low == 0 && from >= 0) ? 0 : margin;
    after = fmin(fmax(self->flush[1] ? 0 : margin, self->room), length / 2);
    self->inner_from = low + from * (high - low);
    self->inner_to = low + to * (high - low);
    per_unit = fmax(self->inner_to - self->inner_from, NARROWEST * fabs(self->inner_to)) /
               (length - before - after);
    self->start = start;
    self->end = end;
    self->from = self->inner_from - before * per_unit;
    self->to = self->from + length * per_unit;
    self->factor = copysign(1 / per_unit, end - start);
}

static double
round_step(double least)
{
    double power = pow(10, floor(log10(least))), digit = least / power;

    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static TuttiFigure
format_date(double seconds, const char *format)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)floor(seconds));
    g_autofree char *text = date != NULL ? g_date_time_format(date, format) : NULL;
    TuttiFigure figure;

    g_strlcpy(figure.text, text != NULL ? text : "", sizeof figure.text);
    return figure;
}

static TuttiFigure
format_large(double value, double largest)
{
    /* Translators: what “%s bn” stands for. Use the unit that your language counts in. */
    double greater = g_ascii_strtod(_("1000000000"), NULL);
    /* Translators: what “%s M” stands for. Use the unit that your language counts in. */
    double lesser = g_ascii_strtod(_("1000000"), NULL);
    TuttiFigure figure;

    if (largest >= greater)
        /* Translators: a number on a chart's axis, in the greater unit. Keep it short. */
        g_snprintf(figure.text, sizeof figure.text, _("%s bn"),
                   tutti_format_significant(value / greater, 6).text);
    else
        /* Translators: a number on a chart's axis, in the lesser unit. Keep it short. */
        g_snprintf(figure.text, sizeof figure.text, _("%s M"),
                   tutti_format_number(value / lesser).text);
    return figure;
}

static TuttiFigure
format_tick(TuttiUnit unit, double value, double step, double smallest, double largest)
{
    double times = unit == TUTTI_UNIT_PERCENT ? 100 : 1;
    int place = (int)floor(log10(step * times) + 1e-9);
    gboolean could_be_years = smallest >= 1000 && largest < 3000;
    TuttiFigure figure;

    if (unit == TUTTI_UNIT_DATE)
        return format_date(value, step >= DAY ? "%F" : step >= 60 ? "%m-%d %R" : "%T");
    if (value != 0 && step >= 1e6 && largest < 1e12 && unit == TUTTI_UNIT_NUMBER)
        return format_large(value, largest);
    if (value != 0 && (largest >= 1e12 || largest < 1e-4))
        figure = tutti_format_significant(value * times, (int)log10(largest / step) + 2);
    else
        figure = tutti_format_fixed_beside(value * times, value == 0 ? 0 : MAX(-place, 0),
                                           could_be_years ? largest : fmax(largest, 1e4));
    if (unit == TUTTI_UNIT_PERCENT)
        g_strlcat(figure.text, "%", sizeof figure.text);
    return figure;
}

static void
find_month_ticks(double from, double to, double least, TuttiTicks *ticks)
{
    int step = least <= 1   ? 1
               : least <= 3 ? 3
               : least <= 6 ? 6
                            : 12 * (int)round_step(MAX(least / 12, 1));
    int first = MAX(1970 * 12 + (int)floor(from / MONTH) - 12, 12);

    for (int month = first + step - first % step; ticks->n < TUTTI_MOST_TICKS; month += step) {
        g_autoptr(GDateTime) date = g_date_time_new_utc(month / 12, month % 12 + 1, 1, 0, 0, 0);
        double value = date != NULL ? (double)g_date_time_to_unix(date) : INFINITY;

        if (value > to)
            return;
        if (value >= from) {
            ticks->values[ticks->n] = value;
            ticks->labels[ticks->n++] = format_date(value, step >= 12 ? "%Y" : "%Y-%m");
        }
    }
}

static double
round_time_step(double least)
{
    static const double steps[] = {1,    5,        15,       60,  300,     900,
                                   3600, 3 * 3600, 6 * 3600, DAY, 2 * DAY, 7 * DAY};

    for (guint i = 0; i < G_N_ELEMENTS(steps); i++)
        if (steps[i] >= least)
            return steps[i];
    return 14 * DAY;
}

void
tutti_scale_find_ticks(const TuttiScale *self, double spacing, TuttiTicks *ticks)
{
    gboolean given = self->axis.min < self->axis.max, dated = self->axis.unit == TUTTI_UNIT_DATE;
    double from = given ? fmax(self->from, self->axis.min) : self->from;
    double to = given ? fmin(self->to, self->axis.max) : self->to;
    double least = fmax(spacing / fabs(self->factor), (to - from) / (TUTTI_MOST_TICKS - 1));
    double step = dated ? round_time_step(least) : round_step(least);

    ticks->n = 0;
    if (dated && least > step) {
        find_month_ticks(from, to, least / MONTH, ticks);
        return;
    }
    if (self->axis.whole)
        step = fmax(step, 1);
    while (ticks->n < TUTTI_MOST_TICKS) {
        double value = (ceil(from / step - 1e-6) + ticks->n) * step;

        if (!(value <= to + step * 1e-6))
            return;
        ticks->values[ticks->n] = value;
        ticks->labels[ticks->n++] =
            format_tick(self->axis.unit, value, step, from, fmax(fabs(from), fabs(to)));
    }
}

TuttiFigure
tutti_unit_format(TuttiUnit unit, double value)
{
    if (unit == TUTTI_UNIT_DATE)
        return tutti_format_date(value);
    return unit == TUTTI_UNIT_PERCENT ? tutti_format_percent(value) : tutti_format_number(value);
}

TuttiFigure
tutti_scale_format(const TuttiScale *self, double value)
{
    return self->axis.unit == TUTTI_UNIT_NUMBER ? tutti_format_within(value, self->low, self->high)
                                                : tutti_unit_format(self->axis.unit, value);
}

char *
tutti_scale_dup_text(const TuttiScale *self, double value)
{
    if (self->axis.categories != NULL) {
        double index = round(value);

        return g_strdup(
            index >= 0 && index < self->n_categories ? self->axis.categories[(guint)index] : "");
    }
    return g_strdup(tutti_scale_format(self, value).text);
}
