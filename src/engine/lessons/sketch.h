/* The playground's points, drawn by hand or by a preset. A plain value. */
#pragma once

#include <glib.h>

#define TUTTI_SKETCH_SIDE 10.0 /* Both axes run from 0 to this. */
#define TUTTI_SKETCH_MOST_POINTS 400
#define TUTTI_SKETCH_CLASSES 3

typedef enum {
    TUTTI_SKETCH_VOTE_WINS,
    TUTTI_SKETCH_MOONS,
    TUTTI_SKETCH_CIRCLES,
    TUTTI_SKETCH_CURVE,
    TUTTI_N_SKETCH_PRESETS,
} TuttiSketchPreset;

typedef struct {
    gboolean is_curve; /* y is to be predicted from x, and the classes mean nothing. */
    guint depth;       /* Of the tree that learns from it. */
    guint n;
    double x[TUTTI_SKETCH_MOST_POINTS], y[TUTTI_SKETCH_MOST_POINTS];
    gint32 classes[TUTTI_SKETCH_MOST_POINTS];
} TuttiSketch;

/* Each seed gives another sample of the same shape. */
void tutti_sketch_init(TuttiSketch *self, TuttiSketchPreset preset, guint64 seed);

/* FALSE where the place is off the axes, or the sketch is full. */
gboolean tutti_sketch_add(TuttiSketch *self, double x, double y, gint32 class_index);

/* Removes the points within `reach`, and counts them. */
guint tutti_sketch_erase(TuttiSketch *self, double x, double y, double reach);
