/* Predicts new rows with a member or a combiner, and says how far the answers can be trusted. */
#pragma once

#include "engine/analysis/analysis.h"
#include "engine/uncertainty/novelty.h"

typedef struct {
    const char *model;  /* A member or a combiner. */
    TuttiTable *data;   /* New rows for the trained members. May be NULL. */
    GPtrArray *outputs; /* TuttiOutputs: the imported members' predictions for the new rows. */
    double level;       /* Of the intervals for numbers, such as 0.9; 0 for none. */
} TuttiApplyRequest;

/* Of the new rows that have a truth. */
typedef struct {
    gsize n_rows; /* 0 where none has. */
    TuttiMetric metric;
    double own, baseline; /* The baseline guesses these rows' mean or class shares. */
    double coverage;      /* Of the intervals, or NaN. */
} TuttiNewScore;

typedef struct {
    const TuttiEntry *entry;   /* The analysis's. */
    TuttiJoin *join;           /* Of the new rows, in input order. */
    TuttiMember *member;       /* On those rows. Its name may be that of a new file. */
    TuttiTable *first_outputs; /* Of the request; NULL where it has none. */
    int positive_class;        /* Of two classes; else -1. */

    double level;
    double *low, *high; /* NULL where none were asked for; NaN where there are none. */
    TuttiNovelty *novelty;
    TuttiNewScore score;
} TuttiApplied;

gboolean tutti_apply(const TuttiAnalysis *analysis, const TuttiApplyRequest *request,
                     TuttiApplied *result, GPtrArray *notes, const TuttiRun *run, GError **error);
void tutti_applied_clear(TuttiApplied *self);

/* The analysis's own rows with an entry's held-out predictions, to be ranked or written as new rows
 * are. It has no intervals, marks or score. */
TuttiApplied tutti_applied_from_held_out(const TuttiAnalysis *analysis, const TuttiEntry *entry);

/* What rows are ranked by: the number, the positive class's probability, or with more classes the
 * answer's. NaN where there is no prediction. */
double tutti_applied_get_strength(const TuttiApplied *self, gsize row);

/* guint32: the rows that have a prediction, the strongest first. Equal rows keep their order. */
GArray *tutti_applied_rank(const TuttiApplied *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TuttiApplied, tutti_applied_clear)
