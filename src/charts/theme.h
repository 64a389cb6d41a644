/* Charts name their colours as inks, which become colours only when drawn in light or dark. */
#pragma once

#include "engine/inference/comparison.h"

typedef enum {
    TUTTI_INK_ACCENT,
    TUTTI_INK_CONTRAST, /* Told from the accent by every eye. */
    TUTTI_INK_BASELINE,
    TUTTI_INK_TEXT,
    TUTTI_INK_MUTED,
    TUTTI_INK_FAINT,
    TUTTI_INK_GRID,
    TUTTI_INK_PAPER,
    TUTTI_INK_FIRST_COMBINER,
    TUTTI_INK_FIRST_CLASS = TUTTI_INK_FIRST_COMBINER + 7,
    TUTTI_INK_FIRST_SERIES = TUTTI_INK_FIRST_CLASS + 27,
} TuttiInk;

typedef struct {
    double red, green, blue;
} TuttiColor;

/* The variant of a style that draws a combiner's dot: a diamond. */
#define TUTTI_COMBINER_SHAPE 3

/* Classes, single models and combiners each have a palette, and no two share a colour. A class's
 * dot also has its number as its variant. */
TuttiInk tutti_class_ink(guint index);
TuttiInk tutti_combiner_ink(const TuttiCombiner *combiner);
/* Of a single model, or of one among several lines. */
TuttiInk tutti_series_ink(guint index);

gboolean tutti_ink_is_of_model(TuttiInk ink);
TuttiInk tutti_entry_ink(const TuttiEntry *entry);
guint tutti_entry_shape(const TuttiEntry *entry);

TuttiColor tutti_ink_color(TuttiInk ink, gboolean dark);

/* From the paper at 0 to a deep accent at 1, and to a deep contrast at −1. */
TuttiColor tutti_ramp_color(double level, gboolean dark);

TuttiColor tutti_color_mix(TuttiColor from, TuttiColor to, double share);

/* The same hue, standing out more from the paper. */
TuttiColor tutti_color_deepen(TuttiColor color, gboolean dark);

/* The text or the paper, whichever reads better on `background`. */
TuttiInk tutti_ink_on(TuttiColor background, gboolean dark);

/* Premultiplied, as cairo's image surfaces hold it. */
guint32 tutti_color_pack(TuttiColor color, double alpha);
