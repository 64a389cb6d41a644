/* The charts of the lessons on the mean and on votes, and the states that they are built from. */
#pragma once

#include "charts/chart.h"
#include "engine/base/format.h"
#include "engine/lessons/jury.h"
#include "engine/lessons/poll.h"
#include "engine/lessons/sample.h"

typedef struct {
    /* One is drawn twice, against its mean and against its model. Two, the prices of apartments
     * and of bread, are drawn side by side. */
    guint n_samples;
    TuttiHandSample samples[2];
    gboolean learns_nothing; /* The model predicts one number for every row. */
    double low, high;        /* The axis, which stays still under a drag. */
    gboolean as_table;       /* The arithmetic in place of the squares. */
} TuttiSquaresState;

typedef struct {
    TuttiJury jury;
    double rival; /* The accuracy of the one model to beat. */
} TuttiJuryState;

extern const TuttiChartKind tutti_squares_chart;
extern const TuttiChartKind tutti_poll_chart; /* Of a TuttiPoll. */
extern const TuttiChartKind tutti_jury_chart;

void tutti_squares_add_table(TuttiChart *chart, const char *title, const TuttiHandSample *rows);

/* For arithmetic by hand: as tutti_format_number(), but what is left of rounding reads 0. */
static inline TuttiFigure
tutti_format_by_hand(double value)
{
    return tutti_format_number(fabs(value) < 1e-12 ? 0 : value);
}
