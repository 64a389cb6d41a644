/* A tree of boxes, drawn from the top down. */
#pragma once

#include "charts/plot.h"

/* Its texts must be the chart's. */
typedef struct {
    int parent; /* Its place in the list, or −1. */
    guint depth;
    const char *heading, *detail;
    const char *brief;  /* Stands for the detail in a narrow box. */
    const char *edge;   /* Written on the way from its parent. */
    const char *folded; /* Written under a box whose children are hidden; else NULL. */
    const char *tip;
    const char *toggled; /* What choosing it makes of the view's `tree_toggled`, or NULL. */
    double n_rows;
    int group;    /* Its colour is this class's ink, or where it is −1, from the ramp. */
    double level; /* The colour's strength, or its place on the ramp. */
    gboolean is_question, is_marked;
} TuttiTreeBox;

/* Each box is followed by all that lie below it, from left to right. They must be the chart's. */
void tutti_chart_add_tree(TuttiChart *self, const TuttiTreeBox *boxes, gsize n);
