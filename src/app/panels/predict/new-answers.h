/* A model's answers for the new rows of an analysis's settings, with all that the panel shows of
 * them. Immutable once computed. */
#pragma once

#include "app/widgets/table-source.h"
#include "engine/analysis/apply.h"

typedef struct {
    TuttiAnalysis *analysis;
    TuttiApplyRequest request; /* Borrows from the analysis. */

    /* What tutti_new_answers_compute() fills in. */
    TuttiApplied applied;
    GPtrArray *notes;
    double *ranks; /* For each row, from 1; NaN where it has no answer. */
    TuttiRowSet *marked;
    char *finding;
} TuttiNewAnswers;

/* Yet to be computed. Its request has the files that `entry` needs, as far as they are there. */
TuttiNewAnswers *tutti_new_answers_new(TuttiAnalysis *analysis, const TuttiEntry *entry,
                                       double level);
gboolean tutti_new_answers_compute(TuttiNewAnswers *self, const TuttiRun *run, GError **error);

/* Each row's id, its answer, its rank and why it is marked, and then its inputs. */
TuttiTableSource *tutti_new_answers_list(TuttiNewAnswers *self);

TuttiNewAnswers *tutti_new_answers_ref(TuttiNewAnswers *self);
void tutti_new_answers_unref(gpointer self);
