/* Made-up analyses, and ways to look at what a chart draws. */
#pragma once

#include "charts/chart.h"

typedef struct {
    const char *id;
    guint n_rows, n_classes, n_members;
    float noise; /* Of the first member; later ones have more. */
    gboolean constant, no_truth, odd_names;
} Scene;

/* Ends with a NULL id. */
extern const Scene scenes[];

TuttiAnalysis *scene_analyse(const Scene *self);

/* Pairs of a file's name and its text, then NULL. */
TuttiAnalysis *scene_analyse_files(const char *const *files);

TuttiChart *scene_build(TuttiAnalysis *analysis, const char *kind, const TuttiView *view);

/* One pixel to the unit. */
cairo_surface_t *scene_render(TuttiChart *chart, int width, int height, gboolean dark);

/* As 0xRRGGBB. */
guint32 scene_pixel(cairo_surface_t *image, int x, int y);

/* The pixels in a rectangle that differ from the image's first. */
guint scene_count_ink(cairo_surface_t *image, int x, int y, int width, int height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
