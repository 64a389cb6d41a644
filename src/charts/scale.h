/* An axis at work: the range of its data, and where that falls in the latest drawing. */
#pragma once

#include "charts/plot.h"
#include "engine/base/format.h"

#define TUTTI_MOST_TICKS 40

typedef struct {
    TuttiAxis axis;
    guint n_categories;
    double low, high;  /* Of the data. */
    gboolean flush[2]; /* Whether the data touches the frame at its low and high end. */
    gboolean ruled;    /* Whether each category has a line that leads to its dot. */
    double room;       /* Kept free past the high end, for the values written there. */

    double start, end;           /* The frame's edges, from the low end. */
    double from, to;             /* The values at those edges. */
    double factor;               /* Units of the drawing to one of the data. */
    double inner_from, inner_to; /* The zoomed range, without the margins. */
} TuttiScale;

typedef struct {
    guint n;
    double values[TUTTI_MOST_TICKS];
    TuttiFigure labels[TUTTI_MOST_TICKS];
} TuttiTicks;

void tutti_scale_init(TuttiScale *self, const TuttiAxis *axis);
void tutti_scale_include(TuttiScale *self, double value);

/* NULL `values` count from 1. */
void tutti_scale_include_all(TuttiScale *self, const double *values, gsize n);
void tutti_scale_merge(TuttiScale *self, const TuttiScale *other);

/* Lays the shares `from` to `to` of the whole range between two edges. */
void tutti_scale_fit(TuttiScale *self, double start, double end, double from, double to);

/* Round values at least `spacing` apart in the drawing. */
void tutti_scale_find_ticks(const TuttiScale *self, double spacing, TuttiTicks *ticks);

/* A category's name, or a number as people read it. */
char *tutti_scale_dup_text(const TuttiScale *self, double value);
TuttiFigure tutti_unit_format(TuttiUnit unit, double value);

static inline double
tutti_scale_place(const TuttiScale *self, double value)
{
    return self->start + (value - self->from) * self->factor;
}

static inline double
tutti_scale_value(const TuttiScale *self, double place)
{
    return self->from + (place - self->start) / self->factor;
}

/* Like tutti_scale_place(), but never far outside the frame. */
static inline double
tutti_scale_place_near(const TuttiScale *self, double value)
{
    return fmin(fmax(tutti_scale_place(self, value), fmin(self->start, self->end) - 20),
                fmax(self->start, self->end) + 20);
}

static inline double
tutti_value_at(const double *values, gsize i)
{
    return values != NULL ? values[i] : (double)i + 1;
}
