/* An axis at work: the range of its data, and where that falls in the latest drawing. */
#pragma once

#include "charts/plot.h"
#include "engine/base/format.h"

#define TUTTI_MOST_TICKS 40
#define TUTTI_LARGEST 1e300
/* How far inside the frame a value is marked that lies beyond it. */
#define TUTTI_EDGE_INSET 6

typedef struct {
    double low, high;
} TuttiRange;

#define TUTTI_RANGE_NONE ((TuttiRange){INFINITY, -INFINITY})
#define TUTTI_RANGE_ALL ((TuttiRange){-TUTTI_LARGEST, TUTTI_LARGEST})

/* Of those `values` that lie within `bounds`. */
TuttiRange tutti_range_of(const double *values, gsize n, TuttiRange bounds);

static inline TuttiRange
tutti_range_unite(TuttiRange a, TuttiRange b)
{
    return (TuttiRange){fmin(a.low, b.low), fmax(a.high, b.high)};
}

typedef struct {
    TuttiAxis axis;
    guint n_categories;
    double low, high;  /* Of the data. */
    TuttiRange kept;   /* What is in view at first, however far out it lies. */
    TuttiRange bulk;   /* What it opens on. While this is empty, all the data. */
    gboolean flush[2]; /* Whether the data touches the frame at its low and high end. */
    gboolean ruled;    /* Whether each category has a line that leads to its dot. */
    double room;       /* Kept free past the high end, for the values written there. */

    double start, end;           /* The frame's edges, from the low end. */
    double from, to;             /* The values at those edges. */
    double factor;               /* Units of the drawing to one of the data. */
    double inner_from, inner_to; /* The zoomed range, without the margins. */
    gboolean is_cut;             /* Whether what lies beyond the frame is marked at its edge. */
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

/* Where all its data lies, in shares of the range that it opens on. */
TuttiRange tutti_scale_get_reach(const TuttiScale *self);

/* Lays the shares `from` to `to` of the range that it opens on between two edges. */
void tutti_scale_fit(TuttiScale *self, double start, double end, double from, double to);

/* Round values at least `spacing` apart in the drawing. */
void tutti_scale_find_ticks(const TuttiScale *self, double spacing, TuttiTicks *ticks);

/* A category's name, or a number as people read it. */
char *tutti_scale_dup_text(const TuttiScale *self, double value);
TuttiFigure tutti_scale_format(const TuttiScale *self, double value);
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

/* −1 or 1 for a value that is marked at the low or the high edge; else 0. */
static inline int
tutti_scale_side_of(const TuttiScale *self, double value)
{
    return self->is_cut ? (value > self->to) - (value < self->from) : 0;
}

/* Like tutti_scale_place(), but such a value is where it is marked. */
static inline double
tutti_scale_place_marked(const TuttiScale *self, double value)
{
    int side = tutti_scale_side_of(self, value);

    if (side == 0)
        return tutti_scale_place(self, value);
    return (side > 0 ? self->end : self->start) - side * copysign(TUTTI_EDGE_INSET, self->factor);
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
