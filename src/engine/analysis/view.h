/* What the panels show of an analysis. Names are interned (g_intern_string), so a view is copied
 * by assignment. A name that the analysis lacks, like NULL, means the natural choice. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
    const char *panel;
    const char *member;   /* The one that the Baseline and Explain charts show. */
    gboolean all_members; /* Side by side instead. */
    const char *column;   /* The one whose distribution is shown. */
    gssize row;           /* The chosen row of the join's table, or -1. */
    double constant;      /* The c of MSE(c); NaN for the natural choice. */

    const char *rule; /* The combiner whose arithmetic is shown. */

    const char *boosted, *bagged; /* Trained members. */
    guint round;                  /* From 1; 0 for the last. */
    const char *feature_x, *feature_y;

    guint tree;        /* Of the member's trees, from 1; 0 for the first. */
    guint tree_levels; /* How many levels of questions are unfolded; 0 for the usual. */
    const char
        *tree_toggled;   /* The nodes folded or unfolded since, as the tree's chart lists them. */
    const char *setting; /* The learner's parameter that the overfitting chart varies. */

    const char *shown_class; /* Whose probability is explained. */
    const char *what_if;     /* The chosen row's changed cells, as what-if.h writes them. */

    const char *applied; /* The entry that the Predict panel shows and applies. */
    guint new_row;       /* The chosen one of the new rows, from 1; 0 for none. */
} TuttiView;

#define TUTTI_VIEW_INIT ((TuttiView){.row = -1, .constant = NAN})
